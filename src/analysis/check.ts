import type { Expectation } from '../formats/config/config-schema.js';
import { type Level, TARGET_KINDS } from '../level/level.js';
import type { Effort } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { Profile } from '../sim/profile/profile.js';
import { abilitySets } from './abilities/ability-sets.js';
import { findSkips, mayHaveSkips } from './abilities/skips.js';
import { seekAny, verdictOn } from './check-route.js';
import { collect } from './collect/collecting.js';
import { judgeExpectations, subjectOf } from './expectations.js';
import { cover } from './explore/cover.js';
import { varyContexts } from './explore/vary-contexts.js';
import { everythingIn } from './explore/wanted.js';
import { Inquiry, mayHold, thingsOf } from './inquiry.js';
import { coverageFindings } from './reach/coverage-findings.js';
import { reachFindings } from './reach/out-of-reach.js';
import { editBetween } from './recheck/edit.js';
import { type Memory, type Recalled, recall } from './recheck/recall.js';
import { type CheckResult, type FootholdResult, SEVERITIES, type TargetResult } from './result.js';
import type { Sections } from './sections.js';
import { findTraps } from './softlocks/find-traps.js';
import { Homeward } from './softlocks/homeward.js';
import { describeTraps } from './softlocks/trap-findings.js';
import { judgeDifficulty } from './timing/difficulty.js';

export { checkRoute } from './check-route.js';

/** How hard `check` tries, and what it looks for beside the verdicts. */
export interface CheckOptions {
  /** The budget of the searches: `normal` if absent. */
  readonly effort?: Effort;
  /** False for the verdicts alone. */
  readonly findings?: boolean;
  /** Whether to look for fixes, and for ability sets and skips. Both are on at the deep effort only, unless given. */
  readonly fixes?: boolean;
  readonly abilities?: boolean;
  /** Claims to judge, as in a config's `expect`. */
  readonly expect?: readonly Expectation[];
  /** Named parts of the level, as in a config's `sections`. */
  readonly sections?: Sections;
  /** The map's objects that were given no role, for findings to name. */
  readonly objects?: readonly string[];
}

type Verdicts = Pick<CheckResult, 'verdict' | 'targets' | 'footholds'>;
type Play = Pick<CheckResult, 'findings' | 'difficulty'>;

function footholdsOf(inquiry: Inquiry): FootholdResult[] {
  const { cols, rows } = inquiry.level.grid;
  // The top of the outer wall is no part of the level, unless the player gets there.
  const isInside = ({ cell: [col, row], platform }: Foothold) =>
    col >= 0 && col < cols && row >= 0 && row < rows && !platform.collider.thing.outside;
  const counted = inquiry.terrain.footholds.lasting.filter((one) => inquiry.atlas.firstAt[one.id] || isInside(one));
  return counted.map((foothold) => ({
    cell: foothold.cell,
    feet: [foothold.x, foothold.y],
    verdict: inquiry.atlas.firstAt[foothold.id]
      ? 'reachable'
      : mayHold(inquiry.bound, foothold)
        ? 'unknown'
        : 'unreachable',
  }));
}

function bestVerdictOf(targets: readonly TargetResult[]): CheckResult['verdict'] {
  const isAny = (verdict: string) => targets.some((target) => target.kind === 'goal' && target.verdict === verdict);
  return (['reachable', 'unknown', 'unreachable'] as const).find(isAny) ?? 'no-goal';
}

/** What can go wrong in play: traps, collectibles that rule each other out, and narrow timing. */
function judgePlay(inquiry: Inquiry, isWon: boolean, { expect = [] }: CheckOptions, recalled: Recalled | undefined) {
  const homeward = isWon || inquiry.goals.length === 0 ? new Homeward(inquiry) : undefined;
  if (isWon) varyContexts(inquiry);
  const { traps = [], unjudged = [] } = homeward ? findTraps(inquiry, homeward) : {};
  const lost = homeward && describeTraps(inquiry, homeward, traps);
  const collecting = collect(inquiry, isWon ? homeward : undefined, recalled?.tour);
  const minWindow = Math.max(0, ...expect.map((expectation) => expectation.minWindow ?? 0));
  const timings = recalled?.timings ?? new Map();
  const timing = isWon ? judgeDifficulty(inquiry, { minWindow, timings }) : undefined;
  const play = {
    findings: [lost, collecting, timing].flatMap((part) => part?.findings ?? []),
    areas: lost?.areas ?? [],
    unjudged: new Set(unjudged.flatMap(({ platform }) => platform.footholds)).size,
    tour: collecting?.tour,
    difficulty: timing?.difficulty,
  };
  return { play, memory: { inquiry, timings, tour: collecting } };
}

