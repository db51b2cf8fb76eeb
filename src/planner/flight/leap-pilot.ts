import { Button, buttonToward, type Input } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Pilot, Progress } from '../../game/pilot.js';
import { isBumped } from '../../level/kinds.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import type { Foothold } from '../ground/foothold.js';
import type { Terrain } from '../ground/terrain.js';
import { STILL, sprintButton } from '../steering.js';
import { climbToward } from './climb-toward.js';
import { isUpright, type Recipe, recipeButtons } from './recipe.js';
import type { Spot } from './spots.js';
import type { TakeOff } from './take-offs.js';

/** An x to make for first, until the feet are above or below a height. */
export interface Detour {
  readonly x: number;
  readonly until: 'above' | 'below';
  readonly feet: number;
  /** The tick of the flight by which that should be. */
  readonly tick: number;
}

export interface LeapPlan {
  readonly takeOff: TakeOff;
  readonly recipe: Recipe;
  /** Where it is at the time of arrival. */
  readonly spot: Spot | undefined;
  readonly aimX: number;
  /** The ticks in the air. With `careful` it brakes in time to arrive with no speed, and not merely not to overshoot. */
  readonly airTicks: number;
  readonly careful: boolean;
  readonly detour: Detour | undefined;
  /** For a shared map: the foothold at which it first comes to rest. It ends at rest too. */
  readonly settleAt: Foothold | undefined;
  /** How far the platform carries the take-off point in a tick. */
  readonly drift: number;
}

type Phase = 'settle' | 'runUp' | 'set' | 'launch' | 'ascend' | 'land';

const PATIENCE = 600;
const PASSED = 0.12;
const SLACK = 40;
/** A move this far in one tick is a teleporter's. */
const TELEPORT = 2.2;

/** Flies one jump, fall or drop: Set (reach the take-off at the right speed), Ascend (the flight), Land. */
export class LeapPilot implements Pilot {
  private phase: Phase;
  private ticks = 0;
  private airTick = 0;
  private detour: Detour | undefined;
  private blockedFor = 0;
  private graceUsed = 0;
  /** The ticks since it pressed to launch, and since it ran off the edge. */
  private pressedFor = 0;
  private offFor = 0;
  private hasPressed = false;
  private hasPassed = false;
  private hasDashed = false;
  private lastX = Number.NaN;
  private lastY = Number.NaN;
  private lastVy = 0.5;

  constructor(
    private readonly planning: Terrain,
    readonly plan: LeapPlan,
  ) {
    this.phase = plan.settleAt ? 'settle' : 'runUp';
    this.detour = plan.detour;
  }

  steer(state: Observation, input: Input): Progress {
    if (Math.abs(state.x - this.lastX) + Math.abs(state.y - this.lastY) > 2 * TELEPORT) return 'done';
    this.blockedFor = Math.abs(state.x - this.lastX) + Math.abs(state.y - this.lastY) < 1e-3 ? this.blockedFor + 1 : 0;
    if (this.isOverdue() || this.blockedFor > 8 + this.planning.compiled.ticks.windUp) return 'failed';
    this.ticks++;
    input.buttons = this.phase === 'land' ? 0 : sprintButton(state);
    const progress = this.advance(state, input);
    if (this.hasPressed) this.pressedFor++;
    this.lastX = state.x;
    this.lastY = state.y;
    this.lastVy = state.vy;
    return progress;
  }

  /** A body that is carried along is never blocked, so only the clock tells that it is getting nowhere. */
  private isOverdue(): boolean {
    const { takeOff, airTicks, settleAt } = this.plan;
    if (this.phase === 'ascend') return this.airTick > 2 * airTicks + SLACK;
    return this.ticks - this.airTick > (settleAt ? PATIENCE : 2 * takeOff.ticks + SLACK);
  }

  private advance(state: Observation, input: Input): Progress {
    if (this.phase === 'settle' && !this.settle(state, input)) return 'running';
    if (this.phase === 'runUp' && !this.backUp(state, input)) return !state.supported ? 'failed' : 'running';
    if (this.phase === 'set' && !this.set(state, input)) return 'running';
    if (this.phase === 'launch' && !this.launch(state, input)) return this.graceUsed > 30 ? 'failed' : 'running';
    return this.phase === 'ascend' ? this.fly(state, input) : this.land(state, input);
  }

