import type { BakedMap } from '../planner/map/baked/baked-map.js';
import type { WorkerMap } from '../planner/map/baked/worker-map.js';
import type { Character } from '../sim/actor/character.js';
import type { Actor } from './actor.js';
import { Escape } from './behaviours/escape.js';
import { Hunt } from './behaviours/hunt.js';
import { BaseBot } from './bot.js';
import { plainFaculties } from './plain-faculties.js';
import { Run } from './running/run.js';
import { SilenceWatch } from './silence-watch.js';

/** Drives one actor along a map that was proved elsewhere, and runs through its take-offs and landings. */
export class Bot extends BaseBot {
  constructor(actor: Actor | Character, map: BakedMap | WorkerMap) {
    const faculties = plainFaculties(actor, map);
    super(actor, {
      ...faculties,
      Watch: SilenceWatch,
      behaviours: { Chase: Hunt, Flee: Escape },
      run: new Run(faculties.observer),
    });
  }
}
