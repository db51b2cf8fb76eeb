// foothold route --game "node adapters/phaser/open.js examples/phaser-game/index.html [LEVEL]"
import { connect } from 'foothold/phaser';

const { Phaser } = window;
const TILE = 24;
// `e` is an enemy that a tween moves, at a speed that is left to chance.
const LEVELS = {
  yard: [
    '..............................',
    '..................o...........',
    '.................===.........G',
    '..........................####',
    '.........o.....#......##..####',
    '.S.......e.....#...^..##..####',
    '#####..#################..####',
  ],
  shed: ['..........', '.S..#..o.G', '##########'],
};

class Level extends Phaser.Scene {
  score = 0;

  constructor() {
    super('level');
  }

  create({ name = 'yard' }) {
    const rows = LEVELS[name];
    const data = rows.map((row) => [...row].map((char) => '#='.indexOf(char)));
    const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
    if (!this.textures.exists('tiles')) this.paintTiles();
    const ground = map.createLayer(0, map.addTilesetImage('tiles')).setCollision(0);
    ground.forEachTile((tile) => tile.index === 1 && tile.setCollision(false, false, true, false));

    const each = (char, width, height, colour, isStatic) =>
      rows.flatMap((row, y) =>
        [...row].flatMap((found, x) => {
          if (found !== char) return [];
          const shape = this.add.rectangle((x + 0.5) * TILE, (y + 1) * TILE - height / 2, width, height, colour);
          return this.physics.add.existing(shape, isStatic);
        }),
      );
    [this.player] = each('S', 14, 20, 0xffffff, false);
    [this.door] = each('G', 16, 24, 0x5dc8ff, true);
    this.coins = each('o', 10, 10, 0xffc14d, true);
    const enemies = each('e', 16, 14, 0xff5d5d, false);
    this.hazards = [...each('^', 20, 10, 0xff5d5d, true), ...enemies];
    for (const enemy of enemies) {
      enemy.body.setAllowGravity(false);
      const duration = Phaser.Math.Between(900, 1500) + Phaser.Math.RND.between(0, 100);
      this.tweens.add({ targets: enemy, x: enemy.x + 4 * TILE, duration, yoyo: true, repeat: -1 });
    }
    this.physics.add.collider(this.player, ground);
    this.physics.add.overlap(this.player, this.hazards, () => this.scene.restart());
    this.physics.add.overlap(this.player, this.coins, (_, coin) => {
      coin.destroy();
      this.score++;
    });
    this.cursors = this.input.keyboard.createCursorKeys();
  }

  paintTiles() {
    const pen = this.make.graphics().fillStyle(0x4d804d);
    pen.fillRect(0, 0, TILE, TILE).fillRect(TILE, 0, TILE, 5);
    pen.generateTexture('tiles', 2 * TILE, TILE);
  }

  update() {
    const { left, right, space } = this.cursors;
    const { body } = this.player;
    body.setVelocityX((right.isDown - left.isDown) * 170);
    if (Phaser.Input.Keyboard.JustDown(space) && body.blocked.down) body.setVelocityY(-400);
    if (body.y > 400) this.scene.restart();
  }
}

const game = new Phaser.Game({
  type: Phaser.CANVAS,
  width: 720,
  height: 168,
  banner: false,
  physics: { default: 'arcade', arcade: { gravity: { y: 1100 } } },
  scene: Level,
});

connect(Phaser, game, {
  keys: { left: 'LEFT', right: 'RIGHT', jump: 'SPACE' },
  levels: { yard: { data: { name: 'yard' } }, shed: { data: { name: 'shed' } } },
  player: (scene) => scene.player,
  goal: (scene) => scene.door,
  collectibles: (scene) => scene.coins,
  hazards: (scene) => scene.hazards,
});
