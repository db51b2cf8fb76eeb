import type { Input } from '../../game/input.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import type { Chart } from '../../planner/map/chart.js';
import { clamp } from '../../sim/geometry/trig.js';
import { DROPPING, LIVE_PATIENCE, RETHINK, STAKES } from '../../tuning/live.js';
import type { BotStatus, Target } from '../actor.js';
import type { BaseBot } from '../bot.js';
import { distanceBetween, type Goal, goalOn } from '../goal.js';
import type { Guide, Quarry } from '../guide-hook.js';
import type { Navigator } from '../navigator.js';
import { Crossing } from './crossing.js';
import { Deck } from './deck.js';
import type { Door } from './door.js';
import { Helm } from './helm.js';
import type { Place, Stage } from './itinerary.js';
import { Lookout } from './lookout.js';
import type { Wish } from './outlook.js';
import { type Course, Router } from './router.js';
import type { Scene } from './scene.js';

/** In tiles: the helm takes over this near to a dock, a goal is reached within `THERE`, and a rider may jump so high. */
const DOCKING = 3;
const THERE = 0.5;
const OVER_A_DECK = 5;
/** It takes over at this much danger, and hands back at none. */
const ALARM = 4;
/** An edge that a threat keeps a bot from counts as missed so many times, which makes it dear but not impossible. */
const BLOCKED = { misses: 3, within: 1.5 };

/** Takes one bot over decks, through gates and past threats. On plain ground in peace, it leaves it to the navigator. */
export class LiveGuide implements Guide {
  private readonly lookout: Lookout;
  private readonly router: Router;
  private readonly helm: Helm;
  private crossing: Crossing | undefined;
  private wish: Wish | undefined;
  private graph: Chart | undefined;
  private goal: Goal | undefined;
  private quarry: Quarry | undefined;
  private quarryDeck: Deck | undefined;
  private isEndangered = false;
  private wasAsked = false;
  /** The door whose key it stands under. */
  private reaching: Door | undefined;
  /** The least ticks to its goal that it has had of late, and since which frame. */
  private readonly progress = { worth: Infinity, frame: 0 };

  constructor(
    private readonly scene: Scene,
    private readonly bot: BaseBot,
    actor: Target,
    private readonly navigator: Navigator,
  ) {
    this.lookout = new Lookout(scene, bot, actor, navigator.observer);
    this.router = new Router(scene, bot, navigator.observer);
    this.helm = new Helm(this.lookout, navigator);
  }

  get hasControl(): boolean {
    const { state } = this.navigator.observer;
    const isFree = this.lookout.isAlert && !state.climbing && !state.rope;
    return isFree && (this.isEndangered || this.helm.isCommitted || this.lookout.deck !== undefined);
  }

  watch(pressed: Readonly<Input>, quarry: Quarry | undefined): void {
    const { lookout, helm, navigator } = this;
    const { follower, observer } = navigator;
    this.scene.look();
    this.quarry = quarry;
    if (this.graph !== observer.graph) this.wish = this.goal = undefined;
    this.graph = observer.graph;
    lookout.look(pressed, helm.isSteering || this.reaching !== undefined, quarry?.sighting);
    const { width, height } = observer.map.profile.body;
    const isTouching = this.reaching?.key?.sighting.touches(
      observer.state.x,
      observer.feet + height / 4,
      width / 2,
      height / 2,
    );
    if (isTouching) this.reaching?.noteTouch(this.bot);
    if (this.crossing?.judge()) this.crossing = undefined;
    if (!lookout.isAlert || (this.crossing && follower.pilot === this.crossing)) {
      this.isEndangered = false;
      return;
    }
    const { body } = lookout;
    const isDue = observer.map.budget.frame % RETHINK.check === 0;
    if (!body.grounded) this.isEndangered &&= helm.isSteering;
    if (isDue && body.grounded && !lookout.deck) this.isEndangered = this.isInDanger();
    if (helm.isSteering || observer.state.climbing || observer.state.rope) return;
    if (this.hasControl && !body.isJumping) follower.abandon();
    else if (isDue && !body.grounded) this.watchFlight();
  }

