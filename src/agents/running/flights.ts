import type { Arc } from '../../planner/flight/arc.js';
import { endOf, type Foothold, footholdNear, type Platform, rungNear } from '../../planner/ground/foothold.js';
import { isStill } from '../../planner/map/edge.js';
import { clamp } from '../../sim/geometry/trig.js';
import { RUNNING } from '../../tuning/bots.js';
import type { Gait } from './gait.js';
import type { Sketch } from './sketch.js';
import type { Flight, Step } from './step-pilot.js';
import type { TimeLeft } from './time-left.js';

/**
 * `onward` lands as near to the goal as it can, already steering for what comes next. `careful` lets go early, for the
 * nearest sure footing. `sliding` lands short of a stop, so that it comes to rest there with no skid.
 */
export type Style = 'onward' | 'careful' | 'sliding';

const STYLES: Record<'passing' | 'stopping', readonly Style[]> = {
  passing: ['onward', 'careful'],
  stopping: ['sliding', 'onward', 'careful'],
};

/** A platform worth flying to from another, and the place on it that is nearest to the goal. */
export interface Target {
  readonly best: Foothold;
  readonly styles: readonly Style[];
  /** Ticks of doubt, which grow as flights to it fail. */
  doubt: number;
}

/** One way into the air from where a sketch is. `direction` is for a fall. */
export interface Launch {
  readonly move: 'jump' | 'fall' | 'drop';
  readonly direction: number;
}

/** A guess at a flight: by which arc, how long it takes, and the ticks to the goal from its start. */
export interface Guess {
  readonly arc: Arc;
  readonly ticks: number;
  readonly x: number;
  readonly feet: number;
  readonly score: number;
}

/** Footholds this many places along a platform are as good as near. */
const NEARBY = 16;
const LEAPS_AHEAD = 3;

/** The platforms that the map leads to from near a foothold, and the next few on its way. */
export function targetsFrom(start: Foothold, timeLeft: TimeLeft, gait: Gait): Target[] {
  const { flow } = timeLeft;
  const near = ({ platform, index }: Foothold) => platform.footholds.slice(Math.max(0, index - NEARBY), index + NEARBY);
  const entries = new Map<Platform, Foothold>();
  for (const { id } of near(start))
    for (const { to, grade } of flow.layer.outgoing[id] ?? []) if (grade !== 'failed') entries.set(to.platform, to);
  for (
    let edge = flow.edges[start.id], leaps = 0, count = 0;
    edge && leaps < LEAPS_AHEAD && count < 3 * NEARBY;
    count++
  ) {
    if (edge.to.platform !== edge.from.platform) leaps++;
    entries.set(edge.to.platform, edge.to);
    edge = flow.edges[edge.to.id];
  }
  if (start.platform.kind !== 'ladder') entries.delete(start.platform);
  const perTile = RUNNING.aimShare / (gait.cruise * gait.profile.tick);
  const targets: Target[] = [];
  for (const entry of entries.values()) {
    if (!isStill(entry) || (flow.costs[entry.id] as number) > (flow.costs[start.id] as number) + RUNNING.worse)
      continue;
    let [best, least] = [entry, Infinity];
    for (const foothold of near(entry)) {
      const ticks = timeLeft.from(foothold).ticks + perTile * Math.abs(foothold.x - start.x);
      if (ticks < least) [best, least] = [foothold, ticks];
    }
    const { ticks, isStop } = timeLeft.from(best);
    const slides = isStop && gait.steering.hasMomentum && best.platform.kind !== 'ladder';
    if (ticks < timeLeft.from(start).ticks)
      targets.push({ best, styles: STYLES[slides ? 'stopping' : 'passing'], doubt: 0 });
  }
  return targets;
}

