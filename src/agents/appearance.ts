import { directionOf } from '../game/input.js';
import type { PlanStep } from '../planner/map/edge.js';
import type { Vec } from '../planner/map/units.js';
import type { Observer } from './observer.js';

/** Something that a bot has done. `x` and `y` are the middle of its feet, and all is in the map's units. */
export type BotEvent = Vec &
  (
    | {
        readonly type: 'takeOff';
        /** The action that it is for, which says where it means to land. Absent after a push. */
        readonly action: PlanStep | undefined;
      }
    | {
        readonly type: 'landing';
        /** How fast it was falling, a second. */
        readonly speed: number;
      }
    | { readonly type: 'arrival' }
  );

/** It faces the other way once it has gone this many tiles by its own doing, so a skid or a nudge does not turn it. */
const TURNED = 0.25;
/** Off the ground for fewer steps than this, with no jump, it has only gone down a step or a slope. */
const FALLING = 4;
/** In tiles a second. */
const JUMPING = 2;

/** What a game needs in order to draw a bot: which way it faces, and when it leaves the ground and comes back. */
export class Appearance {
  facing: 1 | -1 = 1;
  private side = 0;
  private backed = 0;
  private airborneFor = 0;
  private isFlying = false;
  private fallSpeed = 0;

  constructor(private readonly observer: Observer) {}

  /** Takes the buttons of the step to come. */
  turn(buttons: number): void {
    const side = directionOf(buttons) || this.side;
    const isFirst = this.side === 0;
    this.side = side;
    if (side !== -this.facing) {
      this.backed = 0;
      return;
    }
    const { state, map } = this.observer;
    this.backed += Math.max(0, side * state.vx) * map.profile.tick;
    if (isFirst || this.backed > TURNED) this.facing = side > 0 ? 1 : -1;
  }

  /** The take-off or landing of the last step, if there was one. */
  flightEvent(follower: { readonly step: PlanStep | undefined }): BotEvent | undefined {
    const { state, sighting, isExact, map } = this.observer;
    const isDown = state.supported || state.climbing || (!isExact && sighting.grounded && state.vy < JUMPING);
    const { isFlying, fallSpeed } = this;
    this.airborneFor = isDown ? 0 : this.airborneFor + 1;
    this.isFlying = !isDown && (isFlying || state.vy > JUMPING || this.airborneFor >= FALLING);
    this.fallSpeed = Math.max(0, -state.vy);
    if (this.isFlying === isFlying) return undefined;
    if (isFlying) return { type: 'landing', ...this.feet, speed: fallSpeed * Math.abs(map.units.up) };
    return { type: 'takeOff', ...this.feet, action: follower.step };
  }

  get feet(): Vec {
    const { state, feet, map } = this.observer;
    return map.units.toGame({ x: state.x, y: feet });
  }
}
