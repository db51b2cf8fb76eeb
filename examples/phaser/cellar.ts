import type { Bot, LiveLevel, Vec } from 'foothold';
import Phaser from 'phaser';
import { TILE, type Walker } from './walker.js';

/** In seconds, and pixels a second. */
const FERRY = { crossing: 3, pause: 1 };
const SLIME_SPEED = 45;
const SHORE = { left: 1.5 * TILE, right: 13.5 * TILE };

type Body = Phaser.Physics.Arcade.Body;

/** What the game moves and opens by its own rules: two ends of a pipe, a ferry, a slime, and a door with its key. */
export class Cellar {
  /** How often a walker has met the slime or fallen in the chasm. */
  mishaps = 0;
  readonly ferry: Body;
  readonly door: Body;
  private readonly key: Body;
  private readonly slime: Body;
  private readonly mouths: readonly [Vec, Vec];
  private readonly berths: readonly [Vec, Vec];
  private readonly wasDown = new Set<Walker>();
  private seconds = 0;

  constructor(
    private readonly scene: Phaser.Scene,
    placeOf: (name: string) => Vec,
  ) {
    this.mouths = [placeOf('Upper mouth'), placeOf('Lower mouth')];
    this.berths = [placeOf('Near berth'), placeOf('Far berth')];
    for (const { x, y } of this.mouths) scene.add.rectangle(x, y, 30, 12, 0x3fbf6f).setOrigin(0.5, 0);
    this.ferry = this.addBox({ x: this.berths[0].x, y: this.berths[0].y + 10 }, 3 * TILE, 10, 0xb9a27c);
    this.door = this.addBox(placeOf('Threshold'), 12, 2 * TILE, 0xcc79a7);
    this.key = this.addBox(placeOf('Key'), 10, 10, 0xf2b5d8);
    this.slime = this.addBox(placeOf('Lair'), 18, 14, 0x9be564);
  }

  /** All that the bots are told. Only the courier has any business with the door. */
  report(live: LiveLevel, courier: Bot): void {
    const { ferry, door, key, slime, mouths } = this;
    live.addPlatform({ bounds: () => ferry });
    live.addThreat({ bounds: () => slime });
    live.addDoor({
      bounds: () => door,
      isOpen: () => !door.enable,
      key: { bounds: () => (key.enable ? key : undefined) },
      appliesTo: (bot) => bot === courier,
    });
    const steer = () => ({ down: true });
    live.addLink({ name: 'pipe', from: mouths[0], to: mouths[1], seconds: 0.2, steer });
    live.addLink({ name: 'pipe', from: mouths[1], to: mouths[0], seconds: 0.2, steer });
  }

  step(delta: number, walkers: readonly Walker[], courier: Walker): void {
    this.seconds += delta;
    this.ferry.setVelocityX((this.ferryAt(this.seconds + delta) - this.ferry.center.x) / delta);
    this.hunt(walkers);
    for (const walker of walkers) this.carry(walker);
    if (this.touches(courier, this.key)) this.show(this.key, false);
    if (!this.key.enable && this.touches(courier, this.door)) this.show(this.door, false);
  }

  lock(): void {
    this.show(this.key, true);
    this.show(this.door, true);
  }

  /** It eases from berth to berth, and pauses at each. */
  private ferryAt(seconds: number): number {
    const leg = FERRY.crossing + FERRY.pause;
    const share = Phaser.Math.Easing.Sine.InOut(Math.min(1, (seconds % leg) / FERRY.crossing));
    const [from, to] = this.berths;
    return Phaser.Math.Linear(from.x, to.x, Math.floor(seconds / leg) % 2 === 0 ? share : 1 - share);
  }

  /** The slime creeps along its shore toward the nearest walker in the cellar. */
  private hunt(walkers: readonly Walker[]): void {
    const { x, y } = this.slime.center;
    const near = walkers.map(({ feet }) => feet).filter((feet) => feet.y > y - 6 * TILE);
    const [prey] = near.sort((one, other) => Math.abs(one.x - x) - Math.abs(other.x - x));
    const apart = Phaser.Math.Clamp(prey?.x ?? x, SHORE.left, SHORE.right) - x;
    this.slime.setVelocityX(Math.abs(apart) < 1 ? 0 : Math.sign(apart) * SLIME_SPEED);
  }

  /** Takes a walker through the pipe at a press of down, and back up to the cave after a mishap. */
  private carry(walker: Walker): void {
    const { feet, keys, isGrounded } = walker;
    const mouth = this.mouths.findIndex(({ x, y }) => Math.hypot(feet.x - x, feet.y - y) < 15);
    if (mouth >= 0 && isGrounded && keys.down && !this.wasDown.has(walker)) walker.place(this.mouths[1 - mouth] as Vec);
    if (keys.down) this.wasDown.add(walker);
    else this.wasDown.delete(walker);
    if (feet.y < this.scene.scale.height + TILE && !this.touches(walker, this.slime, 0)) return;
    this.mishaps++;
    walker.place(this.mouths[0]);
  }

  private touches({ body }: Walker, { enable, left, right, top, bottom }: Body, reach = 1): boolean {
    return enable && body.left < right + reach && left - reach < body.right && body.top < bottom && top < body.bottom;
  }

  private show(body: Body, isThere: boolean): void {
    (body.setEnable(isThere).gameObject as Phaser.GameObjects.Rectangle).setVisible(isThere);
  }

  private addBox({ x, y }: Vec, width: number, height: number, colour: number): Body {
    const shape = this.scene.physics.add.existing(this.scene.add.rectangle(x, y - height / 2, width, height, colour));
    return (shape.body as Body).setAllowGravity(false).setImmovable(true);
  }
}
