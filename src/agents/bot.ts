import type { Input } from '../game/input.js';
import { InputError } from '../level/input-error.js';
import type { Thing } from '../level/level.js';
import type { BotMap } from '../planner/map/bot-map.js';
import { checkFunctions, checkOptions } from '../planner/map/check-options.js';
import type { PlanStep } from '../planner/map/edge.js';
import { FlowPlan, type Plan, stepOf } from '../planner/map/plan.js';
import type { Vec } from '../planner/map/units.js';
import type { Character } from '../sim/actor/character.js';
import { BOT_PATIENCE } from '../tuning/bots.js';
import type { Actor, BotStatus, Target } from './actor.js';
import { Appearance, type BotEvent } from './appearance.js';
import type { Behaviour } from './behaviours/behaviour.js';
import { Chase, type ChaseOptions } from './behaviours/chase.js';
import { Collect } from './behaviours/collect.js';
import { Explore } from './behaviours/explore.js';
import { Flee } from './behaviours/flee.js';
import { Follow } from './behaviours/follow.js';
import { GoTo, Patrol } from './behaviours/go-to.js';
import { actorProblem, goalProblem } from './diagnose.js';
import { EdgeFollower } from './edge-follower.js';
import type { Errands } from './errands.js';
import { LIVE_HOOKS } from './guide-hook.js';
import { Navigator } from './navigator.js';
import type { Observer } from './observer.js';
import type { Run } from './running/run.js';
import { GLANCE } from './shove-watch.js';
import { isCharacter, Keypad, type Sighting, StuckWatch } from './sighting.js';
import { type Foresee, TrackedTarget } from './tracked-target.js';
import type { Ways } from './ways.js';
import { WiringWatch } from './wiring-watch.js';

/** @internal The parts of a bot that need the physics where it has them. Nothing else that it imports may. */
export interface Faculties {
  readonly observer: Observer;
  readonly foresee: Foresee;
  /** It needs no physics, but the smallest entry has no room for it. */
  readonly run?: Run;
  /** In place of the plain ones. */
  readonly Watch?: typeof WiringWatch;
  readonly behaviours?: { readonly Chase: typeof Chase; readonly Flee: typeof Flee };
  errandsFor(follower: EdgeFollower, ways: Ways): Errands;
}

/** Actions that end at once, as one does that finds its work done, hand on within the same tick. */
const MOST_HANDOVERS = 4;
const ACTOR_METHODS = ['bounds', 'velocity', 'isGrounded', 'press'] as const;
const TRYING: readonly BotStatus[] = ['planning', 'moving', 'no-route'];
/** In tiles. */
const DEFAULT_DISTANCE = { follow: 3, flee: 8 };

/**
 * Drives one actor by pressing its buttons. Tell it what to do, and call `update` once before each step of the physics.
 * A new order takes effect when the action under way has ended, so a bot never gives up halfway through a jump.
 */
export abstract class BaseBot {
  /** Told of each take-off, landing and arrival, at the end of `update`. It may give the bot a new order. */
  onEvent: ((event: BotEvent) => void) | undefined = undefined;
  private readonly map: BotMap;
  private readonly observer: Observer;
  private readonly foresee: Foresee;
  private readonly behaviours: NonNullable<Faculties['behaviours']>;
  private readonly follower: EdgeFollower;
  private readonly navigator: Navigator;
  private readonly host: { readonly actor: Actor; readonly keypad: Keypad; readonly wiring: WiringWatch } | undefined;
  private readonly appearance: Appearance;
  private readonly stuckWatch: StuckWatch;
  private readonly input: Input = { buttons: 0, aim: 0 };
  private behaviour: Behaviour | undefined = undefined;
  private target: Sighting | undefined = undefined;
  /** The kind and the options of an order that has a target. */
  private order = '';
  /** What its behaviour last said, and what it says now, all things considered. */
  private decided: BotStatus = 'idle';
  private reported: BotStatus = 'idle';
  private frame = -1;
  private deaths = 0;
  /** The buttons that it has pressed since it last looked whether they move the actor. */
  private pressed = 0;
  private isStuck = false;

  /** @internal */
  constructor(
    private readonly actor: Actor | Character,
    { observer, foresee, errandsFor, run, Watch = WiringWatch, behaviours = { Chase, Flee } }: Faculties,
  ) {
    this.host = isCharacter(actor)
      ? undefined
      : { actor, keypad: new Keypad(observer.map.buttons), wiring: new Watch() };
    const { host } = this;
    const lacking = host && ACTOR_METHODS.find((name) => typeof host.actor?.[name] !== 'function');
    if (lacking) throw new InputError(`The actor has no ${lacking}(). It needs these: ${ACTOR_METHODS.join(', ')}.`);
    this.map = observer.map;
    this.observer = observer;
    this.foresee = foresee;
    this.behaviours = behaviours;
    this.follower = new EdgeFollower(this.observer, run);
    this.navigator = new Navigator(this.observer, this.follower, errandsFor);
    this.appearance = new Appearance(observer);
    this.stuckWatch = new StuckWatch(BOT_PATIENCE.stuck / this.map.profile.tick / GLANCE);
  }

