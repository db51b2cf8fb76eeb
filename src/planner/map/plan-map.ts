import { finish, type Steps } from '../../game/steps.js';
import { InputError } from '../../level/input-error.js';
import { type Box, type Level, type Thing, thingsOf } from '../../level/level.js';
import { boxOfCell, sweptBoundsOf } from '../../level/places.js';
import type { TileKind } from '../../level/tile-kind.js';
import type { Profile } from '../../sim/profile/profile.js';
import { MENDING_SHARE } from '../../tuning/map.js';
import { budgetOf, type Effort } from '../effort.js';
import { BUILT_IN_MOVES } from '../moves/index.js';
import type { Move } from '../plan-action.js';
import { PlanningContext } from '../planning-context.js';
import { confirmRoute, type RouteResult, routeTo } from '../route.js';
import { checkWeights, type Weights } from '../weights.js';
import { bake, loadBaked } from './bake.js';
import { BotMap, checkMapOptions, isTile, type MapOptions } from './bot-map.js';
import type { Extent, Layer } from './edge.js';
import { withTile } from './edit-tiles.js';
import { explore, seek } from './explore.js';
import { Graph } from './graph.js';
import { FlowPlan, type Plan, stepOf } from './plan.js';
import { dropInheritedRuns, extentOf } from './repair.js';
import { MOST_OPEN } from './rest-edges.js';
import type { Vec } from './units.js';

export interface PlanMapOptions extends MapOptions {
  /**
   * The share, from 0 to 0.5, by which an actor's speed and jump height may differ from the profile's. Routes prefer
   * moves that work all through that range. 0.04 if absent.
   */
  readonly tolerance?: number;
  /** The text that `bake` returned. If it is stale it is ignored, and `baked` says so. */
  readonly baked?: string;
  /** The moves to plan with, if not the built-in ones. */
  readonly moves?: readonly Move[];
  /** How much each move's time counts: `{ jump: 3 }` makes bots that would rather walk. */
  readonly weights?: Weights;
}

const DEFAULT_TOLERANCE = 0.04;
const THINGS_PER_TICK = 10;
/** A chore is dropped once no bot has asked after it for this many frames. */
const FORGOTTEN = 180;

export interface PathOptions {
  /** The search's budget, `normal` if absent. */
  readonly effort?: Effort;
  /** Indices among the level's things, any of which ends the route. The goals if absent. */
  readonly to?: readonly number[];
}

function checkArguments(level: Level, profile: Profile, options: PlanMapOptions): void {
  if (!level?.grid) throw new InputError('That is not a level. Make one with levelFromTiles or loadLevel.');
  if (profile?.tick === undefined)
    throw new InputError('That is not a profile. Make one with parseProfile, or take one of PROFILES.');
  checkMapOptions('a PlanMap', options, 'tolerance', 'baked', 'moves', 'weights');
}

export function checkMap(map: PlanMap): PlanMap {
  if (!(map instanceof PlanMap))
    throw new InputError('That is not a PlanMap. Make one with new PlanMap(level, profile).');
  return map;
}

/**
 * What is known of one level for one profile. Routes, checks and bots are queries on it. Give one to all your bots: they share its proofs, its plans and
 * its budget. It learns as they ask, a slice in each frame, so it needs no call of its own.
 */
export class PlanMap extends BotMap {
  /** What came of the `baked` option. A `stale` file was made for another level, profile or options. */
  readonly baked: 'none' | 'used' | 'stale';

  private edited: Level;
  private latest: Graph;
  /** The calls of `setTile` that `edited` lacks, and the places that no repair has taken up. */
  private readonly edits: [where: Box, edit: (level: Level) => Level][] = [];
  private readonly changes: Extent[] = [];
  private mending: Steps | undefined;
  /** @internal Searches that go on while their bots do something else, by what they are for. */
  readonly chores = new Map<string, { readonly work: Steps; askedAt: number }>();

  constructor(level: Level, profile: Profile, options: PlanMapOptions = {}) {
    checkArguments(level, profile, options);
    super(level, profile, options);
    const { tolerance = DEFAULT_TOLERANCE, baked } = options;
    const { moves = BUILT_IN_MOVES, weights = {} } = options;
    if (!(tolerance >= 0 && tolerance <= 0.5))
      throw new InputError(`tolerance is ${tolerance}, but must be a share from 0 to 0.5.`);
    checkWeights(weights, moves);
    this.edited = level;
    this.latest = new Graph(new PlanningContext(level, profile), { moves, weights, tolerance }, this.budget);
    this.baked = baked === undefined ? 'none' : loadBaked(this.latest, baked) ? 'used' : 'stale';
  }

  /** The level, with every change of `setTile`. */
  get level(): Level {
    finish(this.applyEdits());
    return this.edited;
  }

  /** @internal What bots steer by. After a change of tiles it is the old one, until the new one is whole. */
  get graph(): Graph {
    return this.latest;
  }

