import { mean } from '../../formats/recording/statistics.js';
import { Button, buttonToward, SIDEWAYS } from '../../game/input.js';
import { bitsOf } from '../link/buttons.js';
import type { Moment } from '../link/copy.js';
import type { Work } from '../link/work.js';
import { type Handling, heightOf, type RecordedJump } from '../model/handling.js';
import { Tile, type TileGrid } from '../model/tile-grid.js';
import { beforeWall, type Experiments, hasLanded, STILL, type Trace, total } from './experiments.js';
import { fitSteering } from './fit-steering.js';

/** How long each experiment may last, in seconds. */
const LONGEST = { run: 1, stop: 0.35, jump: 2.5, coyote: 0.3 };
/** For a player who never runs or falls in the experiments, in tiles and seconds. */
const USUAL = { speed: 6, gravity: 45, maxFall: 22 };
/** A button that makes the run this much faster, and keeps it so, is held from then on. */
const FASTER = 1.12;

export interface Measured {
  readonly handling: Handling;
  /** Where the player stood still, and the way that it ran from there. */
  readonly rest: Moment;
  readonly side: number;
  /** Each begins at `rest`. */
  readonly traces: readonly Trace[];
}

const speedIn = (trace: Trace) => Math.abs(mean(trace.map(({ dx }) => dx)));
const onGround = (trace: Trace) =>
  trace.slice(
    0,
    trace.findLastIndex(
      ({ moment }, at) => moment.state.grounded && trace.slice(0, at + 1).every((sample) => sample.wasGrounded),
    ) + 1,
  );
const endSpeedOf = (trace: Trace) => speedIn(trace.slice(-Math.max(2, trace.length >> 2)));

/** The tiles of level, open ground to one side of a place. */
export function roomBeside(grid: TileGrid, x: number, y: number, side: number): number {
  let room = 0;
  const isOpen = (at: number) =>
    grid.bears(at, y - 0.5) && grid.at(at, y + 0.5) !== Tile.solid && grid.at(at, y + 0.5) !== Tile.hazard;
  while (room < 12 && isOpen(x + side * (room + 1))) room++;
  return room;
}

function* run(experiments: Experiments, rest: Moment, buttons: number): Work<Trace> {
  const span = Math.max(3, experiments.ticksIn(0.1));
  const isSteady = (trace: Trace) =>
    trace.length >= 3 * span &&
    Math.abs(speedIn(trace.slice(-span)) - speedIn(trace.slice(-2 * span, -span))) <=
      0.03 * speedIn(trace.slice(-span));
  return beforeWall(yield* experiments.play(rest, LONGEST.run, (_, sofar) => (isSteady(sofar) ? undefined : buttons)));
}

/** The fastest run, with whatever buttons make it so. */
function* fastestRun(
  experiments: Experiments,
  rest: Moment,
  side: number,
  plain: Trace,
): Work<{ trace: Trace; boost: number }> {
  let best = { trace: plain, boost: 0 };
  for (const bit of bitsOf(experiments.session.names).filter((each) => each === Button.dash || each > Button.grapple)) {
    const trace = yield* run(experiments, rest, buttonToward(side) | best.boost | bit);
    const isKeptUp = endSpeedOf(trace) >= 0.9 * speedIn(trace) && trace.length >= experiments.ticksIn(0.25);
    const isLevel = trace.every(({ dy }) => dy < 0.2) && total(trace, 'dx') * side > 0;
    if (isKeptUp && isLevel && endSpeedOf(trace) > FASTER * endSpeedOf(best.trace))
      best = { trace, boost: best.boost | bit };
  }
  return best;
}

const isPastTop = (trace: Trace) => trace.some(({ dy }) => dy > STILL) && (trace.at(-1)?.dy ?? 0) < -STILL;

/** A jump with the button held for some ticks or to the top, and `steer` held to the top. */
function jump(experiments: Experiments, from: Moment, ticks: number, steer = 0): Work<Trace> {
  const windUp = experiments.ticksIn(0.3);
  let isOver = false;
  return experiments.play(from, LONGEST.jump, (tick, sofar) => {
    if (hasLanded(sofar) || (sofar.length > windUp && sofar.every(({ dy }) => dy <= STILL))) return undefined;
    isOver ||= isPastTop(sofar);
    return isOver ? 0 : steer | (tick < ticks ? Button.jump : 0);
  });
}

