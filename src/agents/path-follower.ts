import { buttonToward, type Input } from '../game/input.js';
import { climbToward } from '../planner/flight/climb-toward.js';
import type { Foothold } from '../planner/ground/foothold.js';
import { type Edge, isBeside, type PlanStep } from '../planner/map/edge.js';
import type { Flow } from '../planner/map/flow.js';
import type { Pilot, PlanAction } from '../planner/plan-action.js';
import { STILL } from '../planner/steering.js';
import { FailureHistory } from './failure-history.js';
import type { Observer } from './observer.js';
import { endsWell, type Leg, playBack } from './script.js';
import { GLANCE, ShoveWatch } from './shove-watch.js';
import { Stride } from './stride.js';

/** Standing this near to where it meant to will do, once it has tried for nearer. */
const NEAR_ENOUGH = 0.35;
const MOST_NUDGES = 20;
const ONE_TICK = [{ buttons: 0, aim: 0, ticks: 1 }];

/** Holds the one action that owns the actor, and the legs that are to follow it, and notes how each one ends. */
export class PathFollower {
  pilot: Pilot | undefined = undefined;
  readonly failures = new FailureHistory();
  /** The edge or the leg that the pilot is for. A few steps to a place on the same foothold are for neither. */
  edge: Edge | undefined = undefined;
  leg: Leg | undefined = undefined;
  legs: Leg[] = [];
  /** How many actions have not ended where they should. */
  misses = 0;
  private readonly stride: Stride;
  private readonly shoveWatch: ShoveWatch;
  /** Where a stride is to stop, and where the last one did if nothing has been done since. */
  private stoppingAt = Number.NaN;
  private stoppedAt = Number.NaN;
  private nudges = 0;
  private ticksToGlance = 0;
  private pressed = 0;
  /** The foothold that the last action ended on, until the next tick. */
  private found: Foothold | undefined = undefined;

  constructor(private readonly observer: Observer) {
    this.stride = new Stride(observer.version.planning.steering);
    this.shoveWatch = new ShoveWatch(observer.core.profile.tick);
  }

  /** The foothold that the actor is on. */
  get here(): Foothold | undefined {
    this.found ??= this.observer.locate();
    return this.found;
  }

  get step(): PlanStep | undefined {
    const { edge, leg, observer } = this;
    if (edge) return observer.core.stepOf(edge);
    if (leg) return this.stepOf(leg);
    const from = { x: observer.state.x, y: observer.feet };
    const to = { x: Number.isNaN(this.stoppingAt) ? from.x : this.stoppingAt, y: from.y };
    return this.pilot && this.stepOf({ move: observer.state.climbing ? 'climb' : 'walk', from, to });
  }

  stepOf({ move, from, to }: PlanStep): PlanStep {
    const { units } = this.observer.core;
    return { move, from: units.toGame(from), to: units.toGame(to) };
  }

  beginTick(): void {
    this.found = undefined;
  }

  /** Lets the pilot fill in the input. Says whether it did: otherwise its action is over. */
  steer(input: Input): boolean {
    const progress = this.pilot?.steer(this.observer.state, input);
    const isShoved = progress === 'running' && this.isLeaping && this.isShoved(input);
    if (progress === 'running' && !isShoved) return true;
    input.buttons = input.aim = 0;
    if (isShoved) this.abandon();
    else if (progress) this.finish(progress === 'done');
    return false;
  }

  /** Ends the action. If it is not `done`, that counts against it. */
  finish(isDone: boolean): void {
    const { edge, leg, observer, failures } = this;
    const { frame } = observer.core.budget;
    const isEvidence = observer.isExact && this.isLeaping && !observer.state.paused;
    this.stoppedAt = isDone ? this.stoppingAt : Number.NaN;
    this.stoppingAt = Number.NaN;
    this.pilot = this.edge = this.leg = undefined;
    if (edge || leg) this.nudges = 0;
    let hasWorked = isDone;
    if (edge) {
      // The tiles may have changed meanwhile, and the footholds with them.
      if (observer.version.planning.footholds.all[edge.to.id] !== edge.to) return;
      if (isDone && this.isPlainlyOn(edge.to)) this.found = edge.to;
      hasWorked &&= this.isCloseTo(edge);
      if (hasWorked) failures.noteSuccess(edge);
      else failures.noteMiss(edge, frame);
      if (!hasWorked && isEvidence) observer.graph.demote(edge);
    } else if (leg) {
      hasWorked &&= endsWell(leg, observer.state.x, observer.feet);
      if (!hasWorked || (this.legs.length === 0 && leg.move !== 'fall')) failures.noteRoute(hasWorked, frame);
    }
    if (hasWorked) return;
    this.misses++;
    this.legs = [];
  }

  /** Drops the action with no blame, as after a shove, or when the world has been put back to another moment. */
  abandon(): void {
    this.pilot = this.edge = this.leg = undefined;
    this.stoppingAt = this.stoppedAt = Number.NaN;
    this.legs = [];
  }

