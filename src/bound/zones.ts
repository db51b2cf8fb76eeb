import { SKIN } from '../sim/geometry/hull.js';
import type { Area } from './outline.js';

/** Terrain acts on a hull that is this near. */
export const CONTACT = SKIN + 0.005;
/** A corner holds up a hull that has passed it by this much. */
export const OVERHANG = 0.007;

/**
 * What the body may meet in a band.
 * - `floor`: level ground, met on the way down. `slope`: ground that is met on the way up too.
 * - `ladder`, and `mover`, the area that a moving thing sweeps: anywhere in them is as good as ground.
 * - `ceiling` ends a rise. `wall` is slid down or jumped off. `slant` turns the body aside.
 * - `seam`, a corner that cannot be stood on, may still stop a fall for a tick.
 * - `sensor` is only touched. `wake` is where a mover and a slanted face can throw the body in any direction.
 * - `grip` is where a body may hang from a ledge or pull up. `corner` is where a rising one may slip past a ceiling.
 */
export type ZoneKind =
  | 'grip'
  | 'corner'
  | 'floor'
  | 'slope'
  | 'ladder'
  | 'mover'
  | 'ceiling'
  | 'seam'
  | 'wall'
  | 'slant'
  | 'sensor'
  | 'wake';

export interface ZoneTraits {
  /** The index of a sensor's thing. */
  readonly thing?: number;
  /** The upward speed that it can give. */
  readonly bounce?: number;
  /** The speed at which the body can travel with it. */
  readonly speed?: number;
  /** Whether a mover has walls, and can crush. */
  readonly isSolid?: boolean;
}

export interface Zone extends Area, Required<ZoneTraits> {
  readonly id: number;
  readonly kind: ZoneKind;
}

export function createZone(id: number, kind: ZoneKind, area: Area, traits: ZoneTraits): Zone {
  const { left, right, bottom, top } = area;
  const { thing = -1, bounce = 0, speed = 0, isSolid = false } = traits;
  return { id, kind, left, right, bottom, top, thing, bounce, speed, isSolid };
}

/** Whether a body can rest or hold on there. */
export function isFooting({ kind }: Zone): boolean {
  return kind === 'floor' || kind === 'slope' || kind === 'ladder' || kind === 'mover';
}
