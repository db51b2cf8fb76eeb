import type { Expectation } from '../formats/config/config-schema.js';
import { counted, nearestWord, quote } from '../formats/wording.js';
import { InputError } from '../level/input-error.js';
import { type Box, type Cell, isTargetKind, type Level, TARGET_KINDS, type Thing, thingsOf } from '../level/level.js';
import { cellOfThing, sweptBoundsOf } from '../level/places.js';
import type { Profile } from '../sim/profile/profile.js';
import type { CheckContext } from './check-context.js';
import { reachAny } from './check-route.js';
import type { Difficulty, ExpectationResult, Finding, TargetResult } from './result.js';
import { boxOfCells, type Sections } from './sections.js';
import { judgeDifficulty } from './timing/difficulty.js';
import { barring, whatIf, withoutAbilities } from './what-if.js';
import { capital, cellText, joined, moveText, windowText } from './words.js';

/** What an expectation speaks of: targets, or else a stretch of space. */
interface Subject {
  readonly name: string;
  /** Within a group any one will do, as with goals. Each group is judged by itself. */
  readonly groups: readonly (readonly number[])[];
  /** The level, with a target added over the space if need be. */
  readonly level: Level;
}

interface Judgement extends Pick<Finding, 'cells' | 'inputs'> {
  readonly outcome: ExpectationResult['outcome'];
  readonly evidence: string;
  /** Whether it is undecided only for want of a proof, and not of a route. */
  readonly isMild?: boolean;
}

export interface Known {
  readonly targets: readonly TargetResult[];
  readonly difficulty: Difficulty | undefined;
  readonly sections: Sections;
}

const MET: Judgement = { outcome: 'met', evidence: '', cells: [] };
const DEEPER = 'Try --effort deep.';

export function subjectOf(level: Level, given: string | Cell, sections: Sections): Subject {
  const space = (name: string, box: Box): Subject => ({
    name,
    groups: [[level.things.length]],
    level: { ...level, things: [...level.things, { kind: 'collectible', box }] },
  });
  const each = (name: string, things: readonly number[]): Subject => ({
    name,
    groups: things.map((thing) => [thing]),
    level,
  });
  const targetsWhere = (test: (thing: Thing) => boolean) =>
    level.things.flatMap((thing, index) => (isTargetKind(thing.kind) && test(thing) ? [index] : []));
  if (typeof given !== 'string') {
    const there = targetsWhere((thing) => cellOfThing(level.grid, thing).join() === given.join());
    return there.length > 0 ? each(cellText(given), there) : space(cellText(given), boxOfCells(level, [given, given]));
  }
  if (given === 'goal') {
    const goals = thingsOf(level, 'goal');
    if (goals.length > 0) return { name: 'the goal', groups: [goals], level };
    throw new InputError(
      'An expectation speaks of the goal, but the level has none. Name one with "goal" in the config.',
    );
  }
  const kind = TARGET_KINDS.find((one) => `${one}s` === given);
  if (kind) return each(`every ${kind}`, thingsOf(level, kind));
  if (Object.hasOwn(sections, given))
    return space(`the section ${quote(given)}`, boxOfCells(level, sections[given] as [Cell, Cell]));
  const named = targetsWhere(({ name }) => name === given);
  if (named.length > 0) return each(quote(given), named);
  const words = ['goal', ...TARGET_KINDS.map((one) => `${one}s`)];
  const names = level.things.flatMap(({ kind: own, name }) => (name && isTargetKind(own) ? [name] : []));
  const meant = nearestWord(given, [...words, ...Object.keys(sections), ...names]);
  const hint = meant
    ? `Did you mean ${quote(meant)}?`
    : `Give a cell, a target's or a section's name, or one of ${words.join(', ')}.`;
  throw new InputError(`An expectation names ${quote(given)}, which is no target or section of this level. ${hint}`);
}

function verdictsOn(
  checking: CheckContext,
  { groups, level }: Subject,
  profile: Profile,
  known: Known,
): TargetResult[] {
  const isKnown = profile === checking.profile && level === checking.level;
  const order = ['reachable', 'unknown', 'unreachable'];
  return groups.map((things) => {
    if (!isKnown) return whatIf(checking, { level, profile, things });
    const results = known.targets.filter(({ thing }) => things.includes(thing));
    return results.sort((one, other) => order.indexOf(one.verdict) - order.indexOf(other.verdict))[0] as TargetResult;
  });
}

