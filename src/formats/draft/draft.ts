import type { SourcePlace } from '../../level/input-error.js';
import type { Edges, Level, Point, Thing } from '../../level/level.js';
import type { GoalEdge, Legend, Meaning, Rule } from '../legend/legend.js';

/** One line of the account of how a file was read. */
export interface Reading {
  /** Such as `layer "Ground"` or `"#"`. */
  readonly subject: string;
  /** Its roles in words, or `ignored`. */
  readonly role: string;
  readonly why: string;
  readonly guessed: boolean;
  readonly count: number;
  readonly unit: 'cell' | 'object' | 'layer';
  /** A rule that would give the same role. */
  readonly rule?: Rule;
}

/** What one rule of a legend could speak for: a character, or the like objects or tiles of a layer. */
export interface Part {
  readonly subject: string;
  /** What its author calls it. */
  readonly name: string;
  /** The character, or the conditions of a rule that picks it out. */
  readonly when: string | Readonly<Record<string, unknown>>;
  readonly meaning?: Meaning;
  /** Whether the legend gave that meaning, and not a guess. */
  readonly isGiven: boolean;
  /** What is known to be missing from how it was read. */
  readonly caveat?: string;
  readonly count: number;
  readonly unit: 'cell' | 'object';
  readonly isPoint?: boolean;
  /** Whether its objects are regions: two tiles or more each way. */
  readonly isRegion?: boolean;
  /** The properties that lead to a place. */
  readonly links?: readonly string[];
  /** The cells of each of its tiles, by id. */
  readonly tiles?: ReadonlyMap<number, number>;
}

/** How the note that sums up the guesses begins. */
export const GUESS_LEAD = 'Guessed';

/** How the note of a guessed start begins. */
export const NO_START_LEAD = 'The level marks no start';

export interface StartMark {
  readonly feet: Point;
  readonly place: SourcePlace;
}

/** A level as its file has it, before the start, the goal and the patrols are settled. */
export interface Draft extends Omit<Level, 'start'> {
  readonly start?: StartMark;
  /** The goal, if none of the things is one. */
  readonly goalEdge?: GoalEdge;
  /** Ladders are yet to be led through floors up to this thick. */
  readonly climbThrough?: number;
  /** Things at their marks, which are yet to be put on the ground and given a path. */
  readonly patrollers: readonly Thing[];
  readonly notes: readonly string[];
  readonly readings: readonly Reading[];
  readonly parts?: readonly Part[];
  /** Why the level cannot be played as read, though it can be shown. */
  readonly unplayable?: string;
}

const DEFAULT_EDGES: Edges = { left: 'wall', top: 'open', right: 'wall', bottom: 'open' };
const DEFAULT_KILL_DEPTH = 2;

/** What lies around a grid whose bottom is at 0. */
export function surroundsOf(
  legend: Partial<Legend> | undefined,
): Pick<Draft, 'edges' | 'killY' | 'goalEdge' | 'climbThrough'> {
  return {
    edges: { ...DEFAULT_EDGES, ...legend?.edges },
    killY: 0 - (legend?.killDepth ?? DEFAULT_KILL_DEPTH),
    goalEdge: legend?.goal,
    climbThrough: legend?.climbThrough,
  };
}
