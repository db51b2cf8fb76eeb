import { buttonToward, directionOf, type Input, SIDEWAYS } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Pilot, Progress } from '../../game/pilot.js';
import { WEAVE } from '../../tuning/moves.js';
import type { Arc } from '../flight/arc.js';
import type { Spot } from '../flight/spots.js';
import type { Situation } from '../plan-action.js';
import { isBarred, type Obstacles } from './obstacles.js';

/** What to press in one tick, and where that should leave the body. */
interface Stroke {
  readonly press: number;
  readonly x: number;
}

/**
 * Flies a leap, but steers round what is in its way. Left and right do not change a flight's heights, so each
 * obstacle bars a known span of x in each tick, and a way through the rest is found without the physics.
 */
export class WeavePilot implements Pilot {
  private ticks = 0;
  /** The tick of the arc; -1 until it is in the air. */
  private airTick = -1;
  /** The last is the next. */
  private strokes: Stroke[] = [];
  private expected = Number.NaN;
  private replans = 0;

  constructor(
    private readonly from: Situation,
    private readonly leap: Pilot,
    private readonly arc: Arc,
    private readonly spot: Spot,
    private readonly obstacles: Obstacles,
  ) {}

  steer(state: Observation, input: Input): Progress {
    const progress = this.leap.steer(state, input);
    if (progress === 'running' && !state.supported && !state.launching && !state.climbing) {
      this.airTick = this.airTick >= 0 ? this.airTick + 1 : state.vy === 0 ? 0 : 1;
      if (!(Math.abs(state.x - this.expected) < WEAVE.astray)) {
        const strokes = this.replans++ < WEAVE.replans ? this.wayOn(state) : undefined;
        if (!strokes) return 'failed';
        this.strokes = strokes;
      }
      const { press, x } = this.strokes.pop() ?? { press: 0, x: state.x };
      input.buttons = (input.buttons & ~SIDEWAYS) | buttonToward(press);
      this.expected = x;
    }
    this.ticks++;
    return progress;
  }

  /** Depth first, toward the spot before away from it. */
  private wayOn(state: Observation): Stroke[] | undefined {
    const { arc, spot, airTick } = this;
    const { steering, compiled, profile } = this.from.planning;
    const handling = steering.handling(false, state.sprinting);
    const base = state.y - compiled.halfHeight - arc.heightAt(airTick);
    const length = arc.ticksToLand(spot.y - base) - airTick;
    const stride = Math.max(handling.top, Math.abs(state.vx)) * steering.tickLength;
    const inset = Math.min(WEAVE.inset, (spot.maxX - spot.minX) / 3);
    const gapFrom = (x: number) => Math.max(spot.minX + inset, Math.min(spot.maxX - inset, x)) - x;
    const barred: number[][] = [];
    const seen = new Set<number>();
    const speedAfter = (speed: number, press: number, last: number): number => {
      const back = -handling.next(-speed, 1);
      // A body that coasts is still steered toward rest once, when the button is let go.
      if (press === 0 && last !== 0 && profile.run.coast) return (back + handling.next(speed, 1)) / 2;
      return press < 0 ? back : handling.next(speed, press);
    };
    const onFrom = (tick: number, x: number, vx: number, last: number): Stroke[] | undefined => {
      if (Math.abs(gapFrom(x)) > stride * Math.max(0, length - tick)) return undefined;
      if (tick >= length) return [];
      const key = (Math.round((x - state.x) / WEAVE.cell) * 256 + Math.round(vx / WEAVE.speed)) * 1024 + tick;
      if (seen.has(key) || seen.size > WEAVE.mostStates) return undefined;
      seen.add(key);
      const heading = Math.sign(gapFrom(x));
      for (const press of heading ? [heading, 0, -heading] : [0, 1, -1]) {
        const held: Stroke[] = [];
        let [at, to, speed] = [tick, x, vx];
        for (const end = Math.min(length, tick + WEAVE.hold); ; ) {
          speed = speedAfter(speed, press, at > tick ? press : last);
          to += speed * steering.tickLength;
          const feet = ++at < length ? base + arc.heightAt(airTick + at) : spot.y;
          barred[at] ??= this.obstacles.barredAt(feet, this.ticks + at);
          if (isBarred(barred[at] as number[], to)) break;
          held.unshift({ press, x: to });
          if (at < end) continue;
          const rest = onFrom(at, to, speed, press);
          if (rest) return [...rest, ...held];
          break;
        }
      }
      return undefined;
    };
    return onFrom(0, state.x, state.vx, directionOf(state.held));
  }
}
