import { Button, type Input } from '../../game/input.js';
import type { Node } from '../../planner/search/node.js';
import type { Snapshot } from '../../sim/world.js';
import type { CheckContext } from '../check-context.js';

const SECONDS = { idle: 3, seeking: 8, dying: 60 };

/** Plays until the player has died and is back, and gives that moment. `buttonsAt` is asked until the first hit. */
function rebirthBy(checking: CheckContext, from: Snapshot, seconds: number, buttonsAt: (tick: number) => number) {
  const { world } = checking.planning;
  world.onEvent = world.onTarget = undefined;
  world.restore(from);
  const { state } = world.player;
  const { deaths, hits } = state;
  const input: Input = { buttons: 0, aim: 0 };
  const ticks = (): number => world.geometry.ticksIn(state.hits > hits ? SECONDS.dying : seconds);
  for (let tick = 0; tick < ticks() || state.dead > 0; tick++) {
    // Whoever has been hurt stays where it hurts.
    input.buttons = state.hits > hits && state.safe > 0 ? 0 : buttonsAt(tick);
    world.step(input);
    checking.spent++;
    if (state.deaths > deaths && state.dead === 0) return world.snapshot();
    if (tick > world.geometry.ticksIn(2 * SECONDS.dying)) break;
  }
  return undefined;
}

/** Whether a player who does nothing is soon dead, as on a block that crumbles over a pit. That is a plain death. */
export function isDoomed(checking: CheckContext, { snapshot }: Node): boolean {
  return rebirthBy(checking, snapshot, SECONDS.idle, () => 0) !== undefined;
}

/** The moment after the respawn, if running or hopping either way from a node can end in a death. */
export function rebirthFrom(checking: CheckContext, { snapshot }: Node): Snapshot | undefined {
  const hop = (tick: number) => (tick % 45 < 30 ? Button.jump : 0);
  for (const extra of [() => 0, hop, (tick: number) => (tick % 2) * Button.down]) {
    for (const direction of [Button.left, Button.right]) {
      const reborn = rebirthBy(checking, snapshot, SECONDS.seeking, (tick) => direction | extra(tick));
      if (reborn) return reborn;
    }
  }
  return undefined;
}
