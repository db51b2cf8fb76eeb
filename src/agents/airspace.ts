import FlatQueue from 'flatqueue';
import PF from 'pathfinding';
import type { Steps } from '../game/steps.js';
import { KINDS } from '../level/kinds.js';
import { type Grid, isMoving, THING_KINDS } from '../level/level.js';
import { TileMap } from '../level/tile-map.js';
import type { Graph } from '../planner/map/graph.js';
import type { Vec } from '../planner/map/units.js';
import { clamp } from '../sim/geometry/trig.js';

const BLOCKING = THING_KINDS.filter((kind) => KINDS[kind].body === 'solid' || kind === 'hazard');
/** Each kind of work pauses after so many cells, and costs about so many simulated ticks by then. */
const SLICE = { mark: { cells: 128, ticks: 6 }, search: { cells: 16, ticks: 5 } };
/** In ticks, for each row of a ring that is looked at. */
const ROW_COST = 1 / 32;
const NEIGHBOURS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].filter((y) => x || y).map((y) => ({ x, y })));
const airspaces = new WeakMap<Graph, Map<string, Airspace>>();

/** The middles of the places to fly through, and whether the last is as far as it can get, and not the goal. */
export interface AirPath {
  readonly points: readonly Vec[];
  readonly isShort: boolean;
}

/** Where a flying body of one size fits. A cell stands for the block of cells whose top left it is. */
export class Airspace {
  private readonly grid: Grid;
  /** Open cells with the same number are joined. Blocked ones have 0. */
  private readonly rooms: Int32Array;
  /** The work that must end before any flight. All who wait for it share it. */
  readonly survey: Steps;

  private constructor(
    graph: Graph,
    private readonly across: number,
    private readonly up: number,
  ) {
    const { grid, things } = graph.level;
    this.grid = grid;
    this.rooms = new Int32Array(grid.cols * grid.rows);
    const walls = things.filter((thing) => !isMoving(thing) && thing.on !== false);
    this.survey = this.findRooms(new TileMap({ grid, things: walls }));
  }

  /** The one that all bodies of about this size, in tiles, share. */
  static of(graph: Graph, width: number, height: number): Airspace {
    const [across, up] = [width, height].map((size) => Math.max(1, Math.ceil(size - 1e-6))) as [number, number];
    const known = airspaces.get(graph) ?? new Map<string, Airspace>();
    const airspace = known.get(`${across} ${up}`) ?? new Airspace(graph, across, up);
    airspaces.set(graph, known.set(`${across} ${up}`, airspace));
    return airspace;
  }

  /** A flight between two places of the body's middle. It has no points if the body fits nowhere. */
  *flight(from: Vec, to: Vec): Steps<AirPath> {
    const start = yield* this.nearest(from, (room) => room > 0);
    if (start < 0) return { points: [], isShort: true };
    const end = yield* this.nearest(to, (room) => room === this.rooms[start]);
    const points = (yield* this.path(start, end)).map((cell) => this.middleOf(cell));
    const last = this.middleOf(end);
    return { points, isShort: Math.abs(last.x - to.x) > this.across / 2 || Math.abs(last.y - to.y) > this.up / 2 };
  }

  private middleOf(cell: number): Vec {
    const { x, y, cols, rows } = this.grid;
    return { x: x + (cell % cols) + this.across / 2, y: y + rows - Math.floor(cell / cols) - this.up / 2 };
  }

  private roomAt(col: number, row: number): number {
    const { cols, rows } = this.grid;
    return col >= 0 && col < cols && row >= 0 && row < rows ? (this.rooms[row * cols + col] as number) : 0;
  }

