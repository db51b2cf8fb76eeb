import { Button, directionOf, verticalOf } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Build } from '../../planner/ground/foothold.js';
import type { Steering } from '../../planner/steering.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { topBetween } from '../../sim/geometry/queries.js';
import { headStartOf, type Profile } from '../../sim/profile/profile.js';
import { Course, type Piece, Role, SNUG } from './course.js';

/** What steers a run, of a real body or of a sketch. */
export type Motion = Pick<
  Observation,
  'x' | 'y' | 'vx' | 'vy' | 'held' | 'abilities' | 'grounded' | 'supported' | 'climbing' | 'sprinting' | 'dashing'
> & { readonly hanging?: boolean };

/** The figures that a sketch moves by. */
export interface Physique {
  readonly profile: Profile;
  readonly steering: Steering;
  readonly build: Build;
  /** How many ticks ahead of itself it feels a taboo, as a body whose timing is a little off would. */
  readonly wariness: number;
  /** Whether it begins to fall in the very tick that it runs off an edge, as it does in many engines. */
  readonly isHeavy: boolean;
}

const USUAL_FRICTION = 0.2;
/** In tiles: how far another engine may have drifted in a flight. */
const DRIFT = 0.12;
const NOTHING: readonly Piece[] = [];

/**
 * A rough copy of the controller, for boxes among things that lie still. It is many times cheaper and needs no physics
 * engine, so a bot can try hundreds of jumps before each one. It proves nothing.
 */
export class Sketch implements Motion {
  x = 0.5;
  y = 0.5;
  vx = 0.5;
  vy = 0.5;
  held = 0;
  abilities = 0;
  grounded = false;
  supported = false;
  climbing = false;
  /** Whether it has touched a taboo. */
  isLost = false;
  /** The last direction pressed, and how often that has changed. */
  side = 0;
  turns = 0;
  /** Timers, in ticks. */
  dash = 0;
  cooldown = 0;
  private dashSide = 0;
  private recovery = 0;
  private sprint = 0;
  private windUp = 0;
  private hold = 0;
  private rising = false;
  private airJumps = 0;
  private airDashes = 0;
  /** Ledges at or above this height of its middle are passed. */
  private dropsFrom = Infinity;
  private slope = 0.5;
  private wall = 0;
  private cell = 0;
  private pieces = NOTHING;
  private course: Course | undefined = undefined;

  constructor(public physique: Physique) {}

  get sprinting(): boolean {
    return this.sprint > 0;
  }

  /** Whether it is in a dash, or has not yet got its steering back from one. */
  get isHurtling(): boolean {
    return this.dash + this.recovery > 0;
  }

  get dashing(): boolean {
    return this.dash > 0;
  }

  /** Becomes a body whose last dash began `sinceDash` ticks ago. With no course, space is empty. */
  place(state: Observation, course: Course | undefined, side: number, sinceDash: number, dashSide = side): this {
    const { ticks } = this.physique.build;
    this.take(state);
    this.course = course;
    this.look();
    this.side = side;
    this.dashSide = dashSide;
    this.isLost = false;
    this.rising = state.rising;
    this.dash = state.dashing ? Math.max(1, ticks.dash - sinceDash) : 0;
    this.cooldown = state.ready & Can.dash ? 0 : Math.max(1, ticks.dashCooldown - sinceDash);
    this.recovery = state.dashing ? 0 : Math.max(0, ticks.dash + ticks.dashRecovery - sinceDash);
    this.sprint = state.sprinting ? 2 : 0;
    this.turns = this.windUp = this.hold = this.wall = this.slope = 0;
    this.airJumps = state.airJumpsUsed;
    this.airDashes = state.airDashesUsed;
    this.dropsFrom = state.dropping ? state.y - SNUG : Infinity;
    return this;
  }

