import { buttonToward, type Input } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Pilot, Progress } from '../../game/pilot.js';
import type { Foothold } from '../ground/foothold.js';
import { duckButton } from '../ground/headroom.js';
import type { Terrain } from '../ground/terrain.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';
import { sprintButton } from '../steering.js';

const PATIENCE = 5;

/** Notices a body that has stopped getting anywhere, or has been off the ground for longer than a step takes. */
class Headway {
  private lastX = Number.NaN;
  private stuckFor = 0;
  private airborneFor = 0;

  isLost(state: Observation): boolean {
    this.stuckFor = Math.abs(state.x - this.lastX) < 0.002 ? this.stuckFor + 1 : 0;
    this.airborneFor = !state.supported ? this.airborneFor + 1 : 0;
    this.lastX = state.x;
    return this.stuckFor > PATIENCE || this.airborneFor > 3 * PATIENCE;
  }
}

/** Runs until it is past a line, and keeps its speed. */
class RunPilot implements Pilot {
  private readonly headway = new Headway();
  private ticks = 0;

  constructor(
    private readonly planning: Terrain,
    private readonly direction: number,
    private readonly line: (ticks: number) => number,
  ) {}

  steer(state: Observation, input: Input): Progress {
    if (this.ticks > 0 && !state.supported && state.vy > 5) return 'done';
    if ((state.x - this.line(this.ticks)) * this.direction > 0 && state.supported) return 'done';
    if (this.headway.isLost(state) || this.ticks++ > 600) return 'failed';
    input.buttons =
      buttonToward(this.direction) | sprintButton(state) | duckButton(this.planning, state, this.direction);
    return 'running';
  }
}

/** Walks to a foothold on the same stretch of ground, braking in time, and ends standing there. */
export function walkTo(planning: Terrain, to: Foothold, ticks: number): PlanAction {
  const { steering } = planning;
  const start = (): Pilot => {
    const headway = new Headway();
    let [elapsed, slowFor] = [0, 0];
    return {
      steer(state, input) {
        const isWithin = to.minX <= state.x && state.x <= to.maxX && state.supported;
        if (isWithin && steering.isAt(state, to.x)) return 'done';
        if (headway.isLost(state)) return isWithin ? 'done' : 'failed';
        if (elapsed++ > 600 + 4 * ticks) return 'failed';
        // On ice the last inch cannot be steered, only slid.
        if (Math.abs(state.x - to.x) < 0.3) slowFor++;
        if (slowFor > 40) return isWithin && Math.abs(state.vx) < 0.1 ? 'done' : 'running';
        const duck = duckButton(planning, state, Math.sign(to.x - state.x));
        input.buttons = buttonToward(steering.toward(state, to.x)) | sprintButton(state) | duck;
        return 'running';
      },
    };
  };
  return { move: 'walk', ticks, x: to.x, y: to.y, vx: 0, to, revisits: 'speed', start };
}

function step(from: Situation, direction: number, to: Foothold | undefined): PlanAction {
  const { planning, state, level, tick } = from;
  const collider = to?.platform.collider;
  const entry = !to
    ? state.x + direction
    : to.platform === from.foothold?.platform
      ? direction > 0
        ? to.minX
        : to.maxX
      : to.x - direction * 0.1;
  const shift = collider?.moves ? planning.geometry.shiftOf(collider, level, tick) : undefined;
  const shiftX = shift ? shift[0] : 0;
  const shiftY = shift ? shift[1] : 0;
  const run = planning.steering
    .handling(true, sprintButton(state) !== 0)
    .runUp(state.vx * direction, (entry + shiftX - state.x) * direction);
  return {
    move: 'walk',
    ticks: run.ticks,
    x: entry + shiftX,
    y: to ? to.y + shiftY : state.y - planning.compiled.halfHeight,
    vx: run.speed * direction,
    to,
    revisits: 'speed',
    start: () =>
      new RunPilot(
        planning,
        direction,
        collider?.moves ? (ticks) => entry + planning.geometry.shiftOf(collider, level, tick + ticks)[0] : () => entry,
      ),
  };
}

/** One foothold along the ground each way, and a stop where speed takes time to lose. */
export const walk: Move = {
  applies: ({ state }) => state.supported && !state.rope,
  propose(from, offer) {
    const { planning, foothold, state } = from;
    const { steering } = planning;
    for (const direction of [-1, 1]) {
      const to = foothold && planning.footholds.next(foothold, direction);
      if (to && from.settled)
        offer(
          walkTo(planning, to, Math.abs(to.x - state.x) / (steering.handling(true, false).top * steering.tickLength)),
        );
      else if (to || !foothold) offer(step(from, direction, to));
    }
    const isOverEdge = !state.grounded;
    if (
      foothold &&
      !foothold.platform.collider.moves &&
      !from.settled &&
      (isOverEdge || (steering.hasMomentum && Math.abs(state.vx) > 1))
    ) {
      const { move, ticks, x, y, revisits, start } = walkTo(planning, foothold, steering.lag);
      const to = isOverEdge ? undefined : foothold;
      offer({ move, ticks, x, y, vx: 0, to, revisits, start });
    }
  },
};
