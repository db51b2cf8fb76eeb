import { InputError } from '../../level/input-error.js';
import type { Cell, Level, Thing } from '../../level/level.js';
import { boxOfCell, feetOfCell } from '../../level/places.js';

/** A way that the game provides and the map does not show: whoever presses up in one cell is put in the other. */
export interface Link {
  readonly from: Cell;
  readonly to: Cell;
  readonly both?: boolean;
  /** It takes whoever enters, with no press. */
  readonly forced?: boolean;
}

/** The level with a teleporter for each way of each link. */
export function withLinks(level: Level, links: readonly Link[] | undefined, file: string): Level {
  if (!links?.length) return level;
  const { grid } = level;
  const outside = links
    .flatMap(({ from, to }) => [from, to])
    .find(([col, row]) => col >= grid.cols || row >= grid.rows);
  if (outside) {
    const range = `columns 0 to ${grid.cols - 1} and rows 0 to ${grid.rows - 1}`;
    const problem = `A link of the config names [${outside.join(', ')}], but the level has ${range}.`;
    throw new InputError(`${problem} Put the link under "files", for its own level only.`, { file });
  }
  const way = (from: Cell, to: Cell, forced = false): Thing => ({
    kind: 'teleporter',
    name: 'link',
    box: boxOfCell(grid, from),
    to: feetOfCell(grid, to),
    ...(!forced && { forced }),
  });
  const ways = links.flatMap(({ from, to, both, forced }) => [
    way(from, to, forced),
    ...(both ? [way(to, from, forced)] : []),
  ]);
  return { ...level, things: [...level.things, ...ways] };
}
