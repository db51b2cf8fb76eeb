// What a shared map proves and keeps.

/** Ticks added to an edge's cost, so that a route goes that much out of its way for a surer one. */
export const SURCHARGE = { sure: 0, tight: 90, fragile: 600, exact: 1000 };

/** A guess is priced above what it promises, in ticks, so that what has been proved is not given up for a small gain. */
export const GUESSED = { factor: 1.1, ticks: 6, roofed: 40, cluttered: 4 };

/** Work that is no simulation, as the ticks that take about as long. */
export const THINKING = { foothold: 40, proposal: 4, trial: 5, searchStep: 4 };

/** How finely work is cut: the `ticks` of a trial between looks at the budget, and the `items` of a list. */
export const SLICE = { ticks: 8, items: 64 };

/** The ticks without a new place after which exploring is given up. Ropes take longer to try. */
export const EXPLORING = { ticks: 20_000, roped: 120_000 };

/** How hard an edge from rest is tried. */
export const PROVING = {
  /** In tiles. An edge that passes nearer than this to harm is not sure. */
  roomFromHarm: 0.02,
  /** A way down is given up once some floor above its end has caught this many of its ways. That floor has edges too. */
  mostInterceptions: 3,
  /** After one way has worked, this many more are tried for a surer one. */
  secondThoughts: 5,
  /** Near something that moves, an action is tried at these ticks before it is given up. */
  moments: [0, 47, 131],
  /** A long fall carries about so many times as far as a level jump, and a change of tiles matters that far. */
  fallingReach: 1.75,
};

/** Limits on memory. */
export const KEPT = {
  /** Proposals are kept for so many footholds, and made again for any others. More would lengthen the collector's pauses. */
  proposals: 24,
  /** The plans that a layer keeps hold about this many footholds in all, beside `leastPlans` of any size. */
  plannedFootholds: 400_000,
  leastPlans: 8,
};

/** A repair comes first in a frame, but leaves some room for the bots. */
export const MENDING_SHARE = 0.75;

/** What a baked map holds for bots that cannot search. */
export const CROSSING = {
  /** The ticks of a search for a way that is known to exist, and for the way back, which may not. */
  ticks: 150_000,
  ticksBack: 40_000,
  /** It is tried from so many footholds back, until it works from `aside` tiles to each side. */
  runUps: [0, 1, 2, 3],
  aside: 0.05,
};

/** The search for the ways off a platform in a user's own game. */
export const HOPS = {
  /** It ends after so many ticks with nothing new, by effort, or after `mostPatiences` times as many in all. */
  patience: { quick: 8000, normal: 40_000, deep: 400_000 },
  mostPatiences: 20,
  /** The share of tries that begin at rest, and of holds that choose a new direction. */
  afresh: 0.3,
  turning: 0.3,
  /** A try is so many holds of buttons, each of `shortest` seconds or up to `spread` times that. */
  holds: 5,
  shortest: 0.06,
  spread: 30,
  /** In seconds, and in tiles. */
  longest: 15,
  runUp: 6,
  /** A way is tried out if it may save so many ticks, and is sure if it works from these distances aside. */
  worthSaving: 4,
  asides: [-0.055, 0.055, -0.3, 0.3],
};
