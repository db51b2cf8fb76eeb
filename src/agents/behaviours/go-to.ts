import type { Chart } from '../../planner/map/chart.js';
import type { Vec } from '../../planner/map/units.js';
import type { BotStatus } from '../actor.js';
import { goalAt } from '../goal.js';
import type { Navigator } from '../navigator.js';
import type { Observer } from '../observer.js';
import type { Behaviour } from './behaviour.js';

/** Goes to a point, given in tiles, and returns to it if it is pushed away. */
export class GoTo implements Behaviour {
  private graph: Chart | undefined;
  private goal: ReturnType<typeof goalAt> = 'bad-goal';

  constructor(readonly point: Vec) {}

  get points(): readonly Vec[] {
    return [this.point];
  }

  goalFor({ graph }: Observer): ReturnType<typeof goalAt> {
    if (this.graph !== graph) this.goal = goalAt(graph, this.point);
    this.graph = graph;
    return this.goal;
  }

  decide(navigator: Navigator): BotStatus {
    const goal = this.goalFor(navigator.observer);
    return typeof goal === 'string' ? goal : navigator.headFor(goal);
  }
}

/** Goes round some points for ever. At one that it cannot get to, it turns back from as near as it got. */
export class Patrol implements Behaviour {
  private readonly stops: readonly GoTo[];
  private next = 0;
  private waited = 0;

  constructor(
    readonly points: readonly Vec[],
    private readonly pause: number,
  ) {
    this.stops = points.map((point) => new GoTo(point));
  }

  decide(navigator: Navigator): BotStatus {
    const { stops } = this;
    const stop = stops[this.next];
    if (!stop || stops.some((each) => each.goalFor(navigator.observer) === 'bad-goal')) return 'bad-goal';
    const status = stop.decide(navigator);
    if (status !== 'arrived' && status !== 'no-route') return status;
    if (this.waited++ * navigator.observer.map.profile.tick >= this.pause) {
      this.next = (this.next + 1) % stops.length;
      this.waited = 0;
    }
    return status;
  }
}
