import { Button } from '../../src/game/input.js';
import type { Point } from '../../src/level/level.js';
import type { Rope } from '../../src/sim/actor/actor-state.js';
import { ropePoints } from './sim-checks.js';
import type { Scene } from './sim-scene.js';

/** The buttons that keep the rope: the rod needs its button held. */
export function grip({ world }: Scene): number {
  return world.player.profile.grapple.hold ? Button.grapple : 0;
}

/** Fires at full power. */
export function fire(scene: Scene, aim: number): Scene {
  return scene.hold(Button.grapple, scene.world.player.compiled.ticks.charge).hold(grip(scene), 1, aim);
}

/** Fires, and waits until the arrow has held or is lost. Says whether it held. */
export function hooks(scene: Scene, aim: number): boolean {
  fire(scene, aim);
  if (scene.state.arrow) scene.until(grip(scene), () => !scene.state.arrow);
  return scene.state.rope !== null;
}

export function ropeOf({ state, log }: Scene): Rope {
  if (!state.rope) throw new Error(`There is no rope, after: ${log}.`);
  return state.rope;
}

/** The anchor and the bends, as they would be with no mirror. */
export function pinsOf(scene: Scene): Point[] {
  const points = ropePoints(scene.world.player, ropeOf(scene));
  return points.slice(0, -1).map((point) => scene.unmirror(point));
}

/** The length of rope beyond the last bend. */
export function freeLength(scene: Scene): number {
  const [x, y] = pinsOf(scene).at(-1) as Point;
  return Math.hypot(scene.x - x, scene.state.y - y);
}