/** A target that the config expects to be out of reach, and that is, needs no warning. */
function unexpected(
  { level }: Inquiry,
  targets: readonly TargetResult[],
  { expect = [], sections = {} }: CheckOptions,
) {
  const meant = new Set(
    expect.flatMap(({ unreachable, without }) =>
      unreachable && !without?.length ? subjectOf(level, unreachable, sections).groups.flat() : [],
    ),
  );
  return targets.filter(
    ({ thing, kind, verdict }) => kind === 'goal' || verdict !== 'unreachable' || !meant.has(thing),
  );
}

function findingsOf(inquiry: Inquiry, verdicts: Verdicts, play: Play, options: CheckOptions) {
  const { goals, effort } = inquiry;
  const { targets, footholds, verdict } = verdicts;
  const {
    fixes = effort === 'deep',
    abilities: withAbilities = effort === 'deep',
    sections = {},
    objects = [],
    expect = [],
  } = options;
  const abilities = withAbilities ? abilitySets(inquiry, targets) : undefined;
  const goalSets = abilities?.find(({ thing }) => goals.includes(thing));
  const expected = judgeExpectations(inquiry, expect, { targets, difficulty: play.difficulty, sections });
  const findings = [
    ...reachFindings(inquiry, unexpected(inquiry, targets, options), { fixes, objects }),
    ...play.findings,
    ...(verdict === 'no-goal' ? coverageFindings(footholds) : []),
    ...(goalSets ? findSkips(inquiry, sections, goalSets) : []),
    ...expected.findings,
  ].sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
  const notRun = [
    ...(!fixes && findings.some(({ shortfall }) => shortfall) ? (['fixes'] as const) : []),
    ...(!withAbilities && verdict === 'reachable' && mayHaveSkips(inquiry, sections) ? (['abilities'] as const) : []),
  ];
  return { findings, abilities, expectations: expected.results, notRun };
}

function inquire(
  inquiry: Inquiry,
  options: CheckOptions,
  recalled?: Recalled,
): { result: CheckResult; memory: Memory } {
  const { level, profile, goals, atlas } = inquiry;
  const won = goals.length > 0 && atlas.touches.get(seekAny(inquiry, goals));
  if (won && thingsOf(level, ...TARGET_KINDS).some((thing) => !atlas.touches.has(thing))) inquiry.noteTouchesOn(won);
  cover(inquiry, recalled?.wanted ?? everythingIn(inquiry));
  const searched = inquiry.spent;
  const isWon = goals.some((goal) => atlas.touches.has(goal));
  const judged = options.findings === false ? undefined : judgePlay(inquiry, isWon, options, recalled);
  const targets = thingsOf(level, ...TARGET_KINDS).map((thing) => verdictOn(inquiry, thing, searched));
  const verdicts = { verdict: bestVerdictOf(targets), targets, footholds: footholdsOf(inquiry) };
  const findings = judged
    ? { ...judged.play, ...findingsOf(inquiry, verdicts, judged.play, options) }
    : { findings: [], areas: [] };
  return {
    result: { level, profile, ...verdicts, ...findings, spent: { ticks: inquiry.spent, budget: inquiry.budget } },
    memory: judged?.memory ?? { inquiry, timings: new Map(), tour: undefined },
  };
}

/** A verdict for every target and foothold of a level, and what a designer should know of it. */
export function check(level: Level, profile: Profile, options: CheckOptions = {}): CheckResult {
  return inquire(new Inquiry(level, profile, options.effort ?? 'normal'), options).result;
}

/** Mended routes wander, and old actions keep old levels in memory, so every so many checks begin afresh. */
const MOST_RECHECKS = 24;

/**
 * Checks one level again and again as it is edited. After a small edit it replays its earlier proofs and searches only
 * for what they no longer show. The verdicts rest on the same kind of proof as those of `check`; routes may differ.
 */
export class Checker {
  private last: { readonly memory: Memory; readonly settings: string; readonly rechecks: number } | undefined;

  check(level: Level, profile: Profile, options: CheckOptions = {}): CheckResult {
    const { effort = 'normal', expect } = options;
    const settings = JSON.stringify([profile, effort, expect]);
    const last = this.last?.settings === settings && this.last.rechecks < MOST_RECHECKS ? this.last : undefined;
    // What is recorded of a player's jumps is kept by the profile's identity.
    const inquiry = new Inquiry(level, last?.memory.inquiry.profile ?? profile, effort);
    const edit = last && editBetween(last.memory.inquiry.level, level);
    const { result, memory } = inquire(inquiry, options, edit && recall(inquiry, last.memory, edit));
    this.last = { memory, settings, rechecks: edit ? last.rechecks + 1 : 0 };
    return result;
  }
}
