import type { Move } from '../plan-action.js';
import { climb } from './climb.js';
import { dash } from './dash.js';

import { float } from './float.js';
import { grapple } from './grapple.js';
import { leap } from './leap.js';
import { push } from './push.js';
import { slip } from './slip.js';
import { smash } from './smash.js';
import { swing } from './swing.js';
import { wait } from './wait.js';
import { walk } from './walk.js';
import { wallJump } from './wall-jump.js';
import { weave } from './weave.js';

/** The moves that the planner knows unless it is given others. Each proposes only what the actor is able to do. */
export const BUILT_IN_MOVES: readonly Move[] = [
  walk,
  leap,
  climb,
  dash,
  wallJump,
  grapple,
  swing,
  wait,
  slip,
  weave,
  smash,
  push,
  float,
];
