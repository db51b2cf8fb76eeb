import { isDestructible, kindOf } from '../level/kinds.js';
import { isMoving, type Level, type Thing } from '../level/level.js';
import { clockOf, isOn, type LevelState } from '../level/level-state.js';
import { Can } from '../sim/actor/compiled-profile.js';
import type { Profile } from '../sim/profile/profile.js';
import { ruleOf } from './rules.js';

/** The state that a flood starts in, and all that may have changed since. It only ever grows. */
export interface PossibleChanges {
  readonly state: LevelState;
  readonly tick: number;
  /** The locks whose key may be taken. */
  readonly locks: ReadonlySet<string>;
  /** The signals that may be sent. */
  readonly signals: ReadonlySet<string>;
  /** The solids that may be hit from below. */
  readonly bumped: ReadonlySet<number>;
  readonly abilities: number;
}

/** A thing that is `sometimes` there may be stood on, struck or touched, but is never relied on to stop the body. */
export type Presence = 'always' | 'sometimes' | 'never';

/** An attack or a dash is taken to get to every solid that it breaks. */
function mayBreak(
  { state, locks, bumped, abilities }: PossibleChanges,
  { breaks, lock }: Thing,
  index: number,
): boolean {
  if (!breaks || (lock !== undefined && !locks.has(lock) && !state.unlocked.includes(lock))) return false;
  return breaks.some((blow) => (blow === 'bump' ? bumped.has(index) : abilities & Can[blow]));
}

export function presenceOf(changes: PossibleChanges, thing: Thing, index: number): Presence {
  const { state, tick, locks, signals } = changes;
  if (isDestructible(thing) && state.spent.includes(index)) return 'never';
  const { isLocked } = kindOf(thing);
  if (isLocked && state.unlocked.includes(thing.lock ?? '')) return 'never';
  if (state.crumbling.some((entry) => entry.thing === index && entry.backAt === null && entry.goneAt <= tick)) {
    return 'never';
  }
  if (isMoving(thing) || thing.scripted || thing.toggledBy?.some((signal) => signals.has(signal))) return 'sometimes';
  if (!isOn(state, thing)) return 'never';
  if (thing.stompable || mayBreak(changes, thing, index)) return 'sometimes';
  const mayOpen = isLocked && locks.has(thing.lock ?? '');
  const isHidden = thing.hidden && !state.spent.includes(index);
  return mayOpen || isHidden || thing.crumble || state.waiting.includes(index) ? 'sometimes' : 'always';
}

/** The moving things that are off and that no signal may switch on, each with the ticks that it had moved for. */
export function haltedIn({ state, tick, signals }: PossibleChanges, { things }: Level): Map<number, number> {
  const clocks = new Map<number, number>();
  things.forEach((thing, index) => {
    if (isMoving(thing) && !isOn(state, thing) && !thing.toggledBy?.some((signal) => signals.has(signal)))
      clocks.set(index, clockOf(state, thing, index, tick));
  });
  return clocks;
}

/** The possible changes once these things may have been touched. It is the same object if they change nothing. */
export function afterTouching(
  changes: PossibleChanges,
  level: Level,
  profile: Profile,
  touched: Iterable<number>,
): PossibleChanges {
  const locks = new Set(changes.locks);
  const signals = new Set(changes.signals);
  const bumped = new Set(changes.bumped);
  let { abilities } = changes;
  for (const index of touched) {
    const thing = level.things[index] as Thing;
    const { lock, signals: sent = [], ability, isBumped } = ruleOf(thing).opens?.(thing, index, changes.state) ?? {};
    if (isBumped) bumped.add(index);
    if (lock !== undefined) locks.add(lock);
    for (const signal of sent) signals.add(signal);
    if (ability && !profile.without.includes(ability)) abilities |= Can[ability];
  }
  const isSame =
    locks.size === changes.locks.size &&
    signals.size === changes.signals.size &&
    bumped.size === changes.bumped.size &&
    abilities === changes.abilities;
  return isSame ? changes : { ...changes, locks, signals, bumped, abilities };
}
