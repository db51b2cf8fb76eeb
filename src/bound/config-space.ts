import type { Point } from '../level/level.js';
import { topSpeedOf } from '../level/path.js';
import { Can } from '../sim/actor/compiled-profile.js';
import type { BandedSpace } from './banded-space.js';
import { type Band, Bands, HAIR } from './bands.js';
import { deadlyAreasOf } from './hazards.js';
import type { Model, Obstacle } from './model.js';
import { type Area, chordAt, isSlanted } from './outline.js';
import { placeZones } from './place-zones.js';
import type { Presence } from './possible-changes.js';
import { type Powers, powersOf } from './powers.js';
import { gapsBetween, joined, type Stretch } from './stretches.js';
import { CONTACT, type Zone } from './zones.js';

/** Bands are this thin where a face is slanted. */
const SLANT_BAND = 0.25;
/** Above and below the level, lines are drawn this far out. */
const MARGIN = 12;
const MOST_ROWS = 20_000;
/** planck never brings a hull nearer to a solid than this. */
const LEAST_GAP = 0.004;
/** A body whose feet are just at the line of falling out rests a skin above its floor's outline. */
const BELOW_KILL_LINE = 0.03;

/** What a configuration space depends on, besides its model. */
export interface Conditions {
  /** By thing. */
  readonly presences: readonly Presence[];
  readonly abilities: number;
  /** The sideways and upward speeds of the state that is flooded from, or 0 for one that is nothing unusual. */
  readonly speed: Point;
  /** Whether that state is safe from damage for a moment. */
  readonly isSafe: boolean;
  /** Whether it is on its way through a ledge. */
  readonly isDropping: boolean;
  /** Whether the body may move at any speed, so that only solids are certain to stop it. */
  readonly isLoose: boolean;
}

/** A level cut into bands, with what the body may meet in each. Floods only read it. */
export interface ConfigSpace extends BandedSpace {
  readonly zones: readonly Zone[];
}

function heightsOf(
  { level, compiled, extent }: Model,
  present: readonly Obstacle[],
  deadly: readonly Area[],
): number[] {
  const heights = [level.killY + compiled.halfHeight];
  const rowHeight = Math.ceil((extent.top - extent.bottom) / MOST_ROWS);
  const firstRow = level.grid.y + Math.floor(extent.bottom - level.grid.y) - MARGIN;
  for (let y = firstRow; y <= extent.top + MARGIN; y += rowHeight)
    heights.push(y - compiled.hull.maxY, y + compiled.hull.maxY);
  for (const { bottom, top } of deadly) heights.push(bottom, top);
  for (const { collider, areas, faces } of present) {
    for (const { bottom, top } of areas) heights.push(bottom, top);
    for (const face of collider.moves ? [] : faces) {
      if (!isSlanted(face)) continue;
      heights.push(face.bottom, face.top);
      const first = Math.ceil((face.bottom - compiled.hull.maxY) / SLANT_BAND) * SLANT_BAND + compiled.hull.maxY;
      for (let y = first; y < face.top; y += SLANT_BAND * rowHeight) heights.push(y);
    }
  }
  return heights;
}

/** Hazards are felt once a tick, so a body can cut their corners by what it moves in one. */
function coreOf({ profile, hasSlants }: Model, { stride, step }: Powers, area: Area, fastestMover: number): Area {
  const across = (hasSlants ? step : stride) + fastestMover * profile.tick + profile.jump.cornerCorrection;
  const detour = hasSlants ? stride : 0;
  const stepUp = profile.ground.stepHeight > 0 ? profile.ground.stepHeight + 0.01 : 0;
  return {
    left: area.left + across,
    right: area.right - across,
    bottom: area.bottom + detour + stepUp,
    // A body rests a skin above its floor's outline, which a hazard that is flush with the floor must leave open.
    top: area.top - detour - CONTACT,
  };
}

