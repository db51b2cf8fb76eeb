import type { Verdict } from '../analysis/result.js';
import { type PlaytestReport, percent } from './playtest-wording.js';
import type { Summary } from './summary.js';
import { pixelsOf } from './wording.js';

/** What `playtest --json` prints. `replays` has the path of each saved run. */
export function playtestJson(
  { file, notes, level, profile, result }: PlaytestReport,
  replays: ReadonlyMap<number, string>,
) {
  const {
    persona: { name, ...limits },
    heat,
    stuck,
    each,
    ...figures
  } = result;
  const placed = (counts: typeof stuck) => counts.map((entry) => ({ ...entry, pixels: pixelsOf(level, entry.cell) }));
  return {
    format: 'foothold-playtest',
    version: 1,
    level: { file, name: level.name, cols: level.grid.cols, rows: level.grid.rows },
    profile: profile.name,
    persona: name,
    limits,
    ...figures,
    stuck: placed(stuck),
    heat: { deaths: placed(heat.deaths), visits: heat.visits },
    each: each.map((run) => ({ ...run, replay: replays.get(run.run) })),
    notes,
  };
}

export const PLAYTEST_FIGURES = ['runs', 'wins', 'wins_low', 'wins_high', 'stuck', 'deaths', 'seconds'] as const;

export function playtestSummary({ file, result }: PlaytestReport, verdict: Verdict): Summary {
  const { persona, runs, wins, winRate, outcomes, deaths, seconds } = result;
  const figures: Record<(typeof PLAYTEST_FIGURES)[number], number | undefined> = {
    runs,
    wins,
    wins_low: winRate.low,
    wins_high: winRate.high,
    stuck: outcomes.stuck,
    deaths: deaths.mean,
    seconds: seconds?.median,
  };
  const stuck = outcomes.stuck > 0 ? `, ${outcomes.stuck} stuck` : '';
  const detail = `${persona.name} wins ${percent(winRate.share)}, ${deaths.mean.toFixed(2)} deaths a run${stuck}`;
  return { file, verdict, detail, figures };
}
