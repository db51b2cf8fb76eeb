import { Can } from '../../sim/actor/compiled-profile.js';
import { clamp } from '../../sim/geometry/trig.js';
import { grabReachOf } from '../../sim/profile/profile.js';
import { LEAP } from '../../tuning/moves.js';
import { endOf, type Foothold, footholdNear, isBouncy, rungNear } from '../ground/foothold.js';
import type { PlanAction, Situation } from '../plan-action.js';
import type { Arc } from './arc.js';
import { type Detour, LeapPilot } from './leap-pilot.js';
import type { Spot } from './spots.js';
import type { TakeOff } from './take-offs.js';

/** A take-off and an arc that, with nothing in the way, get to a spot. */
interface Leap {
  readonly takeOff: TakeOff;
  readonly arc: Arc;
  /** The spot as it is on arrival. */
  readonly spot: Spot;
  readonly shift: number;
  readonly direction: number;
  readonly airTicks: number;
  /** The farthest x that it gets to, and by how much that is enough. */
  readonly farthest: number;
  readonly margin: number;
  readonly score: number;
}

function movedSpot(from: Situation, spot: Spot, ticks: number): Spot {
  const [x, y] = from.planning.geometry.shiftOf(spot.collider, from.level, from.tick + Math.round(ticks));
  const { kind, collider, platform } = spot;
  return { kind, minX: spot.minX + x, maxX: spot.maxX + x, y: spot.y + y, top: spot.top + y, collider, platform };
}

/** The end of the platform that is stood on, in a direction. */
function ownEdge(from: Situation, direction: number): number | undefined {
  const platform = from.foothold?.platform;
  if (platform?.kind !== 'flat') return undefined;
  return (
    (direction > 0 ? platform.maxX : platform.minX) +
    from.planning.geometry.shiftOf(platform.collider, from.level, from.tick)[0]
  );
}

function wayBy(from: Situation, takeOff: TakeOff, arc: Arc, still: Spot, heading: number): Leap | undefined {
  let spot = still;
  if (still.collider.moves) {
    spot = movedSpot(from, still, takeOff.ticks + arc.ticksToRise(Infinity) * 1.5);
    for (let round = 0; round < 2; round++) {
      spot = movedSpot(from, still, takeOff.ticks + arc.ticksToLand(Math.min(arc.apex, spot.y - takeOff.feet)));
    }
  }
  const rise = spot.y - takeOff.feet;
  if (arc.apex < rise - 0.02) return undefined;
  const { x } = takeOff;
  const isBelow = spot.top < takeOff.feet + 0.01;
  const isUnderRoof = spot.kind === 'floor' && !isBelow && !spot.platform?.hasLedge;
  const isAlongside = spot.minX <= x && x <= spot.maxX;
  const nearerEnd = x - spot.minX < spot.maxX - x ? -1 : 1;
  const direction =
    heading ||
    (!isAlongside
      ? Math.sign(spot.minX - x)
      : isUnderRoof
        ? nearerEnd
        : takeOff.direction || Math.sign(takeOff.vx) || 1);
  const near = direction > 0 ? spot.minX : spot.maxX;
  const far = direction > 0 ? spot.maxX : spot.minX;
  const needed = isAlongside ? (isUnderRoof ? Math.abs(far - x) + 0.3 : 0) : Math.abs(near - x);
  // Running one way to fly the other is only for getting under the platform's own end.
  if (takeOff.direction === -direction && !isBelow) return undefined;

  const airTicks = arc.ticksToLand(rise - 0.02);
  const { dash, airJumps } = arc.recipe;
  if (dash >= airTicks || (airJumps.at(-1) ?? 0) >= airTicks) return undefined;
  const distance = arc.distanceAt(airTicks, takeOff.vx * direction);
  if (distance < needed - LEAP.nearMiss) return undefined;
  if (dash >= 0 && (far - x) * direction < arc.distanceAt(dash + 8, 0) - arc.distanceAt(dash, 0)) return undefined;
  if (isBelow && takeOff.kind === 'jump' && takeOff.direction === 0 && spot.platform !== from.foothold?.platform) {
    const edge = ownEdge(from, direction);
    const clears =
      edge === undefined ||
      ((far - edge) * direction > 0 &&
        arc.distanceAt(arc.ticksToLand(0), takeOff.vx * direction) > (edge - x) * direction);
    if (!clears) return undefined;
  }

  const farthest = x + direction * distance;
  const { steering } = from.planning;
  const tilesPerTick = steering.handling(true, from.state.sprinting).top * steering.tickLength;
  const progress =
    from.settled || spot.kind !== 'floor'
      ? 0
      : Math.min(distance, (far - x) * direction) + (x - from.state.x) * direction;
  const margin = Math.min(distance - needed, 3 * (arc.apex - rise) + (rise < 0.05 ? 9 : 0));
  const extras = airJumps.length + (dash >= 0 ? 1 : 0);
  const risk = margin < 0 ? 12 : from.settled ? Math.max(0, 1 - margin) * 30 : 0;
  const score = takeOff.ticks + takeOff.doubt + airTicks + LEAP.extraDoubt * extras + risk - progress / tilesPerTick;
  return { takeOff, arc, spot, shift: spot.minX - still.minX, direction, airTicks, farthest, margin, score };
}

