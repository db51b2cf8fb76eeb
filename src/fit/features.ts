import { mean, quantile } from '../formats/recording/statistics.js';
import { Button } from '../game/input.js';
import type { Feature } from './choose-figures.js';
import type { Phases } from './phases.js';
import { STILL, type Steps } from './steps.js';

/** What every game has, and then what some have, the more usual first. */
export type Features = readonly [always: Feature, ...optional: Feature[]];

const one = (key: string, guess: number): Feature => ({ guesses: { [key]: guess } });

export function runningFeatures({ dx, buttons, tick }: Steps): Features {
  const speedWith = (sprint: number) => {
    const moves = dx.filter((move, at) => Math.abs(move) > STILL && ((buttons[at] as number) & Button.dash) === sprint);
    return quantile(moves.map(Math.abs), 0.8) / tick;
  };
  const speed = speedWith(0) || speedWith(Button.dash);
  const brisk = speed / 0.15;
  // A share a tick, for a time of about 0.075 s at any rate.
  const control = 1 - 0.8 ** (60 * tick);
  const sprint = {
    fixed: { 'sprint.enabled': true, 'sprint.grace': 0 },
    guesses: { 'sprint.factor': Math.max(1.2, speedWith(Button.dash) / speed) },
  };
  return [
    one('run.speed', speed),
    ...(speedWith(Button.dash) ? [sprint] : []),
    one('run.acceleration', brisk),
    { guesses: { 'run.control': control, 'run.airControl': control } },
    one('run.deceleration', brisk),
    { fixed: { 'run.turnBrakes': false }, guesses: { 'run.acceleration': brisk, 'run.deceleration': brisk } },
    {
      fixed: { 'run.deceleration': 0, 'run.turnBrakes': false },
      guesses: { 'run.acceleration': brisk, 'run.drag': 4 },
    },
    one('run.airAcceleration', brisk / 2),
    one('run.airDeceleration', brisk / 2),
    one('run.airControl', control),
    one('run.control', control),
    one('run.airSpeed', speed),
    one('run.drag', 2),
    one('run.airDrag', 2),
  ];
}

/** The most ticks for which any jump kept up its first speed. Whole pixels make single moves uneven. */
function longestEvenRise({ dy }: Steps, flights: Phases['flights']): number {
  const lengths = flights.map(({ kind, start, freeUntil }) => {
    const rises = kind === 'jump' ? dy.slice(start, freeUntil) : [];
    const first = mean(rises.slice(0, 4));
    return rises.findIndex((_, at) => mean(rises.slice(at, at + 3)) < 0.9 * first);
  });
  return Math.max(0, ...lengths);
}

function holdFeature(steps: Steps, flights: Phases['flights']): Feature {
  const { tick } = steps;
  const even = longestEvenRise(steps, flights);
  const inTicks = (counts: number[]) => [...new Set(counts.map(Math.round))].flatMap((n) => (n > 0 ? n * tick : []));
  const around = (time: number) => inTicks([-3, -1, 1, 3].map((more) => time / tick + more));
  return { guesses: {}, stepped: { key: 'jump.holdTime', guesses: inTicks([Math.max(1, 0.75 * even), even]), around } };
}

function hangFeature(launchSpeed: number, needsButton: boolean): Feature {
  const guesses = [0.06, 0.12, 0.22, 0.38].map((share) => share * launchSpeed);
  const around = (speed: number) => [0.7, 0.85, 0.95, 1.05, 1.15, 1.4].map((factor) => factor * speed);
  return {
    fixed: needsButton ? { 'jump.hangNeedsButton': true } : {},
    guesses: { 'jump.hangGravityScale': 0.5 },
    stepped: { key: 'jump.hangSpeed', guesses, around },
  };
}

export function jumpingFeatures(steps: Steps, { flights, pull }: Phases): Features {
  const { dy, tick } = steps;
  const launches = flights.flatMap(({ kind, start }) =>
    kind === 'jump' ? Math.max(...dy.slice(start, start + 2)) : [],
  );
  const speed = (quantile(launches) + pull) / tick;
  const falls = flights.map(({ start, freeUntil }) => -(dy[freeUntil - 1] ?? dy[start] ?? 0) / tick);
  const airJumps = Math.min(
    9,
    flights.reduce((most, flight) => Math.max(most, flight.airJumps), 0),
  );
  const airJump = { fixed: { 'jump.airJumps': airJumps }, guesses: { 'jump.airJumpSpeed': speed } };
  return [
    { guesses: { gravity: pull / tick ** 2, 'jump.speed': speed } },
    ...(airJumps > 0 ? [airJump] : []),
    one('fall.gravityScale', 1.2),
    one('jump.cut', 0.5),
    one('fall.maxSpeed', Math.max(1, 0.85 * quantile(falls, 1))),
    holdFeature(steps, flights),
    one('jump.heldGravityScale', 0.8),
    one('jump.runBonus', 0.1 * speed),
    one('fall.drag', 1),
    hangFeature(speed, false),
    hangFeature(speed, true),
  ];
}
