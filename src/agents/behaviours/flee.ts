import type { Foothold } from '../../planner/ground/foothold.js';
import type { Budget } from '../../planner/map/budget.js';
import type { Chart } from '../../planner/map/chart.js';
import type { Flow } from '../../planner/map/flow.js';
import { REFUGE } from '../../tuning/bots.js';
import type { BotStatus } from '../actor.js';
import { distanceBetween, type Goal, goalOn } from '../goal.js';
import type { Navigator } from '../navigator.js';
import { KeepDistance } from './keep-distance.js';

/** Keeps at least a distance from a threat, in tiles, by ways on which the threat would not be first. */
export class Flee extends KeepDistance {
  private refuge: { readonly graph: Chart; readonly threat: Goal; readonly foothold: Foothold } | undefined;
  private isRunning = false;

  protected respond(navigator: Navigator, threat: Goal): BotStatus {
    const { here } = navigator.follower;
    if (!here) return navigator.regainFooting();
    const { observer } = navigator;
    const feet = { x: observer.state.x, y: observer.feet };
    const apart = Math.min(distanceBetween(feet, threat), distanceBetween(feet, this.tracked.sighting));
    this.isRunning = apart < this.distance + (this.isRunning ? REFUGE.margin : 0);
    if (!this.isRunning) {
      this.refuge = undefined;
      return 'arrived';
    }
    if (this.refuge?.graph !== observer.graph) this.refuge = undefined;
    if (!this.refuge || distanceBetween(this.refuge.threat, threat) > REFUGE.margin) {
      const found = this.findRefuge(navigator, here, threat.foothold);
      if (found !== 'pending') this.refuge = { graph: observer.graph, threat, foothold: found === 'no' ? here : found };
    }
    if (!this.refuge) return 'planning';
    const status = navigator.headFor(goalOn(this.refuge.foothold));
    return status === 'arrived' && apart < this.distance ? 'no-route' : status;
  }

  /** What a foothold that is far enough is worth, in ticks. `theirs` is the flow from the threat. */
  protected roomAt({ id }: Foothold, theirs: Flow, _budget: Budget): number {
    return Math.min(REFUGE.farthest, theirs.costs[id] as number);
  }

  /** It heads for where it would have most room if the threat came on, though it stops as soon as it is far enough. */
  private findRefuge(navigator: Navigator, here: Foothold, threat: Foothold): Foothold | 'no' | 'pending' {
    const { graph, layer, map } = navigator.observer;
    const theirs = graph.flow(layer, threat, 'outward');
    if (!theirs.refresh(map.budget)) return 'pending';
    const enough = this.distance + REFUGE.margin;
    return navigator.ways.from(here).choose((foothold, cost) => {
      const lead = theirs.costs[foothold.id] as number;
      if (cost > lead || cost > REFUGE.farthest) return Infinity;
      const apart = Math.min(enough, distanceBetween(foothold, threat));
      const room = apart < enough ? 0 : this.roomAt(foothold, theirs, map.budget);
      return REFUGE.effort * cost - room - REFUGE.ticksPerTile * apart;
    }, map.budget);
  }
}
