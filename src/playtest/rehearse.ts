import { Button, type Input, NO_INPUT } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import type { Progress } from '../game/pilot.js';
import { simulate } from '../game/simulate.js';
import type { PlanningContext } from '../planner/planning-context.js';
import { riseTimeOf } from '../sim/abilities/jump.js';
import type { Snapshot } from '../sim/world.js';
import { isSameHook } from './crossing.js';
import { type InputSequence, type Intent, OVERTIME } from './intent.js';

/** The buttons whose moment decides a move. */
const TIMED = [Button.jump, Button.dash];
const MOST_PRESSES = 3;
/** The room that is wanted is measured in so many parts. A hand that needs it could not use a finer measure. */
const GRAINS = 4;

interface Press {
  readonly button: number;
  readonly tick: number;
}

function copy(input: Input, { buttons, aim }: Readonly<Input> = NO_INPUT): void {
  input.buttons = buttons;
  input.aim = aim;
}

/** Plays an intent in the mind. Says whether it does what it is for, and `isSafe` throughout. */
export function rehearse(
  planning: PlanningContext,
  from: Snapshot,
  intent: Intent,
  isSafe?: (state: Observation) => boolean,
): boolean {
  const { world, footholds, level, geometry } = planning;
  const { sequence, to, hook } = intent;
  const limit = sequence.length + geometry.ticksIn(OVERTIME);
  let tick = 0;
  const steer = (state: Observation, input: Input): Progress => {
    const isOver = hook ? !state.arrow : to && (state.supported || state.climbing);
    if (tick >= limit || (tick >= sequence.length && isOver)) return 'done';
    copy(input, sequence[Math.min(tick++, sequence.length - 1)]);
    return 'running';
  };
  const isGoal = (thing: number) => level.things[thing]?.kind === 'goal';
  const watch = (state: Observation) =>
    isSafe?.(state) === false ? 'failed' : state.touched.some(isGoal) ? 'done' : undefined;
  const { end } = simulate(world, { from, pilot: { steer }, watch });
  if (typeof end === 'string') return false;
  const { state, touched } = end;
  const [hasWon, hasTouched] = [touched.some(isGoal), intent.thing === undefined || touched.includes(intent.thing)];
  const isSwitchedAlike = state.level.signals.join() === intent.level.signals.join();
  const hasArrived = hook
    ? isSameHook(state.rope?.pins[0], hook)
    : to !== undefined && footholds.locate(state)?.platform === to.platform;
  return hasWon || (hasArrived && hasTouched && isSwitchedAlike);
}

/** The moments before each tick of a tape from `first` to `last`, as far as it can be played, with what was touched by then. */
function momentsOf({ world }: PlanningContext, from: Snapshot, tape: InputSequence, first: number, last: number) {
  const moments: { saved: Snapshot; touched: readonly number[] }[] = [];
  let touched: readonly number[] = [];
  let tick = 0;
  const steer = (state: Observation, input: Input): Progress => {
    if (tick > 0 && state.touched.length > 0) touched = [...touched, ...state.touched];
    if (tick >= first) moments[tick] = { saved: world.save(), touched };
    if (tick >= last) return 'done';
    copy(input, tape[tick++]);
    return 'running';
  };
  simulate(world, { from, pilot: { steer } });
  return moments;
}

/** The tape with the press of a button that begins at `tick` made `by` ticks later, and held for as long or `atLeast`. */
function withPressMoved(sequence: InputSequence, { button, tick }: Press, by: number, atLeast: number): InputSequence {
  const isDown = (at: number) => ((sequence[at]?.buttons ?? 0) & button) !== 0;
  let end = tick;
  while (isDown(end)) end++;
  const until = by + Math.max(end, tick + atLeast);
  return sequence.map((input, at): Input => {
    if (at >= tick + by && at < until) return { buttons: input.buttons | button, aim: input.aim };
    return at >= tick && at < end ? { buttons: input.buttons & ~button, aim: input.aim } : input;
  });
}

/** How far, up to `most`, something can be moved and still work, to within `grain`, if what works is one unbroken range. */
function roomFor(most: number, grain: number, works: (by: number) => boolean): number {
  if (most <= 0 || works(most)) return Math.max(0, most);
  let [good, bad] = [0, most];
  while (bad - good > grain) {
    const middle = (good + bad) >> 1;
    if (works(middle)) good = middle;
    else bad = middle;
  }
  return (good + bad - 1) / 2;
}

function pressesIn(sequence: InputSequence, held: number): Press[] {
  return sequence.flatMap(({ buttons }, tick) => {
    const pressed = buttons & ~(sequence[tick - 1]?.buttons ?? held);
    return TIMED.filter((button) => pressed & button).map((button) => ({ button, tick }));
  });
}

/** How far to move a press to have `room` ticks on both sides of it, or as many on each, and how many that is. */
function bestMoment(tick: number, room: number, works: (by: number) => boolean): { by: number; room: number } {
  const grain = Math.max(1, room / GRAINS);
  const late = roomFor(room, grain, works);
  const early = roomFor(Math.min(tick, Math.floor(2 * room - late)), grain, (by) => works(-by));
  // A press at the very start cannot come early.
  if (late === room && (early >= room || early === tick)) return { by: 0, room };
  const later = late < room ? late : roomFor(Math.floor(2 * room - early), grain, works);
  return { by: Math.trunc((later - early) / 2), room: (later + early) / 2 };
}

/**
 * The planner presses at the last moment that works and for no longer than it must. People aim for the middle of the
 * moments that work, and jump high if that leaves more of them. This times the presses of an intent so.
 */
export function centred(planning: PlanningContext, from: Snapshot, intent: Intent, room: number): Intent {
  if (room === 0) return intent;
  const { dash, tick: tickLength } = planning.profile;
  let { sequence } = intent;
  const presses = pressesIn(sequence, from.actors[0]?.held ?? 0).filter(
    ({ button }) => dash.enabled || button !== Button.dash,
  );
  const rise = Math.round(riseTimeOf(planning.profile) / tickLength);
  for (const press of presses.slice(0, MOST_PRESSES)) {
    const isTap =
      press.button === Button.jump &&
      !((sequence[Math.min(sequence.length, press.tick + rise) - 1]?.buttons ?? 0) & Button.jump);
    // Until the press, every moment that is tried follows the same tape, which is played only once.
    const last = Math.min(sequence.length - 1, press.tick + 2 * room);
    const unpressed = withPressMoved(sequence, press, sequence.length, 0);
    const moments = momentsOf(planning, from, unpressed, press.tick - 2 * room, last);
    let best = { sequence, room: -1 };
    for (const hold of isTap && presses.length === 1 ? [0, rise] : [0]) {
      const moved = (by: number) => withPressMoved(sequence, press, by, hold);
      const works = (by: number) => {
        const at = Math.min(last, press.tick + by);
        const moment = moments[at];
        if (!moment) return false;
        const thing = moment.touched.some((one) => one === intent.thing) ? undefined : intent.thing;
        return rehearse(planning, moment.saved, { ...intent, thing, sequence: moved(by).slice(at) });
      };
      if (best.room >= room || (hold > 0 && !works(0))) break;
      const moment = bestMoment(press.tick, room, works);
      const by = moment.by !== 0 && works(moment.by) ? moment.by : 0;
      if (moment.room > best.room) best = { sequence: moved(by), room: moment.room };
    }
    sequence = best.sequence;
  }
  return { ...intent, sequence };
}
