/** A place in world units: one unit is one tile, and y is up. */
export type Point = readonly [x: number, y: number];

/** A rectangle in world units, from its bottom left corner. */
export type Box = readonly [x: number, y: number, width: number, height: number];

/** A tile as an editor counts it: from the top left, from 0. */
export type Cell = readonly [col: number, row: number];

export const SIDES = ['left', 'top', 'right', 'bottom'] as const;
export type Side = (typeof SIDES)[number];

/** What a profile can lack and a pickup can grant. */
export const ABILITIES = [
  'jump',
  'sprint',
  'dash',
  'grapple',
  'airJump',
  'wallJump',
  'climb',
  'drop',
  'attack',
  'ledgeGrab',
  'crouch',
  'glide',
] as const;
export type Ability = (typeof ABILITIES)[number];

export const THING_KINDS = [
  'solid',
  'oneWay',
  'ladder',
  'hazard',
  'goal',
  'collectible',
  'checkpoint',
  'switch',
  'key',
  'door',
  'spring',
  'teleporter',
  'pickup',
  'enemy',
  'conveyor',
  'hookPoint',
  'water',
  'wind',
] as const;
export type ThingKind = (typeof THING_KINDS)[number];

/** The kinds that get a verdict of their own. */
export const TARGET_KINDS = ['goal', 'collectible', 'checkpoint', 'key', 'pickup'] as const;
export type TargetKind = (typeof TARGET_KINDS)[number];

/** A polygon may be concave and may wind either way. */
export type Shape =
  | { readonly box: Box; readonly polygon?: undefined }
  | { readonly polygon: readonly Point[]; readonly box?: undefined };

/** What breaks a solid: the head from below, or the ability of that name. */
export const BLOWS = ['bump', 'attack', 'dash'] as const;
export type Blow = (typeof BLOWS)[number];

export const EASINGS = ['sine', 'quad', 'cubic'] as const;
export type Easing = (typeof EASINGS)[number];

/** The bottom left of a shape's bounds heads for the first point, then shuttles along them. */
export interface Path {
  readonly points: readonly Point[];
  /** In tiles a second. With `ease` it is the mean from end to end. */
  readonly speed: number;
  /** From the last point it goes on to the first, and does not turn back. */
  readonly loop?: boolean;
  /** The seconds that it waits at each end, or on a loop at the first point. */
  readonly pause?: number;
  /** How it speeds up from each end and slows to the next. */
  readonly ease?: Easing;
}

