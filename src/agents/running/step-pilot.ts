import { Button, buttonToward } from '../../game/input.js';
import type { Progress } from '../../game/pilot.js';
import { type Recipe, recipeButtons } from '../../planner/flight/recipe.js';
import type { Platform } from '../../planner/ground/foothold.js';
import { STILL, sprintButton } from '../../planner/steering.js';
import type { Gait } from './gait.js';
import { Homing, type Mark, NEAR } from './homing.js';
import type { Motion } from './sketch.js';

export interface Flight {
  readonly recipe: Recipe;
  readonly onto: Platform;
  /** The height of the body's middle on arrival. */
  readonly y: number;
  readonly landing: Mark;
  /** Comes first, until the body is past a height: round the lip of a higher floor, or down past that of its own. */
  readonly via: (Mark & { readonly y: number; readonly way: number }) | undefined;
}

/** A few ticks on the ground or a ladder, or one flight. Steps end by place, so a slower body takes the same ones. */
export interface Step {
  readonly move: 'walk' | 'dash' | 'climb' | 'jump' | 'fall' | 'drop';
  /** The way that it goes, which for a climb is up or down, and the way that it presses until it flies. */
  readonly direction: number;
  readonly press: number;
  /** Where it ends, unless it flies. For a climb it is a height, and `x` is the ladder's. */
  readonly line: number;
  readonly x: number;
  readonly flight: Flight | undefined;
}

export function nameOf({ move, flight }: Step): string {
  return flight && flight.recipe.dash >= 0 ? 'dash' : move;
}

const PATIENCE = { blocked: 5, airborne: 8, ground: 90, late: 25 };

/** Steers one step, for a real body and for a sketch alike. It holds a direction until there is reason to change it. */
export class StepPilot {
  buttons = 0;
  private step: Step | undefined = undefined;
  private ticks = 0;
  /** Counts from the launch; negative before it. */
  private airTick = 0;
  private hasBegun = false;
  private lostFor = 0;
  private last = 0.5;
  private via: Flight['via'] = undefined;
  private readonly homing = new Homing();

  constructor(public gait: Gait) {}

  begin(step: Step): this {
    this.step = step;
    this.ticks = this.lostFor = 0;
    this.airTick = step.move === 'jump' ? -this.gait.build.ticks.windUp : 0;
    this.hasBegun = false;
    this.last = Number.NaN;
    this.homing.restart();
    this.via = step.flight?.via;
    return this;
  }

  /** Leaves its choice in `buttons`. */
  steer(state: Motion): Progress {
    const step = this.step as Step;
    this.buttons = sprintButton(state);
    const { flight } = step;
    const progress = flight
      ? this.fly(state, step, flight)
      : step.move === 'climb'
        ? this.climb(state, step)
        : this.run(state, step);
    this.ticks++;
    return progress;
  }

  private run(state: Motion, { move, direction, press, line }: Step): Progress {
    const speed = state.vx * direction;
    const isThere =
      (line - state.x) * direction < speed * this.gait.profile.tick || (press !== direction && speed < STILL);
    if (state.supported && isThere && (move === 'walk' || this.hasBegun)) return 'done';
    const isBlocked = Math.abs(state.x - this.last) < 1e-3 && Math.abs(speed) < STILL;
    this.lostFor = isBlocked || !state.supported ? this.lostFor + 1 : 0;
    this.last = state.x;
    if (this.lostFor > (state.supported ? PATIENCE.blocked : PATIENCE.airborne) || this.ticks > PATIENCE.ground)
      return 'failed';
    if (move === 'dash') {
      // A press needs a release before it.
      this.hasBegun ||= !(state.held & Button.dash);
      this.buttons = this.hasBegun ? Button.dash : 0;
    }
    this.buttons |= buttonToward(press);
    return 'running';
  }

  private climb(state: Motion, { direction, line, x }: Step): Progress {
    if (state.climbing ? (state.y - line) * direction >= 0 : state.supported && this.hasBegun) return 'done';
    this.hasBegun ||= state.climbing;
    if (this.ticks > PATIENCE.ground) return 'failed';
    // It lines up with the ladder only if something is in the way.
    const isBlocked = Math.abs(state.y - this.last) < 1e-3;
    this.last = state.y;
    if (isBlocked && ++this.lostFor > 3 * PATIENCE.blocked) return 'failed';
    this.buttons |=
      (direction > 0 ? Button.up : Button.down) |
      (isBlocked && Math.abs(x - state.x) > NEAR ? buttonToward(x - state.x) : 0);
    return 'running';
  }

  private fly(state: Motion, { move, direction, press }: Step, flight: Flight): Progress {
    const { recipe, landing, onto, y } = flight;
    const isDown = state.supported || state.climbing;
    if (!this.hasBegun) {
      this.hasBegun = move === 'jump' ? !(state.held & Button.jump) : !isDown;
      if (!this.hasBegun) {
        this.buttons |=
          buttonToward(direction) |
          (move === 'drop' && this.ticks + (state.held & Button.down) !== Button.down ? Button.down : 0);
        return this.ticks > (move === 'drop' ? PATIENCE.blocked : PATIENCE.late) ? 'failed' : 'running';
      }
    }
    const tick = this.airTick++;
    if (isDown && tick > 1) return 'done';
    if (state.hanging) {
      this.buttons |= Button.up;
      this.airTick--;
      return this.ticks > landing.ticks + PATIENCE.ground ? 'failed' : 'running';
    }
    const isPastPresses = tick > (recipe.airJumps.at(-1) ?? 0);
    const isFalling = state.vy <= 0 && isPastPresses && !state.dashing;
    if (
      tick > 1.5 * landing.ticks + PATIENCE.late ||
      (isFalling && state.y < y - 1.5 && (onto.kind !== 'ladder' || state.y < y - 4))
    )
      return 'failed';
    // Once jump has been let go, only the recipe's own presses take it up again.
    const isPress = tick <= 0 || recipe.airJumps.includes(tick);
    const mayHold = isPress || (!isFalling && state.held & Button.jump);
    this.buttons = recipeButtons(recipe, tick, this.buttons) & (mayHold ? -1 : ~Button.jump);
    if (this.via && ((state.y - this.via.y) * this.via.way > 0 || tick > this.via.ticks + 3)) {
      this.via = undefined;
      this.homing.restart();
    }
    let side = press;
    if (state.dashing && tick > 0) side = state.vx;
    else if (tick === recipe.dash || (tick < recipe.dash && !this.via)) side = landing.x - state.x;
    else if (tick >= 0) side = this.homing.toward(state, this.gait, this.via ?? landing, tick);
    this.buttons |= buttonToward(side);
    if (onto.kind === 'ladder' && tick > 1 && state.x > onto.minX + NEAR && state.x < onto.maxX - NEAR) {
      const isHighEnough = state.y >= y || (state.vy < this.gait.profile.climb.speed && isPastPresses);
      if (state.vy > 0 ? isHighEnough : state.y < y + 0.3) this.buttons |= Button.up;
    }
    return 'running';
  }
}
