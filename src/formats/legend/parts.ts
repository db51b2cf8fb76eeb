import { KINDS } from '../../level/kinds.js';
import { type Shape, THING_KINDS, type ThingKind } from '../../level/level.js';
import { HAZARD_SKIN } from '../../level/tile-map.js';
import { strayTraitsOf } from '../check-thing.js';
import type { TilePart } from '../tile-sheet.js';
import type { Meaning, Role } from './legend.js';

export const WHOLE_CELL: Shape = { box: [0, 0, 1, 1] };

/** What kills whoever falls onto a cell that is outside the level. */
export const FALL_OUTSIDE: TilePart = {
  traits: { kind: 'hazard', outside: true },
  shape: { box: [0, 0.5, 1, 0.5 + HAZARD_SKIN] },
};

function isThingKind(role: Role): role is ThingKind {
  return (THING_KINDS as readonly Role[]).includes(role);
}

/** The things that a meaning makes of one shape. */
export function partsOf({ roles, traits = {} }: Meaning, shape: Shape): TilePart[] {
  if (roles.includes('outside')) return [{ traits: { kind: 'solid', hook: [], outside: true }, shape }];
  const stoodOn = roles.filter(isThingKind).some((kind) => KINDS[kind].fills || KINDS[kind].isDroppable);
  return roles.filter(isThingKind).map((kind) => {
    const others: string[] = [...strayTraitsOf(traits, [kind]), ...(KINDS[kind].harms ? [] : ['damage'])];
    const own = { kind, ...Object.fromEntries(Object.entries(traits).filter(([trait]) => !others.includes(trait))) };
    return { traits: own, shape, ...(kind === 'hazard' && stoodOn && { skin: true }) };
  });
}

export function shapeInCell({ shape, size }: Meaning): Shape {
  return size ? { box: [(1 - size[0]) / 2, 0, ...size] } : (shape ?? WHOLE_CELL);
}
