import { buttonToward, type Input, ONE_TICK } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import { playback, pressing } from '../game/pilot.js';
import { climbToward } from '../planner/flight/climb-toward.js';
import type { Foothold } from '../planner/ground/foothold.js';
import { type Edge, isBeside, type PlanStep } from '../planner/map/edge.js';
import type { Flow } from '../planner/map/flow.js';
import { stepOf } from '../planner/map/plan.js';
import type { PlanAction } from '../planner/plan-action.js';
import { STILL } from '../planner/steering.js';
import { Can } from '../sim/actor/compiled-profile.js';
import { FailureHistory } from './failure-history.js';
import { endsWell } from './legs.js';
import type { Observer } from './observer.js';
import { PathFollower } from './path-follower.js';
import type { Run } from './running/run.js';
import { GLANCE, ShoveWatch } from './shove-watch.js';
import { Stride } from './stride.js';

/** Standing this near to where it meant to will do, once it has tried for nearer. */
const NEAR_ENOUGH = 0.35;
const MOST_NUDGES = 20;
const HASTE = 0.05;

function aheadOf(state: Observation): Observation {
  return Object.defineProperty(Object.create(state), 'x', { value: state.x + HASTE * Math.sign(state.vx) });
}

/** A bot's follower: it takes a map's edges as well as legs, and notes how each one ends. */
export class EdgeFollower extends PathFollower {
  readonly failures = new FailureHistory();
  /** The edge that the pilot is for. A few steps to a place on the same foothold are for no edge and no leg. */
  edge: Edge | undefined = undefined;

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

  constructor(
    private readonly observer: Observer,
    /** Without one it takes each edge from rest. */
    readonly run: Run | undefined,
  ) {
    super();
    this.stride = new Stride(observer.graph.planning.steering);
    this.shoveWatch = new ShoveWatch(observer.map.profile.tick);
  }

  /** The foothold that the actor is on. */
  get here(): Foothold | undefined {
    this.found ??= this.observer.graph.planning.footholds.locate(this.observer.state);
    return this.found;
  }

  get step(): PlanStep | undefined {
    const { edge, leg, observer } = this;
    if (edge) return stepOf(edge, observer.map.units);
    if (leg) return this.stepOf(leg);
    if (this.isRunning) return this.run?.steps[0];
    const from = { x: observer.state.x, y: observer.feet };
    const to = { x: Number.isNaN(this.stoppingAt) ? from.x : this.stoppingAt, y: from.y };
    return this.pilot && this.stepOf({ move: observer.state.climbing ? 'climb' : 'walk', from, to });
  }

  get isRunning(): boolean {
    return this.pilot !== undefined && this.pilot === this.run;
  }

  /** Whether nothing is under way that must be played out just as it was proved. */
  get isFree(): boolean {
    return (
      this.isRunning ||
      this.pilot === this.stride ||
      (this.leg ? this.leg.move === 'fall' && this.legs.length === 0 : !this.edge)
    );
  }

  stepOf({ move, from, to }: PlanStep): PlanStep {
    const { units } = this.observer.map;
    return { move, from: units.toGame(from), to: units.toGame(to) };
  }

  /** Call it once the actor has been looked at. */
  beginTick(): void {
    this.found = undefined;
    this.run?.watch(this.observer.state);
  }

  override steer(state: Observation, input: Input): boolean {
    if (!super.steer(this.isHasty(state) ? aheadOf(state) : state, input)) return false;
    if (!this.isLeaping || this.edge?.isScripted || !this.isShoved(input)) return true;
    input.buttons = input.aim = 0;
    if (this.isRunning && this.run?.isFarOff) this.run.noteMiss();
    this.abandon();
    return false;
  }

  /** Ends the action. If it is not `done`, that counts against it. */
  override finish(isDone: boolean): void {
    const { edge, leg, observer, failures } = this;
    const { frame } = observer.map.budget;
    const { isRunning } = this;
    const isEvidence = observer.isExact && this.isLeaping && !observer.isPaused;
    this.stoppedAt = isDone ? this.stoppingAt : Number.NaN;
    this.stoppingAt = Number.NaN;
    this.edge = undefined;
    super.finish(true);
    if (edge || leg || isRunning) this.nudges = 0;
    let hasWorked = isDone && !(isRunning && this.run?.isFarOff);
    if (edge) {
      // The tiles may have changed meanwhile, and the footholds with them.
      if (observer.graph.planning.footholds.all[edge.to.id] !== edge.to) return;
      if (isDone && this.isPlainlyOn(edge.to)) this.found = edge.to;
      hasWorked &&= this.isCloseTo(edge);
      if (hasWorked) failures.noteSuccess(edge);
      else failures.noteMiss(edge, frame);
      if (!hasWorked && isEvidence) observer.graph.rest.demote(edge);
    } else if (leg) {
      hasWorked &&= endsWell(leg, observer.state.x, observer.feet);
      if (!hasWorked || (this.legs.length === 0 && leg.move !== 'fall')) failures.noteRoute(hasWorked, frame);
    }
    if (hasWorked) return;
    if (isRunning) this.run?.noteMiss();
    this.misses++;
    this.legs = [];
  }

