import type { Foothold } from '../planner/ground/foothold.js';
import type { Edge } from '../planner/map/edge.js';
import type { Flow } from '../planner/map/flow.js';
import type { Objective } from '../planner/search/goals.js';
import type { DeadEnd } from './dead-ends.js';
import type { Goal } from './goal.js';

/** `hopeless` means that no way is known, and none will be searched for. */
export type Headway = 'moving' | 'planning' | 'arrived' | 'hopeless';

/** Something to get to by a route of the bot's own. */
export interface Errand {
  /** The same for all who search for the same thing. */
  readonly name: string;
  readonly objective: Objective;
  /** The foothold that the bot is bound for in the end, if it is one. */
  readonly goal?: Foothold;
  /** Whether it is only a way past something on the map's own route. */
  readonly isDetour?: boolean;
}

/** What a bot does where its map is not enough. With the physics it searches; on a baked map it makes do. */
export interface Errands {
  /** Ends the errand under way. */
  drop(): void;
  /** Carries it over to the graph that a change of tiles has made. */
  carryOver(): void;
  /** Takes the next leg if there is one that still holds, and with a `goal`, only if it is for that. Says whether it did. */
  goOn(goal?: Foothold): boolean;
  /** Looks for a way of the actor's own, and follows it. The actor must be on a foothold. */
  seek(errand: Errand): Headway;
  /** The same for a goal that the map knows no way to. If that takes long, `approach` is given somewhere to wait. */
  seekFromAfar(errand: Errand, goal: Goal, approach: (outpost: Goal) => Headway): Headway;
  /** Passes the time until a plan has been proved. */
  waitFor(plan: Flow, goal: Goal): Headway;
  /** What a failed search for something, from the bot's foothold, got to. */
  deadEndOf(name: string): DeadEnd | undefined;
  /** Steers a body that is on no foothold to the landing that costs least. */
  recover(heading: number, costOf: (foothold: Foothold) => number): void;
  /** Takes an edge of a plan that works only at some times, or by a hair. Undefined if it is to be taken as any other. */
  pass(plan: Flow, edge: Edge): Headway | undefined;
}
