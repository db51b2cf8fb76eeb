import PF from 'pathfinding';
import { KINDS } from '../level/kinds.js';
import { isMoving, THING_KINDS } from '../level/level.js';
import { TileMap } from '../level/tile-map.js';
import type { Budget } from '../planner/map/budget.js';
import type { Graph } from '../planner/map/graph.js';
import type { Vec } from '../planner/map/units.js';

const BLOCKING = THING_KINDS.filter((kind) => KINDS[kind].body === 'solid' || kind === 'hazard');
/** About this many cells are searched in the time of one simulated tick. */
const CELLS_PER_TICK = 10;
const airspaces = new WeakMap<Graph, Map<string, Airspace>>();

/** The middles of the places to fly through, and whether the last is as far as it can get, and not the goal. */
export interface AirPath {
  readonly points: readonly Vec[];
  readonly isShort: boolean;
}

/** Where a flying body of one size fits. A cell stands for the block of cells whose top left it is. */
export class Airspace {
  private readonly grid: PF.Grid;
  /** Open cells with the same number are joined. Blocked ones have 0. */
  private readonly rooms: Int32Array;
  private readonly finder = new PF.AStarFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });

  private constructor(
    private readonly graph: Graph,
    private readonly across: number,
    private readonly up: number,
  ) {
    const { grid, things } = graph.level;
    const walls = things.filter((thing) => !isMoving(thing) && thing.on !== false);
    const tiles = new TileMap({ grid, things: walls });
    this.grid = new PF.Grid(grid.cols, grid.rows);
    for (let row = 0; row < grid.rows; row++) {
      for (let col = 0; col < grid.cols; col++) {
        const [right, bottom] = [col + across - 1, row + up - 1];
        const isBlocked = BLOCKING.some((kind) => tiles.any(kind, col, row, right, bottom));
        this.grid.setWalkableAt(col, row, right < grid.cols && bottom < grid.rows && !isBlocked);
      }
    }
    this.rooms = this.findRooms();
  }

  /** The one that all bodies of about this size, in tiles, share. */
  static of(graph: Graph, width: number, height: number): Airspace {
    const [across, up] = [width, height].map((size) => Math.max(1, Math.ceil(size - 1e-6))) as [number, number];
    const known = airspaces.get(graph) ?? new Map<string, Airspace>();
    const airspace = known.get(`${across} ${up}`) ?? new Airspace(graph, across, up);
    airspaces.set(graph, known.set(`${across} ${up}`, airspace));
    return airspace;
  }

  /** A flight between two places of the body's middle. Undefined if the body fits nowhere. */
  flight(from: Vec, to: Vec, budget: Budget): AirPath | undefined {
    const { cols } = this.graph.level.grid;
    budget.spent += this.rooms.length / CELLS_PER_TICK;
    const start = this.nearest(from, (room) => room > 0);
    if (start < 0) return undefined;
    const end = this.nearest(to, (room) => room === this.rooms[start]);
    const rowOf = (cell: number): number => Math.floor(cell / cols);
    const path = this.finder.findPath(start % cols, rowOf(start), end % cols, rowOf(end), this.grid.clone());
    const points = path.map(([col = 0, row = 0]) => this.middleOf(row * cols + col));
    const last = this.middleOf(end);
    return { points, isShort: Math.abs(last.x - to.x) > this.across / 2 || Math.abs(last.y - to.y) > this.up / 2 };
  }

  private middleOf(cell: number): Vec {
    const { x, y, cols, rows } = this.graph.level.grid;
    return { x: x + (cell % cols) + this.across / 2, y: y + rows - Math.floor(cell / cols) - this.up / 2 };
  }

  private nearest(point: Vec, accepts: (room: number) => boolean): number {
    const { x, y, cols, rows } = this.graph.level.grid;
    const [col, row] = [point.x - x - this.across / 2, y + rows - point.y - this.up / 2];
    let [best, least] = [-1, Infinity];
    for (let cell = 0; cell < this.rooms.length; cell++) {
      const distance = ((cell % cols) - col) ** 2 + (Math.floor(cell / cols) - row) ** 2;
      if (distance < least && accepts(this.rooms[cell] as number)) [best, least] = [cell, distance];
    }
    return best;
  }

  private findRooms(): Int32Array {
    const { grid } = this;
    const rooms = new Int32Array(grid.width * grid.height);
    for (let first = 0; first < rooms.length; first++) {
      const open: [number, number][] = [[first % grid.width, Math.floor(first / grid.width)]];
      for (let next = open.pop(); next; next = open.pop()) {
        const [col, row] = next;
        if (!grid.isWalkableAt(col, row) || rooms[row * grid.width + col]) continue;
        rooms[row * grid.width + col] = first + 1;
        open.push([col - 1, row], [col + 1, row], [col, row - 1], [col, row + 1]);
      }
    }
    return rooms;
  }
}
