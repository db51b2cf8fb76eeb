import { Button, directionOf, verticalOf } from '../../game/input.js';
import type { Steering } from '../../planner/steering.js';
import { headStartOf, type Profile } from '../../sim/profile/profile.js';
import { WEAKER } from '../../tuning/live.js';
import { type Block, Mover } from './block.js';
import type { Terrain } from './terrain.js';

/** Boxes that overlap by less than this only touch. */
const SKIN = 0.02;
/** Feet in another engine may be this far from what they stand on, which a game may also move a step late. */
const SLACK = 0.3;
const SLOPE_STEP = 0.7;

/** What a sketch moves through. */
export interface Setting {
  readonly terrain: Terrain;
  readonly movers: readonly Mover[];
}

/**
 * A rough, quick model of a body: a box that runs, jumps, dashes, drops and climbs among boxes. It proves nothing. It
 * is for looking a second ahead many times over, and is put right by the real actor in every step.
 */
export class Sketch {
  /** The middle of the feet. On a mover, the velocity is what the body has beside the mover's. */
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  /** The steps since the real moment. */
  step = 0;
  /** What it stands on, or the ladder that it holds. */
  support: Block | undefined = undefined;
  held = 0;
  airJumps = 0;
  /** Whether it has fallen out, or met what harms or crushes. */
  isLost = false;
  isBlocked = false;
  isWeak = false;
  readonly halfWidth: number;
  readonly topSpeed: number;
  readonly windUpSteps: number;
  private readonly dashSteps: number;
  private windUp = 0;
  /** The steps since a jump began whose button is still held, or -1. */
  private risen = -1;
  /** It passes ledges at or above this height, and this mover wherever that goes. */
  private dropsBelow = Infinity;
  private dropsThrough: object | undefined = undefined;
  /** The steps since its last dash began, and until it may dash again. */
  private dashed = Infinity;
  private cooldown = 0;
  private airDashes = 0;

  constructor(
    readonly profile: Profile,
    readonly steering: Steering,
    public setting: Setting,
  ) {
    this.halfWidth = profile.body.width / 2;
    this.topSpeed = steering.handling(true, profile.sprint.enabled).top;
    this.dashSteps = Math.ceil(profile.dash.time / profile.tick - 1e-9);
    this.windUpSteps = Math.ceil(profile.jump.windUp / profile.tick - 1e-9);
  }

  get grounded(): boolean {
    return this.support !== undefined;
  }

  get climbing(): boolean {
    return this.support?.kind === 'ladder';
  }

  /** Whether a jump is under way that letting go would spoil. */
  get isJumping(): boolean {
    return this.risen >= 0 || this.windUp > 0;
  }

  get sprinting(): boolean {
    return this.profile.sprint.enabled && (this.held & Button.dash) !== 0;
  }

  get canDash(): boolean {
    const { dash } = this.profile;
    return dash.enabled && this.cooldown <= 0 && !this.climbing && (this.grounded || this.airDashes < dash.airDashes);
  }

  moverOf(owner: object): Mover | undefined {
    const { movers } = this.setting;
    for (let i = 0; i < movers.length; i++) if (movers[i]?.owner === owner) return movers[i];
    return undefined;
  }

  /** Becomes like another, in some setting. */
  copy(from: Sketch, setting = from.setting): this {
    const { support } = from;
    this.setting = setting;
    this.x = from.x;
    this.y = from.y;
    this.vx = from.vx;
    this.vy = from.vy;
    this.step = from.step;
    this.support = support instanceof Mover ? this.moverOf(support.owner) : support;
    this.held = from.held;
    this.airJumps = from.airJumps;
    this.windUp = from.windUp;
    this.risen = from.risen;
    this.dropsBelow = from.dropsBelow;
    this.dropsThrough = from.dropsThrough;
    this.dashed = from.dashed;
    this.cooldown = from.cooldown;
    this.airDashes = from.airDashes;
    this.isWeak = from.isWeak;
    this.isLost = this.isBlocked = false;
    return this;
  }

  /** Puts it somewhere now. If it `stands`, it is set on what is nearest under it. */
  put(x: number, y: number, vx: number, vy: number, stands: boolean): this {
    [this.x, this.y, this.vx, this.vy, this.step] = [x, y, vx, vy, 0];
    this.support = undefined;
    let least = Infinity;
    for (const block of [...this.setting.terrain.near(x, y), ...this.setting.movers.map((each) => each.pose(0))]) {
      const aside = Math.max(0, block.minX - x, x - block.maxX);
      const apart = Math.abs(block.maxY - y);
      const isGround = block.kind === 'solid' || block.kind === 'ledge';
      if (!stands || !isGround || aside > this.halfWidth + 0.1 || apart > (block.isSlope ? SLOPE_STEP : SLACK))
        continue;
      const misfit = 4 * apart + aside + (block instanceof Mover ? SKIN : 0);
      if (misfit < least) [this.support, least] = [block, misfit];
    }
    if (this.support) this.land(this.support);
    if (vy <= 0) this.risen = -1;
    if (y < this.dropsBelow - SLACK) this.dropsBelow = Infinity;
    return this;
  }

