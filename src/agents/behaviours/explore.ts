import type { Foothold } from '../../planner/ground/foothold.js';
import { isStill } from '../../planner/map/edge.js';
import { fingerprintOf } from '../../sim/fingerprint.js';
import type { BotStatus } from '../actor.js';
import { goalOn } from '../goal.js';
import type { Navigator } from '../navigator.js';
import type { Behaviour } from './behaviour.js';
import { nextStop } from './tour.js';

/** Standing on a platform shows this many of its footholds to each side. */
const SIGHT = 2;

/** Goes to every stretch of ground that it can get to, nearest first. */
export class Explore implements Behaviour {
  /** By place, since a change of tiles makes all footholds anew. */
  private readonly seen = new Set<number>();
  private next: Foothold | undefined;
  private endedAt: Foothold | undefined;

  decide(navigator: Navigator): BotStatus {
    const { here } = navigator.follower;
    if (!here) return navigator.regainFooting();
    if (here === this.endedAt) return 'arrived';
    const { all } = navigator.observer.graph.planning.footholds;
    for (const near of here.platform.footholds.slice(Math.max(0, here.index - SIGHT), here.index + SIGHT + 1))
      if (near.platform.kind !== 'ladder') this.seen.add(this.keyOf(near));
    const isNew = (foothold: Foothold): boolean =>
      foothold.platform.kind !== 'ladder' && isStill(foothold) && !this.seen.has(this.keyOf(foothold));

    if (!this.next || !isNew(this.next) || all[this.next.id] !== this.next) {
      const stop = nextStop(navigator, here, isNew);
      if (stop === 'pending') return 'planning';
      this.next = stop === 'no' ? undefined : stop;
    }
    if (this.next) {
      const status = navigator.headFor(goalOn(this.next));
      if (status !== 'no-route') return status;
      this.seen.add(this.keyOf(this.next));
      return 'planning';
    }
    const footholds = all.filter(isNew);
    const name = fingerprintOf(footholds.map(({ id }) => id));
    const headway =
      footholds.length > 0 ? navigator.errands.seek({ name, objective: { until: 'any', footholds } }) : 'hopeless';
    if (headway !== 'hopeless') return headway;
    this.endedAt = here;
    return 'arrived';
  }

  private keyOf({ cell }: Foothold): number {
    return cell[0] * 1_048_576 + cell[1];
  }
}
