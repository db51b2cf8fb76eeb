const MOST_ROUNDS = 25;
/** A longer step can leap to where a figure has no effect, and so no slope to come back by. */
const LONGEST_STEP = 0.4;
const NUDGE = 1e-4;
/** A round that takes less than this share off the cost is the last. */
const WORTHWHILE = 1e-3;

function dot(a: readonly number[], b: readonly number[]): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += (a[i] as number) * (b[i] as number);
  return total;
}

/** Solves a positive definite system, whose rows end in their right sides. */
function solve(rows: number[][]): number[] {
  rows.forEach((pivotRow, pivot) => {
    const scaled = pivotRow.map((value) => value / (pivotRow[pivot] as number));
    rows.forEach((row, index) => {
      rows[index] =
        index === pivot ? scaled : row.map((value, i) => value - (row[pivot] as number) * (scaled[i] as number));
    });
  });
  return rows.map((row) => row.at(-1) as number);
}

/**
 * Levenberg and Marquardt's method: the values near `start`, each of about size 1, with the least squared errors.
 * ml-levenberg-marquardt neither limits a step nor takes back a bad one, and fits miss their bounds with it.
 */
export function leastSquares(errorsOf: (values: readonly number[]) => number[], start: readonly number[]) {
  let values = start;
  let errors = errorsOf(values);
  let cost = dot(errors, errors);
  let damping = 1e-3;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const slopes = values.map((_, nudged) =>
      errorsOf(values.map((value, i) => (i === nudged ? value - NUDGE : value))).map(
        (error, i) => ((errors[i] as number) - error) / NUDGE,
      ),
    );
    const normal = slopes.map((slope) => [...slopes, errors].map((other) => dot(slope, other)));
    const before = cost;
    for (; cost === before && damping < 1e5; damping *= 8) {
      const step = solve(
        normal.map((row, r) => row.map((value, c) => (r === c ? value * (1 + damping) + 1e-9 : value))),
      );
      const share = Math.min(1, LONGEST_STEP / Math.max(...step.map(Math.abs)));
      const tried = values.map((value, i) => value - (step[i] as number) * share);
      const triedErrors = errorsOf(tried);
      const triedCost = dot(triedErrors, triedErrors);
      if (triedCost < cost) [values, errors, cost] = [tried, triedErrors, triedCost];
    }
    damping /= 64;
    if (before - cost <= WORTHWHILE * before) break;
  }
  return { values, cost };
}
