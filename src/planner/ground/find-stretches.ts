import type { Steps } from '../../game/steps.js';
import type { Point } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { clipToBand } from '../../level/polygon.js';
import type { CompiledProfile } from '../../sim/actor/compiled-profile.js';
import { GRIP, HAZARD_REACH, SKIN } from '../../sim/geometry/hull.js';
import { isWithin, topBetween } from '../../sim/geometry/queries.js';
import { clamp } from '../../sim/geometry/trig.js';
import type { Collider } from '../../sim/things/collider.js';
import type { LevelGeometry } from '../../sim/things/level-geometry.js';
import { BoxIndex } from './box-index.js';
import { isBouncy, type Stretch } from './foothold.js';
import { Footholds } from './footholds.js';
import { lowestOf } from './headroom.js';

type Span = readonly [from: number, to: number];

interface Surface {
  readonly collider: Collider;
  readonly from: number;
  readonly to: number;
  readonly y: number;
}

/** How near planck lets a hull rest to a wall. */
const WALL_GAP = 0.012;
/** A surface gives a column a foothold only if it covers this much of it, or if it would have none at all. */
const LEAST_COVER = 0.25;
/** A body that touches the ground lets go of a ladder, so a rung there is held this much higher. */
export const OFF_THE_GROUND = 0.3;

function isObstacle(collider: Collider): boolean {
  return (
    collider.isFixed && (collider.role === 'solid' || (collider.kind.body === 'sensor' && collider.kind.harms === true))
  );
}

/** The parts of a range of centres where a body with its feet at `y` is clear of walls and hazards. */
function clearSpans(
  geometry: LevelGeometry,
  { hull, halfHeight }: CompiledProfile,
  [from, to]: Span,
  y: number,
): Span[] {
  const bottom = y + SKIN;
  const top = y + 2 * halfHeight - SKIN;
  const blocked: Span[] = [];
  for (const collider of geometry.search(from - hull.maxX, bottom, to + hull.maxX, top)) {
    if (!isObstacle(collider) || collider.maxY <= bottom || collider.minY >= top) continue;
    const reach = hull.maxX + (collider.role === 'solid' ? WALL_GAP : HAZARD_REACH);
    if (collider.isBox) blocked.push([collider.minX - reach, collider.maxX + reach]);
    else {
      const [x, , width] = boundsOf({ polygon: clipToBand(collider.restCorners, 1, bottom, top) });
      blocked.push([x - reach, x + width + reach]);
    }
  }
  const spans: Span[] = [];
  let start = from;
  for (const [left, right] of blocked.sort((a, b) => a[0] - b[0])) {
    if (left > start && start < to) spans.push([start, Math.min(left, to)]);
    start = Math.max(start, right);
  }
  if (start < to) spans.push([start, to]);
  return spans;
}

/** Cuts a span into one stand for each column that has some of the surfaces in it. */
function flatStretch(surfaces: readonly Surface[], [minX, maxX]: Span): Stretch {
  const xs: number[] = [];
  let hasLedge = false;
  const [low, high] = maxX - minX > 2 * SKIN ? [minX + SKIN - WALL_GAP, maxX - SKIN + WALL_GAP] : [minX, maxX];
  for (const { from, to, collider } of surfaces) {
    if (to < minX || from > maxX) continue;
    hasLedge ||= collider.role === 'ledge';
    for (let col = Math.floor(Math.max(from, minX)); col < Math.min(to, maxX); col++) {
      const [left, right] = [Math.max(col, from), Math.min(col + 1, to)];
      const x = clamp((left + right) / 2, low, high);
      if (right - left >= LEAST_COVER && Math.floor(x) === col && x > (xs.at(-1) ?? -Infinity) + LEAST_COVER)
        xs.push(x);
    }
  }
  if (xs.length === 0) xs.push((minX + maxX) / 2);
  const { collider, y } = surfaces[0] as Surface;
  const border = (left?: number, right?: number): number | undefined =>
    left === undefined || right === undefined ? undefined : (Math.floor(left) + 1 + Math.floor(right)) / 2;
  const stands = xs.map((x, i) => ({ x, y, minX: border(xs[i - 1], x) ?? minX, maxX: border(x, xs[i + 1]) ?? maxX }));
  return { kind: 'flat', minX, maxX, collider, hasLedge, stands };
}

