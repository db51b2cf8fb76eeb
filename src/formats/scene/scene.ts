import type { Box, Edges, Point } from '../../level/level.js';
import type { Reading } from '../draft/draft.js';
import type { PropertyValue, Rule } from '../legend/legend.js';

/** By name as written. Members of a class are named `outer.inner`. Flags and lists have several values. */
export type Properties = ReadonlyMap<string, readonly PropertyValue[]>;

export const NO_PROPERTIES: Properties = new Map();

export function isPropertyValue(value: unknown): value is PropertyValue {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
}

/** A property's name without the classes around it. */
export function memberOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

export interface Layer {
  readonly name: string;
  /** The groups around it, outermost first. */
  readonly groups: readonly string[];
  readonly class: string;
  readonly properties: Properties;
  /** `pictures` are tiles that an editor's rules painted over something else. */
  readonly holds: 'tiles' | 'values' | 'objects' | 'pictures';
  readonly visible: boolean;
  /** It scrolls at a speed of its own. */
  readonly parallax: boolean;
}

export function pathOf({ groups, name }: Layer): string {
  return [...groups, name].join('/');
}

/** An outline or a line. */
export interface Contour {
  readonly points: readonly Point[];
  readonly closed: boolean;
}

/** From a place in a tile or object, where the whole is 1 × 1 and y is down, to pixels. */
export type Frame = (place: Point) => Point;

/** Something that a rule can give a meaning to: an object, or one kind of tile on one layer. */
export interface Piece {
  readonly layer: Layer;
  readonly name: string;
  /** What its editor knows an object by. */
  readonly id?: number | string;
  readonly classes: readonly string[];
  readonly properties: Properties;
  readonly tile?: { readonly tileset: string; readonly id: number };
  /** An IntGrid value. Its name is the piece's. */
  readonly value?: number;
  readonly frame: Frame;
  /** None for a point. */
  readonly contours: readonly Contour[];
  /** The contours are a tile's own collision shapes. */
  readonly shaped?: boolean;
  /** The places that its properties lead to, by property. */
  readonly links?: ReadonlyMap<string, Destination>;
  /** It refers to something that the file no longer has. */
  readonly hasLostLink?: boolean;
  /** How its file says that it moves. It holds whatever the role, unless a rule gives another movement. */
  readonly motion?: Motion;
  /** What its game changes in a way that the file does not state. It holds unless a rule says how. */
  readonly scripted?: 'place' | 'presence';
  /** It is off for a time, even if nobody touches it. */
  readonly blinks?: boolean;
}

/** As a thing's `path` and `spin`, in pixels from where the piece is. */
export interface Motion {
  readonly offsets: readonly Point[];
  readonly speed: number;
  readonly loop?: boolean;
  readonly pause?: number;
  readonly ease?: 'quad';
  readonly spin?: number;
}

export interface Guess {
  readonly rule: Rule;
  readonly why: string;
  /** What the report must say, because the guess leaves something out. */
  readonly caveat?: string;
}

export interface Destination {
  /** The way there, as offsets in pixels from where the piece is. */
  readonly offsets: readonly Point[];
  /** The middle of the bottom of what is there. */
  readonly feet: Point;
  /** The file does not say that the property is a reference: it is a number that some object has as its id. */
  readonly untyped?: boolean;
}

/** A rectangle of tiles: a layer, or one chunk or level's share of it. */
export interface TileBlock {
  readonly topLeft: Point;
  readonly cell: Point;
  /** Visits each run of equal tiles that are not empty. */
  forEachRun(visit: (code: number, col: number, row: number, count: number) => void): void;
  /** In pixels from the cell's top left. Equal tiles of a layer give the very same list. */
  piecesOf(code: number): readonly Piece[];
}

/** What editors' files have in common, in the editor's pixels with y down. Nothing in it has a role yet. */
export interface Scene {
  readonly file: string;
  readonly name: string;
  readonly cell: Point;
  /** The left, top, width and height. */
  readonly bounds: Box;
  /** Its bounds are only those of its tiles. */
  readonly endless?: boolean;
  /** Where it is read as a game, whose doors may name rooms. */
  readonly game?: Game;
  /** Its edges, where a legend does not give them. */
  readonly edges?: Partial<Edges>;
  /** The guesses of a format that has conventions of its own. `known` says what a legend has settled already. */
  readonly guess?: (pieces: readonly Piece[], known: { start: boolean; ground: boolean; goal: boolean }) => Guess[];
  readonly blocks: readonly TileBlock[];
  readonly objects: readonly Piece[];
  /** What can have no role, such as images and text. */
  readonly ignored: readonly Reading[];
  readonly notes: readonly string[];
}

export interface SceneRoom {
  readonly name: string;
  /** In the pixels of the whole game. */
  readonly bounds: Box;
  /** Its top left corner in its editor. */
  readonly origin: Point;
  /** As a level's room has it. */
  readonly margin?: number;
  readonly objects: readonly Piece[];
  /** From its objects' pixels to those of the whole game. */
  readonly shift: Point;
}

export interface Game {
  readonly rooms: readonly SceneRoom[];
  /** Where each room is a file: its scene. The game's own then has no pieces. */
  readonly parts?: readonly { readonly scene: Scene; readonly shift: Point }[];
  /** The room that a door names. `elsewhere` is there, but no room of this game: a last screen, say. */
  find(name: string, from: SceneRoom): SceneRoom | 'elsewhere' | undefined;
}

export function forEachRunOf(
  codes: ArrayLike<number>,
  cols: number,
  visit: Parameters<TileBlock['forEachRun']>[0],
): void {
  for (let rowStart = 0, row = 0; rowStart < codes.length; rowStart += cols, row++) {
    for (let col = 0; col < cols; ) {
      const code = codes[rowStart + col] ?? 0;
      const first = col++;
      while (col < cols && codes[rowStart + col] === code) col++;
      if (code !== 0) visit(code, first, row, col - first);
    }
  }
}

export function ignoredReading(subject: string, why: string, count: number, unit: Reading['unit']): Reading {
  return { subject, role: 'ignored', why, guessed: false, count, unit };
}

/** Keeps what a function gave for each key. */
export function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}
