import type { BotStatus } from '../actor.js';
import type { Quarry } from '../guide-hook.js';
import type { Navigator } from '../navigator.js';
import type { Observer } from '../observer.js';
import type { TrackedTarget } from '../tracked-target.js';
import type { Behaviour } from './behaviour.js';

/** Heads for where a target will land, or to meet it on its way there, until it touches it. */
export class Chase implements Behaviour {
  readonly quarry: Quarry;

  constructor(
    private readonly tracked: TrackedTarget,
    private readonly predicts: boolean,
  ) {
    this.quarry = { sighting: tracked.sighting, distance: 0 };
  }

  watch(observer: Observer): BotStatus | undefined {
    const { tracked } = this;
    const { width, height } = observer.map.profile.body;
    return (
      tracked.look() ??
      (tracked.sighting.touches(observer.state.x, observer.feet, width, height) ? 'arrived' : undefined)
    );
  }

  decide(navigator: Navigator): BotStatus {
    const { tracked } = this;
    const goal = tracked.whereabouts(this.predicts);
    if (typeof goal === 'string') return goal;
    const { here } = navigator.follower;
    const sooner = this.predicts && here ? tracked.interception(here.platform, navigator.observer.state.x) : undefined;
    const status = navigator.headFor(sooner ?? goal);
    if (status !== 'arrived') return status;
    // Only a touch is an arrival. It waits for a target that is on its way down, but one that hovers is out of reach.
    return tracked.sighting.grounded && tracked.sighting.vx === 0 ? 'no-route' : 'moving';
  }
}
