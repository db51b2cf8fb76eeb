import type { Cell } from '../../level/level.js';
import type { CompiledProfile } from '../../sim/actor/compiled-profile.js';
import type { Collider } from '../../sim/things/collider.js';
import type { LevelGeometry } from '../../sim/things/level-geometry.js';

/** A level's pieces, as far as they can be told without playing it. */
export type Scenery = Pick<LevelGeometry, 'level' | 'colliders' | 'search' | 'shiftOf'>;

/** The same of a body. */
export interface Build extends Pick<CompiledProfile, 'profile' | 'halfHeight' | 'ticks' | 'floorTan'> {
  readonly hull: { readonly maxX: number };
  readonly crouched: { readonly halfHeight: number };
}

/** A tile where a body can stand, ride or hold a ladder. On a mover, its figures are for where that begins. */
export interface Foothold {
  readonly id: number;
  readonly cell: Cell;
  /** The middle of the feet of a body that stands there at ease. */
  readonly x: number;
  readonly y: number;
  /** The range of the body's centre that counts as this foothold. */
  readonly minX: number;
  readonly maxX: number;
  readonly platform: Platform;
  /** Its place among the platform's footholds. */
  readonly index: number;
}

/** A stretch of one surface with nothing in the way, or one column of a ladder. */
export interface Platform {
  readonly id: number;
  readonly kind: 'flat' | 'slope' | 'ladder';
  /** From left to right, or up a ladder. */
  readonly footholds: readonly Foothold[];
  /** The range of the body's centre. */
  readonly minX: number;
  readonly maxX: number;
  /** One of the pieces that it is made of. All of them come, go, move and bounce alike. */
  readonly collider: Collider;
  /** Whether any of it can be passed from below. */
  readonly hasLedge: boolean;
}

/** A platform before it has been numbered. */
export interface Stretch extends Omit<Platform, 'id' | 'footholds'> {
  readonly stands: readonly Pick<Foothold, 'x' | 'y' | 'minX' | 'maxX'>[];
}

export function isBouncy({ kind, thing }: Collider): boolean {
  return kind.bounces === 'always' || (kind.bounces === 'withBounce' && (thing.bounce ?? 0) > 0);
}

/** The foothold of a flat or sloping platform that is nearest to an x. */
export function footholdNear({ footholds }: Platform, x: number): Foothold {
  let low = 0;
  let high = footholds.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((footholds[middle] as Foothold).maxX < x) low = middle + 1;
    else high = middle;
  }
  return footholds[low] as Foothold;
}

/** The foothold of a ladder that is nearest to a height of the feet. */
export function rungNear({ footholds }: Platform, feet: number): Foothold {
  const guess = Math.max(0, Math.min(footholds.length - 1, Math.floor(feet - (footholds[0] as Foothold).y)));
  const [below, above] = [footholds[guess] as Foothold, footholds[guess + 1]];
  return above && above.y - feet < feet - below.y ? above : below;
}

/** The last foothold of a platform in a direction. */
export function endOf({ footholds }: Platform, direction: number): Foothold {
  return footholds[direction > 0 ? footholds.length - 1 : 0] as Foothold;
}

/** Whether a body can stay on a foothold: not on a spring, or on an enemy's back. */
export function isRestful(foothold: Foothold | undefined): foothold is Foothold {
  return foothold !== undefined && !foothold.platform.collider.kind.isRestless;
}