  dropLegs(): void {
    if (this.legs.length > 0) this.legs = [];
  }

  takeLeg(): void {
    this.leg = this.legs.shift();
    this.pilot = this.leg?.start();
  }

  takeEdge(edge: Edge, action: PlanAction): void {
    // Actions are proved from rest at the middle of their foothold, with no timer running.
    const isReady = this.observer.state.climbing
      ? edge.move === 'climb' || this.hangAt(edge.from)
      : this.standAt(edge.from.x);
    if (!isReady) return;
    const { sprint, dash, dashRecovery, dashCooldown, windUp, jumpBuffer } = this.observer.state;
    // A jump gives the dash back by itself.
    if (sprint + dash + dashRecovery + windUp + jumpBuffer + (edge.move === 'fall' ? dashCooldown : 0) > 0) {
      this.pilot = playBack(ONE_TICK);
      return;
    }
    this.edge = edge;
    this.pilot = action.start();
    this.ticksToGlance = 0;
  }

  /** One foothold of a walk, at the speed that suits where the whole walk ends. `goalX` is where to stop at the goal. */
  walk(edge: Edge, plan: Flow, goalX: number): void {
    const { hasMomentum, runUpLength } = this.observer.version.planning.steering;
    const { from, to } = edge;
    const direction = to.x > from.x ? 1 : -1;
    let end = to;
    for (let ahead = hasMomentum ? 2 * runUpLength + 2 : 1; ahead > 0; ahead--) {
      const next = plan.edges[end.id];
      if (next?.move !== 'walk' || next.isTimed || (next.to.x - end.x) * direction <= 0) break;
      end = next.to;
    }
    const aim = end === plan.root ? goalX : end.x;
    const line = to.platform === from.platform ? (direction > 0 ? to.minX : to.maxX) : to.x - 0.1 * direction;
    this.edge = edge;
    this.pilot = this.stride.begin(aim, line, direction);
  }

  /** Says whether the actor stands at an x of its own foothold. If not, it sets off for there. */
  standAt(x: number): boolean {
    const { state, version } = this.observer;
    const hasTried = this.stoppedAt === x && Math.abs(state.x - x) < NEAR_ENOUGH && Math.abs(state.vx) < STILL;
    if (hasTried || version.planning.steering.isAt(state, x)) return true;
    this.stoppingAt = x;
    this.pilot = this.stride.begin(x);
    return false;
  }

  /** The same for the rung of a ladder. */
  hangAt({ x, y }: Foothold): boolean {
    const { state, version } = this.observer;
    const buttons = climbToward(version.planning, state, x, y);
    const isThere = buttons === 0 && Math.abs(state.vx) + Math.abs(state.vy) < STILL;
    if (isThere || this.nudges >= MOST_NUDGES) return true;
    // It is given a few tries only, and then a tick to come to rest: something may be in the way.
    this.pilot = playBack([{ buttons: ++this.nudges < MOST_NUDGES ? buttons : 0, aim: 0, ticks: 1 }]);
    return false;
  }

  /** A few ticks toward an x, for a place that is itself on the move. */
  edgeToward(x: number): void {
    this.pilot = playBack([{ buttons: buttonToward(x - this.observer.state.x), aim: 0, ticks: 2 }]);
  }

  /** The buttons for an actor with nothing to do: it stops, where letting go would leave it sliding. */
  get braking(): number {
    const { state, version } = this.observer;
    const { steering } = version.planning;
    const slides = steering.hasMomentum && state.support >= 0 && Math.abs(state.vx) >= STILL;
    return slides && !this.here?.platform.collider.moves ? buttonToward(steering.brake(state)) : 0;
  }

  private get isLeaping(): boolean {
    return this.edge !== undefined && this.pilot !== this.stride;
  }

  private isShoved({ buttons }: Input): boolean {
    const { state } = this.observer;
    if (state.support >= 0 || state.climbing) {
      this.ticksToGlance = 0;
      return false;
    }
    let isShoved = false;
    if (this.ticksToGlance === 0) this.shoveWatch.restart();
    if (--this.ticksToGlance <= 0) {
      isShoved = this.shoveWatch.isShoved(state, this.pressed);
      this.ticksToGlance = GLANCE;
      this.pressed = 0;
    }
    this.pressed |= buttons & ~state.held;
    return isShoved;
  }

  /** A short cut round looking the foothold up, for the end of nearly every walk and climb. */
  private isPlainlyOn({ minX, maxX, x, y, platform }: Foothold): boolean {
    const { state, feet } = this.observer;
    if (platform.kind === 'ladder') return state.climbing && Math.abs(state.x - x) < 0.2 && Math.abs(feet - y) < 0.4;
    return state.support >= 0 && !state.climbing && minX < state.x && state.x < maxX && Math.abs(feet - y) < 0.01;
  }

  private isCloseTo({ from, to }: Edge): boolean {
    const { here } = this;
    return here?.platform === to.platform || (here !== undefined && here !== from && isBeside(here, to));
  }
}