  /** Takes hold of a ladder, if it overlaps one. */
  grip(way = 0): void {
    const { x, y, halfWidth, profile } = this;
    const ladder = this.setting.terrain
      .near(x, y)
      .find(
        ({ kind, minX, minY, maxX, maxY }) =>
          kind === 'ladder' &&
          Math.abs(x - (minX + maxX) / 2) < (maxX - minX) / 2 + halfWidth &&
          y < maxY + (way < 0 ? SKIN : -SKIN) &&
          y + profile.body.height > minY,
      );
    if (!ladder) return;
    this.support = ladder;
    this.airJumps = this.airDashes = 0;
    this.risen = -1;
  }

  /** Plays one step. */
  advance(buttons: number): void {
    const { setting, support } = this;
    this.press(buttons);
    this.step++;
    for (let i = 0; i < setting.movers.length; i++) setting.movers[i]?.pose(this.step);
    const near = setting.terrain.near(this.x, this.y);
    if (support instanceof Mover && this.support && !support.hasLeapt) {
      this.y = support.maxY;
      this.moveAcross(support.dx, near);
    } else this.moveAcross(0, near);
    const { climbing } = this;
    this.moveUp(near);
    if (climbing && !this.support) this.grip(this.vy);
    if (climbing && !this.support) this.vy = Math.min(0, this.vy);
    if (this.y < setting.terrain.level.killY) this.isLost = true;
  }

  /** The first half of a step: what the buttons do to its speed and its timers. */
  press(buttons: number): void {
    const { profile } = this;
    const { jump, fall, climb, tick } = profile;
    const way = verticalOf(buttons);
    if (way !== 0 && climb.enabled && this.support && (way > 0 || this.support.kind !== 'solid')) this.grip(way);
    const { support, climbing } = this;
    const pressed = buttons & ~this.held;
    const wasSteering = directionOf(this.held) !== 0;
    this.held = buttons;
    const isDashing = this.run(directionOf(buttons), (pressed & Button.dash) !== 0, wasSteering);
    if (climbing) {
      this.vx = directionOf(buttons) * Math.min(climb.speed, profile.run.speed);
      this.vy = way * climb.speed;
    }
    if (this.risen >= 0 && (this.vy <= 0 || !(buttons & Button.jump))) {
      this.risen = -1;
      if (this.vy > 0) this.vy *= jump.cut;
    }
    if (this.windUp > 0) {
      if (--this.windUp === 0) this.launch(jump.speed);
    } else if (pressed & Button.jump && jump.enabled) {
      if (!support) {
        if (this.airJumps++ < jump.airJumps) this.launch(jump.airJumpSpeed ?? jump.speed);
      } else if (
        climbing ? climb.jumpOff : profile.ground.ray === null || (support.minX < this.x && this.x < support.maxX)
      ) {
        this.windUp = this.windUpSteps;
        if (this.windUp === 0) this.launch(jump.speed);
      }
    }
    if (pressed & Button.down && support?.kind === 'ledge' && profile.drop.enabled) {
      this.dropsBelow = this.y - SKIN;
      this.dropsThrough = support instanceof Mover ? support.owner : undefined;
      this.support = undefined;
    }
    if (this.support || (isDashing && this.risen < 0) || (this.risen >= 0 && this.risen++ * tick < jump.holdTime))
      return;
    let scale = this.risen >= 0 ? jump.heldGravityScale : this.vy < 0 ? fall.gravityScale : 1;
    if (Math.abs(this.vy) < jump.hangSpeed && (!jump.hangNeedsButton || buttons & Button.jump))
      scale = Math.min(scale, jump.hangGravityScale);
    const vy = this.vy / (1 + tick * fall.drag) - tick * scale * profile.gravity;
    this.vy = Math.max(vy, -(fall.maxSpeed ?? Infinity)) / (1 + tick * profile.drag);
  }