/** Surfaces at one height make one stretch wherever the body can bridge them. */
function* flatStretches(geometry: LevelGeometry, compiled: CompiledProfile, surfaces: Surface[]): Steps<Stretch[]> {
  const overhang = compiled.hull.maxX + GRIP;
  const stretches: Stretch[] = [];
  surfaces.sort((a, b) => a.from - b.from);
  for (let first = 0, next = 0; first < surfaces.length; first = next) {
    const { from, y, collider } = surfaces[first] as Surface;
    let to = from;
    while (next < surfaces.length && (surfaces[next] as Surface).from <= to + 2 * overhang) {
      to = Math.max(to, (surfaces[next++] as Surface).to);
    }
    const whole: Span = [from - overhang, to + overhang];
    const run = surfaces.slice(first, next);
    for (const span of collider.moves ? [whole] : clearSpans(geometry, compiled, whole, y))
      stretches.push(flatStretch(run, span));
    yield 2 + (to - from) / 4;
  }
  return stretches;
}

function fits(geometry: LevelGeometry, { hull, halfHeight }: CompiledProfile, x: number, feet: number): boolean {
  const y = feet + halfHeight;
  return !geometry
    .search(x - hull.maxX, y - hull.maxY, x + hull.maxX, y + hull.maxY)
    .some((collider) => isObstacle(collider) && isWithin(hull, x, y, collider, GRIP));
}

function slopeStretches(
  geometry: LevelGeometry,
  compiled: CompiledProfile,
  collider: Collider,
  [from, to]: Span,
): Stretch[] {
  const half = compiled.hull.maxX;
  const runs: Stretch['stands'][number][][] = [[]];
  for (let col = Math.floor(from); col < to; col++) {
    const [minX, maxX] = [Math.max(col, from), Math.min(col + 1, to)];
    if (maxX - minX < LEAST_COVER && to - from > 2 * LEAST_COVER) continue;
    const x = (minX + maxX) / 2;
    const own = topBetween(collider, x - half, x + half);
    // A wide body rests on whatever the slope leads on to.
    const under = geometry.search(x - half, own - 1, x + half, own + half * compiled.floorTan);
    const tops = under.filter((other) => other.isFixed && other.role === 'solid' && !other.isBox);
    const y = Math.max(
      own,
      ...tops
        .map((other) => topBetween(other, x - half, x + half))
        .filter((top) => top <= own + half * compiled.floorTan),
    );
    const isExposed =
      fits(geometry, compiled, x, y + SKIN) &&
      (y === own ||
        !under.some(
          (other) =>
            other !== collider &&
            other.role === 'solid' &&
            other.minX < x &&
            x < other.maxX &&
            topBetween(other, x, x) > topBetween(collider, x, x) + SKIN,
        ));
    if (collider.moves || isExposed) runs.at(-1)?.push({ x, y, minX, maxX });
    else runs.push([]);
  }
  return runs.flatMap((stands): Stretch[] => {
    const [first, last] = [stands[0], stands.at(-1)];
    if (!first || !last) return [];
    return [
      { kind: 'slope', minX: first.minX, maxX: last.maxX, collider, hasLedge: collider.role === 'ledge', stands },
    ];
  });
}

function isGroundAt(geometry: LevelGeometry, x: number, half: number, y: number): boolean {
  return geometry
    .search(x - half + SKIN, y - OFF_THE_GROUND / 2, x + half - SKIN, y)
    .some((collider) => collider.role !== 'sensor' && collider.isFixed && collider.maxY <= y + SKIN);
}

