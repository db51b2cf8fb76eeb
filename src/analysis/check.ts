import type { Expectation } from '../formats/config/config-schema.js';
import { type Level, TARGET_KINDS, thingsOf } from '../level/level.js';
import type { Effort } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { Move } from '../planner/plan-action.js';
import type { Profile } from '../sim/profile/profile.js';
import { abilitySets } from './abilities/ability-sets.js';
import { findSkips, mayHaveSkips } from './abilities/skips.js';
import { findUnneeded } from './abilities/unneeded.js';
import { CheckContext, mayHold } from './check-context.js';
import { seekAny, verdictOn } from './check-route.js';
import { collect } from './collect/collecting.js';
import { judgeExpectations, subjectOf } from './expectations.js';
import { cover } from './explore/cover.js';
import { coverAfterRespawns } from './explore/respawns.js';
import { varyContexts } from './explore/vary-contexts.js';
import { everythingIn } from './explore/wanted.js';
import { humanRoute } from './human-route.js';
import { coverageFindings } from './reach/coverage-findings.js';
import { reachFindings } from './reach/out-of-reach.js';
import { blockedTeleporterFindings } from './reach/teleporters.js';
import type { Workings } from './recheck/memory.js';
import type { Recalled } from './recheck/recall.js';
import { bestGoalOf, type CheckResult, type FootholdResult, SEVERITIES, type TargetResult } from './result.js';
import { withGame } from './rooms/judge-game.js';
import type { Sections } from './sections.js';
import { findTraps } from './softlocks/find-traps.js';
import { GoalReachability } from './softlocks/goal-reachability.js';
import { probeTraps } from './softlocks/probes.js';
import { describeTraps } from './softlocks/trap-findings.js';
import { judgeDifficulty } from './timing/difficulty.js';

/** How hard `check` tries, and what it looks for beside the verdicts. */
export interface CheckOptions {
  /** The budget of the searches: `normal` if absent. */
  readonly effort?: Effort;
  /** The moves to plan with, `BUILT_IN_MOVES` if absent. */
  readonly moves?: readonly Move[];
  /** False for the verdicts alone. */
  readonly findings?: boolean;
  /** Whether to look for fixes, and for ability sets and skips. Both are on at the deep effort only, unless given. */
  readonly fixes?: boolean;
  readonly abilities?: boolean;
  /** Whether to glance for a route to the goal that a person can play. */
  readonly human?: boolean;
  /** Whether to name the lifts, springs, keys and pickups that nothing needs. */
  readonly unneeded?: boolean;
  /** Claims to judge, as in a config's `expect`. */
  readonly expect?: readonly Expectation[];
  /** Named parts of the level, as in a config's `sections`. */
  readonly sections?: Sections;
  /** The map's objects that were given no role, for findings to name. */
  readonly objects?: readonly string[];
  /** Told what the check turns to next, in a few words. */
  readonly onStage?: (stage: string) => void;
}

type Verdicts = Pick<CheckResult, 'verdict' | 'targets' | 'footholds'>;
type Play = Pick<CheckResult, 'findings' | 'difficulty'>;

function footholdsOf(checking: CheckContext): FootholdResult[] {
  const { cols, rows } = checking.level.grid;
  // The top of the outer wall is no part of the level, unless the player gets there.
  const isInside = ({ cell: [col, row], platform }: Foothold) =>
    col >= 0 && col < cols && row >= 0 && row < rows && !platform.collider.thing.outside;
  const counted = checking.planning.footholds.lasting.filter((one) => checking.reach.firstAt[one.id] || isInside(one));
  return counted.map((foothold) => ({
    cell: foothold.cell,
    feet: [foothold.x, foothold.y],
    verdict: checking.reach.firstAt[foothold.id]
      ? 'reachable'
      : mayHold(checking.bound, foothold)
        ? 'unknown'
        : 'unreachable',
  }));
}

function bestVerdictOf(targets: readonly TargetResult[]): CheckResult['verdict'] {
  const isAny = (verdict: string) => targets.some((target) => target.kind === 'goal' && target.verdict === verdict);
  return (['reachable', 'unknown', 'unreachable'] as const).find(isAny) ?? 'no-goal';
}

