/** Rounds away the noise of sines and of division, so that levels are the same on every machine. */
export function tidy(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}
