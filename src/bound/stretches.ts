/** Stretches of x that are apart and in order, flat: left, right, left, right. */
export type Stretches = readonly number[];

export type Stretch = readonly [left: number, right: number];

/** Joins those that touch or overlap. */
export function joined(stretches: Stretch[]): number[] {
  const all: number[] = [];
  for (const [left, right] of stretches.sort((a, b) => a[0] - b[0])) {
    const last = all.length - 1;
    if (last > 0 && left <= (all[last] as number) + 1e-9) all[last] = Math.max(all[last] as number, right);
    else all.push(left, right);
  }
  return all;
}

export function gapsBetween(stretches: Stretches): number[] {
  return [-Infinity, ...stretches, Infinity];
}

/** The place in the list of the first stretch that ends at `x` or later. */
export function firstFrom(stretches: Stretches, x: number): number {
  let low = 0;
  let high = stretches.length >> 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((stretches[2 * middle + 1] as number) < x) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}

/** The parts of the stretches that lie between `left` and `right`. */
export function partsWithin(stretches: Stretches, left: number, right: number): Stretch[] {
  const parts: Stretch[] = [];
  for (let at = firstFrom(stretches, left); at < stretches.length && (stretches[at] as number) <= right; at += 2) {
    parts.push([Math.max(left, stretches[at] as number), Math.min(right, stretches[at + 1] as number)]);
  }
  return parts;
}