  /** Becomes another that is on the ground or a ladder. */
  copy(other: Sketch): this {
    this.take(other);
    this.physique = other.physique;
    this.course = other.course;
    this.cell = other.cell;
    this.pieces = other.pieces;
    this.side = other.side;
    this.turns = other.turns;
    this.dash = other.dash;
    this.dashSide = other.dashSide;
    this.cooldown = other.cooldown;
    this.recovery = other.recovery;
    this.sprint = other.sprint;
    this.slope = other.slope;
    this.isLost = this.rising = false;
    this.windUp = this.hold = this.airJumps = this.airDashes = this.wall = 0;
    this.dropsFrom = Infinity;
    return this;
  }

  clone(): Sketch {
    return new Sketch(this.physique).copy(this);
  }

  step(buttons: number): void {
    const { profile, steering, build } = this.physique;
    const pressed = buttons & ~this.held;
    const side = directionOf(buttons);
    const wasSteering = directionOf(this.held) !== 0 || this.dash > 0;
    this.held = buttons;
    if (side !== 0) {
      if (side === -this.side) this.turns++;
      this.side = side;
    }
    if (buttons & Button.dash && this.abilities & Can.sprint) this.sprint = build.ticks.sprintGrace + 1;
    else if (this.sprint > 0) this.sprint--;
    if (this.abilities & Can.dash) this.burst(pressed);
    if (this.climbing || buttons & (Button.up | Button.down)) this.climb(pressed);
    if (this.dash === 0 && !this.climbing) {
      const control = this.recovery > 0 ? profile.dash.recoveryControl : undefined;
      if (side === 0 && profile.run.coast && !wasSteering && this.grounded) this.vx /= 1 + profile.tick * profile.drag;
      else this.vx = steering.handling(this.grounded, this.sprint > 0).next(this.vx, side, wasSteering, control);
      if (this.supported && profile.body.friction > 0) {
        const loss = Math.sqrt(profile.body.friction * USUAL_FRICTION) * profile.gravity * profile.tick;
        this.vx -= Math.max(-loss, Math.min(loss, this.vx));
      }
    } else if (this.dash > 0) this.vx /= 1 + profile.tick * profile.drag;
    this.jump(pressed);
    if (!this.supported && !this.climbing && this.dash === 0) this.fall();
    const { supported } = this;
    this.move();
    if (this.physique.isHeavy && supported && !this.supported && this.dash === 0) this.fall();
  }

  private take(state: Motion): void {
    this.x = state.x;
    this.y = state.y;
    this.vx = state.vx;
    this.vy = state.vy;
    this.held = state.held;
    this.abilities = state.abilities;
    this.grounded = state.grounded;
    this.supported = state.supported;
    this.climbing = state.climbing;
  }

  private look(): void {
    this.cell = Course.cellOf(this.x, this.y);
    this.pieces = this.course?.near(this.x, this.y) ?? NOTHING;
  }

  private burst(pressed: number): void {
    const { profile, build } = this.physique;
    if (this.cooldown > 0) this.cooldown--;
    if (this.recovery > 0) this.recovery--;
    if (this.dash === 1) this.endDash();
    else if (this.dash > 0) this.dash--;
    else if (pressed & Button.dash && this.cooldown === 0 && !this.climbing) {
      if (!this.grounded && this.airDashes++ >= profile.dash.airDashes) return;
      this.dash = build.ticks.dash;
      this.cooldown = build.ticks.dashCooldown;
      this.rising = false;
      this.dashSide = this.side;
    }
    if (this.dash === 0) return;
    this.vx = this.dashSide * profile.dash.speed;
    this.vy = 0;
  }

  private endDash(): void {
    const { profile, build } = this.physique;
    this.vx *= Math.min(1, (profile.dash.endSpeed ?? Infinity) / profile.dash.speed);
    this.dash = 0;
    this.recovery = build.ticks.dashRecovery;
  }

