import { InputError } from '../../level/input-error.js';
import { FIGURES } from '../../sim/profile/figures.js';
import { figure } from '../wording.js';
import { numbersIn, timesIn } from './cells.js';
import type { Columns } from './columns.js';
import { resample, roughness, type Track } from './resample.js';
import { differences, mean, quantile } from './statistics.js';
import type { Table } from './table.js';

export interface Clocked {
  readonly track: Track;
  /** The seconds from one point of the track to the next. */
  readonly tick: number;
  /** Whether the points lie between rows, so that a press may be up to a tick off. */
  readonly isInterpolated: boolean;
  /** Whether nothing gave the rate, so that it was taken for the usual one. */
  readonly isRateAssumed: boolean;
}

const USUAL_RATE = 60;
const COMMON_RATES = [15, 20, 24, 25, 30, 40, 50, 60, 62.5, 72, 75, 90, 100, 120, 144, 165, 240];

/** The mean of the steps that are no pause. */
function usualStep(values: readonly number[]): number {
  const steps = differences(values).filter((step) => step > 0);
  const middle = quantile(steps);
  return mean(steps.filter((step) => step < 2.5 * middle));
}

/** Each row's time, whether it was logged in seconds or in thousandths, millionths or billionths of one. */
function secondsIn(table: Table, { time, delta }: Columns): number[] | undefined {
  const column = time ?? delta;
  if (column === undefined) return undefined;
  let total = 0;
  const logged = timesIn(table, column);
  const times = logged.map((value) => {
    total = time === undefined ? total + value : value - (logged[0] as number);
    return total;
  });
  const step = usualStep(times);
  // A time that goes up by 1 counts frames.
  if (step === 0 || step === 1) return undefined;
  const unit = 1000 ** Math.floor(Math.log10(step * 2000) / 3);
  return times.map((value) => value / unit);
}

function snapped(rate: number): number {
  return COMMON_RATES.find((common) => Math.abs(rate / common - 1) < 0.006) ?? Number(rate.toPrecision(4));
}

/** Puts the rows of a log on even ticks. `fps` is the rate of the game's physics, if it is known. */
export function readClock(table: Table, columns: Columns, logged: Track, fps: number | undefined): Clocked {
  const seconds = secondsIn(table, columns);
  const frames = columns.frame === undefined ? logged.rows : numbersIn(table, columns.frame);
  if (differences(seconds ?? frames).filter((step) => step < 0).length > frames.length / 2)
    throw new InputError('Time runs backward. Sort the rows from the first frame to the last.', table.placeOf(1));
  const frameRate = seconds && snapped(usualStep(frames) / usualStep(seconds));
  const rate = fps ?? Math.min(frameRate || USUAL_RATE, 1 / FIGURES.tick.min);
  if (rate < 1 / FIGURES.tick.max) {
    const problem = `The log has ${figure(rate)} frames a second, and a fit needs ${1 / FIGURES.tick.max}. Log every frame.`;
    throw new InputError(problem, { file: table.placeOf(0).file });
  }
  const clock = { tick: 1 / rate, isRateAssumed: fps === undefined && !seconds };
  const byFrame = { ...clock, track: resample(logged, frames), isInterpolated: usualStep(frames) > 1.5 };
  if (!seconds || !frameRate) return byFrame;
  const ticks = seconds.map((time) => time * rate);
  const byTime = { ...clock, track: resample(logged, ticks), isInterpolated: true };
  // A game with a fixed step often logs the wall clock, whose jitter is no part of the motion.
  const isFixedStep =
    Math.abs(frameRate / rate - 1) < 0.05 && roughness(byFrame.track) * 0.7 <= roughness(byTime.track);
  return isFixedStep ? byFrame : byTime;
}
