import { isMoving, type Thing, type ThingKind, type ThingTraits } from './level.js';

export type TerminalColour = 'gray' | 'white' | 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan';

/** How something is drawn. The glyph alone tells it apart; colours only help. */
export interface Look {
  readonly glyph: string;
  readonly colour: TerminalColour;
  readonly fill: string;
  /** Its name in a map's key, where that is not the kind's. */
  readonly label?: string;
}

/** A number that things of a kind have. It joins the schemas of levels and legends. */
export interface Figure {
  readonly min: number;
  readonly max: number;
  readonly description: string;
  /** Whether its sign says left or right, and so turns over in a mirror. */
  readonly isSideways?: boolean;
}

/** What the sim, the planner, the readers and the reports ask of a kind. Its rule for the bound is in `bound/rules.ts`. */
export interface Kind {
  /** A `solid` stops a body from every side, a `ledge` only from above, and a `sensor` is only touched. */
  readonly body: 'solid' | 'ledge' | 'sensor';
  /** Whether it is plain solid ground, so that a cell which it covers is filled. */
  readonly fills?: boolean;
  /** Whether it is there only until its lock is opened. */
  readonly isLocked?: boolean;
  /** Whether it is a ledge that down drops through, and that an arrow holds on. */
  readonly isDroppable?: boolean;
  readonly isClimbed?: boolean;
  /** Whether an arrow that flies into it holds at its middle. */
  readonly catchesArrows?: boolean;
  readonly harms?: boolean;
  /** Whether it throws up whoever lands on it: `always`, or only with a `bounce` of its own. */
  readonly bounces?: 'always' | 'withBounce';
  /** Whether a route passes over it and never stops to rest there. */
  readonly isRestless?: boolean;
  /** Whether a body that stands on it does not stay put. Bots then search their way over it, as over a mover. */
  readonly drifts?: boolean;
  /** Whether it changes how a body moves whose middle is in it. */
  readonly isMedium?: boolean;
  /** When it acts on a body that is in it: in every tick, or once for each entry. */
  readonly acts?: 'inside' | 'onEntry';
  /** Whether touching it can change where the player gets next. */
  readonly opensWays?: boolean;
  /** The traits of which it needs one, and how an error says so. */
  readonly needs?: readonly [traits: readonly (keyof ThingTraits)[], text: string];
  readonly figures?: { readonly [Trait in keyof ThingTraits]?: Figure };
  readonly look: Look;
}

// A bundle that reads no row can then leave the table out.
const look = /* @__NO_SIDE_EFFECTS__ */ (
  glyph: string,
  colour: TerminalColour,
  fill: string,
  label?: string,
): Look => ({
  glyph,
  colour,
  fill,
  label,
});

