import { InputError } from '../../../level/input-error.js';
import type { Kind } from '../../../level/kinds.js';
import type { Level, Point, Thing } from '../../../level/level.js';
import { fingerprintOf } from '../../../sim/fingerprint.js';
import type { Profile } from '../../../sim/profile/profile.js';
import type { Detour } from '../../flight/leap-pilot.js';
import type { Build, Platform } from '../../ground/foothold.js';
import type { Weights } from '../../weights.js';
import type { Grade } from '../edge.js';

const FORMAT = 'foothold-plan-map';
const VERSION = 3;
export const FILE = { file: 'the baked map' };

/** Inputs that were proved from rest, for what no pilot can fly without the physics. */
export interface Script {
  readonly inputs: readonly (readonly [buttons: number, aim: number, ticks: number])[];
  /** Where the body was before each tick, across. A flight that drifts from it is steered back. */
  readonly xs: readonly number[];
  /** Where something keeps time: it begins so many ticks into each period. */
  readonly timing?: readonly [phase: number, period: number];
}

/** A `LeapPlan`. Its take-off, recipe and spot are among the chart's `parts`, since many leaps share them. */
export type StoredLeap = readonly [
  takeOff: number,
  recipe: number,
  spot: number,
  aimX: number,
  airTicks: number,
  careful: boolean,
  detour?: Detour,
];

/** Without a leap or a script, it is a walk or a climb. */
export type StoredEdge = readonly [
  from: number,
  to: number,
  move: string,
  grade: Grade,
  cost: number,
  how?: StoredLeap | Script,
];

/** All that a bot needs to follow a map without the physics. */
export interface StoredChart {
  readonly level: Omit<Level, 'things'>;
  readonly profile: Profile;
  readonly abilities: number;
  readonly compiled: Omit<Build, 'profile'>;
  readonly arcs: { readonly range: { readonly across: number; readonly up: number } };
  readonly rules: { readonly weights: Weights; readonly tolerance: number };
  /** Whether the profile tells how the body moves, so that bots may join edges into runs of their own. */
  readonly mayRun: boolean;
  /** For a map of a user's game: its name for each bit of an input. */
  readonly buttons?: readonly (string | null)[];
  readonly kinds: Readonly<Record<string, Partial<Kind>>>;
  /** All that grows with the level, so that it can be sent and read in pieces. */
  readonly lists: {
    readonly things: readonly Thing[];
    readonly pieces: readonly (readonly [
      thing: number,
      role: Kind['body'],
      isFixed: boolean,
      moves: boolean,
      corners: readonly Point[],
    ])[];
    readonly platforms: readonly (readonly [
      kind: Platform['kind'],
      minX: number,
      maxX: number,
      piece: number,
      hasLedge: boolean,
      stands: readonly (readonly [x: number, y: number, minX: number, maxX: number])[],
    ])[];
    readonly parts: readonly object[];
    readonly edges: readonly StoredEdge[];
  };
}

/** What a `PlanMap` reads: version 1 has `moves` and `edges`, and version 2 adds `searched`. Version 3 adds `chart`. */
export interface BakedFile {
  readonly format?: string;
  readonly version?: number;
  readonly checksum?: string;
  readonly fingerprint?: string;
  readonly moves?: unknown;
  readonly edges?: unknown;
  readonly searched?: unknown;
  readonly chart?: StoredChart;
}

// The checksum vouches for the shape too, which keeps a schema library out of a game's bundle.
const checksumOf = ({ moves, edges, searched, chart }: BakedFile): string =>
  fingerprintOf([moves, edges, searched, chart].filter(Boolean));

export function writeBaked(file: BakedFile): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, checksum: checksumOf(file), ...file })}\n`;
}

export function readBaked(text: string): BakedFile {
  const damaged = 'It has been edited or damaged. Bake it again with PlanMap.bake().';
  let file: BakedFile | undefined;
  try {
    if (typeof text === 'string' && /^\s*\{/.test(text)) file = JSON.parse(text.trim());
  } catch (error) {
    const lines = text
      .trim()
      .slice(0, Number(/position (\d+)/.exec(String(error))?.[1] ?? Infinity))
      .split('\n');
    throw new InputError(damaged, { ...FILE, line: lines.length, column: (lines.pop() as string).length + 1 });
  }
  if (file?.format !== FORMAT)
    throw new InputError('This is not a baked map. Pass the text that PlanMap.bake() returned.', FILE);
  if (Number(file.version) > VERSION)
    throw new InputError(
      `This is version ${file.version} of its format, and this Foothold reads up to version ${VERSION}. Update Foothold.`,
      FILE,
    );
  if (!(file.edges ?? file.chart) || file.checksum !== checksumOf(file)) throw new InputError(damaged, FILE);
  return file;
}
