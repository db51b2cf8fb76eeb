import type { Box, Level } from '../../level/level.js';
import { isPresent, type LevelState, UNTOUCHED } from '../../level/level-state.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { TileKind } from '../../level/tile-kind.js';
import { abilitiesOf } from '../../sim/actor/compiled-profile.js';
import type { Profile } from '../../sim/profile/profile.js';
import type { World } from '../../sim/world.js';
import type { Foothold } from '../ground/foothold.js';
import { PlanningContext } from '../planning-context.js';
import { ActionGraph } from './action-graph.js';
import type { Budget } from './budget.js';
import type { Edge, Extent, PlanStep } from './edge.js';
import { withTile } from './edit-tiles.js';
import { Enclosures } from './enclosures.js';
import { Flow } from './flow.js';
import { Places } from './places.js';
import type { Rules, Setting } from './prover.js';
import { inherit } from './repair.js';
import { standInWorld, withClearStart } from './stand-in.js';
import type { UnitConverter } from './units.js';

/** The graphs that are kept for other keys, switches and abilities than the latest. */
const MOST_GRAPHS = 8;
/** The plans that a graph keeps hold about this many footholds in all. */
const PLANNED_FOOTHOLDS = 400_000;
const LEAST_FLOWS = 8;

function extentOf([x, y, width, height]: Box): Extent {
  return [x, y, x + width, y + height];
}

/** One version of the level, and what is known of it. A change of tiles makes a new one. */
export class LevelVersion {
  readonly planning: PlanningContext;
  readonly places: Places;
  readonly enclosures: Enclosures;
  /** For short trials by any actor: whoever uses it restores it first. */
  readonly scratch: World;
  readonly graphs = new Map<string, ActionGraph>();
  /** Whether anything in it moves or crumbles. */
  readonly keepsTime: boolean;

  constructor(
    readonly level: Level,
    profile: Profile,
  ) {
    this.planning = new PlanningContext(withClearStart(level), profile);
    this.places = new Places(this.planning);
    this.enclosures = new Enclosures(level, this.planning.compiled.halfHeight);
    this.scratch = standInWorld(this.planning.level, profile);
    this.keepsTime = this.scratch.geometry.colliders.some((collider) => collider.moves || collider.thing.crumble);
  }
}

/** The inside of a `PlanMap`: all that its bots share. */
export class MapCore {
  private latest: LevelVersion;
  private changes: Extent[] = [];
  private readonly flows = new WeakMap<ActionGraph, Map<number, Flow>>();
  private recent: { level: LevelState; abilities: number; graph: ActionGraph } | undefined;

  constructor(
    public level: Level,
    readonly profile: Profile,
    readonly rules: Rules,
    readonly units: UnitConverter,
    readonly budget: Budget,
    private readonly clock: (() => number) | undefined,
  ) {
    this.latest = new LevelVersion(level, profile);
  }

  /** Changes of tiles are gathered until somebody looks. */
  get version(): LevelVersion {
    if (this.changes.length > 0) this.applyChanges();
    return this.latest;
  }

  /** The level's tick in a host's game. */
  get tick(): number {
    const tick = this.clock ? Math.round(this.clock() / this.profile.tick) : Number.NaN;
    return tick >= 0 && tick < Infinity ? tick : this.budget.frame;
  }

  /** The graph for the level as it begins. */
  get graph(): ActionGraph {
    return this.graphFor(UNTOUCHED, abilitiesOf(this.profile));
  }

  /** A frame ends when an agent comes a second time. Takes the frame in which it last came, and gives this one. */
  checkIn(lastFrame: number): number {
    if (lastFrame === this.budget.frame) this.budget.beginFrame();
    return this.budget.frame;
  }

  setTile(cell: Box, kind: TileKind): void {
    this.level = withTile(this.level, cell, kind);
    this.changes.push(extentOf(cell));
  }

  graphFor(level: LevelState, abilities: number): ActionGraph {
    const { planning, graphs } = this.version;
    const { recent } = this;
    if (recent?.level === level && recent.abilities === abilities) return recent.graph;
    const { signals, unlocked, spent } = level;
    const key = JSON.stringify([abilities, signals, unlocked, spent]);
    let graph = graphs.get(key);
    if (!graph) {
      graph = new ActionGraph(planning, this.rules, { abilities, level: { ...UNTOUCHED, signals, unlocked, spent } });
      const kin = [...graphs.values()].findLast(({ setting }) => setting.abilities === abilities);
      if (kin) inherit(graph, kin, this.differences(kin.setting, graph.setting));
    }
    graphs.delete(key);
    graphs.set(key, graph);
    if (graphs.size > MOST_GRAPHS) graphs.delete(graphs.keys().next().value as string);
    this.recent = { level, abilities, graph };
    return graph;
  }

  /** The ways to a goal, shared by all who head there. */
  planTo(graph: ActionGraph, goal: Foothold): Flow {
    return this.flowOf(graph, goal, 'inward');
  }

  waysFrom(graph: ActionGraph, start: Foothold): Flow {
    return this.flowOf(graph, start, 'outward');
  }

  stepOf(edge: Edge): PlanStep {
    edge.step ??= { move: edge.move, from: this.units.toGame(edge.from), to: this.units.toGame(edge.to) };
    return edge.step;
  }

  private flowOf(graph: ActionGraph, root: Foothold, direction: 'inward' | 'outward'): Flow {
    let flows = this.flows.get(graph);
    if (!flows) {
      flows = new Map();
      this.flows.set(graph, flows);
    }
    const key = direction === 'inward' ? root.id : ~root.id;
    let flow = flows.get(key);
    if (flow) return flow;
    flow = new Flow(graph, root, direction);
    flows.set(key, flow);
    if (flows.size > LEAST_FLOWS + PLANNED_FOOTHOLDS / flow.edges.length)
      flows.delete(flows.keys().next().value as number);
    return flow;
  }

  private differences(one: Setting, other: Setting): Extent[] {
    return this.level.things.flatMap((thing, index) => {
      const isSame =
        isPresent(one.level, thing, index, 0) === isPresent(other.level, thing, index, 0) &&
        one.level.spent.includes(index) === other.level.spent.includes(index);
      return isSame ? [] : [extentOf(sweptBoundsOf(thing))];
    });
  }

  private applyChanges(): void {
    const { latest, changes } = this;
    this.changes = [];
    this.recent = undefined;
    this.latest = new LevelVersion(this.level, this.profile);
    for (const [key, old] of latest.graphs) {
      const graph = new ActionGraph(this.latest.planning, this.rules, old.setting);
      inherit(graph, old, changes);
      this.latest.graphs.set(key, graph);
    }
  }
}
