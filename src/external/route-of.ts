import type { GamePlay, RouteStep } from '../analysis/result.js';
import { Button, SIDEWAYS } from '../game/input.js';
import type { Point } from '../level/level.js';
import type { Route } from '../planner/route.js';
import type { GameLevel } from './game-level.js';
import { type ButtonNames, gameInput, namesIn } from './link/buttons.js';
import { chainTo, inputsOf, type Moment } from './link/copy.js';
import type { Node, Tracker } from './search/tracker.js';

/** A move of more than this many tiles between two looks is no run or dash. */
const TELEPORT = 6;

export function nodesTo(tracker: Tracker, last: Moment): Node[] {
  const chain = chainTo(last);
  const nodes = [tracker.first(chain[0]?.parent ?? last)];
  for (const moment of chain) nodes.push(tracker.after(nodes.at(-1) as Node, moment));
  return nodes;
}

/** The body's centre before the first tick and after each, drawn straight between the ticks at which it was looked at. */
function traceOf(gameLevel: GameLevel, last: Moment): Point[] {
  const chain = chainTo(last);
  const trace = [gameLevel.centreOf((chain[0]?.parent ?? last).state)];
  for (const { state, input } of chain) {
    const [[x, y], [toX, toY]] = [trace.at(-1) as Point, gameLevel.centreOf(state)];
    const isLeap = Math.hypot(toX - x, toY - y) > TELEPORT;
    for (let tick = 1; tick <= input.ticks; tick++) {
      const share = isLeap ? Math.floor(tick / input.ticks) : tick / input.ticks;
      trace.push([
        Math.round(1000 * (x + share * (toX - x))) / 1000,
        Math.round(1000 * (y + share * (toY - y))) / 1000,
      ]);
    }
  }
  return trace;
}

/** A step lasts from one footing to the next, and lists the further buttons that were pressed in it by their names. */
function stepsOf(tracker: Tracker, names: ButtonNames, last: Moment): RouteStep[] {
  const { gameLevel } = tracker;
  const ignored = tracker.guide.manoeuvres.predictor.handling.run | (Button.dash - 1);
  const [first, ...nodes] = nodesTo(tracker, last) as [Node, ...Node[]];
  const steps: RouteStep[] = [];
  let [from, held, hasFlown] = [first, 0, false];
  for (const node of nodes) {
    const { moment, body } = node;
    held |= moment.input.buttons;
    hasFlown ||= body.airborne > 0;
    if (body.airborne > 0 && moment !== last) continue;
    const move = hasFlown
      ? held & Button.jump
        ? 'jump'
        : 'fall'
      : body.climbing || (from.body.climbing && !(held & SIDEWAYS))
        ? 'climb'
        : 'walk';
    const moves = [move, ...namesIn(held & ~ignored, names)];
    const [ticks, to] = [moment.tick - from.moment.tick, gameLevel.cellOf(moment.state)];
    const before = steps.at(-1);
    if (before && !hasFlown && before.moves.join() === moves.join())
      steps[steps.length - 1] = { ...before, ticks: before.ticks + ticks, to };
    else steps.push({ moves, startTick: from.moment.tick, ticks, from: gameLevel.cellOf(from.moment.state), to });
    [from, held, hasFlown] = [node, 0, false];
  }
  return steps;
}

/** The way to a moment as a report gives it. */
export function routeOf(tracker: Tracker, names: ButtonNames, last: Moment): { route: Route; inGame: GamePlay } {
  const inputs = inputsOf(chainTo(last));
  const steps = stepsOf(tracker, names, last);
  return {
    route: { ticks: last.tick, hurt: last.state.hurt === true, steps, inputs },
    inGame: { inputs: inputs.map((input) => gameInput(input, names)), trace: traceOf(tracker.gameLevel, last), steps },
  };
}
