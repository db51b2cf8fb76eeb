import type { LevelId } from '../formats/replay/replay-file.js';
import { counted } from '../formats/wording.js';
import type { Level } from '../level/level.js';
import type { CellCount, FailingMove, PlaytestResult, Spread } from '../playtest/result.js';
import type { Profile } from '../sim/profile/profile.js';
import type { Reach } from '../sim/reach.js';
import { placeText, playerText } from './wording.js';

/** A playtest with what every form of its report needs beside it. */
export interface PlaytestReport extends LevelId {
  readonly notes: readonly string[];
  readonly level: Level;
  readonly profile: Profile;
  readonly reach: Reach;
  readonly result: PlaytestResult;
}

/** Only all is 100%, and only none is 0%. */
export function percent(share: number): string {
  return `${share <= 0 ? 0 : share >= 1 ? 100 : Math.max(1, Math.min(99, Math.round(100 * share)))}%`;
}

function winsText({ wins, runs, winRate: { share, low, high } }: PlaytestResult): string {
  return `${wins} of ${counted(runs, 'run')} won: ${percent(share)} (${percent(low)} to ${percent(high)} at 95% confidence)`;
}

export function playtestAnswer(result: PlaytestResult): string {
  const doubt = ' No route to a goal was found, so the bots only went as near as they could: run `foothold check`.';
  return `${winsText(result)}.${result.hasRoute ? '' : doubt}`;
}

function spreadText({ min, p10, median, p90, max }: Spread, digits: number, unit = ''): string {
  const text = (value: number) => value.toFixed(digits);
  if (text(min) === text(max)) return `always ${text(min)}${unit}`;
  return `median ${text(median)}${unit}, 80% from ${text(p10)} to ${text(p90)}, all from ${text(min)} to ${text(max)}`;
}

export function playtestFacts({ level, profile, reach, notes, result }: PlaytestReport): [string, string][] {
  const { persona, seed, outcomes, seconds, deaths, collected } = result;
  const limits = [
    `timing ±${Math.round(1000 * persona.timingError)} ms`,
    `reaction ${Math.round(1000 * persona.reactionDelay)} ms`,
    ...(profile.grapple.enabled ? [`aim ±${persona.aimError}°`] : []),
    persona.lives === 1 ? '1 life' : `${persona.lives} lives`,
  ];
  const coins = level.things.filter(({ kind }) => kind === 'collectible').length;
  const facts: [string, string | undefined | false][] = [
    ['Player', playerText(profile, reach)],
    ['Persona', `${persona.name}: ${limits.join(', ')}; seed ${seed}`],
    ['Lost', outcomes.won < result.runs && `${outcomes.died} out of lives, ${outcomes.stuck} stuck`],
    ['Time', seconds && spreadText(seconds, 1, ' s')],
    ['Deaths', deaths.max === 0 ? 'none' : `${deaths.mean.toFixed(2)} a run; ${spreadText(deaths, 0)}`],
    ['Taken', coins > 0 && `of ${counted(coins, 'collectible')}, ${spreadText(collected, 0)}`],
    ...notes.map((note): [string, string] => ['Note', note]),
  ];
  return facts.flatMap(([name, text]) => (text ? [[name, text]] : []));
}

export function moveText(level: Level, { moves, from, to }: FailingMove): string {
  return `${moves.join('+')} from ${placeText(level, from)} to ${placeText(level, to)}`;
}

export function countsText(level: Level, counts: readonly CellCount[], most: number): string[] {
  const named = counts.slice(0, most).map(({ cell, count }) => `${count} at ${placeText(level, cell)}`);
  const rest = counts.slice(most).reduce((sum, { count }) => sum + count, 0);
  return rest > 0 ? [...named, `${rest} elsewhere`] : named;
}
