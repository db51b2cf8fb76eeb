import { z } from 'zod';
import { checkJson, knownKeys } from '../formats/check-json.js';
import { checkVersion } from '../formats/check-version.js';
import { isRecord, parseJson } from '../formats/parse-json.js';
import { stemOf } from '../formats/paths.js';
import { InputError } from '../level/input-error.js';
import { PERSONA_NAMES, PERSONAS, type Persona } from './persona.js';

const PERSONA_VERSION = 1;

const figure = (least: number, most: number, description: string) =>
  z.number().min(least).max(most).optional().describe(description);

const shape = {
  $schema: z.string().optional(),
  format: z.literal('foothold-persona').optional(),
  version: z.literal(PERSONA_VERSION).optional(),
  name: z.string().min(1).max(100).optional().describe("Its name in reports. The file's name if absent."),
  extends: z.enum(PERSONA_NAMES).optional().describe('Where the other figures come from. average if absent.'),
  timingError: figure(0, 0.5, 'The standard deviation of when a button is pressed or let go, in seconds.'),
  reactionDelay: figure(0, 2, 'The seconds from a slip to doing something about it.'),
  aimError: figure(0, 45, "The standard deviation of a grapple's aim, in degrees."),
  caution: figure(0, 1, 'From 0, which takes the quickest way, to 1, which gives up time for room to slip.'),
  lives: z.int().min(1).max(100).optional().describe('A run is lost when it has died this often.'),
  patience: figure(1, 3600, 'The seconds without getting any further after which it gives up.'),
  collects: figure(0, 1, 'The share of the collectibles that it goes out of its way for.'),
  explores: figure(0, 1, 'The share of the platforms that it goes to look at.'),
};

export const personaSchema = z.strictObject(shape, knownKeys(shape)).meta({ title: 'A Foothold persona' });

/** Reads the text of a persona file: JSON, with comments. */
export function readPersona(text: string, file: string): Persona {
  const document = parseJson(text, file);
  checkVersion(document, PERSONA_VERSION);
  return personaOf(checkJson(personaSchema, document), stemOf(file).replace(/\.persona$/, ''));
}

function personaOf(written: z.infer<typeof personaSchema>, name: string): Persona {
  const { $schema, format, version, extends: base = 'average', ...figures } = written;
  const given = Object.entries(figures).filter(([, value]) => value !== undefined);
  return { ...PERSONAS[base], name, ...Object.fromEntries(given) };
}

const optionsShape = {
  persona: z.unknown(),
  runs: z.unknown().optional(),
  seed: z.int().default(1),
  effort: z.enum(['quick', 'normal', 'deep']).optional(),
  moves: z.array(z.unknown()).optional(),
  onRun: z.custom((value) => typeof value === 'function', 'must be a function.').optional(),
};
const withPersona = <Schema extends z.ZodType>(persona: Schema) =>
  z.strictObject({ ...optionsShape, persona }, knownKeys(optionsShape));
const [byName, byFigures] = [withPersona(z.enum(PERSONA_NAMES).default('average')), withPersona(personaSchema)];

/** A playtest's options as a program gave them, which no compiler may have checked. */
export function checkOptions(options: unknown) {
  if (!isRecord(options)) throw new InputError("The options must be an object, such as { persona: 'novice' }.");
  const document = { file: 'playtest', value: options, placeOf: () => ({ file: 'playtest' }) };
  const { persona, seed, effort } = isRecord(options.persona)
    ? checkJson(byFigures, document)
    : checkJson(byName, document);
  return { persona: typeof persona === 'string' ? PERSONAS[persona] : personaOf(persona, 'custom'), seed, effort };
}
