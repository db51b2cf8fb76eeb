import { Button } from '../../game/input.js';
import { bitsOf, withRole } from '../link/buttons.js';
import type { Moment } from '../link/copy.js';
import type { Work } from '../link/work.js';
import { type Experiments, total } from './experiments.js';

const TRY_FOR = 0.3;
/** The tiles by which a button must change the move. */
const CLEAR = 0.15;

/** Finds which of a game's own buttons go left, go right and jump, where none has the name, and gives them those bits. */
export function* findRoles(experiments: Experiments, rest: Moment): Work<void> {
  const { session } = experiments;
  const lacks = (role: number) => !bitsOf(session.names).includes(role);
  const untried = () =>
    bitsOf(session.names).filter((bit) => bit > Button.grapple || (bit === Button.up && lacks(Button.jump)));
  let from = rest;
  // The second pass begins away from the wall that may have stopped the first.
  for (let pass = 0; pass < 2 && [Button.left, Button.right, Button.jump].some(lacks) && untried().length > 0; pass++) {
    const idle = yield* experiments.holding(from, TRY_FOR, 0);
    const found: { bit: number; across: number; up: number }[] = [];
    for (const bit of untried()) {
      const trace = yield* experiments.holding(from, TRY_FOR, bit);
      const flew = trace.some(({ moment }) => !moment.state.grounded);
      const isClimb = bit === Button.up && trace.slice(2).every(({ dy }) => Math.abs(dy - (trace[1]?.dy ?? 0)) < 0.01);
      const up =
        total(
          trace.filter(({ dy }) => dy > 0),
          'dy',
        ) - Math.max(0, total(idle, 'dy'));
      found.push({ bit, across: total(trace, 'dx') - total(idle, 'dx'), up: flew && !isClimb ? up : 0 });
    }
    const give = (role: number, fitness: (one: (typeof found)[number]) => number): void => {
      const [best] = found.filter((one) => fitness(one) > 0).sort((one, other) => fitness(other) - fitness(one));
      if (best && lacks(role)) session.names = withRole(session.names, best.bit, role);
    };
    give(Button.jump, ({ up }) => up - CLEAR);
    // A dash goes the way that the player faces, and farther than a walk does.
    give(Button.left, ({ across, up }) => (up < CLEAR && across < -CLEAR ? -1 / across : 0));
    give(Button.right, ({ across, up }) => (up < CLEAR && across > CLEAR ? 1 / across : 0));
    if (lacks(Button.left) === lacks(Button.right)) return;
    const away = yield* experiments.holding(rest, TRY_FOR, lacks(Button.left) ? Button.right : Button.left);
    from = yield* experiments.settle(away.at(-1)?.moment ?? rest);
  }
}
