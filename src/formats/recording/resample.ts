import { differences, mean } from './statistics.js';

/** Where the body was at even steps of time, in tiles, and the buttons that were logged with it. */
export interface Track {
  readonly xs: readonly number[];
  readonly ys: readonly number[];
  readonly buttons: readonly number[];
  /** The row of the log that each came from. */
  readonly rows: readonly number[];
}

/** More ticks than this without a row, or time that runs back, is a pause or a new run. */
const LONGEST_GAP = 12;
/** The place of a tick that parts two runs. */
const CUT = Number.NaN;

/** Reads a track off at every whole tick. `ticks` says when each of its points was. */
export function resample(track: Track, ticks: readonly number[]): Track {
  const even = { xs: [] as number[], ys: [] as number[], buttons: [] as number[], rows: [] as number[] };
  const add = (row: number, share: number, pressedIn = row): void => {
    const between = (values: readonly number[]) =>
      (values[row] as number) - share * ((values[row] as number) - (values[Math.max(0, row - 1)] as number));
    even.xs.push(between(track.xs));
    even.ys.push(between(track.ys));
    even.buttons.push(track.buttons[pressedIn] as number);
    even.rows.push(row);
  };
  let next = 0;
  ticks.forEach((tick, row) => {
    const gap = row === 0 ? Infinity : tick - (ticks[row - 1] as number);
    if (gap < 0 || gap > LONGEST_GAP) {
      if (row > 0) add(row, CUT);
      add(row, 0);
      next = tick + 1;
      return;
    }
    // A tick takes the buttons that held for most of it.
    for (; next <= tick + 1e-3; next++)
      add(row, Math.max(0, tick - next) / gap, next - 0.5 < tick - gap ? row - 1 : row);
  });
  return even;
}

/** How unlike a body under steady forces a track is. A wrong clock makes it jerk. */
export function roughness({ xs, ys }: Track): number {
  const jerks = [xs, ys].flatMap((values) => differences(differences(differences(values))));
  return mean(jerks.filter(Number.isFinite).map((jerk) => Math.min(0.05, Math.abs(jerk))));
}