/** One stretch for each column of ladder, with a stand in each row where the body fits on it. */
function* ladderStretches(geometry: LevelGeometry, compiled: CompiledProfile): Steps<Stretch[]> {
  const half = compiled.hull.maxX;
  const columns = new Map<number, { collider: Collider; x: number; y: number }[]>();
  for (const collider of geometry.colliders) {
    if (collider.role !== 'sensor' || !collider.kind.isClimbed || collider.moves) continue;
    const count = Math.max(1, Math.round(collider.maxX - collider.minX));
    const width = (collider.maxX - collider.minX) / count;
    for (let i = 0; i < count; i++) {
      const middle = collider.minX + (i + 0.5) * width;
      const rungs = columns.get(middle) ?? [];
      columns.set(middle, rungs);
      for (let row = collider.minY; row < collider.maxY - LEAST_COVER; row++) {
        const y = row + (isGroundAt(geometry, middle, half, row) ? OFF_THE_GROUND : 0);
        const reach = width / 2 + half - 0.1;
        const spans = clearSpans(geometry, compiled, [middle - reach, middle + reach], y);
        const xs = spans.map(([from, to]) =>
          to - from > 2 * SKIN ? clamp(middle, from + 0.008, to - 0.008) : (from + to) / 2,
        );
        const [x] = xs.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
        if (x !== undefined) rungs.push({ collider, x, y });
        yield 2;
      }
    }
  }
  const stretches: Stretch[] = [];
  for (const [middle, rungs] of columns) {
    rungs.sort((a, b) => a.y - b.y);
    for (let first = 0, next = 1; first < rungs.length; first = next++) {
      while (next < rungs.length && (rungs[next]?.y as number) - (rungs[next - 1]?.y as number) < 1.01 + OFF_THE_GROUND)
        next++;
      const collider = rungs[first]?.collider as Collider;
      const reach = Math.min(0.5, (collider.maxX - collider.minX) / 2) + half;
      const [minX, maxX] = [middle - reach, middle + reach];
      const stands = rungs.slice(first, next).map(({ x, y }) => ({ x, y, minX, maxX }));
      stretches.push({ kind: 'ladder', minX, maxX, collider, hasLedge: true, stands });
    }
  }
  return stretches;
}

/** Everywhere that a body of this build can stand or hold on. Call it before anything in the scenery has moved. */
export function* findFootholds(geometry: LevelGeometry, compiled: CompiledProfile): Steps<Footholds> {
  const { grid, killY } = geometry.level;
  const flats = new Map<number | string, Surface[]>();
  const stretches: Stretch[] = [];
  for (const collider of geometry.colliders) {
    if (collider.id % 16 === 15) yield 4;
    if (collider.role === 'sensor') continue;
    const corners = collider.restCorners;
    for (let i = 0; i < corners.length; i++) {
      const [right, y] = corners[i] as Point;
      const [left, leftY] = corners[(i + 1) % corners.length] as Point;
      if (left >= right || y < killY || Math.abs(y - leftY) > (right - left) * compiled.floorTan + 1e-9) continue;
      if (collider.isEdge && y !== grid.y) continue;
      const [from, to] = collider.isEdge ? [grid.x, grid.x + grid.cols] : [left, right];
      if (y !== leftY) {
        stretches.push(...slopeStretches(geometry, compiled, collider, [from, to]));
        yield 4 * (to - from);
        continue;
      }
      const key =
        collider.isFixed && !isBouncy(collider) && !collider.kind.drifts
          ? Math.round(y * 500)
          : `${collider.thingIndex} ${y}`;
      const surfaces = flats.get(key) ?? [];
      flats.set(key, surfaces);
      surfaces.push({ collider, from, to, y });
    }
  }
  const lowest = lowestOf({ geometry, compiled });
  for (const surfaces of flats.values())
    for (const flat of yield* flatStretches(geometry, lowest, surfaces)) stretches.push(flat);
  const footholds = new Footholds(
    geometry,
    compiled,
    stretches.concat(yield* ladderStretches(geometry, compiled)),
    BoxIndex,
  );
  yield footholds.all.length / 8;
  return footholds;
}
