import type { BotStatus } from '../actor.js';
import type { Goal } from '../goal.js';
import type { Navigator } from '../navigator.js';
import type { TrackedTarget } from '../tracked-target.js';
import type { Behaviour } from './behaviour.js';

/** A behaviour that minds its distance, in tiles, from a target. */
export abstract class KeepDistance implements Behaviour {
  constructor(
    protected readonly tracked: TrackedTarget,
    protected readonly distance: number,
  ) {}

  get problem(): string | undefined {
    return this.distance >= 0 ? undefined : 'The distance must be 0 or more.';
  }

  watch(): BotStatus | undefined {
    return this.problem ? 'bad-goal' : this.tracked.look();
  }

  decide(navigator: Navigator): BotStatus {
    const landing = this.watch() ?? this.tracked.whereabouts(true);
    return typeof landing === 'string' ? landing : this.respond(navigator, landing);
  }

  /** Decides for a target that is there, and will land at `landing`. */
  protected abstract respond(navigator: Navigator, landing: Goal): BotStatus;
}
