import { InputError } from '../../level/input-error.js';
import type { Level } from '../../level/level.js';

/** A place or a velocity. */
export interface Vec {
  readonly x: number;
  readonly y: number;
}

/** How a game measures, where that is neither tiles nor its editor's pixels. */
export interface Scale {
  /** The size of one tile in the game's units. */
  readonly tileSize: number | Vec;
  /** Whether y grows downward. It does unless this is false. */
  readonly yDown?: boolean;
  /** Where the level's top left corner is, or its bottom left if y is up. (0, 0) if absent. */
  readonly origin?: Vec;
}

/** `tiles` has y up, as our own world does. `pixels` are those of the Tiled or LDtk file, with y down. */
export type Units = 'tiles' | 'pixels' | Scale;

function scaleOf({ name, grid, pixels }: Level, units: Units): Scale {
  if (units === 'tiles') return { tileSize: 1, yDown: false, origin: grid };
  if (units !== 'pixels') return units;
  if (!pixels) throw new InputError(`${name} does not say how big a tile is. Give units: { tileSize: 32 }, say.`);
  const { tile, origin } = pixels;
  return { tileSize: { x: tile[0], y: tile[1] }, origin: { x: origin[0], y: origin[1] } };
}

/** Turns a game's figures into tiles and back. */
export class UnitConverter {
  /** The game's units in one tile. `up` is negative where y grows downward. */
  readonly across: number;
  readonly up: number;
  private readonly zeroX: number;
  private readonly zeroY: number;

  constructor(level: Level, units: Units) {
    const { tileSize, yDown = true, origin = { x: 0, y: 0 } } = scaleOf(level, units);
    const size = typeof tileSize === 'object' ? tileSize : { x: tileSize, y: tileSize };
    if (!(size.x > 0 && size.y > 0 && Number.isFinite(size.x + size.y + origin.x + origin.y))) {
      throw new InputError(
        `units is ${JSON.stringify(units)}, but must be "tiles", "pixels" or { tileSize } with a size above 0.`,
      );
    }
    const { grid } = level;
    this.across = size.x;
    this.up = yDown ? -size.y : size.y;
    this.zeroX = origin.x - grid.x * this.across;
    this.zeroY = origin.y - (grid.y + (yDown ? grid.rows : 0)) * this.up;
  }

  tileX(x: number): number {
    return (x - this.zeroX) / this.across;
  }

  tileY(y: number): number {
    return (y - this.zeroY) / this.up;
  }

  /** Writes into `tiles`, so that nothing is allocated. */
  toTiles(point: Vec, tiles: { x: number; y: number }): void {
    tiles.x = (point.x - this.zeroX) / this.across;
    tiles.y = (point.y - this.zeroY) / this.up;
  }

  toGame({ x, y }: Vec): Vec {
    return { x: this.zeroX + x * this.across, y: this.zeroY + y * this.up };
  }
}
