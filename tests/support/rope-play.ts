import { Button } from '../../src/game/input.js';
import type { Level, Thing } from '../../src/level/level.js';
import { boundsOf } from '../../src/level/places.js';
import { arrowSpeed } from '../../src/sim/abilities/arrow.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { type Snapshot, World } from '../../src/sim/world.js';
import { Random } from './random.js';

const { left, right, up, down, jump, dash, grapple } = Button;
/** Play that gets this far above the grid is not followed. */
const MARGIN = 10;

/** One state that stands for all that are like it. */
interface Place {
  snapshot: Snapshot;
  readonly x: number;
  readonly y: number;
  visits: number;
  tries: number;
}

/** The aim at a point of some near terrain, if an arrow of the present charge gets there. */
function aimAtTerrain({ player, level }: World, random: Random): number | undefined {
  const { state, profile, compiled } = player;
  const { gravity, minDistance, minRise } = profile.grapple;
  const terrain = level.things.filter(({ kind }) => kind === 'solid' || kind === 'oneWay');
  const [nearest] = Array.from({ length: random.pick([1, 3, 8]) }, () => {
    const [x, y, width, height] = boundsOf(random.pick(terrain));
    const across = x + width * random.pick([0, 1, random.next()]) - state.x;
    const rise = y + height * random.pick([random.next(), 0.97]) - state.y;
    return { across, rise, distance: Math.hypot(across, rise) };
  })
    .filter(({ rise, distance }) => distance > minDistance && rise + compiled.halfHeight > (minRise ?? -Infinity))
    .sort((a, b) => a.distance - b.distance);
  if (!nearest) return undefined;
  const { across, rise } = nearest;
  if (gravity === 0) return (Math.atan2(rise, across) * 180) / Math.PI;
  const square = arrowSpeed(profile, state.charge / compiled.ticks.charge) ** 2;
  const spare = square ** 2 - gravity * (gravity * across ** 2 + 2 * rise * square);
  return spare < 0 ? undefined : (Math.atan2(square - Math.sqrt(spare), gravity * across) * 180) / Math.PI;
}

function keyOf({ player: { state } }: World): string {
  const isCooling = state.grappleCooldown > 20;
  const bow = state.rope ? 'tied' : !isCooling && state.charge > 40;
  const rise = Math.max(-2, Math.floor(state.vy / 10));
  return [Math.floor(state.x), Math.floor(state.y), state.grounded, bow, isCooling, rise].join();
}

/** A burst of play with habits of its own. It draws the bow whenever it can, and aims every shot at terrain. */
function* burstOf(world: World, random: Random) {
  const [sides, ways] = [
    [left, right, 0],
    [up, up, 0, down],
  ];
  let [side, way, sprint] = [random.pick(sides), random.pick(ways), random.pick([0, dash])];
  const [letsGo, fires, hops] = [
    random.pick([0.01, 0.03, 0.9]),
    random.pick([0.01, 0.05, 0.5]),
    random.pick([0.02, 0.2]),
  ];
  for (let ticks = random.between(30, 160); ticks > 0; ticks--) {
    const { rope, arrow, climbing, grounded, held, grappleCooldown } = world.player.state;
    if (random.chance(0.03)) side = random.pick(sides);
    if (random.chance(0.02)) way = random.pick(ways);
    if (random.chance(0.02)) sprint ^= dash;
    let buttons = side | sprint | (rope || climbing || (way === up && sprint) ? way : 0);
    if (random.chance(rope ? letsGo : grounded || climbing ? hops : 0) && !(held & jump)) buttons |= jump;
    const isReady = !rope && !arrow && grappleCooldown <= 1;
    const aim = isReady && random.chance(fires) ? aimAtTerrain(world, random) : undefined;
    const shoots = aim !== undefined;
    if (world.player.profile.grapple.hold ? rope || arrow || shoots : !rope && !shoots) buttons |= grapple;
    yield { buttons, aim: aim ?? 0 };
  }
}

/** Those of some things that random play with a rope touches. It starts again from places that are near them, or new. */
export function playWithRope(level: Level, profile: Profile, things: readonly number[], ticks: number): number[] {
  const random = new Random(0);
  const world = new World(level, profile, { keepCollectibles: true });
  const open = new Set(things);
  world.onTarget = (thing) => open.delete(thing);
  const places: Place[] = [];
  const byKey = new Map<string, Place>();
  const note = () => {
    const { x, y } = world.player.state;
    const key = keyOf(world);
    const known = byKey.get(key);
    if (known) {
      if (random.chance(1 / ++known.visits)) known.snapshot = world.snapshot();
      return;
    }
    const place = { snapshot: world.snapshot(), x, y, visits: 1, tries: 0 };
    places.push(place);
    byKey.set(key, place);
  };
  note();
  for (let played = 0; played < ticks && open.size > 0; ) {
    const [x, y] = boundsOf(level.things[random.pick([...open])] as Thing);
    const pull = random.pick([0, 0.3, 1]);
    const costOf = (place: Place) => place.tries + pull * Math.hypot(place.x - x, place.y - y);
    const from = Array.from({ length: 13 }, () => random.pick(places)).reduce((a, b) =>
      costOf(b) < costOf(a) ? b : a,
    );
    from.tries++;
    world.restore(from.snapshot);
    for (const input of burstOf(world, random)) {
      world.step(input);
      played++;
      const { state } = world.player;
      if (state.deaths > 0 || state.y > level.grid.y + level.grid.rows + MARGIN) break;
      note();
    }
  }
  return things.filter((thing) => !open.has(thing));
}
