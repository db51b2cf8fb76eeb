import { quantile, sum } from '../formats/recording/statistics.js';
import { Button, directionOf } from '../game/input.js';
import { FIGURE_BY_KEY } from '../sim/profile/figure-keys.js';
import type { Profile } from '../sim/profile/profile.js';
import { numberText } from '../sim/profile/validate-profile.js';
import { measureReach } from '../sim/reach.js';
import { costOf, type Figures, inRange, withFigures } from './choose-figures.js';
import type { AirPhase, Phases } from './phases.js';
import type { Strays } from './play-along.js';
import { isPressed, isStill, type Steps } from './steps.js';

/** Figures that a log says nothing sure of, and what to do about that. */
export interface Unseen {
  readonly keys: readonly string[];
  readonly note: string;
}

/** The jumps whose tops the log shows, against the same buttons in our controller. Heights are in tiles. */
export interface JumpCheck {
  readonly compared: number;
  /** Those whose heights differ by more than 0.1 and 3%. */
  readonly missed: number;
  readonly highestLogged: number;
  /** The fitted player's height in that same jump, and in its best. */
  readonly sameFitted: number;
  readonly highestFitted: number;
}

const LONG_FALL = 4;
/** A figure is not pinned down if this much more of it fits as well. */
const MORE = 1.25;
const AS_WELL = 1.02;

const differ = (height: number, other: number) => Math.abs(height - other) > Math.max(0.1, 0.03 * other);

/** `fitted` holds the strays of the flights, as `straysUp` gives them. */
export function checkJumps(profile: Profile, { dy }: Steps, flights: readonly AirPhase[], fitted: Strays): JumpCheck {
  const strayAt = new Map(fitted.moves.map((move, i) => [move, fitted.distances[i] as number]));
  const tops = flights.flatMap(({ kind, start, freeUntil, airJumps }) => {
    if (kind !== 'jump' || airJumps > 0 || !dy.slice(start, freeUntil).some((rise) => rise < 0)) return [];
    const top = { logged: 0, fitted: 0 };
    for (let [at, y] = [start, 0]; at < freeUntil; at++) {
      y += dy[at] as number;
      top.logged = Math.max(top.logged, y);
      top.fitted = Math.max(top.fitted, y + (strayAt.get(at) ?? 0));
    }
    return top;
  });
  const [highest] = tops.sort((a, b) => b.logged - a.logged);
  return {
    compared: tops.length,
    missed: tops.filter((top) => differ(top.fitted, top.logged)).length,
    highestLogged: highest?.logged ?? 0,
    sameFitted: highest?.fitted ?? 0,
    highestFitted: measureReach(profile).height,
  };
}

export function jumpDoubts({ compared, missed, highestLogged, sameFitted, highestFitted }: JumpCheck): string[] {
  const [logged, fitted] = [highestLogged, highestFitted].map((height) => height.toFixed(2));
  const isGuessed = highestFitted > highestLogged && differ(highestFitted, highestLogged);
  return [
    ...(missed > compared / 4 || differ(sameFitted, highestLogged)
      ? [`The fitted player misses the height of ${missed} of the log's ${compared} whole jumps.`]
      : []),
    ...(isGuessed
      ? [
          `The fitted player jumps ${fitted} tiles, but no jump in the log passes ${logged}. ` +
            'Record one at full speed with the button held to the top, and room overhead.',
        ]
      : []),
  ];
}

/** A figure that the fit pushed as far as it goes. At 0, or a share of 1, a game may well mean it. */
export function figuresAtLimits(figures: Figures): { key: string; note: string; isMeant: boolean }[] {
  return Object.entries(figures).flatMap(([key, value]) => {
    const figure = FIGURE_BY_KEY.get(key);
    const isCounted = !figure || !('min' in figure) || figure.type === 'integer' || figure.unit === 's';
    if (isCounted || (value !== figure.min && value !== figure.max)) return [];
    const isMeant = value === 0 || (value === 1 && figure.max === 1);
    const note = `${key} is ${numberText(value)}, the end of its range${isMeant ? '.' : ': the game has a rule that it only imitates.'}`;
    return { key, note, isMeant };
  });
}

/** The fitted figures of which the log shows only that they are no less. */
export function unpinned(profile: Profile, figures: Figures, straysOf: (profile: Profile) => Strays): Unseen[] {
  const cost = costOf(straysOf(profile).distances);
  return Object.entries(figures).flatMap(([key, value]) => {
    if (typeof value !== 'number' || key === 'jump.airJumps') return [];
    const more = inRange(key, key === 'jump.holdTime' ? value + 3 * profile.tick : value * MORE);
    if (more === value || costOf(straysOf(withFigures(profile, { [key]: more })).distances) > AS_WELL * cost) return [];
    return { keys: [key], note: `${key} may be more than was fitted: the log does not show where it ends.` };
  });
}

/** What late presses of jump have shown of coyote time, unless that is all of it. */
export function unseenCoyoteTime({ lateJump, tooLate }: Phases, { jump, tick }: Profile): Unseen[] {
  if (tooLate <= Math.max(lateJump, 1) + 1) return [];
  const seconds = (time: number) => `${+time.toFixed(3)} s`;
  const upTo = tooLate < Infinity ? `, up to ${seconds((tooLate - 1) * tick)}` : '';
  const seen =
    lateJump > 0
      ? `jump.coyoteTime is only the latest jump that was seen: it may be longer${upTo}.`
      : `The log has no jump just after running off a ledge, so jump.coyoteTime is left at ${seconds(jump.coyoteTime)}.`;
  return [
    {
      keys: ['jump.coyoteTime'],
      note: `${seen} Set the game's own: with too little, wide gaps are called unreachable.`,
    },
  ];
}

/** The moves that the log lacks, with the figures that only they would show. */
export function unseenMoves(steps: Steps, flights: readonly AirPhase[], figures: Figures): Unseen[] {
  const { dx, dy, buttons, jumpDelay } = steps;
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
  const deepest = -quantile(
    flights.map(({ start, end }) => sum(dy.slice(start, end))),
    0,
  );
  const stops = buttons.some((held, at) => directionOf(held) === 0 && directionOf(buttons[at - 1] ?? 0) !== 0);
  const lacking: [isLacking: boolean, move: string, keys: string][] = [
    [jumps.every(isLetGo), 'jump with the button held to the top', 'jump.holdTime jump.heldGravityScale'],
    [!jumps.some(isLetGo), 'jump with the button only tapped', 'jump.cut'],
    [jumps.every(isRunning), 'jump from a standstill', 'jump.runBonus'],
    [!jumps.some(isRunning), 'running jump', 'jump.runBonus'],
    [!flights.some(pressesAgain), 'second press of jump in the air', 'jump.airJumps'],
    [!('fall.maxSpeed' in figures) && deepest < LONG_FALL, 'long fall', 'fall.maxSpeed'],
    [!flights.some(steersInAir), 'change of direction in the air', 'run.airControl run.airAcceleration'],
    [!stops, 'stop from a run', 'run.deceleration'],
  ];
  return lacking.flatMap(([isLacking, move, names]) => {
    const keys = names.split(' ');
    return isLacking ? { keys, note: `The log has no ${move}, to show ${keys.join(' and ')}: record one.` } : [];
  });
}
