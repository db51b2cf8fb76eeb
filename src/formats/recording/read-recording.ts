import { InputError } from '../../level/input-error.js';
import type { Point } from '../../level/level.js';
import { toTileSize } from '../profile/profile-file.js';
import { numbersIn } from './cells.js';
import { type ColumnRole, findColumns } from './columns.js';
import { csvTable } from './csv-table.js';
import { jsonTable } from './json-table.js';
import { readButtons } from './read-buttons.js';
import { type Clocked, readClock } from './read-clock.js';
import type { Table } from './table.js';

export interface RecordingOptions {
  /** A tile's width and height in the log's units. A JSON log may give its own `tileSize`. */
  readonly tileSize?: Point;
  /** Steps of the game's physics in a second. Else a JSON log's own `fps`, else what its times show, else 60. */
  readonly fps?: number;
  /** The names of columns that are not found by themselves. */
  readonly columns?: Partial<Record<ColumnRole, string>>;
}

/** A log of play in a game, on even ticks and in tiles. Its y may still point either way. */
export interface Recording extends Clocked, Pick<Table, 'placeOf'> {
  readonly file: string;
  readonly tileSize: Point;
}

const LEAST_ROWS = 20;

/** Reads a CSV or JSON log with a row to each frame: a position, the buttons held, and perhaps a frame or a time. */
export function readRecording(text: string, file: string, options: RecordingOptions = {}): Recording {
  const given = options.columns ?? {};
  const isJson = /^(\s|\/\/.*\n|\/\*[\s\S]*?\*\/)*(\{|\[\s*[[{\]/])/.test(text);
  const table = isJson ? jsonTable(text, file) : csvTable(text, file, Object.values(given));
  const columns = findColumns(table.names, given, file);
  if (table.rows.length < LEAST_ROWS) {
    const problem = `The log has only ${table.rows.length} of the ${LEAST_ROWS} frames that a fit needs at the least.`;
    throw new InputError(`${problem} Log every frame of some seconds of running and jumping.`, { file });
  }
  const tileSize = toTileSize(options.tileSize ?? table.about.tileSize);
  if (!tileSize)
    throw new InputError('Say how large a tile is in the units of this log: --tile-size 16, or 1 for tiles.', { file });
  const fps = options.fps ?? table.about.fps ?? undefined;
  if (fps !== undefined && !(Number(fps) >= 15 && Number(fps) <= 240))
    throw new InputError('fps must be a number from 15 to 240.', { file });

  const logged = {
    xs: numbersIn(table, columns.x as number).map((x) => x / tileSize[0]),
    ys: numbersIn(table, columns.y as number).map((y) => y / tileSize[1]),
    buttons: readButtons(table, columns),
    rows: table.rows.map((_, row) => row),
  };
  const clocked = readClock(table, columns, logged, fps === undefined ? undefined : Number(fps));
  return { ...clocked, file, tileSize, placeOf: table.placeOf };
}