  get status(): BotStatus {
    return this.reported;
  }

  /** The way to draw it: 1 for right and -1 for left. A skid, a nudge or a push does not change it. */
  get facing(): 1 | -1 {
    return this.appearance.facing;
  }

  /** What it is doing now. */
  get action(): PlanStep | undefined {
    return this.follower.step;
  }

  /** What it means to do, from the present action on, as far as it has planned. */
  get route(): PlanStep[] {
    const { step, edge, leg, legs, here, run, isRunning } = this.follower;
    if (!step) return [];
    if (leg) return [step, ...legs.map((each) => this.follower.stepOf(each))];
    const from = isRunning ? run?.pace?.end : (edge?.to ?? here);
    const first = isRunning && run ? run.steps : [step];
    const { plan } = this.navigator;
    const isOnPlan = from && plan && this.observer.graph.planning.footholds.all[from.id] === from;
    return [...first, ...(isOnPlan ? plan.wayOf(from) : []).map((each) => stepOf(each, this.map.units))];
  }

  /** The shared plan that it follows. Away from the ways that bots have taken, its steps may be guesses. */
  get plan(): Plan | undefined {
    const { plan } = this.navigator;
    return plan && new FlowPlan(this.observer.graph, this.map.units, plan);
  }

  /** How many of its actions have not ended where they should. Many mean that the profile does not fit the actor. */
  get misses(): number {
    return this.follower.misses;
  }

  /** What the actor or the target last threw, if anything: the cause of a `bad-actor` or a `lost-target`. */
  get error(): unknown {
    return this.observer.sighting.error ?? this.target?.error;
  }

  /**
   * A sentence on what looks wrong in how your game is wired up, as of the last `update`: units, an origin, a missing
   * figure, a goal in a wall. It is for a person to read, and its words may change.
   */
  get problem(): string | undefined {
    const { map, host, observer, target, behaviour, reported } = this;
    const isGoalBad = reported === 'bad-goal' || (reported === 'lost-target' && target?.error !== undefined);
    const ofActor = host && this.frame >= 0 ? actorProblem(map, observer.sighting, host.wiring) : undefined;
    return (
      ofActor ?? (isGoalBad ? (behaviour?.problem ?? goalProblem(map, target, behaviour?.points ?? [])) : undefined)
    );
  }

  /** Goes and stands at a point, on the ladder there, or on the ground below it. */
  goTo(point: Vec): void {
    const goal = this.toTiles(point);
    const { behaviour } = this;
    if (!(behaviour instanceof GoTo && behaviour.point.x === goal.x && behaviour.point.y === goal.y))
      this.adopt(new GoTo(goal));
  }

  /** Heads for where a target can be met first, or with `predict: false` for the ground under it. It has arrived while they touch. */
  chase(target: Target, options: ChaseOptions = {}): void {
    checkOptions('chase', options, ['predict', 'pounce', 'spread']);
    const { predict, pounce, spread } = options;
    this.track(target, `chase${[predict, pounce, spread]}`, (tracked) => new this.behaviours.Chase(tracked, options));
  }

  /** Stays within `distance` of a target: three tiles if absent. */
  follow(target: Target, options: { readonly distance?: number } = {}): void {
    const tiles = this.distanceOf('follow', options);
    this.track(target, `follow${tiles}`, (tracked) => new Follow(tracked, tiles));
  }

  /** Stays at least `distance` from a threat: eight tiles if absent. Cornered, it says `no-route`. */
  flee(threat: Target, options: { readonly distance?: number } = {}): void {
    const tiles = this.distanceOf('flee', options);
    this.track(threat, `flee${tiles}`, (tracked) => new this.behaviours.Flee(tracked, tiles));
  }

  /** Goes round some points for ever, and stands at each for `pause` seconds. */
  patrol(points: readonly Vec[], options: { readonly pause?: number } = {}): void {
    checkOptions('patrol', options, ['pause']);
    const stops = Array.from(points ?? [], (point) => this.toTiles(point));
    this.adopt(new Patrol(stops, options.pause || 0));
  }

  /** Touches each of the level's collectibles, or those that `wants` accepts. It leaves one-way trips until last. */
  collect(options: { readonly wants?: (thing: Thing) => boolean } = {}): void {
    checkOptions('collect', options, ['wants']);
    checkFunctions('collect', options, 'wants');
    this.adopt(new Collect(options.wants ?? (() => true)));
  }

  /** Visits all the ground that it can get to. It has arrived when it finds no more. */
  explore(): void {
    this.adopt(new Explore());
  }

  /** Ends the action under way, and then stands still. */
  stop(): void {
    this.adopt(undefined);
  }

  /**
   * Chooses the buttons for the coming step, and gives them to the actor's `press`. For a character of ours, pass what it
   * returns to `World.step`. The same object is returned each time.
   */
  update(): Readonly<Input> {
    const { input, observer, host, reported } = this;
    this.frame = this.map.checkIn(this.frame);
    const isThere = this.look();
    this.reported = isThere ? this.drive() : this.letGo();
    this.map.budget.endTurn();
    if (host && !host.keypad.press(host.actor, input, observer.sighting)) this.reported = 'bad-actor';
    this.appearance.turn(input.buttons);
    if (this.onEvent && isThere) this.tell(reported !== 'arrived' && this.reported === 'arrived');
    return input;
  }

