// All that `foothold/runtime` offers: bots on a map that was proved elsewhere, with no physics and no search.
export type { Actor, Body, BotStatus, Bounds, Buttons, Target } from './agents/actor.js';
export type { BotEvent } from './agents/appearance.js';
export { Bot } from './agents/plain-bot.js';
export { InputError } from './level/input-error.js';
export type { TileKind } from './level/tile-kind.js';
export { BakedMap } from './planner/map/baked/baked-map.js';
export type { Port } from './planner/map/baked/messages.js';
export { WorkerMap } from './planner/map/baked/worker-map.js';
export type { MapOptions } from './planner/map/bot-map.js';
export type { FrameBudget } from './planner/map/budget.js';
export type { PlanStep } from './planner/map/edge.js';
export type { Plan } from './planner/map/plan.js';
export type { Scale, Units, Vec } from './planner/map/units.js';
