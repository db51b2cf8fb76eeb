import type { Cell } from '../level/level.js';
import type { Persona } from './persona.js';

export type RunOutcome = 'won' | 'died' | 'stuck';

export interface Spread {
  readonly min: number;
  readonly p10: number;
  readonly median: number;
  readonly p90: number;
  readonly max: number;
  readonly mean: number;
}

export interface CellCount {
  readonly cell: Cell;
  readonly count: number;
}

/** All the tries at one manoeuvre. The moves and cells are those of its most usual failure. */
export interface FailingMove {
  readonly moves: readonly string[];
  readonly from: Cell;
  readonly to: Cell;
  readonly tries: number;
  /** Deaths, and landings short of the aim. */
  readonly failures: number;
  readonly deaths: number;
}

/** One run in brief. The seed and its number are enough to play it again. */
export interface RunSummary {
  readonly run: number;
  readonly outcome: RunOutcome;
  readonly ticks: number;
  readonly deaths: number;
  readonly collected: number;
  /** The cell where it ended. */
  readonly end: Cell;
}

/** Lists of cells and moves have the highest count first. */
export interface PlaytestResult {
  readonly persona: Persona;
  readonly seed: number;
  readonly runs: number;
  /** Runs that touched a goal within the persona's lives. */
  readonly wins: number;
  /** With its 95% Wilson interval. */
  readonly winRate: { readonly share: number; readonly low: number; readonly high: number };
  readonly outcomes: Readonly<Record<RunOutcome, number>>;
  /** Whether the planner found a way to a goal at all. Without one, the bots only go as near as it came. */
  readonly hasRoute: boolean;
  /** Of the wins. */
  readonly seconds: Spread | undefined;
  readonly deaths: Spread;
  readonly collected: Spread;
  /** Deaths in each cell, and the runs that passed through each. */
  readonly heat: { readonly deaths: readonly CellCount[]; readonly visits: readonly CellCount[] };
  readonly failingMoves: readonly FailingMove[];
  readonly stuck: readonly CellCount[];
  readonly each: readonly RunSummary[];
}
