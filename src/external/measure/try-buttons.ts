import { Button, buttonToward } from '../../game/input.js';
import { bitsOf } from '../link/buttons.js';
import type { Moment } from '../link/copy.js';
import type { Work } from '../link/work.js';
import { type Boost, type Handling, topSpeedOf } from '../model/handling.js';
import { type Experiments, STILL, type Trace, total } from './experiments.js';
import type { Measured } from './measure.js';

/** What a button was seen to do. One that is `idle` here may still work elsewhere, as a door's or a weapon's does. */
export interface Effect {
  readonly bit: number;
  readonly does: 'lifts' | 'dashes' | 'glides' | 'moves' | 'changes' | 'idle';
  /** What it did in the air, for the model to plan with. */
  readonly boosts: readonly Boost[];
}

const TRY_FOR = 0.4;
/** The tiles by which a button must change the move. */
const CLEAR = 0.3;
/** A move of this many times the top speed is no longer steered. */
const DASHING = 1.3;

function effectOf(trace: Trace, plain: Trace, side: number, top: number): Effect['does'] {
  const length = Math.min(trace.length, plain.length);
  const [tried, usual] = [trace.slice(0, length), plain.slice(0, length)];
  const [across, up] = [side * (total(tried, 'dx') - total(usual, 'dx')), total(tried, 'dy') - total(usual, 'dy')];
  const rise = (some: Trace) => some.reduce((sum, { dy }) => sum + Math.max(0, dy), 0);
  if (rise(tried) - rise(usual) > CLEAR && up > across) return 'lifts';
  // A glide may clear a step that stops the plain jump, and so get farther without being faster.
  if (across > CLEAR && tried.some(({ dx }) => side * dx > DASHING * top)) return 'dashes';
  if (up > CLEAR) return 'glides';
  if (Math.hypot(across, up) > CLEAR) return 'moves';
  return tried.at(-1)?.moment.state.key === usual.at(-1)?.moment.state.key ? 'idle' : 'changes';
}

/** The part of a trace in which the button rules the move. */
function boostOf(trace: Trace, buttons: number, side: number, does: Effect['does'], handling: Handling): Boost[] {
  const flown = trace.slice(
    0,
    trace.findLastIndex(
      ({ moment }, at) => !moment.state.grounded && trace.slice(0, at).every((sample) => !sample.moment.state.grounded),
    ) + 1,
  );
  const fast = flown.findLastIndex(({ dx }) => Math.abs(dx) > DASHING * topSpeedOf(handling));
  const rising = flown.findLastIndex(({ dy }) => dy > STILL);
  const ruled = does === 'glides' ? flown : flown.slice(0, Math.max(fast, rising) + 2);
  if (ruled.length < 2) return [];
  const across = flown.slice(0, fast < 0 ? 0 : fast + 2).map(({ dx }) => side * dx);
  return [{ buttons, across, rises: ruled.map(({ dy }) => dy), lasts: does === 'glides' }];
}

/** Presses each further button at the top of a jump, and on the ground if that does nothing. Jump is pressed again too. */
export function* tryButtons(experiments: Experiments, { handling, rest, side }: Measured): Work<Effect[]> {
  const [full] = handling.jumps;
  const steer = (buttonToward(side) & handling.buttons) | handling.run;
  const rise = full
    ? yield* experiments.play(rest, 2, (tick) => (tick < full.hold ? Button.jump : tick === full.hold ? 0 : undefined))
    : [];
  const starts = [rise.at(-1)?.moment, rest].filter((moment): moment is Moment => moment !== undefined);
  const effects = bitsOf(experiments.session.names)
    .filter((bit) => bit >= Button.jump && !(bit & handling.run))
    .map((bit): Effect => ({ bit, does: 'idle', boosts: [] }));
  for (const from of starts) {
    const untried = effects.filter(({ bit, does }) => does === 'idle' && (bit !== Button.jump || from !== rest));
    const plain = untried.length > 0 ? yield* experiments.holding(from, TRY_FOR, steer) : [];
    const landing = plain.findIndex(({ moment }) => moment.state.grounded && from !== rest);
    for (const effect of untried) {
      const { bit } = effect;
      // A buffered press jumps again on landing, which is no jump in the air.
      const ticks = bit === Button.jump && landing >= 0 ? landing : Infinity;
      const trace = yield* experiments.play(from, TRY_FOR, (tick) => (tick < ticks ? steer | bit : undefined));
      const does = effectOf(trace, plain, side, topSpeedOf(handling));
      const helps = from !== rest && (does === 'lifts' || does === 'dashes' || does === 'glides');
      const boosts = helps ? boostOf(trace, bit | Button.right, side, does, handling) : [];
      // A dash may be aimed.
      for (const aimed of helps && does === 'dashes' && handling.buttons & Button.up ? [steer, 0] : []) {
        const upward = yield* experiments.holding(from, TRY_FOR, aimed | bit | Button.up);
        if (total(upward, 'dy') > total(trace, 'dy') + CLEAR)
          boosts.push(...boostOf(upward, bit | Button.up | (aimed && Button.right), side, does, handling));
      }
      effects[effects.indexOf(effect)] = { bit, does, boosts };
    }
  }
  return effects;
}
