import type { Observation } from '../game/observation.js';
import { lockOf } from '../level/kinds.js';
import type { Level } from '../level/level.js';
import type { Crate } from '../level/level-state.js';
/** What a run has gained and switched that can matter to where it gets next. */
export interface Context {
  readonly id: number;
  /** The same for contexts that differ only in health, which changes how far a run gets but not where it is. */
  readonly setting: number;
  /** The signals that are odd and work something, and a game's own key. Neither of two is better than the other. */
  readonly signals: string;
  /** The cells that crates have been moved to. */
  readonly crates: string;
  /** Abilities and the keys that open something, as bits. More is never worse, so a superset stands in for its subsets. */
  readonly gains: bigint;
  readonly health: number;
}

/** Abilities are the bits of one 32-bit number, however many there are. */
const FIRST_KEY_BIT = 32;

function cellOf({ thing, x, y }: Crate): string {
  const [across, up] = [Math.round(x), Math.round(y)];
  return across === 0 && up === 0 ? '' : `${thing}:${across},${up};`;
}

/** Whether a run in one context has all that a run in another has, health aside. */
export function hasAllOf(one: Context, other: Context): boolean {
  return (
    one.setting === other.setting ||
    (one.signals === other.signals && one.crates === other.crates && (other.gains & ~one.gains) === 0n)
  );
}

/** Whether a run in one context can do all that a run in another can. */
export function covers(one: Context, other: Context): boolean {
  return one === other || (one.health >= other.health && hasAllOf(one, other));
}

/** Gives each distinct context one object. */
export class Contexts {
  readonly locks: readonly string[];
  readonly signals: ReadonlySet<string>;
  private readonly known = new Map<string, Context>();
  private readonly settings = new Map<string, number>();

  constructor(level: Level) {
    this.locks = [...new Set(level.things.flatMap((thing) => lockOf(thing) ?? []))];
    this.signals = new Set(level.things.flatMap((thing) => thing.toggledBy ?? []));
  }

  of({ level, abilities, health, key }: Pick<Observation, 'level' | 'abilities' | 'health' | 'key'>): Context {
    const signals = [key, ...level.signals.filter((signal) => this.signals.has(signal))].join('\n');
    let gains = BigInt(abilities);
    this.locks.forEach((lock, i) => {
      if (level.unlocked.includes(lock)) gains |= 1n << BigInt(FIRST_KEY_BIT + i);
    });
    const crates = level.crates?.map(cellOf).join('') ?? '';
    const name = `${gains} ${crates} ${signals}`;
    const setting = this.settings.get(name) ?? this.settings.size;
    const context = this.known.get(`${health} ${name}`) ?? {
      id: this.known.size,
      setting,
      signals,
      crates,
      gains,
      health,
    };
    this.settings.set(name, setting);
    this.known.set(`${health} ${name}`, context);
    return context;
  }
}
