import { quantile, sum } from '../formats/recording/statistics.js';
import { Button, directionOf } from '../game/input.js';
import { isPressed, isStill, pixelOf, STILL, type Steps } from './steps.js';

/** One time in the air, by the moves that it spans. */
export interface AirPhase {
  readonly kind: 'jump' | 'fall';
  readonly start: number;
  /** The move at which something other than the player's own figures took over: the ground, a roof, a spring. */
  readonly freeUntil: number;
  readonly end: number;
  readonly airJumps: number;
}

export interface Phases {
  readonly flights: readonly AirPhase[];
  /** Where each move begins. On slopes, ladders and lifts it is unknown. */
  readonly footing: readonly ('ground' | 'air' | 'unknown')[];
  /** A first guess at gravity, in tiles a tick². */
  readonly pull: number;
  /** The most ticks for which a jump was seen to work after the ground was left. */
  readonly lateJump: number;
  /** The fewest at which one was seen not to, or Infinity. */
  readonly tooLate: number;
}

/** Whole pixels can make the top of a jump look level for this long. */
const LONGEST_TOP = 0.25;
/** A game may hang there, and a jump may rise, for this long. */
const LONGEST_HANG = 1;
const LONGEST_COYOTE = 0.2;
const SHORTEST_FLIGHT = 5;
const SAME_HEIGHT = 0.01;

/** The moves that are level, but for those at the top of a jump. */
function levelMoves({ dy, buttons, tick }: Steps): boolean[] {
  const level = dy.map(isStill);
  const pixel = quantile(
    dy.map(Math.abs).filter((move) => move >= STILL),
    0,
  );
  const roseByJump = (top: number): boolean => {
    for (let at = top - 1; (top - at) * tick <= LONGEST_HANG && (dy[at] ?? -1) > -STILL; at--)
      if (isPressed(buttons, at, Button.jump)) return true;
    return false;
  };
  for (let from = 0; from < dy.length; from++) {
    if (!level[from]) continue;
    let to = from;
    while (level[to]) to++;
    const isTop = (dy[from - 1] ?? 0) > 0 && (dy[to] ?? 0) < 0;
    // Near the top a rounded position goes a pixel at a time, as no landing does.
    const isPause = Math.abs(dy[from - 1] ?? 1) + Math.abs(dy[from - 2] ?? 1) < 3.5 * pixel;
    const longest = isTop && roseByJump(from) ? LONGEST_HANG : LONGEST_TOP;
    if ((isTop || isPause) && (to - from) * tick <= longest) level.fill(false, from, to);
    from = to;
  }
  return level;
}

/** Splits a recording into flights and ground. */
export function findPhases(steps: Steps): Phases {
  const { dx, dy, ys, buttons, tick, jumpDelay } = steps;
  const rise = (at: number): number => dy[at] ?? Number.NaN;
  const heightAt = (at: number): number => Math.round((ys[at] ?? Number.NaN) / SAME_HEIGHT);
  const level = levelMoves(steps);
  const floors = new Set(level.flatMap((isLevel, at) => (isLevel ? heightAt(at) : [])));
  const isAtFloor = (at: number) => floors.has(heightAt(at));
  const mayHaveLanded = (at: number) =>
    rise(at - 2) < 0 && [...floors].some((floor) => Math.abs(floor - heightAt(at)) * SAME_HEIGHT <= -rise(at - 2));
  const jumpHeld = (at: number) => ((buttons[at - jumpDelay] ?? 0) & Button.jump) !== 0;
  const pressedNear = (at: number) => [-1, 0, 1].some((off) => isPressed(buttons, at - jumpDelay + off, Button.jump));
  const slowing = dy.flatMap((move, at) =>
    move > STILL && rise(at + 6) < move - STILL ? (move - rise(at + 6)) / 6 : [],
  );
  const pull = quantile(slowing) || 30 * tick * tick;
  const speed = quantile(
    dy.filter((move) => move > STILL),
    0.9,
  );
  const jolt = Math.max(0.3 * speed, 3 * pull);
  const halt = jolt + 2 * pull + pixelOf(dy);
  const isHalted = (at: number) => rise(at - 1) > halt && rise(at + 1) < STILL;
  // Some games halt a jump when its button is let go. What halts one at any other time is a roof.
  const isLetGo = (at: number) => jumpHeld(at - 2) && !jumpHeld(at + 2);
  const roofs = new Set(dy.flatMap((_, at) => (isHalted(at) && !isLetGo(at) ? heightAt(at + 1) : [])));
  let [lateJump, tooLate] = [0, Infinity];

  function follow(kind: AirPhase['kind'], start: number): AirPhase {
    let [freeUntil, airJumps, end] = [Infinity, 0, start + 1];
    for (; !level[end] && Number.isFinite(rise(end)); end++) {
      const isKick = end > start + 1 && rise(end) > STILL && rise(end) - rise(end - 1) > jolt;
      const isOnWall = isStill(dx[end - 1]) && directionOf(buttons[end - 1] as number) !== 0;
      const isLate = kind === 'fall' && airJumps === 0 && (end - start) * tick <= LONGEST_COYOTE;
      if (isKick && (!pressedNear(end) || (mayHaveLanded(end) && !isLate))) break;
      if (isKick && isLate) lateJump = Math.max(lateJump, end - start + 1);
      const staysDown = () => [0, 1, 2].every((more) => rise(end + more) < 0);
      if (isLate && isPressed(buttons, end - jumpDelay, Button.jump) && staysDown())
        tooLate = Math.min(tooLate, end - start + 1);
      if (isKick && (isLate || isOnWall)) freeUntil = Math.min(freeUntil, end);
      else if (isKick && end < freeUntil && rise(end - 1) - rise(end - 2) <= jolt) airJumps++;
      if (isHalted(end) && (!isLetGo(end) || roofs.has(heightAt(end + 1)))) freeUntil = Math.min(freeUntil, end);
    }
    // The move that lands is cut short, and the one before may be blurred with it.
    return { kind, start, freeUntil: Math.min(freeUntil, end - 2), end, airJumps };
  }

  const flights: AirPhase[] = [];
  const footing = level.map((isLevel): Phases['footing'][number] => (isLevel ? 'ground' : 'unknown'));
  for (let at = 1; at < dy.length; at++) {
    if (level[at] || !Number.isFinite(rise(at))) continue;
    const bouncesOn = flights.at(-1)?.end === at && isAtFloor(at) && jumpHeld(at);
    const isJump = rise(at) > STILL && (bouncesOn || (level[at - 1] && (jumpHeld(at) || pressedNear(at))));
    if (!isJump && !(level[at - 1] && rise(at) < 0)) continue;
    const flight = follow(isJump ? 'jump' : 'fall', at);
    // What does not gather speed is a slope, a ladder or a lift.
    const early = dy.slice(at + 1, Math.min(at + 9, flight.end - 1));
    const half = early.length >> 1;
    const gathers = sum(early.slice(0, half)) - sum(early.slice(-half)) > 0.3 * pull * half * half;
    if (flight.end - at >= SHORTEST_FLIGHT && (isJump || gathers)) {
      flights.push(flight);
      footing.fill('air', at, flight.end);
      if (isJump) footing[at] = 'ground';
    }
    at = flight.end - 1;
  }
  return { flights, footing, pull, lateJump, tooLate };
}
