import { type Bound, computeBound } from '../../src/bound/bound.js';
import { Button } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { type Snapshot, World } from '../../src/sim/world.js';
import { Random } from '../support/random.js';
import { escapeOf } from './escapes.js';

const { left, right, up, down, jump, dash, grapple } = Button;
/** Each way to the border, with the buttons that press toward it. */
const WAYS = [
  [-1, 0, left],
  [1, 0, right],
  [0, 1, jump | up],
  [0, -1, down],
] as const;
const FLIPS = [jump, jump, jump, dash, left, right, left | right, up, down, grapple];
/** A state is at the border if one this far from it is outside. */
const NEAR = 0.3;

interface Seeking {
  readonly seed: number;
  readonly ticks: number;
  readonly from?: Snapshot;
  readonly respawns: boolean;
  /** A stricter test of a state than its place. */
  readonly holds?: (state: Readonly<ActorState>) => boolean;
}

/** Random play that mostly restarts at the bound's border and presses toward it. It ends at the first escape. */
export function seekEdges(
  level: Level,
  profile: Profile,
  { seed, ticks, from, respawns, holds }: Seeking,
  given?: Bound,
) {
  const bound = given ?? computeBound(level, profile, { from, respawns });
  const random = new Random(seed);
  const world = new World(level, profile);
  if (from) world.restore(from);
  const { deaths } = world.player.state;
  const places = [{ snapshot: world.snapshot(), buttons: 0 }];
  const borders = [...places];
  const seen = new Set<string>();
  const events = new Set<string>();
  let found: string | undefined;
  let respawnedAt = -1;
  world.onEvent = ({ type, tick }) => {
    events.add(type);
    if (type === 'respawn') respawnedAt = tick;
  };
  world.onTarget = (thing) => {
    if (!bound.mayTouch(thing)) found ??= `touches thing ${thing}`;
  };
  let played = 0;
  while (played < ticks && !found) {
    const start = random.pick(random.chance(0.6) ? borders : places);
    world.restore(start.snapshot);
    let buttons = start.buttons | (random.chance(0.5) ? random.pick([left, right]) : 0);
    const restlessness = random.pick([0.02, 0.1, 0.4]);
    for (let burst = random.between(5, 120); burst > 0 && !found; burst--) {
      if (random.chance(restlessness)) buttons ^= random.pick(FLIPS);
      respawnedAt = -1;
      world.step({ buttons, aim: random.next() * 360 });
      played++;
      const { state } = world.player;
      if (state.deaths > deaths && !bound.mayDie) found = 'dies';
      if (state.deaths > deaths && !respawns) break;
      if (state.dead > 0) continue;
      // A body that respawns in a hazard touches nothing before it feels the harm.
      if (respawnedAt !== world.tick) found ??= escapeOf(bound, profile, state);
      const { x, y, vx, vy, checkpoint, grounded } = state;
      if (respawnedAt !== world.tick && holds?.(state) === false) found ??= `has speed ${vx}, ${vy} at ${x}, ${y}`;
      const { signals, crumbling, spent, crates } = world.geometry.state;
      const place = [
        Math.floor(2 * x),
        Math.floor(2 * y),
        vy > 0,
        grounded,
        checkpoint,
        signals,
        crumbling.length,
        spent.length,
        crates?.map((crate) => Math.round(crate.x)),
      ];
      if (seen.size === seen.add(place.join()).size) continue;
      const snapshot = world.snapshot();
      places.push({ snapshot, buttons: 0 });
      for (const [across, rise, toward] of WAYS) {
        const beyond = { ...state, x: x + across * NEAR, y: y + rise * NEAR, support: -1, climbing: false };
        if (escapeOf(bound, profile, beyond)) borders.push({ snapshot, buttons: toward });
      }
    }
  }
  return { found, played, events, places: places.map(({ snapshot }) => snapshot) };
}
