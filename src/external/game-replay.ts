import { z } from 'zod';
import type { GamePlay, TargetResult } from '../analysis/result.js';
import { checkJson } from '../formats/check-json.js';
import { checkVersion } from '../formats/check-version.js';
import { writeLevel } from '../formats/native/write-level.js';
import { isRecord, parseJson } from '../formats/parse-json.js';
import { GAME_REPLAY_FORMAT, MOST_TICKS, type Replay } from '../formats/replay/replay-file.js';
import { figure, listed, quote } from '../formats/wording.js';
import { Button } from '../game/input.js';
import { InputError } from '../level/input-error.js';
import { type Level, type Point, TARGET_KINDS, type Thing } from '../level/level.js';
import { boundsOf, cellAt } from '../level/places.js';
import { fingerprintOf } from '../sim/fingerprint.js';
import { type GameLevel, overlaps } from './game-level.js';
import { gameInput } from './link/buttons.js';
import { type GameState, type Hello, type Link, type Request, readState } from './link/protocol.js';
import { answerOf, type Work } from './link/work.js';

const VERSION = 1;
const box = z.tuple([z.number(), z.number(), z.number(), z.number()]).readonly();

const schema = z.object({
  version: z.literal(VERSION),
  /** `corner` is the top left of the tiles in world units. There is no command: a replay never starts a program. */
  game: z.object({
    level: z.string().optional(),
    corner: z.tuple([z.number(), z.number()]),
    fingerprint: z.string().optional(),
  }),
  /** `by` says what shows that it is reached. `end` is for a lost run of a playtest, which must end in the same place. */
  target: z.object({
    kind: z.enum([...TARGET_KINDS, 'finding']),
    id: z.string().optional(),
    cell: z.tuple([z.int(), z.int()]).readonly(),
    box,
    by: z.enum(['won', 'got', 'touch', 'end']),
  }),
  inputs: z.array(z.object({ ticks: z.int().min(0), buttons: z.array(z.string()), aim: z.number().optional() })),
  /** The run as it went, for the viewer, which has no game to play it in. Lengths are in tiles, and `level` is a level file's text. */
  seen: z
    .object({
      tick: z.number().positive().max(1),
      body: z.object({ width: z.number().positive(), height: z.number().positive() }),
      steps: z.array(z.object({ startTick: z.int(), moves: z.array(z.string()).readonly() })),
      trace: z
        .array(z.tuple([z.number(), z.number()]).readonly())
        .min(1)
        .readonly(),
      level: z.string(),
    })
    .optional(),
});

/** Inputs for a user's game, in its names, ticks and pixels. */
export type GameReplay = Omit<z.infer<typeof schema>, 'version' | 'inputs'> & Pick<GamePlay, 'inputs'>;

export interface GamePlayback {
  readonly reached: boolean;
  readonly ticks: number;
  readonly hurt: boolean;
  readonly died: boolean;
  readonly changed: readonly 'level'[];
  /** The body's centre in world units, before the first tick and after each. */
  readonly trace: readonly Point[];
  readonly last: GameState;
}

/** The ticks that are sent ahead at a time. */
const AHEAD = 256;

function helloFingerprint({ tick, tileSize, tiles, targets }: Hello): string {
  return fingerprintOf({ tick, tileSize, tiles, targets });
}

function gameOf({ hello, level: { grid } }: GameLevel, level: string | undefined): GameReplay['game'] {
  return { level, corner: [grid.x, grid.y + grid.rows], fingerprint: helloFingerprint(hello) };
}

function seenOf({ hello: { tick }, body }: GameLevel, level: Level, { trace, steps }: GamePlay): GameReplay['seen'] {
  return {
    tick,
    body,
    steps: steps.map(({ startTick, moves }) => ({ startTick, moves })),
    trace,
    level: writeLevel(level),
  };
}

/** The replay of a proved route. `level` is the result's, which may have a goal that the game did not name. */
export function replayTo(
  gameLevel: GameLevel,
  level: Level,
  { kind, thing, cell, inGame }: TargetResult & { inGame?: GamePlay },
  levelName?: string,
): GameReplay {
  const known = gameLevel.targets.find((target) => target.thing === thing);
  const box = gameLevel.pixelsOf(boundsOf(level.things[thing] as Thing));
  return {
    game: gameOf(gameLevel, levelName),
    target: { kind, id: known?.id, cell, box, by: known ? gameLevel.evidenceFor(known) : 'won' },
    inputs: inGame?.inputs ?? [],
    seen: inGame && seenOf(gameLevel, level, inGame),
  };
}

