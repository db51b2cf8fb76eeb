import { Bot, FlyingBot, LiveLevel, type PlanMap, predictLanding, type Vec, type WorkerMap } from 'foothold';
import Phaser from 'phaser';
import { Cellar } from './cellar.js';
import { Enemy } from './enemy.js';
import { planMapOf, workerMapOf } from './plan.js';
import { actorOf, Walker } from './walker.js';

const MAP_URL = new URL('./cave.tmj', import.meta.url).href;
const TILES_URL = new URL('./tiles.png', import.meta.url).href;
const COLOURS = {
  player: 0xffffff,
  Hunter: 0xff5d5d,
  Guard: 0xffc14d,
  Pet: 0x5dc8ff,
  Bat: 0xc58bff,
  Courier: 0x5dffd0,
};
const BAT_SPEED = 70;
const ROCK = 1;

export class CaveScene extends Phaser.Scene {
  map!: PlanMap;
  /** The walkers' map, once they have one: `map` again, or a worker's. The bat and the landing arc need a `PlanMap`. */
  walkersMap: PlanMap | WorkerMap | undefined;
  player!: Walker;
  cellar!: Cellar;
  readonly enemies: Enemy[] = [];
  /** How many times the courier has been to the vault and back. */
  deliveries = 0;
  private readonly walkers: Walker[] = [];
  /** The milliseconds that the bots took in each step of the last five seconds. */
  private readonly costs: number[] = [];
  private tilemap!: Phaser.Tilemaps.Tilemap;
  private ground!: Phaser.Tilemaps.TilemapLayer;
  private ledges!: Phaser.Tilemaps.TilemapLayer;
  private overlay!: Phaser.GameObjects.Graphics;
  private meter!: Phaser.GameObjects.Text;

  preload(): void {
    this.load.tilemapTiledJSON('cave', MAP_URL).binary('cave', MAP_URL).image('tiles', TILES_URL);
  }

  async create(): Promise<void> {
    this.buildCave();
    this.cellar = new Cellar(this, (name) => this.placeOf(name));
    this.player = this.addWalker(this.placeOf('Player'), COLOURS.player);
    this.player.shape.setDepth(2);
    this.walkers.push(this.player);
    const file = this.cache.binary.get('cave');
    this.map = planMapOf(file);
    const map = location.search.includes('worker') ? await workerMapOf(file) : this.map;

    const player = actorOf(this.player);
    for (const aside of [-30, 0, 30]) this.addEnemy('Hunter', map, aside).bot.chase(player);
    this.addEnemy('Pet', map).bot.follow(player, { distance: 60 });
    this.addEnemy('Guard', map).bot.patrol([this.placeOf('Guard'), this.placeOf('Guard post')], { pause: 1 });
    this.addBat().chase(player);
    const courier = this.addEnemy('Courier', map);
    courier.bot.patrol([this.placeOf('Vault'), this.placeOf('Courier')], { pause: 0.5 });
    this.cellar.report(new LiveLevel(map), courier.bot);

    // Bots steer once in each step of the physics, however many frames the screen shows.
    const keys = (this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin).createCursorKeys();
    this.physics.world.on('worldstep', (delta: number) => {
      const { left, right, down, up, space } = keys;
      this.cellar.step(delta, this.walkers, courier.walker);
      this.player.control({
        left: left.isDown,
        right: right.isDown,
        down: down.isDown,
        jump: up.isDown || space.isDown,
      });
      const began = performance.now();
      for (const { bot } of this.enemies) bot.update();
      if (this.costs.push(performance.now() - began) > 300) this.costs.shift();
      if (
        courier.bot.status === 'arrived' &&
        !this.cellar.door.enable &&
        courier.walker.feet.y < this.placeOf('Key').y
      ) {
        this.deliveries++;
        this.cellar.lock();
      }
    });
    this.input.on('pointerdown', (pointer: Phaser.Input.Pointer) => this.buildOrDig(pointer));
    this.walkersMap = map;
  }

