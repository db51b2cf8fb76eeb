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
import { MoveFlags } from '../game/move-flags.js';
import type { Observation } from '../game/observation.js';
import { playback } from '../game/pilot.js';
import { simulate } from '../game/simulate.js';
import type { ActorState } from '../sim/actor/actor-state.js';
import type { PlanningContext } from './planning-context.js';
import { HUMAN } from './retrace/retrace.js';
import { inputsTo, type Node, nodeAfter, nodesTo } from './search/node.js';

/** One input for each tick. */
type Ticks = readonly Readonly<Input>[];

const ROUNDING = 1e-7;

function joined(ticks: Ticks): HeldInput[] {
  const inputs: HeldInput[] = [];
  for (const input of ticks) record(inputs, input);
  return inputs;
}

/** How much some ticks twitch after others. A last input with no jump will most likely go on into the next step. */
function twitchOf(before: HeldInput | undefined, ticks: Ticks): number {
  let [twitch, buttons, held] = [0, before?.buttons, before?.ticks ?? Infinity];
  for (const input of ticks) {
    if (input.buttons !== buttons) [twitch, buttons, held] = [twitch + (held < HUMAN.input ? 4 : 1), input.buttons, 0];
    held++;
  }
  return twitch + ((buttons ?? 0) & Button.jump ? 4 : 0);
}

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

function isAlike({ state: one, touched }: Node, { state: other }: Node, wanted: readonly number[]): boolean {
  return (
    (['x', 'y', 'vx', 'vy'] as const).every((name) => Math.abs(one[name] - other[name]) < ROUNDING) &&
    (['tick', 'support', 'abilities', 'hits', 'ready'] as const).every((name) => one[name] === other[name]) &&
    touched.join() === wanted.join() &&
    (one.level === other.level || JSON.stringify(one.level) === JSON.stringify(other.level))
  );
}

function isSameMoment({ saved: one }: Node, { saved: other }: Node): boolean {
  const [body, twin] = [one.actors[0], other.actors[0]] as [ActorState, ActorState];
  if (one.level !== other.level) return false;
  for (const name in body) if (body[name as keyof ActorState] !== twin[name as keyof ActorState]) return false;
  return true;
}

/**
 * Makes runs without needless jumps and turns. Each step must end as it did, so a run takes as long, and each is played
 * from where the last really ended, so the result is proved like any run. Runs that begin alike share that work.
 */
export class Tidier {
  private readonly known = new Map<Node, Node>();

  constructor(private readonly planning: PlanningContext) {}

  /** For a run that ends as it first touches a thing. */
  tidied(touch: Node, thing: number): Node {
    if (touch.state.deaths > 0 || !touch.parent) return touch;
    let start = touch.parent;
    while (start.parent && !this.known.has(start)) start = start.parent;
    let from = this.known.get(start) ?? start;
    for (const end of nodesTo(touch.parent, start)) {
      if (!end.foothold) continue;
      [from, start] = [this.step(from, start, end), end];
      this.known.set(end, from);
    }
    return this.step(from, start, touch, thing);
  }

  /** The step from `start` to `end`, made from a state that is like `start`. If it cannot be, the run as it was. */
  private step(from: Node, start: Node, end: Node, thing?: number): Node {
    const { planning } = this;
    const nodes = nodesTo(end, start);
    const did = nodes.reduce((flags, node) => flags | node.did, 0);
    const touched = [...new Set(nodes.flatMap((node) => node.touched))];
    const watch = (state: Observation) => (thing !== undefined && state.touched.includes(thing) ? 'done' : undefined);
    const play = (inputs: readonly HeldInput[]): Node | undefined => {
      const trial = { from: from.saved, pilot: playback(inputs), mayHurt: true, limit: Infinity, watch };
      const arrival = simulate(planning.world, trial).end;
      if (typeof arrival === 'string') return undefined;
      const isSameMove = (arrival.did | MoveFlags.ride) === (did | MoveFlags.ride);
      const node = nodeAfter(planning, from, arrival, isSameMove ? nodes[0]?.action : undefined);
      return isAlike(node, end, touched) ? node : undefined;
    };
    const inputs = inputsTo(end, start);
    let [ticks, best]: [Ticks, Node | undefined] = [
      did === 0 && inputs.length === 1 ? [] : eachTickOf(inputs),
      undefined,
    ];
    const before = from.inputs.at(-1);
    for (const edit of ticks.length > 0 ? EDITS : []) {
      const twitch = twitchOf(before, ticks);
      for (const plainer of edit(ticks)) {
        const node = twitchOf(before, plainer) < twitch ? play(joined(plainer)) : undefined;
        if (!node) continue;
        [ticks, best] = [plainer, node];
        break;
      }
    }
    if (best || from === start) return best ?? end;
    return isSameMoment(from, start)
      ? nodes.reduce((parent, node) => ({ ...node, parent }), from)
      : (play(inputs) ?? end);
  }
}
