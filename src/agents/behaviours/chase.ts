import type { Foothold } from '../../planner/ground/foothold.js';
import type { BotStatus } from '../actor.js';
import type { Goal } from '../goal.js';
import type { Quarry } from '../guide-hook.js';
import type { Navigator } from '../navigator.js';
import type { Observer } from '../observer.js';
import type { TrackedTarget } from '../tracked-target.js';
import type { Behaviour } from './behaviour.js';

export interface ChaseOptions {
  /** Whether it heads for where the target can be met, and not for the ground under it. It does if this is absent. */
  readonly predict?: boolean;
  /** Whether it also leaps into the target's path, which makes it very hard to jump over. It does if it predicts. */
  readonly pounce?: boolean;
  /** Whether it keeps apart from the target's other chasers, and may take another way than theirs. It does if this is absent. */
  readonly spread?: boolean;
}

/** Heads for where a target will land, or to meet it on its way there, until it touches it. */
export class Chase implements Behaviour {
  readonly quarry: Quarry;

  protected readonly predicts: boolean;

  constructor(
    protected readonly tracked: TrackedTarget,
    { predict = true }: ChaseOptions,
  ) {
    this.predicts = predict;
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
    const sooner = this.predicts && here ? this.meeting(navigator, here, goal) : undefined;
    const status = navigator.headFor(sooner ?? goal);
    if (status !== 'arrived') return status;
    // Only a touch is an arrival. It waits for a target that is on its way down, but one that hovers is out of reach.
    return tracked.sighting.grounded && tracked.sighting.vx === 0 ? 'no-route' : 'moving';
  }

  /** A place at which to meet the target sooner than at its landing, if there is one. */
  protected meeting({ observer }: Navigator, here: Foothold, _landing: Goal): Goal | undefined {
    return this.tracked.interception(here.platform, observer.state.x);
  }
}
