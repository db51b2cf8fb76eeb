/** The search for plain inputs along a known route. Costs are in ticks. */
export const RETRACE = {
  /** A hold may be changed every `grain` ticks. It is played so many `grains` at a time, and for `longest` at most. */
  grain: 2,
  grains: 4,
  longest: 64,
  /** A walk ends once it has lost so many tiles. */
  back: 2,
  /** For each change of buttons, and on top of that for one in the air, a jump, or a turn. */
  change: 3,
  inAir: 15,
  jump: 4,
  turn: 4,
  /** What a tick of standing idle counts for, since a wait for a platform gains nothing that shows. */
  waiting: 0.3,
  /** Each further choice of buttons waits this much longer for its try. */
  nextChoice: 1.5,
  /** Each try in a `patch` of so many tiles a side puts off the others there, so that the search backs out of a trap. */
  patch: 2,
  tried: 3,
  triedInAir: 9,
  /** A rank is brought up to date after so many more tries. */
  stale: 2,
  /** For each tick by which a window falls short of a wide one. */
  narrow: 3,
  /** States nearer than this many tiles, and this alike in tiles a tick, are one. */
  cell: 0.3,
  speed: 0.04,
};

/** How far from the known route a place is. Lengths are in tiles. */
export const GUIDE = {
  spacing: 0.3,
  /** So many of its points behind and ahead are looked at. */
  behind: 12,
  ahead: 30,
  /** What a tile counts for beside the route, below it and above it. Height is easier lost than gained. */
  beside: 1.5,
  below: 2,
  above: 0.7,
  /** A waypoint ahead counts only within so many tiles, and is preferred by so much for each tile that it is further on. */
  sight: 8,
  onward: 0.5,
};

/**
 * The search is begun anew in each of these styles, until it finds a route within `slower` times the known one's ticks.
 * `weight` is that of weighted A*, and `astray` is what each tile off the known route adds to the way left.
 */
export const RETRACE_STYLES = {
  slower: 1.2,
  /** The most of the budget that one style may have. What it leaves goes to later ones. */
  share: 0.25,
  each: [
    { weight: 2, astray: 0.3 },
    { weight: 3, astray: 0.8 },
    { weight: 2.4, astray: 0.15 },
    { weight: 1.7, astray: 0.5 },
    { weight: 1.5, astray: 0.25 },
    { weight: 2, astray: 0.6 },
    { weight: 1.35, astray: 0.8 },
    { weight: 2.6, astray: 0.4 },
  ],
};

/**
 * The ticks that may be played at the normal effort, for each of the known route's or of the `least` length.
 * The steady search may have a share of that as well.
 */
export const RETRACE_BUDGET = { glance: 100, whole: 1600, least: 300, steadyShare: 0.5 };
