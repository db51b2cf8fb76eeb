import { Button } from '../../game/input.js';
import { type Pilot, pressing } from '../../game/pilot.js';
import type { Platform } from '../../planner/ground/foothold.js';
import type { GraphRequest } from '../../planner/map/graph.js';
import type { PlanAction } from '../../planner/plan-action.js';
import { WANDER } from '../../planner/search/goals.js';
import type { Node } from '../../planner/search/node.js';
import { SEEKING_DEATH } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';

const SECONDS = { idle: 3, seeking: 8, dying: 60 };

/** Plays until the player has died and is back, and gives that moment. `buttonsAt` is asked while nothing hurts. */
function rebirthBy(
  checking: CheckContext,
  from: Node,
  seconds: number,
  buttonsAt: (tick: number) => number,
): Node | undefined {
  const { geometry, compiled } = checking.planning;
  let [hits, hitAt] = [from.state.hits, -Infinity];
  const pilot = pressing((state, tick) => {
    if (state.deaths > from.state.deaths) return state.alive ? undefined : 0;
    if (state.hits > hits) [hits, hitAt] = [state.hits, tick];
    if (tick >= geometry.ticksIn(hitAt < 0 ? seconds : SECONDS.dying)) return undefined;
    // Whoever has been hurt stays where it hurts.
    return tick - hitAt < compiled.ticks.safe ? 0 : buttonsAt(tick);
  });
  const end = checking.graph.play(from, pilot, undefined, 1);
  return end && end.state.deaths > from.state.deaths ? end : undefined;
}

/** The respawn of a player who does nothing and is soon dead, as on a block that crumbles over a pit. */
export function idleDeath(checking: CheckContext, from: Node): Node | undefined {
  return rebirthBy(checking, from, SECONDS.idle, () => 0);
}

/** The moment after the respawn, if running or hopping either way from a node can end in a death. */
export function rebirthFrom(checking: CheckContext, from: Node, accepts = (_reborn: Node) => true): Node | undefined {
  const hop = (tick: number) => (tick % 45 < 30 ? Button.jump : 0);
  for (const extra of [() => 0, hop, (tick: number) => (tick % 2) * Button.down]) {
    for (const direction of [Button.left, Button.right]) {
      const reborn = rebirthBy(checking, from, SECONDS.seeking, (tick) => direction | extra(tick));
      if (reborn && accepts(reborn)) return reborn;
    }
  }
  return undefined;
}

/** The same, from there or from anywhere near that a short search leads to, with nothing else changed and no goal touched. */
export function seekDeath(checking: CheckContext, from: Node): Node | undefined {
  const { graph, thriftyMoves: moves } = checking;
  const isPlain = (node: Node | undefined): node is Node =>
    node?.state.checkpoint === from.state.checkpoint &&
    node.context.setting === from.context.setting &&
    !checking.hasWon(node, from);
  const plainRebirth = (node: Node) => rebirthFrom(checking, node, isPlain);
  const direct = plainRebirth(from);
  if (direct) return direct;
  const places = new Map<Platform, Node>();
  const fatal: [Node, PlanAction][] = [];
  const onTrial: GraphRequest['onTrial'] = (start, action, end) => {
    if (end === 'died') fatal.push([start, action]);
    else if (typeof end !== 'string' && end.foothold)
      places.set(end.foothold.platform, places.get(end.foothold.platform) ?? end);
  };
  checking.findPath({ ...WANDER, from, moves, rawInputs: false, onTrial }, SEEKING_DEATH.ticks);
  for (const [start, action] of fatal.slice(0, SEEKING_DEATH.places)) {
    const pilot = action.start();
    const steer: Pilot['steer'] = (state, input) =>
      state.deaths === start.state.deaths ? pilot.steer(state, input) : state.alive ? 'done' : 'running';
    const reborn = graph.play(start, { steer }, undefined, 1);
    if (isPlain(reborn)) return reborn;
  }
  for (const node of [...places.values()].slice(0, SEEKING_DEATH.places)) {
    const reborn = plainRebirth(node);
    if (reborn) return reborn;
  }
  return undefined;
}