/** The arcs that might take a sketch to a target with nothing in the way, best first. */
export function guessFlights(body: Sketch, { move }: Launch, best: Foothold, timeLeft: TimeLeft, gait: Gait): Guess[] {
  const { platform } = best;
  const { x, vx } = body;
  const feet = body.y - gait.build.halfHeight;
  const aim = timeLeft.xOf(best);
  const isLadder = platform.kind === 'ladder';
  const direction = Math.sign((x < platform.minX || x > platform.maxX ? best.x : aim) - x) || 1;
  const near = ((direction > 0 ? platform.minX : platform.maxX) - x) * direction + 0.1;
  const far = ((direction > 0 ? platform.maxX : platform.minX) - x) * direction;
  const windUp = move === 'jump' ? gait.build.ticks.windUp : 0;
  const carry = gait.carry(body.sprinting);
  const guesses: Guess[] = [];
  for (const arc of move === 'jump' ? gait.jumps : gait.falls) {
    let y = platform.kind === 'slope' ? footholdNear(platform, x + direction * Math.max(near, 0)).y : best.y;
    let ticks = arc.ticksToLand(y - feet + (y > feet + 0.01 ? 0.05 : -0.02));
    if (isLadder) {
      ticks = best.y > feet ? arc.ticksToRise(best.y - feet) : ticks;
      const latest = arc.ticksToLand(endOf(platform, -1).y - feet);
      while (ticks < latest && arc.distanceAt(ticks, vx * direction) < near) ticks += 2;
      y = Math.min(feet + arc.heightAt(ticks), endOf(platform, 1).y);
      if (ticks > latest) continue;
    }
    const { dash, airJumps } = arc.recipe;
    if (ticks < 2 || dash >= ticks || (airJumps.at(-1) ?? 0) >= ticks) continue;
    const most = arc.distanceAt(ticks, vx * direction);
    const least =
      dash >= 0
        ? arc.distanceAt(dash + gait.build.ticks.dash, vx * direction)
        : direction * carry.over(ticks, -direction, vx);
    if (most < near || least > far) continue;
    const gone = clamp((aim - x) * direction, least, most);
    const speed = gone === most ? gait.top : Math.min(gait.top, gone / (ticks * gait.profile.tick));
    const end = x + direction * gone;
    const score =
      ticks +
      windUp +
      RUNNING.leap * (1 + airJumps.length + (dash >= 0 ? 1 : 0)) +
      RUNNING.greed * timeLeft.at(platform, end, y, direction * speed, direction);
    if (score < Infinity) guesses.push({ arc, ticks, x: end, feet: y, score });
  }
  return guesses.sort((one, other) => one.score - other.score);
}

export function flightStep(
  body: Sketch,
  from: Platform,
  launch: Launch,
  best: Foothold,
  guess: Guess,
  style: Style,
  timeLeft: TimeLeft,
  gait: Gait,
): Step {
  const { platform } = best;
  const { arc, ticks, feet } = guess;
  const careful = style === 'careful';
  const { halfHeight } = gait.build;
  const rise = feet + halfHeight - body.y;
  const isLadder = platform.kind === 'ladder';
  const isUnder = platform.minX < body.x && body.x < platform.maxX;
  const hasLip = !isLadder && rise > 0.01 && !platform.hasLedge;
  const nearerEnd = body.x - platform.minX < platform.maxX - body.x ? -1 : 1;
  const spot =
    isLadder || !careful
      ? best
      : hasLip && isUnder
        ? endOf(platform, nearerEnd)
        : footholdNear(platform, body.x + gait.carry(false).over(ticks, 0, body.vx));
  const x = timeLeft.xOf(spot);
  const direction = Math.sign(x - body.x);
  const { ahead } = timeLeft.from(isLadder ? rungNear(platform, feet) : spot);
  const steersOn = gait.steering.hasMomentum && !careful && !isLadder && Math.abs(ahead) > 1;
  const slack = clamp(Math.min(x - platform.minX, platform.maxX - x) - 0.2, 0.15, 1);
  const landing =
    style === 'sliding'
      ? { x, slack: 0.25, ticks, slide: gait.slideTicks, lastPress: 0 }
      : { x, slack, ticks, slide: 0, lastPress: steersOn ? Math.sign(ahead) : 0 };
  let via: Flight['via'];
  if (hasLip) {
    const side = isUnder ? nearerEnd : -direction;
    const lip = (side > 0 ? platform.maxX : platform.minX) + side * (isUnder ? 0.3 : 0.1);
    const lastPress = steersOn && !isUnder && ahead * direction > 0 ? direction : 0;
    via = { x: lip, slack: 0.25, ticks: arc.ticksToRise(rise), slide: 0, lastPress, y: feet + halfHeight, way: 1 };
  } else if (launch.move === 'fall' && direction === -launch.direction && from.kind !== 'ladder') {
    const lip = (launch.direction > 0 ? from.maxX : from.minX) + launch.direction * 0.1;
    via = { x: lip, slack: 9, ticks: 9, slide: 0, lastPress: 0, y: body.y - 0.1, way: -1 };
  }
  const flight = { recipe: arc.recipe, onto: platform, y: feet + halfHeight, landing, via };
  return { move: launch.move, direction: launch.direction, press: careful ? 0 : direction, line: 0, x, flight };
}