/** What can go wrong in play: traps, collectibles that rule each other out, and narrow timing. */
function judgePlay(
  checking: CheckContext,
  isWon: boolean,
  { expect = [] }: CheckOptions,
  recalled: Recalled | undefined,
) {
  const isWonAlive = checking.goals.some((goal) => checking.reach.touches.get(goal)?.state.deaths === 0);
  const reachability = isWon || checking.goals.length === 0 ? new GoalReachability(checking) : undefined;
  if (isWon) varyContexts(checking);
  const { traps = [], unjudged = [] } = reachability ? findTraps(checking, reachability) : {};
  const probed = reachability && isWon ? probeTraps(checking, reachability) : [];
  const lost = reachability && describeTraps(checking, reachability, [...probed, ...traps]);
  // A tour of a whole game that cannot be won is dear, and tells little.
  const isBlocked = checking.level.rooms && checking.goals.length > 0 && !isWon;
  const collecting = isBlocked ? undefined : collect(checking, isWonAlive ? reachability : undefined, recalled?.tour);
  const minWindow = Math.max(0, ...expect.map((expectation) => expectation.minWindow ?? 0));
  const timings = recalled?.timings ?? new Map();
  const timing = isWonAlive ? judgeDifficulty(checking, { minWindow, timings }) : undefined;
  const play = {
    findings: [lost, collecting, timing].flatMap((part) => part?.findings ?? []),
    areas: lost?.areas ?? [],
    unjudged: new Set(unjudged.flatMap(({ platform }) => platform.footholds)).size,
    tour: collecting?.tour,
    difficulty: timing?.difficulty,
  };
  return { play, workings: { timings, tour: collecting, reachability } };
}

/** A target that the config expects to be out of reach is judged by that expectation alone. */
function unexpected(
  { level }: CheckContext,
  targets: readonly TargetResult[],
  { expect = [], sections = {} }: CheckOptions,
) {
  const meant = new Set(
    expect.flatMap(({ unreachable, without }) =>
      unreachable && !without?.length ? subjectOf(level, unreachable, sections).groups.flat() : [],
    ),
  );
  return targets.filter(({ thing, verdict }) => verdict === 'reachable' || !meant.has(thing));
}

function findingsOf(checking: CheckContext, verdicts: Verdicts, play: Play, options: CheckOptions) {
  const { goals, effort } = checking;
  const { targets, footholds, verdict } = verdicts;
  const {
    fixes = effort === 'deep',
    abilities: withAbilities = effort === 'deep',
    sections = {},
    objects = [],
    expect = [],
  } = options;
  const abilities = withAbilities ? abilitySets(checking, targets) : undefined;
  const goalSets = abilities?.find(({ thing }) => goals.includes(thing));
  const expected = judgeExpectations(checking, expect, { targets, difficulty: play.difficulty, sections });
  const findings = [
    ...reachFindings(checking, unexpected(checking, targets, options), { fixes, objects }),
    ...blockedTeleporterFindings(checking),
    ...play.findings,
    ...(verdict === 'no-goal' ? coverageFindings(checking.level, footholds) : []),
    ...(goalSets ? findSkips(checking, sections, goalSets) : []),
    ...(options.unneeded ? findUnneeded(checking, targets) : []),
    ...expected.findings,
  ].sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
  const notRun = [
    ...(!fixes && findings.some(({ shortfall }) => shortfall) ? (['fixes'] as const) : []),
    ...(!withAbilities && verdict === 'reachable' && mayHaveSkips(checking, sections) ? (['abilities'] as const) : []),
  ];
  return { findings, abilities, expectations: expected.results, notRun };
}

export function inquire(
  checking: CheckContext,
  options: CheckOptions,
  recalled?: Recalled,
): { result: CheckResult; workings: Workings } {
  const { level, profile, goals, reach } = checking;
  if (goals.length > 0) seekAny(checking, goals);
  options.onStage?.('exploring');
  cover(checking, recalled?.wanted ?? everythingIn(checking));
  coverAfterRespawns(checking, everythingIn(checking));
  const searched = checking.spent;
  const isWon = goals.some((goal) => reach.touches.has(goal));
  options.onStage?.('judging traps and timing');
  const judged = options.findings === false ? undefined : judgePlay(checking, isWon, options, recalled);
  options.onStage?.('confirming the verdicts');
  const targets = thingsOf(level, ...TARGET_KINDS).map((thing) => verdictOn(checking, thing, searched));
  const verdicts = { verdict: bestVerdictOf(targets), targets, footholds: footholdsOf(checking) };
  const findings = judged
    ? { ...judged.play, ...findingsOf(checking, verdicts, judged.play, options) }
    : { findings: [], areas: [] };
  const goal = options.human ? bestGoalOf(verdicts) : undefined;
  const human = goal && { human: humanRoute(checking, goal.route, goal.thing, 'glance') };
  const result = {
    level,
    profile,
    ...verdicts,
    ...findings,
    ...human,
    spent: { ticks: checking.spent, budget: checking.budget },
  };
  return {
    result: judged ? withGame(checking, result, options.onStage) : result,
    workings: judged?.workings ?? {},
  };
}

/** A verdict for every target and foothold of a level, and what a designer should know of it. */
export function check(level: Level, profile: Profile, options: CheckOptions = {}): CheckResult {
  return inquire(new CheckContext(level, profile, options.effort ?? 'normal', options.moves), options).result;
}
