import { Button } from '../game/input.js';
import type { Level } from '../level/level.js';
import { Can } from './actor/compiled-profile.js';
import type { Profile } from './profile/profile.js';
import { World } from './world.js';

/** What one plain jump from level ground does, in tiles, measured in the stepped physics. */
export interface Reach {
  /** The rise with the button held at top speed, and with the shortest tap from rest. */
  readonly height: number;
  readonly minHeight: number;
  /** How far the centre travels at top speed. */
  readonly distance: number;
  /** The widest gap that it spans: the distance, and the body's width over the two edges. */
  readonly gap: number;
  readonly airTicks: number;
}

const LONG_ENOUGH = 5000;

/** An endless floor at y = 0, and nothing else. */
export const OPEN_GROUND: Level = {
  name: 'open ground',
  grid: { x: 0, y: 0, cols: 1, rows: 1 },
  edges: { left: 'open', right: 'open', top: 'open', bottom: 'wall' },
  start: [0, 0],
  killY: -10,
  things: [],
};

function measureJump(profile: Profile, running: boolean): { height: number; distance: number; airTicks: number } {
  const world = new World(OPEN_GROUND, profile, { unchecked: true });
  const { state } = world.player;
  // A sprint, but no dash: the press that starts it has dashed and recovered before the jump.
  const buttons = running ? Button.right | (state.abilities & Can.sprint ? Button.dash : 0) : 0;
  while (running && world.tick < LONG_ENOUGH) {
    const before = state.vx;
    world.step({ buttons, aim: 0 });
    if (Math.abs(state.vx - before) < 1e-6 && state.dash === 0 && state.dashRecovery === 0) break;
  }
  let [fromX, floor, height, airTicks] = [state.x, state.y, 0, 0];
  for (let tick = 0; tick < LONG_ENOUGH; tick++) {
    world.step({ buttons: running || tick === 0 ? buttons | Button.jump : 0, aim: 0 });
    if (state.support < 0) {
      airTicks++;
      height = Math.max(height, state.y - floor);
    } else if (airTicks > 0) return { height, distance: state.x - fromX, airTicks: airTicks + 1 };
    else if (state.windUp === 0) break;
    else [fromX, floor] = [state.x, state.y];
  }
  return { height, distance: 0, airTicks };
}

export function measureReach(profile: Profile): Reach {
  const { height, distance, airTicks } = measureJump(profile, true);
  const minHeight = measureJump(profile, false).height;
  return { height, minHeight, distance, gap: distance > 0 ? distance + profile.body.width : 0, airTicks };
}
