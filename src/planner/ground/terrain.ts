import type { Level } from '../../level/level.js';
import type { Profile } from '../../sim/profile/profile.js';
import type { Steering } from '../steering.js';
import type { Build, Scenery } from './foothold.js';
import type { Footholds } from './footholds.js';

/** What steering needs to know of a level and a body. None of it takes the physics, so a baked map holds it too. */
export interface Terrain {
  readonly level: Level;
  readonly profile: Profile;
  readonly geometry: Scenery;
  readonly compiled: Build;
  readonly footholds: Footholds;
  readonly arcs: { readonly range: { readonly across: number; readonly up: number } };
  readonly steering: Steering;
}
