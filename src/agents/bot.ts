import type { Input } from '../game/input.js';
import { InputError } from '../level/input-error.js';
import type { Thing } from '../level/level.js';
import type { Effort } from '../planner/effort.js';
import type { PlanStep } from '../planner/map/edge.js';
import type { MapCore } from '../planner/map/map-core.js';
import { FlowPlan, type Plan } from '../planner/map/plan.js';
import { coreOf, type PlanMap } from '../planner/map/plan-map.js';
import type { Vec } from '../planner/map/units.js';
import { Character } from '../sim/actor/character.js';
import type { Actor, BotStatus, Target } from './actor.js';
import type { Behaviour } from './behaviours/behaviour.js';
import { Chase } from './behaviours/chase.js';
import { Collect } from './behaviours/collect.js';
import { Explore } from './behaviours/explore.js';
import { Flee } from './behaviours/flee.js';
import { Follow } from './behaviours/follow.js';
import { GoTo, Patrol } from './behaviours/go-to.js';
import { actorProblem, goalProblem } from './diagnose.js';
import { Helm } from './helm.js';
import { Navigator } from './navigator.js';
import { Quarry } from './quarry.js';
import { Senses } from './senses.js';
import { GLANCE } from './shove-watch.js';
import { Keypad, type Sighting, StuckWatch } from './sighting.js';

export interface BotOptions {
  /** How long it searches where the map knows no way, before it says `no-route`. `quick` if absent. */
  readonly effort?: Effort;
}

/** Actions that end at once, as one does that finds its work done, hand on within the same tick. */
const MOST_HANDOVERS = 4;
/** In seconds: pressing in vain before it is stuck, and avoiding an edge while there is another way, or none. */
const PATIENCE = { stuck: 0.75, avoiding: 30, waiting: 3 };
const ACTOR_METHODS = ['bounds', 'velocity', 'isGrounded', 'press'] as const;
const TRYING: readonly BotStatus[] = ['planning', 'moving', 'no-route'];
/** In tiles. */
const DEFAULT_DISTANCE = { follow: 3, flee: 8 };

/**
 * Drives one actor by pressing its buttons. Tell it what to do, and call `update` once before each step of the physics.
 * A new order takes effect when the action under way has ended, so a bot never gives up halfway through a jump.
 */
export class Bot {
  private readonly core: MapCore;
  private readonly senses: Senses;
  private readonly helm: Helm;
  private readonly navigator: Navigator;
  private readonly host: { readonly actor: Actor; readonly keypad: Keypad } | undefined;
  private readonly stuckWatch: StuckWatch;
  private readonly input: Input = { buttons: 0, aim: 0 };
  private behaviour: Behaviour | undefined = undefined;
  private target: Sighting | undefined = undefined;
  /** What its behaviour last said, and what it says now, all things considered. */
  private decided: BotStatus = 'idle';
  private reported: BotStatus = 'idle';
  private frame = -1;
  private deaths = 0;
  /** The buttons that it has pressed since it last looked whether they move the actor. */
  private pressed = 0;
  private isStuck = false;

  /** `actor` is one in your own engine, or a character of a Foothold `World`. */
  constructor(actor: Actor | Character, map: PlanMap, { effort = 'quick' }: BotOptions = {}) {
    this.host = actor instanceof Character ? undefined : { actor, keypad: new Keypad() };
    const { host } = this;
    const lacking = host && ACTOR_METHODS.find((name) => typeof host.actor?.[name] !== 'function');
    if (lacking) throw new InputError(`The actor has no ${lacking}(). It needs these: ${ACTOR_METHODS.join(', ')}.`);
    this.core = coreOf(map);
    this.senses = new Senses(actor, this.core);
    this.helm = new Helm(this.senses);
    this.navigator = new Navigator(this.senses, this.helm, effort);
    this.stuckWatch = new StuckWatch(PATIENCE.stuck / map.profile.tick / GLANCE);
  }

  get status(): BotStatus {
    return this.reported;
  }

  /** What it is doing now. */
  get action(): PlanStep | undefined {
    return this.helm.step;
  }

  /** What it means to do, from the present action on, as far as it has planned. */
  get route(): PlanStep[] {
    const { step, edge, leg, legs, here } = this.helm;
    if (!step) return [];
    if (leg) return [step, ...legs.map((each) => this.helm.stepOf(each))];
    const from = edge?.to ?? here;
    const { plan } = this.navigator;
    const isOnPlan = from && plan?.graph.terrain.footholds.all[from.id] === from;
    return [step, ...(isOnPlan ? plan.wayOf(from) : []).map((each) => this.core.stepOf(each))];
  }

  /** The shared plan that it follows. Away from the ways that bots have taken, its steps may be guesses. */
  get plan(): Plan | undefined {
    const { plan } = this.navigator;
    return plan && new FlowPlan(this.core, this.senses.edition.places, plan);
  }

  /** How many of its actions have not ended where they should. Many mean that the profile does not fit the actor. */
  get misses(): number {
    return this.helm.misses;
  }

  /** What the actor or the target last threw, if anything: the cause of a `bad-actor` or a `lost-target`. */
  get error(): unknown {
    return this.senses.sighting.error ?? this.target?.error;
  }

  /**
   * A sentence on what looks wrong in how your game is wired up, as of the last `update`: units, an origin, a missing
   * figure, a goal in a wall. It is for a person to read, and its words may change.
   */
  get problem(): string | undefined {
    const { core, host, senses, target, behaviour, reported } = this;
    const isGoalBad = reported === 'bad-goal' || (reported === 'lost-target' && target?.error !== undefined);
    const ofActor = host && this.frame >= 0 ? actorProblem(core, senses.sighting) : undefined;
    return ofActor ?? (isGoalBad ? goalProblem(core, target, behaviour?.points ?? []) : undefined);
  }

