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
  /** The ticks for which it thinks of safer ways before it settles for the best of the risky ones. */
  patience: 250,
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

/** How it fits a way by rope that it knows to where it is. Lengths are in tiles, and times in seconds. */
export const MENDING = {
  /** It sets out on one from this near, and remembers so many steps of the run-up. */
  reach: 6,
  runUpSteps: 5,
  /** A rope will do if it is hooked this near to the one that it knows, with the body this near. */
  sameHook: 3,
  sameStart: 1.5,
  /** It tries to let go where its place, and its speed at this weight, are this near to those that it knows. */
  sameMotion: 3,
  speedWeight: 0.2,
  releases: [0, 0.06, -0.06, 0.14, -0.14],
  /** How far it looks ahead on a rope, how early it looks again, and how much longer than it remembers it swings before it thinks anew. */
  sight: 1.2,
  lead: 0.35,
  patience: 6,
  /** A rope this near to the right length is left as it is, and a swing this slow has turned. */
  slack: 0.4,
  still: 0.3,
};

/** How it looks for a tamer way by rope: from so many footholds beside the launch, with these shares of the budget. */
export const PRACTICE = { places: [0, -2, 2, -4, 4], each: 0.02, inAll: 0.1 };
