import type { Point } from '../../level/level.js';
import { isPresent } from '../../level/level-state.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { clamp, lengthOf } from '../../sim/geometry/trig.js';
import { ROPE, SHOT_DOUBT } from '../../tuning/moves.js';
import { RANKING } from '../../tuning/search.js';
import type { Arc } from '../flight/arc.js';
import { type Spot, spotsWithin } from '../flight/spots.js';
import { type TakeOff, takeOffsFrom } from '../flight/take-offs.js';
import { type Foothold, footholdNear, rungNear } from '../ground/foothold.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import { ticksToHook } from '../rope/aim.js';
import { type Anchor, anchorsOf } from '../rope/anchors.js';
import { ShotPilot, type ShotPlan } from '../rope/shot-pilot.js';
import { isSwing } from './swing.js';

/** A place that has not been reached, and the least ticks from it to the goal. */
interface Prize {
  readonly x: number;
  readonly y: number;
  readonly spot: Spot;
  readonly foothold: Foothold | undefined;
  readonly estimate: number;
}

function prizesAround(from: Situation, radius: number): Prize[] {
  const { state, planning } = from;
  const feet = state.y - planning.compiled.halfHeight;
  return spotsWithin(from, state.x - radius, state.y - radius / 2, state.x + radius, state.y + radius).flatMap(
    (still) => {
      const { platform, collider } = still;
      const near: Foothold | undefined =
        platform && (platform.kind === 'ladder' ? rungNear(platform, state.y) : footholdNear(platform, state.x));
      if (collider.kind.harms || (near && from.hasReached(near))) return [];
      const [shiftX, shiftY] = planning.geometry.shiftOf(collider, from.level, from.tick);
      const spot = { ...still, minX: still.minX + shiftX, maxX: still.maxX + shiftX };
      const [x, y] = [near ? near.x + shiftX : (spot.minX + spot.maxX) / 2, (near?.y ?? still.y) + shiftY];
      if (isWalledOff(planning, state.x, x, Math.max(y, feet) + 1, Math.min(y, feet))) return [];
      return [{ x, y, spot, foothold: near, estimate: from.estimate(x, y) }];
    },
  );
}

interface Choice {
  readonly anchor: Anchor;
  readonly at: Point;
  readonly prize: Prize | undefined;
  readonly ticks: number;
  readonly doubt: number;
  readonly rank: number;
}

/** Whether one unbroken wall of whole tiles stands between two places, from one height down to another. */
function isWalledOff({ tiles }: PlanningContext, one: number, other: number, top: number, bottom: number): boolean {
  const { grid } = tiles;
  const [high, low] = [top, bottom].map((y) => grid.rows - 1 - Math.floor(y + 0.1 - grid.y)) as [number, number];
  const [from, to] = [Math.floor(Math.min(one, other) - grid.x), Math.floor(Math.max(one, other) - grid.x)];
  if (!tiles.any('filled', from + 1, high, to - 1, high)) return false;
  for (let col = from + 1; col < to; col++) if (tiles.all('filled', col, high, col, low)) return true;
  return false;
}

/** Judges an anchor by the best new place that a climb, a swing and a leap from it could get to. */
function judge(from: Situation, anchor: Anchor, at: Point, prizes: readonly Prize[]): Choice {
  const { planning, state } = from;
  const { profile, steering, arcs } = planning;
  const [x, y] = at;
  const feet = state.y - planning.compiled.halfHeight;
  const ticksPerTile = 1 / (steering.handling(false, true).top * steering.tickLength);
  const climbTicks = 1 / (Math.max(0.1, profile.grapple.climbSpeed) * steering.tickLength);
  const length = lengthOf(x - state.x, y - state.y);
  const shotTicks = ticksToHook(planning, length, y - state.y);
  const here = from.estimate(state.x, feet);
  const hanging = Math.max(feet, y - length);
  let best: Choice = {
    anchor,
    at,
    prize: undefined,
    ticks: shotTicks + Math.abs(x - state.x) * ticksPerTile,
    doubt: SHOT_DOUBT.nowhereNew,
    rank: SHOT_DOUBT.nowhereNew + shotTicks + from.estimate(x + anchor.normalX, y - 1) + 60,
  };
  for (const prize of prizes) {
    const aside = Math.max(0, prize.spot.minX - x, x - prize.spot.maxX);
    const under = y + arcs.range.up / 3 - prize.y;
    if (under < 0 || aside > arcs.range.across + Math.min(under, Math.abs(x - state.x))) continue;
    const ticks =
      shotTicks + Math.max(0, prize.y - 1 - hanging) * climbTicks + Math.abs(prize.x - state.x) * ticksPerTile;
    // A place that the open cells say is much farther than this is behind a wall.
    const steps = length + aside + under + RANKING.climbToll * Math.max(0, prize.y - feet);
    if (Math.abs(here - prize.estimate) > 1.5 * ticksPerTile * steps + 20) continue;

    const isBehind = anchor.normalX * (prize.x - x) < 0 && under > arcs.range.up;
    const doubt =
      3 * Math.max(0, aside - arcs.range.across / 2) +
      (isBehind ? 25 : 0) +
      (anchor.normalY > 0.7 ? 60 : 0) +
      (prize.spot.collider.moves ? SHOT_DOUBT.toMover : 0);
    const rank = ticks + doubt + 2 * prize.estimate - here;
    if (rank < best.rank || !best.prize) best = { anchor, at, prize, ticks, doubt, rank };
  }
  return best;
}

