import { mayDash } from '../../sim/abilities/dash.js';
import { topSpeed } from '../../sim/abilities/run.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { TAKE_OFF_DOUBT } from '../../tuning/moves.js';
import { endOf, type Foothold } from '../ground/foothold.js';
import type { Situation } from '../plan-action.js';
import { sprintButton } from '../steering.js';
import type { Arc } from './arc.js';

/** `jump` is also off a ladder, a wall or a rope; `none` is for a body that is in the air already. */
export type LaunchKind = 'jump' | 'fall' | 'drop' | 'release' | 'none';

/** One way to get into the air from a situation. */
export interface TakeOff {
  readonly kind: LaunchKind;
  /** The way that it runs to the take-off; 0 to leave from where it is. */
  readonly direction: number;
  /** Where the flight begins, how fast, and after how many ticks. */
  readonly x: number;
  readonly feet: number;
  readonly vx: number;
  readonly ticks: number;
  /** Where a run-up begins. */
  readonly runUpFrom?: number;
  /** Jumps at the last moment that coyote time or a wind-up allows, past the edge. */
  readonly late?: boolean;
  /** Dashes into the jump. */
  readonly dashing?: boolean;
  readonly arcs: readonly Arc[];
  readonly doubt: number;
}

/** The arcs after a launch. One that `refreshes` gives back the dash. */
function arcsAfter(
  { planning, state, foothold }: Situation,
  vy: number,
  held: boolean,
  refreshes: boolean,
  sprinting?: boolean,
): readonly Arc[] {
  const { profile } = planning;
  const airJumps = state.abilities & Can.airJump && state.abilities & Can.jump ? Math.max(1, profile.jump.airJumps) : 0;
  const hasDash =
    (refreshes || ((state.ready & Can.dash) !== 0 && state.airDashesUsed < profile.dash.airDashes)) &&
    profile.dash.airDashes > 0;
  return planning.arcs.from({
    vy,
    held,
    sprinting: sprinting ?? sprintButton(state) !== 0,
    airJumps: airJumps - (foothold ? 0 : state.airJumpsUsed),
    canDash: (state.abilities & Can.dash) !== 0 && hasDash,
    canGlide: (state.abilities & Can.glide) !== 0,
  });
}

function jumpSpeed({ planning: { profile }, state }: Situation, vx: number): number {
  const { speed, runBonus } = profile.jump;
  const share = Math.min(1, Math.abs(vx) / topSpeed(profile, true, (state.abilities & Can.sprint) !== 0));
  return speed + (runBonus * Math.floor(share * 4 + 0.2)) / 4;
}

type Approach = Omit<TakeOff, 'kind' | 'arcs' | 'x'>;

function atEdge(
  { direction, feet, vx, ticks, doubt, runUpFrom }: Approach,
  kind: LaunchKind,
  x: number,
  arcs: readonly Arc[],
): TakeOff {
  return { kind, direction, x, feet, vx, ticks, arcs, doubt, runUpFrom };
}

/** The ways off one end of a platform, for a body that is near that end. */
function fromEdge(from: Situation, foothold: Foothold, direction: number, feet: number, takeOffs: TakeOff[]): void {
  const { planning, state } = from;
  const { profile, steering, compiled } = planning;
  const { platform } = foothold;
  const [shift] = planning.geometry.shiftOf(platform.collider, from.level, from.tick);
  const edge = (direction > 0 ? platform.maxX : platform.minX) + shift;
  const handling = steering.handling(true, sprintButton(state) !== 0);
  const run = handling.runUp(state.vx * direction, (edge - state.x) * direction);
  const y = feet + endOf(platform, direction).y - foothold.y;
  const base = { direction, feet: y, vx: run.speed * direction, ticks: run.ticks, doubt: 0, runUpFrom: undefined };
  takeOffs.push(atEdge(base, 'fall', edge, arcsAfter(from, 0, false, false)));
  if (!(state.abilities & Can.jump)) return;

  const tickLength = steering.tickLength;
  const grace = compiled.ticks.coyote + compiled.ticks.windUp;
  // A single ray loses the ground as soon as the middle of the feet is past the edge.
  const lastPress = profile.ground.ray === null ? edge : edge - direction * compiled.hull.maxX;
  const jumps = (start: Approach): void => {
    const arcs = arcsAfter(from, jumpSpeed(from, start.vx), true, true);
    const x = compiled.ticks.windUp > 0 ? edge : lastPress;
    takeOffs.push(atEdge(start, 'jump', x - (start.vx * tickLength) / 2, arcs));
    if (grace === 0) return;
    const fallen = (profile.gravity * (compiled.ticks.coyote * tickLength) ** 2) / 2;
    const late = { x: lastPress + start.vx * tickLength * grace, feet: y - fallen, ticks: start.ticks + grace };
    takeOffs.push({ ...start, ...late, kind: 'jump', late: true, arcs, doubt: start.doubt + TAKE_OFF_DOUBT.late });
  };
  jumps(base);

  if (steering.hasMomentum && run.speed < 0.93 * handling.top) {
    const back = Math.min(steering.runUpLength, (edge - shift - endOf(platform, -direction).x) * direction + 0.4);
    const longer = handling.runUp(0, back);
    const ticks = 2 * longer.ticks + steering.lag;
    const runUpFrom = edge - direction * back;
    if (longer.speed > run.speed + 0.03 * handling.top)
      jumps({ direction, feet: y, vx: longer.speed * direction, ticks, doubt: TAKE_OFF_DOUBT.runUp, runUpFrom });
  }
  if (mayDash(state, profile)) {
    const vx = direction * profile.dash.speed;
    const arcs = arcsAfter(from, jumpSpeed(from, vx), true, true, (state.abilities & Can.sprint) !== 0);
    const x = lastPress + vx * tickLength * Math.min(grace, compiled.ticks.dash);
    takeOffs.push({ ...base, kind: 'jump', x, vx, late: true, dashing: true, arcs, doubt: TAKE_OFF_DOUBT.dashing });
  }
}

