import { Button, buttonToward, type HeldInput, record, SIDEWAYS } from '../../game/input.js';
import type { Box } from '../../level/level.js';
import { type Boost, topSpeedOf } from './handling.js';
import type { Body, Predictor } from './predict.js';
import { Tile } from './tile-grid.js';

/** Inputs, of which the last is held until the player stands. */
export type Script = readonly HeldInput[];

/** A script, with what the model expects of it. */
export interface Proposal {
  /** The same manoeuvre has the same number wherever it is proposed. */
  readonly id: number;
  /** Cut or drawn out to the tick of the landing. */
  readonly script: Script;
  readonly ticks: number;
  readonly end: Body;
  readonly isFatal: boolean;
  /** Pairs of a target's index and the tick in which it is touched. */
  readonly touches: readonly number[];
}

/** In seconds. */
const LONGEST_FLIGHT = 6;
/** A ledge that is farther than this many tiles is walked toward first. */
const NEAR_LEDGE = 1.7;
const MOST_RECENT = 4000;
const NO_TOUCHES: readonly number[] = [];

export const hold = (buttons: number, ticks: number, aim = 0): HeldInput => ({ buttons, aim, ticks });

/** A script with more buttons held from one tick up to another. */
export function withButtons(script: Script, buttons: number, from: number, until: number): Script {
  const result: HeldInput[] = [];
  let start = 0;
  for (const [index, input] of script.entries()) {
    const end = index === script.length - 1 ? Math.max(start + input.ticks, until + 1) : start + input.ticks;
    const [on, off] = [from, until].map((tick) => Math.max(start, Math.min(end, tick))) as [number, number];
    if (on > start) result.push({ ...input, ticks: on - start });
    if (off > on) result.push({ ...input, buttons: input.buttons | buttons, ticks: off - on });
    if (end > off) result.push({ ...input, ticks: end - off });
    start = end;
  }
  return result;
}

/** A script with a button tapped all through it, once in every `gap` ticks. */
export function withTaps(script: Script, button: number, gap: number): Script {
  const result: HeldInput[] = [];
  let tick = 0;
  for (const input of script) {
    for (let left = input.ticks; left > 0; left--)
      record(result, { buttons: input.buttons | (tick++ % gap < gap / 2 ? button : 0), aim: input.aim });
  }
  return result;
}

/** The walks, jumps, falls and climbs that a measured player can make, and where the model expects each to end. */
export class Manoeuvres {
  readonly ticksPerTile: number;
  private readonly jumps: Script[] = [];
  private readonly ledgeJumps: Script[][] = [];
  private readonly falls: Script[][] = [];
  private readonly steers: Script[] = [];
  private readonly boosts: Script[] = [];
  private readonly recent = new Map<string, readonly Proposal[]>();
  private readonly targetsAt: (number[] | undefined)[];

  constructor(
    readonly predictor: Predictor,
    private readonly targets: readonly Box[],
  ) {
    const { handling, grid } = predictor;
    const { width, height, jumps, ticksASecond } = handling;
    this.ticksPerTile = 1 / topSpeedOf(handling);
    this.targetsAt = new Array(grid.tiles.length).fill(undefined);
    for (const [index, [x, y, across, up]] of targets.entries()) {
      for (const cell of grid.cellsOf([x - width / 2, y - height, across + width, up + height]))
        this.targetsAt[cell] = [...(this.targetsAt[cell] ?? []), index];
    }
    const turn = (first: number, ticks: number, then: number): Script => [
      hold(this.toward(first), Math.max(1, Math.round(ticks))),
      hold(this.toward(then), 1),
    ];
    for (const [index, jump] of jumps.entries()) {
      const air = jump.rises.length;
      const leap = (script: Script) => withButtons(script, Button.jump, 0, jump.hold);
      this.jumps.push(leap(turn(0, 1, 0)));
      for (const [at, side] of [-1, 1].entries()) {
        const onward = [
          turn(side, 1, side),
          turn(side, air / 2, 0),
          ...(index === 0 ? [turn(side, 0.75 * air, 0), turn(side, 0.7 * air, -side)] : []),
        ];
        const others = [
          turn(side, air / 4, 0),
          turn(0, air / 4, side),
          turn(0, air / 2, side),
          turn(side, air / 4, -side),
        ];
        this.jumps.push(...[...onward, ...(index === 0 ? others : [])].map(leap));
        this.ledgeJumps[at] = [
          ...(this.ledgeJumps[at] ?? []),
          ...[...onward, ...(index === 0 ? [turn(side, air / 5, -side)] : [])].map(leap),
        ];
      }
    }
    const beat = ticksASecond / 7;
    for (const side of [-1, 1]) {
      this.falls.push([
        turn(side, 1, side),
        turn(0, 1, 0),
        turn(-side, 1, -side),
        turn(0, 2 * beat, -side),
        turn(side, 2 * beat, 0),
      ]);
      this.steers.push(
        turn(side, 1, side),
        turn(0, beat, side),
        ...[0.5, 1, 2, 3].map((beats) => turn(side, beats * beat, 0)),
        turn(side, beat, -side),
      );
    }
    this.steers.push(turn(0, 1, 0));
    for (const boost of handling.boosts) for (const side of [-1, 1]) this.addBoosted(boost, side);
  }