  private settle(state: Observation, input: Input): boolean {
    const { steering } = this.planning;
    const at = this.plan.settleAt as Foothold;
    if (state.climbing) input.buttons = climbToward(this.planning, state, at.x, at.y);
    // A body that moves by whole pixels may only ever step over the very spot.
    else
      this.hasPassed ||=
        Math.abs(at.x - state.x) < PASSED && (at.x - state.x) * (at.x - this.lastX) < 0 && !steering.hasMomentum;
    if (!state.climbing)
      input.buttons |= buttonToward(this.hasPassed ? steering.brake(state) : steering.nudge(state, at.x, PASSED / 1.5));
    const isStill = (this.hasPassed || Math.abs(at.x - state.x) < PASSED / 1.5) && Math.abs(state.vx) < STILL;
    const isThere = state.climbing ? input.buttons === 0 : isStill || steering.isAt(state, at.x);
    if (!isThere && this.blockedFor < 3) return false;
    input.buttons = sprintButton(state);
    this.phase = 'runUp';
    return true;
  }

  private backUp(state: Observation, input: Input): boolean {
    const { runUpFrom, direction } = this.plan.takeOff;
    if (runUpFrom !== undefined) {
      const x = runUpFrom + this.plan.drift * this.ticks;
      const isThere = ((state.x - x) * direction < 0.1 || this.blockedFor > 2) && state.vx * direction > -STILL;
      if (!isThere) {
        input.buttons |= buttonToward(this.planning.steering.toward(state, x));
        return false;
      }
    }
    this.phase = 'set';
    return true;
  }

  /** Runs to the take-off. Says whether this is the tick to launch in. */
  private set(state: Observation, input: Input): boolean {
    const { takeOff, drift } = this.plan;
    const { direction, kind } = takeOff;
    const { steering, compiled, profile } = this.planning;
    let isNow = direction === 0;
    if (kind === 'fall') {
      isNow = !state.climbing && (!state.supported || state.vy > STILL + Math.abs(state.vx * state.normalX));
      // It brakes for where it is going, but never so much as to stay on the platform.
      const press = state.climbing
        ? direction
        : steering.toward(state, this.detour?.x ?? this.plan.aimX, this.plan.airTicks);
      if (!isNow) input.buttons |= buttonToward(state.vx * direction > 2 * STILL ? press : direction);
    } else if (!isNow) {
      const speed = steering.handling(true, state.sprinting).next(state.vx * direction, 1);
      const step = (state.dashing ? profile.dash.speed : speed) * steering.tickLength;
      const ahead = (takeOff.x + drift * this.ticks - state.x) * direction;
      const { coyote, windUp, dash } = compiled.ticks;
      if (takeOff.dashing && !this.hasDashed && ahead < profile.dash.speed * steering.tickLength * (dash - 1)) {
        this.hasDashed = !(state.held & Button.dash);
        input.buttons = this.hasDashed ? Button.dash : 0;
      }
      if (!takeOff.late) isNow = ahead < step * (windUp + 0.5) || !state.grounded;
      else if (coyote > 0) isNow = !state.grounded && (++this.offFor >= coyote || !(state.ready & Can.jump));
      else
        isNow =
          ahead <
            Math.abs(takeOff.vx) * steering.tickLength * Math.min(windUp, takeOff.dashing ? dash : windUp) + step ||
          !state.grounded;
      if (!isNow) input.buttons |= buttonToward(direction);
    }
    if (isNow) this.phase = 'launch';
    return isNow;
  }

  /** Presses what gets it into the air. Says whether the flight's first tick is this one. */
  private launch(state: Observation, input: Input): boolean {
    const { kind, direction } = this.plan.takeOff;
    const holdsRope = this.planning.profile.grapple.hold;
    const button =
      kind === 'jump'
        ? Button.jump
        : kind === 'drop'
          ? Button.down
          : kind === 'release' && !holdsRope
            ? Button.grapple
            : 0;
    let isNow = true;
    if (!this.hasPressed) {
      this.hasPressed = !(state.held & button);
      const windsUp = kind === 'jump' && !state.rope && state.wall === 0 && this.planning.compiled.ticks.windUp > 0;
      isNow = this.hasPressed && !windsUp;
    } else isNow = this.windUpLeft(state) <= 1;
    if (this.hasPressed) input.buttons |= button;
    if (state.rope && holdsRope && kind === 'jump') input.buttons |= Button.grapple;
    if (isNow) this.phase = 'ascend';
    else {
      this.graceUsed++;
      input.buttons |= buttonToward(state.wall || direction || (state.rope ? 0 : this.airDirection(state)));
    }
    return isNow;
  }

