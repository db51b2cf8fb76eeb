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

/** Below this share of its top speed, a bot would rather slide to a stop than press against its run. */
export const JOG = 0.35;

/** How a running bot looks ahead. All is in ticks unless it says otherwise. */
export const RUNNING = {
  /** How far it looks. It looks again when half of that is left. */
  horizon: 100,
  /** The weight of the ticks that are left against those that are gone. */
  greed: 1.15,
  /** What a change of direction, and a press of jump or dash, count as. */
  turn: 10,
  leap: 2,
  noSprint: 15,
  /** Of the ticks by which a flight outlasts a run of its length, this share is expected to be lost. */
  flightShare: 0.9,
  /** In choosing where on a platform to land, this share of the time to run there counts. */
  aimShare: 0.5,
  /** Added for each flight to a platform that has failed, and for each that has been tried from one take-off. */
  doubt: 0.5,
  retry: 1.5,
  /** A platform that is farther from the goal by so much is not flown to, and a run must gain at least so much. */
  worse: 30,
  leastGain: 3,
  /** In tiles: it looks no further once braking would stop it no more than this short of its stop, or past it. */
  pullUp: { short: 1.5, past: 0.15 },
  /** In tiles, and as a share of top speed: a body this near to a step's start may try it. */
  astray: { tiles: 0.1, speed: 0.06 },
  /** A step that ends this many tiles from where it should has failed badly. */
  farOff: 2.5,
  /** A run still serves once the goal has moved, if it gains less by no more than this share. */
  lessGain: 0.1,
  /** A landing nearer than so many tiles to an edge costs so many ticks for each tile nearer. */
  brink: { tiles: 0.9, ticks: 22 },
  /** The sketch is rough, so even in our own world a step must work for a body that differs by this share. */
  exactTolerance: 0.01,
  /** After so many misses, or looks with no headway, it goes from rest to rest for `pause` seconds. */
  mostSetbacks: 4,
  pause: 4,
  /** In ticks of a sketch: the most for one look, as many as take the time of a real tick, and a piece of other work. */
  mostWork: 12_000,
  workPerTick: 15,
  workOfThought: 8,
};

/** More than `least` running bots share `ticksForOne` divided by their number in a frame: a thousand have 15 ticks. */
export const CROWD = { least: 50, ticksForOne: 15_000 };

/** A chaser's leap into its target's path. All is in ticks unless it says otherwise. */
export const POUNCE = {
  /** It is tried within so many tiles, this often for one flight of the target's, and at most this often for a new one. */
  within: 14,
  every: 6,
  least: 2,
  /** The delays after which a jump is tried, and a dash or a drop. */
  jumpsAfter: [0, 6, 12, 20, 30],
  othersAfter: [0, 10],
  /** It looks this far ahead, takes a target to stay so long where it lands, and holds its course so long past a touch. */
  longest: 70,
  linger: 3,
  overstay: 2,
  longestFall: 150,
  /** A meeting must overlap by so many tiles. */
  bite: 0.1,
  /** The soonest so many are played to their landings, which must be this near to the target's, since it may dodge. */
  mostTried: 3,
  wayBack: 240,
  /** The most seconds by which it leads a target that runs. */
  lead: 1,
};

/**
 * A chaser keeps to its goal while that is `least` ticks off or more, and the target is within these shares of that time
 * from it: as the crow flies, and by the way back to it.
 */
export const STEADY = { least: 45, across: 0.5, back: 0.7 };

/** Chasers of one target. */
export const PACK = {
  /** They keep so many of their own widths apart, and the nearest overlap the target by so many tiles. */
  spacing: 1.25,
  overlap: 0.3,
  /** A target that goes this many tiles has moved on, and so many places on each side of it are given out. */
  stirring: 0.25,
  mostPlaces: 8,
  /** One gives way for so many ticks at a time. Once it has used up its `patience`, only for that share of its time. */
  wait: { ticks: 3, share: 0.05 },
  patience: 1200,
  /** Of the first so many, every second one looks for another way if it has `company` within so many tiles. */
  elders: 8,
  company: 8,
  /** That way is longer by at most this, and is its `own` for that share of the best. With none, it looks again after `rethink` seconds. */
  detour: { share: 1.5, ticks: 45, own: 0.2 },
  rethink: 2,
};

/** Where a bot flees to. All is in ticks unless it says otherwise. */
export const REFUGE = {
  /** It runs this many tiles farther than it must, so that it does not stop and start at each step of the threat. */
  margin: 1,
  /** Each tile from the threat, up to the distance asked for, is worth so much, and its own time counts by this share. */
  ticksPerTile: 1000,
  effort: 0.5,
  /** It looks this far for room. Two ways make a loop if each is this long from where they part. */
  farthest: 600,
  loop: 60,
  /** What looking for a loop at one foothold is charged as. */
  ticksPerLook: 0.5,
};