/** Judges that each of some results has a verdict. `evidence` words the opposite one. */
function judgeAll(
  results: readonly TargetResult[],
  wanted: 'reachable' | 'unreachable',
  evidence: (count: number) => string,
): Judgement {
  const against = results.filter(({ verdict }) => verdict !== wanted && verdict !== 'unknown');
  const open = results.filter(({ verdict }) => verdict === 'unknown');
  const [first] = against;
  if (first) {
    const inputs = first.verdict === 'reachable' ? first.route.inputs : undefined;
    return { outcome: 'broken', evidence: evidence(against.length), cells: against.map(({ cell }) => cell), inputs };
  }
  const doubt = `no route was found, and none is ruled out. ${DEEPER}`;
  return open.length > 0
    ? { outcome: 'undecided', isMild: wanted === 'unreachable', evidence: doubt, cells: open.map(({ cell }) => cell) }
    : MET;
}

function judgeWindow(checking: CheckContext, profile: Profile, minWindow: number, known: Known): Judgement {
  let { difficulty } = known;
  if (profile !== checking.profile && checking.goals.length > 0) {
    const other = checking.variant(checking.level, profile);
    difficulty =
      reachAny(other, other.goals).verdict === 'reachable'
        ? judgeDifficulty(other, { minWindow }).difficulty
        : undefined;
    checking.spent += other.spent;
  }
  if (!difficulty) return { outcome: 'undecided', evidence: 'there is no route to a goal to measure.', cells: [] };
  const narrow = difficulty.moves.filter(({ window }) => window < minWindow);
  const [hardest] = narrow.toSorted(
    (one, other) => Number(one.rough ?? 0) - Number(other.rough ?? 0) || one.window - other.window,
  );
  if (!hardest) return MET;
  const others =
    narrow.length > 1 ? `, and ${counted(narrow.length - 1, 'other move falls', 'other moves fall')} short too` : '';
  const cells = [hardest, ...narrow.filter((move) => move !== hardest)].map(({ from }) => from);
  return {
    outcome: hardest.rough ? 'undecided' : 'broken',
    isMild: hardest.rough,
    evidence: `${moveText(hardest)} has ${windowText(hardest.window, profile.tick)}${hardest.rough ? ' the way that we flew it' : others}.`,
    cells,
  };
}

function judgeSkip(checking: CheckContext, { groups, level }: Subject, profile: Profile): Judgement {
  if (checking.goals.length === 0) return { outcome: 'undecided', evidence: 'the level has no goal.', cells: [] };
  const results = groups.map((group) => {
    const things = group.map((index) => level.things[index] as Thing);
    const result = whatIf(checking, { level: barring(checking.level, things.map(sweptBoundsOf)), profile });
    return { ...result, cell: cellOfThing(level.grid, things[0] as Thing) };
  });
  return judgeAll(results, 'unreachable', () => 'a route gets to the goal without it.');
}

function judge(
  checking: CheckContext,
  expectation: Expectation,
  profile: Profile,
  known: Known,
): [claim: string, Judgement] {
  const { reachable, unreachable, unskippable, minWindow } = expectation;
  if (minWindow !== undefined)
    return [
      `no timing window is under ${counted(minWindow, 'tick')}`,
      judgeWindow(checking, profile, minWindow, known),
    ];
  const subject = subjectOf(checking.level, (reachable ?? unreachable ?? unskippable) as string | Cell, known.sections);
  if (unskippable) return [`${subject.name} cannot be skipped`, judgeSkip(checking, subject, profile)];
  const results = verdictsOn(checking, subject, profile, known);
  const some = (count: number) => (results.length > 1 ? `${count} of ${results.length}` : 'it');
  return reachable
    ? [`${subject.name} is reachable`, judgeAll(results, 'reachable', (count) => `no inputs can reach ${some(count)}.`)]
    : [
        `${subject.name} is out of reach`,
        judgeAll(results, 'unreachable', (count) => `a route reaches ${some(count)}.`),
      ];
}

/** What is broken is an error. So is a route that is wanted and not found; a proof that is wanted and not found is a warning. */
export function judgeExpectations(checking: CheckContext, expectations: readonly Expectation[], known: Known) {
  const results: ExpectationResult[] = [];
  const findings: Finding[] = [];
  for (const expectation of expectations) {
    const profile = withoutAbilities(checking.profile, expectation.without);
    const [bare, { outcome, isMild, evidence, cells, inputs }] = judge(checking, expectation, profile, known);
    const claim = expectation.without?.length ? `${bare} without ${joined(expectation.without)}` : bare;
    results.push({ claim: capital(claim), outcome });
    if (outcome === 'met') continue;
    findings.push({
      kind: 'expectation',
      severity: isMild ? 'warning' : 'error',
      cells,
      message: `The config expects that ${claim}, ${outcome === 'broken' ? 'but' : 'which is not shown:'} ${evidence}`,
      ...(inputs && { inputs, ...(profile !== checking.profile && { profile }) }),
    });
  }
  return { results, findings };
}
