import type { Actor, Buttons, Vec } from 'foothold';
import type Phaser from 'phaser';

/** The game's own figures, in pixels and seconds. */
export const TILE = 24;
export const GRAVITY = 1200;
export const WALKER = { width: 16, height: 22, speed: 170, acceleration: 1500, jump: 450, cut: 0.5, fall: 600 };

export type Keys = Pick<Buttons, 'left' | 'right' | 'down' | 'jump'>;

/** The game's own controller on Arcade physics. The player and the enemies all use it, and it knows nothing of bots. */
export class Walker {
  readonly shape: Phaser.GameObjects.Rectangle;
  readonly body: Phaser.Physics.Arcade.Body;
  keys: Keys = { left: false, right: false, down: false, jump: false };
  private isJumping = false;

  constructor(scene: Phaser.Scene, feet: Vec, colour: number) {
    this.shape = scene.add.rectangle(feet.x, feet.y - WALKER.height / 2, WALKER.width, WALKER.height, colour);
    this.body = scene.physics.add.existing(this.shape).body as Phaser.Physics.Arcade.Body;
    this.body.setMaxVelocity(WALKER.speed, WALKER.fall).setDragX(WALKER.acceleration);
  }

  get isGrounded(): boolean {
    return (this.body.blocked.down || this.body.touching.down) && this.body.velocity.y === 0;
  }

  get feet(): Vec {
    return { x: this.body.center.x, y: this.body.bottom };
  }

  place({ x, y }: Vec): void {
    this.body.reset(x, y - WALKER.height / 2);
  }

  control({ left, right, down, jump }: Keys): void {
    const { body } = this;
    body.setAccelerationX((Number(right) - Number(left)) * WALKER.acceleration);
    if (jump && !this.keys.jump && this.isGrounded) {
      body.setVelocityY(-WALKER.jump);
      this.isJumping = true;
    } else if (this.isJumping && !jump) {
      if (body.velocity.y < 0) body.velocity.y *= WALKER.cut;
      this.isJumping = false;
    }
    this.keys = { left, right, down, jump };
  }

  /** A ledge holds only feet that come from above, and not while down is pressed. */
  isHeldBy(ledge: Phaser.Tilemaps.Tile): boolean {
    return !this.keys.down && this.body.prev.y + this.body.height <= ledge.pixelY + 0.01;
  }
}

/** All that Foothold needs of the game. */
export function actorOf(walker: Walker): Actor {
  return {
    bounds: () => walker.body,
    velocity: () => walker.body.velocity,
    isGrounded: () => walker.isGrounded,
    press: (buttons) => walker.control(buttons),
  };
}
