import type { Pilot } from '../../game/pilot.js';
import { Rng } from '../../game/rng.js';
import type { Box } from '../../level/level.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { lengthOf } from '../../sim/geometry/trig.js';
import { RANDOM_PLAY } from '../../tuning/search.js';
import type { PlanningContext } from '../planning-context.js';
import { randomPilot } from '../rope/random-pilot.js';
import type { Node } from './node.js';
import { mix, type RawSearch } from './raw-inputs.js';

/** One state that stands for all that are like it. */
interface Cell<S> {
  node: Node<S>;
  visits: number;
  tries: number;
}

/**
 * The last search for a player with a rope, whose aims and moments are too many to sweep: bursts of seeded random play,
 * each from a state that is near what is wanted or has seldom been tried. It finds chains of shots and rope jumps.
 */
export class RandomSearch<S> implements RawSearch<S> {
  private readonly rng = new Rng(0, 0);
  private readonly cells: Cell<S>[] = [];
  private readonly byKey = new Map<number, Cell<S>>();
  private wanted: readonly Box[] = [];
  private burst: { readonly pilot: Pilot; from: Node<S>; end: Node<S> | undefined; steps: number } | undefined;

  constructor(private readonly planning: PlanningContext) {}

  get isExhausted(): boolean {
    return this.cells.length === 0 || this.wanted.length === 0;
  }

  headFor(places: readonly Box[]): void {
    this.wanted = places;
  }

  add(node: Node<S>): void {
    const { x, y, vy, grounded, rope, ready, charge } = node.state;
    const { grid } = this.planning.level;
    if (y > grid.y + grid.rows + RANDOM_PLAY.headroom) return;
    if (this.burst && node.parent === this.burst.from) this.burst.end = node;
    const bow = rope ? 3 : ready & Can.grapple ? 1 + +(charge > 0.45) : 0;
    const key =
      [Math.floor(x), Math.floor(y), Math.max(-2, Math.floor(vy / 10)), 2 * bow + +grounded].reduce(
        mix,
        node.context.id + 1,
      ) >> 1;
    const known = this.byKey.get(key);
    if (known) {
      // Every state that has come by is as likely to be the one that is kept.
      if (this.rng.share() * ++known.visits < 1) known.node = node;
      return;
    }
    const cell = { node, visits: 1, tries: 0 };
    this.cells.push(cell);
    this.byKey.set(key, cell);
  }

  next(): { node: Node<S>; pilots: Pilot[] } {
    const { rng, burst } = this;
    if (burst?.end && burst.steps-- > 0) {
      [burst.from, burst.end] = [burst.end, undefined];
      return { node: burst.from, pilots: [burst.pilot] };
    }
    const [node, pilot] = [this.startOfBurst(), randomPilot(this.planning, rng)];
    this.burst = {
      pilot,
      from: node,
      end: undefined,
      steps: (RANDOM_PLAY.burst * (0.2 + 0.8 * rng.share())) / RANDOM_PLAY.step,
    };
    return { node, pilots: [pilot] };
  }

  private startOfBurst(): Node<S> {
    const { rng, wanted } = this;
    // Targets come first among the places.
    const [x, y] = wanted[Math.floor(wanted.length * rng.share() ** 3)] as Box;
    const pull = rng.pick(RANDOM_PLAY.pulls);
    const costOf = ({ node: { state }, tries }: Cell<S>) => tries + pull * lengthOf(state.x - x, state.y - y);
    let best = rng.pick(this.cells);
    for (let draw = 1; draw < RANDOM_PLAY.draws; draw++) {
      const other = rng.pick(this.cells);
      if (costOf(other) < costOf(best)) best = other;
    }
    best.tries++;
    return best.node;
  }
}
