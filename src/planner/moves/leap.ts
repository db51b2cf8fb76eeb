import type { Grid } from '../../level/level.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { grabReachOf } from '../../sim/profile/profile.js';
import { LEAP } from '../../tuning/moves.js';
import type { Arc } from '../flight/arc.js';
import { DEEPEST_ARC } from '../flight/arcs.js';
import { LeapPilot } from '../flight/leap-pilot.js';
import { leapsTo } from '../flight/leaps-to.js';
import { type Spot, spotsWithin } from '../flight/spots.js';
import { type TakeOff, takeOffsFrom } from '../flight/take-offs.js';
import { endOf } from '../ground/foothold.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';
import { orEnter } from './enter.js';

function rowAbove(grid: Grid, y: number): number {
  return grid.rows - 1 - Math.floor(y + 0.1 - grid.y);
}

/** Whether one unbroken wall or floor of whole tiles lies across every way to a spot. */
function isWalledOff({ planning, state }: Situation, spot: Spot, apex: number, reach: number): boolean {
  if (spot.collider.moves) return false;
  const { tiles, compiled } = planning;
  const { grid } = tiles;
  const feet = state.y - compiled.halfHeight;
  const near = Math.max(spot.minX, Math.min(spot.maxX, state.x));
  const from = Math.floor(Math.min(state.x, near) - grid.x);
  const to = Math.floor(Math.max(state.x, near) - grid.x);
  const high = rowAbove(grid, apex);
  const low = rowAbove(grid, Math.min(feet, spot.y));
  // Such a wall would fill a cell of the top row, which is seldom so.
  if (tiles.any('filled', from + 1, high, to - 1, high)) {
    for (let col = from + 1; col < to; col++) if (tiles.all('filled', col, high, col, low)) return true;
  }
  const upper = rowAbove(grid, Math.max(spot.y, feet));
  const lower = rowAbove(grid, spot.y > feet ? feet : spot.top);
  const aside = Math.ceil(reach / 2);
  for (let row = upper + 1; row < lower; row++)
    if (tiles.all('filled', from - aside, row, to + aside, row)) return true;
  return false;
}

/** A fall with nowhere in mind, for what lies deeper than the arcs go, or round a corner. */
function plunge({ planning, state, settled, foothold }: Situation, takeOff: TakeOff): PlanAction {
  const aimX = takeOff.x + takeOff.direction * 0.02;
  const { recipe } = takeOff.arcs[0] as Arc;
  const plan = { takeOff, recipe, spot: undefined, aimX, airTicks: 600, careful: true, detour: undefined, drift: 0 };
  return {
    move: takeOff.kind === 'drop' ? 'drop' : 'fall',
    ticks: takeOff.ticks + 20,
    x: aimX,
    y: state.y - planning.compiled.halfHeight - 1,
    doubt: LEAP.plungeDoubt,
    start: () => new LeapPilot(planning, { ...plan, settleAt: settled ? foothold : undefined }),
  };
}

/** Whether a jump along the platform that is stood on could be of use: over something, or for a fresh dash. */
function mayHop({ planning, state, settled }: Situation, reach: number): boolean {
  if (settled) return false;
  const { x, y } = state;
  return (
    (state.abilities & Can.dash) !== 0 ||
    planning.changesWithin(x - reach, y - planning.compiled.halfHeight + 0.1, x + reach, y + 1)
  );
}

/** An enemy's back, or a floor that is all farther from the goal than `here`. */
function isUnpromising(from: Situation, { kind, collider, platform, y }: Spot, here: number): boolean {
  if (collider.kind.harms) return true;
  if (kind !== 'floor' || !platform || collider.moves || platform === from.foothold?.platform) return false;
  return from.estimate(endOf(platform, -1).x, y) > here && from.estimate(endOf(platform, 1).x, y) > here;
}

/** The spots to think of now, and those that are put off by a doubt. */
type Triage = (from: Situation, spots: Spot[]) => readonly [now: Spot[], doubt: number, afterward: Spot[]];

function awayFromGoalLast(from: Situation, spots: Spot[]): ReturnType<Triage> {
  const here = from.estimate(from.state.x, from.state.y - from.planning.compiled.halfHeight);
  const [now, afterward]: [Spot[], Spot[]] = [[], []];
  for (const spot of spots) (isUnpromising(from, spot, here) ? afterward : now).push(spot);
  return [now, LEAP.afterthoughtDoubt, afterward];
}

/** Jumps, falls and drops, with air jumps and dashes, off the ground, a ladder, a wall, a spring or a rope. */
export const leapWith = (triage: Triage): Move =>
  orEnter({
    propose(from, offer) {
      const { state, foothold } = from;
      const takeOffs = takeOffsFrom(from);
      let [left, right, apex, feet] = [state.x, state.x, -Infinity, Infinity];
      for (const takeOff of takeOffs) {
        feet = Math.min(feet, takeOff.feet);
        for (const arc of takeOff.arcs) {
          const ticks = arc.ticksToLand(-LEAP.widestDepth);
          left = Math.min(left, takeOff.x - arc.distanceAt(ticks, -takeOff.vx));
          right = Math.max(right, takeOff.x + arc.distanceAt(ticks, takeOff.vx));
          apex = Math.max(apex, takeOff.feet + arc.apex);
        }
        const isPlunge = takeOff.kind === 'fall' || takeOff.kind === 'drop' || takeOff.kind === 'none';
        if (isPlunge && from.isFirstVisit && !state.climbing) offer(plunge(from, takeOff));
      }
      if (takeOffs.length === 0) return;
      if (state.abilities & Can.ledgeGrab) apex += grabReachOf(from.planning.profile);

      const offerLeapsTo = (spots: readonly Spot[]): void => {
        for (const spot of spots) {
          const isOwn = spot.platform !== undefined && spot.platform === foothold?.platform;
          if (isOwn && (spot.kind === 'ladder' || !mayHop(from, (right - left) / 4))) continue;
          if (isWalledOff(from, spot, apex, right - left)) continue;
          for (const heading of isOwn ? [-1, 1] : [0]) {
            const leaps = leapsTo(from, takeOffs, spot, heading);
            if (leaps) offer(leaps);
          }
        }
      };
      const spots = spotsWithin(from, left, feet - DEEPEST_ARC, right, apex);
      const [now, doubt, afterward] = from.later ? triage(from, spots) : [spots, 0, []];
      offerLeapsTo(now);
      if (afterward.length > 0) from.later?.(doubt, () => offerLeapsTo(afterward));
    },
  });

export const leap: Move = leapWith(awayFromGoalLast);
