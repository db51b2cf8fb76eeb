import { checkEffort, type Effort } from '../planner/effort.js';
import type { BakedMap } from '../planner/map/baked/baked-map.js';
import type { WorkerMap } from '../planner/map/baked/worker-map.js';
import { BotMap } from '../planner/map/bot-map.js';
import { checkOptions } from '../planner/map/check-options.js';
import { checkMap, PlanMap } from '../planner/map/plan-map.js';
import type { Character } from '../sim/actor/character.js';
import type { Actor } from './actor.js';
import { Escape } from './behaviours/escape.js';
import { Hunt } from './behaviours/hunt.js';
import { BaseBot, type Faculties } from './bot.js';
import { foreseeOn } from './landing.js';
import { plainFaculties } from './plain-faculties.js';
import { Run } from './running/run.js';
import { Searches } from './searches.js';
import { ShadowObserver } from './shadow-observer.js';
import { SilenceWatch } from './silence-watch.js';
import { warmUp } from './warm-up.js';

export interface BotOptions {
  /** How long it searches where the map knows no way, before it says `no-route`. `quick` if absent. */
  readonly effort?: Effort;
}

function facultiesOf(actor: Actor | Character, map: PlanMap, effort: Effort): Faculties {
  checkMap(map).prepare();
  if (map.budget.isTimed && map.budget.frame === 0) warmUp(map.profile, (other, yard) => new Bot(other, yard));
  const observer = new ShadowObserver(actor, map);
  return {
    observer,
    foresee: foreseeOn(map),
    errandsFor: (follower, ways) => new Searches(observer, follower, ways, effort),
  };
}

/** Drives one actor by pressing its buttons. Where a `PlanMap` knows no way, it searches for one in the physics. */
export class Bot extends BaseBot {
  /** `actor` is one in your own engine, or a character of a Foothold `World`. */
  constructor(actor: Actor | Character, map: PlanMap | BakedMap | WorkerMap, options: BotOptions = {}) {
    checkOptions('a Bot', options, ['effort']);
    const effort = checkEffort(options.effort ?? 'quick');
    const isProved = map instanceof BotMap && !(map instanceof PlanMap);
    const faculties = isProved ? plainFaculties(actor, map) : facultiesOf(actor, map as PlanMap, effort);
    super(actor, {
      ...faculties,
      Watch: SilenceWatch,
      behaviours: { Chase: Hunt, Flee: Escape },
      run: new Run(faculties.observer),
    });
  }
}
