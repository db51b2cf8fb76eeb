import { Button } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { type Snapshot, World } from '../../src/sim/world.js';
import { footholdOf, type Reached } from './exhaustive-search.js';
import { Random } from './random.js';

export interface PlayOptions {
  readonly seed: number;
  readonly ticks: number;
  /** The level's start if absent. */
  readonly from?: Snapshot;
  /** Called after every tick that the player survives. */
  readonly onTick?: (world: World) => void;
  /** Called after those in which it touched a target. */
  readonly onTouch?: (thing: number, world: World) => void;
}

export interface Played extends Reached {
  /** One state for each place that was found. */
  readonly places: readonly Snapshot[];
}

/** How often each button is down, and the chance in a tick that this is drawn again. */
const HABITS = [
  [Button.jump, 0.6, 0.15],
  [Button.dash, 0.5, 0.1],
  [Button.up, 0.3, 0.05],
  [Button.down, 0.12, 0.08],
  [Button.grapple, 0.4, 0.04],
] as const;
const SIDES = [Button.left, Button.right, Button.left, Button.right, 0];
/** Places this far outside the grid are not started from again. */
const MARGIN = 12;

function placeOf({ grid }: Level, world: World): string | undefined {
  const { x, y, vx, vy, grounded, abilities, airJumpsUsed, airDashesUsed, rope } = world.player.state;
  if (x < grid.x - MARGIN || x > grid.x + grid.cols + MARGIN || y > grid.y + grid.rows + MARGIN) return undefined;
  const { unlocked, signals } = world.geometry.state;
  const motion = `${Math.round(vx / 6)},${Math.round(vy / 8)},${+grounded},${+!rope}`;
  return `${Math.floor(x * 2)},${Math.floor(y * 2)},${motion},${abilities},${airJumpsUsed},${airDashesUsed},${unlocked},${signals}`;
}

/** Short bursts of random buttons, each from a place that an earlier one found. A death ends a burst. */
export function playRandomly(level: Level, profile: Profile, options: PlayOptions): Played {
  const { seed, ticks, from, onTick, onTouch } = options;
  const random = new Random(seed);
  const world = new World(level, profile, { keepCollectibles: true });
  const places = [from ?? world.snapshot()];
  const played: Played = { targets: new Set(), footholds: new Set(), died: false, places };
  const touched: number[] = [];
  world.onTarget = (thing) => {
    played.targets.add(thing);
    touched.push(thing);
  };
  const { deaths } = (places[0] as Snapshot).actors[0] as ActorState;
  const seen = new Set<string>();
  const grounds = [...places];
  for (let left = ticks; left > 0; ) {
    // New places are the likeliest to lead on.
    const pool = random.chance(0.5) ? grounds : places;
    world.restore(pool[Math.floor(pool.length * (1 - random.next() ** 2 * 0.999999) - 1e-9)] as Snapshot);
    let side = random.pick(SIDES);
    let others = world.player.state.held & ~(Button.left | Button.right);
    for (let burst = random.between(10, 90); burst > 0 && left-- > 0; burst--) {
      if (random.chance(0.03)) side = random.pick(SIDES);
      for (const [button, share, change] of HABITS) {
        if (random.chance(change)) others = random.chance(share) ? others | button : others & ~button;
      }
      touched.length = 0;
      world.step({ buttons: side | others, aim: random.next() * 220 - 20 });
      const { state } = world.player;
      played.died ||= state.deaths > deaths;
      if (state.deaths > deaths) break;
      onTick?.(world);
      for (const thing of touched) onTouch?.(thing, world);
      const foothold = footholdOf(level, profile, state);
      if (foothold) played.footholds.add(foothold);
      const place = placeOf(level, world);
      if (place === undefined || seen.has(place)) continue;
      seen.add(place);
      places.push(world.snapshot());
      if (foothold) grounds.push(places.at(-1) as Snapshot);
    }
  }
  return played;
}
