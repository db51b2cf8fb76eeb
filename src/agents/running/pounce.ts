import { Button, buttonToward, type Input } from '../../game/input.js';
import type { Pilot, Progress } from '../../game/pilot.js';
import type { Foothold, Platform } from '../../planner/ground/foothold.js';
import type { Vec } from '../../planner/map/units.js';
import { sprintButton } from '../../planner/steering.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { POUNCE } from '../../tuning/bots.js';
import type { Gait } from './gait.js';
import { Homing, type Mark } from './homing.js';
import type { Rehearsal } from './rehearsal.js';
import type { Motion, Sketch } from './sketch.js';

/** Where a target's feet will be in each tick, from index `now` on. */
export interface Prey {
  readonly path: readonly Vec[];
  readonly now: number;
  readonly width: number;
  readonly height: number;
}

/** One button, pressed after so many ticks. */
type Spring = readonly [button: number, delay: number];

/** Runs, jumps, drops or dashes into a target's path, and then holds one direction until it is down. */
export class Pounce implements Pilot {
  buttons = 0;
  private tick = 0;
  private readonly homing = new Homing();

  constructor(
    private readonly gait: Gait,
    readonly spring: Spring,
    readonly mark: Mark,
    private readonly afterward = 0,
  ) {}

  steer(state: Motion, input?: Input): Progress {
    const { mark, gait } = this;
    const [button, delay] = this.spring;
    const tick = this.tick++;
    const isOver = tick > mark.ticks + POUNCE.overstay;
    if (isOver && (state.supported || state.climbing || tick > mark.ticks + POUNCE.longestFall)) return 'done';
    let buttons = sprintButton(state) | (state.vy > 0 ? state.held & Button.jump : 0);
    if (tick === delay - 1) buttons &= ~button;
    const isHeld =
      button === Button.jump
        ? tick <= delay + gait.build.ticks.windUp
        : button === Button.dash
          ? tick === delay
          : !isOver;
    if (tick >= delay && isHeld) buttons |= button;
    this.buttons = buttons | buttonToward(isOver ? this.afterward : this.homing.toward(state, gait, mark, tick));
    if (input) input.buttons = this.buttons;
    return 'running';
  }

  /** The same again, from its start. */
  anew(afterward = this.afterward): Pounce {
    return new Pounce(this.gait, this.spring, this.mark, afterward);
  }
}

function springsOf(body: Sketch, platform: Platform | undefined): Spring[] {
  const { abilities, held, supported, climbing } = body;
  const springs: Spring[] = [[0, 0]];
  const add = (button: number, delays: readonly number[]) =>
    springs.push(...delays.map((delay): Spring => [button, delay || (held & button ? 1 : 0)]));
  if (abilities & Can.jump) add(Button.jump, POUNCE.jumpsAfter);
  if (abilities & Can.dash) add(Button.dash, POUNCE.othersAfter);
  if (climbing || platform?.hasLedge) add(Button.down, POUNCE.othersAfter);
  if (abilities & Can.climb && (climbing || !supported)) add(Button.up, [0]);
  return springs;
}

/** Tries the ways into a target's path on sketches. */
export class Stalk {
  constructor(
    private readonly rehearsal: Rehearsal,
    private readonly start: () => Sketch,
    private readonly prey: Prey,
  ) {}

  /** The pounce that touches soonest, of those that end on a foothold that `accepts` does, and where it ends. */
  best(platform: Platform | undefined, accepts: (foothold: Foothold) => boolean): [Pounce, Foothold] | undefined {
    const { path, now } = this.prey;
    const last = Math.min(POUNCE.longest, path.length - 1 - now + POUNCE.linger);
    const found: Pounce[] = [];
    for (const spring of springsOf(this.start(), platform)) {
      // The first try shows when the heights agree, and the second steers for there.
      let { touches, meets } = this.play(spring, last, last);
      if (meets < touches)
        touches = Math.min(touches, this.play(spring, meets, last).touches === Infinity ? Infinity : meets);
      if (touches < Infinity) found.push(this.pounce(spring, touches));
    }
    found.sort((one, other) => one.mark.ticks - other.mark.ticks);
    for (const pounce of found.slice(0, POUNCE.mostTried))
      for (const afterward of [0, -1, 1]) {
        const end = this.endOf(pounce.anew(afterward));
        if (end && accepts(end)) return [pounce.anew(afterward), end];
      }
    return undefined;
  }

  private at(tick: number): Vec {
    const { path, now } = this.prey;
    return path[Math.min(path.length - 1, now + tick)] as Vec;
  }

  private pounce(spring: Spring, ticks: number): Pounce {
    const slack = (this.rehearsal.gait.profile.body.width + this.prey.width) / 4;
    return new Pounce(this.rehearsal.gait, spring, { x: this.at(ticks).x, slack, ticks, slide: 0, lastPress: 0 });
  }

  /** How far across the body is from touching the target at a tick; Infinity if their heights do not agree. */
  private gap({ x, y }: Vec, tick: number, fromX = x): number {
    const { width, height } = this.rehearsal.gait.profile.body;
    const { prey } = this;
    const feet = this.at(tick);
    const isLevel = Math.abs(feet.y + prey.height / 2 - y) < (height + prey.height) / 2 - POUNCE.bite;
    return isLevel ? Math.abs(feet.x - fromX) - (width + prey.width) / 2 + POUNCE.bite : Infinity;
  }

  /** Steers for where the target is at `aimAt`. Gives the first ticks at which it touches, and at which it could have. */
  private play(spring: Spring, aimAt: number, last: number): { touches: number; meets: number } {
    const { rehearsal } = this;
    const [body, pounce] = [this.start(), this.pounce(spring, aimAt)];
    const { x, vx } = body;
    const carry = rehearsal.gait.carry(body.sprinting);
    let meets = Infinity;
    for (let tick = 1; tick <= last && !body.isLost && pounce.steer(body) === 'running'; tick++, rehearsal.work++) {
      body.step(pounce.buttons);
      if (this.gap(body, tick) < 0) return { touches: tick, meets };
      const side = this.at(tick).x > x ? 1 : -1;
      if (meets === Infinity && this.gap(body, tick, x) < side * carry.over(tick, side, vx)) meets = tick;
    }
    return { touches: Infinity, meets };
  }

  private endOf(pounce: Pounce): Foothold | undefined {
    const { rehearsal } = this;
    const body = this.start();
    let hasTouched = false;
    for (let tick = 1; !body.isLost && pounce.steer(body) === 'running'; tick++, rehearsal.work++) {
      body.step(pounce.buttons);
      hasTouched ||= tick <= pounce.mark.ticks + POUNCE.overstay && this.gap(body, tick) < 0;
    }
    const isSafe = hasTouched && !body.isLost && (body.supported || body.climbing) && rehearsal.canStop(body);
    return isSafe ? rehearsal.locate(body) : undefined;
  }
}
