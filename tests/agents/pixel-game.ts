// A small platformer that shares no code with Foothold's physics: whole pixels, y down, one axis at a time.
import type { Actor, Bounds, Buttons, PlanMapOptions, Vec } from '../../src/agents/index.js';
import type { Level } from '../../src/level/level.js';
import { TILE_KINDS, type TileKind } from '../../src/level/tile-kind.js';
import { TileMap } from '../../src/level/tile-map.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';

export const TILE = 16;

const RELEASED: Buttons = {
  ...{ left: false, right: false, up: false, down: false },
  ...{ jump: false, dash: false, grapple: false, aim: 0 },
};

/** A box of the game's own. Move it with `PixelGame.moveBlock`, which carries its riders. */
export interface Block {
  x: number;
  y: number;
  width: number;
  height: number;
  kind: 'solid' | 'oneWay';
}

/** A profile as this game has it: a body of whole pixels, with no grapple, friction, ground ray, steps or impulses. */
export function pixelProfile(profile: Profile): Profile {
  const whole = (tiles: number) => Math.round(tiles * TILE) / TILE;
  return changeProfile(profile, {
    body: { width: whole(profile.body.width), height: whole(profile.body.height), friction: 0 },
    ground: { ray: null, stepHeight: 0 },
    jump: { additive: false },
    grapple: { enabled: false },
  });
}

export function overlap(one: Bounds, other: Bounds): boolean {
  return (
    one.x < other.x + other.width &&
    other.x < one.x + one.width &&
    one.y < other.y + other.height &&
    other.y < one.y + one.height
  );
}

class PixelBody implements Actor {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  readonly width: number;
  readonly height: number;
  /** It goes back to where it began after each. */
  deaths = 0;
  keys: Buttons = RELEASED;
  private before: Buttons = RELEASED;
  private readonly rest = { x: 0, y: 0 };
  private timers = { coyote: 0, buffer: 0, windUp: 0, dash: 0, cooldown: 0, recovery: 0, sprint: 0, lock: 0 };
  private used = { jumps: 0, dashes: 0 };
  private facing = 1;
  private isRising = false;
  private isOnLadder = false;
  private isDropping = false;
  private wasSteering = false;

  constructor(
    private readonly game: PixelGame,
    readonly profile: Profile,
    private readonly home: Vec,
  ) {
    this.width = Math.round(profile.body.width * TILE);
    this.height = Math.round(profile.body.height * TILE);
    this.place(home);
  }

  get feet(): Vec {
    return { x: this.x + this.width / 2, y: this.y + this.height };
  }

  place(feet: Vec): void {
    this.x = Math.round(feet.x - this.width / 2);
    this.y = Math.round(feet.y - this.height);
    this.vx = this.vy = this.rest.x = this.rest.y = 0;
    this.isOnLadder = false;
  }

  bounds(): Bounds {
    return this;
  }

  velocity(): Vec {
    return { x: this.vx, y: this.vy };
  }

  isGrounded(): boolean {
    return this.vy >= 0 && this.isBlocked(0, 1);
  }

  isClimbing(): boolean {
    return this.isOnLadder;
  }

  press(buttons: Partial<Buttons>): void {
    this.keys = { ...RELEASED, ...buttons };
  }

  step(): void {
    const { keys, timers, profile, game } = this;
    const isDown = this.isGrounded();
    const side = Number(keys.right) - Number(keys.left);
    for (const name of ['coyote', 'buffer', 'cooldown', 'recovery', 'sprint', 'lock'] as const)
      timers[name] = Math.max(0, timers[name] - 1);
    if (isDown && timers.windUp === 0) timers.coyote = this.ticks(profile.jump.coyoteTime) + 1;
    if (keys.dash && profile.sprint.enabled) timers.sprint = this.ticks(profile.sprint.grace) + 1;
    if (side !== 0 && timers.dash <= 1) this.facing = side;
    this.dash(isDown);
    this.climb(side, isDown);
    if (timers.dash === 0 && timers.lock === 0 && !this.isOnLadder) this.run(side, isDown);
    this.jump(isDown);
    this.fall(side);
    this.isDropping = keys.down && profile.drop.enabled && (!this.before.down || !isDown);
    this.shift('x', this.vx * profile.tick);
    this.shift('y', this.vy * profile.tick);
    if (this.isDropping && isDown && !this.isOnLadder && !this.isBlocked(0, 1)) {
      this.y++;
      timers.coyote = 0;
    }
    this.isDropping = false;
    if (this.isOnLadder && !game.has('ladder', this, 0, Number(this.vy > 0))) {
      this.isOnLadder = false;
      this.vy = Math.max(0, this.vy);
    }
    if (this.isGrounded()) {
      if (!isDown) timers.cooldown = 0;
      this.used = { jumps: 0, dashes: 0 };
      this.isOnLadder = false;
      this.vy = this.rest.y = 0;
    }
    this.before = keys;
    if (game.has('hazard', this) || this.y > game.height + 2 * TILE) {
      this.deaths++;
      this.place(this.home);
    }
  }