  /** Goes and stands at a point, on the ladder there, or on the ground below it. */
  goTo(point: Vec): void {
    const goal = this.toTiles(point);
    const { behaviour } = this;
    if (!(behaviour instanceof GoTo && behaviour.point.x === goal.x && behaviour.point.y === goal.y))
      this.adopt(new GoTo(goal));
  }

  /** Heads for where a target will land, or with `predict: false` for the ground under it. It has arrived while they touch. */
  chase(target: Target, { predict = true }: { readonly predict?: boolean } = {}): void {
    const quarry = Quarry.of(this.core, target);
    this.adopt(new Chase(quarry, predict), quarry);
  }

  /** Stays within `distance` of a target: three tiles if absent. */
  follow(target: Target, { distance }: { readonly distance?: number } = {}): void {
    const quarry = Quarry.of(this.core, target);
    this.adopt(new Follow(quarry, this.lengthOf(distance) ?? DEFAULT_DISTANCE.follow), quarry);
  }

  /** Stays at least `distance` from a threat: eight tiles if absent. Cornered, it says `no-route`. */
  flee(threat: Target, { distance }: { readonly distance?: number } = {}): void {
    const quarry = Quarry.of(this.core, threat);
    this.adopt(new Flee(quarry, this.lengthOf(distance) ?? DEFAULT_DISTANCE.flee), quarry);
  }

  /** Goes round some points for ever, and stands at each for `pause` seconds. */
  patrol(points: readonly Vec[], { pause = 0 }: { readonly pause?: number } = {}): void {
    const stops = Array.from(points ?? [], (point) => this.toTiles(point));
    this.adopt(new Patrol(stops, pause || 0));
  }

  /** Touches each of the level's collectibles, or those that `wants` accepts. It leaves one-way trips until last. */
  collect({ wants = () => true }: { readonly wants?: (thing: Thing) => boolean } = {}): void {
    this.adopt(new Collect(wants));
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
    const { input, senses, host } = this;
    this.frame = this.core.checkIn(this.frame);
    this.reported = this.look() ? this.drive() : this.letGo();
    if (host && !host.keypad.press(host.actor, input, senses.sighting)) this.reported = 'bad-actor';
    return input;
  }

  private toTiles(point: Vec | undefined): Vec {
    const { ruler } = this.core;
    return { x: ruler.tileX(point?.x ?? Number.NaN), y: ruler.tileY(point?.y ?? Number.NaN) };
  }

  private lengthOf(distance: number | undefined): number | undefined {
    return distance === undefined ? undefined : distance / this.core.ruler.across;
  }

  private adopt(behaviour: Behaviour | undefined, quarry?: Quarry): void {
    this.behaviour = behaviour;
    this.target = quarry?.sighting;
    this.decided = this.reported = this.helm.pilot ? 'moving' : behaviour ? 'planning' : 'idle';
  }

  /** Says whether the actor is there and alive. Drops what no longer holds after a death, a rewind or a change of tiles. */
  private look(): boolean {
    const { senses, helm } = this;
    const { tick, edition } = senses;
    helm.beginTick();
    if (!senses.look(this.input)) return false;
    const isRewound = !this.host && senses.tick !== tick + 1;
    if (isRewound) helm.abandon();
    else if (helm.pilot && (senses.state.dead > 0 || senses.state.deaths !== this.deaths)) helm.finish(false);
    if (senses.edition !== edition) this.navigator.errands.interrupt();
    if (isRewound || senses.edition !== edition) this.navigator.reset();
    this.deaths = senses.state.deaths;
    return senses.state.dead === 0;
  }

  private letGo(): BotStatus {
    this.input.buttons = this.input.aim = 0;
    this.helm.abandon();
    this.navigator.reset();
    // A character of ours is only waiting to respawn.
    return this.host ? 'bad-actor' : this.behaviour ? 'moving' : 'idle';
  }

  private drive(): BotStatus {
    const { input, helm, senses, behaviour } = this;
    input.buttons = input.aim = 0;
    const watched = behaviour?.watch?.(senses);
    for (let handover = 0; !helm.steer(input) && handover < MOST_HANDOVERS; handover++) {
      this.decided = this.decide();
      if (helm.pilot) continue;
      input.buttons = helm.braking;
      break;
    }
    // Inputs that are played back are meant to do whatever they do, standing still included.
    if (!(senses.isExact && helm.leg)) this.pressed |= input.buttons;
    if (this.frame % GLANCE === 0) this.checkIfStuck();
    return watched ?? (this.isStuck && TRYING.includes(this.decided) ? 'stuck' : this.decided);
  }

  private checkIfStuck(): void {
    const { x, y } = this.senses.state;
    if (!TRYING.includes(this.decided)) this.stuckWatch.forget();
    this.isStuck = this.stuckWatch.isStuck(x, y, this.pressed);
    this.pressed = 0;
  }

  private decide(): BotStatus {
    const { helm, navigator } = this;
    if (helm.legs[0]?.isOptional === false) {
      helm.takeLeg();
      return 'moving';
    }
    const seconds = this.decided === 'no-route' ? PATIENCE.waiting : PATIENCE.avoiding;
    helm.setbacks.forgiveUpTo(this.frame - seconds / this.core.profile.tick);
    const status = this.behaviour?.decide(navigator) ?? 'idle';
    if (helm.pilot) return status;
    // Legs hold only if each follows the last at once, and a search only while the actor waits for it.
    helm.dropLegs();
    if (status !== 'planning') navigator.errands.drop();
    return status;
  }
}
