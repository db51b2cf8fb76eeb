import type { Foothold } from '../../planner/ground/foothold.js';
import type { BotStatus } from '../actor.js';
import { distanceBetween, type Goal, goalOn } from '../goal.js';
import type { Navigator } from '../navigator.js';
import { KeepDistance } from './keep-distance.js';

/** A refuge that is one tile farther from the threat is worth this many ticks of running. */
const TICKS_PER_TILE = 1000;
/** It runs this many tiles farther than it must, so that it does not stop and start at each step of the threat. */
const MARGIN = 1;

/** Keeps at least a distance from a threat, in tiles, by ways on which the threat would not be first. */
export class Flee extends KeepDistance {
  private refuge: { readonly threat: Foothold; readonly foothold: Foothold } | undefined;

  protected respond(navigator: Navigator, threat: Goal): BotStatus {
    const { here } = navigator.follower;
    if (!here) return navigator.regainFooting();
    const { observer } = navigator;
    const feet = { x: observer.state.x, y: observer.feet };
    if (Math.min(distanceBetween(feet, threat), distanceBetween(feet, this.tracked.sighting)) >= this.distance) {
      this.refuge = undefined;
      return 'arrived';
    }
    if (this.refuge?.threat !== threat.foothold) {
      const foothold = this.findRefuge(navigator, here, threat.foothold);
      if (foothold === 'pending') return 'planning';
      this.refuge = { threat: threat.foothold, foothold: foothold === 'no' ? here : foothold };
    }
    const status = navigator.headFor(goalOn(this.refuge.foothold));
    return status === 'arrived' ? 'no-route' : status;
  }

  private findRefuge(navigator: Navigator, here: Foothold, threat: Foothold): Foothold | 'no' | 'pending' {
    const { map } = navigator.observer;
    const theirs = map.graph.flow(navigator.observer.layer, threat, 'outward');
    if (!theirs.refresh(map.budget)) return 'pending';
    return navigator.ways.from(here).choose((foothold, cost) => {
      if (cost > (theirs.costs[foothold.id] as number)) return Infinity;
      return cost - TICKS_PER_TILE * Math.min(this.distance + MARGIN, distanceBetween(foothold, threat));
    }, map.budget);
  }
}
