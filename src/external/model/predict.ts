import { Button, directionOf, verticalOf } from '../../game/input.js';
import { type Boost, type Handling, type RecordedJump, steered, topSpeedOf } from './handling.js';
import { Tile, type TileGrid } from './tile-grid.js';

/** The player as the model has it: the middle of the feet, and speeds in tiles a tick. */
export class Body {
  vx = 0;
  vy = 0;
  /** The ticks since it last stood or held a ladder. */
  airborne = 0;
  climbing = false;
  held = 0;
  /** The recorded jump that it is following, the tick of it, and how much higher than the record it goes. */
  jump: RecordedJump | undefined = undefined;
  jumpTick = 0;
  lift = 1;
  /** The same for a boost, with its side, and whether this flight has had one. */
  boost: Boost | undefined = undefined;
  boostTick = 0;
  boostSide = 0;
  isSpent = false;
  /** The middle of some ground that the game has and the tiles do not, at the height of the feet. */
  unseenFloor: number | undefined = undefined;

  constructor(
    public x: number,
    public y: number,
  ) {}

  /** Field by field, which is several times as fast as a spread. */
  copy(vx = this.vx): Body {
    const body = new Body(this.x, this.y);
    body.vx = vx;
    body.vy = this.vy;
    body.airborne = this.airborne;
    body.climbing = this.climbing;
    body.held = this.held;
    body.jump = this.jump;
    body.jumpTick = this.jumpTick;
    body.lift = this.lift;
    body.boost = this.boost;
    body.boostTick = this.boostTick;
    body.boostSide = this.boostSide;
    body.isSpent = this.isSpent;
    body.unseenFloor = this.unseenFloor;
    return body;
  }
}

const SKIN = 1e-3;
/** Guesses, in shares of the run and of the jump. The game corrects them. */
const CLIMB = 0.7;
const SPRING = 1.5;
/** The reach of unseen ground to each side, and the height that is stepped over on a ramp, in tiles. */
const UNSEEN_REACH = 1.6;
const RAMP_STEP = 0.9;

/** Carries the game's recorded arcs through its tiles. It only guesses where inputs lead: the game has the last word. */
export class Predictor {
  private readonly half: number;
  private readonly springSpeed: number;

  constructor(
    readonly grid: TileGrid,
    readonly handling: Handling,
  ) {
    this.half = handling.width / 2 - SKIN;
    this.springSpeed = SPRING * Math.max(Math.sqrt(6 * handling.gravity), ...(handling.jumps[0]?.rises ?? []));
  }

  /** Moves a body on by a tick. Says whether it lives. */
  step(body: Body, buttons: number): boolean {
    const { grid, handling, half } = this;
    const vertical = verticalOf(buttons);
    if (vertical !== 0 || body.climbing)
      body.climbing =
        grid.at(body.x, body.y + 0.02) === Tile.ladder ||
        grid.at(body.x, body.y + (vertical < 0 ? -0.1 : 0.5)) === Tile.ladder;
    body.vx = steered(
      body.vx,
      directionOf(buttons),
      body.airborne > 0 ? handling.air : handling.ground,
      handling.drift,
    );
    this.rise(body, buttons);
    if (handling.boosts.length > 0) this.boost(body, buttons);
    if (body.climbing) body.vy = vertical * CLIMB * topSpeedOf(handling);
    body.held = buttons;
    this.moveAcross(body);
    const hasLanded = this.moveUp(body, vertical < 0);
    body.airborne = hasLanded || body.climbing ? 0 : body.airborne + 1;
    const { x, y } = body;
    // A hazard fills the lower half of its cell.
    return (
      y > grid.bottom + 0.5 &&
      !grid.has(Tile.hazard, x - half, y + 0.5, x + half, y + Math.max(0.51, handling.height - SKIN))
    );
  }

  fits(x: number, y: number): boolean {
    return !this.grid.has(Tile.solid, x - this.half, y + SKIN, x + this.half, y + this.handling.height - SKIN);
  }

  /** Whether the tiles have something to stand on under the feet. */
  isBorne(x: number, y: number): boolean {
    if (this.grid.rampAt(x, y) !== undefined || this.grid.rampAt(x, y - 0.6) !== undefined) return true;
    if (Math.abs(y - Math.round(y)) > 0.15) return false;
    for (let col = Math.floor(x - this.half); col < x + this.half; col++)
      if (this.grid.bears(col, y - 0.5)) return true;
    return false;
  }

