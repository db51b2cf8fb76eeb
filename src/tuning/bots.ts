// How long a bot tries, and what it makes of failure.

/** In seconds: pressing in vain before it is stuck, and avoiding an edge while there is another way, or none. */
export const BOT_PATIENCE = { stuck: 0.75, avoiding: 30, waiting: 3 };

/** A rescue cannot wait for later frames, so it is short, and looks only this many tiles around. */
export const RESCUE = { ticks: 2500, reach: 14 };

/** With no plan after so many frames, a bot walks toward its goal, and looks this many footholds ahead. */
export const STROLL = { after: 10, ahead: 6 };

/** How many misses of its edge a `circle` and a `failedDetour` count as. */
export const MISSES = { circle: 2, failedDetour: 4 };

/** When it gives a way up. */
export const FAILURES = {
  /** Ticks on an edge by its misses: after one it is tried again, then it is dearer, and at last out of the question. */
  surcharges: [0, 0, 400, 1500, Infinity],
  /** After so many of its own routes have failed in a row, it keeps to the map. */
  mostRoutes: 4,
  /** An errand is given up when this many of its routes in a row have been followed to their end in vain. */
  mostRepeats: 5,
  /** In another engine a route is checked this many legs ahead. */
  legsAhead: 6,
};

/** A bot's own search. */
export const OWN_SEARCH = {
  /** After so many frames of it, a bot leaves its search to the map if it can get at least so many tiles nearer meanwhile. */
  slowAfter: 20,
  worthGoing: 3,
  /** How often a route that came too late is searched for again. */
  mostRestarts: 5,
  /** Where things move, a failure is believed for so many frames, and one more for each `ticksPerFrameBelieved`. */
  leastBelieved: 60,
  ticksPerFrameBelieved: 20,
};