/** Later kinds are drawn over earlier ones. The glyphs are those of text levels wherever there is one. */
export const KINDS: Readonly<Record<ThingKind, Kind>> = {
  water: {
    body: 'sensor',
    isMedium: true,
    figures: {
      stroke: { min: 0.5, max: 30, description: 'The upward speed of a stroke in water, 6 if absent.' },
      sink: { min: 0, max: 30, description: 'The top speed of sinking in water, 2 if absent.' },
      pace: { min: 0.5, max: 30, description: 'The top speed sideways in water. As on land if absent.' },
    },
    look: look('w', 'blue', '#4a90d9'),
  },
  wind: {
    body: 'sensor',
    isMedium: true,
    needs: [['windSpeed', 'updraft'], '"windSpeed", negative for leftward, or "updraft"'],
    figures: {
      windSpeed: {
        min: -30,
        max: 30,
        isSideways: true,
        description: 'The speed of wind, in tiles a second to the right.',
      },
      updraft: { min: 0, max: 30, description: 'The upward speed at which wind lifts a body.' },
    },
    look: look(':', 'cyan', '#bfe3ea'),
  },
  solid: { body: 'solid', fills: true, look: look('#', 'gray', '#46546b') },
  ladder: { body: 'sensor', isClimbed: true, look: look('H', 'yellow', '#c99a5b') },
  oneWay: { body: 'ledge', isDroppable: true, look: look('=', 'white', '#b9a27c', 'one-way') },
  door: { body: 'solid', isLocked: true, look: look('D', 'magenta', '#cc79a7') },
  hazard: { body: 'sensor', harms: true, look: look('^', 'red', '#ff7547') },
  enemy: { body: 'ledge', harms: true, bounces: 'withBounce', isRestless: true, look: look('e', 'red', '#ef9a68') },
  spring: { body: 'solid', bounces: 'always', isRestless: true, look: look('B', 'green', '#7fd1b9') },
  conveyor: {
    body: 'solid',
    fills: true,
    drifts: true,
    needs: [['belt'], '"belt" with its speed, negative for leftward'],
    figures: {
      belt: { min: -30, max: 30, isSideways: true, description: "A conveyor's speed, in tiles a second to the right." },
    },
    look: look('c', 'blue', '#8fb8c9'),
  },
  hookPoint: { body: 'sensor', catchesArrows: true, look: look('Q', 'yellow', '#e8d5a8', 'hook point') },
  switch: { body: 'sensor', acts: 'onEntry', opensWays: true, look: look('s', 'magenta', '#d9c2f0') },
  teleporter: {
    body: 'sensor',
    acts: 'onEntry',
    opensWays: true,
    needs: [['to'], '"to": [x, y]'],
    look: look('T', 'magenta', '#b39ddb'),
  },
  collectible: { body: 'sensor', acts: 'inside', look: look('o', 'yellow', '#f0c419') },
  checkpoint: { body: 'sensor', acts: 'inside', look: look('C', 'cyan', '#9bd4f5') },
  pickup: {
    body: 'sensor',
    acts: 'inside',
    opensWays: true,
    needs: [['grants'], '"grants" with an ability'],
    look: look('P', 'cyan', '#b5e48c'),
  },
  key: { body: 'sensor', acts: 'inside', opensWays: true, look: look('k', 'magenta', '#f2b5d8') },
  goal: { body: 'sensor', acts: 'onEntry', look: look('G', 'green', '#3cc9a0') },
};

export function kindOf({ kind }: Pick<Thing, 'kind'>): Kind {
  return KINDS[kind];
}

/** The figures of all kinds, each by its trait. */
export const KIND_FIGURES = /* @__PURE__ */ (() =>
  Object.values(KINDS).flatMap(({ figures = {} }) => Object.entries(figures)))();

/** Whether a body can stand on it. */
export function isTerrain(thing: Thing): boolean {
  return kindOf(thing).body !== 'sensor';
}

/** The upward speed that it gives whoever lands on it. `usual` is that of a spring with no `bounce` of its own. */
export function bounceOf(thing: Thing, usual: number): number {
  const { bounces } = kindOf(thing);
  return bounces ? (thing.bounce ?? (bounces === 'always' ? usual : 0)) : 0;
}

/** The speed, rightward along its surface, at which it carries whoever stands on it. */
export function beltOf({ kind, belt = 0 }: Thing): number {
  return kind === 'conveyor' ? belt : 0;
}

/** The traits that only some kinds can have. */
export const TRAIT_KINDS: { readonly [Trait in keyof ThingTraits]?: readonly ThingKind[] } = {
  struck: ['collectible', 'key', 'pickup', 'switch'],
  breaks: ['solid'],
  pushable: ['solid'],
  stompable: ['enemy'],
};

/** Whether play can destroy it. It is then among a state's `spent`. */
export function isDestructible({ breaks, stompable }: Thing): boolean {
  return breaks !== undefined || stompable === true;
}

/** Whether a head that hits it from below does something to it. */
export function isBumped({ hidden, struck, breaks }: Thing): boolean {
  return Boolean(hidden || struck || breaks?.includes('bump'));
}

/** The lock that must be opened before it can go, if there is one. */
export function lockOf(thing: Thing): string | undefined {
  return kindOf(thing).isLocked ? (thing.lock ?? '') : thing.breaks && thing.lock;
}

/** Whether play can take it away or bring it, by other means than a signal. */
export function mayVanish(thing: Thing): boolean {
  return Boolean(kindOf(thing).isLocked || thing.hidden || thing.crumble || thing.scripted || isDestructible(thing));
}

/** Whether a thing is always there, always in the same place. */
export function isFixed(thing: Thing): boolean {
  return !(mayVanish(thing) || thing.toggledBy || thing.on === false || isMoving(thing));
}
