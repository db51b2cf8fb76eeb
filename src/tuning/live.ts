// How bots deal with what a game reports as it plays. Times are in seconds and lengths in tiles, unless they say otherwise.

/** How a moving thing's future is told from its past. */
export const TRACKING = {
  /** The steps that are remembered. A round that takes longer is not recognised. */
  steps: 4096,
  /** Two places this near are the same, and a thing has moved once it has gone `moved`. */
  same: 0.08,
  moved: 0.5,
  /** A round is relied on once this share of it has repeated. */
  repeated: 0.5,
  /** A platform that has been nowhere new for this long has shown where it goes. */
  settled: 5,
  /** A guess takes a thing at most this far beyond where it has been seen. */
  beyond: 1.5,
};

/** How far ahead things are foreseen: in all, for one run, for one wait, for what may follow, and along a route. */
export const FORESIGHT = { all: 3, run: 0.8, wait: 0.2, afterwards: 0.55, route: 1.1 };

/** What a manoeuvre costs, in ticks of the way to the goal. */
export const STAKES = {
  fall: 20_000,
  hit: 3000,
  /** For all but touching a threat. It falls to nothing at a gap of `room`. */
  closeShave: 90,
  room: 0.9,
  /** For ending where no way leads on, or on the very edge of something. */
  stranded: 1500,
  brink: 40,
  /** For ending with a hunter near and no way to back off. */
  cornered: 300,
  /** For each tick that it takes, for a jump, and for giving up the one under way. */
  tick: 0.3,
  jump: 12,
  change: 6,
  /** The share that counts of the danger in a less likely future, and of that in what may follow. */
  unlikely: 0.5,
  afterwards: 0.6,
};

/** A hop must also work for a body with this share of the speed across, of the rise and of the braking. */
export const WEAKER = { across: 0.93, up: 0.95, braking: 0.7 };

/** In steps: between looks at whether a manoeuvre or a route is still safe, and between searches for a better one. */
export const RETHINK = { check: 2, choose: 6 };

/** So many steps of a sketch take about as long as one simulated tick. */
export const SKETCHED_PER_TICK = 3;

/** In ticks: a wait for a platform, and a stretch that only a search can find, with more for each tile of it. */
export const PASSAGE_COSTS = { wait: 120, door: 20, unknown: 3000, unknownTile: 20 };

/** A link or a door is dropped after so many failures in a row, for `seconds`, and twice as long after each one more. */
export const DROPPING = { failures: 3, seconds: 30 };

/**
 * How long a bot pushes at a door, tries for a key, and waits for a platform of unknown round. Held up by a threat, it
 * lets the navigator try after `helm`, looks for a way round after `heldUp`, and says that it has no route after `threat`.
 */
export const LIVE_PATIENCE = { door: 1.5, key: 4, helm: 0.7, heldUp: 2.5, threat: 12, platform: 40 };
