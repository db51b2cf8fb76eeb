import { quantile } from '../formats/recording/statistics.js';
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
  const sprint = {
    fixed: { 'sprint.enabled': true, 'sprint.grace': 0 },
    guesses: { 'sprint.factor': Math.max(1.2, speedWith(Button.dash) / speed) },
  };
  return [
    one('run.speed', speed),
    ...(speedWith(Button.dash) ? [sprint] : []),
    one('run.acceleration', brisk),
    { guesses: { 'run.control': 0.2, 'run.airControl': 0.2 } },
    one('run.deceleration', brisk),
    { fixed: { 'run.turnBrakes': false }, guesses: { 'run.acceleration': brisk, 'run.deceleration': brisk } },
    one('run.airAcceleration', brisk / 2),
    one('run.airDeceleration', brisk / 2),
    one('run.airControl', 0.2),
    one('run.control', 0.2),
    one('run.airSpeed', speed),
  ];
}

export function jumpingFeatures({ dy, tick }: Steps, { flights, pull }: Phases): Features {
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
    one('jump.heldGravityScale', 0.8),
    one('jump.runBonus', 0.1 * speed),
    one('fall.drag', 1),
  ];
}
