import type { BotStatus } from '../actor.js';
import { distanceBetween, type Goal } from '../goal.js';
import type { Navigator } from '../navigator.js';
import { KeepDistance } from './keep-distance.js';

/** A follower that has stopped sets off again once the target is this many tiles farther than it should be. */
const SLACK = 1;
/** A target that is near as the crow flies, but more than this many times as far by the way round, is not near. */
const WAY_ROUND = 2;
const ONE_JUMP = 45;

/** Keeps within a distance of a target, in tiles. */
export class Follow extends KeepDistance {
  readonly quarry = { sighting: this.tracked.sighting, distance: this.distance };
  private isResting = false;

  protected respond(navigator: Navigator, goal: Goal): BotStatus {
    const { observer, follower } = navigator;
    const { here } = follower;
    const allowed = this.distance + (this.isResting ? SLACK : 0);
    let isNear = !!here && distanceBetween({ x: observer.state.x, y: observer.feet }, this.tracked.sighting) <= allowed;
    if (here && isNear && here.platform !== goal.foothold.platform) {
      const { profile, budget } = observer.map;
      const plan = navigator.ways.to(goal.foothold);
      const ticks = plan.confirm(here, budget) === 'yes' ? (plan.costs[here.id] as number) : 0;
      isNear = ticks <= ONE_JUMP + (WAY_ROUND * allowed) / (profile.run.speed * profile.tick);
    }
    this.isResting = isNear;
    return isNear ? 'arrived' : navigator.headFor(goal);
  }
}
