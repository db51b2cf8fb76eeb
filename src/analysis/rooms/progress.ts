import type { HeldInput } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import { ABILITIES, type Box, type Room } from '../../level/level.js';
import { roomAt } from '../../level/rooms.js';
import { inputsTo, type Node } from '../../planner/search/node.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import type { CheckContext } from '../check-context.js';
import type { Need, RoomVisit } from '../result.js';

export const roomOf = ({ level }: CheckContext, { x, y }: Pick<Observation, 'x' | 'y'>) => roomAt(level, [x, y]);

function heldIn({ graph }: CheckContext, { level, abilities }: Observation): Need[] {
  const gained = ABILITIES.filter((ability) => abilities & ~graph.start.state.abilities & Can[ability]);
  return [...level.unlocked.map((key) => ({ key })), ...gained.map((ability) => ({ ability }))];
}

function cutAt(inputs: readonly HeldInput[], ticks: number): HeldInput[] {
  let left = ticks;
  return inputs.flatMap((held) => {
    const kept = Math.min(held.ticks, left);
    left -= kept;
    return kept > 0 ? { ...held, ticks: kept } : [];
  });
}

/** Whether the bound allows the body's centre in a room. Only a "no" is a proof. */
function mayEnter({ profile, bound }: CheckContext, { box: [x, y, width, height] }: Room): boolean {
  const [across, up] = [0.45 * Math.min(width, profile.body.width), 0.45 * Math.min(height, profile.body.height)];
  const inner: Box = [x + across, y + up, width - 2 * across, height - 2 * up];
  return bound.mayOverlap(inner);
}

/** A room is reached when a run from the game's start has the body's centre in it. */
export function visitsOf(checking: CheckContext): RoomVisit[] {
  const { reach, graph, routes, planning } = checking;
  const rooms = checking.level.rooms ?? [];
  const first = new Map<number, { node: Node; state: Observation }>();
  const note = (node: Node, state = node.state) => {
    const room = roomOf(checking, state);
    const known = first.get(room)?.state;
    if (!known || state.deaths < known.deaths || (state.deaths === known.deaths && state.tick < known.tick))
      first.set(room, { node, state });
  };
  for (const node of [graph.start, ...reach.firstAt, ...reach.touches.values()]) if (node) note(node);

  // A shaft with nowhere to stand is only ever passed, in the middle of a move.
  const isMissing = () => rooms.some((_, room) => !first.has(room));
  for (const { start, end } of isMissing() ? reach.links : []) {
    if (roomOf(checking, start.state) === roomOf(checking, end.state)) continue;
    const { world } = planning;
    world.restore(start.saved);
    for (const held of inputsTo(end, start)) {
      for (let tick = 0; tick < held.ticks; tick++) {
        world.step(held);
        if (!first.has(roomOf(checking, world.observe()))) note(end, world.observe(world.save()));
      }
    }
  }

  return rooms.map((room, index): RoomVisit => {
    const { node, state } = first.get(index) ?? {};
    if (!node || !state) return { verdict: mayEnter(checking, room) ? 'unknown' : 'unreachable' };
    const inputs = cutAt(routes.to(node).inputs, state.tick);
    return { verdict: 'reachable', ticks: state.tick, inputs, holding: heldIn(checking, state) };
  });
}
