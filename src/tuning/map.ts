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
  /** Proposals are kept for so many footholds, and made again for any others. */
  proposals: 2000,
  /** The plans that a layer keeps hold about this many footholds in all, beside `leastPlans` of any size. */
  plannedFootholds: 400_000,
  leastPlans: 8,
};
