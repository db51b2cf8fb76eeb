import { z } from 'zod';
import { checkJson, knownKeys } from '../formats/check-json.js';
import { checkVersion } from '../formats/check-version.js';
import { parseJson } from '../formats/parse-json.js';
import { stemOf } from '../formats/paths.js';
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
  const { $schema, format, version, extends: base = 'average', ...figures } = checkJson(personaSchema, document);
  return { ...PERSONAS[base], name: stemOf(file).replace(/\.persona$/, ''), ...figures };
}
