import { Button, type Input } from '../game/input.js';
import type { Steps } from '../game/steps.js';
import type { Graph } from '../planner/map/graph.js';
import { checkMap, type PlanMap } from '../planner/map/plan-map.js';
import type { Vec } from '../planner/map/units.js';
import type { Actor, BotStatus, Target } from './actor.js';
import { type AirPath, Airspace } from './airspace.js';
import { distanceBetween } from './goal.js';
import { LIVE_HOOKS } from './guide-hook.js';
import { foreseeOn } from './landing.js';
import { Keypad, Sighting, StuckWatch } from './sighting.js';
import { TrackedTarget } from './tracked-target.js';

/** An actor with no gravity, that left, right, up and down move. */
export type FlyingActor = Pick<Actor, 'bounds' | 'velocity' | 'press'>;

export interface FlyingBotOptions {
  /** How fast the actor loses speed, in the map's units a second squared, if it does not stop at once. */
  readonly deceleration?: number;
}

interface Plan {
  readonly flight: AirPath;
  readonly goal: Vec;
  readonly graph: Graph;
  next: number;
}

/** In tiles: how near counts as there, for a turn on the way and for the end; and how far off course is lost. */
const NEAR = { turn: 0.2, end: 0.2, lost: 2 };
/** In tiles: how far it may go from where a search began, and still take the flight as beginning here. */
const DRIFT = 0.5;
const STUCK_SECONDS = 0.75;

/** Flies an actor round walls, hazards and shut doors, by a search of the map's tiles. It passes through ledges. */
export class FlyingBot {
  private readonly map: PlanMap;
  private readonly seen = new Sighting();
  private readonly keypad = new Keypad();
  private readonly stuckWatch: StuckWatch;
  private readonly input: Input = { buttons: 0, aim: 0 };
  private readonly deceleration: number;
  private order: { readonly tracked: TrackedTarget; readonly isChase: boolean } | undefined;
  private planned: Plan | undefined;
  private search: Steps | undefined;
  /** Where the flight that is being sought begins. */
  private origin: Vec | undefined;
  private reported: BotStatus = 'idle';
  private frame = -1;

  /** Of the map it uses the level, the units, the budget and the changes of tiles. The actor's own bounds give its size. */
  constructor(
    private readonly actor: FlyingActor,
    map: PlanMap,
    { deceleration = Infinity }: FlyingBotOptions = {},
  ) {
    this.map = checkMap(map);
    this.deceleration = deceleration > 0 ? deceleration / this.map.units.across : Infinity;
    this.stuckWatch = new StuckWatch(STUCK_SECONDS / map.profile.tick);
  }

  get status(): BotStatus {
    return this.reported;
  }

  /** The places that its middle is still to pass. */
  get route(): Vec[] {
    const { planned } = this;
    return planned?.flight.points.slice(planned.next).map((point) => this.map.units.toGame(point)) ?? [];
  }

  /** What the actor or the target last threw, if anything. */
  get error(): unknown {
    return this.seen.error ?? this.order?.tracked.sighting.error;
  }

  /** Flies to the cell of a point, and hovers there. */
  goTo(point: Vec): void {
    this.order = {
      tracked: TrackedTarget.of(this.map, { x: point?.x, y: point?.y }, foreseeOn(this.map)),
      isChase: false,
    };
    this.reported = 'planning';
  }

  /** Flies at a target. It has arrived while they touch. */
  chase(target: Target): void {
    this.order = { tracked: TrackedTarget.of(this.map, target, foreseeOn(this.map)), isChase: true };
    this.reported = 'planning';
  }

  stop(): void {
    this.order = this.planned = this.search = this.origin = undefined;
    this.reported = 'idle';
  }

  /** Chooses the buttons for the coming step, and gives them to the actor's `press`. */
  update(): void {
    const { map, input, seen } = this;
    this.frame = map.checkIn(this.frame);
    LIVE_HOOKS.get(map)?.look();
    input.buttons = 0;
    this.reported = seen.take(this.actor, map.units) === 'seen' ? this.steer() : 'bad-actor';
    if (this.reported === 'moving' && this.stuckWatch.isStuck(seen.x, seen.y, input.buttons)) this.reported = 'stuck';
    map.budget.endTurn();
    if (!this.keypad.press(this.actor, input, seen)) this.reported = 'bad-actor';
  }

