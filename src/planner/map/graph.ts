import type { Observation } from '../../game/observation.js';
import type { Pilot } from '../../game/pilot.js';
import { type Outcome, playTrials, simulate } from '../../game/simulate.js';
import type { Steps } from '../../game/steps.js';
import type { Level } from '../../level/level.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { standInWorld, startOf } from '../../sim/forge.js';
import { layOut } from '../../sim/things/layout.js';
import type { Snapshot, World } from '../../sim/world.js';
import { THINKING } from '../../tuning/map.js';
import type { Foothold } from '../ground/foothold.js';
import { climb } from '../moves/climb.js';
import { dash } from '../moves/dash.js';
import { leap } from '../moves/leap.js';
import { walk } from '../moves/walk.js';
import type { Move, PlanAction } from '../plan-action.js';
import { PlanningContext, survey } from '../planning-context.js';
import { findAnchors } from '../rope/anchors.js';
import { firstNode, footingOf, lastFooting, type Node, nodeAfter, nodesTo } from '../search/node.js';
import { type ProofStore, Search, type SearchRequest, type SearchStatus } from '../search/search.js';
import type { Budget } from './budget.js';
import { Chart } from './chart.js';
import type { Edge, Extent } from './edge.js';
import { Enclosures } from './enclosures.js';
import { edgeBetween, knownMove } from './exact-edges.js';
import { FootholdLookup } from './foothold-lookup.js';
import { Layers } from './layers.js';
import type { Rules } from './prover.js';
import { Reach } from './reach.js';
import { inheritRuns, twinsOf } from './repair.js';
import { RestEdges } from './rest-edges.js';
import { ArcRecorder, playInSlices } from './slices.js';

/** Setting a search up takes about a tick's time for so many cells of the level. */
const CELLS_PER_TICK = 40;

/** A search on a graph begins at the level's start, with the graph's own moves, unless it says otherwise. */
export interface GraphRequest extends Omit<SearchRequest, 'from'> {
  readonly from?: Node;
  /** False for an actor that takes no keys and works no switches. */
  readonly interacts?: boolean;
}

/** All that is known of one version of a level. Every search, plan and analysis reads it, and adds what it proves. */
export class Graph extends Chart implements ProofStore<Snapshot> {
  readonly level: Level;
  readonly layers: Layers;
  readonly rest: RestEdges;
  readonly reach: Reach;
  /** The rules' moves, and one that takes the edges that are known. */
  readonly moves: readonly Move[];
  /** Whether `build` or a baked file has left nothing to explore. */
  isExplored = false;
  private readonly recalls = new WeakMap<PlanAction['start'], Edge>();
  private readonly made: { start?: Node; scratch?: World; enclosures?: Enclosures } = {};

  constructor(
    readonly planning: PlanningContext,
    readonly rules: Rules,
    readonly budget: Budget,
    private readonly recorder = new ArcRecorder(budget),
  ) {
    super();
    this.level = planning.level;
    this.layers = new Layers(planning, rules);
    this.rest = new RestEdges(this.layers, recorder);
    this.reach = new Reach(this.planning);
    this.mayRun = [walk, leap, climb, dash].every((move) => rules.moves.includes(move));
    this.moves = [knownMove(this.layers, this.recalls), ...rules.moves];
  }

  /** The player at the level's start. Throws an `InputError` if the body does not fit there. */
  get start(): Node {
    if (!this.made.start) {
      this.made.start = this.nodeAt(startOf(this.planning.world), true);
      this.add(this.made.start);
    }
    return this.made.start;
  }

  /** A private world in which nothing is taken or switched. Whoever uses it restores it first. */
  get scratch(): World {
    this.made.scratch ??= standInWorld(this.level, this.planning.profile);
    return this.made.scratch;
  }

  get enclosures(): Enclosures {
    this.made.enclosures ??= new Enclosures(this.planning);
    return this.made.enclosures;
  }

  /** The graph of the level after some changes of tiles. This one serves meanwhile. */
  *after(level: Level, changes: readonly Extent[]): Steps<Graph> {
    const { profile, footholds } = this.planning;
    yield* layOut(level);
    const planning = new PlanningContext(level, profile, yield* survey(level, profile));
    const graph = new Graph(planning, this.rules, this.budget, this.recorder);
    graph.madeLookup = yield* new FootholdLookup(planning).fill();
    const twins = yield* twinsOf(footholds.all, planning.footholds.all);
    yield* graph.rest.inheritFrom(this.rest, twins, changes);
    yield* inheritRuns(graph.layers, this.layers, twins, changes);
    return graph;
  }

  /** Takes in what searches have proved on an earlier graph since it was replaced. */
  *learnFrom(old: Graph): Steps {
    if (old === this) return;
    const twins = yield* twinsOf(old.planning.footholds.all, this.planning.footholds.all);
    yield* inheritRuns(this.layers, old.layers, twins, []);
  }

  /** A node to search from. What follows from it proves nothing about the level's start. */
  nodeAt(moment: Snapshot, isFromStart = false): Node {
    return firstNode(this.planning, moment, this.planning.world.observe(moment), isFromStart);
  }