  private rise(body: Body, buttons: number): void {
    const { jumps, coyote = 0, gravity, maxFall, runBonus } = this.handling;
    const full = jumps[0];
    if (full && buttons & ~body.held & Button.jump && !body.jump && body.airborne <= coyote) {
      body.jump = full;
      body.jumpTick = 0;
      body.lift = 1 + (runBonus * Math.abs(body.vx)) / topSpeedOf(this.handling);
      body.climbing = false;
    } else if (body.jump && body.jump === full && body.held & ~buttons & Button.jump) {
      for (const other of jumps)
        if (Math.abs(other.hold - body.jumpTick) < Math.abs(body.jump.hold - body.jumpTick)) body.jump = other;
    }
    const recorded = body.jump?.rises[body.jumpTick++];
    if (recorded === undefined || body.climbing) body.jump = undefined;
    body.vy = recorded === undefined ? Math.max(-maxFall, body.vy - gravity) : recorded * body.lift;
  }

  private boost(body: Body, buttons: number): void {
    if (body.airborne === 0) [body.boost, body.isSpent] = [undefined, false];
    else if (!body.isSpent && buttons & ~body.held & -Button.jump && body.jumpTick !== 1) {
      const side = directionOf(buttons);
      const asked =
        (buttons & ~(Button.left | Button.right | this.handling.run | (body.held & Button.jump))) | Button.right;
      const { boosts } = this.handling;
      body.boost =
        (side === 0 && boosts.find((boost) => boost.buttons === (asked & ~Button.right))) ||
        boosts.find((boost) => boost.buttons === asked);
      [body.boostTick, body.boostSide, body.isSpent] = [0, side || Math.sign(body.vx), body.boost !== undefined];
    }
    const { boost } = body;
    if (!boost) return;
    const tick = body.boostTick++;
    if (boost.lasts ? !(buttons & boost.buttons & -Button.jump) : tick >= boost.rises.length) body.boost = undefined;
    else {
      body.jump = undefined;
      body.vy = boost.rises[Math.min(tick, boost.rises.length - 1)] as number;
      if (tick < boost.across.length) body.vx = body.boostSide * (boost.across[tick] as number);
    }
  }

  private moveAcross(body: Body): void {
    const { grid, half } = this;
    const { x, y, vx } = body;
    const side = vx > 0 ? 1 : -1;
    const from = Math.floor(x + side * half);
    const to = Math.floor(x + vx + side * half);
    body.x += vx;
    if (from === to) return;
    const feet = y + (grid.rampAt(x, y + 0.05) === undefined ? 0.02 : RAMP_STEP);
    for (let col = from + side; col !== to + side; col += side) {
      if (!grid.has(Tile.solid, col, feet, col + 1, Math.max(feet + SKIN, y + this.handling.height - SKIN))) continue;
      body.x = side > 0 ? col - half - SKIN : col + 1 + half + SKIN;
      body.vx = 0;
      return;
    }
  }

  /** Says whether it stands. */
  private moveUp(body: Body, isDown: boolean): boolean {
    const { grid, half } = this;
    const { x, y, vy } = body;
    if (vy > 0) {
      const head = y + this.handling.height - SKIN;
      body.y += vy;
      body.unseenFloor = undefined;
      for (let row = Math.floor(head) + 1; row <= head + vy; row++) {
        if (!grid.has(Tile.solid, x - half, row, x + half, row + 1)) continue;
        this.stop(body, row - this.handling.height);
        break;
      }
      return false;
    }
    // A jump that winds up has not left the ground yet.
    if (vy === 0 && body.airborne === 0 && body.jump) return true;
    if (body.unseenFloor !== undefined && Math.abs(x - body.unseenFloor) < UNSEEN_REACH) return this.stop(body, y);
    body.unseenFloor = undefined;
    const slack = body.airborne === 0 && !body.climbing ? Math.abs(body.vx) + 0.05 : 0;
    const ramp = grid.rampAt(x, y + slack) ?? grid.rampAt(x, y + vy - slack);
    if (ramp !== undefined && ramp >= y + vy - slack) return this.stop(body, ramp);
    for (let top = Math.floor(y + 0.02 + slack); top >= y + vy && ramp === undefined; top--) {
      for (let col = Math.floor(x - half); col < x + half; col++) {
        const tile = grid.at(col, top - 1);
        if (!grid.bears(col, top - 1) || (isDown && tile !== Tile.solid)) continue;
        this.stop(body, top);
        if (tile === Tile.spring) body.vy = this.springSpeed;
        return tile !== Tile.spring;
      }
    }
    body.y += vy;
    return false;
  }

  private stop(body: Body, y: number): true {
    body.y = y;
    body.vy = 0;
    body.jump = body.boost = undefined;
    return true;
  }
}