/** The record of a jump. One that a ceiling cut short is carried on as a parabola. */
function recordOf(
  trace: Trace,
  isUnderCeiling: (moment: Moment) => boolean,
): (RecordedJump & { isCut: boolean }) | undefined {
  const landing = trace.findIndex(({ wasGrounded, moment }) => !wasGrounded && moment.state.grounded);
  const rises = trace.slice(0, landing < 0 ? undefined : landing).map(({ dy }) => dy);
  const hold = trace.filter(({ buttons }) => buttons & Button.jump).length;
  if (heightOf({ hold, rises }) < 0.05) return undefined;
  const top = rises.findLastIndex((rise) => rise > STILL);
  if (!isUnderCeiling((trace[top] as Trace[number]).moment)) return { hold, rises, isCut: false };
  const free = rises.slice(0, Math.max(1, top));
  const launch = Math.max(...free);
  const last = free.at(-1) as number;
  const slowing = Math.max((launch - last) / Math.max(1, free.length - 1 - free.indexOf(launch)), launch ** 2 / 10);
  for (let rise = last - slowing; rise > -launch && slowing > 0; rise -= slowing) free.push(rise);
  return {
    hold: Math.min(hold, top + 1) === hold ? hold : free.findLastIndex((rise) => rise > 0) + 1,
    rises: free,
    isCut: true,
  };
}

/** Gravity from the start of a fall, and the top speed from whether the end of it still gains. */
function fallOf(moves: readonly number[], second: number): Pick<Handling, 'gravity' | 'maxFall'> {
  const first = moves.findLastIndex((move) => move >= 0) + 1;
  const drops = moves.slice(first).map((move) => -move);
  const usual = { gravity: USUAL.gravity / second ** 2, maxFall: USUAL.maxFall / second };
  if (drops.length < 4) return usual;
  const third = Math.max(1, Math.floor(drops.length / 3));
  const [early, middle, late] = [drops.slice(0, third), drops.slice(third, 2 * third), drops.slice(-third)].map(
    mean,
  ) as [number, number, number];
  const gravity = Math.max((middle - early) / third, early / third);
  const gain = (late - middle) / (drops.length - 2 * third);
  return { gravity, maxFall: Math.max(...drops.slice(-third)) + Math.max(0, gain) * (gain / gravity) * (second / 4) };
}

/** The latest tick after running off a ledge in which a press still jumps. */
export function* measureCoyote(experiments: Experiments, off: Trace): Work<number | undefined> {
  const left = off.findIndex(({ wasGrounded, moment, dy }) => wasGrounded && !moment.state.grounded && dy <= STILL);
  const leaving = off[left];
  if (!leaving) return undefined;
  const fall = yield* experiments.holding(leaving.moment, LONGEST.coyote, leaving.buttons);
  const moments = [leaving, ...fall].map(({ moment }) => moment);
  const ends = moments.findIndex(({ state }) => state.grounded);
  let late = 0;
  for (const moment of ends < 0 ? moments : moments.slice(0, ends)) {
    const tried = yield* experiments.holding(moment, 3 * experiments.session.hello.tick, leaving.buttons | Button.jump);
    if (!tried.some(({ dy }) => dy > STILL)) return late;
    late++;
  }
  // A jump that works so late is one in the air, and a fall so short does not show the end of it.
  return undefined;
}

