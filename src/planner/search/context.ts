import { kindOf } from '../../level/kinds.js';
import { ABILITIES, type Level } from '../../level/level.js';
import type { LevelState } from '../../level/level-state.js';
import type { ActorState } from '../../sim/actor/actor-state.js';

/** What a run has gained and switched that can matter to where it gets next. */
export interface Context {
  readonly id: number;
  /** The signals that are odd and work something. Neither of two settings is better than the other. */
  readonly signals: string;
  /** Keys that open something and abilities, as bits. More is never worse, so a superset stands in for its subsets. */
  readonly gains: bigint;
  readonly health: number;
  /** Ticks off its place in the queue: what has more is searched first, so that subsets seldom get a turn. */
  readonly lead: number;
}

const LEAD_PER_GAIN = 5000;
const LEAD_PER_SWITCH = 150;
const LAG_PER_HIT = 300;

/** Whether a run in one context can do all that a run in another can. */
export function covers(one: Context, other: Context): boolean {
  return (
    one === other || (one.signals === other.signals && one.health >= other.health && (other.gains & ~one.gains) === 0n)
  );
}

/** Gives each distinct context one object. */
export class Contexts {
  readonly locks: readonly string[];
  readonly signals: ReadonlySet<string>;
  private readonly known = new Map<string, Context>();

  constructor(level: Level) {
    this.locks = [...new Set(level.things.flatMap((thing) => (kindOf(thing).isLocked ? [thing.lock ?? ''] : [])))];
    this.signals = new Set(level.things.flatMap((thing) => thing.toggledBy ?? []));
  }

  of(level: LevelState, state: Readonly<ActorState>, before?: Context): Context {
    const signals = level.signals.filter((signal) => this.signals.has(signal)).join('\n');
    let gains = BigInt(state.abilities);
    this.locks.forEach((lock, i) => {
      if (level.unlocked.includes(lock)) gains |= 1n << BigInt(ABILITIES.length + i);
    });
    const key = `${gains} ${state.health} ${signals}`;
    let context = this.known.get(key);
    if (!context) {
      const gained = before && gains !== before.gains ? LEAD_PER_GAIN : 0;
      const switched = before && signals !== before.signals ? LEAD_PER_SWITCH : 0;
      const hit = before && state.health < before.health ? LAG_PER_HIT : 0;
      context = {
        id: this.known.size,
        signals,
        gains,
        health: state.health,
        lead: (before?.lead ?? 0) + gained + switched - hit,
      };
      this.known.set(key, context);
    }
    return context;
  }
}
