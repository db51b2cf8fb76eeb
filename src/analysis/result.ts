import type { Shortfall } from '../bound/bound.js';
import type { HeldInput } from '../game/input.js';
import type { Ability, Cell, Level, Point, TargetKind } from '../level/level.js';
import type { Route, RouteStep } from '../planner/route.js';
import type { Profile } from '../sim/profile/profile.js';

/** `reachable` comes with inputs that replay, and `unreachable` with a proof. All else is `unknown`. */
export type Verdict = 'reachable' | 'unreachable' | 'unknown';

export type { RouteStep, Shortfall };

/** Buttons by a user's game's own names, held for some of its ticks. `aim` is in radians. */
export interface GameInput {
  readonly ticks: number;
  readonly buttons: readonly string[];
  readonly aim?: number;
}

/** A run in a user's game, which our own physics cannot play again. */
export interface GamePlay {
  readonly inputs: readonly GameInput[];
  /** The body's centre before the first tick and after each, drawn straight between the ticks that were seen. */
  readonly trace: readonly Point[];
  readonly steps: readonly RouteStep[];
}

/** A verdict with what backs it. `spent` is in simulated ticks. */
export type Answer =
  | { readonly verdict: 'reachable'; readonly route: Route; readonly inGame?: GamePlay }
  | { readonly verdict: 'unreachable'; readonly shortfall: Shortfall }
  | { readonly verdict: 'unknown'; readonly spent: number };

/** The verdict on a goal, collectible, checkpoint, key or pickup. */
export type TargetResult = {
  readonly kind: TargetKind;
  /** Its index among the level's things. */
  readonly thing: number;
  readonly cell: Cell;
} & Answer;

/** The verdict on one place where the player could stand. */
export interface FootholdResult {
  readonly cell: Cell;
  readonly feet: Point;
  readonly verdict: Verdict;
}

/** From the worst to the mildest. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Whether a finding of one severity fails a run that is set to fail on another, or `never`. */
export function fails(severity: Severity, failOn: Severity | 'never' = 'error'): boolean {
  return failOn !== 'never' && SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn);
}

export type FindingKind =
  | `${'unreachable' | 'unknown'}-${TargetKind}`
  | `${'unreachable' | 'unknown'}-room`
  | 'door-to-nowhere'
  | 'key-behind-its-door'
  | 'no-goal'
  | 'unreachable-area'
  | 'softlock'
  | 'dead-end'
  | 'one-way'
  | 'fatal-collectible'
  | 'late-collectible'
  | 'exclusive-collectibles'
  | 'tight-jump'
  | 'no-human-route'
  | 'blocked-teleporter'
  | 'skip'
  | 'unneeded'
  | 'expectation';

/** A change after which a route was found and replayed. */
export type Fix =
  | { readonly change: 'add-tile' | 'remove-tile'; readonly cell: Cell }
  | { readonly change: 'set-figure'; readonly key: string; readonly from: number; readonly to: number };

/** Something that a designer should know of a level, with its place and a sentence. */
export interface Finding {
  readonly kind: FindingKind;
  readonly severity: Severity;
  /** The first is the place to look at. */
  readonly cells: readonly Cell[];
  readonly message: string;
  /** False for what is only suspected. Absent where there is nothing to prove. */
  readonly proved?: boolean;
  /** Inputs from the start that show it. They may go on through a death. */
  readonly inputs?: readonly HeldInput[];
  /** The player that plays them, where that is not the result's own: one without the dash, say. */
  readonly profile?: Profile;
  /** The miss that causes it. `at` is the ledge or the target that is missed. */
  readonly shortfall?: Shortfall & { readonly at: Cell };
  readonly fixes?: readonly Fix[];
  /** Objects of the map that were given no role, one of which may be the way in. */
  readonly objects?: readonly string[];
  /** A timing window, in ticks. */
  readonly window?: number;
}

/**
 * Footholds with no way on. In a `softlock` not even dying helps; in a `dead-end` dying is the only way on; and in a
 * level with no goal, a `one-way` area has no way back to the start.
 */
export interface LostArea {
  readonly kind: 'softlock' | 'dead-end' | 'one-way';
  readonly proved: boolean;
  readonly cells: readonly Cell[];
}

/** One move of the most forgiving route. */
export interface TimedMove {
  readonly moves: readonly string[];
  readonly from: Cell;
  readonly to: Cell;
  /** On how many ticks in a row it can be begun and still work, up to the difficulty's `widest`. */
  readonly window: number;
  /** For a swing, a bounce or a chain of wall jumps: the window is that of one way to fly it, and another may be wider. */
  readonly rough?: true;
}

/** How hard the most forgiving route is, for ranking levels. It has no unit. */
export interface DifficultyScore {
  readonly score: number;
  /** They add up to the score: for narrow windows, for those where a miss kills, for enemies by the route, and for its time. */
  readonly parts: Readonly<Record<'windows' | 'misses' | 'enemies' | 'length', number>>;
  /** The score so far, after each move. */
  readonly curve: readonly { readonly cell: Cell; readonly seconds: number; readonly score: number }[];
}