  private steer(): BotStatus {
    const { order, seen, map } = this;
    if (!order) return 'idle';
    const fault = order.tracked.look();
    if (fault) return fault;
    const target = order.tracked.sighting;
    const goal = { x: target.x, y: target.y + target.height / 2 };
    if (order.isChase && target.touches(seen.x, seen.y, seen.width, seen.height)) return 'arrived';
    if (!map.graph.lookup.isOpen(goal.x, goal.y)) return 'bad-goal';
    const { middle } = this;
    if (!this.search && this.isOutOfDate(middle, goal)) this.search = this.plan(goal);
    const { search } = this;
    const { budget } = map;
    if (search && budget.hasRoom && budget.share(() => budget.advance(search))) this.search = this.origin = undefined;
    // It keeps to the old flight meanwhile, but not so far that it could not join the new one.
    if (!this.planned || (this.origin && distanceBetween(middle, this.origin) > DRIFT)) return 'planning';
    const status = this.fly(this.planned, middle, goal, order.isChase);
    return this.search && status !== 'moving' ? 'planning' : status;
  }

  private get middle(): Vec {
    const { x, y, height } = this.seen;
    return { x, y: y + height / 2 };
  }

  /** It is seen through even if the goal or the tiles change, or a restless game would keep any from ending. */
  private *plan(goal: Vec): Steps {
    const { graph } = this.map;
    const airspace = Airspace.of(graph, this.seen.width, this.seen.height);
    yield* airspace.survey;
    const origin = this.middle;
    this.origin = origin;
    const flight = yield* airspace.flight(origin, goal);
    // Going back to the middle of the cell that it is in would make a chaser dither.
    const isThere = flight.points.length > 1 && distanceBetween(this.middle, origin) <= DRIFT;
    this.planned = { flight, goal, graph, next: isThere ? 1 : 0 };
  }

  private isOutOfDate(middle: Vec, goal: Vec): boolean {
    const { planned } = this;
    if (planned?.graph !== this.map.graph) return true;
    const { points } = planned.flight;
    // The farther off a target is, the farther it may move before that matters.
    const leeway = 0.45 + (points.length - planned.next - 1) / 8;
    return (
      distanceBetween(planned.goal, goal) > leeway ||
      distanceBetween(middle, points[planned.next] ?? middle) > NEAR.lost
    );
  }

  private fly(planned: Plan, middle: Vec, goal: Vec, isChase: boolean): BotStatus {
    const { points, isShort } = planned.flight;
    const last = points.length - 1;
    if (last < 0) return 'no-route';
    const reach = NEAR.turn + Math.hypot(this.seen.vx, this.seen.vy) * this.map.profile.tick;
    while (planned.next < last && this.hasPassed(points, planned.next, middle, reach)) planned.next++;
    let end = planned.next;
    while (end < last && isInLine(points, end)) end++;
    const aim = isChase && !isShort && planned.next === last ? goal : (points[end] as Vec);
    const { vx, vy } = this.seen;
    const across = this.pressToward(aim.x - middle.x, vx, Button.right, Button.left);
    this.input.buttons = across | this.pressToward(aim.y - middle.y, vy, Button.up, Button.down);
    if (planned.next < last || distanceBetween(middle, aim) > NEAR.end || Math.hypot(vx, vy) > 1) return 'moving';
    if (distanceBetween(planned.goal, goal) > 1) return 'planning';
    this.input.buttons = 0;
    return isShort ? 'no-route' : 'arrived';
  }

  /** A turn must be flown to, but a point on a straight need only be got level with. */
  private hasPassed(points: readonly Vec[], index: number, middle: Vec, reach: number): boolean {
    const [point, after] = [points[index] as Vec, points[index + 1] as Vec];
    if (!isInLine(points, index)) return distanceBetween(middle, point) < reach;
    return (middle.x - point.x) * (after.x - point.x) + (middle.y - point.y) * (after.y - point.y) > 0;
  }

  private pressToward(distance: number, speed: number, forward: number, back: number): number {
    const { tick } = this.map.profile;
    const left = distance - (speed * Math.abs(speed)) / (2 * this.deceleration);
    const slack = Math.max(0.04, 0.55 * Math.abs(speed) * tick);
    return left > slack ? forward : left < -slack ? back : 0;
  }
}

function isInLine(points: readonly Vec[], index: number): boolean {
  const [before, point, after] = [points[index - 1], points[index] as Vec, points[index + 1]];
  return !!before && !!after && before.x + after.x === 2 * point.x && before.y + after.y === 2 * point.y;
}