function shotAction(
  from: Situation,
  { anchor, at, prize, ticks, doubt }: Choice,
  plan: Omit<ShotPlan, 'mark'>,
  extraDoubt: number,
): PlanAction {
  const { planning, level, tick } = from;
  const { collider } = anchor;
  const mark = {
    anchor,
    at(later: number): Point {
      const [shiftX, shiftY] = planning.geometry.shiftOf(collider, level, tick + later);
      return [anchor.x + shiftX, anchor.y + shiftY];
    },
  };
  const [x, y] = prize ? [prize.x, prize.y] : [at[0] + anchor.normalX, at[1] - 2];
  // Anchors close together make much the same swing.
  const habit =
    Math.floor(at[0] / 2) * 4096 + Math.floor(at[1] / 2) + (anchor.normalX > 0 ? 0.25 : anchor.normalX < 0 ? 0.5 : 0);
  return {
    move: 'grapple',
    ticks,
    x,
    y,
    to: prize?.foothold,
    doubt: doubt + extraDoubt,
    habit,
    start: () => new ShotPilot(planning, { ...plan, mark }),
  };
}

/** A shot from the top of a jump toward the anchor, or for one that is far, from later in it. */
function flyingShot({ state, planning }: Situation, takeOff: TakeOff, [x]: Point): Omit<ShotPlan, 'mark'> {
  const arc = takeOff.arcs[0] as Arc;
  const direction = Math.sign(x - state.x);
  const rise = arc.ticksToRise(Infinity);
  const delay = takeOff.ticks + (state.rope ? 1 : rise);
  const seenFrom = state.rope ? Math.round(1.3 * rise) : rise;
  const gone = clamp(arc.distanceAt(seenFrom, takeOff.vx * direction), 0, Math.max(0, Math.abs(x - state.x) - 1.5));
  const fromY = takeOff.feet + planning.compiled.halfHeight + arc.heightAt(seenFrom);
  return {
    stance: takeOff.kind === 'jump' ? 'jump' : 'fly',
    towardX: x - direction * 1.5,
    delay,
    fromX: state.x + direction * gone,
    fromY,
  };
}

function isAtEnd({ index, platform }: Foothold): boolean {
  return index === 0 || index === platform.footholds.length - 1;
}

/** Shoots at the anchors that lead somewhere new: from the ground, from a jump, and from one rope to the next. */
export const grapple: Move = {
  doubt: SHOT_DOUBT.thinking,
  applies({ state, foothold, settled, isFirstVisit, arrivedBy, planning, tick }) {
    if (settled || !(state.abilities & Can.grapple)) return false;
    if (state.rope) return isSwing(arrivedBy) && arrivedBy.isGoodToLeave && (state.ready & Can.grapple) !== 0;
    if (!foothold) return !state.supported && state.wall === 0 && state.vy > 0;
    // A wait or a ride brings other anchors within reach, but not with every phase.
    const hasWaited = arrivedBy?.revisits === 'time' && tick % 60 < 10 && planning.periodAt(foothold) > 0;
    return (isFirstVisit || hasWaited) && (isAtEnd(foothold) || foothold.index % 3 === 1);
  },
  propose(from, offer) {
    const { planning, state, foothold, level, tick } = from;
    const { minRise, range } = planning.profile.grapple;
    const feet = state.y - planning.compiled.halfHeight;
    const radius = Math.min(range, foothold ? ROPE.longest : ROPE.longestInFlight);
    const prizes = prizesAround(from, radius + planning.arcs.range.across);
    const takeOff = takeOffsFrom(from).find(
      ({ kind, direction }) => (kind === 'jump' || kind === 'none') && direction === 0,
    );
    const tied = state.rope?.pins[0];
    const choices: Choice[] = [];
    for (const anchor of anchorsOf(planning).within(state.x - radius, feet - 3, state.x + radius, feet + radius)) {
      const { collider, normalX, normalY } = anchor;
      if (!isPresent(level, collider.thing, collider.thingIndex, tick)) continue;
      const [shiftX, shiftY] = planning.geometry.shiftOf(collider, level, tick + 40);
      const [x, y] = [anchor.x + shiftX, anchor.y + shiftY];
      const facesAway =
        !collider.kind.catchesArrows && normalY <= 0.7 && (x - state.x) * normalX + (y - state.y) * normalY >= 0;
      if (
        facesAway ||
        y < feet + Math.max(minRise ?? 0, foothold ? 1 : 0) ||
        lengthOf(x - state.x, y - state.y) > radius
      )
        continue;
      if (tied?.piece === collider.id && lengthOf(tied.x - anchor.x, tied.y - anchor.y) < 2) continue;
      choices.push(judge(from, anchor, [x, y], prizes));
    }
    choices.sort((a, b) => a.rank - b.rank || a.anchor.id - b.anchor.id);

    const base = SHOT_DOUBT.shot + (!foothold ? SHOT_DOUBT.ropeToRope : isAtEnd(foothold) ? 0 : SHOT_DOUBT.midway);
    const standing = { stance: 'stand', towardX: state.x, delay: 0, fromX: state.x, fromY: state.y } as const;
    for (const choice of choices.slice(0, foothold ? ROPE.anchors : ROPE.anchorsInFlight)) {
      if (foothold) offer(shotAction(from, choice, standing, base));
      if (takeOff && (!foothold || isAtEnd(foothold))) {
        offer(
          shotAction(from, choice, flyingShot(from, takeOff, choice.at), base + (foothold ? SHOT_DOUBT.jumpShot : 0)),
        );
      }
    }
  },
};