/** A take-off from just where the body is. Spelt out, because these are made at every step of a search. */
function onTheSpot(
  { state }: Situation,
  kind: LaunchKind,
  feet: number,
  arcs: readonly Arc[],
  ticks = 0,
  vx = state.vx,
): TakeOff {
  return { kind, direction: 0, x: state.x, feet, vx, ticks, arcs, doubt: 0, runUpFrom: undefined };
}

function fromGround(from: Situation, feet: number, takeOffs: TakeOff[]): void {
  const { planning, state, foothold } = from;
  const { steering, compiled } = planning;
  if (state.abilities & Can.jump && state.grounded) {
    const arcs = arcsAfter(from, jumpSpeed(from, state.vx), true, true);
    takeOffs.push(onTheSpot(from, 'jump', feet, arcs, compiled.ticks.windUp));
  }
  if (!foothold) return;
  if (state.abilities & Can.drop && planning.geometry.colliders[state.support]?.kind.isDroppable) {
    takeOffs.push(onTheSpot(from, 'drop', feet, arcsAfter(from, 0, false, false)));
  }
  // An edge is run at from far enough back for the wind-up.
  const lead = Math.ceil(Math.abs(state.vx) * steering.tickLength * compiled.ticks.windUp);
  for (const direction of [-1, 1]) {
    const end = endOf(foothold.platform, direction);
    const isNear = Math.abs(end.index - foothold.index) <= (state.vx * direction > 0 ? lead : 0);
    const goesOn = planning.footholds.next(end, direction);
    if (isNear && !(goesOn?.platform.collider.isFixed && goesOn.platform.collider.kind.bounces !== 'always'))
      fromEdge(from, foothold, direction, feet, takeOffs);
  }
}

function fromLadder(from: Situation, feet: number, takeOffs: TakeOff[]): void {
  const { planning, state, foothold } = from;
  const { climb, jump } = planning.profile;
  if (state.abilities & Can.jump && climb.jumpOff) {
    const arcs = arcsAfter(from, jump.speed, true, true);
    takeOffs.push(onTheSpot(from, 'jump', feet, arcs, planning.compiled.ticks.windUp, 0));
  }
  for (const direction of foothold ? [-1, 1] : []) {
    const x = (direction > 0 ? foothold?.maxX : foothold?.minX) as number;
    const ticks = Math.abs(x - state.x) / (climb.speed * planning.steering.tickLength);
    takeOffs.push({
      kind: 'fall',
      direction,
      x,
      feet,
      vx: direction * climb.speed,
      ticks,
      arcs: arcsAfter(from, 0, false, false),
      doubt: 0,
    });
  }
}

/** Every way into the air from a situation. */
export function takeOffsFrom(from: Situation): TakeOff[] {
  const { planning, state } = from;
  const { profile } = planning;
  const feet = state.y - planning.compiled.halfHeight;
  const takeOffs: TakeOff[] = [];
  if (state.rope) {
    const vy = state.vy + profile.grapple.jumpShare * profile.jump.speed;
    if (state.abilities & Can.jump) takeOffs.push(onTheSpot(from, 'jump', feet, arcsAfter(from, vy, false, true)));
    takeOffs.push(onTheSpot(from, 'release', feet, arcsAfter(from, state.vy, false, false)));
  } else if (state.climbing) fromLadder(from, feet, takeOffs);
  else if (state.supported) fromGround(from, feet, takeOffs);
  else {
    takeOffs.push(onTheSpot(from, 'none', feet, arcsAfter(from, state.vy, false, false)));
    if (state.wall !== 0 && state.abilities & Can.jump) {
      const arcs = arcsAfter(from, profile.wallJump.speed, true, false);
      takeOffs.push(onTheSpot(from, 'jump', feet, arcs, 0, -state.wall * profile.wallJump.push));
    }
  }
  return takeOffs;
}
