import { InputError } from '../../level/input-error.js';
import type { Level } from '../../level/level.js';
import { boxOfCell } from '../../level/places.js';
import { TILE_KINDS, type TileKind } from '../../level/tile-kind.js';
import type { Profile } from '../../sim/profile/profile.js';
import { BUILT_IN_MOVES } from '../moves/index.js';
import type { Move } from '../plan-action.js';
import type { Weights } from '../search/trials.js';
import { checkWeights } from '../weights.js';
import { bake, loadBaked } from './bake.js';
import { Budget, type FrameBudget } from './budget.js';
import { MapCore } from './map-core.js';
import { FlowPlan, type Plan } from './plan.js';
import { UnitConverter, type Units, type Vec } from './units.js';

export interface PlanMapOptions {
  /** What every place, size and velocity that you give or get is measured in. `tiles` if absent. */
  readonly units?: Units;
  /** The planning that all of this map's bots together may do in a frame. `{ ticks: 2000 }` if absent. */
  readonly budget?: FrameBudget;
  /**
   * The share, from 0 to 0.5, by which an actor's speed and jump height may differ from the profile's. Routes prefer
   * moves that work all through that range. 0.04 if absent.
   */
  readonly tolerance?: number;
  /** The text that `bake` returned. If it is stale it is ignored, and `baked` says so. */
  readonly baked?: string;
  /** For your own engine: the seconds that the level's moving things have run for. Counted in frames if absent. */
  readonly clock?: () => number;
  /** The moves to plan with, if not the built-in ones. */
  readonly moves?: readonly Move[];
  /** How much each move's time counts: `{ jump: 3 }` makes bots that would rather walk. */
  readonly weights?: Weights;
}

const DEFAULT_BUDGET = { ticks: 2000 };
const DEFAULT_TOLERANCE = 0.04;
const cores = new WeakMap<PlanMap, MapCore>();

export function coreOf(map: PlanMap): MapCore {
  const core = cores.get(map);
  if (!core) throw new InputError('That is not a PlanMap. Make one with new PlanMap(level, profile).');
  return core;
}

/**
 * What bots with one profile know of one level. Make one and give it to them all: they share its proofs, its plans and
 * its budget. It learns as they ask, a slice in each frame, so it needs no call of its own.
 */
export class PlanMap {
  /** What came of the `baked` option. A `stale` file was made for another level, profile or options. */
  readonly baked: 'none' | 'used' | 'stale';

  constructor(
    level: Level,
    readonly profile: Profile,
    options: PlanMapOptions = {},
  ) {
    const { units = 'tiles', budget = DEFAULT_BUDGET, tolerance = DEFAULT_TOLERANCE, baked } = options;
    const { moves = BUILT_IN_MOVES, weights = {} } = options;
    if (!(tolerance >= 0 && tolerance <= 0.5))
      throw new InputError(`tolerance is ${tolerance}, but must be a share from 0 to 0.5.`);
    checkWeights(weights, moves);
    const rules = { moves, weights, tolerance };
    const core = new MapCore(level, profile, rules, new UnitConverter(level, units), new Budget(budget), options.clock);
    cores.set(this, core);
    this.baked = baked === undefined ? 'none' : loadBaked(core, baked) ? 'used' : 'stale';
  }

  /** The level, with every change of `setTile`. */
  get level(): Level {
    return coreOf(this).level;
  }

  /** All the planning done so far, in simulated ticks. */
  get spent(): number {
    return coreOf(this).budget.spent;
  }

  /**
   * The next action toward a goal from everywhere, proved now, whatever the budget. Bots make their own plans, so this is
   * for drawing, or for steering of your own. Undefined if the body cannot stand at the goal or below it.
   */
  addPlan(goal: Vec): Plan | undefined {
    const core = coreOf(this);
    const { places } = core.version;
    const [x, y] = [core.units.tileX(goal?.x), core.units.tileY(goal?.y)];
    const foothold = places.isOpen(x, y) ? places.under(x, y) : undefined;
    if (!foothold) return undefined;
    const flow = core.planTo(core.graph, foothold);
    core.budget.waive((budget) => flow.complete(budget));
    for (const edge of flow.edges) if (edge) core.stepOf(edge);
    return new FlowPlan(core, places, flow);
  }

  /**
   * Tells the map that a tile of your game has changed. Only the graph near it is planned again.
   * `col` and `row` count from the top left, from 0. Says whether that is a cell of the level.
   */
  setTile(col: number, row: number, kind: TileKind): boolean {
    if (!TILE_KINDS.includes(kind))
      throw new InputError(`A tile cannot be ${JSON.stringify(kind)}. Use one of: ${TILE_KINDS.join(', ')}.`);
    const { grid } = this.level;
    const isCell = (at: number, count: number): boolean => Number.isInteger(at) && at >= 0 && at < count;
    if (!isCell(col, grid.cols) || !isCell(row, grid.rows)) return false;
    coreOf(this).setTile(boxOfCell(grid, [col, row]), kind);
    return true;
  }

  /** Proves every action now, behind a loading screen say, so that bots need not wait for any later. */
  build(): this {
    const core = coreOf(this);
    core.budget.waive((budget) => core.graph.complete(budget));
    return this;
  }

  /** Builds the map and returns it as JSON text, to ship with a game and pass as the `baked` option. */
  bake(): string {
    return bake(coreOf(this.build()));
  }
}