/** Finds how a game's player runs, jumps and falls, by playing a few seconds from a place where it stands still. */
export function* measure(experiments: Experiments, rest: Moment, grid: TileGrid): Work<Measured> {
  const { session, gameLevel } = experiments;
  const second = 1 / session.hello.tick;
  const buttons = bitsOf(session.names).reduce((all, bit) => all | bit, 0);
  const [, , width, height] = gameLevel.boxOf(rest.state.box);
  const [x, y] = gameLevel.feetOf(rest.state);
  const idle = yield* experiments.holding(rest, 4 / second, 0);
  const drift = speedIn(idle) > 0.5 / second ? total(idle, 'dx') / idle.length : 0;

  let [side, plain]: [number, Trace] = [roomBeside(grid, x, y, -1) > roomBeside(grid, x, y, 1) ? -1 : 1, []];
  for (const way of [side, -side]) {
    if (onGround(plain).length >= 0.3 * second || !(buttons & buttonToward(way))) continue;
    const trace = yield* run(experiments, rest, buttonToward(way));
    if (onGround(trace).length > onGround(plain).length || plain.length === 0) [side, plain] = [way, trace];
  }
  const { trace: running, boost } =
    plain.length > 0 ? yield* fastestRun(experiments, rest, side, plain) : { trace: plain, boost: 0 };
  const steer = (buttonToward(side) & buttons) | boost;
  const runUp = onGround(running).slice(0, Math.ceil(0.7 * onGround(running).length));
  const fast = runUp.at(-1)?.moment ?? rest;
  const stop = yield* experiments.play(fast, LONGEST.stop, (_, sofar) =>
    sofar.length > 1 && speedIn(sofar.slice(-2)) < STILL ? undefined : 0,
  );

  const isUnderCeiling = ({ state }: Moment) => {
    const [left, bottom, across, up] = gameLevel.boxOf(state.box);
    return grid.has(Tile.solid, left + 0.01, bottom + up, left + across - 0.01, bottom + up + 0.08);
  };
  const highest = buttons & Button.jump ? yield* jump(experiments, rest, Infinity) : [];
  const full = recordOf(highest, isUnderCeiling);
  const tapped = full ? yield* jump(experiments, rest, 1, steer) : [];
  const leap = full ? yield* jump(experiments, fast, Infinity, steer) : [];
  const tap = recordOf(tapped, isUnderCeiling);
  const jumps: RecordedJump[] = full ? [full] : [];
  const shorter: Trace[] = [];
  if (full && (!tap || heightOf(tap) < 0.85 * heightOf(full))) {
    const rising = full.rises.findLastIndex((rise) => rise > STILL) + 1;
    for (const share of [0.45, 0.2]) {
      shorter.push(yield* jump(experiments, rest, Math.max(2, Math.round(share * rising))));
      const found = recordOf(shorter.at(-1) as Trace, isUnderCeiling);
      if (found && heightOf(found) < 0.92 * heightOf(jumps.at(-1) as RecordedJump)) jumps.push(found);
    }
    if (tap && heightOf(tap) < 0.8 * heightOf(jumps.at(-1) as RecordedJump)) jumps.push(tap);
  }

  const top = Math.abs(endSpeedOf(running) - Math.abs(drift));
  const hasRun = top > 0.3 / second;
  const unblocked = (trace: Trace) => {
    const bump = trace.findIndex(
      ({ dx, buttons: held }, at) =>
        held & steer &&
        Math.abs(dx) < STILL &&
        Math.abs(trace[at - 1]?.dx ?? 0) > 0.2 * top &&
        Math.abs(trace[at + 1]?.dx ?? 0) < STILL,
    );
    return bump < 0 ? trace : trace.slice(0, bump - 1);
  };
  const steered = [running, [...runUp, ...stop], tapped, [...runUp, ...leap]];
  const guess = hasRun ? top : drift === 0 ? USUAL.speed / second : STILL;
  const steering = fitSteering(hasRun ? steered.map(unblocked) : [], guess, drift);
  const leaping = recordOf(leap, isUnderCeiling);
  const gain = full && leaping && !full.isCut && !leaping.isCut && hasRun ? heightOf(leaping) / heightOf(full) - 1 : 0;
  const falling = full?.rises ?? running.filter(({ moment }) => !moment.state.grounded).map(({ dy }) => dy);
  const handling: Handling = {
    width: Math.max(0.1, width),
    height: Math.max(0.1, height),
    ticksASecond: second,
    buttons,
    run: boost,
    drift,
    ...steering,
    jumps,
    boosts: [],
    runBonus: gain > 0.04 && gain < 0.6 ? gain * Math.min(1.5, top / Math.max(STILL, endSpeedOf(runUp.slice(-2)))) : 0,
    ...fallOf(falling, second),
    coyote: full ? yield* measureCoyote(experiments, running) : undefined,
    isCramped:
      ((buttons & SIDEWAYS) !== 0 && running.length < 0.25 * second) || (full?.isCut ?? (buttons & Button.jump) !== 0),
  };
  return { handling, rest, side, traces: [...steered, highest, ...shorter].filter((trace) => trace.length > 0) };
}
