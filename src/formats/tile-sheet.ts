import type { SourcePlace } from '../level/input-error.js';
import type { Box, Point, Shape, Thing, ThingKind, ThingTraits } from '../level/level.js';
import { boundsOf } from '../level/places.js';
import { HAZARD_SKIN } from '../level/tile-map.js';
import { checkThingCount, LIMITS } from './limits.js';

/** One thing that a tile holds. Its shape is in cells from the cell's bottom left, and may reach beyond the cell. */
export interface TilePart {
  readonly traits: ThingTraits;
  readonly shape: Shape;
  /** A hazard that stands out a little from the solid that it covers. */
  readonly skin?: boolean;
}

/** Where one part has been put. */
export interface Stamp {
  readonly part: TilePart;
  readonly joinsAcross: boolean;
  readonly joinsDown: boolean;
  /** Ladders join downward first, because a break in one would be a ledge to stand on. */
  readonly byColumn: boolean;
  /** Pairs of a first and a last cell, numbered along the lines that are joined first. */
  readonly runs: number[];
}

/** Where a sheet lies in the world: its top left corner, and the size of a cell. */
export interface SheetPlace {
  readonly topLeft: Point;
  readonly cell: Point;
}

const JOINED_KINDS: readonly ThingKind[] = ['solid', 'oneWay', 'ladder', 'hazard', 'water', 'wind'];
/** More cells than any line has, so that runs on two lines never meet. */
const LINE = 2 * LIMITS.cells;

/** Gathers the tiles of one grid, in any order, and joins equal neighbours into few things. */
export class TileSheet {
  private readonly stamps = new Map<string, Stamp>();
  private separateCells = 0;

  constructor(private readonly source: SourcePlace) {}

  /** Equal parts share a stamp, whichever tiles they come from. */
  stampOf(part: TilePart): Stamp {
    const key = JSON.stringify(part);
    const known = this.stamps.get(key);
    if (known) return known;
    const { traits, shape } = part;
    const joins =
      JOINED_KINDS.includes(traits.kind) &&
      !traits.hidden &&
      !traits.crumble &&
      !traits.breaks &&
      !traits.pushable &&
      !traits.spin;
    const joinsAcross = joins && shape.box?.[2] === 1;
    const joinsDown = joins && shape.box?.[3] === 1 && traits.kind !== 'oneWay';
    const byColumn = joinsDown && (traits.kind === 'ladder' || !joinsAcross);
    const stamp = { part, joinsAcross, joinsDown, byColumn, runs: [] };
    this.stamps.set(key, stamp);
    return stamp;
  }

  /** Puts a part in `count` cells of a row. Columns and rows count from 0. */
  put(stamp: Stamp, col: number, row: number, count = 1): void {
    const { runs } = stamp;
    if (stamp.byColumn) {
      for (let at = col; at < col + count; at++) runs.push(at * LINE + row, at * LINE + row);
      return;
    }
    if (!stamp.joinsAcross) {
      this.separateCells += count;
      checkThingCount(this.separateCells, this.source);
    }
    const first = row * LINE + col;
    if (runs.length > 0 && runs[runs.length - 1] === first - 1) runs[runs.length - 1] = first + count - 1;
    else runs.push(first, first + count - 1);
  }

  addThingsTo(things: Thing[], place: SheetPlace): void {
    for (const stamp of this.stamps.values()) {
      const blocks = joinRuns(stamp, (count) => checkThingCount(things.length + count, this.source));
      for (const { line, lines, from, length } of blocks) {
        const cells: Box = stamp.byColumn ? [line, from, lines, length] : [from, line, length, lines];
        things.push(thingOf(stamp.part, cells, place));
      }
    }
  }
}

interface Block {
  readonly line: number;
  lines: number;
  readonly from: number;
  readonly length: number;
}

function joinRuns(stamp: Stamp, checkCount: (blocks: number) => void): Block[] {
  const [alongLines, acrossLines] = stamp.byColumn ? [true, stamp.joinsAcross] : [stamp.joinsAcross, stamp.joinsDown];
  const blocks: Block[] = [];
  const lastBlockFrom = new Map<number, Block>();
  const addRun = (first: number, length: number) => {
    const line = Math.floor(first / LINE);
    const from = first - line * LINE;
    const last = acrossLines ? lastBlockFrom.get(from) : undefined;
    if (last && last.length === length && last.line + last.lines === line) {
      last.lines++;
      return;
    }
    const block = { line, lines: 1, from, length };
    lastBlockFrom.set(from, block);
    checkCount(blocks.push(block));
  };
  forEachUnion(stamp.runs, (first, last) => {
    if (alongLines) addRun(first, last - first + 1);
    else for (let cell = first; cell <= last; cell++) addRun(cell, 1);
  });
  return blocks;
}

/** Visits the union of runs in order. Sorting the starts and the ends apart leaves the union as it is. */
function forEachUnion(runs: readonly number[], visit: (first: number, last: number) => void): void {
  const firsts = new Float64Array(runs.length / 2);
  const lasts = new Float64Array(runs.length / 2);
  for (let run = 0; run < firsts.length; run++) {
    firsts[run] = runs[2 * run] ?? 0;
    lasts[run] = runs[2 * run + 1] ?? 0;
  }
  firsts.sort();
  lasts.sort();
  for (let run = 0, opening = 0; run < firsts.length; run++) {
    const last = lasts[run] ?? 0;
    if ((firsts[run + 1] ?? Infinity) <= last + 1) continue;
    visit(firsts[opening] ?? 0, last);
    opening = run + 1;
  }
}

function thingOf({ traits, shape, skin }: TilePart, [col, row, cols, rows]: Box, { topLeft, cell }: SheetPlace): Thing {
  const toWorld = (x: number, y: number): Point => [
    topLeft[0] + (col + x) * cell[0],
    topLeft[1] - (row + rows - y) * cell[1],
  ];
  const placed: Shape = shape.box
    ? {
        box: [
          ...toWorld(shape.box[0], shape.box[1]),
          (cols - 1 + shape.box[2]) * cell[0],
          (rows - 1 + shape.box[3]) * cell[1],
        ],
      }
    : { polygon: shape.polygon.map(([x, y]) => toWorld(x, y)) };
  return { ...traits, ...(skin ? withSkin(placed) : placed) };
}

/** A shape stretched so that its bounds are `HAZARD_SKIN` larger on each side. */
export function withSkin(shape: Shape): Shape {
  const [x, y, width, height] = boundsOf(shape);
  const grown: Box = [x - HAZARD_SKIN, y - HAZARD_SKIN, width + 2 * HAZARD_SKIN, height + 2 * HAZARD_SKIN];
  if (shape.box) return { box: grown };
  const stretch = ([px, py]: Point): Point => [
    grown[0] + ((px - x) / width) * grown[2],
    grown[1] + ((py - y) / height) * grown[3],
  ];
  return { polygon: shape.polygon.map(stretch) };
}
