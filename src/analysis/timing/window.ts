/** The first and last of some ticks in a row. */
export type Span = readonly [first: number, last: number];

export const widthOf = ([first, last]: Span): number => last - first + 1;

/**
 * Widens a span of ticks that work, up to `widest` and within `limits`. It strides out and then closes in, so that a
 * wide window takes few trials. If it is `wary`, one trial beside each end comes first, as most often both fail.
 */
export function widened(
  [first, last]: Span,
  widest: number,
  works: (tick: number) => boolean,
  limits: Span = [-Infinity, Infinity],
  wary = false,
): Span {
  const stride = Math.ceil((widest - 1) / 2);
  const reachOf = (end: number, direction: number, room: number): number => {
    let most = Math.min(room, widest - (last - first + 1));
    if (wary && (most < 1 || !works(end + direction))) return 0;
    let reach = +wary;
    for (let step = stride; reach < most; ) {
      step = Math.min(step, most - reach);
      if (works(end + direction * (reach + step))) reach += step;
      else [most, step] = [reach + step - 1, Math.max(1, step >> 1)];
    }
    return reach;
  };
  // A recorded move is begun as soon as it can be, so later ticks are likelier to work.
  last += reachOf(last, 1, limits[1] - last);
  first -= reachOf(first, -1, first - limits[0]);
  return [first, last];
}

/** How many shifts in a row work, around one that is known to, up to `widest`. */
export function windowAround(seed: number, widest: number, works: (shift: number) => boolean): number {
  return widthOf(widened([seed, seed], widest, works));
}
