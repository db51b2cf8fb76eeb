import type { AbilitySets, CheckResult } from '../analysis/result.js';
import { capital, joined, moveText, windowText } from '../analysis/words.js';
import { counted } from '../formats/wording.js';
import { gameFactsOf } from './game-wording.js';
import { coverageText, durationText } from './wording.js';

/** One line of a report's head. */
export type Fact = readonly [label: string, text: string];

const MOST_NEEDS = 8;

function timingText({ difficulty, profile }: CheckResult): string | undefined {
  if (!difficulty || difficulty.moves.length === 0) return undefined;
  const { hardest, widest } = difficulty;
  return hardest
    ? `The hardest move is ${moveText(hardest)}, with a window of ${windowText(hardest.window, profile.tick)}.`
    : `Every move of the most forgiving route has a window of at least ${windowText(widest, profile.tick)}.`;
}

function tourText({ tour, targets, profile }: CheckResult): string | undefined {
  if (!tour) return undefined;
  if (tour.takes.length === 0) return 'No run was found that takes a collectible and gets away with it.';
  const all = counted(targets.filter(({ kind }) => kind === 'collectible').length, 'collectible');
  return `One run takes ${tour.takes.length} of ${all}${tour.wins ? ' and wins' : ''}, in ${durationText(tour.ticks, profile)}.`;
}

function setsText({ enough, proved }: AbilitySets): string {
  const sets = enough.map((set) => (set.length > 0 ? set.join(' + ') : 'no ability'));
  return joined(sets, 'or') + (proved ? '' : ' (less may do)');
}

/** Targets of one kind that need the same are told together. */
function needsOf({ abilities = [], targets }: CheckResult): Fact[] {
  const groups = new Map<string, { sets: string; members: CheckResult['targets'][number][] }>();
  const byThing = new Map(abilities.map((sets) => [sets.thing, setsText(sets)]));
  for (const target of targets.toSorted((one, other) => +(other.kind === 'goal') - +(one.kind === 'goal'))) {
    const sets = byThing.get(target.thing);
    if (sets === undefined) continue;
    const group = groups.get(`${target.kind} ${sets}`) ?? { sets, members: [] };
    groups.set(`${target.kind} ${sets}`, group);
    group.members.push(target);
  }
  const lines = [...groups.values()].map(({ sets, members }) => {
    const { kind, cell } = members[0] as (typeof members)[number];
    const who = members.length > 1 ? `${counted(members.length, kind)}, from` : `the ${kind} at`;
    return `${capital(who)} [${cell.join(', ')}]: ${sets}`;
  });
  const shown = lines.length > MOST_NEEDS ? [...lines.slice(0, MOST_NEEDS), '--json lists the rest.'] : lines;
  return shown.map((line, at) => [at === 0 ? 'Needs' : '', line]);
}

export function gameFacts({ provedIn, spent }: CheckResult): Fact[] {
  return provedIn ? [['Game', `Played in the game itself, for ${counted(spent.ticks, 'tick')} in all.`]] : [];
}

export function humanFacts({ human, profile }: CheckResult): Fact[] {
  if (!human?.found) return [];
  const { route, window } = human;
  return [
    [
      'Human',
      `A person can do it with ${counted(route.inputs.length, 'input')} in ${durationText(route.ticks, profile)}. No window is under ${windowText(window, profile.tick)}.`,
    ],
  ];
}

function scoreText({ difficulty }: CheckResult): string | undefined {
  if (!difficulty) return undefined;
  const parts = Object.entries(difficulty.parts).map(([name, part]) => `${name} ${part.toFixed(2)}`);
  return `${difficulty.score.toFixed(2)} for difficulty: ${parts.join(', ')}.`;
}

export function factsOf(result: CheckResult): Fact[] {
  const { expectations = [], unjudged, footholds } = result;
  const met = expectations.filter(({ outcome }) => outcome === 'met').length;
  const unknown = footholds.filter(({ verdict }) => verdict === 'unknown').length;
  const facts: (readonly [string, string | false | undefined])[] = [
    ...gameFacts(result),
    ['Reached', coverageText(result) + (unknown > 0 ? ` (${unknown} unknown)` : '')],
    ...gameFactsOf(result),
    ['Timing', timingText(result)],
    ['Score', scoreText(result)],
    ...humanFacts(result),
    ['Tour', tourText(result)],
    ...needsOf(result),
    ['Config', expectations.length > 0 && `${met} of ${counted(expectations.length, 'expectation')} met`],
    [
      'Note',
      !!unjudged &&
        `From ${counted(unjudged, 'foothold')}, the effort neither found a way on nor ran out of places to try.`,
    ],
  ];
  return facts.flatMap(([label, text]) => (text ? [[label, text] as const] : []));
}

const EXPLAIN = 'If the level can be won in your game, "foothold explain" finds what its description lacks';
const HOW_TO_RUN = {
  fixes: '--fixes finds the smallest fix',
  abilities: '--abilities tells what each target needs and what can be skipped',
};

/** How to get the analyses that were left out. */
export function notRunText({ notRun = [], verdict, provedIn }: CheckResult): string | undefined {
  const isLost = !provedIn && (verdict === 'unreachable' || verdict === 'unknown');
  const ways = [...(isLost ? [EXPLAIN] : []), ...notRun.map((name) => HOW_TO_RUN[name])];
  return ways.length > 0 ? `${ways.join('; ')}.` : undefined;
}