/** Where to steer for: as far along as can be, or with `careful` the nearest sure footing. */
function aimOf({ spot, shift, direction, takeOff }: Leap, careful: boolean): number {
  const { platform } = spot;
  if (!platform || platform.kind === 'ladder') {
    const inset = Math.min((spot.maxX - spot.minX) / 2, 1);
    return clamp(takeOff.x, spot.minX + inset, spot.maxX - inset);
  }
  const roundTheEnd =
    spot.y > takeOff.feet + 0.01 && !platform.hasLedge && spot.minX <= takeOff.x && takeOff.x <= spot.maxX;
  return (careful && !roundTheEnd ? footholdNear(platform, takeOff.x - shift) : endOf(platform, direction)).x + shift;
}

/** For a shared map's jump from beside spikes: clear of them until it is over them, wherever the actor has stopped. */
function overHarm(from: Situation, { takeOff, direction, arc }: Leap): Detour | undefined {
  const { geometry, compiled, steering } = from.planning;
  const edge = from.settled && takeOff.kind === 'jump' ? ownEdge(from, direction) : undefined;
  if (edge === undefined || Math.abs(edge - takeOff.x) > 0.5) return undefined;
  const [front, y] = [edge + direction * (compiled.hull.maxX + 0.05), takeOff.feet + 0.1];
  const harm = geometry.search(front, y, front, y).find(({ kind, isFixed }) => kind.harms && isFixed);
  if (!harm) return undefined;
  const room = LEAP.roomFromHarm + (steering.handling(false, false).next(0, 1) * steering.tickLength) / 2;
  return {
    x: edge - direction * room,
    until: 'above',
    feet: harm.maxY,
    tick: arc.ticksToRise(harm.maxY - takeOff.feet),
  };
}

/** The detour that most flights need: round the lip of a higher floor, or clear of the end of their own. */
function usualDetour(from: Situation, { spot, takeOff, direction, arc }: Leap, aimX: number): Detour | undefined {
  const rise = spot.y - takeOff.feet;
  if (spot.kind === 'floor' && rise > 0.01 && !spot.platform?.hasLedge) {
    const isUnder = spot.minX <= takeOff.x && takeOff.x <= spot.maxX;
    const side = isUnder ? direction : -direction;
    const x = (side > 0 ? spot.maxX : spot.minX) + side * (isUnder ? 0.12 : 0.02);
    return { x, until: 'above', feet: spot.y, tick: arc.ticksToRise(rise) };
  }
  const out = takeOff.direction;
  const edge = from.state.climbing ? takeOff.x : ownEdge(from, out);
  if (out === 0 || rise > 0 || edge === undefined || (aimX - edge) * out > 0.1) return undefined;
  return { x: edge + out * 0.02, until: 'below', feet: takeOff.feet - 0.1, tick: 240 };
}