function closeBands(bands: Bands, solids: readonly Obstacle[], cores: readonly Area[], headroom: number): void {
  const closed = bands.all.map((): Stretch[] => []);
  const covered = (bottom: number, top: number): Band[] =>
    bands.between(bottom, top).filter((band) => band.bottom >= bottom - HAIR && band.top <= top + HAIR);
  for (const { collider, outline } of solids) {
    // The walls at a level's sides are too tall for any body to get over.
    const isSide = collider.isEdge && outline.maxY - outline.minY > outline.maxX - outline.minX;
    for (const band of isSide ? bands.all : covered(outline.minY + headroom, outline.maxY)) {
      const [low, high] = [chordAt(outline, band.bottom - headroom), chordAt(outline, band.top)];
      const [left, right] = [Math.max(low[0], high[0]), Math.min(low[1], high[1])];
      if (left < right) closed[band.index]?.push([left, right]);
    }
  }
  for (const { left, right, bottom, top } of cores) {
    if (left < right && bottom < top) for (const band of covered(bottom, top)) closed[band.index]?.push([left, right]);
  }
  for (const band of bands.all) band.open = gapsBetween(joined(closed[band.index] as Stretch[]));
}

/** Without the means to drop through them, level ledges end every fall. */
function closeLedges(bands: Bands, ledges: readonly Obstacle[], stride: number): void {
  const closed = new Map<Band, Stretch[]>();
  for (const { outline } of ledges) {
    const band = bands.at(outline.maxY);
    if (!outline.isBox || Math.abs(band.bottom - outline.maxY) > HAIR) continue;
    if (outline.maxX - outline.minX <= 2 * stride) continue;
    if (!closed.has(band)) closed.set(band, []);
    closed.get(band)?.push([outline.minX + stride, outline.maxX - stride]);
  }
  for (const [band, stretches] of closed) band.exits = gapsBetween(joined(stretches));
}

export function configSpaceOf(model: Model, conditions: Conditions): ConfigSpace {
  const { presences, abilities, isLoose } = conditions;
  const { level, compiled, ballistics } = model;
  const powers = powersOf(model, abilities, conditions.speed);
  const presenceOf = ({ collider }: Obstacle) => presences[collider.thingIndex] ?? 'always';
  const present = model.obstacles.filter((obstacle) => presenceOf(obstacle) !== 'never');
  const certain = present.filter((obstacle) => presenceOf(obstacle) === 'always');
  // Only what a crouched body would meet is certain to kill or to stop one that can crouch.
  const upright = isLoose ? [] : deadlyAreasOf(model, certain, conditions.isSafe);
  const deadly = upright.map((area) => ({ ...area, bottom: area.bottom + powers.duck }));
  const fastestMover = present.reduce(
    (most, { collider }) =>
      Math.max(most, collider.role === 'sensor' ? topSpeedOf(collider.thing.path) : collider.topSpeed),
    0,
  );
  const cores = deadly.map((area) => coreOf(model, powers, area, fastestMover));

  const headroom = Math.max(0, ballistics.sag - LEAST_GAP) + powers.duck;
  const solids = certain.filter(({ collider }) => collider.role === 'solid');
  const heights = heightsOf(model, present, cores);
  if (headroom > 0) for (const { outline } of solids) heights.push(outline.minY + headroom);
  const bands = new Bands(level.killY + compiled.halfHeight - BELOW_KILL_LINE, heights, model.extent);
  closeBands(bands, solids, cores, headroom);

  const hasLadders = (abilities & Can.climb) !== 0 && present.some(({ collider }) => collider.kind.isClimbed);
  const isPressed = present.some(({ collider }) => collider.moves && collider.role === 'solid');
  if (!(abilities & Can.drop || conditions.isDropping || isLoose || hasLadders || isPressed || model.hasSlants)) {
    const ledges = certain.filter(({ collider }) => collider.role === 'ledge');
    closeLedges(bands, ledges, powers.stride);
  }
  // A spread would give each space a shape of its own, for which V8 compiles the flood anew.
  const space = { model, powers, bands, present, deadly };
  return Object.assign(space, { zones: placeZones(space) });
}