  /** Looks in ever wider rings, until none can hold a nearer cell. */
  private *nearest(point: Vec, accepts: (room: number) => boolean): Steps<number> {
    const { x, y, cols, rows } = this.grid;
    const [col, row] = [point.x - x - this.across / 2, y + rows - point.y - this.up / 2];
    const [midCol, midRow] = [clamp(Math.round(col), 0, cols - 1), clamp(Math.round(row), 0, rows - 1)];
    let [best, least] = [-1, Infinity];
    for (let ring = 0; ring < Math.max(cols, rows) && ring - 0.5 <= Math.sqrt(least); ring++) {
      const [top, bottom] = [Math.max(0, midRow - ring), Math.min(rows - 1, midRow + ring)];
      for (let r = top; r <= bottom; r++)
        for (let c = midCol - ring; c <= midCol + ring; c += Math.abs(r - midRow) === ring ? 1 : 2 * ring) {
          const distance = (c - col) ** 2 + (r - row) ** 2;
          if (distance < least && accepts(this.roomAt(c, r))) [best, least] = [r * cols + c, distance];
        }
      yield ROW_COST * (bottom - top + 1);
    }
    return best;
  }

  /** A* between two cells of one room, cutting no corner. The one in `pathfinding` cannot pause, and copies the grid. */
  private *path(start: number, end: number): Steps<number[]> {
    const { cols } = this.grid;
    const [endCol, endRow] = [end % cols, Math.floor(end / cols)];
    const known = new Map([[start, { cost: 0, from: -1, isDone: false }]]);
    const open = new FlatQueue<number>();
    for (let cell = start, count = 1; cell !== end; cell = open.pop() ?? end, count++) {
      const node = known.get(cell);
      if (!node || node.isDone) continue;
      node.isDone = true;
      const [col, row] = [cell % cols, Math.floor(cell / cols)];
      for (const { x, y } of NEIGHBOURS) {
        if (!this.roomAt(col + x, row + y) || !this.roomAt(col + x, row) || !this.roomAt(col, row + y)) continue;
        const [next, cost] = [cell + y * cols + x, node.cost + (x && y ? Math.SQRT2 : 1)];
        if (cost > (known.get(next)?.cost ?? Infinity) - 1e-9) continue;
        known.set(next, { cost, from: cell, isDone: false });
        const rest = PF.Heuristic.octile(Math.abs(col + x - endCol), Math.abs(row + y - endRow));
        // Of equal ways, the one nearest the end goes first.
        open.push(next, cost + (1 + 1e-6) * rest);
      }
      if (count % SLICE.search.cells === 0) yield SLICE.search.ticks;
    }
    const cells: number[] = [];
    for (let cell = end; cell >= 0; cell = known.get(cell)?.from ?? -1) cells.push(cell);
    return cells.reverse();
  }

  private *findRooms(tiles: TileMap): Steps {
    const { rooms, across, up } = this;
    const { cols, rows } = this.grid;
    const kinds = BLOCKING.filter((kind) => tiles.count(kind) > 0);
    for (let cell = 0; cell < rooms.length; cell++) {
      const [col, row] = [cell % cols, Math.floor(cell / cols)];
      const [right, bottom] = [col + across - 1, row + up - 1];
      if (right < cols && bottom < rows && !kinds.some((kind) => tiles.any(kind, col, row, right, bottom)))
        rooms[cell] = -1;
      if (cell % SLICE.mark.cells === 0) yield SLICE.mark.ticks;
    }
    for (let first = rooms.indexOf(-1), count = 0; first >= 0; first = rooms.indexOf(-1, first)) {
      const open = [first];
      for (let cell = open.pop(); cell !== undefined; cell = open.pop()) {
        if (rooms[cell] !== -1) continue;
        rooms[cell] = first + 1;
        if (cell % cols > 0) open.push(cell - 1);
        if (cell % cols < cols - 1) open.push(cell + 1);
        if (cell >= cols) open.push(cell - cols);
        if (cell < rooms.length - cols) open.push(cell + cols);
        if (++count % SLICE.mark.cells === 0) yield SLICE.mark.ticks;
      }
    }
  }
}
