// What steers the search. Ranks and doubts are in ticks of the open list, and move no route's cost.

/** How work is ranked. */
export const RANKING = {
  /** The weight of weighted A*. Higher is quicker, and gives longer routes. */
  heuristicWeight: 1.7,
  /** The ticks that an arrival must save to be searched on from again. */
  worthSaving: 3,
  /** With nothing to head for, cheap actions everywhere come before doubtful ones nearby. */
  coverageCost: 0.1,
  /** After so many ticks a search is a hard one, in which progress counts for more than a short route. */
  easySearch: 2000,
  /** Ticks off the rank of a node that comes nearer than any before, for each tick spent beyond that. */
  leadPerTickSpent: 0.15,
  /** Ticks off for a key or an ability, so that runs with less seldom get a turn. */
  leadPerGain: 5000,

  /** Ticks on for a hit. */
  lagPerHit: 300,
  /** The doubt of an action that gains more than its length allows, with `arcAllowance` steps to spare. */
  throughWall: 100,
  arcAllowance: 4,
  /** The steps of the heuristic that are added for each tile of a rise that is too high to jump. */
  climbToll: 3,
};

/**
 * Ticks on for the next way after a `failure`, a `revisit`, and each try of a `habit` or at the
 * `sameThing`.
 */
export const SETBACK = { failure: 50, revisit: 60, habit: 35, sameThing: 1 };

/** How tries are counted. */
export const RETRIES = {
  /** A shot that missed counts as this share of a try, since it cost little. */
  failedShot: 0.3,
  /** A visit that adds no new speed is put back as far as so many that do. */
  sameSpeed: 3,
  /** An action is ranked again only after so many more tries at its thing, since that costs time too. */
  unranked: 8,
};

/** A group's penalty is a factor times its wasted ticks to a power. One under 1 never shuts it out for good. */
export const WASTE = { kindPower: 0.8, region: 0.17, regionPower: 0.75, target: 0.6 };

/** How soon each kind of work falls back: a factor, as in `WASTE`. */
export const WASTE_PENALTY = {
  onward: 0.02,
  fresh: 0.08,
  rope: 0.15,
  retry: 0.6,
  bounce: 3,
  ride: 0.5,
  wait: 2,
  revisit: 3,
} as const;

/** How a search divides its budget. */
export const TURNS = {
  /** The moves get this many ticks without a discovery before raw inputs get a turn. Turns then grow. */
  first: 12_000,
  growth: 1.5,
  longest: 192_000,
  /** The share of a turn for raw inputs with a grapple, which they do not fire, and for the moves during a sweep. */
  lesserShare: 0.25,
  /** The share of a budget that is spent before damage is considered. */
  unhurtShare: 0.5,
};

/** How finely states are told apart. */
export const GRAIN = {
  /** The side of a region whose work falls back together, in tiles. */
  region: 4,
  /** Classes of speed each way, beside rest. */
  speedClasses: 3,
  /** Nobody waits longer than this for a level's periods to line up, in seconds. */
  longestWait: 45,
  /** A hidden block that was struck within so many tiles may be a new step. */
  struckNear: 8,
  /** One grain finer is worth as much as being this many tiles farther from anything that is wanted. */
  tilesPerGrain: 5,
  /** The most ticks for which a raw input is held. */
  longestStep: 8,
};

/** For raw inputs, from coarse to fine: the size of a cell of positions in tiles, and of speeds in tiles a second. */
export const GRAINS = [
  { cell: 1, speed: 9 },
  { cell: 0.5, speed: 4 },
  { cell: 0.25, speed: 2 },
  { cell: 0.1, speed: 1 },
  { cell: 0.04, speed: 0.45 },
] as const;

/** The finest search of raw inputs. Lengths are in tiles, and speeds in tiles a second. */
export const SWEEP = {
  /** It takes over after so many ticks without a discovery, if a target is still open. */
  after: 40_000,
  /** So many take-offs are launched together. */
  wave: 1500,
  /** Take-offs this alike in speed may be one, and so may flights. */
  speed: 1,
};

/**
 * Each sweep follows when the last has nothing left. It keeps within `reach` level jumps of what is not reached.
 * Take-offs nearer than `ground` are one. A flight is kept if it passes the outermost of its cell by `gain`, among those
 * with the same offset from whole strides, of which there are so many `offsets`.
 */
export const SWEEPS = [
  { reach: 1.5, ground: 0.05, width: 0.6, height: 0.35, gain: 0.02, offsets: 1 },
  { reach: 1.5, ground: 0.025, width: 0.6, height: 0.35, gain: 0.02, offsets: 4 },
  { reach: Infinity, ground: 0.008, width: 0.25, height: 0.2, gain: 0.004, offsets: 12 },
] as const;

/** Random play with a rope, which takes the sweeps' place. */
export const RANDOM_PLAY = {
  /** The most ticks of a burst, and the ticks between two states that are kept. */
  burst: 160,
  step: 4,
  /** A burst begins at the best of so many states, by their tries and by one of these for each tile from what is wanted. */
  draws: 13,
  pulls: [0, 0.3, 1],
  /** In tiles: how far off it shoots at terrain, and how far above the grid it is followed. */
  shotRange: 20,
  headroom: 10,
};
