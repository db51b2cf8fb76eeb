/** The least milliseconds that some work takes in a few rounds. Noise only ever adds time. */
export function fastestOf(rounds: number, work: () => unknown): number {
  let least = Infinity;
  for (let round = 0; round < rounds; round++) {
    const began = performance.now();
    work();
    least = Math.min(least, performance.now() - began);
  }
  return least;
}

/** The median milliseconds of some work in a few rounds. */
export function medianOf(rounds: number, work: () => unknown): number {
  return median(Array.from({ length: rounds }, () => fastestOf(1, work)));
}

/** The value that a share of the values do not exceed. */
export function percentile(values: readonly number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** Prints a figure beside its limit, and says whether it is within it. */
export function atMost(name: string, value: number, limit: number, unit: string): boolean {
  const shown = Number(value.toPrecision(3));
  console.log(`${value <= limit ? 'met   ' : 'MISSED'} ${name}: ${shown} ${unit} (at most ${limit})`);
  return value <= limit;
}