export interface ThingTraits {
  readonly kind: ThingKind;
  readonly name?: string;
  /** The cell that reports name, where that is not the shape's middle: a finish line of any height, say. */
  readonly cell?: Cell;
  /** The sides that a grapple holds on. Absent means all. */
  readonly hook?: readonly Side[];
  readonly path?: Path;
  /** Degrees a second, anticlockwise, about the middle of the shape's bounds. */
  readonly spin?: number;
  /** Gone `after` seconds from a touch, and back `back` seconds later. Without `back` it stays gone. */
  readonly crumble?: { readonly after: number; readonly back?: number };
  /** Contact friction, 0.2 if absent. Only a body with friction of its own feels it. */
  readonly friction?: number;
  /** The share of the stopping steer that works on it, 1 if absent. */
  readonly traction?: number;
  /** A hazard or enemy with it hurts, and one without it kills. */
  readonly damage?: number;
  /** A switch sends these each time it is entered, or with `once` only the first time. */
  readonly signals?: readonly string[];
  readonly once?: boolean;
  /** Each of these signals flips `on`. When off, a thing that moves stands still and any other is absent. */
  readonly toggledBy?: readonly string[];
  readonly on?: boolean;
  /** A solid that stops only a rise, until it has been struck from below. */
  readonly hidden?: boolean;
  /** It is taken, or worked, by a rising head from below, and by no other touch. */
  readonly struck?: boolean;
  /** Any of these breaks a solid for good. One with a `lock` breaks only once that key is held. */
  readonly breaks?: readonly Blow[];
  /** A crate: a solid box that falls, and that the player pushes by walking into it. */
  readonly pushable?: boolean;
  /** An enemy that is gone for good once it has been landed on. */
  readonly stompable?: boolean;
  /** A door opens for the keys with the same `lock`. Absent is a lock like any other. */
  readonly lock?: string;
  /** The upward speed that a spring or an enemy gives whoever lands on it. An enemy without it is stood on. */
  readonly bounce?: number;
  /** The speed at which a conveyor carries whoever stands on it, in tiles a second to the right. */
  readonly belt?: number;
  /** In water: the upward speed of a stroke, the top speed of sinking, and the top speed sideways. */
  readonly stroke?: number;
  readonly sink?: number;
  readonly pace?: number;
  /** The speed at which wind carries a body to the right, and the one at which it lifts it. */
  readonly windSpeed?: number;
  readonly updraft?: number;
  /** Where a teleporter puts the middle of the feet. */
  readonly to?: Point;
  /** A teleporter takes whoever enters it. With false it takes only those who press up in it, as a door does. */
  readonly forced?: boolean;
  /** The ability that a pickup gives. */
  readonly grants?: Ability;
  /** A hazard that is a creature, and so is left out with the enemies. */
  readonly creature?: boolean;
  /**
   * The game changes its `place`, or its `presence` alone, in a way that the level does not state. It plays as it is
   * given, but no verdict relies on it. False says that it stays as it is.
   */
  readonly scripted?: 'place' | 'presence' | false;
  /** It fills space that belongs to no room of the level, so counts leave it out. */
  readonly outside?: boolean;
}

/** One part of a level. A run of equal tiles is one thing. */
export type Thing = ThingTraits & Shape;

/** The whole tiles that a level covers. `x` and `y` are its bottom left corner in the world. */
export interface Grid {
  readonly x: number;
  readonly y: number;
  readonly cols: number;
  readonly rows: number;
}

/** A `wall` is endless and cannot be hooked. */
export type Edges = Readonly<Record<Side, 'wall' | 'open'>>;

/** One room of a level that is a whole game. */
export interface Room {
  readonly name: string;
  readonly box: Box;
  /** Its own top left corner in its editor's pixels. */
  readonly origin: Point;
  /** The columns of air that the box has at each side, beyond the room's own cells. */
  readonly margin?: number;
}

/** A door that names a place which the game lacks. `problem` ends a sentence about it. */
export interface LostDoor {
  readonly name: string;
  readonly feet: Point;
  readonly problem: string;
  /** It stays the goal, as it may name a last screen that is no file. */
  readonly isGoal?: boolean;
}

/** A level as plain data that survives JSON. */
export interface Level {
  readonly name: string;
  readonly grid: Grid;
  readonly edges: Edges;
  /** The middle of the player's feet. */
  readonly start: Point;
  /** Feet below this have fallen out of the level. */
  readonly killY: number;
  readonly things: readonly Thing[];
  /** Says that the level is meant to have no goal. Without it, to have none is an error. */
  readonly goal?: 'none';
  /** The name or file of the level's own profile. */
  readonly profile?: string;
  /** For levels from an editor: a cell's size there, and the grid's top left corner, in pixels. */
  readonly pixels?: { readonly tile: Point; readonly origin: Point };
  /** Where it is several rooms, joined by their borders and by teleporters. They change no run. */
  readonly rooms?: readonly Room[];
  readonly lostDoors?: readonly LostDoor[];
}

export function isTargetKind(kind: ThingKind): kind is TargetKind {
  return (TARGET_KINDS as readonly ThingKind[]).includes(kind);
}

export function isMoving(thing: Thing): boolean {
  return thing.path !== undefined || (thing.spin ?? 0) !== 0 || thing.pushable === true;
}

/** The indices of a level's things of some kinds. */
export function thingsOf(level: Level, ...kinds: ThingKind[]): number[] {
  return level.things.flatMap(({ kind }, index) => (kinds.includes(kind) ? [index] : []));
}
