import { type Edges, type Path, type Point, type Shape, THING_KINDS, type ThingTraits } from '../../level/level.js';

/**
 * `finish` is a goal at any height of its column. `outside` is no part of the level: a wall from the side or from
 * below, and a fall out of the level from above.
 */
export const ROLES = [...THING_KINDS, 'start', 'finish', 'outside', 'empty'] as const;
export type Role = (typeof ROLES)[number];

export const GOAL_EDGES = ['left', 'right', 'top'] as const;
export type GoalEdge = (typeof GOAL_EDGES)[number];

export type Traits = Omit<ThingTraits, 'kind' | 'cell' | 'path'>;

/** What a character, tile or object is. */
export interface Meaning {
  /** A tile may be several things at once, such as solid and a hazard. */
  readonly roles: readonly Role[];
  readonly traits?: Traits;
  /** The part of the tile or object that counts, from its bottom left, where the whole is 1 × 1. */
  readonly shape?: Shape;
  /** In tiles, around a point or on the middle of an object's bottom, in place of its own size. */
  readonly size?: Point;
  /** The property that names where a teleporter leads. */
  readonly link?: string | Pairing;
  /** The property that holds the name of its lock. */
  readonly lockFrom?: string;
  /** It stands on the ground below its mark and walks to and fro there. */
  readonly patrol?: boolean;
  readonly move?: Movement;
}

/** A figure in tiles and seconds, or the name of the object's property that holds it. */
export type Amount = number | string;

/** How a thing moves: one of the ways up to `radius`, and a `speed` or `seconds`. */
export interface Movement extends Pick<Path, 'loop' | 'ease'> {
  /** Offsets in tiles with y up, or a property that holds points, or that refers to or names an object. */
  readonly through?: readonly Point[] | string;
  /** The name of a polyline. */
  readonly along?: string;
  /** The offset of its other end. A property's counts y down, as editors do. */
  readonly by?: readonly [Amount, Amount];
  /** The object is the track, and the thing has the meaning's `size`. */
  readonly rail?: boolean;
  /** The centre of its orbit: an offset, or a property that refers to or names an object. */
  readonly around?: Point | string;
  /** The object marks the centre of its orbit. */
  readonly radius?: Amount;
  readonly clockwise?: boolean;
  readonly speed?: Amount;
  /** For the way from end to end, or once round. */
  readonly seconds?: Amount;
  readonly pause?: Amount;
  /** Of the lengths and speeds that properties hold. Pixels if absent. */
  readonly unit?: 'pixels' | 'tiles';
}

/** Leads to the other object whose property `matches` holds what this one's `property` does. */
export interface Pairing {
  readonly property: string;
  readonly matches: string;
}

export type PropertyValue = string | number | boolean;

/** Gives a meaning to what meets all of its conditions. Names ignore letter case, and `*` stands for any text. */
export interface Rule {
  readonly layer?: readonly string[];
  /** Of an object or entity. */
  readonly name?: readonly string[];
  /** Of an object, entity, tile or layer. */
  readonly class?: readonly string[];
  /** A property, field or enum tag that is set and not false, or of whose values one is in `equals`. */
  readonly property?: readonly string[];
  readonly equals?: readonly PropertyValue[];
  readonly tileset?: readonly string[];
  /** Tile ids within their tileset, as the editor shows them, and ranges such as `26-77`. */
  readonly tile?: readonly (number | string)[];
  /** The ids of objects and ranges of them, or the iids of entities. */
  readonly id?: readonly (number | string)[];
  /** IntGrid values, by number or name. */
  readonly value?: readonly (number | string)[];
  /** Whether the tile has collision shapes of its own. */
  readonly shaped?: boolean;
  readonly meaning: Meaning;
}

/** What the marks in a level file mean. */
export interface Legend {
  readonly name: string;
  /** For text levels. */
  readonly characters?: ReadonlyMap<string, Meaning>;
  /** For Tiled, LDtk and Godot. The first rule that fits decides. */
  readonly rules?: readonly Rule[];
  /** Whether what no rule fits is guessed. If not, it is left out. */
  readonly guess?: boolean;
  readonly edges?: Partial<Edges>;
  /** How many tiles below the grid a fall kills. */
  readonly killDepth?: number;
  /** Ladders lead through solid floors up to this thick. */
  readonly climbThrough?: number;
  /** The goal of a level that marks none. */
  readonly goal?: GoalEdge;
  /** What a reader of the report should know about this legend's characters, by character. */
  readonly caveats?: ReadonlyMap<string, string>;
}

export function meaning(role: Role, traits?: Traits): Meaning {
  return traits ? { roles: [role], traits } : { roles: [role] };
}

export function describeMeaning({ roles, patrol, move }: Meaning): string {
  return `${patrol || move ? 'moving ' : ''}${roles.join(' and ')}`;
}

/** The first and last id of text such as `26-77`, or of one id. */
export function idRangeOf(id: number | string): readonly [first: number, last: number] | undefined {
  const [, first, last = first] = /^\s*(\d{1,10})\s*(?:[-–]\s*(\d{1,10})\s*)?$/.exec(String(id)) ?? [];
  return first === undefined ? undefined : [Number(first), Number(last)];
}