  headFor(goal: Goal): BotStatus | undefined {
    const { scene, lookout, navigator, helm } = this;
    const { follower, observer } = navigator;
    if (this.crossing?.judge()) this.crossing = undefined;
    this.wasAsked = true;
    if (goal.foothold !== this.goal?.foothold) this.progress.worth = Infinity;
    this.goal = goal;
    const bound = this.deckOfQuarry() ?? goal;
    const start =
      lookout.deck ?? (lookout.isAlert && !lookout.body.grounded && helm.isCommitted ? undefined : follower.here);
    const isPlain = scene.passages.length + scene.decks.length === 0 && !lookout.isAlert;
    if (!start || isPlain || (!(start instanceof Deck) && start.platform.collider.moves))
      return this.hasControl ? this.steer('moving') : undefined;
    this.reaching = undefined;
    const course = this.router.plan(start, bound);
    if (course === 'pending') return this.hasControl ? this.steer('planning') : 'planning';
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
    if (isDocking && this.hasWaitedFor(passage.to)) this.router.shun(passage);
    if (course.keyOf && !passage && apart < THERE) return this.reachFor(course.keyOf);
    if (isDocking && lookout.isAlert) return this.steer('moving', true);
    const isGate = passage?.gate !== undefined;
    if (this.hasControl && !(isGate && apart < THERE))
      return this.steer(!passage && apart < THERE ? 'arrived' : 'moving');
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

  review(status: BotStatus): BotStatus {
    const { wasAsked, goal, helm } = this;
    this.wasAsked = false;
    if (wasAsked) return status;
    // Some behaviours name a goal only from firm ground, and mean the last one meanwhile.
    const goesOn = status === 'moving' || status === 'planning';
    if (!goesOn && this.wish?.itinerary) this.wish = this.goal = this.reaching = undefined;
    if (!this.hasControl || helm.isSteering) return status;
    if (goesOn && goal) this.headFor(goal);
    else this.steer(status);
    this.wasAsked = false;
    return status;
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
    if (Math.abs(base - this.progress.worth) > STAKES.stranded / 4 || base < this.progress.worth - 1)
      Object.assign(this.progress, { worth: base, frame: observer.map.budget.frame });
    const end = passage || goal instanceof Deck ? undefined : goal;
    const spot =
      place instanceof Deck ? { x: passage ? 0 : this.berthOn(place), y: 0 } : (end ?? passage?.gate?.from ?? place);
    return { itinerary, stage, flow, spot, base };
  }

  private ride(wish: Wish, { passage }: Stage, deck: Deck): BotStatus {
    const { quarry, lookout } = this;
    if (passage && this.hasWaitedFor(deck, passage.to)) this.router.shun(passage);
    const isThere = !passage && Math.abs(lookout.body.x - deck.sighting.x - wish.spot.x) < 2 * THERE;
    return this.steer(isThere && quarry && quarry.distance > 0 ? 'arrived' : 'moving');
  }

  /** Where on a deck to stand, from its middle, to be as near to its quarry as it should. */
  private berthOn({ sighting: { x, width } }: Deck): number {
    const { quarry } = this;
    const end = Math.max(0, width / 2 - 0.3);
    const offset = quarry ? quarry.sighting.x - x : 0;
    return clamp(offset - clamp(offset, -(quarry?.distance ?? 0), quarry?.distance ?? 0), -end, end);
  }

  /** The deck that its quarry rides, or has jumped from and not yet come down. */
  private deckOfQuarry(): Deck | undefined {
    if (!this.quarry) return undefined;
    const { x, y, width, grounded } = this.quarry.sighting;
    const floor = this.navigator.observer.graph.lookup.under(x, y)?.y ?? -Infinity;
    const under = this.scene.decks.find(({ isThere, sighting: deck }) => {
      const top = deck.y + deck.height;
      return (
        isThere &&
        Math.abs(x - deck.x) < (width + deck.width) / 2 &&
        top > floor + 0.05 &&
        y > top - 0.3 &&
        y < top + OVER_A_DECK
      );
    });
    const kept = !grounded && floor === -Infinity && this.quarryDeck?.isThere ? this.quarryDeck : undefined;
    this.quarryDeck = under ?? kept;
    return this.quarryDeck;
  }

  private get secondsHeldUp(): number {
    const { budget, profile } = this.scene.map;
    return (budget.frame - this.progress.frame) * profile.tick;
  }

  private hasWaitedFor(...places: Place[]): boolean {
    const rounds = places.map((place) => (place instanceof Deck ? place.track.round * this.scene.map.profile.tick : 0));
    const hasWaited = this.secondsHeldUp > Math.max(LIVE_PATIENCE.platform, 4 * Math.max(...rounds));
    if (hasWaited) this.progress.worth = Infinity;
    return hasWaited;
  }

  /** From the ground under a key, jumps for it if it must. */
  private reachFor(door: Door): BotStatus {
    const { lookout, bot, wish } = this;
    if (this.secondsHeldUp > LIVE_PATIENCE.key) {
      door.record.note(bot, false, DROPPING.failures);
      this.progress.worth = Infinity;
    }
    this.reaching = door;
    if (wish && lookout.isAlert) this.helm.take(Object.assign(wish, { prize: door.key?.sighting }));
    return 'moving';
  }

  private isInDanger(): boolean {
    const { lookout, wish, navigator } = this;
    const { here, failures } = navigator.follower;
    if (lookout.menaces.length === 0 && !lookout.nearDecks.some(({ kind }) => kind === 'solid')) return false;
    const flow = wish?.flow ?? (this.goal && navigator.plan);
    const danger = lookout.dangerAlong(flow, here);
    if (!this.isEndangered || this.secondsHeldUp < LIVE_PATIENCE.heldUp)
      return danger > (this.isEndangered ? 0 : ALARM);
    // It has got nowhere for a while. It puts up with a close shave, and else looks for a way round.
    if (danger <= STAKES.closeShave) return false;
    const blockers = lookout.menaces.filter(({ hunts }) => hunts < 0.5).map(({ threat }) => threat.sighting);
    for (const edge of (here && flow?.wayOf(here)) ?? []) {
      const [left, right] = [Math.min(edge.from.x, edge.to.x), Math.max(edge.from.x, edge.to.x)];
      const isBlocked = blockers.some(
        ({ x, y, width }) =>
          distanceBetween({ x: clamp(x, left, right), y: edge.to.y }, { x, y }) < BLOCKED.within + width / 2,
      );
      if (isBlocked && !failures.surcharges?.has(edge))
        failures.noteMiss(edge, this.scene.map.budget.frame, BLOCKED.misses);
    }
    return true;
  }

  /** A flight of the navigator's is broken off only for something safer. */
  private watchFlight(): void {
    const { lookout, navigator } = this;
    const { units } = navigator.observer.map;
    const { step } = navigator.follower;
    if (lookout.menaces.length === 0 || !step) return;
    const danger = lookout.dangerOfFlight(units.tileX(step.to.x));
    if (danger > STAKES.closeShave) this.helm.take(this.wishOrStay(), danger / 2);
  }
}