  /** The buttons that run one way. */
  toward(direction: number): number {
    const { run, buttons } = this.predictor.handling;
    return direction === 0 ? 0 : (buttonToward(direction) | run) & buttons;
  }

  from(body: Body): Proposal[] {
    const scripts = body.airborne > 0 ? this.inAir(body) : this.onGround(body);
    return scripts
      .map((script, id) => script && this.predict(body, script, id))
      .filter((proposal) => proposal !== undefined);
  }

  /** The same from a body on the ground that is rounded to a fraction of a tick, so that a search that is stuck has them at hand. */
  near(body: Body): readonly Proposal[] {
    if (body.airborne > 0 || body.jump) return this.from(body);
    const [step, speed] = [Math.min(0.1, 0.5 / this.ticksPerTile), 0.2 / this.ticksPerTile];
    const rounded = body.copy(Math.round(body.vx / speed) * speed);
    rounded.x = Math.round(body.x / step) * step;
    rounded.y = Math.round(body.y * 16) / 16;
    rounded.held &= Button.jump;
    if (!this.predictor.fits(rounded.x, rounded.y)) rounded.x = body.x;
    if (body.unseenFloor !== undefined || !(body.climbing || this.predictor.isBorne(rounded.x, rounded.y)))
      rounded.unseenFloor = rounded.x;
    const key = `${rounded.x} ${rounded.y} ${rounded.vx} ${rounded.held} ${body.climbing} ${rounded.unseenFloor}`;
    const proposals = this.recent.get(key) ?? this.from(rounded);
    if (this.recent.size >= MOST_RECENT) this.recent.clear();
    this.recent.set(key, proposals);
    return proposals;
  }

  predict(from: Body, wanted: Script, id = -1): Proposal {
    const { predictor } = this;
    const { ticksASecond, buttons: available } = predictor.handling;
    const end = from.copy();
    const script: HeldInput[] = [];
    let touches = NO_TOUCHES;
    let ticks = 0;
    let isAlive = true;
    let isOver = false;
    for (let index = 0; index < wanted.length && !isOver; index++) {
      const { buttons, ticks: length, aim } = wanted[index] as HeldInput;
      const isLast = index === wanted.length - 1;
      const began = ticks;
      while (!isOver && (ticks - began < length || (isLast && end.airborne > 0))) {
        const wasFlying = end.airborne > 1 + (predictor.handling.coyote ?? 0);
        isAlive = predictor.step(end, buttons & available) && ++ticks < LONGEST_FLIGHT * ticksASecond;
        isOver = !isAlive || (wasFlying && end.airborne === 0);
        const near = this.targetsAt[predictor.grid.indexOf(end.x, end.y)];
        if (near) touches = this.touching(end, near, touches, ticks);
      }
      script.push(hold(buttons & available, Math.max(1, ticks - began), aim));
    }
    return { id, script, ticks, end, isFatal: !isAlive, touches };
  }

  /** Jumps with a boost at their top or late in them, and the boost by itself for a body that is in the air. */
  private addBoosted({ buttons, rises, lasts }: Boost, side: number): void {
    const { jumps, ticksASecond } = this.predictor.handling;
    const [full] = jumps;
    const toward = this.toward(side);
    const press = (buttons & ~Button.right) | (buttons & Button.right ? toward : 0);
    const boosts = lasts
      ? [
          [hold(press, 1)],
          ...[0.5, 1, 2].map((seconds) => [hold(press, Math.round(seconds * ticksASecond)), hold(0, 1)]),
        ]
      : [toward, 0].map((then) => [hold(press, rises.length), hold(then, 1)]);
    this.boosts.push(...boosts);
    if (!full) return;
    const after = (steer: number, ticks: number) =>
      boosts.map((boost) => [
        hold(steer | Button.jump, full.hold),
        hold(steer, Math.max(1, Math.round(ticks - full.hold))),
        ...boost,
      ]);
    const onward = [...after(toward, 0), ...(lasts ? [] : after(toward, 0.85 * full.rises.length))];
    this.jumps.push(...onward, ...after(0, 0).slice(0, 1));
    this.ledgeJumps[side < 0 ? 0 : 1]?.push(...onward);
  }

