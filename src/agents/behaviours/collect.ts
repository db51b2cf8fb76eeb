import type { Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import type { Chart } from '../../planner/map/chart.js';
import type { BotStatus } from '../actor.js';
import { goalOn } from '../goal.js';
import type { Navigator } from '../navigator.js';
import type { Observer } from '../observer.js';
import type { Behaviour } from './behaviour.js';
import { nextStop } from './tour.js';

interface Item {
  readonly thing: Thing;
  readonly index: number;
  readonly x: number;
  /** The foothold below it, if it is within a jump of one. */
  readonly perch: Foothold | undefined;
}

/** Touches each of the level's collectibles that is still there and wanted. */
export class Collect implements Behaviour {
  private readonly touched = new Set<Thing>();
  /** Those that a search from their perch did not get. They are tried again, all together, at the end. */
  private readonly putOff = new Set<Item>();
  private items: Item[] = [];
  private graph: Chart | undefined;
  private next: Item | undefined;
  private hasPerched = false;

  constructor(private readonly wants: (thing: Thing) => boolean) {}

  watch({ touching }: Observer): undefined {
    for (const { thing } of touching) if (thing.kind === 'collectible') this.touched.add(thing);
  }

  decide(navigator: Navigator): BotStatus {
    const { observer, follower } = navigator;
    if (this.graph !== observer.graph) this.list(observer.graph);
    const left = this.items.filter(
      ({ thing, index }) => !this.touched.has(thing) && !observer.level.collected.includes(index) && this.wants(thing),
    );
    const { here } = follower;
    if (!here) return navigator.regainFooting();
    if (left.length === 0) return 'arrived';
    if (!this.next || !left.includes(this.next)) {
      const perched = new Map(left.filter((item) => !this.putOff.has(item)).map((item) => [item.perch, item]));
      const stop = nextStop(navigator, here, (foothold) => perched.has(foothold));
      if (stop === 'pending') return 'planning';
      this.next = stop === 'no' ? undefined : perched.get(stop);
      this.hasPerched = false;
    }
    const { next } = this;
    if (next?.perch && !this.hasPerched) {
      const status = navigator.headFor(goalOn(next.perch, next.x));
      if (status !== 'arrived' && status !== 'no-route') return status;
      this.hasPerched = true;
    }
    const things = (next ? [next] : left).map(({ index }) => index);
    const headway = navigator.errands.seek({ name: `things ${things}`, objective: { until: 'any', things } });
    if (headway !== 'hopeless') return headway;
    if (!next) return 'no-route';
    this.putOff.add(next);
    this.next = undefined;
    return 'planning';
  }

  private list(graph: Chart): void {
    const { level, lookup, planning } = graph;
    this.graph = graph;
    this.items = level.things.flatMap((thing, index) => {
      if (thing.kind !== 'collectible') return [];
      const [left, bottom, width, height] = boundsOf(thing);
      const x = left + width / 2;
      const below = lookup.under(x, bottom + height / 2);
      const isWithinJump = below && bottom - below.y < planning.arcs.range.up + planning.profile.body.height;
      return { thing, index, x, perch: isWithinJump ? below : undefined };
    });
  }
}
