import { Button, buttonToward } from '../game/input.js';
import type { Observation } from '../game/observation.js';

/** The ticks between two looks. Looking in every tick would be much of what a crowd of bots costs. */
export const GLANCE = 4;
/** More than this between two looks, in tiles and in tiles a second, is not the body's own doing. */
const SHOVE = { distance: 0.75, speed: 3 };

/** Notices a body in the air that has been knocked off its course by something other than its buttons or a wall. */
export class ShoveWatch {
  private x = 0.5;
  private y = 0.5;
  private vx = 0.5;
  private vy = 0.5;
  private held = 0;
  private wasFlying = false;

  constructor(private readonly tickLength: number) {}

  restart(): void {
    this.wasFlying = false;
  }

  /** Call it at each glance of a flight, with the buttons that have newly been pressed since the last. */
  isShoved(state: Observation, pressed: number): boolean {
    const isFlying = !state.dashing && !state.launching && !state.thrown;
    const isOwnDoing = (pressed & (Button.jump | Button.dash)) !== 0;
    const isShoved = isFlying && this.wasFlying && !isOwnDoing && this.hasSwerved(state, this.held | pressed);
    this.wasFlying = isFlying;
    this.x = state.x;
    this.y = state.y;
    this.vx = state.vx;
    this.vy = state.vy;
    this.held = state.held;
    return isShoved;
  }

  private hasSwerved({ x, y, vx, vy }: Observation, buttons: number): boolean {
    const gained = Math.abs(vx) - Math.max(0, this.vx * Math.sign(vx));
    const isThrown = (gained > SHOVE.speed && !(buttons & buttonToward(vx))) || vy > Math.max(0, this.vy) + SHOVE.speed;
    return isThrown || this.strayed(x - this.x, this.vx, vx) + this.strayed(y - this.y, this.vy, vy) > SHOVE.distance;
  }

  /** How much of a move along one axis no speed between two others explains. */
  private strayed(moved: number, before: number, after: number): number {
    const seconds = GLANCE * this.tickLength;
    return Math.max(0, moved - Math.max(0, before, after) * seconds, Math.min(0, before, after) * seconds - moved);
  }
}
