import { InputError } from '../../level/input-error.js';
import { type Level, type Thing, thingsOf } from '../../level/level.js';
import { boxOfCell, sweptBoundsOf } from '../../level/places.js';
import { TILE_KINDS, type TileKind } from '../../level/tile-kind.js';
import type { Profile } from '../../sim/profile/profile.js';
import { budgetOf, type Effort } from '../effort.js';
import { BUILT_IN_MOVES } from '../moves/index.js';
import type { Move } from '../plan-action.js';
import { confirmRoute, type RouteResult, routeTo } from '../route.js';
import { checkWeights, type Weights } from '../weights.js';
import { bake, loadBaked } from './bake.js';
import { BotMap, type MapOptions } from './bot-map.js';
import type { Extent, Layer } from './edge.js';
import { withTile } from './edit-tiles.js';
import { explore, seek } from './explore.js';
import { Graph } from './graph.js';
import { FlowPlan, type Plan, stepOf } from './plan.js';
import { extentOf } from './repair.js';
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
export interface PathOptions {
  /** The search's budget, `normal` if absent. */
  readonly effort?: Effort;
  /** Indices among the level's things, any of which ends the route. The goals if absent. */
  readonly to?: readonly number[];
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
  private changes: Extent[] = [];

  constructor(level: Level, profile: Profile, options: PlanMapOptions = {}) {
    super(level, profile, options);
    const { tolerance = DEFAULT_TOLERANCE, baked } = options;
    const { moves = BUILT_IN_MOVES, weights = {} } = options;
    if (!(tolerance >= 0 && tolerance <= 0.5))
      throw new InputError(`tolerance is ${tolerance}, but must be a share from 0 to 0.5.`);
    checkWeights(weights, moves);
    this.edited = level;
    this.latest = new Graph(level, profile, { moves, weights, tolerance }, this.budget);
    this.baked = baked === undefined ? 'none' : loadBaked(this.latest, baked) ? 'used' : 'stale';
  }

  /** The level, with every change of `setTile`. */
  get level(): Level {
    return this.edited;
  }

  /** @internal Changes of tiles are gathered until somebody looks. */
  get graph(): Graph {
    if (this.changes.length > 0) this.latest = this.latest.after(this.edited, this.changes.splice(0));
    return this.latest;
  }

  /** One route from the level's start, in tiles, replayed in a new world. What an earlier call proved is not searched again. */
  findPath({ effort = 'normal', to = thingsOf(this.level, 'goal') }: PathOptions = {}): RouteResult {
    const { graph, level, spent: before } = this;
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
    const { graph, units } = this;
    const [x, y] = [units.tileX(goal?.x), units.tileY(goal?.y)];
    const foothold = graph.lookup.isOpen(x, y) ? graph.lookup.under(x, y) : undefined;
    if (!foothold) return undefined;
    if (!graph.isExplored) seek(graph, foothold);
    for (const layer of graph.layers.all.slice(0, MOST_OPEN)) graph.rest.open(layer);
    const flow = graph.flow(graph.layers.first, foothold, 'changing');
    this.budget.waive((budget) => graph.rest.completeFlow(flow, budget));
    for (const edge of flow.edges) if (edge) stepOf(edge, units);
    return new FlowPlan(graph, units, flow);
  }

  /**
   * Tells the map that a tile of your game has changed. Only the graph near it is planned again.
   * `col` and `row` count from the top left, from 0. Says whether that is a cell of the level.
   */
  override setTile(col: number, row: number, kind: TileKind): boolean {
    if (!TILE_KINDS.includes(kind))
      throw new InputError(`A tile cannot be ${JSON.stringify(kind)}. Use one of: ${TILE_KINDS.join(', ')}.`);
    const { grid } = this.level;
    const isCell = (at: number, count: number): boolean => Number.isInteger(at) && at >= 0 && at < count;
    if (!isCell(col, grid.cols) || !isCell(row, grid.rows)) return false;
    const cell = boxOfCell(grid, [col, row]);
    this.edited = withTile(this.edited, cell, kind);
    this.changes.push(extentOf(cell));
    return true;
  }

  /** @internal Takes a thing out of the level, as when the game reports it instead. */
  override drop(thing: Thing): void {
    this.edited = { ...this.edited, things: this.edited.things.filter((other) => other !== thing) };
    this.changes.push(extentOf(sweptBoundsOf(thing)));
  }

  /** Proves every action now, behind a loading screen say, so that bots need not wait for any later. */
  build(): this {
    const { graph } = this;
    const complete = (layer: Layer) => this.budget.waive((budget) => graph.rest.complete(layer, budget));
    complete(graph.layers.first);
    if (graph.isExplored) return this;
    graph.isExplored = true;
    explore(graph);
    for (const layer of graph.layers.all.slice(0, MOST_OPEN)) complete(layer);
    return this;
  }

  /** Builds the map and returns it as JSON text, to ship with a game and pass as the `baked` option. */
  bake(): string {
    return bake(this.build().graph);
  }
}
