import type { Input } from '../../game/input.js';
import type { Pilot, Progress } from '../../game/pilot.js';
import type { BaseBot } from '../bot.js';
import type { Navigator } from '../navigator.js';
import type { Gate } from './gate.js';

/** One go through a gate. It is judged once the actor is on its feet again, since a pipe may hide it meanwhile. */
export class Crossing implements Pilot {
  private readonly began: number;

  constructor(
    private readonly gate: Gate,
    private readonly bot: BaseBot,
    private readonly navigator: Navigator,
  ) {
    const { follower, observer } = navigator;
    this.began = observer.map.budget.frame;
    follower.legs = [
      { move: gate.name, from: gate.from, to: gate.to, leeway: Infinity, isOptional: true, start: () => this },
    ];
    follower.takeLeg();
  }

  steer(_: unknown, input: Input): Progress {
    const { map, state, feet } = this.navigator.observer;
    const seconds = (map.budget.frame - this.began) * map.profile.tick;
    const answer = this.gate.steer(this.bot, seconds, { x: state.x, y: feet }, state.supported || state.climbing);
    if (typeof answer === 'string') return 'done';
    Object.assign(input, answer);
    return 'running';
  }

  /** Notes how it went, if that can be told yet, and says whether it could. */
  judge(): boolean {
    const { follower, observer } = this.navigator;
    if (follower.pilot === this || !follower.here) return false;
    this.gate.record.note(this.bot, this.gate.hasWorked({ x: observer.state.x, y: observer.feet }));
    return true;
  }
}
