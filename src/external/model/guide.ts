import FlatQueue from 'flatqueue';
import type { Box } from '../../level/level.js';
import { topSpeedOf } from './handling.js';
import type { Manoeuvres, Proposal } from './manoeuvres.js';
import { Body } from './predict.js';
import { Tile, type TileGrid } from './tile-grid.js';

/**
 * What it counts, in tiles of running, to go where no known move does: to set out, and then for each cell. The game may
 * have a way that the model lacks, so nothing is endless.
 */
const UNKNOWN_WAY = { start: 15, across: 8, up: 16, down: 3, solid: 70, hazard: 20 };
/** A jump is likelier to go wrong than a walk. In tiles of running. */
const JUMP_DOUBT = 0.4;

/** The ticks from each node of a guide to the nearest of some targets. */
export interface Field {
  readonly targets: ReadonlySet<number>;
  readonly ticks: Float32Array;
}

/**
 * The model's graph of a level, from which distances to targets are flooded. Its first nodes are the cells, joined to
 * their neighbours at a high cost. The rest are the places to stand, one for each class of speed, joined by manoeuvres.
 */
export class Guide {
  readonly grid: TileGrid;
  /** The cells in which the feet can stand or hold a ladder. */
  readonly stands: number[] = [];
  private readonly standAt: Int32Array;
  private readonly speeds: readonly number[];
  /** For each node, and then each target: pairs of a node that leads to it and the ticks that that takes. */
  private readonly into: (number[] | undefined)[];
  private readonly size: number;

  constructor(
    readonly manoeuvres: Manoeuvres,
    private readonly targets: readonly Box[],
  ) {
    const { grid, handling } = manoeuvres.predictor;
    const top = topSpeedOf(handling);
    const runUp = Math.max(
      top / handling.ground.control,
      top ** 2 / (2 * Math.min(handling.ground.speedUp, handling.air.speedUp)),
    );
    const shares =
      handling.drift !== 0
        ? [Math.sign(handling.drift)]
        : runUp < 0.5
          ? [0]
          : runUp < 1.5
            ? [0, -1, 1]
            : [0, -1, 1, -0.6, 0.6];
    this.speeds = shares.map((share) => share * top);
    this.grid = grid;
    this.standAt = new Int32Array(grid.tiles.length).fill(-1);
    const bodies: Body[] = [];
    for (let cell = grid.cols; cell < grid.tiles.length; cell++) {
      const body = this.standingIn(cell);
      if (body) this.standAt[cell] = this.stands.push(cell) - 1;
      if (body) bodies.push(body);
    }
    this.size = grid.tiles.length + bodies.length * shares.length;
    this.into = new Array(this.size + targets.length).fill(undefined);
    for (const body of bodies) {
      for (const vx of this.speeds) {
        const start = body.copy(vx);
        const from = this.nodeOf(start);
        for (const proposal of manoeuvres.from(start)) {
          const { touches, end, isFatal } = proposal;
          for (let at = 0; at < touches.length; at += 2)
            this.join(from, this.size + (touches[at] as number), touches[at + 1] as number);
          if (!isFatal) this.join(from, this.nodeOf(end), this.costOf(proposal));
        }
      }
    }
  }

  /** The cell of the feet. For a body that overhangs an edge, that over the ground. */
  cellOf({ x, y, airborne }: Body): number {
    const cell = this.grid.indexOf(x, y + 0.2);
    if (airborne > 0 || (this.standAt[cell] as number) >= 0) return cell;
    const reach = this.manoeuvres.predictor.handling.width / 2 + 0.05;
    for (const other of [
      this.grid.indexOf(x - reach, y + 0.2),
      this.grid.indexOf(x + reach, y + 0.2),
      cell - this.grid.cols,
    ])
      if ((this.standAt[other] ?? -1) >= 0) return other;
    return cell;
  }

  nodeOf(body: Body): number {
    const cell = this.cellOf(body);
    const stand = body.airborne > 0 ? -1 : (this.standAt[cell] as number);
    if (stand < 0) return cell;
    const { speeds } = this;
    let nearest = 0;
    for (let index = 1; index < speeds.length; index++)
      if (Math.abs((speeds[index] as number) - body.vx) < Math.abs((speeds[nearest] as number) - body.vx))
        nearest = index;
    return this.grid.tiles.length + stand * speeds.length + nearest;
  }

  /** The nodes of a cell that can be stood in. */
  nodesAt(cell: number): number[] {
    return this.speeds.map(
      (_, speed) => this.grid.tiles.length + (this.standAt[cell] as number) * this.speeds.length + speed,
    );
  }

  costOf({ ticks, script }: Proposal): number {
    return ticks + (script.length > 1 ? JUMP_DOUBT * this.manoeuvres.ticksPerTile : 0);
  }

