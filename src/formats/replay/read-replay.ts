import { z } from 'zod';
import { Button, type ButtonName, ticksOf } from '../../game/input.js';
import { InputError } from '../../level/input-error.js';
import { TARGET_KINDS } from '../../level/level.js';
import { changeProfile, DEFAULT_PROFILE } from '../../sim/profile/profile.js';
import { profileFault } from '../../sim/profile/validate-profile.js';
import { checkJson, knownKeys } from '../check-json.js';
import { checkVersion } from '../check-version.js';
import { isRecord, parseJson } from '../parse-json.js';
import { figure } from '../wording.js';
import { GAME_REPLAY_FORMAT, MOST_TICKS, REPLAY_FORMAT, REPLAY_VERSION, type Replay } from './replay-file.js';

const strict = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape, knownKeys(shape));
const cell = z.tuple([z.int(), z.int()]);

const replaySchema = z.object({
  version: z.literal(REPLAY_VERSION),
  level: strict({
    file: z.string().min(1),
    text: z.string().optional(),
    legend: z.string().optional(),
    start: cell.optional(),
    goal: z.union([cell, z.enum(['left', 'right', 'top', 'none'])]).optional(),
    withoutEnemies: z.boolean().optional(),
    levelName: z.string().optional(),
    joined: z.boolean().optional(),
    // Unlike a config's, a replay's link is forced unless it says otherwise.
    links: z
      .array(strict({ from: cell, to: cell, both: z.boolean().optional(), forced: z.boolean().default(true) }))
      .optional(),
    fingerprint: z.string(),
  }),
  profile: z.object({
    from: z.string().min(1),
    within: z.string().optional(),
    set: z.array(z.string()).optional(),
    without: z.array(z.string()).optional(),
    levelsOwn: z.boolean().optional(),
  }),
  figures: z.record(z.string(), z.unknown()),
  target: z.discriminatedUnion('kind', [
    z.object({ kind: z.enum(TARGET_KINDS), thing: z.int().min(0), cell }),
    z.object({ kind: z.literal('finding'), finding: z.string(), end: z.tuple([z.number(), z.number()]) }),
  ]),
  deaths: z.int().min(0).optional(),
  inputs: z.array(
    strict({
      ticks: z.int().min(0),
      buttons: z.array(z.enum(Object.keys(Button) as ButtonName[])),
      aim: z.number().optional(),
    }),
  ),
});

/** Reads the text of a replay file. Its paths are left as they are written. */
export function readReplay(text: string, file: string): Replay {
  const document = /^\s*[{/]/.test(text) ? parseJson(text, file) : undefined;
  if (isRecord(document?.value) && document.value.format === GAME_REPLAY_FORMAT)
    throw new InputError('This replay is of your own game. Play it with: foothold replay FILE --game COMMAND', {
      file,
    });
  if (!document || !isRecord(document.value) || document.value.format !== REPLAY_FORMAT)
    throw new InputError('This is not a replay. Save one with: foothold route LEVEL --out FILE', { file });
  checkVersion(document, REPLAY_VERSION);
  const saved = checkJson(replaySchema, document);

  // A figure that was added since the replay was saved has its default, which keeps the older behaviour.
  const profile = changeProfile(DEFAULT_PROFILE, saved.figures);
  const fault = profileFault(profile);
  if (fault) throw new InputError(fault.problem, document.placeOf(['figures', ...(fault.keys[0]?.split('.') ?? [])]));

  const inputs = saved.inputs.map(({ ticks, buttons, aim = 0 }) => ({
    buttons: buttons.reduce((bits, name) => bits | Button[name], 0),
    aim,
    ticks,
  }));
  if (ticksOf(inputs) > MOST_TICKS) {
    const problem = `The inputs last ${figure(ticksOf(inputs))} ticks, and the limit is ${figure(MOST_TICKS)}.`;
    throw new InputError(problem, document.placeOf(['inputs']));
  }
  const { target, deaths } = saved;
  return { origin: { level: saved.level, profile: saved.profile }, profile, target, inputs, ...(deaths && { deaths }) };
}
