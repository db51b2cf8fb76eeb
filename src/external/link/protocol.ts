import { z } from 'zod';
import type { GameInput } from '../../analysis/result.js';
import { checkJson } from '../../formats/check-json.js';
import { checkVersion } from '../../formats/check-version.js';
import { isRecord } from '../../formats/parse-json.js';
import { printable } from '../../formats/wording.js';
import { InputError } from '../../level/input-error.js';

/** `[x, y, width, height]` in the game's pixels, y down, from the top left of its tiles. */
export type PixelBox = readonly [x: number, y: number, width: number, height: number];

export type Request =
  | { readonly op: 'reset' }
  | ({ readonly op: 'step' } & GameInput)
  | { readonly op: 'save' | 'restore' | 'free'; readonly id: number }
  | { readonly op: 'level'; readonly name: string };

/** What a game says of the player after a step. */
export interface GameState {
  readonly box: PixelBox;
  readonly grounded: boolean;
  readonly status: 'alive' | 'dead' | 'won';
  /** How many were played, which is fewer than were asked for if the player died or won. */
  readonly ticks: number;
  /** The ids of the targets that have been taken since the reset. */
  readonly got?: readonly string[];
  /** Any text that changes when something lasting has changed. */
  readonly key?: string;
  /** In pixels a second. */
  readonly velocity?: readonly [number, number];
  readonly hurt?: boolean;
  readonly actors?: readonly { readonly kind: string; readonly box: PixelBox }[];
}

/** One running copy of a game. */
export interface Link {
  readonly hello: unknown;
  /** Sends all the requests before it reads, and gives an answer for each. */
  ask(requests: readonly Request[]): unknown[] | Promise<unknown[]>;
  /** The error for a fault of the game's, with the end of its log. */
  fault(problem: string): InputError;
  close(): void | Promise<void>;
}

export const GAME_FORMAT = 'foothold-game';
/** Buttons are bits of one number, and Foothold's own names have the first seven. */
const MOST_BUTTONS = 24;

const absent = <Type extends z.ZodType>(type: Type) => type.nullish().transform((value) => value ?? undefined);
const text = z.union([z.string(), z.number().transform(String)]);
const size = z.number().min(0);

const helloSchema = z.object({
  format: z.literal(GAME_FORMAT),
  version: z.literal(1),
  tick: z.number().min(0.001).max(1),
  tileSize: z.number().positive(),
  buttons: z.array(z.string()).min(1).max(MOST_BUTTONS),
  snapshots: absent(z.boolean()),
  tiles: absent(z.array(z.string()).min(1)),
  targets: absent(
    z.array(z.object({ id: text, kind: z.string(), box: z.tuple([z.number(), z.number(), size, size]) })),
  ),
  levels: absent(z.array(z.string())),
});

export type Hello = z.infer<typeof helloSchema>;

export function readHello(value: unknown, link: Link): Hello {
  refuseError(value, 'level', link);
  const document = { file: '', value, placeOf: () => ({}) };
  try {
    checkVersion(document, 1);
    return checkJson(helloSchema, document);
  } catch (error) {
    throw error instanceof InputError ? link.fault(`In the game's hello: ${error.problem}`) : error;
  }
}

export function excerpt(text: string, most = 160): string {
  return printable(text.length > most ? `${text.slice(0, most)}…` : text);
}

export function refuseError(answer: unknown, op: Request['op'], link: Link): void {
  if (isRecord(answer) && answer.error)
    throw link.fault(`The game answered "${op}" with an error: ${excerpt(JSON.stringify(answer.error), 400)}.`);
}

const isNumbers = (value: unknown, length: number) =>
  Array.isArray(value) && value.length === length && value.every(Number.isFinite);

function faultOf({ box, grounded, status, got }: Record<string, unknown>): string | undefined {
  if (!isNumbers(box, 4)) return '"box" must be four numbers';
  if (typeof grounded !== 'boolean') return '"grounded" must be true or false';
  if (status !== 'alive' && status !== 'dead' && status !== 'won') return '"status" must be alive, dead or won';
  // Lua writes an empty list as {}.
  const isList = got == null || Array.isArray(got) || JSON.stringify(got) === '{}';
  return isList ? undefined : '"got" must be a list of ids';
}

/** The answer to a reset or a step. It is checked by hand, since there are a great many. A malformed hint is dropped. */
export function readState(answer: unknown, request: Request, link: Link): GameState {
  refuseError(answer, request.op, link);
  const fault = isRecord(answer) ? faultOf(answer) : 'it must be an object';
  if (fault || !isRecord(answer))
    throw link.fault(
      `The game's answer to "${request.op}" is no state: ${fault}. It was ${excerpt(String(JSON.stringify(answer)))}.`,
    );
  const { box, grounded, status, ticks, got, key, velocity, hurt, actors } = answer as unknown as GameState;
  const asked = request.op === 'step' ? request.ticks : 0;
  const isCounted = Number.isInteger(ticks) && ticks >= 0 && ticks <= asked;
  if (asked > 0 && (status === 'alive' ? ticks !== asked : !isCounted))
    throw link.fault(
      `The game was asked for ${asked} ticks, and "ticks" in its answer is ${excerpt(String(JSON.stringify(ticks)))}. It must count those of this request, and stop early only if the player dies or wins.`,
    );
  return {
    box,
    grounded,
    status,
    ticks: asked && ticks,
    got: got == null ? undefined : Array.isArray(got) ? got.map(String) : [],
    key: typeof key === 'string' ? key : JSON.stringify(key ?? undefined),
    velocity: isNumbers(velocity, 2) ? velocity : undefined,
    hurt: Boolean(hurt),
    actors: Array.isArray(actors) ? actors.filter((actor) => isNumbers(actor?.box, 4)) : undefined,
  };
}