  /** Adds a way that the game has shown. Says whether it is new. */
  learn(from: Body, to: Body, ticks: number): boolean {
    return this.join(this.nodeOf(from), this.nodeOf(to), ticks);
  }

  /** The ticks that the model expects it to take to a field's targets by way of a manoeuvre. */
  ticksBy(proposal: Proposal, field: Field): number {
    const { touches, isFatal, end } = proposal;
    for (let at = 0; at < touches.length; at += 2)
      if (field.targets.has(touches[at] as number)) return touches[at + 1] as number;
    return isFatal ? Infinity : this.costOf(proposal) + (field.ticks[this.nodeOf(end)] as number);
  }

  /** `doubt` gives more ticks for going from one cell to another. `ends` are further nodes to make for, with their ticks. */
  flood(
    targets: ReadonlySet<number>,
    doubt?: (from: number, to: number) => number,
    ends?: ReadonlyMap<number, number>,
  ): Field {
    const { grid, into, speeds, standAt, stands } = this;
    const { cols, tiles } = grid;
    const { ticksPerTile } = this.manoeuvres;
    const cells = tiles.length;
    const ticks = new Float32Array(this.size).fill(targets.size > 0 || ends ? Infinity : 0);
    const isDone = new Uint8Array(this.size);
    const queue = new FlatQueue<number>();
    const cellOf = (node: number) =>
      node < cells ? node : (stands[Math.floor((node - cells) / speeds.length)] as number);
    const offer = (node: number, value: number): void => {
      if (value >= (ticks[node] as number)) return;
      ticks[node] = value;
      queue.push(node, value);
    };
    const follow = (node: number, cell: number, value: number): void => {
      const ways = into[node];
      for (let at = 0; ways && at < ways.length; at += 2) {
        const from = ways[at] as number;
        offer(from, value + (ways[at + 1] as number) + (doubt?.(cellOf(from), cell) ?? 0));
      }
    };
    for (const [node, value] of ends ?? []) offer(node, value);
    for (const target of targets) {
      const inside = grid.cellsOf(this.targets[target] as Box);
      for (const cell of inside) offer(cell, 0);
      follow(this.size + target, inside[0] as number, 0);
    }
    for (let node = queue.pop(); node !== undefined; node = queue.pop()) {
      if (isDone[node]) continue;
      isDone[node] = 1;
      const [value, cell] = [ticks[node] as number, cellOf(node)];
      follow(node, cell, value);
      if (node >= cells) {
        offer(cell, value);
        continue;
      }
      const stand = standAt[cell] as number;
      for (let speed = 0; stand >= 0 && speed < speeds.length; speed++)
        offer(cells + stand * speeds.length + speed, value + UNKNOWN_WAY.start * ticksPerTile);
      const tile = tiles[cell];
      const entry = tile === Tile.solid ? UNKNOWN_WAY.solid : tile === Tile.hazard ? UNKNOWN_WAY.hazard : 0;
      const enter = (from: number, cost: number) =>
        offer(from, value + (cost + entry) * ticksPerTile + (doubt?.(from, cell) ?? 0));
      if (cell % cols > 0) enter(cell - 1, UNKNOWN_WAY.across);
      if (cell % cols < cols - 1) enter(cell + 1, UNKNOWN_WAY.across);
      if (cell >= 2 * cols) enter(cell - cols, UNKNOWN_WAY.up);
      if (cell + cols < cells && cell >= 2 * cols) enter(cell + cols, UNKNOWN_WAY.down);
    }
    return { targets, ticks };
  }

  private join(from: number, to: number, ticks: number): boolean {
    if (from === to) return false;
    this.into[to] ??= [];
    const ways = this.into[to];
    for (let at = 0; at < ways.length; at += 2) {
      if (ways[at] !== from) continue;
      ways[at + 1] = Math.min(ways[at + 1] as number, ticks);
      return false;
    }
    ways.push(from, ticks);
    return true;
  }

  private standingIn(cell: number): Body | undefined {
    const { grid } = this;
    const { predictor } = this.manoeuvres;
    const [x, y, tile] = [grid.xOf(cell) + 0.5, grid.yOf(cell), grid.tiles[cell]];
    const ramp = grid.rampAt(x, y);
    if (ramp !== undefined) return new Body(x, ramp);
    const isBorne = grid.bears(x, y - 1);
    if (tile === Tile.solid || tile === Tile.hazard || (!isBorne && tile !== Tile.ladder)) return undefined;
    const aside = Math.max(0, predictor.handling.width / 2 - 0.5);
    const room = [x, x - aside, x + aside].find((at) => predictor.fits(at, y));
    return room === undefined ? undefined : Object.assign(new Body(room, y), { climbing: !isBorne });
  }
}
