import type { Effort } from '../planner/effort.js';
import { checkMap, type PlanMap } from '../planner/map/plan-map.js';
import type { Character } from '../sim/actor/character.js';
import type { Actor } from './actor.js';
import { BaseBot } from './bot.js';
import { foreseeOn } from './landing.js';
import { Searches } from './searches.js';
import { ShadowObserver } from './shadow-observer.js';

export interface BotOptions {
  /** How long it searches where the map knows no way, before it says `no-route`. `quick` if absent. */
  readonly effort?: Effort;
}

/** Drives one actor by pressing its buttons. Where its map knows no way, it searches for one in the physics. */
export class Bot extends BaseBot {
  /** `actor` is one in your own engine, or a character of a Foothold `World`. */
  constructor(actor: Actor | Character, map: PlanMap, { effort = 'quick' }: BotOptions = {}) {
    checkMap(map).prepare();
    const observer = new ShadowObserver(actor, map);
    super(actor, {
      observer,
      foresee: foreseeOn(map),
      errandsFor: (follower, ways) => new Searches(observer, follower, ways, effort),
    });
  }
}
