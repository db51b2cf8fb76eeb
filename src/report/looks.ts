import { KINDS, type Look } from '../level/kinds.js';
import type { Thing, ThingKind } from '../level/level.js';

type Labelled = Required<Look>;

const { water, wind, solid, ladder, oneWay, ...others } = Object.fromEntries(
  Object.entries(KINDS).map(([kind, { look }]) => [kind, { ...look, label: look.label ?? kind }]),
) as Record<ThingKind, Labelled>;

/** The kinds' looks, and those of ground that differs from the plain. Later entries are drawn over earlier ones. */
export const LOOKS = {
  water,
  wind,
  solid,
  smooth: { ...solid, label: 'solid, no hook', glyph: 'X', fill: '#323d4f' },
  slopeUp: { ...solid, label: 'slope', glyph: '/' },
  slopeDown: { ...solid, label: 'slope', glyph: '\\' },
  ladder,
  oneWay,
  passing: { label: 'comes and goes', glyph: '%', colour: 'white', fill: '#bcc3cc' },
  brittle: { label: 'breaks', glyph: '&', colour: 'yellow', fill: '#a8714a' },
  crate: { label: 'crate', glyph: 'M', colour: 'yellow', fill: '#c9a36a' },
  moving: { label: 'moves', glyph: '~', colour: 'blue', fill: '#7fa3cc' },
  ...others,
} as const satisfies Record<string, Labelled>;

export type LookName = keyof typeof LOOKS;

export const LOOK_ORDER = Object.keys(LOOKS) as LookName[];

export function lookOf(thing: Thing): LookName {
  if (thing.kind !== 'solid' && thing.kind !== 'oneWay') return thing.kind;
  if (thing.pushable) return 'crate';
  if (thing.breaks) return 'brittle';
  if (thing.path || thing.spin) return 'moving';
  if (thing.hidden || thing.crumble || thing.toggledBy || thing.on === false) return 'passing';
  return thing.kind === 'solid' && thing.hook?.length === 0 ? 'smooth' : thing.kind;
}
