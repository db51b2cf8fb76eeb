import type { PlaytestResult, Spread } from './result.js';

const Z_95 = 1.959964;

const rounded = (value: number) => Math.round(value * 10_000) / 10_000;

/** Wilson's interval, which stays honest at no wins and at all wins. */
export function winRateOf(wins: number, runs: number): PlaytestResult['winRate'] {
  const share = wins / runs;
  const weight = Z_95 ** 2 / runs;
  const middle = (share + weight / 2) / (1 + weight);
  const half = Math.sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight);
  return { share: rounded(share), low: rounded(Math.max(0, middle - half)), high: rounded(Math.min(1, middle + half)) };
}

/** Of at least one value. Each percentile is a value that occurred. */
export function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number) => rounded(sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] as number);
  const mean = rounded(sorted.reduce((sum, value) => sum + value, 0) / sorted.length);
  return { min: at(0), p10: at(0.1), median: at(0.5), p90: at(0.9), max: at(1), mean };
}
