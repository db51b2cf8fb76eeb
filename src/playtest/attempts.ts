import type { Cell } from '../level/level.js';
import { boundsOf, cellOfThing } from '../level/places.js';
import { endOf, type Foothold } from '../planner/ground/foothold.js';
import type { PlanningContext } from '../planner/planning-context.js';
import type { Intent } from './intent.js';

/** One try at a manoeuvre. It is `missed` if it ended alive but somewhere else. */
export interface Attempt {
  readonly moves: readonly string[];
  readonly from: Cell;
  /** Where it was meant to end. */
  readonly to: Cell;
  /** The same for all tries at what a designer would call one move: off one end of a platform, or over one obstacle. */
  readonly key: string;
  readonly result: 'made' | 'missed' | 'died';
}

type Aim = Pick<Foothold, 'cell' | 'y'> & Partial<Pick<Foothold, 'platform'>>;

/** Hops along one platform count as one move if they pass within the same stretch of this many cells. */
const STRETCH = 6;

function keyOf({ platform, cell: [start] }: Foothold, { platform: landing, cell: [end] }: Aim): string {
  const direction = Math.sign(end - start);
  const isOffTheEnd = direction * (end - endOf(platform, direction).cell[0]) > 0;
  if (isOffTheEnd) return `${platform.id} off ${direction}`;
  return `${platform.id} to ${landing?.id} ${landing === platform ? Math.floor((start + end) / 2 / STRETCH) : ''}`;
}

/** Keeps the record of a player's manoeuvres, by watching it leave the ground and come down. */
export class Attempts {
  readonly all: Attempt[] = [];
  private last: Foothold | undefined;
  private open: { readonly moves: readonly string[]; readonly from: Foothold; readonly aim: Aim } | undefined;

  constructor(private readonly planning: PlanningContext) {}

  /** The player has left its foothold, meaning to do this. */
  leave(intent: Intent): void {
    const [from, aim] = [this.last, this.aimOf(intent)];
    if (from && aim && intent.moves[0] !== 'walk') this.open = { moves: intent.moves, from, aim };
    this.last = undefined;
  }

  get isOnFoothold(): boolean {
    return this.last !== undefined;
  }

  stand(here: Foothold): void {
    const { open } = this;
    this.last = here;
    if (!open) return;
    const { from, aim } = open;
    // Another platform may serve as well, if it is no lower than both the take-off and the aim.
    const isAsGood = here.platform !== from.platform && here.y >= Math.min(from.y, aim.y);
    this.end(here.platform === aim.platform || isAsGood ? 'made' : 'missed');
  }

  end(result: Attempt['result']): void {
    if (result === 'died') this.last = undefined;
    if (!this.open) return;
    const { moves, from, aim } = this.open;
    this.all.push({ moves, from: from.cell, to: aim.cell, key: keyOf(from, aim), result });
    this.open = undefined;
  }

  /** A leap straight at the goal counts with those to the ground that it stands on. */
  private aimOf({ to, thing }: Intent): Aim | undefined {
    const { level, footholds } = this.planning;
    const target = thing === undefined ? undefined : level.things[thing];
    if (to || !target) return to;
    const [x, y, width] = boundsOf(target);
    return { cell: cellOfThing(level.grid, target), y, platform: footholds.groundAt(x + width / 2, y)?.platform };
  }
}