  /** Takes or climbs a ladder, or else drops through a ledge. */
  private climb(pressed: number): void {
    const { climb, run } = this.physique.profile;
    const vertical = verticalOf(this.held);
    const isOnSolid = this.supported && this.isIn(Role.solid, -0.05);
    if (!this.climbing) {
      const isFree = this.abilities & Can.climb && this.dash + this.windUp === 0 && !(vertical < 0 && isOnSolid);
      const mayTake = isFree && (this.vy <= climb.speed || pressed & (Button.up | Button.down));
      this.climbing = Boolean(mayTake) && this.isIn(Role.ladder, vertical < 0 ? -0.05 : 0);
    }
    if (this.climbing) {
      this.vx = directionOf(this.held) * Math.min(climb.speed, run.speed);
      this.vy = vertical * climb.speed;
      this.rising = false;
      this.airJumps = this.airDashes = 0;
    } else if (pressed & Button.down && this.supported && !isOnSolid && this.abilities & Can.drop)
      this.dropsFrom = this.y - SNUG;
    else return;
    this.supported = this.grounded = false;
  }

  private jump(pressed: number): void {
    const { profile, build, steering } = this.physique;
    const { jump } = profile;
    if (this.rising && (this.vy <= 0 || !(this.held & Button.jump))) {
      this.rising = false;
      if (this.vy > 0) this.vy *= jump.cut;
    }
    if (this.windUp === 0) {
      if (!(pressed & Button.jump)) return;
      if (this.climbing ? profile.climb.jumpOff : this.grounded) this.windUp = build.ticks.windUp + 1;
      // That would be a wall jump.
      else if (this.abilities & Can.wallJump && (this.isIn(Role.solid, 0, 0.1) || this.isIn(Role.solid, 0, -0.1)))
        this.isLost = true;
      else if (this.abilities & Can.airJump && this.airJumps++ < Math.max(1, jump.airJumps))
        this.launch(jump.airJumpSpeed ?? jump.speed);
    }
    if (this.windUp === 0 || --this.windUp > 0) return;
    const { top } = steering.handling(true, (this.abilities & Can.sprint) !== 0);
    this.launch(jump.speed + jump.runBonus * Math.min(1, Math.abs(this.vx) / top) + (jump.additive ? this.vy : 0));
    this.cooldown = this.airDashes = 0;
  }

  private launch(speed: number): void {
    const { profile, build } = this.physique;
    if (this.dash > 0) this.endDash();
    this.vy = speed + headStartOf(profile);
    this.hold = build.ticks.jumpHold;
    this.rising = true;
    this.supported = this.grounded = this.climbing = false;
  }

  private fall(): void {
    const { jump, fall, gravity, tick, drag, glide, wallJump } = this.physique.profile;
    if (this.rising && this.hold-- > 0) return;
    const isHeld = (this.held & Button.jump) !== 0;
    let scale = this.rising ? jump.heldGravityScale : this.vy < 0 ? fall.gravityScale : 1;
    if (Math.abs(this.vy) < jump.hangSpeed && (isHeld || !jump.hangNeedsButton))
      scale = Math.min(scale, jump.hangGravityScale);
    let limit = this.abilities & Can.wallJump && this.wall !== 0 ? wallJump.slideSpeed : (fall.maxSpeed ?? Infinity);
    if (isHeld && this.abilities & Can.glide) limit = Math.min(limit, glide.fallSpeed);
    this.vy = Math.max(-limit, this.vy / (1 + tick * fall.drag) - tick * scale * gravity) / (1 + tick * drag);
  }

  private isIn(role: number, dy: number, dx = 0): boolean {
    const [x, y] = [this.x + dx, this.y + dy];
    for (const piece of this.pieces) {
      const isBeside = x <= piece.minX + SNUG || x >= piece.maxX - SNUG;
      if (piece.role === role && !isBeside && y > piece.minY + SNUG && y < this.topOf(piece, x) - SNUG) return true;
    }
    return false;
  }

  private topOf({ shape, maxY }: Piece, x: number): number {
    if (!shape) return maxY;
    const { hull, halfHeight } = this.physique.build;
    return topBetween(shape, x - hull.maxX, x + hull.maxX) + halfHeight;
  }

