import { stemOf } from '../formats/paths.js';
import type { Recording } from '../formats/recording/read-recording.js';
import { mean, quantile } from '../formats/recording/statistics.js';
import { directionOf } from '../game/input.js';
import { InputError } from '../level/input-error.js';
import { DEFAULT_PROFILE, type Profile } from '../sim/profile/profile.js';
import { profileFault } from '../sim/profile/validate-profile.js';
import {
  canImprove,
  chooseFigures,
  type FeatureFit,
  type Figures,
  fitFeatures,
  withFigures,
} from './choose-figures.js';
import { jumpingFeatures, runningFeatures } from './features.js';
import { findPhases, type Phases } from './phases.js';
import { freeMovesOf, type Strays, straysAcross, straysUp } from './play-along.js';
import {
  checkJumps,
  figuresAtLimits,
  type JumpCheck,
  jumpDoubts,
  unpinned,
  unseenCoyoteTime,
  unseenMoves,
} from './self-check.js';
import { pixelOf, type Steps, stepsOf } from './steps.js';

/** How far the fitted player is from the recorded one, in tiles, and the line of the log at which that is worst. */
export interface Stray {
  readonly mean: number;
  readonly worst: number;
  readonly worstLine?: number;
}

export interface Fit {
  readonly profile: Profile;
  /** The figures that were fitted, by their dotted keys, in tiles. The rest are the base profile's. */
  readonly figures: Figures;
  /** `up` is measured through each flight, and `across` as the drift in any half second. */
  readonly stray: { readonly up: Stray; readonly across: Stray };
  readonly jumpCheck: JumpCheck;
  /** Whether to trust verdicts by it: there are no `doubts`. */
  readonly isClose: boolean;
  readonly doubts: readonly string[];
  /** The keys of the figures that the log does not show, and of those that the fit pushed to the end of their range. */
  readonly unseen: readonly string[];
  readonly atLimit: readonly string[];
  readonly jumps: number;
  readonly seconds: number;
  /** What was assumed, and what the log does not show. */
  readonly notes: readonly string[];
}

/** In tiles. */
const CLOSE = 0.1;
const TOO_FAR =
  'It strays too far from the log. Record on level ground, away from walls, slopes and enemies. ' +
  'If it stays so, the game has a rule that no figure describes.';
/** More flights than this add time to the fit, and nothing to its figures. */
const MOST_FLIGHTS = 60;

/** A log may hold the buttons that led to its position, or those that lead on from it, and a game may be late to act. */
function fitRunning(
  base: Profile,
  steps: Steps,
  phases: Phases,
): FeatureFit & { lag: number; straysOf(profile: Profile): Strays } {
  const free = freeMovesOf(steps, phases);
  const [always, ...optional] = runningFeatures(steps);
  const across = (lag: number) => (figures: Figures) =>
    straysAcross(withFigures(base, figures), steps, phases, free, lag).distances;
  // A lag looks like a slow start, so the likeliest is tried first and must be well beaten.
  const likeliest = Math.min(1, steps.jumpDelay);
  let best = { ...chooseFigures(across(likeliest), always, optional), lag: likeliest };
  for (const lag of [0, 1, 2].filter((each) => each !== likeliest)) {
    const isPromising = canImprove(best) && fitFeatures(across(lag), best.features, best.figures).cost < 2 * best.cost;
    const tried = isPromising ? chooseFigures(across(lag), always, optional) : best;
    if (tried.cost < 0.7 * best.cost) best = { ...tried, lag };
  }
  return { ...best, straysOf: (profile) => straysAcross(profile, steps, phases, free, best.lag) };
}

function summarise({ moves, distances }: Strays, { track, placeOf }: Recording): Stray {
  const sizes = distances.map(Math.abs);
  const worst = quantile(sizes, 1) || 0;
  const row = track.rows[(moves[sizes.indexOf(worst)] ?? 0) + 1] ?? 0;
  return { mean: mean(sizes), worst, worstLine: placeOf(row).line };
}

