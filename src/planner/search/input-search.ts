import FlatQueue from 'flatqueue';
import type { Pilot } from '../../game/pilot.js';
import type { Box } from '../../level/level.js';
import { GRAIN, GRAINS } from '../../tuning/search.js';
import type { PlanningContext } from '../planning-context.js';
import { DistanceField } from './distance-field.js';
import type { Heuristic } from './heuristic.js';
import type { Node } from './node.js';
import { cellOf, mix, type RawSearch, rawPilots } from './raw-inputs.js';

interface Entry<S> {
  readonly node: Node<S>;
  readonly grain: number;
}

/**
 * Tries raw buttons from proved states, for what no move proposes: barely-made jumps, head bumps, slots entered in a
 * fall. A state is kept if it is the first in its cell at some grain, and coarse novelty near what is wanted goes first.
 */
export class InputSearch<S> implements RawSearch<S> {
  private queue = new FlatQueue<Entry<S>>();
  private readonly seen = GRAINS.map(() => new Set<number>());
  private readonly steps: readonly number[];
  private field: DistanceField | undefined;
  private queued = 0;

  constructor(
    private readonly planning: PlanningContext,
    private readonly heuristic: Heuristic,
  ) {
    const { steering, profile } = planning;
    const tilesPerTick = steering.handling(false, profile.sprint.enabled).top * steering.tickLength;
    this.steps = GRAINS.map(({ cell }) =>
      Math.max(1, Math.min(GRAIN.longestStep, Math.round((0.7 * cell) / tilesPerTick))),
    );
  }

  get isExhausted(): boolean {
    return this.queue.length === 0;
  }

  headFor(places: readonly Box[]): void {
    this.field = new DistanceField(this.planning, places);
    const old = this.queue;
    this.queue = new FlatQueue();
    for (let entry = old.pop(); entry; entry = old.pop()) this.push(entry);
  }

  add(node: Node<S>): void {
    let grain = -1;
    for (let i = GRAINS.length - 1; i >= 0; i--) {
      const seen = this.seen[i] as Set<number>;
      const before = seen.size;
      if (seen.add(this.keyOf(node, i)).size === before) break;
      grain = i;
    }
    if (grain >= 0) this.push({ node, grain });
  }

  next(): { node: Node<S>; pilots: Pilot[] } {
    const { node, grain } = this.queue.pop() as Entry<S>;
    const ticks = this.steps[grain] as number;
    // Shorter steps from the same state reach what longer ones pass over.
    const finer = this.steps.findIndex((other) => other < ticks);
    if (finer >= 0) this.push({ node, grain: finer });
    return { node, pilots: rawPilots(this.planning, node.state, ticks) };
  }

  private push(entry: Entry<S>): void {
    const { node, grain } = entry;
    const distance = this.field?.at(node.state.x, node.state.y) ?? 0;
    this.queue.push(
      entry,
      grain * GRAIN.tilesPerGrain + distance - this.heuristic.leadOfContext(node) / 100 + 1e-9 * this.queued++,
    );
  }

  private keyOf(node: Node<S>, grain: number): number {
    const { state, foothold } = node;
    const { cell, speed } = GRAINS[grain] as (typeof GRAINS)[number];
    const hash = cellOf(this.planning.profile, node, cell, cell, speed);
    const keepsTime = grain > 0 && foothold !== undefined && this.planning.periodAt(foothold) > 0;
    // Small integers are the cheapest keys.
    return mix(hash, keepsTime ? Math.floor(state.tick / 20) % 64 : state.level.spent.length) >> 1;
  }
}