  /** Moves a pixel at a time, and keeps what is left over for the next step. */
  shift(axis: 'x' | 'y', distance: number): void {
    const whole = Math.round(this.rest[axis] + distance);
    const sign = Math.sign(whole);
    this.rest[axis] += distance - whole;
    for (let left = Math.abs(whole); left > 0; left--) {
      if (axis === 'x' ? this.isBlocked(sign, 0) : this.isBlocked(0, sign)) {
        this[axis === 'x' ? 'vx' : 'vy'] = this.rest[axis] = 0;
        return;
      }
      this[axis] += sign;
    }
  }

  private ticks(seconds: number): number {
    return Math.ceil(seconds / this.profile.tick - 1e-9);
  }

  private isBlocked(dx: number, dy: number): boolean {
    const holds = dy > 0 && !this.isDropping && !(this.isOnLadder && this.keys.down);
    return this.game.has('solid', this, dx, dy) || (holds && this.game.hasLedgeUnder(this));
  }

  private wall(): number {
    if (!this.profile.wallJump.enabled || this.isOnLadder || this.isGrounded()) return 0;
    return [this.facing, -this.facing].find((side) => this.game.has('solid', this, side, 0)) ?? 0;
  }

  private run(side: number, isDown: boolean): void {
    const { run, sprint, dash, tick } = this.profile;
    const coasts = run.coast && side === 0 && !this.wasSteering;
    this.wasSteering = side !== 0;
    if (coasts) return;
    const wanted = side * run.speed * TILE * (this.timers.sprint > 0 ? sprint.factor : 1);
    const control = this.timers.recovery > 0 ? dash.recoveryControl : isDown ? run.control : run.airControl;
    const isSlowing = (wanted - this.vx) * this.vx < 0;
    const most = ((isDown || isSlowing ? null : run.airAcceleration) ?? run.acceleration ?? Infinity) * TILE * tick;
    this.vx += Math.max(-most, Math.min(most, control * (wanted - this.vx)));
    if (side === 0 && Math.abs(this.vx) < 1) this.vx = 0;
  }

  private dash(isDown: boolean): void {
    const { timers, keys } = this;
    const { dash } = this.profile;
    const isAble = dash.enabled && timers.cooldown === 0 && !this.isOnLadder;
    if (timers.dash > 0) {
      if (--timers.dash === 0) timers.recovery = this.ticks(dash.recovery);
    } else if (keys.dash && !this.before.dash && isAble && (isDown || this.used.dashes++ < dash.airDashes)) {
      timers.dash = this.ticks(dash.time);
      timers.cooldown = this.ticks(dash.cooldown);
      this.isRising = false;
    }
    if (timers.dash === 0) return;
    this.vx = this.facing * dash.speed * TILE;
    this.vy = 0;
    this.wasSteering = true;
  }

  private climb(side: number, isDown: boolean): void {
    const { climb, run } = this.profile;
    const way = Number(this.keys.down) - Number(this.keys.up);
    const isFree = climb.enabled && way !== 0 && this.timers.dash + this.timers.windUp === 0;
    const mayTake = isFree && (-this.vy <= climb.speed * TILE || !this.before.up);
    if (mayTake && this.game.has('ladder', this, 0, Math.max(0, way)))
      this.isOnLadder ||= !(isDown && this.game.has('solid', this, 0, way));
    if (!this.isOnLadder) return;
    this.vx = side * Math.min(climb.speed, run.speed) * TILE;
    this.vy = way * climb.speed * TILE;
    this.used = { jumps: 0, dashes: 0 };
    this.isRising = false;
  }

  private jump(isDown: boolean): void {
    const { timers, keys } = this;
    const { jump, wallJump, climb } = this.profile;
    if (this.isRising && (!keys.jump || this.vy >= 0)) {
      this.isRising = false;
      if (this.vy < 0) this.vy *= jump.cut;
    }
    const isPress = keys.jump && !this.before.jump && jump.enabled;
    if (isPress) timers.buffer = this.ticks(jump.buffer) + 1;
    if (timers.windUp > 0) {
      if (--timers.windUp === 0) this.launch(jump.speed, true);
    } else if (timers.buffer > 0 && (this.isOnLadder ? climb.jumpOff : isDown || timers.coyote > 0)) {
      timers.windUp = this.ticks(jump.windUp);
      timers.buffer = timers.coyote = 0;
      if (timers.windUp === 0) this.launch(jump.speed, true);
    } else if (timers.buffer > 0 && this.wall() !== 0) {
      this.facing = -this.wall();
      this.vx = this.facing * wallJump.push * TILE;
      timers.lock = this.ticks(wallJump.lockTime) + 1;
      this.launch(wallJump.speed);
    } else if (isPress && !this.isOnLadder && this.used.jumps++ < jump.airJumps)
      this.launch(jump.airJumpSpeed ?? jump.speed);
  }