  /** Sets the speed across. Says whether that is a dash's, with gravity off. */
  private run(direction: number, isDashPressed: boolean, wasSteering: boolean): boolean {
    const { dash, tick, drag } = this.profile;
    const side = this.vx < 0 ? -1 : 1;
    this.dashed++;
    this.cooldown -= tick;
    if (isDashPressed && this.canDash) {
      [this.dashed, this.cooldown, this.risen] = [0, dash.cooldown + tick, -1];
      if (!this.support) this.airDashes++;
    }
    const since = this.dashed - this.dashSteps;
    if (since < 0) {
      this.vx = (((this.dashed === 0 && direction) || side) * dash.speed) / (1 + tick * drag);
      this.vy = 0;
      return true;
    }
    const recovers = since * tick < dash.recovery - 1e-9;
    const vx = side * Math.min(side * this.vx, (recovers ? dash.endSpeed : null) ?? Infinity);
    const handling = this.steering.handling(this.grounded, this.sprinting);
    const next = handling.next(vx, direction, wasSteering, recovers ? dash.recoveryControl : undefined);
    this.vx =
      this.isWeak && Math.abs(next) < Math.abs(vx) && direction !== side ? vx + WEAKER.braking * (next - vx) : next;
    return false;
  }

  private launch(speed: number): void {
    const { profile } = this;
    this.dashed = Math.max(this.dashed, this.dashSteps);
    if (this.support) this.cooldown = 0;
    const bonus = this.support ? profile.jump.runBonus * Math.min(1, Math.abs(this.vx) / profile.run.speed) : 0;
    this.vy = speed + bonus + headStartOf(profile);
    this.support = undefined;
    this.risen = 0;
  }

  private land(block: Block): void {
    if (this.vy < 0) this.cooldown = 0;
    this.support = block;
    this.y = block.maxY;
    this.vy = this.airJumps = this.airDashes = 0;
    this.risen = -1;
    this.dropsBelow = Infinity;
    this.dropsThrough = undefined;
  }

  private moveAcross(carried: number, near: readonly Block[]): void {
    const { halfWidth, profile } = this;
    const { movers } = this.setting;
    const from = this.x;
    this.x += carried + this.vx * profile.tick * (this.isWeak ? WEAKER.across : 1);
    this.isBlocked = false;
    for (let i = 0; i < near.length + movers.length; i++) {
      const block = (i < near.length ? near[i] : movers[i - near.length]) as Block;
      const lip = block.maxY - Math.max(0, block.dy) - this.y;
      if (
        block.kind === 'ledge' ||
        block.kind === 'ladder' ||
        lip < SKIN ||
        this.y + profile.body.height - SKIN < block.minY
      )
        continue;
      if (this.x + halfWidth - SKIN < block.minX || this.x - halfWidth + SKIN > block.maxX) continue;
      if (block.kind !== 'solid') this.isLost = true;
      else if (lip < (block.isSlope ? SLOPE_STEP : this.support && !this.climbing ? profile.ground.stepHeight : 0))
        this.y = block.maxY;
      else if (block instanceof Mover) this.isLost = true;
      else if (from < block.minX || from > block.maxX) {
        this.x = from < block.minX ? block.minX - halfWidth : block.maxX + halfWidth;
        this.vx = 0;
        this.isBlocked = true;
      }
    }
  }

  private moveUp(near: readonly Block[]): void {
    const { halfWidth, profile, support, x, y } = this;
    const { movers } = this.setting;
    const { height } = profile.body;
    let to = y + this.vy * profile.tick * (this.isWeak && this.vy > 0 ? WEAKER.up : 1);
    const cling = support ? (support.isSlope ? SLOPE_STEP : SKIN) : 0;
    let floor: Block | undefined;
    for (let i = 0; i < near.length + movers.length; i++) {
      const block = (i < near.length ? near[i] : movers[i - near.length]) as Block;
      if (x + halfWidth - SKIN < block.minX || x - halfWidth + SKIN > block.maxX) continue;
      if (block.kind === 'solid' && y + height <= block.minY + SKIN && to + height > block.minY) {
        to = block.minY - height;
        this.vy = 0;
      }
      const holds =
        block.kind === 'solid' ||
        (block.kind === 'ledge' && block.maxY < this.dropsBelow && support?.kind !== 'ladder');
      if (!holds || y < block.maxY - Math.max(0, block.dy) - SKIN || to - cling > block.maxY) continue;
      if (block instanceof Mover && block.owner === this.dropsThrough) continue;
      const isUnderMiddle = block.minX <= x && x <= block.maxX;
      if (!floor || block.maxY > floor.maxY + (isUnderMiddle ? -SKIN : SKIN)) floor = block;
    }
    this.y = to;
    this.support = undefined;
    if (floor && (this.vy <= 0 || floor.dy > 0)) this.land(floor);
  }
}
