import { Button, buttonToward } from '../../game/input.js';
import { InputError } from '../../level/input-error.js';
import type { Cell } from '../../level/level.js';
import { boundsOf, boxOfCell, cellAt } from '../../level/places.js';
import type { TileKind } from '../../level/tile-kind.js';
import type { BotMap } from '../../planner/map/bot-map.js';
import type { Vec } from '../../planner/map/units.js';
import { LIVE_PATIENCE, PASSAGE_COSTS } from '../../tuning/live.js';
import type { BaseBot } from '../bot.js';
import { type Gate, TrackRecord } from './gate.js';
import type { LiveDoor } from './reported.js';
import { applies, ask, Sighted } from './sighted.js';

/** A door fills the cells that it reaches this far into. */
const INSET = 0.2;
const MOST_CELLS = 1024;
/** A bot jumps at a hatch over its head so many times a second. */
const JUMPS = 1.5;

/** A door of the game's own. The map has it as solid tiles while it is shut. */
export class Door extends Sighted {
  readonly key: Sighted | undefined;
  readonly record: TrackRecord;
  /** The ways through it, each of which is to walk into it until it opens. */
  gates: Gate[] = [];
  isOpen = true;
  /** The bots that have touched its key since it was last open. */
  private touchers = new WeakSet<BaseBot>();
  private cells: { cell: Cell; behind: TileKind }[] | undefined;

  constructor(
    private readonly door: LiveDoor,
    private readonly map: BotMap,
  ) {
    super(door, map.units);
    if (!map.setTile) throw new InputError('A baked map cannot change, so it can have no doors. Use a PlanMap.');
    this.key = door.key && new Sighted(door.key, map.units);
    this.record = new TrackRecord(map);
    this.follow();
  }

  /** Says whether it has opened or shut. */
  follow(): boolean {
    const { door, isOpen, sighting } = this;
    const isThere = this.look();
    this.key?.look();
    if (isThere && !this.cells) this.survey();
    this.set(!isThere || Boolean(door.isOpen && ask(sighting, () => door.isOpen?.())));
    return this.isOpen !== isOpen;
  }

  set(isOpen: boolean): void {
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    this.touchers = new WeakSet();
    for (const { cell, behind } of this.cells ?? []) this.map.setTile?.(...cell, isOpen ? behind : 'solid');
  }

  /** Whether a bot should walk into it, fetch its key first, or leave it alone. */
  stanceOf(bot: BaseBot): 'push' | 'fetch' | undefined {
    const { door, key, sighting } = this;
    if (this.isOpen || this.record.isDropped(bot) || !applies(sighting, door, bot)) return undefined;
    const opens = door.opensFor
      ? ask(sighting, () => door.opensFor?.(bot))
      : key && (!key.isThere || this.touchers.has(bot));
    return opens ? 'push' : key?.isThere ? 'fetch' : undefined;
  }

  noteTouch(bot: BaseBot): void {
    this.touchers.add(bot);
  }

  private survey(): void {
    const { x, y, width, height } = this.sighting;
    const { grid, things } = this.map.graph.level;
    const [across, up] = [Math.max(0, width / 2 - INSET), Math.max(0, height / 2 - INSET)];
    const [left, top] = cellAt(grid, x - across, y + height / 2 + up);
    const [right, bottom] = cellAt(grid, x + across, y + height / 2 - up);
    const isInside = left >= 0 && top >= 0 && right < grid.cols && bottom < grid.rows;
    if (!isInside || (right - left + 1) * (bottom - top + 1) > MOST_CELLS) {
      this.sighting.error = new InputError("A door's bounds() are outside the level, or huge. Check the map's units.");
      return;
    }
    this.cells = [];
    for (let col = left; col <= right; col++) {
      for (let row = top; row <= bottom; row++) {
        const [cellX, cellY] = boxOfCell(grid, [col, row]);
        const kinds = things.flatMap((thing) => {
          const [fromX, fromY, wide, high] = boundsOf(thing);
          return fromX < cellX + 0.5 && cellX + 0.5 < fromX + wide && fromY < cellY + 1 && cellY + 0.5 < fromY + high
            ? thing.kind
            : [];
        });
        this.cells.push({
          cell: [col, row],
          behind: kinds.find((kind) => kind === 'ladder' || kind === 'oneWay') ?? 'empty',
        });
      }
    }
    // The level may have it shut when the game has it open, so its cells are always set once.
    this.isOpen = !this.door.isOpen || !ask(this.sighting, () => this.door.isOpen?.());
    const [minX, minY] = boxOfCell(grid, [left, bottom]);
    this.gates = this.gatesOf(minX, minY, minX + right - left + 1, minY + bottom - top + 1);
  }

  private gatesOf(minX: number, minY: number, maxX: number, maxY: number): Gate[] {
    const { body } = this.map.profile;
    const { x, width, height } = this.sighting;
    const aside = body.width / 2 + 0.1;
    const sides: Vec[][] = [];
    if (height >= width) sides.push([minX - aside, maxX + aside].map((at) => ({ x: at, y: minY + 0.1 })));
    if (width >= height) sides.push([maxY, minY - body.height].map((y) => ({ x, y })));
    return sides.flatMap((ends) =>
      ends.map((from, at): Gate => {
        const to = ends[1 - at] as Vec;
        const steer: Gate['steer'] = (bot, seconds, feet) => {
          if (this.isOpen) return 'done';
          if (seconds > LIVE_PATIENCE.door) {
            this.touchers.delete(bot);
            return 'failed';
          }
          const upward = Button.up | ((seconds * JUMPS) % 1 < 0.8 ? Button.jump : 0);
          return { buttons: to.x !== from.x ? buttonToward(x - feet.x) : to.y > from.y ? upward : Button.down, aim: 0 };
        };
        return {
          name: 'open',
          from,
          to,
          cost: PASSAGE_COSTS.door,
          record: this.record,
          steer,
          hasWorked: () => this.isOpen,
        };
      }),
    );
  }
}
