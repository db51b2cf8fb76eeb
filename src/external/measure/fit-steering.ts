import { directionOf } from '../../game/input.js';
import { type Steering, steered } from '../model/handling.js';
import type { Trace } from './experiments.js';

const FIGURES = ['top', 'control', 'speedUp', 'slowDown'] as const;
const FACTORS = [2, 1.4, 1.15, 1.05, 1.015];
const ROUNDS = 12;

type Both = { ground: Steering; air: Steering };

function errorOf(both: Both, traces: readonly Trace[], drift: number): number {
  let error = 0;
  for (const trace of traces) {
    let [speed, gap] = [drift, 0];
    for (const { buttons, dx, wasGrounded } of trace) {
      speed = steered(speed, directionOf(buttons), wasGrounded ? both.ground : both.air, drift);
      gap += speed - dx;
      // Places are compared, since a game of whole pixels has no even speed. A bump counts for little.
      error += Math.log1p((gap / 0.2) ** 2);
    }
  }
  return error;
}

/** Coordinate descent. The air's figures move with the ground's, and part from them only for a clear gain. */
function descend(start: Both, error: (both: Both) => number): [Both, number] {
  let [best, least] = [start, error(start)];
  const scaled = (steering: Steering, figure: keyof Steering, factor: number): Steering => ({
    ...steering,
    [figure]: Math.min(figure === 'control' ? 1 : 4 * steering.top, steering[figure] * factor),
  });
  for (const isApart of [false, true]) {
    for (const step of FACTORS) {
      for (let [round, before] = [0, Infinity]; round < ROUNDS && least < before; round++) {
        before = least;
        for (const figure of FIGURES) {
          for (const factor of [step, 1 / step]) {
            const [ground, air] = [scaled(best.ground, figure, factor), scaled(best.air, figure, factor)];
            for (const tried of [
              { ground, air },
              ...(isApart
                ? [
                    { ...best, air },
                    { ...best, ground },
                  ]
                : []),
            ]) {
              const found = error(tried);
              if (found < least * (isApart ? 0.97 : 0.999)) [best, least] = [tried, found];
            }
          }
        }
      }
    }
  }
  return [best, least];
}

/** The steering that best follows traces which all begin at rest. `top` is a first guess. */
export function fitSteering(traces: readonly Trace[], top: number, drift: number): Both {
  const starts = [
    { top, control: 1, speedUp: 2 * top, slowDown: 2 * top },
    { top, control: 1, speedUp: top / 6, slowDown: top / 6 },
    { top: 1.2 * top, control: 0.1, speedUp: 2 * top, slowDown: 2 * top },
  ];
  const fits = starts.map((start) => descend({ ground: start, air: start }, (both) => errorOf(both, traces, drift)));
  return fits.reduce((one, other) => (other[1] < 0.9 * one[1] ? other : one))[0];
}