export interface Difficulty extends DifficultyScore {
  readonly moves: readonly TimedMove[];
  /** The move with the narrowest window, if any is under `widest`. */
  readonly hardest?: TimedMove;
  /** Windows are measured no further than this many ticks. */
  readonly widest: number;
}

/** A route with no short input and no narrow window, and its narrowest; or the move that the search could not pass. */
export type HumanRoute =
  | { readonly found: true; readonly route: Route; readonly inGame?: GamePlay; readonly window: number }
  | { readonly found: false; readonly from: Cell; readonly to: Cell };

/** One run that takes as many collectibles as could be fitted in, and then makes for a goal. */
export interface Tour {
  /** Indices among the level's things, in the order of their taking. */
  readonly takes: readonly number[];
  /** Whether it ends at a goal. */
  readonly wins: boolean;
  readonly ticks: number;
  readonly inputs: readonly HeldInput[];
}

export interface AbilitySets {
  /** The target's index among the level's things. */
  readonly thing: number;
  /** The smallest sets with which a route was found. */
  readonly enough: readonly (readonly Ability[])[];
  /** Whether every set that holds none of them is proved to fall short. */
  readonly proved: boolean;
}

export interface ExpectationResult {
  /** What was expected, in words. */
  readonly claim: string;
  readonly outcome: 'met' | 'broken' | 'undecided';
}

/** What a player can bring from another room. */
export type Need = { readonly key: string } | { readonly ability: Ability } | { readonly signal: string };

/** From rest at an entrance of a room to one of its exits. `proved` says that none of its needs can be done without. */
export type Way =
  | { readonly verdict: 'reachable'; readonly route: Route; readonly needs: readonly Need[]; readonly proved: boolean }
  | { readonly verdict: 'unreachable' | 'unknown' };

/** Whether a run from the game's start gets into a room: the soonest that was found, and what it has gained by then. */
export type RoomVisit =
  | {
      readonly verdict: 'reachable';
      readonly ticks: number;
      readonly inputs: readonly HeldInput[];
      readonly holding: readonly Need[];
    }
  | { readonly verdict: 'unreachable' | 'unknown' };

/** Other rooms are given by index. An exit with no `to` is a goal, and an entrance with no `from` is the game's start. */
export type RoomResult = RoomVisit & {
  readonly exits: readonly { readonly to?: number; readonly name?: string; readonly cell: Cell }[];
  /** Each has a way for each exit. */
  readonly entrances: readonly { readonly from?: number; readonly cell: Cell; readonly ways: readonly Way[] }[];
};

/** Whether a game can be won without an ability that it gives out. */
export interface AbilityUse {
  readonly ability: Ability;
  readonly use: 'needed' | 'skippable' | 'unknown';
}

/** All that is known about one level and one player, as plain data. */
export interface CheckResult {
  readonly level: Level;
  readonly profile: Profile;
  /** Set where a user's game did the proving. The profile is then only the nearest to its player. */
  readonly provedIn?: 'game';
  /** The best of the goals' verdicts. */
  readonly verdict: Verdict | 'no-goal';
  readonly targets: readonly TargetResult[];
  readonly footholds: readonly FootholdResult[];
  /** The worst first. */
  readonly findings: readonly Finding[];
  readonly areas: readonly LostArea[];
  /** Reachable footholds for which the effort found neither a way on nor a reason to doubt one. */
  readonly unjudged?: number;
  /** Absent unless a goal is reachable. */
  readonly difficulty?: Difficulty;
  /** Absent unless asked for, and a goal is reachable. */
  readonly human?: HumanRoute;
  /** Absent unless a collectible is reachable. */
  readonly tour?: Tour;
  /** Absent unless asked for. */
  readonly abilities?: readonly AbilitySets[];
  readonly expectations?: readonly ExpectationResult[];
  /** For a level of several rooms. They are in the order of the level's own. */
  readonly game?: { readonly rooms: readonly RoomResult[]; readonly abilities: readonly AbilityUse[] };
  /** The dearer analyses that would have something to say, but were not asked for. */
  readonly notRun?: readonly ('fixes' | 'abilities')[];
  /** The ticks that were simulated in all, and the most that the effort allows one search. */
  readonly spent: { readonly ticks: number; readonly budget: number };
}

export type ReachedTarget = Extract<CheckResult['targets'][number], { verdict: 'reachable' }>;

/** The goal whose route a report shows: an unhurt one before any other, then the quickest. */
export function bestGoalOf(result: Pick<CheckResult, 'targets'>): ReachedTarget | undefined {
  return result.targets
    .filter((target): target is ReachedTarget => target.kind === 'goal' && target.verdict === 'reachable')
    .sort(
      (a, b) =>
        (a.route.deaths ?? 0) - (b.route.deaths ?? 0) ||
        Number(a.route.hurt) - Number(b.route.hurt) ||
        a.route.ticks - b.route.ticks,
    )[0];
}

/** The goal whose route `route` gives. It gives none if a person's route was asked for and not found. */
export function routeGoalOf(result: CheckResult): ReachedTarget | undefined {
  return result.human?.found === false ? undefined : bestGoalOf(result);
}
