// What each part of a check may spend, in ticks at the normal effort unless it says otherwise.

/** Most routes are found within this many ticks, and then the bound is never computed. */
export const HEAD_START = { ticks: 4000, perFoothold: 12, withRope: 48 };

/** The ticks without a discovery after which what is missing is looked at closely, the bound is refined, and it is given up. */
export const COVER_PATIENCE = {
  brief: 400,
  stubborn: 8000,
  refine: 80_000,
  footholds: { least: 30_000, each: 12_000, most: 150_000 },
  targets: 200_000,
};

/**
 * The ticks for getting to a patch, how many patches may be tried in vain, and how many footings before the nearest
 * to begin.
 */
export const MEND_TRIES = {
  brief: { approach: 1200, failures: 6, back: 0 },
  stubborn: { approach: 12_000, failures: 3, back: 4 },
} as const;

/** Looking for what the first searches missed. */
export const EXPLORE = {
  /** For each missing thing of a patch, once that has been got to. */
  ticksEach: 60,
  /** A level of more cells than this is allowed failures in proportion. */
  ordinaryLevel: 4000,
  /** Missing things within so many tiles are one patch. */
  patch: 3,
  /** Without a new place, for a run that leaves a key behind; and how many keys are left, one at a time. */
  carelessPatience: 3000,
  mostLeftBehind: 8,
};

/** The ticks of a search for somewhere to die, and how many of the places that it finds are tried. */
export const SEEKING_DEATH = { ticks: 4000, places: 8 };

/** The ticks for all the glances, for each foothold, and for all the longer searches. */
export const TRAP_BUDGET = { glances: 1000, searches: 300_000, detour: 20_000 };

/** Asking whether a place leads to a goal. */
export const WAY_HOME = {
  /** A short look, which settles nearly every place; then rounds of a search with all means. */
  glance: { slice: 20, ticks: 1500 },
  search: { rounds: 3, ticks: 20_000 },
  /** How far back in the queue a leap goes if it is not known to bring the player home. */
  astray: 60,
};

/** The ticks for one search of a probe and for all of them, and how many stones one run uses up. */
export const PROBE = { ticks: 3000, inAll: 150_000, stones: 12, moments: 6 };

/** The tour. */
export const TOUR = {
  /** For all of it, and for one leg, which is tried from so many take-offs. */
  budget: { ticks: 100_000, perCollectible: 2000 },
  leg: { ticks: 4000, perFoothold: 8, attempts: 3, landing: 2000 },
  /** The ticks after which no further tour is begun. They do not grow with the level, since each tour does. */
  retryTicks: 40_000,
  /** The next is the nearest of this many that are soonest from the start, so that a tour seldom leaves one behind. */
  lookAhead: 8,
  /** Collectibles farther apart than this, in tiles, are not one row. */
  rowGap: 6,
};

/** The most forgiving route. */
export const FORGIVING = {
  /** For all of it; for a way round one move, `near` and `far`; and for a route of gentle leaps. */
  budget: { ticks: 150_000, perFoothold: 200, near: 1500, far: 15_000, gentle: 2000, gentlePerFoothold: 20 },
  /** The places before and after a narrow move between which a way round it is looked for. */
  span: 2,
  /** A leap that asks for less than this share of the player's reach is gentle. Others go back in a search's queue. */
  gentle: { strain: 0.4, doubt: 1500 },
};

/** After an edit: for one search across a break in a run, and for all of them. */
export const BRIDGE = { ticks: 300, inAll: 5000 };

/** For the goal with fewer abilities, and for one skip. */
export const WHAT_IF = {
  abilities: 30_000,
  skip: 40_000,
};

/** The ticks of a first look for an exit of a room, of a search for one that is not ruled out, and for any way out. */
export const ROOM_WAY = { glance: 1000, out: 5000, ticks: 30_000 };
/** The difficulty score. Its weights are fitted to how often the novice persona fails. */
export const SCORE = {
  /** In seconds: the standard deviation of a take-off and of a landing, and how long a beginner runs on after that. */
  takeOffError: 0.1,
  landingError: 0.25,
  overrun: 0.35,
  /** A gap within so many tiles of a plain jump's reach is taken to need an air jump or a dash, if there is one. */
  spare: 0.3,
  /** For a missed take-off and a missed landing, whatever comes of it. */
  takeOff: 0.35,
  landing: 0.05,
  /** Where it does harm: for falling short, running on, leaving a narrow ledge, and needing a second press in the air. */
  short: 0.2,
  long: 0.2,
  cramped: 0.12,
  secondPress: 0.55,
  /** For an enemy by the route, and a second of play. */
  enemy: 0.025,
  second: 0.005,
};