/** Finds the figures with which our controller moves as the recorded player did. What a log cannot show is `base`'s. */
export function fitProfile(recording: Recording, base: Profile = DEFAULT_PROFILE): Fit {
  const { file, tick, isInterpolated } = recording;
  const steps = stepsOf(recording);
  const phases = findPhases(steps);
  const all = phases.flights.filter(({ start, freeUntil }) => freeUntil - start >= 3);
  const flights = all.filter((_, index) => index % Math.ceil(all.length / MOST_FLIGHTS) === 0);
  if (!flights.some(({ kind }) => kind === 'jump'))
    throw new InputError('The log shows no whole jump. Record one with room overhead.', { file });
  if (!steps.dx.some((move, at) => Math.abs(move) > 0 && directionOf(steps.buttons[at] as number) !== 0))
    throw new InputError('The log shows no running. Record the player running, stopping and turning.', { file });

  const running = fitRunning(withFigures(base, { tick }), steps, phases);
  const lag = Math.min(steps.jumpDelay, running.lag);
  const windUp = (steps.jumpDelay - lag) * tick;
  const isCoyoteWrong = phases.lateJump * tick > base.jump.coyoteTime || phases.tooLate * tick <= base.jump.coyoteTime;
  const known: Figures = {
    tick,
    ...running.figures,
    ...(windUp > 0 || base.jump.windUp > 0 ? { 'jump.windUp': windUp } : {}),
    ...(isCoyoteWrong ? { 'jump.coyoteTime': phases.lateJump * tick } : {}),
  };
  const upOf = (profile: Profile, played = flights) => straysUp(profile, steps, played, lag, isInterpolated);
  const [always, ...optional] = jumpingFeatures(steps, phases);
  const steering = withFigures(base, known);
  const rounding = Math.min(pixelOf(steps.dy), CLOSE) ** 2 / 12;
  const jumping = chooseFigures((tried) => upOf(withFigures(steering, tried)).distances, always, optional, rounding);

  const figures = { ...known, ...jumping.figures };
  const profile = { ...withFigures(base, figures), name: stemOf(file) };
  const fault = profileFault(profile);
  if (fault) throw new InputError(`Is the tile size right? With it, ${fault.problem}`, { file });
  const up = upOf(profile, all);
  const stray = {
    up: summarise(up, recording),
    across: summarise(running.straysOf(profile), recording),
  };
  const jumpCheck = checkJumps(profile, steps, all, up);
  const limits = figuresAtLimits(figures);
  const unseen = [
    ...unseenCoyoteTime(phases, profile),
    ...unpinned(profile, running.figures, running.straysOf),
    ...unpinned(profile, jumping.figures, upOf),
    ...unseenMoves(steps, all, figures),
  ];
  const doubts = [
    ...(Math.max(stray.up.mean, stray.across.mean) > CLOSE ? [TOO_FAR] : []),
    ...jumpDoubts(jumpCheck),
    ...limits.flatMap(({ note, isMeant }) => (isMeant ? [] : note)),
  ];
  const notes = [
    ...(recording.isRateAssumed ? ['The log has no times, so 60 frames a second is assumed: see --fps.'] : []),
    ...(recording.track.xs.length > steps.ys.length ? ['The log is long, and only its beginning was used.'] : []),
    ...(profile.jump.speed * tick > 1 ? ['A jump rises over a tile in a frame: is the tile size right?'] : []),
    ...limits.flatMap(({ note, isMeant }) => (isMeant ? note : [])),
    ...unseen.map(({ note }) => note),
  ];
  return {
    ...{ profile, figures, stray, jumpCheck, isClose: doubts.length === 0, doubts, notes },
    unseen: [...new Set(unseen.flatMap(({ keys }) => keys))],
    atLimit: limits.map(({ key }) => key),
    jumps: all.filter(({ kind }) => kind === 'jump').length,
    seconds: steps.dx.length * tick,
  };
}
