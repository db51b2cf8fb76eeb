import { directionOf, type Input } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Pilot, Progress } from '../../game/pilot.js';
import type { Foothold, Platform } from '../../planner/ground/foothold.js';
import type { PlanStep } from '../../planner/map/edge.js';
import type { Flow } from '../../planner/map/flow.js';
import { RUNNING } from '../../tuning/bots.js';
import type { Observer } from '../observer.js';
import { Course } from './course.js';
import { Crowd } from './crowd.js';
import { Gait } from './gait.js';
import { LookAhead } from './look-ahead.js';
import { fits, isLongEnough, keepRun, type Pace, pacesAt, serves } from './paces.js';
import { type Pounce, type Prey, Stalk } from './pounce.js';
import { Rehearsal } from './rehearsal.js';
import { Sketch } from './sketch.js';
import { nameOf, StepPilot } from './step-pilot.js';
import { TimeLeft } from './time-left.js';

/** The stretches of so many footholds from which a look-ahead found nothing in a flow. */
const STRETCH = 6;
const stumps = new WeakMap<Flow, Set<number>>();

/** One bot's run along a flow, through its take-offs and landings. It looks ahead again as its steps run out. */
export class Run implements Pilot {
  /** The one under way, or that has just ended. */
  pace: Pace | undefined = undefined;
  private readonly pilot: StepPilot;
  private readonly crowd: Crowd;
  /** The last direction pressed, and the tick in which the last dash began. */
  private side = 0;
  private dashedAt = -1e9;
  private dashSide = 1;
  private isDoubted = false;
  /** A run that it found nothing to follow. It is seen out before the next look. */
  private lastEnd: Foothold | undefined = undefined;
  private root: Foothold | undefined = undefined;
  private leastCost = 0.5;
  private setbacks = 0;
  private pauses = 0;
  private pausedUntil = 0;

  constructor(private readonly observer: Observer) {
    this.pilot = new StepPilot(this.gait);
    this.crowd = Crowd.of(observer.map.budget);
  }

  /** Whether the body could not stop here, so that the next step must be taken whatever else it is told. */
  get isCommitted(): boolean {
    return this.pace?.isSafe === false;
  }

  /** Whether the body is nowhere near the step, as when a game that tells of no deaths has put it back at its start. */
  get isFarOff(): boolean {
    const { x, y } = this.observer.state;
    const { from = { x, y }, to = from } = this.pace ?? {};
    const beyond = (at: number, one: number, other: number) =>
      Math.max(Math.min(one, other) - at, at - Math.max(one, other));
    return (
      beyond(x, from.x, to.x) > RUNNING.farOff || (this.observer.state.supported && Math.abs(y - to.y) > RUNNING.farOff)
    );
  }

  /** The step under way and those to come, in the map's units. */
  get steps(): PlanStep[] {
    const { units } = this.observer.map;
    const feetOf = ({ x, y }: Sketch) => units.toGame({ x, y: y - this.pilot.gait.build.halfHeight });
    const steps: PlanStep[] = [];
    for (let { pace } = this; pace; pace = pace.next) {
      pace.shown ??= { move: nameOf(pace.step), from: feetOf(pace.from), to: feetOf(pace.to) };
      steps.push(pace.shown);
    }
    return steps;
  }

  drop(): void {
    this.pace = undefined;
  }

  /** The tiles have changed. The steps are kept only for as long as it cannot stop. */
  doubt(): void {
    this.isDoubted = true;
  }

  /** A body whose steps keep failing is not what the sketches say, and had better go from rest to rest. */
  noteMiss(): void {
    this.noteSetbacks(RUNNING.mostSetbacks / (this.isFarOff ? 1 : 2));
    this.drop();
  }

  /** Begins the next step toward the root of a flow, or with no flow, of the run under way. Says whether there is one. */
  next(here: Foothold | undefined, flow?: Flow, goalX = 0): boolean {
    const { isCommitted } = this;
    let pace = this.isDoubted && !isCommitted ? undefined : this.pace?.next;
    if (here && flow) {
      const isSound = pace !== undefined && this.holds(pace, this.pace?.step.flight !== undefined);
      const isWanted = pace !== undefined && isSound && serves(pace, here, flow);
      if (!isWanted || !(this.lastEnd === pace?.end || isLongEnough(pace as Pace, flow))) {
        const found = this.find(here, flow, goalX, isWanted ? pace : undefined);
        if (!found && isWanted) this.lastEnd = pace?.end;
        pace = found ?? (isWanted || (isCommitted && (isSound || !this.canStop())) ? pace : undefined);
      }
    } else if (pace && !isCommitted && !this.holds(pace, true)) pace = undefined;
    if (!pace || pace !== this.pace?.next) this.isDoubted = false;
    this.pace = pace;
    if (pace) this.pilot.begin(pace.step);
    return pace !== undefined;
  }

  steer(state: Observation, input: Input): Progress {
    const progress = this.pilot.steer(state);
    input.buttons = this.pilot.buttons;
    return progress;
  }

  /** The quickest way into a target's path from just where the body is, and the foothold that it ends on. */
  pounceOn(
    prey: Prey,
    platform: Platform | undefined,
    accepts: (end: Foothold) => boolean,
  ): [Pounce, Foothold] | undefined {
    const { graph, map } = this.observer;
    if (!graph.mayRun || map.budget.frame < this.pausedUntil || !this.crowd.mayThink) return undefined;
    const rehearsal = this.rehearsal();
    const found = new Stalk(rehearsal, () => this.sketch(rehearsal.gait), prey).best(platform, accepts);
    map.budget.spent += rehearsal.work / RUNNING.workPerTick;
    this.crowd.charge(rehearsal.work / RUNNING.workPerTick);
    return found;
  }

