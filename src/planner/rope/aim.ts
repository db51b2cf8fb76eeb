import type { Point } from '../../level/level.js';
import { arrowSpeed, stopsArrows } from '../../sim/abilities/arrow.js';
import { castRay } from '../../sim/geometry/queries.js';
import { clamp, lengthOf } from '../../sim/geometry/trig.js';
import type { PlanningContext } from '../planning-context.js';
import type { Anchor } from './anchors.js';

export interface Shot {
  readonly aim: number;
  /** The ticks that the arrow flies. */
  readonly ticks: number;
}

/** An anchor, and where it will be so many ticks from now. */
export interface Mark {
  readonly anchor: Anchor;
  at(ticks: number): Point;
}

/** The arrow must meet the face at least this squarely, or a small error sends it past. */
const LEAST_SQUARENESS = 0.06;
const ARC_PARTS = 5;

function isFlightClear(planning: PlanningContext, path: readonly Point[]): boolean {
  const xs = path.map(([x]) => x);
  const ys = path.map(([, y]) => y);
  for (const collider of planning.geometry.search(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys))) {
    if (!collider.isFixed || !stopsArrows(collider)) continue;
    for (let i = 1; i < path.length; i++) {
      const [x, y] = path[i - 1] as Point;
      const [toX, toY] = path[i] as Point;
      const share = castRay(x, y, toX - x, toY - y, collider);
      if (share <= 1 && (share > 0 || collider.role === 'solid')) return false;
    }
  }
  return true;
}

/** The low shot that hits a mark from (x, y) with so many ticks of charge, if there is one and no still terrain is in its way. */
export function aimAt(planning: PlanningContext, mark: Mark, x: number, y: number, charge: number): Shot | undefined {
  const { grapple } = planning.profile;
  const { tickLength } = planning.steering;
  const speed = arrowSpeed(planning.profile, charge / planning.compiled.ticks.charge);
  const fallAfter = (seconds: number): number => (grapple.gravity * seconds * (seconds + tickLength)) / 2;
  let [seconds, dx, dy, change] = [0, 0, 0, 1];
  // Aim as far above the mark as the arrow falls on the way, until that settles.
  for (let round = 0; round < 24 && change > 1e-3; round++) {
    const [markX, markY] = mark.at(Math.ceil(seconds / tickLength));
    dx = markX - x;
    dy = markY - y + fallAfter(seconds);
    const next = (lengthOf(dx, dy) - grapple.muzzle) / speed;
    [seconds, change] = [next, Math.abs(next - seconds)];
    if (seconds > 4) return undefined;
  }
  const length = lengthOf(dx, dy);
  const distance = lengthOf(dx, dy - fallAfter(seconds));
  if (change > tickLength || distance < grapple.minDistance + 0.1 || distance > grapple.range) return undefined;

  const { normalX, normalY } = mark.anchor;
  const [vx, vy] = [(speed * dx) / length, (speed * dy) / length - grapple.gravity * seconds];
  const isGlancing = -(vx * normalX + vy * normalY) < LEAST_SQUARENESS * lengthOf(vx, vy);
  if (isGlancing && !mark.anchor.collider.kind.catchesArrows) return undefined;
  const parts = grapple.gravity > 0 ? ARC_PARTS : 1;
  const path = Array.from({ length: parts + 1 }, (_, i): Point => {
    const share = (i / parts) * (1 - 0.05 / length);
    return [x + dx * share, y + dy * share - fallAfter(Math.max(0, (length * share - grapple.muzzle) / speed))];
  });
  if (!isFlightClear(planning, path)) return undefined;
  return { aim: Math.round((Math.atan2(dy, dx) * 18_000) / Math.PI) / 100, ticks: Math.ceil(seconds / tickLength) };
}

/** The charge that gets a hook on a mark soonest from (x, y). */
export function bestCharge(planning: PlanningContext, mark: Mark, x: number, y: number): number | undefined {
  const full = planning.compiled.ticks.charge;
  for (const share of full === 0 ? [0] : [0.12, 0.25, 0.4, 0.6, 0.8, 1]) {
    const charge = Math.ceil(share * full);
    if (aimAt(planning, mark, x, y, charge)) return charge;
  }
  return undefined;
}

/** About the ticks that it takes to charge a shot and for it to fly, to a mark so far off and so much higher. */
export function ticksToHook({ profile, compiled }: PlanningContext, distance: number, rise: number): number {
  const { gravity, minSpeed, speed } = profile.grapple;
  const needed = 1.1 * Math.sqrt(gravity * Math.max(0, distance + rise));
  const share = speed > minSpeed ? clamp((needed - minSpeed) / (speed - minSpeed), 0, 1) : 0;
  return 10 + share * compiled.ticks.charge + (1.4 * distance) / (arrowSpeed(profile, share) * profile.tick);
}