  search(request: GraphRequest): Search {
    const { from = this.start, moves = this.moves, weights = this.rules.weights } = request;
    return new Search(this.planning, { ...request, from, moves, weights }, from.isFromStart ? this : undefined);
  }

  /** Runs a search of this graph's for about so many ticks, or to its end. */
  run(search: Search, ticks?: number): SearchStatus {
    const { interacts = true, from } = search.request as GraphRequest;
    const before = search.spent;
    const status = playTrials(interacts ? this.planning.world : this.scratch, search.trials(ticks));
    this.budget.spent += search.spent - before;
    if (search.found && from?.isFromStart) this.addRun(search.found, from);
    return status;
  }

  /** A whole search from some moment, in steps. It can be put down in the middle of a trial. */
  *searchInSlices(moment: Snapshot, request: GraphRequest): Steps<Search> {
    const { budget, planning } = this;
    const from = this.nodeAt(moment);
    if (from.state.abilities & Can.grapple) yield* findAnchors(planning);
    const search = this.search({ ...request, from, isReady: (situation) => this.recorder.prepare(situation) });
    const world = request.interacts === false ? this.scratch : planning.world;
    yield (this.level.grid.cols * this.level.grid.rows) / CELLS_PER_TICK;
    for (;;) {
      const trials = search.trials(1);
      let turn = trials.next();
      while (!turn.done) {
        const outcomes: Outcome<Snapshot>[] = [];
        for (const trial of turn.value) {
          outcomes.push(yield* playInSlices(world, trial, budget));
          yield 1;
        }
        turn = trials.next(outcomes);
      }
      if (turn.value !== 'paused') return search;
      yield THINKING.searchStep;
    }
  }

  /** The end of one way to an objective, if a search finds any. */
  findPath(request: GraphRequest, ticks?: number): Node | undefined {
    const search = this.search(request);
    this.run(search, ticks);
    return search.found;
  }

  /** Where a pilot ends, unless it fails or dies. */
  play(from: Node, pilot: Pilot, action?: PlanAction, deaths = 0): Node | undefined {
    const { planning } = this;
    const wants = (thing: number, state: Observation) => from.isFromStart && this.wants(thing, state);
    const { end, ticks, touches } = simulate(planning.world, { from: from.saved, pilot, mayHurt: true, deaths, wants });
    this.budget.spent += ticks;
    for (const [thing, arrival] of touches) this.addTouch(thing, nodeAfter(planning, from, arrival, action));
    return typeof end === 'string' || ticks === 0 ? undefined : nodeAfter(planning, from, end, action);
  }

  wants(thing: number, state: Observation): boolean {
    return this.reach.wants(thing, state);
  }

  recall(from: Node, action: PlanAction): Node | undefined {
    const edge = this.recalls.get(action.start);
    return edge?.start === from ? edge.end : undefined;
  }

  addTouch(thing: number, end: Node): void {
    const { reach } = this;
    if (reach.wants(thing, end.state)) reach.touches.set(thing, end);
    const start = lastFooting(end.parent);
    if (!start) return;
    this.add(start);
    const isWon = this.level.things[thing]?.kind === 'goal' && start.state.deaths === end.state.deaths;
    if (isWon && reach.lacksLink(start, thing)) reach.addLink(edgeBetween(this.layers, start, end), thing);
  }

  /** Takes in a node of a run from the start, and those before it as far back as they are news. */
  add(last: Node): void {
    const news: Node[] = [];
    for (let node = footingOf(last) && last; node && this.isNews(node); node = lastFooting(node.parent))
      news.push(node);
    for (const node of news.reverse()) this.addEdgeTo(node);
  }

  /** Takes in every edge of a run, back to `since` or to its first node. */
  addRun(last: Node, since?: Node): void {
    if (since?.isFromStart) this.add(lastFooting(since) ?? since);
    for (const node of nodesTo(last, since)) if (footingOf(node)) this.addEdgeTo(node);
  }

  private isNews(node: Node): boolean {
    if (!this.layers.of(node.state).firstAt[(node.foothold as Foothold).id]) return true;
    const start = lastFooting(node.parent);
    return start?.state.deaths === node.state.deaths && this.reach.lacksLink(start, this.reach.placeOf(node));
  }

  private addEdgeTo(end: Node): void {
    const [start, to, toLayer] = [lastFooting(end.parent), end.foothold as Foothold, this.layers.of(end.state)];
    const place = end.isFromStart ? this.reach.addNode(end) : undefined;
    if (place) toLayer.firstAt[to.id] ??= end;
    // Dying is no move, and standing still leads nowhere.
    if (start?.state.deaths !== end.state.deaths || (start.foothold === to && this.layers.of(start.state) === toLayer))
      return;
    const edge = edgeBetween(this.layers, start, end);
    const isLink = place && this.reach.lacksLink(start, place);
    if (isLink) this.reach.addLink(edge, place);
    else if (this.layers.hasLike(edge)) return;
    this.layers.add(edge);
  }
}