/** The replay of the last life of a playtest's run. */
export function replayOfRun(gameLevel: GameLevel, last: GameState, inGame: GamePlay, levelName?: string): GameReplay {
  const how =
    last.status === 'won' ? ({ kind: 'goal', by: 'won' } as const) : ({ kind: 'finding', by: 'end' } as const);
  return {
    game: gameOf(gameLevel, levelName),
    target: { ...how, cell: gameLevel.cellOf(last), box: last.box },
    inputs: inGame.inputs,
    seen: seenOf(gameLevel, gameLevel.level, inGame),
  };
}

/** A route that was found in our own physics, to see whether it holds in the game. */
export function replayOfModel(
  { target, inputs, profile }: Replay,
  { grid }: Level,
  { tick, tileSize }: Hello,
): GameReplay {
  if (Math.abs(profile.tick / tick - 1) > 0.01)
    throw new InputError(
      `The replay has ${figure(1 / profile.tick)} ticks a second, and the game has ${figure(1 / tick)}. Find a route in the game with: foothold route --game COMMAND`,
    );
  const cell = target.kind === 'finding' ? cellAt(grid, ...target.end) : target.cell;
  const by = target.kind === 'goal' ? 'won' : target.kind === 'finding' ? 'end' : 'touch';
  return {
    game: { corner: [grid.x, grid.y + grid.rows] },
    target: { kind: target.kind, cell, box: [cell[0] * tileSize, cell[1] * tileSize, tileSize, tileSize], by },
    inputs: inputs.map((input) => gameInput(input, Object.keys(Button))),
  };
}

/** JSON, with a line to each input so that versions compare well. */
export function writeGameReplay({ game, target, inputs, seen }: GameReplay): string {
  const head = {
    format: GAME_REPLAY_FORMAT,
    version: VERSION,
    game,
    target,
    ticks: inputs.reduce((sum, { ticks }) => sum + ticks, 0),
  };
  const fields = Object.entries(head).map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`);
  const tail = seen ? `,\n  "seen": ${JSON.stringify(seen)}` : '';
  return `{\n${fields.join('')}  "inputs": [${inputs.map((input) => `\n    ${JSON.stringify(input)}`).join(',')}\n  ]${tail}\n}\n`;
}

/** Gives nothing for a file of another format. */
export function readGameReplay(text: string, file: string): GameReplay | undefined {
  const document = /^\s*[{/]/.test(text) ? parseJson(text, file) : undefined;
  if (!document || !isRecord(document.value) || document.value.format !== GAME_REPLAY_FORMAT) return undefined;
  checkVersion(document, VERSION);
  const replay = checkJson(schema, document);
  const length = replay.inputs.reduce((sum, { ticks }) => sum + ticks, 0);
  if (length <= MOST_TICKS) return replay;
  throw new InputError(
    `The inputs last ${figure(length)} ticks, and the limit is ${figure(MOST_TICKS)}.`,
    document.placeOf(['inputs']),
  );
}

/** Plays a replay a tick at a time, up to its target, a death or its end. The target is where the game now has it. */
export function* playGameReplay(link: Link, hello: Hello, { game, target, inputs }: GameReplay): Work<GamePlayback> {
  const stray = inputs.flatMap(({ buttons }) => buttons).find((name) => !hello.buttons.includes(name));
  if (stray !== undefined)
    throw new InputError(
      `The replay presses ${quote(stray)}, but the game's buttons are ${listed(hello.buttons.map(quote), 30)}.`,
    );
  const place = hello.targets?.find(({ id }) => id === target.id)?.box ?? target.box;
  const isReached = ({ status, got, box: body }: GameState) =>
    status !== 'dead' &&
    (target.by === 'won'
      ? status === 'won'
      : got?.includes(target.id as string) || (target.by === 'touch' && overlaps(body, place)));
  const requests: Request[] = [{ op: 'reset' }];
  for (const input of inputs)
    for (let tick = 0; tick < input.ticks; tick++) requests.push({ op: 'step', ...input, ticks: 1 });

  const states: GameState[] = [];
  const isOver = (state = states.at(-1)) => state !== undefined && (state.status !== 'alive' || isReached(state));
  while (states.length < requests.length && !isOver()) {
    const batch = requests.slice(states.length, states.length + AHEAD);
    const answers = yield* answerOf(link.ask(batch));
    for (const [index, request] of batch.entries())
      if (!isOver()) states.push(readState(answers[index], request, link));
  }
  const last = states.at(-1) as GameState;
  return {
    reached: target.by === 'end' ? states.length === requests.length && overlaps(last.box, place) : isReached(last),
    ticks: states.length - 1,
    hurt: last.hurt === true,
    died: last.status === 'dead',
    changed: game.fingerprint === undefined || game.fingerprint === helloFingerprint(hello) ? [] : ['level'],
    trace: states.map(({ box: [x, y, width, height] }) => [
      game.corner[0] + (x + width / 2) / hello.tileSize,
      game.corner[1] - (y + height / 2) / hello.tileSize,
    ]),
    last,
  };
}
