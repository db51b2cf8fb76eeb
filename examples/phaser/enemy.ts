import { Bot, type BotEvent, type FlyingBot } from 'foothold';
import Phaser from 'phaser';

/** How a bot is shown: its name and status, the way that it faces, what it means to do, and dust at its feet. */
export class Enemy {
  private readonly label: Phaser.GameObjects.Text;

  constructor(
    readonly name: string,
    readonly bot: Bot | FlyingBot,
    private readonly shape: Phaser.GameObjects.Rectangle,
  ) {
    const color = Phaser.Display.Color.IntegerToColor(shape.fillColor).rgba;
    this.label = shape.scene.add.text(0, 0, '', { font: '11px sans-serif', color }).setOrigin(0.5, 1);
    if (bot instanceof Bot) bot.onEvent = (event) => this.show(event);
  }

  /** Its label rises above any of `others` that it would cover, and is left out if one says the same. */
  draw(overlay: Phaser.GameObjects.Graphics, others: readonly Enemy[]): void {
    const { bot, shape, label, name } = this;
    label
      .setText(`${name}: ${bot.status}`)
      .setPosition(shape.x, shape.y - 14)
      .setVisible(true);
    const isCovering = (other: Enemy) =>
      other.label.visible && Phaser.Geom.Rectangle.Overlaps(other.label.getBounds(), label.getBounds());
    for (let other = others.find(isCovering); other && label.visible; other = others.find(isCovering))
      label.setY(label.y - label.height).setVisible(other.label.text !== label.text);
    if (!(bot instanceof Bot)) return;
    overlay.fillStyle(0x10131c).fillRect(shape.x + 4 * bot.facing - 2, shape.y - 7, 4, 4);
    overlay.lineStyle(2, shape.fillColor, 0.35);
    for (const { from, to } of bot.route) overlay.lineBetween(from.x, from.y - 3, to.x, to.y - 3);
  }

  private show(event: BotEvent): void {
    const { scene, fillColor } = this.shape;
    const width = event.type === 'landing' ? 10 + event.speed / 25 : 14;
    const puff = scene.add.ellipse(event.x, event.y, width, 5, event.type === 'arrival' ? fillColor : 0xffffff, 0.6);
    scene.tweens.add({ targets: puff, scale: 2, alpha: 0, duration: 350, onComplete: () => puff.destroy() });
  }
}
