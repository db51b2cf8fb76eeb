import type { LevelState } from '../../level/level-state.js';
import { UNTOUCHED } from '../../level/level-state.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import type { BotMap } from '../../planner/map/bot-map.js';
import type { Chart } from '../../planner/map/chart.js';
import type { Vec } from '../../planner/map/units.js';
import { FORESIGHT, PASSAGE_COSTS } from '../../tuning/live.js';
import { Claims } from './claims.js';
import type { Deck } from './deck.js';
import { type Docks, findDocks } from './docks.js';
import type { Door } from './door.js';
import type { Passage } from './itinerary.js';
import type { Link } from './link.js';
import { Terrain } from './terrain.js';
import type { Threat } from './threat.js';

/** A deck's docks are looked for again after at least so many frames. */
const SURVEY_FRAMES = 30;
const SLOWEST = 0.02;

interface Survey {
  docks?: Docks;
  /** Whether they were found with all the stops that are known. A change of tiles alone leaves it so. */
  isSettled?: boolean;
  work?: Generator<void, Docks>;
  /** What was known when it last began. */
  stops: number;
  graph?: Chart;
  frame: number;
}

/** All that a game has reported, as the bots of one map share it. It is looked at once in a frame. */
export class Scene {
  readonly decks: Deck[] = [];
  readonly doors: Door[] = [];
  readonly threats: Threat[] = [];
  readonly links: Link[] = [];
  readonly claims: Claims;
  /** The steps for which things are foreseen. */
  readonly steps: number;
  private frame = -1;
  private readonly surveys = new WeakMap<Deck, Survey>();
  private terrains: Terrain[] = [];
  private listed: { graph: Chart; passages: Passage[] } | undefined;

  constructor(readonly map: BotMap) {
    this.claims = new Claims(map);
    this.steps = Math.ceil(FORESIGHT.all / map.profile.tick);
  }

  /** Whether more ways may yet come of watching its decks. */
  get isLearning(): boolean {
    return this.decks.some((deck) => {
      const survey = this.surveys.get(deck);
      return deck.isLearning || (deck.isInService && !survey?.isSettled);
    });
  }

  /** The same list for as long as nothing in it changes. */
  get passages(): readonly Passage[] {
    const { graph } = this.map;
    if (this.listed?.graph !== graph) this.listed = { graph, passages: this.list(graph) };
    return this.listed.passages;
  }

  noteChange(): void {
    this.listed = undefined;
  }

  look(): void {
    const { budget } = this.map;
    if (this.frame === budget.frame) return;
    this.frame = budget.frame;
    for (const door of this.doors) if (door.follow()) this.noteChange();
    for (const threat of this.threats) threat.follow();
    for (const deck of this.decks) {
      const { isInService } = deck;
      deck.follow();
      if (deck.isInService !== isInService) this.noteChange();
    }
    if (this.decks.length > 0) budget.share(() => this.survey());
  }

  terrainFor(state: LevelState): Terrain {
    const { graph, profile, budget } = this.map;
    const known = this.terrains.find((each) => each.level === graph.level && each.state === state);
    if (known) return known;
    const terrain = new Terrain(graph.level, state, profile, this.steps, budget);
    this.terrains = [terrain, ...this.terrains.slice(0, 1)];
    return terrain;
  }

  private survey(): void {
    const { map, decks, frame } = this;
    const stops = decks.reduce((sum, deck) => sum + deck.stops.length, 0);
    // Each has its turn at being first.
    for (let i = 0; i < decks.length; i++) {
      const deck = decks[(i + frame) % decks.length] as Deck;
      const survey = this.surveys.get(deck) ?? { stops: 0, frame: -Infinity };
      this.surveys.set(deck, survey);
      if (survey.stops !== stops) survey.isSettled = false;
      const isStale = survey.stops !== stops || survey.graph !== map.graph;
      if (deck.stops.length > 0 && !survey.work && isStale && frame - survey.frame >= SURVEY_FRAMES)
        Object.assign(survey, {
          stops,
          graph: map.graph,
          work: findDocks(deck, [...decks], map, this.terrainFor(UNTOUCHED)),
        });
      while (survey.work && map.budget.hasRoom) {
        const turn = survey.work.next();
        if (!turn.done) continue;
        Object.assign(survey, { docks: turn.value, work: undefined, frame, isSettled: survey.stops === stops });
        this.noteChange();
      }
    }
  }

  private list({ lookup }: Chart): Passage[] {
    const groundAt = ({ x, y }: Vec): Foothold | undefined => (lookup.isOpen(x, y) ? lookup.under(x, y) : undefined);
    const passages: (Omit<Passage, 'from' | 'to'> & Partial<Passage>)[] = [];
    for (const owner of [...this.links, ...this.doors.filter(({ isOpen }) => !isOpen)])
      for (const gate of 'gates' in owner ? owner.gates : [owner])
        passages.push({ from: groundAt(gate.from), to: groundAt(gate.to), cost: gate.cost, gate, owner });
    const decks = this.decks.filter(({ isInService }) => isInService);
    for (const deck of decks) {
      const { on = [], off = [], next = [] } = this.surveys.get(deck)?.docks ?? {};
      const { range, topSpeed } = deck.track;
      const ride = Math.hypot(range[2] - range[0], range[3] - range[1]) / Math.max(SLOWEST, topSpeed);
      const { wait } = PASSAGE_COSTS;
      for (const dock of on) passages.push({ from: groundAt(dock), to: deck, cost: wait + ride });
      for (const dock of off) passages.push({ from: deck, to: groundAt(dock), cost: wait });
      for (const to of next) if (decks.includes(to)) passages.push({ from: deck, to, cost: wait + ride });
    }
    return passages.filter((passage): passage is Passage => passage.from !== undefined && passage.to !== undefined);
  }
}
