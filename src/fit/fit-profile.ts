import { stemOf } from '../formats/paths.js';
import type { Recording } from '../formats/recording/read-recording.js';
import { mean, quantile, sum } from '../formats/recording/statistics.js';
import { Button, directionOf } from '../game/input.js';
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
import { type AirPhase, findPhases, type Phases } from './phases.js';
import { freeMovesOf, type Strays, straysAcross, straysUp } from './play-along.js';
import { isPressed, isStill, type Steps, stepsOf } from './steps.js';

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
  /** Whether the strays are small enough to trust verdicts by. */
  readonly isClose: boolean;
  readonly jumps: number;
  readonly seconds: number;
  /** What was assumed, and what the log does not show. */
  readonly notes: readonly string[];
}

/** In tiles. */
const CLOSE = 0.1;
const LONG_FALL = 4;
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

function unseenIn({ dx, dy, buttons, jumpDelay }: Steps, flights: readonly AirPhase[], figures: Figures): string[] {
  const jumps = flights.filter(({ kind }) => kind === 'jump');
  const isLetGo = ({ start, freeUntil }: AirPhase) =>
    dy
      .slice(start, freeUntil)
      .some(
        (rise, tick) => rise > 0.3 * (dy[start] as number) && !((buttons[start + tick - jumpDelay] ?? 0) & Button.jump),
      );
  const isRunning = ({ start }: AirPhase) => !isStill(dx[start - 1]);
  const steersInAir = ({ start, end }: AirPhase) => new Set(buttons.slice(start + 1, end).map(directionOf)).size > 1;
  const pressesAgain = ({ start, end }: AirPhase) =>
    dy.slice(start + 2, end).some((_, tick) => isPressed(buttons, start + 2 + tick, Button.jump));
  const lacking = {
    'jump with the button held to the top': jumps.every(isLetGo),
    'jump with the button only tapped': !jumps.some(isLetGo),
    'jump from a standstill': jumps.every(isRunning),
    'running jump': !jumps.some(isRunning),
    'second press of jump in the air': !flights.some(pressesAgain),
    'long fall, to show a top fall speed':
      !('fall.maxSpeed' in figures) && flights.every(({ start, end }) => sum(dy.slice(start, end)) > -LONG_FALL),
    'change of direction in the air': !flights.some(steersInAir),
  };
  return Object.entries(lacking).flatMap(([what, isLacking]) =>
    isLacking ? `The log has no ${what}: record one.` : [],
  );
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
  const known: Figures = {
    tick,
    ...running.figures,
    ...(windUp > 0 || base.jump.windUp > 0 ? { 'jump.windUp': windUp } : {}),
    ...(phases.lateJump * tick > base.jump.coyoteTime ? { 'jump.coyoteTime': phases.lateJump * tick } : {}),
  };
  const upOf = (profile: Profile, played = flights) => straysUp(profile, steps, played, lag, isInterpolated);
  const [always, ...optional] = jumpingFeatures(steps, phases);
  const steering = withFigures(base, known);
  const jumping = chooseFigures((tried) => upOf(withFigures(steering, tried)).distances, always, optional);

  const figures = { ...known, ...jumping.figures };
  const profile = { ...withFigures(base, figures), name: stemOf(file) };
  const fault = profileFault(profile);
  if (fault) throw new InputError(`Is the tile size right? With it, ${fault.problem}`, { file });
  const stray = {
    up: summarise(upOf(profile, all), recording),
    across: summarise(running.straysOf(profile), recording),
  };
  const notes = [
    ...(recording.isRateAssumed ? ['The log has no times, so 60 frames a second is assumed: see --fps.'] : []),
    ...('jump.coyoteTime' in figures
      ? ['jump.coyoteTime is only the latest jump that was seen: it may be longer.']
      : []),
    ...(recording.track.xs.length > steps.ys.length ? ['The log is long, and only its beginning was used.'] : []),
    ...unseenIn(steps, all, figures),
  ];
  const jumps = all.filter(({ kind }) => kind === 'jump').length;
  const isClose = Math.max(stray.up.mean, stray.across.mean) <= CLOSE;
  return { profile, figures, stray, isClose, jumps, seconds: steps.dx.length * tick, notes };
}