  private windUpLeft({ launching }: Observation): number {
    return launching ? Math.max(1, this.planning.compiled.ticks.windUp + 1 - this.pressedFor) : 0;
  }

  private airDirection(state: Observation): number {
    const { steering, compiled } = this.planning;
    const { plan, airTick } = this;
    const feet = state.y - compiled.halfHeight;
    let { detour } = this;
    if (
      detour &&
      (detour.until === 'above' ? feet > detour.feet - 0.02 || airTick > detour.tick + 3 : feet < detour.feet)
    ) {
      detour = this.detour = undefined;
    }
    // On the ground one press may go farther than that.
    if (state.grounded && Math.abs((detour?.x ?? plan.aimX) - state.x) < PASSED && !steering.hasMomentum) return 0;
    if (detour) return steering.toward(state, detour.x, Math.max(1, detour.tick - airTick + this.windUpLeft(state)));
    return plan.careful
      ? steering.toward(state, plan.aimX)
      : steering.toward(state, plan.aimX, Math.max(3, plan.airTicks - airTick + this.windUpLeft(state)));
  }

  private fly(state: Observation, input: Input): Progress {
    const { recipe, spot, takeOff, aimX } = this.plan;
    const feet = state.y - this.planning.compiled.halfHeight;
    const isAtSpot =
      spot !== undefined && spot.minX <= state.x && state.x <= spot.maxX && spot.y <= feet && feet <= spot.top;
    if (state.hanging) {
      const isInTheWay = spot !== undefined && spot.top < feet;
      input.buttons |= isInTheWay ? Button.down : Button.up;
      return 'running';
    }
    if (this.airTick > 0 || takeOff.kind === 'fall') {
      const hasBounced =
        this.lastVy <= 0 && state.vy > 2 && this.airTick !== 1 && !recipe.airJumps.includes(this.airTick - 1);
      if (state.supported || state.climbing) {
        this.phase = 'land';
        return this.land(state, input);
      }
      if (
        (hasBounced && !state.thrown && !state.dashing) ||
        (isAtSpot && spot.kind === 'thing' && !isBumped(spot.collider.thing))
      )
        return 'done';
      const hasMissed = spot?.kind !== 'thing' && state.vy < 0 && feet < (spot?.y ?? -Infinity) - 1.2;
      if (hasMissed && this.airTick > (recipe.airJumps.at(-1) ?? 0)) return 'failed';
    }
    const press = this.airDirection(state);
    const direction = this.airTick === recipe.dash ? Math.sign(aimX - state.x) : press;
    const keep = this.airTick === 0 ? input.buttons & ~Button.dash : 0;
    let buttons = recipeButtons(recipe, this.airTick, input.buttons & Button.dash);
    // With no jump of its own to hold, a press of that button would start one.
    const holdsNothing = takeOff.kind !== 'jump' && !(state.held & Button.jump);
    if (holdsNothing && this.airTick < (recipe.airJumps[0] ?? Infinity)) buttons &= ~Button.jump;
    if (isAtSpot && spot.kind === 'ladder' && this.airTick > 0 && (state.vy < 4 || feet > spot.top - 1))
      buttons |= Button.up;
    if (isAtSpot && spot.kind === 'floor' && spot.top > spot.y) buttons |= Button.up;
    const isPastPresses = this.airTick > (recipe.airJumps.at(-1) ?? 0);
    const isFalling = state.abilities & Can.glide && state.vy <= 0 && this.airTick > 0 && !state.launching;
    if (isFalling && recipe.glides && isPastPresses && !(state.ready & Can.jump)) buttons |= Button.jump;
    else if (isFalling && !recipe.glides && !recipe.airJumps.includes(this.airTick)) buttons &= ~Button.jump;
    input.buttons = keep | buttons | buttonToward(isUpright(recipe, this.airTick) ? 0 : direction);
    this.airTick++;
    return 'running';
  }

  private land(state: Observation, input: Input): Progress {
    if (!this.plan.settleAt || state.climbing || Math.abs(state.vx) < STILL) return 'done';
    if (!state.supported) return 'failed';
    const { steering } = this.planning;
    input.buttons = buttonToward(steering.hasMomentum ? steering.brake(state) : 0);
    return 'running';
  }
}
