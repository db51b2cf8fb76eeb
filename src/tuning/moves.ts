// What the moves propose first. A doubt is in ticks of the open list.

/** Jumps, falls and drops. */
export const LEAP = {
  /** An arc that falls so many tiles short is still tried: take-offs are only estimated. */
  nearMiss: 0.2,
  /** Enough that a walk is preferred to a leap that gains nothing on it. */
  doubt: 2,
  /** For each air jump or dash in it, so that the plainest is tried first. */
  extraDoubt: 3,
  /** For a leap at an enemy or a hidden block, which is seldom the way. */
  enemyDoubt: 40,
  /** How many of the less likely ways to one spot are tried. */
  mostWays: 14,
  /** Platforms deeper than so many tiles are looked for no farther out than they would be at this depth. */
  widestDepth: 10,
  /** In tiles: how far a bot keeps from spikes as it rises beside them. */
  roomFromHarm: 0.03,
  /** For a fall with nowhere in mind. */
  plungeDoubt: 25,
  /** For even thinking of leaps that lead away from the goal. */
  afterthoughtDoubt: 25,
};

/** For jumping `late`, `dashing` or after a `runUp`, each of which fails more often than a plain jump. */
export const TAKE_OFF_DOUBT = { late: 10, dashing: 14, runUp: 12 };

/** Walks, waits and walls. */
export const GROUND = {
  /** Most leaps start at the end of a platform, so waiting anywhere else is seldom of use. */
  midwayDoubt: 60,
  /** A wait for a platform ends this many ticks before it is nearest, which leaves time for the leap. */
  leads: [45, 20, 0, 70],
  /** The weight of such a wait. At full weight, all that takes less time would be tried first, however hopeless. */
  meetingWeight: 0.4,
  /** For a jump at a wall, and again if that spends an air jump or a dash. */
  wallDoubt: 15,
};

/** Shots and swings. */
export const ROPE = {
  /** In tiles. Longer ropes are slow to climb, and are tried from nearer by. */
  longest: 26,
  longestInFlight: 12,
  /** How many of the best anchors are shot at. */
  anchors: 40,
  anchorsInFlight: 6,
  /** The tiles between anchors along a face. */
  anchorSpacing: 3,
  /** The ticks on the rope between two chances to let go. */
  part: 7,
  /** While climbing, a swing at that length is begun after this many parts. */
  partsBetweenSwings: 7,
  /** A climb goes straight up until what it is for is within this share of a jump's height. */
  leapShare: 0.6,
};

/**
 * Shots are dear to think of and to try: more so `midway` along a platform, from a jump or a rope, `toMover` that will be gone by then,
 * or to `nowhereNew`.
 */
export const SHOT_DOUBT = {
  thinking: 30,
  shot: 30,
  midway: 60,
  jumpShot: 70,
  ropeToRope: 60,
  toMover: 300,
  nowhereNew: 160,
};

/** What a search for everything leaves for last. */
export const THRIFT = {
  /** Puts an action behind all others, in ticks of the queue, however far into a long level those are. */
  lastResort: 300_000,
  /** The doubt of a leap to within `shortWalk` footholds of where it has been. */
  idleLeap: 200,
  shortWalk: 6,
  /** Along a walk, it thinks of leaps at one foothold in so many. */
  stride: 5,
};

/** Attacks and dashes at solids that break. */
export const SMASH = {
  /** Solids are gone for from up to so many tiles to the side. */
  across: 2,
  /** For one that takes a jump, or lies underfoot. */
  doubt: 15,
  /** The most ticks until the blow. */
  patience: 90,
};

/** Crates. */
export const PUSH = {
  /** One is gone for from up to so many tiles away. */
  across: 1.5,
  /** For each length of a push, in tiles. A crate is likeliest to be wanted where it stops. */
  doubts: [
    [Infinity, 0],
    [1, 20],
  ],
} as const;

/** Swims, and flights on the wind. */
export const FLOAT = {
  /** Water or wind is made use of from so many tiles away, for places up to so many away. */
  near: 2,
  far: 40,
  /** So that a plain leap is tried first. */
  doubt: 12,
  /** It is given up after so many ticks in which the body has hardly moved. */
  patience: 40,
};

/** Walks past what patrols. */
export const SLIP = {
  /** It looks so many footholds ahead, at moments so many ticks apart. */
  reach: 6,
  grain: 4,
  /** The ticks for which the place where it stops must stay safe. */
  spare: 16,
  /** For even thinking of it, since a jump is mostly quicker. */
  doubt: 25,
};

/** Flights that steer round what harms. Lengths are in tiles. */
export const WEAVE = {
  /** For even thinking of one, since a plain leap mostly serves. */
  doubt: 80,
  /** Each press is held for so many ticks, and it lands at least `inset` from an end. */
  hold: 4,
  inset: 0.2,
  /** Forecasts this near in place, and in tiles a second, are one. No more than `mostStates` are looked at. */
  cell: 0.1,
  speed: 0.7,
  mostStates: 6000,
  /** It looks again when it is so far off its forecast, up to so many times. */
  astray: 0.03,
  replans: 8,
};
