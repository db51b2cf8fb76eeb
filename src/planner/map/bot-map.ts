import { InputError } from '../../level/input-error.js';
import type { Level, Thing } from '../../level/level.js';
import { TILE_KINDS, type TileKind } from '../../level/tile-kind.js';
import type { Profile } from '../../sim/profile/profile.js';
import type { Foothold } from '../ground/foothold.js';
import { Budget, type FrameBudget } from './budget.js';
import type { Chart } from './chart.js';
import { checkFunctions, checkOptions } from './check-options.js';
import { UnitConverter, type Units, type Vec } from './units.js';

export interface MapOptions {
  /** What every place, size and velocity that you give or get is measured in. `tiles` if absent. */
  readonly units?: Units;
  /** The planning that all of this map's bots together may do in a frame. `{ ticks: 2000 }` if absent. */
  readonly budget?: FrameBudget;
  /** For your own engine: the seconds that the level's moving things have run for. Counted in frames if absent. */
  readonly clock?: () => number;
}

const DEFAULT_BUDGET = { ticks: 2000 };

/** Refuses what no map takes. `more` are the options of its own kind. */
export function checkMapOptions<Options extends MapOptions>(
  what: string,
  options: Options,
  ...more: (keyof Options & string)[]
): void {
  checkOptions(what, options, ['units', 'budget', 'clock', ...more]);
  checkFunctions('A map', options, 'clock');
  if (typeof options.units === 'object') checkOptions('units', options.units, ['tileSize', 'yDown', 'origin']);
}

/** Whether the arguments of `setTile` name a cell of a level. Throws for a kind that no tile has. */
export function isTile({ grid }: Level, col: number, row: number, kind: TileKind): boolean {
  if (!TILE_KINDS.includes(kind))
    throw new InputError(`A tile cannot be ${JSON.stringify(kind)}. Use one of: ${TILE_KINDS.join(', ')}.`);
  const isCell = (at: number, count: number): boolean => Number.isInteger(at) && at >= 0 && at < count;
  return isCell(col, grid.cols) && isCell(row, grid.rows);
}

/** What bots share, whether it plans as they ask or was baked: a level's graph, a game's units and a frame's budget. */
export abstract class BotMap {
  /** @internal */
  readonly units: UnitConverter;
  /** @internal */
  readonly budget: Budget;
  /** @internal For a map of a user's game: its name for each bit of an input. */
  buttons: readonly (string | null)[] | undefined;
  private readonly clock: (() => number) | undefined;

  constructor(
    level: Level,
    readonly profile: Profile,
    { units = 'tiles', budget = DEFAULT_BUDGET, clock }: MapOptions,
  ) {
    this.units = new UnitConverter(level, units);
    this.budget = new Budget(budget);
    this.clock = clock;
  }

  /** @internal */
  abstract get graph(): Chart;

  /** @internal Only a map that plans can be changed. */
  setTile?(col: number, row: number, kind: TileKind): boolean;
  /** @internal */
  drop?(thing: Thing): void;

  /** @internal The level's tick in a host's game. */
  get tick(): number {
    const tick = this.clock ? Math.round(this.clock() / this.profile.tick) : Number.NaN;
    return tick >= 0 && tick < Infinity ? tick : this.budget.frame;
  }

  /** All the planning done so far, in simulated ticks. */
  get spent(): number {
    return this.budget.spent;
  }

  /** @internal A frame ends when an agent comes a second time. Takes the frame in which it last came, and gives this one. */
  checkIn(lastFrame: number): number {
    if (lastFrame === this.budget.frame) {
      this.budget.beginFrame();
      this.catchUp();
    }
    return this.budget.frame;
  }

  /** @internal Whether there are changes of tiles that `graph` does not have yet. */
  get isBehind(): boolean {
    return false;
  }

  /** @internal The map's own work, at the start of each frame. */
  protected catchUp(): void {}

  /** @internal Where a body stands that is sent to a point of the game's. */
  protected footholdUnder(point: Vec): Foothold | undefined {
    const { lookup } = this.graph;
    const [x, y] = [this.units.tileX(point?.x), this.units.tileY(point?.y)];
    return lookup.isOpen(x, y) ? lookup.under(x, y) : undefined;
  }
}