  private tell(hasArrived: boolean): void {
    const event = this.appearance.flightEvent(this.follower);
    if (event) this.onEvent?.(event);
    if (hasArrived) this.onEvent?.({ type: 'arrival', ...this.appearance.feet });
  }

  private toTiles(point: Vec | undefined): Vec {
    const { units } = this.map;
    return { x: units.tileX(point?.x ?? Number.NaN), y: units.tileY(point?.y ?? Number.NaN) };
  }

  private distanceOf(order: keyof typeof DEFAULT_DISTANCE, options: { readonly distance?: number }): number {
    checkOptions(order, options, ['distance']);
    return options.distance === undefined ? DEFAULT_DISTANCE[order] : options.distance / this.map.units.across;
  }

  /** Games often give the same order in every step, and that must not begin it anew. */
  private track(target: Target, order: string, begin: (tracked: TrackedTarget) => Behaviour): void {
    const tracked = TrackedTarget.of(this.map, target, this.foresee);
    if (tracked.sighting !== this.target || order !== this.order) this.adopt(begin(tracked), tracked);
    this.order = order;
  }

  private adopt(behaviour: Behaviour | undefined, tracked?: TrackedTarget): void {
    this.behaviour = behaviour;
    this.target = tracked?.sighting;
    this.decided = this.reported = this.follower.pilot ? 'moving' : behaviour ? 'planning' : 'idle';
  }

  /** Says whether the actor is there and alive. Drops what no longer holds after a death, a rewind or a change of tiles. */
  private look(): boolean {
    const { observer, follower } = this;
    const { tick, graph } = observer;
    if (!observer.look(this.input)) return false;
    follower.beginTick();
    this.host?.wiring.note(observer);
    const isRewound = !this.host && observer.tick !== tick + 1;
    if (isRewound) follower.abandon();
    else if (follower.pilot && (!observer.state.alive || observer.state.deaths !== this.deaths)) follower.finish(false);
    if (isRewound) this.navigator.reset();
    else if (observer.graph !== graph) this.navigator.carryOver();
    if (observer.graph !== graph) follower.run?.doubt();
    this.deaths = observer.state.deaths;
    return observer.state.alive;
  }

  private letGo(): BotStatus {
    this.input.buttons = this.input.aim = 0;
    this.follower.abandon();
    this.navigator.reset();
    // A character of ours is only waiting to respawn.
    return this.host ? 'bad-actor' : this.behaviour ? 'moving' : 'idle';
  }

  private drive(): BotStatus {
    const { input, follower, observer, behaviour } = this;
    this.navigator.guide?.watch(input, behaviour?.quarry);
    input.buttons = input.aim = 0;
    const watched = behaviour?.watch?.(observer);
    for (let handover = 0; !follower.steer(observer.state, input) && handover < MOST_HANDOVERS; handover++) {
      this.decided = this.decide();
      if (follower.pilot) continue;
      input.buttons = follower.braking;
      break;
    }
    // Inputs that are played back are meant to do whatever they do, standing still included.
    if (!(observer.isExact && follower.leg)) this.pressed |= input.buttons;
    if (this.frame % GLANCE === 0) this.checkIfStuck();
    return watched ?? (this.isStuck && TRYING.includes(this.decided) ? 'stuck' : this.decided);
  }

  private checkIfStuck(): void {
    const { x, y } = this.observer.state;
    if (!TRYING.includes(this.decided)) this.stuckWatch.forget();
    this.isStuck = this.stuckWatch.isStuck(x, y, this.pressed);
    this.pressed = 0;
  }

  private decide(): BotStatus {
    const { follower, navigator } = this;
    if (follower.legs[0]?.isOptional === false) {
      follower.takeLeg();
      return 'moving';
    }
    const seconds = this.decided === 'no-route' ? BOT_PATIENCE.waiting : BOT_PATIENCE.avoiding;
    follower.failures.forgiveUpTo(this.frame - seconds / this.map.profile.tick);
    if (!navigator.guide) {
      navigator.guide = LIVE_HOOKS.get(this.map)?.guideFor(this as never, this.actor as never, navigator as never);
      navigator.guide?.watch(this.input, this.behaviour?.quarry);
    }
    const decided = this.behaviour?.decide(navigator) ?? 'idle';
    // A change of tiles that the map has yet to take in may be just what opens the way.
    const wanted = this.map.isBehind && (decided === 'no-route' || decided === 'bad-goal') ? 'planning' : decided;
    const status = navigator.guide?.review(wanted) ?? wanted;
    if (follower.mustRunOn()) return 'moving';
    if (follower.pilot) return status;
    // Legs hold only if each follows the last at once, and a search only while the actor waits for it.
    follower.dropLegs();
    if (status !== 'planning') navigator.errands.drop();
    return status;
  }
}
