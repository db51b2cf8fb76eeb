import { InputError } from '../../level/input-error.js';
import type { Level } from '../../level/level.js';
import { TILE_KINDS, type TileKind } from '../../level/tile-kind.js';
import { type FinishOptions, finishLevel } from '../draft/finish-level.js';
import { meaning } from '../legend/legend.js';
import { readText } from '../text/read-text.js';

/** What a grid of tiles does not say by itself. */
export interface TileLevelOptions extends Pick<FinishOptions, 'start' | 'goal'> {
  /** The level's name, which errors give as its file. */
  readonly name?: string;
}

/** Each kind is written as its index, so that the reader of text levels can do the rest. */
const LEGEND = { name: 'tiles', characters: new Map(TILE_KINDS.map((kind, index) => [String(index), meaning(kind)])) };

/**
 * A level from your game's own tiles, with the top row first. `kindOf` says what each one is. Every row and column is
 * kept, so places match your game's. Without a `start` the leftmost ground is taken; bots need none.
 */
export function levelFromTiles<Tile>(
  rows: readonly ArrayLike<Tile>[],
  kindOf: (tile: Tile) => TileKind,
  options: TileLevelOptions = {},
): Level {
  const { name: file = 'level' } = options;
  const cols = rows[0]?.length;
  if (!cols) throw new InputError('The tiles must be a list of rows, each a list of at least one tile.', { file });
  const lines = rows.map((tiles, row) => {
    if (tiles.length !== cols)
      throw new InputError(`Row ${row} has ${tiles.length} tiles and row 0 has ${cols}. Make them alike.`, { file });
    return Array.from(tiles, (tile, col) => {
      const kind = kindOf(tile);
      if (TILE_KINDS.includes(kind)) return TILE_KINDS.indexOf(kind);
      const problem = `The tile at [${col}, ${row}] was given the kind ${JSON.stringify(kind)}.`;
      throw new InputError(`${problem} Use one of: ${TILE_KINDS.join(', ')}.`, { file });
    }).join('');
  });
  return finishLevel({ ...readText(lines.join('\n'), file, LEGEND), name: file }, file, options).level;
}
