import type { HeldInput } from '../../game/input.js';
import { walkTo } from '../../planner/moves/walk.js';
import type { Pilot } from '../../planner/plan-action.js';
import { isStanding } from '../../planner/search/goals.js';
import type { Node } from '../../planner/search/node.js';
import type { CheckContext } from '../check-context.js';

/** Plays recorded inputs, whatever happens. */
export function recordedPilot(inputs: readonly HeldInput[]): Pilot {
  let [at, heldFor] = [0, 0];
  return {
    steer(_state, input) {
      while (heldFor >= (inputs[at]?.ticks ?? Infinity)) [at, heldFor] = [at + 1, 0];
      const held = inputs[at];
      if (!held) return 'done';
      input.buttons = held.buttons;
      input.aim = held.aim;
      heldFor++;
      return 'running';
    },
  };
}

/** The inputs that lead from one node to a later one of its chain. */
export function inputsBetween(start: Node | undefined, end: Node): HeldInput[] {
  const parts: (readonly HeldInput[])[] = [];
  for (let node: Node | undefined = end; node && node !== start; node = node.parent) parts.push(node.inputs);
  return parts.reverse().flat();
}

/** The same run, a little later, standing still on the same platform. Absent if it cannot stop there. */
export function settled(checking: CheckContext, node: Node): Node | undefined {
  const { foothold } = node;
  if (!foothold || isStanding(foothold, node.state)) return foothold && node;
  const stopped = checking.play(node, walkTo(checking.planning, foothold, checking.planning.steering.lag).start());
  return stopped?.foothold?.platform === foothold.platform ? stopped : undefined;
}