  /** Call it in every tick, whoever steers. */
  watch(state: Observation): void {
    this.crowd.count();
    this.side = directionOf(state.held) || this.side;
    if (state.dashing && state.tick - this.dashedAt > this.pilot.gait.build.ticks.dash) {
      this.dashedAt = state.tick;
      this.dashSide = Math.sign(state.vx) || this.side;
    }
  }

  private get gait(): Gait {
    return Gait.of(this.observer.graph.planning.compiled, this.observer.state.abilities);
  }

  private rehearsal(): Rehearsal {
    const { graph, isExact } = this.observer;
    const tolerance = isExact ? RUNNING.exactTolerance : graph.rules.tolerance;
    return new Rehearsal(this.gait, graph.planning.footholds, tolerance);
  }

  private sketch(gait: Gait): Sketch {
    const { state, graph, layer } = this.observer;
    return new Sketch(gait).place(
      state,
      Course.of(graph.planning, layer),
      this.side,
      state.tick - this.dashedAt,
      this.dashSide,
    );
  }

  private canStop(): boolean {
    const rehearsal = this.rehearsal();
    return rehearsal.canStop(this.sketch(rehearsal.gait), 0);
  }

  /** Whether a pace, and those after it until the body can stop, work from just where the body is. */
  private holds(first: Pace, isAstray: boolean): boolean {
    const { state, map, isExact } = this.observer;
    const { from, step } = first;
    if (!this.isDoubted) {
      if (Math.abs(state.x - from.x) + Math.abs(state.y - from.y) + Math.abs(state.vx - from.vx) < 1e-3) return true;
      if (first.isSafe && step.move === 'walk' && !(isAstray && !isExact) && fits(first, state, this.pilot.gait))
        return true;
    }
    const rehearsal = this.rehearsal();
    const body = this.sketch(rehearsal.gait);
    const works = (each: Sketch): boolean => {
      let pace: Pace | undefined = first;
      for (; pace && rehearsal.reaches(each, pace.step, pace.foothold.platform); pace = pace.next)
        if (pace.isSafe) return rehearsal.canStop(each);
      return false;
    };
    const holds = (isExact ? [body] : rehearsal.othersLike(body)).every(works);
    map.budget.spent += rehearsal.work / RUNNING.workPerTick;
    return holds;
  }

  /** A run that another bot has found from here, or else a new one. It must get farther than the `known` one. */
  private find(here: Foothold, flow: Flow, goalX: number, known: Pace | undefined): Pace | undefined {
    const { state, graph, map } = this.observer;
    const { budget } = map;
    if (!graph.mayRun || budget.frame < this.pausedUntil) return undefined;
    this.pilot.gait = this.gait;
    const isFarther = (end: Foothold) =>
      !known || (flow.costs[end.id] as number) <= (flow.costs[known.end.id] as number);
    const isGood = (pace: Pace) =>
      isLongEnough(pace, flow) &&
      (!pace.stopsFor || pace.stopsFor === flow.root) &&
      fits(pace, state, this.pilot.gait) &&
      serves(pace, here, flow) &&
      isFarther(pace.end) &&
      flow.confirm(pace.end, budget) === 'yes' &&
      this.holds(pace, false);
    const pace =
      pacesAt(flow.layer, here).find(isGood) ??
      (this.crowd.mayThink ? budget.urgently(() => this.lookAhead(here, flow, goalX)) : undefined);
    if (!pace || !isFarther(pace.end)) return undefined;
    const cost = flow.costs[here.id] as number;
    if (flow.root !== this.root || cost < this.leastCost) {
      this.root = flow.root;
      this.leastCost = cost;
      this.setbacks = Math.max(0, this.setbacks - 1);
    } else this.noteSetbacks(known || this.isCommitted ? 1 : 2);
    return pace;
  }

  private lookAhead(here: Foothold, flow: Flow, goalX: number): Pace | undefined {
    const { graph, map } = this.observer;
    const stump = here.id - (here.index % STRETCH);
    if (!map.budget.hasRoom || (!this.isCommitted && stumps.get(flow)?.has(stump))) return undefined;
    const rehearsal = this.rehearsal();
    const timeLeft = new TimeLeft(flow, goalX, rehearsal.gait, graph.rules.weights);
    const lookAhead = new LookAhead(rehearsal, timeLeft, graph.planning.footholds, map.budget);
    const start = { body: this.sketch(rehearsal.gait), foothold: here };
    if (!this.isCommitted && lookAhead.isAtStop(start)) return undefined;
    const last = lookAhead.search(start.body, here);
    this.crowd.charge(rehearsal.work / RUNNING.workPerTick);
    if (last) return keepRun(last, flow, lookAhead.isAtStop(last));
    if (map.budget.hasRoom) stumps.set(flow, (stumps.get(flow) ?? new Set<number>()).add(stump));
    return undefined;
  }

  private noteSetbacks(count: number): void {
    this.setbacks += count;
    if (this.setbacks < RUNNING.mostSetbacks) return;
    const { budget, profile } = this.observer.map;
    const ticks = (RUNNING.pause * 2 ** this.pauses) / profile.tick;
    this.pauses = budget.frame < this.pausedUntil + 2 * ticks ? Math.min(4, this.pauses + 1) : 0;
    this.pausedUntil = budget.frame + (RUNNING.pause * 2 ** this.pauses) / profile.tick;
    this.setbacks = 0;
  }
}
