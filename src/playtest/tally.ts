import type { Cell, Grid } from '../level/level.js';
import type { Attempt } from './attempts.js';
import type { Persona } from './persona.js';
import type { RunRecord } from './play-run.js';
import type { CellCount, FailingMove, PlaytestResult, RunSummary } from './result.js';
import { spreadOf, winRateOf } from './statistics.js';

interface MoveTally {
  tries: number;
  deaths: number;
  /** The failures, by their moves and cells. */
  readonly failures: Map<string, { readonly attempt: Attempt; count: number }>;
}

const MOST_MOVES = 20;

function countIn(counts: Map<number, number>, key: number): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function failingMoveOf({ tries, deaths, failures }: MoveTally): FailingMove[] {
  const ways = [...failures.values()].sort((a, b) => b.count - a.count);
  if (!ways[0]) return [];
  const { moves, from, to } = ways[0].attempt;
  return [{ moves, from, to, tries, failures: ways.reduce((sum, { count }) => sum + count, 0), deaths }];
}

/** Adds up runs, which must come in the order of their numbers. Of each it keeps only a summary. */
export class Tally {
  private readonly each: RunSummary[] = [];
  private readonly deaths = new Map<number, number>();
  private readonly visits = new Map<number, number>();
  private readonly stuck = new Map<number, number>();
  private readonly moves = new Map<string, MoveTally>();
  private hasRoute = false;

  constructor(
    private readonly grid: Grid,
    private readonly tickLength: number,
  ) {}

  add({ hasRoute, diedAt, visited, attempts, ...summary }: RunRecord): void {
    const indexOf = ([col, row]: Cell) => row * this.grid.cols + col;
    this.each.push(summary);
    this.hasRoute ||= hasRoute || summary.outcome === 'won';
    for (const cell of diedAt) countIn(this.deaths, indexOf(cell));
    for (const index of visited) countIn(this.visits, index);
    if (summary.outcome === 'stuck') countIn(this.stuck, indexOf(summary.end));
    for (const attempt of attempts) this.addAttempt(attempt);
  }

  result(persona: Persona, seed: number): PlaytestResult {
    const { each, hasRoute } = this;
    const wins = each.filter(({ outcome }) => outcome === 'won');
    const stuck = each.filter(({ outcome }) => outcome === 'stuck').length;
    return {
      persona,
      seed,
      runs: each.length,
      wins: wins.length,
      winRate: winRateOf(wins.length, each.length),
      outcomes: { won: wins.length, died: each.length - wins.length - stuck, stuck },
      hasRoute,
      seconds: wins.length > 0 ? spreadOf(wins.map(({ ticks }) => ticks * this.tickLength)) : undefined,
      deaths: spreadOf(each.map(({ deaths }) => deaths)),
      collected: spreadOf(each.map(({ collected }) => collected)),
      heat: { deaths: this.cellsOf(this.deaths), visits: this.cellsOf(this.visits) },
      failingMoves: [...this.moves.values()]
        .flatMap(failingMoveOf)
        .sort((a, b) => b.deaths - a.deaths || b.failures - a.failures)
        .slice(0, MOST_MOVES),
      stuck: this.cellsOf(this.stuck),
      each,
    };
  }

  private addAttempt(attempt: Attempt): void {
    const move = this.moves.get(attempt.key) ?? { tries: 0, deaths: 0, failures: new Map() };
    this.moves.set(attempt.key, move);
    move.tries++;
    if (attempt.result === 'made') return;
    if (attempt.result === 'died') move.deaths++;
    const way = `${attempt.moves} ${attempt.from} ${attempt.to}`;
    move.failures.set(way, { attempt, count: (move.failures.get(way)?.count ?? 0) + 1 });
  }

  private cellsOf(counts: ReadonlyMap<number, number>): CellCount[] {
    const { cols } = this.grid;
    return [...counts]
      .sort(([one, a], [other, b]) => b - a || one - other)
      .map(([index, count]) => ({ cell: [index % cols, Math.floor(index / cols)], count }));
  }
}
