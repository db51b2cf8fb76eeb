import type { BakedMap } from '../planner/map/baked/baked-map.js';
import type { WorkerMap } from '../planner/map/baked/worker-map.js';
import type { Actor } from './actor.js';
import { BaseBot } from './bot.js';
import { plainFaculties } from './plain-faculties.js';

/** Drives one actor of your own engine by pressing its buttons, along a map that was proved elsewhere. It jumps from rest. */
export class Bot extends BaseBot {
  constructor(actor: Actor, map: BakedMap | WorkerMap) {
    super(actor, plainFaculties(actor, map));
  }
}
