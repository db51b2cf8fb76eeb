import type { Input } from '../../game/input.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import type { Chart } from '../../planner/map/chart.js';
import { DROPPING, LIVE_PATIENCE, RETHINK, STAKES } from '../../tuning/live.js';
import type { BotStatus, Target } from '../actor.js';
import type { BaseBot } from '../bot.js';
import { distanceBetween, type Goal, goalAt, goalOn } from '../goal.js';
import type { Guide, Quarry } from '../guide-hook.js';
import type { Navigator } from '../navigator.js';
import { Crossing } from './crossing.js';
import { Deck } from './deck.js';
import type { Door } from './door.js';
import { Helm } from './helm.js';
import { HoldUp } from './hold-up.js';
import type { Place, Stage } from './itinerary.js';
import { Lookout } from './lookout.js';
import type { Wish } from './outlook.js';
import { berthOn, Rider } from './rider.js';
import { type Course, placeOf, Router } from './router.js';
import type { Scene } from './scene.js';

/** In tiles: the helm takes over this near to a dock, and a goal is reached within `THERE`. */
const DOCKING = 3;
const THERE = 0.5;
/** It takes over at this much danger, and hands back at none. */
const ALARM = 4;

/** Takes one bot over decks, through gates and past threats. On plain ground in peace, it leaves it to the navigator. */
export class LiveGuide implements Guide {
  private readonly lookout: Lookout;
  private readonly router: Router;
  private readonly helm: Helm;
  private readonly holdUp: HoldUp;
  private readonly rider: Rider;
  private crossing: Crossing | undefined;
  private wish: Wish | undefined;
  private course: Course | undefined;
  private graph: Chart | undefined;
  private goal: Goal | undefined;
  private quarry: Quarry | undefined;
  private isEndangered = false;
  private steps = 0;
  private yieldsUntil = 0;
  private wasAsked = false;
  /** The door whose key it stands under. */
  private reaching: Door | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly bot: BaseBot,
    actor: Target,
    private readonly navigator: Navigator,
  ) {
    this.lookout = new Lookout(scene, bot, actor, navigator.observer);
    this.router = new Router(scene, bot, navigator.observer);
    this.helm = new Helm(this.lookout, navigator);
    this.holdUp = new HoldUp(navigator);
    this.rider = new Rider(scene);
  }

  get hasControl(): boolean {
    const { state } = this.navigator.observer;
    const isFree = this.lookout.isAlert && !state.rope && !state.hanging;
    return isFree && (this.isEndangered || this.helm.isCommitted || this.lookout.deck !== undefined);
  }

  watch(pressed: Readonly<Input>, quarry: Quarry | undefined): void {
    const { lookout, helm, navigator } = this;
    const { follower, observer } = navigator;
    this.scene.look();
    this.quarry = quarry;
    if (this.graph !== observer.graph) this.carryOver();
    lookout.look(pressed, helm.isSteering || this.reaching !== undefined, quarry?.sighting);
    const { width, height } = observer.map.profile.body;
    const isTouching = this.reaching?.key?.sighting.touches(
      observer.state.x,
      observer.feet + height / 4,
      width / 2,
      height / 2,
    );
    if (isTouching) this.reaching?.noteTouch(this.bot);
    this.judgeCrossing();
    if (lookout.menaces.length > 0) this.holdUp.noteStep(this.isEndangered && !lookout.deck);
    if (!lookout.isAlert || (this.crossing && follower.pilot === this.crossing)) {
      this.isEndangered = false;
      return;
    }
    const { body } = lookout;
    const { budget } = observer.map;
    const isDue = ++this.steps % RETHINK.check === 0 && budget.urgently(() => budget.hasRoom);
    if (!body.grounded) this.isEndangered &&= helm.isSteering;
    if (isDue && body.grounded && !lookout.deck) this.isEndangered = this.isInDanger();
    if (helm.isSteering || observer.state.rope) return;
    if (this.hasControl && !body.isJumping) follower.abandon();
    else if (isDue && !body.grounded) this.watchFlight();
  }

  headFor(goal: Goal): BotStatus | undefined {
    const { scene, lookout, navigator, helm } = this;
    const { follower, observer } = navigator;
    this.judgeCrossing();
    this.wasAsked = true;
    if (goal.foothold !== this.goal?.foothold) this.holdUp.aimAt(goal, this.quarry !== undefined);
    this.goal = goal;
    const bound = this.rider.deckOf(this.quarry) ?? goal;
    const start =
      lookout.deck ?? (lookout.isAlert && !lookout.body.grounded && helm.isCommitted ? undefined : follower.here);
    const isPlain = scene.passages.length + scene.decks.length === 0 && !lookout.isAlert;
    if (!start || isPlain || (!(start instanceof Deck) && start.platform.collider.moves))
      return this.hasControl ? this.steer('moving') : undefined;
    this.reaching = undefined;
    const course = this.courseFrom(start, bound);
    if (course === 'pending') {
      if (this.hasControl) return this.steer('planning');
      // Most goals take no passage, and the navigator has ways to pass the time.
      const isDirect =
        this.course?.itinerary.passages.length === 0 || goal.foothold.platform === follower.here?.platform;
      return isDirect && !this.course?.keyOf ? undefined : follower.runOn() ? 'moving' : 'planning';
    }
    const stage = course?.itinerary.nextFrom(start);
    if (!course || !stage) {
      this.wish = undefined;
      if (scene.isLearning) return this.steer('planning');
      return this.hasControl ? this.steer('no-route') : undefined;
    }
    const wish = this.wishFor(course, stage, start);
    this.wish = wish;
    if (start instanceof Deck) return this.ride(wish, stage, start);
    const { passage } = stage;
    const stand = goalOn(stage.place as Foothold, wish.spot.x);
    const apart = distanceBetween({ x: observer.state.x, y: observer.feet }, stand);
    const isDocking = passage?.to instanceof Deck && start.platform === stand.foothold.platform && apart < DOCKING;
    if (isDocking && this.holdUp.hasWaitedFor(passage.to)) this.router.shun(passage);
    if (course.keyOf && !passage && apart < THERE) return this.reachFor(course.keyOf);
    if (isDocking && lookout.isAlert) return this.steer('moving', true);
    const isGate = passage?.gate !== undefined;
    if (this.hasControl && !(isGate && apart < THERE))
      return this.steer(!passage && apart < THERE ? 'arrived' : this.holdUp.isHopeless ? 'no-route' : 'moving');
    const headway = this.hasControl ? 'arrived' : navigator.tryFor(stand, start);
    if (headway === 'hopeless') {
      this.router.noteFailedSearch(start, stand.foothold);
      if (passage) this.router.shun(passage);
      else if (course.keyOf) course.keyOf.record.note(this.bot, false);
      else if ((stage.flow?.costs[start.id] ?? Infinity) < Infinity) return undefined;
      return 'planning';
    }
    if (headway !== 'arrived') return headway;
    if (passage?.gate) this.crossing = new Crossing(passage.gate, this.bot, navigator);
    return passage || course.keyOf ? 'moving' : goal.isShort ? 'no-route' : 'arrived';
  }

  beyond(here: Foothold, isWanted: (foothold: Foothold) => boolean): Foothold | 'no' | 'pending' {
    return this.router.nearest(here, isWanted);
  }

  review(status: BotStatus): BotStatus {
    if (!this.wasAsked) this.goOn(status);
    this.wasAsked = false;
    if (status === 'arrived') this.holdUp.forgetGround();
    // A dodge is not headway.
    return status === 'moving' && this.lookout.menaces.length > 0 && this.holdUp.isHopeless ? 'no-route' : status;
  }

  private goOn(status: BotStatus): void {
    const { goal, helm } = this;
    // Some behaviours name a goal only from firm ground, and mean the last one meanwhile.
    const goesOn = status === 'moving' || status === 'planning';
    if (!goesOn && this.wish?.itinerary) this.wish = this.goal = this.reaching = undefined;
    if (!this.hasControl || helm.isSteering) return;
    if (goesOn && goal) this.headFor(goal);
    else this.steer(status);
  }

  private judgeCrossing(): void {
    if (this.crossing?.judge()) this.crossing = this.course = undefined;
  }

  /** While a new one is being worked out, the last will do for the same goal. */
  private courseFrom(start: Place, bound: Goal | Deck): Course | 'pending' | undefined {
    const { course } = this;
    const planned = this.router.plan(start, bound);
    if (planned !== 'pending') this.course = planned;
    const isSame =
      course && !course.keyOf && placeOf(course.goal) === placeOf(bound) && course.itinerary.nextFrom(start);
    return planned === 'pending' && isSame ? { ...course, goal: bound } : planned;
  }

  /** Footholds are of one graph, and a change of tiles makes another. */
  private carryOver(): void {
    this.graph = this.navigator.observer.graph;
    const goal = this.goal && goalAt(this.graph, this.goal);
    this.goal = typeof goal === 'string' ? undefined : goal;
    this.wish = this.course = undefined;
  }

  /** Gives the helm the actor if it is due to have it, or `anyway`. */
  private steer(status: BotStatus, anyway = false): BotStatus {
    if (anyway || this.hasControl) this.helm.take(this.wishOrStay());
    return status;
  }

  private wishOrStay(): Wish {
    const { x, y } = this.lookout.body;
    this.wish ??= { spot: { x, y }, base: 0 };
    return this.wish;
  }

  private wishFor({ itinerary, goal }: Course, stage: Stage, start: Place): Wish {
    const { ways, observer } = this.navigator;
    const { place, passage } = stage;
    const own = place instanceof Deck ? undefined : ways.to(place);
    const flow = own?.refresh(observer.map.budget) ? own : stage.flow;
    const way = start instanceof Deck ? Infinity : stage.worth + (flow?.costs[start.id] ?? Infinity);
    const base = way < Infinity ? way : itinerary.worthAt(start);
    this.holdUp.note(base);
    const end = passage || goal instanceof Deck ? undefined : goal;
    const spot =
      place instanceof Deck
        ? { x: passage ? 0 : berthOn(place, this.quarry), y: 0 }
        : (end ?? passage?.gate?.from ?? place);
    return { itinerary, stage, flow, spot, base };
  }

  private ride(wish: Wish, { passage }: Stage, deck: Deck): BotStatus {
    const { quarry, lookout } = this;
    if (passage && this.holdUp.hasWaitedFor(deck, passage.to)) this.router.shun(passage);
    const isThere = !passage && Math.abs(lookout.body.x - deck.sighting.x - wish.spot.x) < 2 * THERE;
    return this.steer(isThere && quarry && quarry.distance > 0 ? 'arrived' : 'moving');
  }

  /** From the ground under a key, jumps for it if it must. */
  private reachFor(door: Door): BotStatus {
    const { lookout, bot, wish } = this;
    if (this.holdUp.giveUpAfter(LIVE_PATIENCE.key)) door.record.note(bot, false, DROPPING.failures);
    this.reaching = door;
    if (wish && lookout.isAlert) this.helm.take(Object.assign(wish, { prize: door.key?.sighting }));
    return 'moving';
  }

  private isInDanger(): boolean {
    const { lookout, wish, navigator } = this;
    const { here } = navigator.follower;
    if (lookout.menaces.length === 0 && !lookout.nearDecks.some(({ kind }) => kind === 'solid')) return false;
    const flow = wish?.flow ?? (this.goal && navigator.plan);
    const danger = lookout.dangerAlong(flow, here);
    const { seconds } = this.holdUp;
    // The navigator's ways are only roughly traced, so beside a threat it is let steer only where the helm gets nowhere.
    if (seconds > LIVE_PATIENCE.helm && danger === 0)
      this.yieldsUntil = this.steps + LIVE_PATIENCE.heldUp / this.scene.map.profile.tick;
    if (lookout.isBesideThreat && flow && this.steps > this.yieldsUntil && seconds < LIVE_PATIENCE.heldUp) return true;
    if (!this.isEndangered || seconds < LIVE_PATIENCE.heldUp) return danger > (this.isEndangered ? 0 : ALARM);
    // It has got nowhere for a while. It puts up with a close shave, and else looks for a way round.
    if (danger <= STAKES.closeShave) return false;
    if (here && flow) this.holdUp.goRound(lookout.menaces, flow.wayOf(here));
    return true;
  }

  /** A flight of the navigator's is broken off only for something safer. */
  private watchFlight(): void {
    const { lookout, navigator } = this;
    const { units } = navigator.observer.map;
    const { step, leg } = navigator.follower;
    // One that has missed or been pushed is looking for any landing, and the map knows of no deck.
    if (leg?.move === 'fall' && lookout.nearDecks.length > 0) this.helm.take(this.wishOrStay(), STAKES.hit);
    if (lookout.menaces.length === 0 || !step || this.helm.isSteering) return;
    const danger = lookout.dangerOfFlight(units.tileX(step.to.x));
    if (danger > STAKES.closeShave) this.helm.take(this.wishOrStay(), danger / 2);
  }
}
