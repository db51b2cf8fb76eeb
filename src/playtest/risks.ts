import type { Observation } from '../game/observation.js';
import { endOf, type Platform } from '../planner/ground/foothold.js';
import type { PlanningContext } from '../planner/planning-context.js';
import { sensorsNear } from '../sim/forge.js';
import { isWithin, separation } from '../sim/geometry/queries.js';
import type { Persona } from './persona.js';

/** Room is wanted for a slip of this many standard deviations. */
export const DEVIATIONS = 2.5;
/** Even a sure hand wants this much room, in tiles. */
const LEAST_ROOM = 0.2;

/** The seconds after a landing at which it looks for harm that it would run into. */
const AHEAD = [0.06, 0.12];

/** How near to disaster a body in the terrain's world is: 0 with all the room that it wants, 1 with none. */
export class Risks {
  private readonly room: number;
  private readonly brinks = new Map<number, boolean>();

  constructor(
    private readonly planning: PlanningContext,
    { timingError }: Persona,
  ) {
    const { top } = planning.steering.handling(true, planning.profile.sprint.enabled);
    this.room = LEAST_ROOM + Math.min(2, top * timingError * DEVIATIONS);
  }

  ofHarm(state: Observation, x = state.x): number {
    const { hull } = this.planning.compiled;
    const { y } = state;
    const room = this.room / 2;
    let risk = 0;
    for (const collider of sensorsNear(this.planning.world, state)) {
      if (collider.kind.harms && isWithin(hull, x, y, collider, room))
        risk = Math.max(risk, 1 - Math.max(0, separation(hull, x, y, collider)) / room);
    }
    return risk;
  }

  /** Of coming down short of the platform, or of running off it or into harm before it can act. */
  ofLanding(state: Observation): number {
    const { footholds, steering } = this.planning;
    const platform = footholds.locate(state)?.platform;
    if (!platform || platform.kind === 'ladder') return 0;
    const x = state.x - this.planning.geometry.shiftOf(platform.collider, state.level, state.tick)[0];
    const slide = Math.sign(state.vx) * steering.handling(true, true).brakingDistance(Math.abs(state.vx), 240);
    // The middle of a narrow platform is as safe as it gets.
    const room = Math.min(this.room, 0.4 * (platform.maxX - platform.minX));
    const riskAt = (at: number): number => {
      const left = this.isBrink(platform, -1) ? at - platform.minX : Infinity;
      const right = this.isBrink(platform, 1) ? platform.maxX - at : Infinity;
      return Math.max(0, Math.min(1, 1 - Math.min(left, right) / room));
    };
    // Where it cannot stop, it may still jump on.
    const harmAhead = AHEAD.map((seconds) => this.ofHarm(state, state.x + state.vx * seconds));
    return Math.max(riskAt(x), riskAt(x + slide) / 2, ...harmAhead);
  }

  /** Whether there is nothing to stand on beyond one end of a platform. */
  private isBrink(platform: Platform, side: number): boolean {
    const key = 2 * platform.id + (side > 0 ? 1 : 0);
    let isBrink = this.brinks.get(key);
    if (isBrink === undefined) {
      const { footholds, level } = this.planning;
      const x = (side > 0 ? platform.maxX : platform.minX) + side * 0.3;
      const beyond = footholds.within(x, level.killY, x, endOf(platform, side).y + 2);
      isBrink = platform.collider.moves || beyond.every(({ collider }) => !collider.isFixed);
      this.brinks.set(key, isBrink);
    }
    return isBrink;
  }
}
