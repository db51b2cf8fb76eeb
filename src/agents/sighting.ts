import { Button, type ButtonName, type Input } from '../game/input.js';
import type { UnitConverter } from '../planner/map/units.js';
import type { Character } from '../sim/actor/character.js';
import type { Actor, Body, Buttons, Target } from './actor.js';

const NAMES = Object.keys(Button) as ButtonName[];
/** Bodies this near each other touch. */
const TOUCHING = 0.03;

/** A body that may say less of itself: a flying one is never on the ground. */
type Visible = Target | Omit<Body, 'isGrounded'>;

export function isBody(target: Visible): target is Body {
  return typeof (target as Body | undefined)?.bounds === 'function';
}

/** Asks for no class, which would bring the physics into a game that has its own. */
export function isCharacter(target: Visible): target is Character {
  return (target as Character | undefined)?.compiled !== undefined && !isBody(target);
}

/** One look at an actor or a target, in tiles. The host's code is called only from here, so nothing it throws gets out. */
export class Sighting {
  /** The middle of the feet. */
  x = 0.5;
  y = 0.5;
  width = 0.5;
  height = 0.5;
  vx = 0.5;
  vy = 0.5;
  /** How far it has gone across since the look before. */
  stride = 0.5;
  grounded = false;
  /** Undefined where the host does not say. */
  climbing: boolean | undefined = undefined;
  buttons: number | undefined = undefined;
  /** What the host's code last threw, and whether that was since this look began. */
  error: unknown = undefined;
  hasThrown = false;

  /** Takes a look. `garbled` is for figures that are not numbers. */
  take(target: Visible, units: UnitConverter): 'seen' | 'gone' | 'garbled' {
    const { x } = this;
    this.hasThrown = false;
    try {
      if (!this.read(target, units)) return 'gone';
      this.stride = this.x - x;
    } catch (error) {
      this.error = error;
      this.hasThrown = true;
      return 'gone';
    }
    return Number.isFinite(this.x + this.y + this.vx + this.vy + this.width + this.height) ? 'seen' : 'garbled';
  }

  /** Whether it touches a box, given by the middle of its bottom and its size. */
  touches(x: number, y: number, width: number, height: number): boolean {
    return (
      Math.abs(x - this.x) < (width + this.width) / 2 + TOUCHING &&
      y < this.y + this.height + TOUCHING &&
      this.y < y + height + TOUCHING
    );
  }

  private read(target: Visible, units: UnitConverter): boolean {
    if (isCharacter(target)) return this.readCharacter(target);
    if (isBody(target)) return this.readBody(target, units);
    const point = typeof target === 'function' ? target() : (target as Extract<Target, { x: number }>);
    if (!point) return false;
    this.x = units.tileX(point.x);
    this.y = units.tileY(point.y);
    this.width = this.height = this.vx = this.vy = 0;
    this.grounded = true;
    return true;
  }

  private readCharacter({ state, profile, feet }: Character): boolean {
    this.x = state.x;
    this.y = feet;
    this.width = profile.body.width;
    this.height = profile.body.height;
    this.vx = state.vx;
    this.vy = state.vy;
    this.grounded = state.support >= 0;
    this.climbing = state.climbing;
    this.buttons = state.held;
    return state.dead === 0;
  }

  private readBody(body: Body, units: UnitConverter): boolean {
    const bounds = body.bounds();
    if (!bounds) return false;
    const velocity = body.velocity();
    const buttons = body.buttons?.();
    this.x = units.tileX(bounds.x + bounds.width / 2);
    this.y = units.tileY(units.up < 0 ? bounds.y + bounds.height : bounds.y);
    this.width = bounds.width / units.across;
    this.height = bounds.height / Math.abs(units.up);
    this.vx = velocity.x / units.across;
    this.vy = velocity.y / units.up;
    this.grounded = Boolean(body.isGrounded?.());
    this.climbing = body.isClimbing?.();
    this.buttons = buttons && NAMES.reduce((bits, name) => (buttons[name] ? bits | Button[name] : bits), 0);
    return true;
  }
}

/** Hands an input to a host's actor as named buttons. */
export class Keypad {
  private readonly buttons: { -readonly [Name in keyof Buttons]: Buttons[Name] } = {
    ...{ left: false, right: false, up: false, down: false },
    ...{ jump: false, dash: false, grapple: false, aim: 0 },
  };

  /** `names` are a game's own, by bit. */
  constructor(private readonly names?: readonly (string | null)[]) {}

  /** Says whether the actor took it. What it throws is left in `sighting`. */
  press(actor: Pick<Actor, 'press'>, input: Readonly<Input>, sighting: Sighting): boolean {
    const { buttons } = this;
    for (const name of NAMES) buttons[name] = (input.buttons & Button[name]) !== 0;
    buttons.aim = input.aim;
    if (this.names)
      buttons.named = Object.fromEntries(
        this.names.flatMap((name, bit) => (name ? [[name, (input.buttons >> bit) % 2 === 1]] : [])),
      );
    try {
      actor.press(buttons);
      return true;
    } catch (error) {
      sighting.error = error;
      sighting.hasThrown = true;
      return false;
    }
  }
}

/** Notices an actor that does not move although its buttons are pressed. */
export class StuckWatch {
  private x = Number.NaN;
  private y = Number.NaN;
  private pressedFor = 0;

  /** `patience` counts calls. */
  constructor(private readonly patience: number) {}

  /** Takes where the actor is, and the buttons that it has been given since the last call. */
  isStuck(x: number, y: number, buttons: number): boolean {
    if (Math.abs(x - this.x) + Math.abs(y - this.y) < 0.03) {
      if (buttons & ~(Button.grapple | Button.dash)) this.pressedFor++;
      return this.pressedFor >= this.patience;
    }
    this.x = x;
    this.y = y;
    this.pressedFor = 0;
    return false;
  }

  forget(): void {
    this.pressedFor = 0;
  }
}
