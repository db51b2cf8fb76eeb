import type { Observation } from '../game/observation.js';
import type { Pilot } from '../game/pilot.js';
import type { LevelState } from '../level/level-state.js';
import type { Foothold } from './ground/foothold.js';
import type { PlanningContext } from './planning-context.js';

/** One edge of the graph: a guess at where a manoeuvre leads, and the means to fly it. The physics proves the guess. */
export interface PlanAction {
  /** Its name in routes and in cost weights. */
  readonly move: string;
  /** The ticks that it should take. */
  readonly ticks: number;
  /** Where the middle of the feet should end up. */
  readonly x: number;
  readonly y: number;
  /** The horizontal speed that it should end with. */
  readonly vx?: number;
  /** The foothold that it should end on. An action to one that has been reached is put off or left untried. */
  readonly to?: Foothold;
  /** The index of the thing that it is meant to touch. */
  readonly thing?: number;
  /** Ticks added to its place in the queue, but not to its cost, for being unlikely to work or dear to try. */
  readonly doubt?: number;
  /** How much each of its ticks counts in the search, 1 if absent. */
  readonly weight?: number;
  /** Actions with the same habit grow more doubtful each time that one of them is tried. */
  readonly habit?: number;
  /** What makes another visit to `to` worth trying at once: a new speed, or a new time too. */
  readonly revisits?: 'speed' | 'time';

  start(): Pilot;
}

/** Where the search stands when it asks a move for actions. */
export interface Situation {
  /** The level, the profile, and what is worked out from them: footholds, arcs and steering. */
  readonly planning: PlanningContext;
  readonly state: Observation;
  readonly tick: number;
  readonly level: LevelState;
  /** Absent in the air, on a wall and on a rope. */
  readonly foothold: Foothold | undefined;
  readonly arrivedBy: PlanAction | undefined;
  /** Whether actions must start and end at rest, as a shared map's do, and not flow into each other. */
  readonly settled: boolean;
  /** Whether this is the first time at this foothold with these keys and switches. */
  readonly isFirstVisit: boolean;
  /** Whether touching a thing would be of use. */
  wants(thing: number): boolean;
  hasReached(foothold: Foothold): boolean;
  /** The least ticks from a place of the feet to the goal; 0 everywhere if there is none. */
  estimate(x: number, feet: number): number;
  /** Where given, puts off some proposing until the search is this many ticks less sure of its way. Most never is. */
  later?(doubt: number, propose: () => void): void;
}

/** One action, or several ways to one place, best first. Later ways are drawn only if they are needed. */
export type Proposal = PlanAction | Iterator<PlanAction>;

/** A kind of manoeuvre. To teach the planner a new one, pass it among the `moves`. */
export interface Move {
  /** Puts off `propose` itself by so many ticks of the queue, for a move that is dear even to think about. */
  readonly doubt?: number;
  /** Whether it has anything to propose here. Always, if absent. */
  applies?(from: Situation): boolean;
  propose(from: Situation, offer: (proposal: Proposal) => void): void;
}
