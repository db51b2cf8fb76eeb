import FlatQueue from 'flatqueue';
import { Button } from '../../game/input.js';
import type { Pilot } from '../../game/pilot.js';
import type { Box } from '../../level/level.js';
import { SWEEP, SWEEPS } from '../../tuning/search.js';
import type { PlanningContext } from '../planning-context.js';
import { DistanceField } from './distance-field.js';
import type { Node } from './node.js';
import { cellOf, mix, type RawSearch, rawPilots } from './raw-inputs.js';

/** The leftmost, rightmost and highest state of a cell in the air, and those that are still to be played on. */
interface Extremes<S> {
  readonly records: number[];
  readonly waiting: (Node<S> | undefined)[];
}

/**
 * The finest search, for moves that are made by a hair: a tick at a time, from every take-off near what is wanted.
 * Flights go on side by side, and of those in one cell only the outermost are kept, since a hard move is an extreme one.
 */
export class Sweep<S> implements RawSearch<S> {
  private standing = new FlatQueue<Node<S>>();
  /** Those that are too far from what is wanted now, but may be near what is wanted later. */
  private aside: Node<S>[] = [];
  private readonly takeOffs = new Set<number>();
  private readonly cells = new Map<number, Extremes<S>>();
  private readonly flying = new Set<Extremes<S>>();
  private layer: Node<S>[] = [];
  private launches = SWEEP.wave;
  private field: DistanceField | undefined;

  private readonly grain: (typeof SWEEPS)[number];

  /** `pass` is its index among the `SWEEPS`. */
  constructor(
    private readonly planning: PlanningContext,
    pass: number,
  ) {
    this.grain = SWEEPS[pass] as (typeof SWEEPS)[number];
  }

  get isExhausted(): boolean {
    return this.standing.length + this.flying.size + this.layer.length === 0;
  }

  headFor(places: readonly Box[]): void {
    this.field = new DistanceField(this.planning, places);
    const { standing, aside } = this;
    [this.standing, this.aside] = [new FlatQueue(), []];
    for (let node = standing.pop() ?? aside.pop(); node; node = standing.pop() ?? aside.pop()) this.stand(node);
  }

  add(node: Node<S>): void {
    const { x, y, supported, climbing, held } = node.state;
    const { profile } = this.planning;
    if (supported || climbing) {
      const grain = climbing ? 2 * this.grain.ground : this.grain.ground;
      const key = mix(cellOf(profile, node, grain, grain, climbing ? Infinity : SWEEP.speed), held & Button.jump) >> 1;
      if (this.takeOffs.size < this.takeOffs.add(key).size) this.stand(node);
      return;
    }
    if (!this.isNear(node)) return;
    const { width, height } = this.grain;
    const key = mix(cellOf(profile, node, width, height, SWEEP.speed), this.offsetOf(x)) >> 1;
    const cell = this.cells.get(key) ?? { records: [-Infinity, -Infinity, -Infinity], waiting: [] };
    this.cells.set(key, cell);
    for (let side = 0; side < 3; side++) {
      const score = side === 0 ? -x : side === 1 ? x : y;
      if (score <= (cell.records[side] as number) + this.grain.gain) continue;
      cell.records[side] = score;
      cell.waiting[side] = node;
      this.flying.add(cell);
    }
  }

  next(): { node: Node<S>; pilots: Pilot[] } {
    const node = this.nextNode();
    return { node, pilots: rawPilots(this.planning, node.state, 1) };
  }

  private nextNode(): Node<S> {
    if (this.layer.length === 0) {
      if (this.flying.size === 0) this.launches = SWEEP.wave;
      if (this.standing.length > 0 && this.launches-- > 0) return this.standing.pop() as Node<S>;
      this.launches = 0;
      const waiting = new Set([...this.flying].flatMap((cell) => cell.waiting.splice(0)));
      this.layer = [...waiting].filter((node) => node !== undefined);
      this.flying.clear();
    }
    return this.layer.pop() as Node<S>;
  }

  /** A body without momentum moves in whole strides, so its offset from them lasts, and decides where it can take off. */
  private offsetOf(x: number): number {
    const { steering, profile } = this.planning;
    const { offsets } = this.grain;
    return steering.hasMomentum ? 0 : Math.round((offsets * x) / (profile.run.speed * profile.tick)) % offsets;
  }

  private isNear({ state }: Node<S>): boolean {
    return (this.field?.at(state.x, state.y) ?? 0) <= this.grain.reach * this.planning.arcs.range.across;
  }

  private stand(node: Node<S>): void {
    if (this.isNear(node))
      this.standing.push(node, (this.field?.at(node.state.x, node.state.y) ?? 0) + 1e-9 * this.takeOffs.size);
    else this.aside.push(node);
  }
}
