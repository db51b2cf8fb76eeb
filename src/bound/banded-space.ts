import type { Bands } from './bands.js';
import type { Model, Obstacle } from './model.js';
import type { Area } from './outline.js';
import type { Powers } from './powers.js';

/** A configuration space before its zones are placed. */
export interface BandedSpace {
  readonly model: Model;
  readonly powers: Powers;
  readonly bands: Bands;
  /** The obstacles that may be there. */
  readonly present: readonly Obstacle[];
  /** Where no tick ends with the player alive. */
  readonly deadly: readonly Area[];
}
