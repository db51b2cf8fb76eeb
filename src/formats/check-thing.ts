import { KINDS, type Kind, TRAIT_KINDS } from '../level/kinds.js';
import type { Path, Point, ThingTraits } from '../level/level.js';
import { topSpeedOf } from '../level/path.js';
import { boundsOf, signedArea } from '../level/places.js';
import { crossingEdgesOf, isTwisted } from '../level/polygon.js';
import { figure, isUnreadable, UNREADABLE_FIX } from './wording.js';

/** In tiles. The physics cannot tell anything thinner from a line. */
export const THINNEST = 0.01;

/** In tiles a second. A body moves at most 2 tiles in a tick. */
export const FASTEST = 120;

/** What is wrong with a path, as the end of a sentence about its thing. */
export function pathFault(path: Path | undefined): string | undefined {
  const speed = topSpeedOf(path);
  return speed > FASTEST ? `moves at ${figure(speed)} tiles a second, and the limit is ${FASTEST}.` : undefined;
}

/** What is wrong with a polygon, as the end of a sentence about it. */
export function polygonFault(polygon: readonly Point[]): string | undefined {
  const crossing = crossingEdgesOf(polygon);
  if (crossing) {
    return `crosses itself: the edges from points ${crossing[0]} and ${crossing[1]} meet. Reorder the points, or split it.`;
  }
  if (polygon.length > 3 && isTwisted(polygon)) return 'crosses itself at a corner. Reorder the points, or split it.';
  const thickness = thicknessOf(polygon);
  if (thickness >= THINNEST / 2) return undefined;
  return `is ${figure(thickness)} tiles thick on average, and must be at least ${THINNEST / 2}. Give it some area.`;
}

function thicknessOf(polygon: readonly Point[]): number {
  const [, , width, height] = boundsOf({ polygon });
  return Math.abs(signedArea(polygon)) / (Math.max(width, height) || 1);
}

/** The traits that none of some kinds can have. */
export function strayTraitsOf(
  traits: Omit<ThingTraits, 'kind'>,
  kinds: readonly string[],
): (keyof typeof TRAIT_KINDS)[] {
  return (Object.keys(TRAIT_KINDS) as (keyof typeof TRAIT_KINDS)[]).filter(
    (trait) => (traits as ThingTraits)[trait] && !TRAIT_KINDS[trait]?.some((kind) => kinds.includes(kind)),
  );
}

const NOT_FOR_CRATES = ['polygon', 'path', 'move', 'patrol', 'spin', 'toggledBy', 'on', 'hidden', 'crumble', 'breaks'];

/** Which traits do not go with its kinds or with each other, as the end of a sentence about it. */
export function mixFault(traits: Omit<ThingTraits, 'kind'>, kinds: readonly string[]): string | undefined {
  const [stray] = strayTraitsOf(traits, kinds);
  if (stray) return `has "${stray}", which is only for: ${TRAIT_KINDS[stray]?.join(', ')}.`;
  const clash = traits.pushable && NOT_FOR_CRATES.find((key) => (traits as Record<string, unknown>)[key] !== undefined);
  if (clash) return `is pushable, so it cannot have "${clash}".`;
  if (traits.breaks && traits.hidden) return 'may have only one of "breaks" and "hidden".';
  return traits.spin && (traits.struck || traits.breaks?.includes('bump'))
    ? 'is hit from below, so it cannot spin.'
    : undefined;
}

/** What a thing lacks that its kind cannot do without, as the end of a sentence about it. */
export function traitFault(thing: Omit<ThingTraits, 'kind'>, kind: string): string | undefined {
  const { needs } = (KINDS as Record<string, Kind>)[kind] ?? {};
  if (needs?.[0].every((trait) => (thing as ThingTraits)[trait] === undefined))
    return `is a ${kind}, so it needs ${needs[1]}.`;
  const names = [thing.lock, thing.signals, thing.toggledBy].join();
  return isUnreadable(names) ? `names a lock or a signal that ${UNREADABLE_FIX}` : undefined;
}
