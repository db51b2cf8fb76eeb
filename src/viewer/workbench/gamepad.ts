import { Button, directionOf, type Input, verticalOf } from '../../game/input.js';
import type { Point } from '../../level/level.js';

/** By the key's place, so that they lie the same on any layout. */
const KEYS: Readonly<Record<string, number>> = {
  KeyA: Button.left,
  ArrowLeft: Button.left,
  KeyD: Button.right,
  ArrowRight: Button.right,
  KeyW: Button.up,
  ArrowUp: Button.up,
  KeyS: Button.down,
  ArrowDown: Button.down,
  Space: Button.jump,
  ShiftLeft: Button.dash,
  ShiftRight: Button.dash,
  KeyE: Button.grapple,
  Mouse: Button.grapple,
};

/** The keyboard and the mouse as the controller's buttons. The mouse's button goes by the name `Mouse`. */
export class Gamepad {
  /** Whether the grapple was last pressed with the mouse, and so is aimed with it. */
  usesMouse = true;
  private readonly held = new Set<string>();
  /** What has gone down since the last tick, so that a tap shorter than a tick still counts. */
  private tapped = 0;
  private last = 0;

  /** Says whether the key is one of ours. */
  press(code: string): boolean {
    const button = KEYS[code];
    if (button === undefined) return false;
    if (button === Button.grapple) this.usesMouse = code === 'Mouse';
    if (!this.held.has(code)) this.tapped |= button;
    this.held.add(code);
    return true;
  }

  release(code: string): void {
    this.held.delete(code);
  }

  releaseAll(): void {
    this.held.clear();
    this.tapped = 0;
  }

  /** In degrees: at the pointer, or without the mouse up and ahead, or straight up while up is held. */
  aim(body: Point, facing: number, pointer: Point | undefined): number {
    const [x, y] =
      this.usesMouse && pointer
        ? [pointer[0] - body[0], pointer[1] - body[1]]
        : [directionOf(this.last) || (verticalOf(this.last) > 0 ? 0 : facing), 1];
    return Math.round((1800 * Math.atan2(y, x)) / Math.PI) / 10;
  }

  /** The input of the coming tick. The aim is left at 0 where it cannot count, which keeps replays short. */
  take(aim: number): Input {
    const buttons = [...this.held].reduce((all, code) => all | (KEYS[code] ?? 0), this.tapped);
    const mayFire = (buttons ^ this.last) & Button.grapple;
    [this.tapped, this.last] = [0, buttons];
    return { buttons, aim: mayFire ? aim : 0 };
  }
}
