import { Button, buttonToward } from '../../game/input.js';
import { bitsOf } from '../link/buttons.js';
import type { Moment } from '../link/copy.js';
import type { Work } from '../link/work.js';
import { type Experiments, STILL, type Trace, total } from './experiments.js';
import type { Measured } from './measure.js';

/** What a button was seen to do. One that is `idle` here may still work elsewhere, as a door's or a weapon's does. */
export interface Effect {
  readonly bit: number;
  readonly does: 'lifts' | 'dashes' | 'glides' | 'moves' | 'changes' | 'idle';
  /** The move in each tick after the press, toward the side that was held. */
  readonly moves: readonly (readonly [across: number, up: number])[];
}

const TRY_FOR = 0.4;
/** The tiles by which a button must change the move. */
const CLEAR = 0.3;

function effectOf(trace: Trace, plain: Trace, side: number): Effect['does'] {
  const length = Math.min(trace.length, plain.length);
  const [tried, usual] = [trace.slice(0, length), plain.slice(0, length)];
  const [across, up] = [side * (total(tried, 'dx') - total(usual, 'dx')), total(tried, 'dy') - total(usual, 'dy')];
  if (
    total(
      tried.filter(({ dy }) => dy > STILL),
      'dy',
    ) > CLEAR &&
    up > across
  )
    return 'lifts';
  if (across > CLEAR) return 'dashes';
  if (up > CLEAR) return 'glides';
  if (Math.hypot(across, up) > CLEAR) return 'moves';
  return tried.at(-1)?.moment.state.key === usual.at(-1)?.moment.state.key ? 'idle' : 'changes';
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
    .map((bit): Effect => ({ bit, does: 'idle', moves: [] }));
  for (const from of starts) {
    const untried = effects.filter(({ bit, does }) => does === 'idle' && (bit !== Button.jump || from !== rest));
    const plain = untried.length > 0 ? yield* experiments.holding(from, TRY_FOR, steer) : [];
    const landing = plain.findIndex(({ moment }) => moment.state.grounded && from !== rest);
    for (const effect of untried) {
      // A buffered press jumps again on landing, which is no jump in the air.
      const ticks = effect.bit === Button.jump && landing >= 0 ? landing : Infinity;
      const trace = yield* experiments.play(from, TRY_FOR, (tick) => (tick < ticks ? steer | effect.bit : undefined));
      effects[effects.indexOf(effect)] = {
        bit: effect.bit,
        does: effectOf(trace, plain, side),
        moves: trace.map(({ dx, dy }) => [side * dx, dy]),
      };
    }
  }
  return effects;
}