  /** Draws what each bot means to do, and where the player will land. */
  override update(): void {
    const { overlay, enemies, cellar } = this;
    overlay.clear();
    for (const [at, enemy] of enemies.entries()) enemy.draw(overlay, enemies.slice(0, at));
    const worst = Math.max(0, ...this.costs).toFixed(1);
    this.meter.setText(
      `Deliveries: ${this.deliveries}    Mishaps: ${cellar.mishaps}    The bots' worst step of late: ${worst} ms`,
    );
    const landing = predictLanding(actorOf(this.player), this.map);
    overlay.fillStyle(COLOURS.player, 0.6);
    if (landing?.ticks) for (const { x, y } of landing.path) overlay.fillCircle(x, y, 1.5);
  }

  addWalker(feet: Vec, colour: number): Walker {
    const walker = new Walker(this, feet, colour);
    this.physics.add.collider(walker.shape, this.ground);
    this.physics.add.collider(walker.shape, this.ledges, undefined, (_, tile) =>
      walker.isHeldBy(tile as Phaser.Tilemaps.Tile),
    );
    for (const { gameObject } of [this.cellar.ferry, this.cellar.door])
      this.physics.add.collider(walker.shape, gameObject);
    return walker;
  }

  private buildCave(): void {
    this.tilemap = this.make.tilemap({ key: 'cave' });
    const tiles = this.tilemap.addTilesetImage('tiles') as Phaser.Tilemaps.Tileset;
    this.ground = this.tilemap.createLayer('Ground', tiles) as Phaser.Tilemaps.TilemapLayer;
    this.ground.setCollisionByProperty({ solid: true });
    this.ledges = this.tilemap.createLayer('Ledges', tiles) as Phaser.Tilemaps.TilemapLayer;
    this.ledges.forEachTile((tile) => tile.setCollision(false, false, tile.index > 0, false));
    this.overlay = this.add.graphics().setDepth(1);
    this.meter = this.add.text(28, 5, '', { font: '12px sans-serif' });
  }

  private placeOf(name: string): Vec {
    const { x = 0, y = 0 } =
      this.tilemap.findObject('Places', (object) => (object as { name: string }).name === name) ?? {};
    return { x, y };
  }

  private addEnemy(name: keyof typeof COLOURS, map: PlanMap | WorkerMap, aside = 0): { bot: Bot; walker: Walker } {
    const { x, y } = this.placeOf(name);
    const walker = this.addWalker({ x: x + aside, y }, COLOURS[name]);
    const bot = new Bot(actorOf(walker), map);
    this.walkers.push(walker);
    this.enemies.push(new Enemy(name, bot, walker.shape));
    return { bot, walker };
  }

  private addBat(): FlyingBot {
    const { x, y } = this.placeOf('Bat');
    const shape = this.add.rectangle(x, y, 14, 10, COLOURS.Bat);
    const body = (this.physics.add.existing(shape).body as Phaser.Physics.Arcade.Body).setAllowGravity(false);
    this.physics.add.collider(shape, this.ground);
    const bot = new FlyingBot(
      {
        bounds: () => body,
        velocity: () => body.velocity,
        press: ({ left, right, up, down }) => body.setVelocity((+right - +left) * BAT_SPEED, (+down - +up) * BAT_SPEED),
      },
      this.map,
    );
    this.enemies.push(new Enemy('Bat', bot, shape));
    return bot;
  }

  private buildOrDig({ worldX, worldY }: Phaser.Input.Pointer): void {
    const { ground, tilemap } = this;
    const [col, row] = [Math.floor(worldX / tilemap.tileWidth), Math.floor(worldY / tilemap.tileHeight)];
    const isInside = col > 0 && row > 0 && col < tilemap.width - 1 && row < tilemap.height - 1;
    if (!isInside || this.ledges.hasTileAt(col, row)) return;
    const isDug = ground.hasTileAt(col, row);
    if (isDug) ground.removeTileAt(col, row);
    else ground.putTileAt(ROCK, col, row);
    for (const map of new Set([this.map, this.walkersMap])) map?.setTile(col, row, isDug ? 'empty' : 'solid');
  }
}