/** Detours for when something is in the way: up first, out and back, or down first. */
function otherDetours(from: Situation, { spot, takeOff, direction, arc, airTicks }: Leap): Detour[] {
  const { x, feet } = takeOff;
  const { height } = from.planning.profile.body;
  const detours: Detour[] = [];
  const above = (at: number, rise: number): Detour => ({
    x: at,
    until: 'above',
    feet: feet + rise,
    tick: arc.ticksToRise(rise),
  });
  if (arc.apex > 1)
    detours.push(above(x, 0.55 * arc.apex), above(x, 0.9 * arc.apex), above(x - direction * 1.2, 0.7 * arc.apex));
  if (arc.apex > 1 && spot.y > feet) detours.push(above(x + direction * 99, 0.1));
  if (spot.top < feet - 1) {
    const out = takeOff.direction || direction;
    for (const [aside, depth] of [
      [0.15, spot.top + height + 0.6],
      [1, spot.top + height + 0.6],
      [0.6, (feet + spot.top) / 2],
    ] as const) {
      detours.push({ x: x + out * aside, until: 'below', feet: Math.min(depth, feet - 0.1), tick: airTicks });
    }
  }
  return detours;
}

function arrivalOf(
  { spot, shift, takeOff, arc, direction }: Leap,
  x: number,
  airTicks: number,
): { to?: Foothold; y: number; ticks: number } {
  const { platform } = spot;
  if (spot.kind === 'floor' && platform) return { to: footholdNear(platform, x - shift), y: spot.top, ticks: airTicks };
  const needed = Math.max(0, direction > 0 ? spot.minX - takeOff.x : takeOff.x - spot.maxX);
  let ticks = arc.ticksToRise(platform ? spot.top - takeOff.feet : spot.y - takeOff.feet);
  while (
    ticks < airTicks &&
    (arc.distanceAt(ticks, takeOff.vx * direction) < needed || takeOff.feet + arc.heightAt(ticks) > spot.top)
  )
    ticks++;
  const y = clamp(takeOff.feet + arc.heightAt(ticks), spot.y, spot.top);
  return { to: platform && rungNear(platform, y), y, ticks };
}

function actionOf(from: Situation, way: Leap, careful: boolean, otherDetour?: Detour): PlanAction {
  const { planning, foothold, state } = from;
  const { takeOff, arc, spot, direction } = way;
  const aimX = aimOf(way, careful);
  const isFlatOut = (aimX - way.farthest) * direction > 0;
  const x = isFlatOut ? way.farthest : aimX;
  const { to, y, ticks } = arrivalOf(way, x, way.airTicks);
  const top = planning.steering.handling(false, state.sprinting).top;
  const { kind } = takeOff;
  return {
    move: state.rope ? 'grapple' : kind === 'jump' || kind === 'drop' ? kind : 'fall',
    ticks: takeOff.ticks + ticks,
    x,
    y,
    vx: isFlatOut ? direction * top : careful ? 0 : (direction * top) / 2,
    to,
    thing: to ? undefined : spot.collider.thingIndex,
    doubt:
      LEAP.doubt +
      takeOff.doubt +
      (way.margin < 0 ? 12 : 0) +
      (spot.collider.kind.harms || spot.collider.thing.hidden || (spot.kind === 'thing' && spot.collider.thing.breaks)
        ? LEAP.enemyDoubt
        : 0),
    start: () => {
      const carrier = foothold?.platform.collider;
      const drift = carrier?.moves
        ? planning.geometry.shiftOf(carrier, from.level, from.tick + 1)[0] -
          planning.geometry.shiftOf(carrier, from.level, from.tick)[0]
        : 0;
      const detour = otherDetour ?? usualDetour(from, way, aimX) ?? overHarm(from, way);
      const settleAt = from.settled ? foothold : undefined;
      return new LeapPilot(planning, {
        takeOff,
        recipe: arc.recipe,
        spot,
        aimX,
        airTicks: ticks,
        careful,
        detour,
        settleAt,
        drift,
      });
    },
  };
}