  /** @internal The same with every change, whatever the budget. */
  settle(): Graph {
    if (this.isBehind) this.budget.waive(() => this.mend());
    return this.latest;
  }

  /** @internal Called for each new bot. Until the first frame has ended, the game is taken to be loading. */
  prepare(): void {
    if (this.budget.frame === 0) void this.settle().lookup;
  }

  /** @internal */
  override get isBehind(): boolean {
    return this.mending !== undefined || this.edits.length + this.changes.length > 0;
  }

  /** @internal */
  protected override catchUp(): void {
    const { budget, chores } = this;
    if (this.isBehind) budget.share(() => this.mend(), MENDING_SHARE);
    if (!this.isBehind && this.latest.rest.hasStale) budget.share(() => this.latest.rest.review(budget));
    for (const [name, { work, askedAt }] of chores)
      if (budget.frame - askedAt > FORGOTTEN || budget.share(() => budget.advance(work))) chores.delete(name);
  }

  private mend(): void {
    while (this.isBehind) {
      this.mending ??= this.repair();
      if (!this.budget.advance(this.mending)) return;
      this.mending = undefined;
    }
  }

  private *applyEdits(): Steps {
    for (let edit = this.edits.shift(); edit; edit = this.edits.shift()) {
      this.edited = edit[1](this.edited);
      this.changes.push(extentOf(edit[0]));
      yield this.edited.things.length / THINGS_PER_TICK;
    }
  }

  private *repair(): Steps {
    yield* this.applyEdits();
    this.latest = yield* this.latest.after(this.edited, this.changes.splice(0));
  }

  /** One route from the level's start, in tiles, replayed in a new world. What an earlier call proved is not searched again. */
  findPath({ effort = 'normal', to = thingsOf(this.level, 'goal') }: PathOptions = {}): RouteResult {
    const graph = this.settle();
    const { level, spent: before } = this;
    const stray = to.find((thing) => !level.things[thing]);
    if (stray !== undefined) throw new InputError(`${level.name} has no thing ${stray}.`);
    const known = [...graph.reach.touches].find(
      ([thing, { state }]) => to.includes(thing) && state.hits + state.deaths === 0,
    );
    const search = graph.search({ until: 'any', things: to, budget: budgetOf(graph.planning, effort) });
    if (!known && to.length > 0) this.budget.waive(() => graph.run(search));
    const [[thing, end] = []] = known ? [known] : search.goals.touched;
    if (thing === undefined || !end) return { status: 'not-found', spent: this.spent - before };
    const route = routeTo(graph.planning, end);
    confirmRoute(graph.planning, route, thing);
    return { status: 'found', thing, route, spent: this.spent - before };
  }

  /**
   * The next action toward a goal from everywhere, proved now, whatever the budget. Bots make their own plans, so this is
   * for drawing, or for steering of your own. Undefined if the body cannot stand at the goal or below it.
   */
  addPlan(goal: Vec): Plan | undefined {
    const [graph, units] = [this.settle(), this.units];
    const foothold = this.footholdUnder(goal);
    if (!foothold) return undefined;
    this.budget.waive((budget) => graph.rest.review(budget));
    if (!graph.isExplored) seek(graph, foothold);
    for (const layer of graph.layers.all.slice(0, MOST_OPEN)) graph.rest.open(layer);
    const flow = graph.flow(graph.layers.first, foothold, 'changing');
    this.budget.waive((budget) => graph.rest.completeFlow(flow, budget));
    for (const edge of flow.edges) if (edge) stepOf(edge, units);
    return new FlowPlan(graph, units, flow);
  }

  /**
   * Tells the map that a tile of your game has changed. Only the graph near it is planned again, within the budget.
   * `col` and `row` count from the top left, from 0. Says whether that is a cell of the level.
   */
  override setTile(col: number, row: number, kind: TileKind): boolean {
    if (!isTile(this.edited, col, row, kind)) return false;
    const cell = boxOfCell(this.edited.grid, [col, row]);
    this.edits.push([cell, (level) => withTile(level, cell, kind)]);
    return true;
  }

  /** @internal Takes a thing out of the level, as when the game reports it instead. */
  override drop(thing: Thing): void {
    this.edits.push([
      sweptBoundsOf(thing),
      (level) => ({ ...level, things: level.things.filter((other) => other !== thing) }),
    ]);
  }

  /** Proves every action now, behind a loading screen say, so that bots need not wait for any later. */
  build(): this {
    const graph = this.settle();
    const complete = (layer: Layer) => this.budget.waive((budget) => graph.rest.complete(layer, budget));
    complete(graph.layers.first);
    if (graph.isExplored) return this;
    graph.isExplored = true;
    dropInheritedRuns(graph.layers);
    explore(graph);
    for (const layer of graph.layers.all.slice(0, MOST_OPEN)) complete(layer);
    return this;
  }

  /** Builds the map and returns it as JSON text, to ship with a game and pass as the `baked` option or to a `BakedMap`. */
  bake(): string {
    return bake(this.build().graph);
  }
}
