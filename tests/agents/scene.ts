import { fileURLToPath } from 'node:url';
import { type Actor, Bot, type BotStatus, PlanMap, type PlanMapOptions, type Vec } from '../../src/agents/index.js';
import { loadLevel } from '../../src/formats/open/load-level.js';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { Button, type ButtonName, type Input } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import { feetOfCell } from '../../src/level/places.js';
import { readFromDisk } from '../../src/node/read-file.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';

export const draw = (...rows: string[]): Level => parseTextLevel(rows.join('\n'));

export function shipped(file: string): { level: Level; profile: Profile } {
  const { level } = loadLevel(fileURLToPath(new URL(`../../levels/${file}`, import.meta.url)), { read: readFromDisk });
  return { level, profile: PROFILES[(level.profile ?? 'basic') as keyof typeof PROFILES] };
}

/** The feet of someone who stands in a cell. */
export function cell(level: Level, col: number, row: number): Vec {
  const [x, y] = feetOfCell(level.grid, [col, row]);
  return { x, y };
}

/** A world whose player a bot drives. */
export function scene(level: Level, profile: Profile = PROFILES.basic, options?: PlanMapOptions) {
  const world = new World(level, profile);
  const map = new PlanMap(level, profile, options);
  return { world, map, bot: new Bot(world.player, map), player: world.player };
}

export const PIXELS = { tileSize: 16 };

/** Stands for a game in another engine: it shows a bot only what an `Actor` does, in pixels with y down. */
export class Host {
  readonly world: World;
  readonly actor: Actor;
  /** The buttons that the game pays no heed to. */
  ignored = 0;
  private input: Input = { buttons: 0, aim: 0 };

  constructor(
    readonly level: Level,
    profile: Profile,
  ) {
    this.world = new World(level, profile);
    const { player } = this.world;
    const [width, height] = [16 * profile.body.width, 16 * profile.body.height];
    this.actor = {
      bounds: () => ({ x: this.feet.x - width / 2, y: this.feet.y - height, width, height }),
      velocity: () => ({ x: 16 * player.state.vx, y: -16 * player.state.vy }),
      isGrounded: () => player.state.grounded,
      press: (buttons) => {
        const names = (Object.keys(Button) as ButtonName[]).filter((name) => buttons[name]);
        this.input = {
          buttons: names.reduce((bits, name) => bits | Button[name], 0) & ~this.ignored,
          aim: buttons.aim,
        };
      },
    };
  }

  get feet(): Vec {
    return this.toPixels({ x: this.world.player.state.x, y: this.world.player.feet });
  }

  toPixels({ x, y }: Vec): Vec {
    const { grid } = this.level;
    return { x: 16 * (x - grid.x), y: 16 * (grid.y + grid.rows - y) };
  }

  /** Plays until the bot has a status other than these, and gives it. */
  play(bot: Bot, limit = 3000, busy: readonly BotStatus[] = ['moving', 'planning']): BotStatus {
    let ticks = 0;
    do {
      bot.update();
      this.world.step(this.input);
    } while (busy.includes(bot.status) && ++ticks < limit);
    return bot.status;
  }
}