/** Every way to a spot that the arcs allow. With a `heading`, only those that go that way along it. */
function waysTo(from: Situation, takeOffs: readonly TakeOff[], spot: Spot, heading: number): Leap[] {
  const ways: Leap[] = [];
  for (const takeOff of takeOffs) {
    if (heading !== 0 && (takeOff.kind !== 'jump' || takeOff.direction !== 0)) continue;
    for (const arc of takeOff.arcs) {
      const way = wayBy(from, takeOff, arc, spot, heading);
      if (way) ways.push(way);
    }
  }
  return ways;
}

function best(ways: readonly Leap[], worth: (way: Leap) => number): Leap {
  return ways.reduce((one, other) => (worth(other) > worth(one) ? other : one));
}

function quickestOf(ways: readonly Leap[]): Leap {
  let quickest = ways[0] as Leap;
  for (const way of ways) if (way.score < quickest.score) quickest = way;
  return quickest;
}

const isCareful = (from: Situation, { spot }: Leap): boolean => from.settled || isBouncy(spot.collider);

/** The second and later ways to a spot. */
function* variants(from: Situation, ways: Leap[]): Generator<PlanAction> {
  const quickest = quickestOf(ways);
  const careful = isCareful(from, quickest);
  const surest = best(ways, (way) => way.margin - way.score / 50);
  const highest = best(ways, (way) => way.arc.apex + way.takeOff.feet - way.score / 200);
  const chosen = new Set([quickest, surest, highest]);
  for (const way of chosen) if (way !== quickest) yield actionOf(from, way, careful);
  if (quickest.spot.kind === 'floor' || from.planning.steering.hasMomentum)
    for (const way of chosen) yield actionOf(from, way, !careful);
  const others = ways.filter((way) => !chosen.has(way)).sort((a, b) => a.score - b.score);
  const stride = Math.ceil(others.length / LEAP.mostWays);
  for (let i = 0; i < others.length; i += stride) yield actionOf(from, others[i] as Leap, careful);
  for (const way of new Set([quickest, highest])) {
    for (const detour of otherDetours(from, way)) yield actionOf(from, way, true, detour);
  }
}

function waysOrGrabs(from: Situation, takeOffs: readonly TakeOff[], spot: Spot, heading: number): Leap[] {
  const ways = waysTo(from, takeOffs, spot, heading);
  const mayGrab = from.state.abilities & Can.ledgeGrab && spot.platform?.kind === 'flat' && !spot.collider.moves;
  if (mayGrab && heading === 0 && ways.every(({ margin }) => margin < LEAP.nearMiss)) {
    const y = spot.y - Math.max(0.02, grabReachOf(from.planning.profile) - 0.05);
    ways.push(...waysTo(from, takeOffs, { ...spot, y }, heading));
  }
  return ways;
}

/** Most are never asked for a second leap, so the ways are worked out again then, and not kept. */
class Leaps implements IterableIterator<PlanAction> {
  private rest: Iterator<PlanAction> | undefined = undefined;

  constructor(
    private first: PlanAction | undefined,
    private readonly from: Situation,
    private readonly takeOffs: readonly TakeOff[],
    private readonly spot: Spot,
    private readonly heading: number,
  ) {}

  [Symbol.iterator](): this {
    return this;
  }

  next(): IteratorResult<PlanAction> {
    const { first, from } = this;
    this.first = undefined;
    if (first) return { done: false, value: first };
    this.rest ??= variants(from, waysOrGrabs(from, this.takeOffs, this.spot, this.heading));
    return this.rest.next();
  }
}

/** The leaps that might get to a spot, best first; nothing if it is out of every arc's reach. */
export function leapsTo(
  from: Situation,
  takeOffs: readonly TakeOff[],
  spot: Spot,
  heading = 0,
): IterableIterator<PlanAction> | undefined {
  const ways = waysOrGrabs(from, takeOffs, spot, heading);
  if (ways.length === 0) return undefined;
  const quickest = quickestOf(ways);
  return new Leaps(actionOf(from, quickest, isCareful(from, quickest)), from, takeOffs, spot, heading);
}