  override abandon(): void {
    super.abandon();
    this.run?.drop();
    this.edge = undefined;
    this.stoppingAt = this.stoppedAt = Number.NaN;
  }

  /** Takes the next step of a run toward a plan's root, or with no plan, of the run under way. Says whether there is one. */
  runOn(plan?: Flow, goalX?: number): boolean {
    if (!(plan ?? this.run?.pace) || !this.run?.next(this.here, plan, goalX)) return false;
    this.pilot = this.run;
    return true;
  }

  /** After a decision. A run that was not taken up is dropped, unless the body cannot stop yet: then it goes first. */
  mustRunOn(): boolean {
    if (this.isRunning) return false;
    if (!this.run?.isCommitted) {
      this.run?.drop();
      return false;
    }
    super.abandon();
    this.edge = undefined;
    this.stoppingAt = Number.NaN;
    return this.runOn();
  }

  takeEdge(edge: Edge, action: PlanAction): void {
    // Actions are proved from rest at the middle of their foothold, with no timer running.
    const isReady = this.observer.state.climbing
      ? edge.move === 'climb' || this.hangAt(edge.from)
      : this.standAt(edge.from.x);
    if (!isReady) return;
    const { idle, abilities, ready } = this.observer.state;
    // A jump gives the dash back by itself.
    if (!idle || (edge.move === 'fall' && abilities & ~ready & Can.dash)) {
      this.pilot = playback(ONE_TICK);
      return;
    }
    this.edge = edge;
    this.pilot = action.start();
    this.ticksToGlance = 0;
  }

  /** One foothold of a walk, at the speed that suits where the whole walk ends. `goalX` is where to stop at the goal. */
  walk(edge: Edge, plan: Flow, goalX: number): void {
    const { hasMomentum, runUpLength } = this.observer.graph.planning.steering;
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

  /** One foothold along a platform that no edge need be known for, at the speed that suits a stop at `aim`. */
  stroll(from: Foothold, to: Foothold, aim: number): void {
    const direction = Math.sign(to.x - from.x);
    this.pilot = this.stride.begin(aim, direction > 0 ? to.minX : to.maxX, direction);
  }

  /** Says whether the actor stands at an x of its own foothold. If not, it sets off for there. */
  standAt(x: number): boolean {
    const { state, graph } = this.observer;
    const hasTried =
      (this.stoppedAt === x || this.run?.pace !== undefined) &&
      Math.abs(state.x - x) < NEAR_ENOUGH &&
      Math.abs(state.vx) < STILL;
    if (hasTried || graph.planning.steering.isAt(state, x)) return true;
    this.stoppingAt = x;
    this.pilot = this.stride.begin(x);
    return false;
  }

  /** The same for the rung of a ladder. */
  hangAt({ x, y }: Foothold): boolean {
    const { state, graph } = this.observer;
    const buttons = climbToward(graph.planning, state, x, y);
    const isThere = buttons === 0 && Math.abs(state.vx) + Math.abs(state.vy) < STILL;
    if (isThere || this.nudges >= MOST_NUDGES) return true;
    // It is given a few tries only, and then a tick to come to rest: something may be in the way.
    this.pilot = playback([{ buttons: ++this.nudges < MOST_NUDGES ? buttons : 0, aim: 0, ticks: 1 }]);
    return false;
  }

  /** Lets go for some ticks, and brakes if it would slide too far. */
  pause(ticks: number): void {
    this.pilot = pressing((_, tick) => (tick < ticks ? this.braking : undefined));
  }

  /** A few ticks toward an x, for a place that is itself on the move. */
  edgeToward(x: number): void {
    this.pilot = playback([{ buttons: buttonToward(x - this.observer.state.x), aim: 0, ticks: 2 }]);
  }

  /** The buttons for an actor with nothing to do: it stops, where letting go would leave it sliding. */
  get braking(): number {
    const { state, graph } = this.observer;
    const { steering } = graph.planning;
    const slides = state.supported && Math.abs(state.vx) >= STILL;
    // A body that is carried by friction has the platform's speed in its own, and must keep that.
    const isDragged = this.here?.platform.collider.moves && graph.planning.profile.body.friction > 0;
    return slides && !isDragged ? buttonToward(steering.halt(state)) : 0;
  }

  /** Whether it runs at a take-off in another engine, where a jump that is left to the last pixel may come too late. */
  private isHasty({ supported, dashing, vx }: Observation): boolean {
    const { isExact, map } = this.observer;
    return (
      !isExact &&
      supported &&
      this.edge !== undefined &&
      this.isLeaping &&
      (dashing || Math.abs(vx) > map.profile.run.speed / 2)
    );
  }

  private get isLeaping(): boolean {
    return this.isRunning || (this.edge !== undefined && this.pilot !== this.stride);
  }

  private isShoved({ buttons }: Input): boolean {
    const { state } = this.observer;
    if (state.supported || state.climbing) {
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
    return state.supported && !state.climbing && minX < state.x && state.x < maxX && Math.abs(feet - y) < 0.01;
  }

  private isCloseTo({ from, to }: Edge): boolean {
    const { here } = this;
    return here?.platform === to.platform || (here !== undefined && here !== from && isBeside(here, to));
  }
}