  private touching(
    { x, y }: Body,
    near: readonly number[],
    touches: readonly number[],
    tick: number,
  ): readonly number[] {
    const { width, height } = this.predictor.handling;
    let result = touches;
    for (const index of near) {
      const [left, bottom, across, up] = this.targets[index] as Box;
      const isIn =
        Math.abs(x - left - across / 2) < (across + width) / 2 - 0.05 &&
        y < bottom + up - 0.05 &&
        y + height > bottom + 0.05;
      if (isIn && !result.some((value, at) => at % 2 === 0 && value === index)) result = [...result, index, tick];
    }
    return result;
  }

  private inAir(body: Body): (Script | undefined)[] {
    const rest = body.jump && body.held & Button.jump ? body.jump.hold - body.jumpTick : 0;
    const steers = rest > 0 ? this.steers.map((script) => withButtons(script, Button.jump, 0, rest)) : this.steers;
    return [
      ...steers,
      ...this.boosts.map((script) => (body.isSpent ? undefined : [hold(body.held & SIDEWAYS, 1), ...script])),
      ...(this.isByLadder(body, 3) ? [-1, 0, 1].map((side) => [hold(this.toward(side) | Button.up, 1)]) : []),
    ];
  }

  private onGround(body: Body): (Script | undefined)[] {
    const { grid, handling } = this.predictor;
    const scripts: (Script | undefined)[] = [];
    // A jump is a press, so a button that is still held is let go first.
    const release = body.held & Button.jump ? [hold(body.held & ~Button.jump, 1)] : [];
    for (const [at, side] of [-1, 1].entries()) {
      const { stride, ledge, hazard } = this.lookAhead(body, side);
      const after = (ticks: number | undefined) => (script: Script) =>
        ticks && ticks > 0 ? [hold(this.toward(side), ticks), ...script] : undefined;
      const leaps = this.ledgeJumps[at] ?? [];
      scripts.push(
        [hold(this.toward(side), stride)],
        ...(this.falls[at] as Script[]).map(after(ledge)),
        ...leaps.map(after((ledge ?? hazard ?? 0) - 1)),
        ...leaps.slice(0, 1).map(after(handling.coyote && ledge && ledge + handling.coyote - 1)),
      );
    }
    const climb = Math.ceil(1.5 * this.ticksPerTile);
    const centre = Math.floor(body.x) + 0.5;
    const align =
      Math.abs(centre - body.x) > 0.15
        ? [hold(buttonToward(centre - body.x), Math.ceil(Math.abs(centre - body.x) * this.ticksPerTile))]
        : [];
    const [here, below] = [grid.at(body.x, body.y + 0.1), grid.at(body.x, body.y - 0.5)];
    const hasLadders = (handling.buttons & Button.up) !== 0;
    scripts.push(
      hasLadders && here === Tile.ladder ? [...align, hold(Button.up, climb)] : undefined,
      handling.buttons & Button.down && below === Tile.ladder ? [...align, hold(Button.down, climb)] : undefined,
      handling.buttons & Button.down && below === Tile.ledge
        ? [hold(Button.down, Math.ceil(handling.ticksASecond / 8)), hold(0, 1)]
        : undefined,
      ...this.jumps.map((script) => (release.length > 0 ? [...release, ...script] : script)),
    );
    const [full] = handling.jumps;
    if (full && hasLadders && this.isByLadder(body, 5))
      for (const side of [-1, 0, 1])
        scripts.push([
          ...release,
          hold(this.toward(side) | Button.jump, full.hold),
          hold(this.toward(side) | Button.up, 1),
        ]);
    return scripts;
  }

  private isByLadder({ x, y }: Body, reach: number): boolean {
    return this.predictor.grid.has(Tile.ladder, x - reach, y - reach, x + reach, y + reach);
  }

  /** The ticks of a run one way until it has gone a tile, and until it leaves the ground or is killed. */
  private lookAhead(from: Body, side: number): { stride: number; ledge?: number; hazard?: number } {
    const body = from.copy();
    const most = Math.ceil(Math.max(3 * this.ticksPerTile, this.predictor.handling.ticksASecond / 2));
    let stride: number | undefined;
    for (let tick = 1; tick <= most && (body.x - from.x) * side < NEAR_LEDGE; tick++) {
      const isAlive = this.predictor.step(body, this.toward(side));
      if (!isAlive || body.airborne > 0) {
        // It stops short of the edge where that is a tile's walk.
        const short = stride ?? ((body.x - from.x) * side > 0.6 && tick > 2 ? tick - 2 : tick);
        return isAlive ? { stride: short, ledge: tick } : { stride: short, hazard: tick };
      }
      if ((body.x - from.x) * side >= 0.95) stride ??= tick;
    }
    return { stride: stride ?? Math.ceil(this.ticksPerTile) };
  }
}
