import type { Foothold } from '../../planner/ground/foothold.js';
import type { Flow } from '../../planner/map/flow.js';
import { PASSAGE_COSTS } from '../../tuning/live.js';
import { distanceBetween } from '../goal.js';
import type { Observer } from '../observer.js';
import { Deck } from './deck.js';
import type { Door } from './door.js';
import type { Gate } from './gate.js';
import type { Link } from './link.js';

export type Place = Foothold | Deck;

/** A way that the map does not have: on to a deck, off one, or through a gate. */
export interface Passage {
  readonly from: Place;
  readonly to: Place;
  /** In ticks. */
  readonly cost: number;
  readonly gate?: Gate;
  readonly owner?: Link | Door;
}

/** A place on the way, the ticks from there to the goal, and what to take there. The goal has no passage. */
export interface Stage {
  readonly place: Place;
  readonly worth: number;
  readonly passage?: Passage;
  /** The ways to it, if it is a foothold. */
  readonly flow?: Flow;
}

/** Says whether a search may yet find a way between two footholds that the map does not join. */
export type Hope = (from: Foothold, to: Foothold) => boolean;

/** A plan whose stretches prove to be no good is made again, so many times in one call. */
const MOST_REPLANS = 4;
const WEIGHED_PER_TICK = 30;

/** The way to a goal by the map's own plans and the passages between them. */
export class Itinerary {
  private readonly stages: Stage[] = [];

  private constructor(
    private readonly start: Place,
    private readonly hope: Hope | undefined,
  ) {}

  /** Undefined if there is none. With `hope`, stretches that only a search could find count too, as very dear. */
  static plan(
    observer: Observer,
    start: Place,
    goal: Place,
    passages: readonly Passage[],
    hope?: Hope,
  ): Itinerary | 'pending' | undefined {
    for (let round = 0; round < MOST_REPLANS; round++) {
      const itinerary = new Itinerary(start, hope);
      if (!itinerary.spread(observer, goal, passages)) return 'pending';
      if (!itinerary.nextFrom(start)) return undefined;
      const answer = itinerary.confirm(observer);
      if (answer !== 'no') return answer === 'yes' ? itinerary : answer;
    }
    return 'pending';
  }

  /** The passages that it takes, in order. */
  get passages(): Passage[] {
    const taken: Passage[] = [];
    let passage = this.nextFrom(this.start)?.passage;
    for (; passage && !taken.includes(passage); passage = this.nextFrom(passage.to)?.passage) taken.push(passage);
    return taken;
  }

  /** The stage to make for from a place. */
  nextFrom(place: Place): Stage | undefined {
    let [best, least]: [Stage | undefined, number] = [undefined, Infinity];
    for (const stage of this.stages) {
      const worth = this.through(place, stage);
      if (worth < least) [best, least] = [stage, worth];
    }
    return best;
  }

  /** The ticks from a place to the goal, leaving one stage out of account. */
  worthAt(place: Place, without?: Stage): number {
    let least = Infinity;
    for (const stage of this.stages) if (stage !== without) least = Math.min(least, this.through(place, stage));
    return least;
  }

  private through(from: Place, { place, worth, flow }: Stage): number {
    if (from instanceof Deck || place instanceof Deck) return from === place ? worth : Infinity;
    const known = flow?.costs[from.id] ?? Infinity;
    if (known < Infinity || !this.hope?.(from, place)) return worth + known;
    // What can be searched for from here is, before any trip that may be one-way.
    const distance = from === this.start ? 0 : 1 + distanceBetween(from, place);
    return worth + PASSAGE_COSTS.unknown + PASSAGE_COSTS.unknownTile * distance;
  }

  /** Dijkstra's algorithm over the passages, from the goal back, as far as the start needs. */
  private spread({ graph, layer, map: { budget } }: Observer, goal: Place, passages: readonly Passage[]): boolean {
    const waiting = new Map(passages.map((passage) => [passage, Infinity]));
    let next: Omit<Stage, 'flow'> | undefined = { place: goal, worth: 0 };
    for (let best = Infinity; next && next.worth < best; ) {
      const { place, passage }: Omit<Stage, 'flow'> = next;
      const flow: Flow | undefined = place instanceof Deck ? undefined : graph.flow(layer, place, 'inward');
      if (flow && !flow.refresh(budget)) return false;
      const stage: Stage = { ...next, flow };
      this.stages.push(stage);
      if (passage) waiting.delete(passage);
      best = Math.min(best, this.through(this.start, stage));
      budget.spent += waiting.size / WEIGHED_PER_TICK;
      next = undefined;
      for (const [other, known] of waiting) {
        const worth = Math.min(known, other.cost + this.through(other.to, stage));
        waiting.set(other, worth);
        if (worth < (next?.worth ?? Infinity)) next = { place: other.from, worth, passage: other };
      }
    }
    return true;
  }

  /** Proves each stretch, so that no bot takes a one-way passage toward a guess. */
  private confirm({ map: { budget } }: Observer): 'yes' | 'no' | 'pending' {
    const starts = [this.start, ...this.passages.map(({ to }) => to)];
    for (const [from, stage] of starts.map((each) => [each, this.nextFrom(each)] as const)) {
      if (from instanceof Deck || !stage?.flow || stage.flow.costs[from.id] === Infinity) continue;
      const answer = stage.flow.confirm(from, budget);
      if (answer !== 'yes') return answer;
    }
    return 'yes';
  }
}
