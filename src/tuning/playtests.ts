// How a persona thinks. Its own figures are in `playtest/persona.ts`.

/** The share of the effort's budget that one thought may take. In the air there is little to think of. */
export const THOUGHT = { standing: 0.04, flying: 0.002, roped: 0.02, lost: 0.2 };

/** How far along its guide a player plans: so many seconds of running, and at least so many tiles. */
export const HORIZON = { seconds: 1.1, tiles: 10 };

/** How it weighs ways. */
export const STYLE = {
  /** The weight of its A*. Players do not look for the very best route. */
  heuristicWeight: 3,
  /** The ticks that a wholly cautious player would give to avoid a move with no room at all. */
  riskTicks: 300,
  /**
   * A risk, from 0 to 1, under `harmless` costs nothing, and one over `mostRisk` makes a wholly cautious player think
   * again.
   */
  harmless: 0.1,
  mostRisk: 0.55,
  /** Plans are shared between players on one foothold whose speeds round to the same such share of the top speed. */
  speedGrain: 1 / 5,
  /** A careful player steps this far out of its way for a checkpoint, in tiles. */
  checkpointDetour: 5,
};

/** Coins and sights. */
export const WISHES = {
  /** Players who choose their own sights share this many different tours. */
  tours: 5,
  /** The share of the budget that one wish may take, and that all of them may. */
  share: 0.02,
  tourShare: 2,
  /** A tour that cannot go on to the goal is cut back this many times before it is dropped. */
  mostCuts: 4,
  /** The share of its patience that a player spends on a coin or a sight. */
  patience: 0.25,
};

/** When it is stuck. */
export const GIVING_UP = {
  /** Standing with no idea, it thinks this many times in all before it gives up. */
  mostBlanks: 3,
  /** Each new way to the goal renews its patience, so there must be an end to them. */
  mostDetours: 12,
  /** The least seconds between one fruitless thought and the next. */
  pause: 0.3,
};
