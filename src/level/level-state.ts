import { isDestructible, kindOf } from './kinds.js';
import { type Blow, isMoving, type Level, type Thing } from './level.js';

/** A touched crumbling thing, with the ticks at which it goes and may come back. */
export interface Crumbling {
  readonly thing: number;
  readonly goneAt: number;
  readonly backAt: number | null;
}

/** The clock of a moving thing that has been switched: the ticks it had moved for when that last happened. */
export interface Clock {
  readonly thing: number;
  readonly moved: number;
  readonly switchedAt: number;
}

/** How far a crate is from where it began, and how fast it falls. */
export interface Crate {
  readonly thing: number;
  readonly x: number;
  readonly y: number;
  readonly vy: number;
}

/** All that play has changed in a level. It is never altered, only replaced, so snapshots share it. */
export interface LevelState {
  /** The signals that have been sent an odd number of times, sorted. */
  readonly signals: readonly string[];
  /** The locks whose key is held, sorted. */
  readonly unlocked: readonly string[];
  /** Switches that worked once, hidden blocks that have been struck, and what has been broken or stomped. */
  readonly spent: readonly number[];
  /** Things that are due to appear once no actor is in their place. */
  readonly waiting: readonly number[];
  readonly crumbling: readonly Crumbling[];
  readonly clocks: readonly Clock[];
  readonly collected: readonly number[];
  /** Those that have moved, in the order of their things. Absent until one has. */
  readonly crates?: readonly Crate[];
}

export const UNTOUCHED: LevelState = {
  signals: [],
  unlocked: [],
  spent: [],
  waiting: [],
  crumbling: [],
  clocks: [],
  collected: [],
  crates: undefined,
};

/** Spelt out, because spreads give objects of many shapes, and every tick reads this one. */
export function changed(state: LevelState, changes: Partial<LevelState>): LevelState {
  return {
    signals: changes.signals ?? state.signals,
    unlocked: changes.unlocked ?? state.unlocked,
    spent: changes.spent ?? state.spent,
    waiting: changes.waiting ?? state.waiting,
    crumbling: changes.crumbling ?? state.crumbling,
    clocks: changes.clocks ?? state.clocks,
    collected: changes.collected ?? state.collected,
    crates: changes.crates ?? state.crates,
  };
}

export function isOn(state: LevelState, thing: Thing): boolean {
  let on = thing.on ?? true;
  if (thing.toggledBy) for (const signal of thing.toggledBy) if (state.signals.includes(signal)) on = !on;
  return on;
}

export function isPresent(state: LevelState, thing: Thing, index: number, tick: number): boolean {
  if (kindOf(thing).isLocked && state.unlocked.includes(thing.lock ?? '')) return false;
  if (isDestructible(thing) && state.spent.includes(index)) return false;
  if (thing.crumble)
    for (const entry of state.crumbling) if (entry.thing === index && tick >= entry.goneAt) return false;
  return isMoving(thing) || (isOn(state, thing) && !state.waiting.includes(index));
}

export function breaksBy({ unlocked }: LevelState, { breaks, lock }: Thing, blow: Blow): boolean {
  return breaks?.includes(blow) === true && (lock === undefined || unlocked.includes(lock));
}

/** The ticks that a moving thing has moved for. */
export function clockOf(state: LevelState, thing: Thing, index: number, tick: number): number {
  const running = isOn(state, thing);
  for (const clock of state.clocks) {
    if (clock.thing === index) return clock.moved + (running ? tick - clock.switchedAt : 0);
  }
  return running ? tick : 0;
}

export function withSignals(state: LevelState, level: Level, sent: readonly string[], tick: number): LevelState {
  const odd = new Set(state.signals);
  for (const signal of sent) if (!odd.delete(signal)) odd.add(signal);
  const after = changed(state, { signals: [...odd].sort() });
  let { clocks, waiting } = state;
  level.things.forEach((thing, index) => {
    if (!thing.toggledBy || isOn(state, thing) === isOn(after, thing)) return;
    if (isMoving(thing)) {
      const clock = { thing: index, moved: clockOf(state, thing, index, tick), switchedAt: tick };
      clocks = [...clocks.filter((other) => other.thing !== index), clock];
    } else {
      waiting = isOn(after, thing) ? [...waiting, index] : waiting.filter((other) => other !== index);
    }
  });
  return changed(after, { clocks, waiting });
}

export function withKey(state: LevelState, lock: string): LevelState {
  return state.unlocked.includes(lock) ? state : changed(state, { unlocked: [...state.unlocked, lock].sort() });
}

export function withSpent(state: LevelState, index: number): LevelState {
  return changed(state, { spent: [...state.spent, index].sort((a, b) => a - b) });
}

export function crateOf({ crates }: LevelState, thing: number): Crate {
  return crates?.find((crate) => crate.thing === thing) ?? { thing, x: 0, y: 0, vy: 0 };
}

export function withCrate(state: LevelState, moved: Crate): LevelState {
  const others = state.crates?.filter(({ thing }) => thing !== moved.thing) ?? [];
  return changed(state, { crates: [...others, moved].sort((a, b) => a.thing - b.thing) });
}

/** Brings back what is due, unless an actor is in its place. */
export function withReturns(state: LevelState, tick: number, isOccupied: (thing: number) => boolean): LevelState {
  const waiting = state.waiting.filter(isOccupied);
  const crumbling = state.crumbling.filter(
    ({ thing, backAt }) => backAt === null || tick < backAt || isOccupied(thing),
  );
  const isSame = waiting.length === state.waiting.length && crumbling.length === state.crumbling.length;
  return isSame ? state : changed(state, { waiting, crumbling });
}
