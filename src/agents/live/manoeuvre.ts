import { Button, buttonToward } from '../../game/input.js';
import { FORESIGHT } from '../../tuning/live.js';
import type { Sketch } from './sketch.js';

export const NEVER = 1e9;
/** A body on its feet is left alone this near to where it should stand. */
const EASY = 0.3;
/** And one on a ladder this near, since a shaft may be hardly wider than it is. */
const RUNG = 0.1;
/** A mover of unknown future is taken to keep its velocity for this many seconds. */
const LEAD = 0.25;

/** A second or so of steering: toward one place, with at most one jump, drop or climb. Times are in steps. */
export interface Manoeuvre {
  /** The x to make for. With `on`, it counts from the middle of that mover. */
  readonly aim: number;
  readonly on?: object;
  /** When to press jump, and for how long. */
  readonly jumpAt: number;
  readonly hold: number;
  /** When to jump again in the air, and until when not to steer, to get round a lip overhead. */
  readonly againAt: number;
  readonly steersAt: number;
  /** When to dash, which starts a sprint too. */
  readonly dashAt: number;
  readonly drops: boolean;
  /** The height to climb to, on the ladder at `aim`. */
  readonly climbsTo: number | undefined;
}

export function runTo(aim: number, on?: object): Manoeuvre {
  return {
    aim,
    on,
    jumpAt: NEVER,
    hold: NEVER,
    againAt: NEVER,
    steersAt: 0,
    dashAt: NEVER,
    drops: false,
    climbsTo: undefined,
  };
}

/** One go at a manoeuvre. The same rules steer a sketch and the real actor. */
export class Attempt {
  constructor(
    readonly manoeuvre: Manoeuvre,
    public age = 0,
    public hasFlown = false,
  ) {}

  fork(): Attempt {
    return new Attempt(this.manoeuvre, this.age, this.hasFlown);
  }

  /** The buttons for the coming step, or undefined once it is over. On the ground it takes at least `least` seconds. */
  next(body: Sketch, least = FORESIGHT.wait): number | undefined {
    const { age, manoeuvre } = this;
    const { jumpAt, hold, againAt, steersAt, dashAt, drops, climbsTo } = manoeuvre;
    const { dash, sprint } = body.profile;
    const aim = this.aimOf(body);
    const above = climbsTo === undefined ? 0 : climbsTo - body.y;
    const isAtEase =
      body.grounded &&
      Math.abs(aim - body.x) < (climbsTo === undefined ? EASY : RUNG) &&
      (body.climbing || body.steering.handling(true, false).next(Math.abs(body.vx), 0, true) < 1);
    if (!body.grounded) this.hasFlown ||= jumpAt === NEVER || age > jumpAt;
    else if (this.hasFlown) return undefined;
    else if (jumpAt !== NEVER) {
      if (age > jumpAt + body.windUpSteps + 2) return undefined;
    } else {
      const seconds = age * body.profile.tick;
      const isThere = body.isBlocked || (isAtEase && Math.abs(above) < RUNG);
      if (seconds >= (isThere ? least : FORESIGHT.run)) return undefined;
    }
    this.age++;
    const isHeld = age >= againAt || (age >= jumpAt && age - jumpAt < hold && age < againAt - 1);
    // The button is let go at the top, so that the next press is a fresh one.
    const jumps = isHeld && (age === jumpAt || age === againAt || body.isJumping);
    const side = age === dashAt ? aim - body.x : age >= steersAt && !isAtEase ? body.steering.toward(body, aim) : 0;
    const climbs =
      Math.abs(aim - body.x) < 2 * EASY && Math.abs(above) >= RUNG ? (above > 0 ? Button.up : Button.down) : 0;
    // A sprint is kept up once it has begun, but for the step before a fresh press.
    const dashes = age === dashAt || (age !== dashAt - 1 && sprint.enabled && (body.sprinting || !dash.enabled));
    return (
      buttonToward(side) |
      climbs |
      (jumps ? Button.jump : 0) |
      (dashes ? Button.dash : 0) |
      (drops && age < 3 ? Button.down : 0)
    );
  }

  /** On a mover, that is where it will be when the body comes down. */
  private aimOf(body: Sketch): number {
    const { aim, on, jumpAt } = this.manoeuvre;
    const mover = on && body.moverOf(on);
    if (!mover) return on ? body.x : aim;
    const { step, vy, profile } = body;
    const now = mover.xAt(step);
    if (body.support === mover && jumpAt === NEVER) return now + aim;
    const above = body.y - mover.yAt(step) - mover.height;
    const falling = (vy + Math.sqrt(Math.max(0, vy * vy + 2 * profile.gravity * above))) / profile.gravity;
    const seconds = body.grounded ? LEAD : Math.max(0, falling);
    if (mover.isSure) return mover.xAt(step + Math.round(seconds / profile.tick)) + aim;
    return now + ((mover.xAt(step + 1) - now) * Math.min(seconds, LEAD)) / profile.tick + aim;
  }
}
