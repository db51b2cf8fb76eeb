export type { Landing } from '../planner/landing/predict-landing.js';
export { BakedMap } from '../planner/map/baked/baked-map.js';
export type { Port } from '../planner/map/baked/messages.js';
export { WorkerMap } from '../planner/map/baked/worker-map.js';
export type { MapOptions } from '../planner/map/bot-map.js';
export type { FrameBudget } from '../planner/map/budget.js';
export type { PlanStep } from '../planner/map/edge.js';
export type { Plan } from '../planner/map/plan.js';
export { type PathOptions, PlanMap, type PlanMapOptions } from '../planner/map/plan-map.js';
export { serveMap } from '../planner/map/serve-map.js';
export type { Scale, Units, Vec } from '../planner/map/units.js';
export type { Actor, Body, BotStatus, Bounds, Buttons, Target } from './actor.js';
export type { BotEvent } from './appearance.js';
export type { ChaseOptions } from './behaviours/chase.js';
export { type FlyingActor, FlyingBot, type FlyingBotOptions } from './flying-bot.js';
export { predictLanding } from './landing.js';
export { LiveLevel } from './live/live-level.js';
export type {
  Bounded,
  LiveDoor,
  LiveLink,
  LivePlatform,
  Reported,
  ReportedLink,
  ThreatOptions,
} from './live/reported.js';
export { Bot, type BotOptions } from './planning-bot.js';
