import {
  Button,
  buttonToward,
  directionOf,
  eachTickOf,
  type HeldInput,
  type Input,
  record,
  SIDEWAYS,
} from '../game/input.js';
import { movesOf } from '../game/move-flags.js';
import type { Observation } from '../game/observation.js';
import { playback } from '../game/pilot.js';
import { type Arrival, simulate } from '../game/simulate.js';
import { playInputs } from '../sim/play.js';
import type { Snapshot } from '../sim/world.js';
import type { PlanningContext } from './planning-context.js';
import { HUMAN } from './retrace/retrace.js';
import type { Route, RouteStep } from './route.js';
import type { Node } from './search/node.js';

/** One input for each tick. */
type Ticks = readonly Readonly<Input>[];

/** A step is played so many ticks past its end, since the buttons that it leaves down decide the next press. */
const OVERLAP = 2;
const ROUNDING = 1e-7;

function joined(ticks: Ticks): HeldInput[] {
  const inputs: HeldInput[] = [];
  for (const input of ticks) record(inputs, input);
  return inputs;
}

const twitchOf = (ticks: Ticks) => joined(ticks).reduce((sum, input) => sum + (input.ticks < HUMAN.input ? 4 : 1), 0);

const releasedFrom = (ticks: Ticks, from: number): Ticks =>
  ticks.map(({ buttons, aim }, at) => ({ buttons: at < from ? buttons : buttons & ~Button.jump, aim }));

/** Left and right cancel out, and what is left of them is held in one piece, first or last. */
function steered(ticks: Ticks, isLate: boolean): Ticks {
  const net = ticks.reduce((sum, { buttons }) => sum + directionOf(buttons), 0);
  const isHeld = (at: number) => (isLate ? ticks.length - 1 - at : at) < Math.abs(net);
  return ticks.map(({ buttons, aim }, at) => ({
    buttons: (buttons & ~SIDEWAYS) | (isHeld(at) ? buttonToward(net) : 0),
    aim,
  }));
}

/** Plainer inputs for a step, in rounds. The first of each round that works is taken. */
const EDITS: readonly ((ticks: Ticks) => Ticks[])[] = [
  (ticks) => [releasedFrom(ticks, 0)],
  (ticks) => [steered(ticks, false), steered(ticks, true)],
  (ticks) => {
    const turns = [...ticks.keys()].filter((at) => at >= HUMAN.input && ticks[at]?.buttons !== ticks[at - 1]?.buttons);
    return [...turns.slice(-3), ticks.length - HUMAN.input].map((at) => releasedFrom(ticks, at));
  },
];

function isAlike(one: Observation, other: Observation): boolean {
  const lasting = (state: Observation) =>
    JSON.stringify([state.tick, state.supported, state.abilities, state.hits, state.level]);
  return (
    (['x', 'y', 'vx', 'vy'] as const).every((name) => Math.abs(one[name] - other[name]) < ROUNDING) &&
    lasting(one) === lasting(other)
  );
}

/**
 * The same route without needless jumps and turns. Each step must still end as it did, so the route takes as long,
 * and the whole is played again in a new world. Absent if rounding has spoilt it.
 */
export function tidied(
  { world, level, profile }: PlanningContext,
  start: Node,
  route: Route,
  thing: number,
): Route | undefined {
  if (route.deaths) return undefined;
  const all = eachTickOf(route.inputs);
  let from = start.saved;
  const play = (saved: Snapshot, ticks: Ticks): Arrival<Snapshot> | undefined => {
    const { end } = simulate(world, { from: saved, pilot: playback(joined(ticks)), mayHurt: true, limit: Infinity });
    return typeof end === 'string' ? undefined : end;
  };
  const steps = route.steps.map((step): RouteStep => {
    const [first, end] = [step.startTick, step.startTick + step.ticks];
    const twitchWith = (ticks: Ticks) =>
      twitchOf([...all.slice(Math.max(0, first - HUMAN.input), first), ...ticks, ...all.slice(end, end + HUMAN.input)]);
    const after = all.slice(end, end + OVERLAP);
    let ticks: Ticks = all.slice(first, end);
    let arrival = play(from, ticks);
    const wanted = arrival && play(arrival.saved, after)?.state;
    if (!arrival || !wanted) return step;
    const did = arrival.did;
    for (const edit of EDITS) {
      const twitch = twitchWith(ticks);
      for (const plainer of edit(ticks).filter((other) => twitchWith(other) < twitch)) {
        const tried = play(from, plainer);
        const state = tried && play(tried.saved, after)?.state;
        if (!tried || !state || !isAlike(state, wanted)) continue;
        [ticks, arrival] = [plainer, tried];
        break;
      }
    }
    for (const [at, input] of ticks.entries()) all[first + at] = input;
    from = arrival.saved;
    return arrival.did === did ? step : { ...step, moves: movesOf(arrival.did) };
  });
  const inputs = joined(all);
  const { reached, ticks, hurt } = playInputs(level, profile, inputs, thing);
  return reached && ticks === route.ticks && hurt === route.hurt ? { ...route, steps, inputs } : undefined;
}