  /** One axis at a time: across, and then up or down. */
  private move(): void {
    const { profile, build, wariness } = this.physique;
    const { pieces, supported } = this;
    const dx = this.vx * profile.tick * (supported && this.slope !== 0 ? 1 / Math.hypot(1, this.slope) : 1);
    const incline = Math.abs(dx) * build.floorTan + 0.01;
    let { x, y } = this;
    x += dx;
    this.wall = 0;
    for (let i = 0; i < pieces.length; i++) {
      const piece = pieces[i] as Piece;
      if (piece.role !== Role.solid || x <= piece.minX + SNUG || x >= piece.maxX - SNUG) continue;
      const rise = this.topOf(piece, x) - y;
      if (rise <= SNUG || y <= piece.minY + SNUG) continue;
      if (rise <= (supported ? profile.ground.stepHeight : 0) + (piece.shape || this.slope !== 0 ? incline : 0))
        y += rise;
      else {
        x = piece.shape ? this.x : dx > 0 ? piece.minX : piece.maxX;
        this.wall = directionOf(this.held);
        this.vx = 0;
      }
    }
    const wasClimbing = this.climbing;
    let next = y + this.vy * profile.tick;
    let floor = this.vy > 0 ? Infinity : next - (supported ? incline : SNUG / 4);
    this.supported = this.grounded = false;
    for (let i = 0; i < pieces.length; i++) {
      const piece = pieces[i] as Piece;
      if (piece.role === Role.taboo) {
        const ahead = x + wariness * (dx + (supported ? 0 : Math.sign(dx) * DRIFT));
        const behind = x - wariness * dx;
        const up = wariness * Math.abs(this.vy) * profile.tick;
        const isBeside = Math.max(behind, ahead) <= piece.minX || Math.min(behind, ahead) >= piece.maxX;
        this.isLost ||= !isBeside && next + up > piece.minY && next - up < piece.maxY;
      } else if (piece.role === Role.ladder) continue;
      else if (x <= piece.minX + SNUG || x >= piece.maxX - SNUG) {
        // Whether a corner catches a body that passes it within a tick is up to the engine.
        const wasOver = !supported && !piece.shape && this.x > piece.minX + SNUG && this.x < piece.maxX - SNUG;
        this.isLost ||=
          wasOver &&
          (this.vy < 0
            ? y > piece.maxY && next < piece.maxY && piece.maxY < this.dropsFrom
            : piece.role === Role.solid && y < piece.minY && next > piece.minY);
      } else if (this.vy > 0) {
        if (piece.role !== Role.solid || y > piece.minY + SNUG || next <= piece.minY) continue;
        next = piece.minY;
        this.vy = this.hold = 0;
      } else {
        const top = this.topOf(piece, x);
        const isPassed = piece.role === Role.ledge && (top >= this.dropsFrom || (wasClimbing && this.vy < 0));
        if (isPassed || top > y + 2 * SNUG || top < floor) continue;
        next = floor = top;
        this.supported = true;
        // A single ray finds no ground under a body that hangs over an edge.
        const inset = piece.shape ? 0 : profile.ground.ray === null ? (wariness * DRIFT) / 2 : profile.body.width / 2;
        this.grounded ||= x > piece.minX + inset && x < piece.maxX - inset;
        this.slope = piece.shape ? (this.topOf(piece, x + 0.01) - top) / 0.01 : 0;
      }
    }
    this.x = x;
    this.y = next;
    if (this.cell !== Course.cellOf(x, next)) this.look();
    if (this.supported) {
      if (!supported) this.cooldown = this.airJumps = this.airDashes = 0;
      this.vy = 0;
      this.climbing = false;
    } else if (wasClimbing && !this.isIn(Role.ladder, this.vy < 0 ? -0.05 : 0)) {
      this.climbing = false;
      // At the top it is set down on the last rung.
      if (this.vy > 0) this.y += SNUG;
      this.vy = Math.min(0, this.vy);
    }
  }
}
