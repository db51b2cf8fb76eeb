import type { Level } from '../level/level.js';
import { PlanMap } from '../planner/map/plan-map.js';
import { standInWorld } from '../sim/forge.js';
import type { Profile } from '../sim/profile/profile.js';
import type { Actor } from './actor.js';
import type { BaseBot } from './bot.js';

/** A step to jump on to, and a ledge that takes a search. */
const YARD: Level = {
  name: 'yard',
  grid: { x: 0, y: 0, cols: 16, rows: 14 },
  edges: { left: 'open', right: 'open', top: 'open', bottom: 'open' },
  start: [2.5, 1],
  killY: -4,
  things: [
    { kind: 'solid', box: [0, 0, 16, 1] },
    { kind: 'solid', box: [6, 1, 3, 1] },
    { kind: 'solid', box: [11, 12, 3, 1] },
  ],
};
/** The frames at which a tile is dug, the bot is sent to the ledge, and it all ends. */
const [DIG, LEDGE, END] = [10, 40, 100];
const warm = new WeakSet<Profile>();

/**
 * Plays a little of everything that a bot does, once for each profile. JavaScript compiles a function when it is first
 * called, which no budget can cut short, and that would otherwise cost some early frames 10 to 20 ms.
 */
export function warmUp(profile: Profile, botFor: (actor: Actor, map: PlanMap) => BaseBot): void {
  if (warm.has(profile)) return;
  warm.add(profile);
  const map = new PlanMap(YARD, profile, { budget: { ticks: 400 } });
  const world = standInWorld(YARD, profile);
  const { width, height } = profile.body;
  const { player } = world;
  world.place({ x: YARD.start[0], y: YARD.start[1] + height / 2, drop: 0.1 });
  const actor: Actor = {
    bounds: () => ({ x: player.state.x - width / 2, y: player.feet, width, height }),
    velocity: () => ({ x: player.state.vx, y: player.state.vy }),
    isGrounded: () => player.state.grounded,
    press() {},
  };
  const bot = botFor(actor, map);
  bot.chase({ ...actor, bounds: () => ({ x: 13, y: 2, width, height }), isGrounded: () => false });
  for (let frame = 0; frame < END; frame++) {
    if (frame === DIG) map.setTile(15, 12, 'solid');
    if (frame === LEDGE) bot.goTo({ x: 12.5, y: 13 });
    world.step(bot.update());
  }
}