  private launch(speed: number, isFromGround = false): void {
    const { timers } = this;
    if (timers.dash > 0) timers.recovery = this.ticks(this.profile.dash.recovery);
    if (isFromGround) timers.cooldown = this.used.dashes = 0;
    timers.dash = timers.buffer = timers.coyote = 0;
    this.vy = -speed * TILE;
    this.isRising = true;
    this.isOnLadder = false;
  }

  private fall(side: number): void {
    const { gravity, drag, fall, wallJump, tick } = this.profile;
    if (this.isOnLadder) return;
    const limit = side !== 0 && side === this.wall() ? wallJump.slideSpeed : (fall.maxSpeed ?? Infinity);
    if (this.timers.dash === 0) this.vy = Math.min(limit * TILE, this.vy + gravity * TILE * tick);
    this.vx /= 1 + drag * tick;
    this.vy /= 1 + drag * tick;
  }
}

/** Takes a level's whole tiles and its spikes, and nothing else of it. */
export class PixelGame {
  readonly bodies: PixelBody[] = [];
  readonly blocks: Block[] = [];
  readonly height: number;
  tick = 0;
  private readonly spikes: Bounds[] = [];
  private readonly rows: TileKind[][];

  constructor(readonly level: Level) {
    const { cols, rows } = level.grid;
    const tiles = new TileMap({
      ...level,
      things: level.things.filter(({ path, kind }) => !path && kind !== 'hazard'),
    });
    const kindAt = (col: number, row: number): TileKind =>
      (['solid', 'ladder', ...TILE_KINDS] as const).find((kind) => kind !== 'empty' && tiles.any(kind, col, row)) ??
      'empty';
    this.rows = Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => kindAt(col, row)));
    this.height = rows * TILE;
    for (const { kind, path, box } of level.things) {
      if (kind !== 'hazard' || path || !box) continue;
      const corner = this.toPixels({ x: box[0], y: box[1] + box[3] });
      this.spikes.push({ ...corner, width: box[2] * TILE, height: box[3] * TILE });
    }
  }

  /** For a `PlanMap` of this game. */
  static readonly options: PlanMapOptions = { units: { tileSize: TILE } };

  toPixels({ x, y }: Vec): Vec {
    const { grid } = this.level;
    return { x: TILE * (x - grid.x), y: TILE * (grid.y + grid.rows - y) };
  }

  /** `feet` is in pixels. */
  add(profile: Profile, feet: Vec): PixelBody {
    const body = new PixelBody(this, profile, feet);
    this.bodies.push(body);
    return body;
  }

  setTile(col: number, row: number, kind: TileKind): void {
    this.rows[row]?.splice(col, 1, kind);
  }

  moveBlock(block: Block, to: Vec): void {
    const [dx, dy] = [Math.round(to.x) - block.x, Math.round(to.y) - block.y];
    const top = { ...block, y: block.y - 1, height: 1 };
    const riders = this.bodies.filter((body) => body.vy >= 0 && body.feet.y === block.y && overlap(body, top));
    for (const body of riders) body.y += Math.min(0, dy);
    block.x += dx;
    block.y += dy;
    for (const body of riders) {
      body.shift('y', Math.max(0, dy));
      body.shift('x', dx);
    }
  }

  step(): void {
    for (const body of this.bodies) body.step();
    this.tick++;
  }

  /** Whether a box, moved by so much, overlaps something of a kind. */
  has(kind: TileKind, { x, y, width, height }: Bounds, dx = 0, dy = 0): boolean {
    const box = { x: x + dx, y: y + dy, width, height };
    for (let row = Math.floor(box.y / TILE); row * TILE < box.y + height; row++)
      for (let col = Math.floor(box.x / TILE); col * TILE < box.x + width; col++)
        if (this.tileAt(col, row) === kind) return true;
    if (kind === 'hazard') return this.spikes.some((spike) => overlap(spike, box));
    return this.blocks.some((block) => block.kind === kind && overlap(block, box));
  }

  /** The top of a ladder is a ledge too. */
  hasLedgeUnder({ x, y, width, height }: Bounds): boolean {
    const row = (y + height) / TILE;
    for (let col = Math.floor(x / TILE); Number.isInteger(row) && col * TILE < x + width; col++) {
      const kind = this.tileAt(col, row);
      if (kind === 'oneWay' || (kind === 'ladder' && this.tileAt(col, row - 1) !== 'ladder')) return true;
    }
    const sole = { x, y: y + height, width, height: 1 };
    return this.blocks.some((block) => block.y === sole.y && overlap(block, sole));
  }

  private tileAt(col: number, row: number): TileKind {
    const { edges, grid } = this.level;
    const side = col < 0 ? edges.left : col >= grid.cols ? edges.right : 'open';
    const end = row < 0 ? edges.top : row >= grid.rows ? edges.bottom : 'open';
    return side === 'wall' || end === 'wall' ? 'solid' : (this.rows[row]?.[col] ?? 'empty');
  }
}
