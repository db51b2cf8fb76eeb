import type { Pilot } from '../../../game/pilot.js';
import type { Steps } from '../../../game/steps.js';
import type { Level, Thing } from '../../../level/level.js';
import { UNTOUCHED } from '../../../level/level-state.js';
import { boundsOf, rangeOf } from '../../../level/places.js';
import type { Collider } from '../../../sim/things/collider.js';
import { SLICE } from '../../../tuning/map.js';
import { LeapPilot, type LeapPlan } from '../../flight/leap-pilot.js';
import type { Foothold, Scenery } from '../../ground/foothold.js';
import { Footholds } from '../../ground/footholds.js';
import type { Terrain } from '../../ground/terrain.js';
import { climbPilot } from '../../moves/climb.js';
import { walkTo } from '../../moves/walk.js';
import { Steering } from '../../steering.js';
import { Chart } from '../chart.js';
import { Edge, emptyExtent, type Layer } from '../edge.js';
import type { EdgeSource } from '../flow.js';
import { FootholdLookup } from '../foothold-lookup.js';
import { ColumnIndex } from './column-index.js';
import type { StoredChart, StoredEdge } from './format.js';
import { scriptPilot } from './script-pilot.js';

export function pilotOf(terrain: Terrain, parts: readonly object[], [from, to, move, , cost, how]: StoredEdge): Pilot {
  const [start, end] = [from, to].map((id) => terrain.footholds.all[id]) as [Foothold, Foothold];
  if (!how)
    return move === 'walk'
      ? walkTo(terrain, end, cost).start()
      : climbPilot(terrain, (end.platform.kind === 'ladder' ? end : start).x, end);
  if ('inputs' in how) return scriptPilot(terrain, start, how);
  const [takeOff, recipe, spot, aimX, airTicks, careful, detour] = how;
  const shared = { takeOff: parts[takeOff], recipe: parts[recipe], spot: parts[spot] };
  return new LeapPilot(terrain, { ...shared, aimX, airTicks, careful, detour, settleAt: start, drift: 0 } as LeapPlan);
}

/** Its pieces are plain data with no methods, and stay where they begin. */
function* sceneryOf(level: Level, { lists, kinds }: StoredChart): Steps<Scenery> {
  const colliders: Collider[] = [];
  for (const [thingIndex, role, isFixed, moves, polygon] of lists.pieces) {
    const [minX, minY, width, height] = boundsOf({ polygon });
    const thing: Thing = level.things[thingIndex] ?? { kind: 'solid', polygon };
    const [xs, ys] = [0, 1].map((axis) => polygon.map((corner) => corner[axis])) as [number[], number[]];
    const isBox = xs.length === 4 && new Set(xs).size + new Set(ys).size === 4;
    const shape = { xs, ys, isBox, minX, minY, maxX: minX + width, maxY: minY + height };
    const facts = { id: colliders.length, thingIndex, thing, role, isFixed, moves, isEdge: thingIndex < 0 };
    if (colliders.push({ ...shape, ...facts, kind: kinds[thing.kind] } as Collider) % 16 === 0) yield 16;
  }
  const index = new ColumnIndex(colliders, ({ moves, thing, minX, minY, maxX, maxY }) => {
    const [x, y, width, height] = moves ? rangeOf(level, thing) : [minX, minY, maxX - minX, maxY - minY];
    return [x, y, x + width, y + height];
  });
  yield colliders.length / 4;
  return { level, colliders, search: (...box) => index.within(...box), shiftOf: () => [0, 0] };
}

/** A graph that was proved elsewhere, for the level as it begins. */
export class BakedChart extends Chart {
  readonly level: Level;
  readonly layers: EdgeSource['layers'];
  readonly rest: EdgeSource;
  readonly rules: StoredChart['rules'];

  private constructor(
    readonly planning: Terrain,
    { abilities, rules, mayRun }: StoredChart,
  ) {
    super();
    const list = () => planning.footholds.all.map((): Edge[] => []);
    const setting = { level: UNTOUCHED, abilities };
    const first = { setting, outgoing: list(), incoming: list(), next: new Set() } as Layer;
    this.level = planning.level;
    this.rules = rules;
    this.mayRun = mayRun;
    this.layers = { planning, version: 0, retractions: 0, first, of: () => first };
    this.rest = {
      layers: this.layers,
      propose: () => true,
      prove: () => true,
      actionOf: (edge) => edge.action,
      demote() {},
    };
  }

  static *read(stored: StoredChart): Steps<BakedChart> {
    const { profile, lists, arcs } = stored;
    const level = { ...stored.level, things: lists.things };
    const geometry = yield* sceneryOf(level, stored);
    const compiled = { ...stored.compiled, profile };
    const stretches = lists.platforms.map(([kind, minX, maxX, piece, hasLedge, stands]) => ({
      ...{ kind, minX, maxX, hasLedge, collider: geometry.colliders[piece] as Collider },
      stands: stands.map(([x, y, minX, maxX]) => ({ x, y, minX, maxX })),
    }));
    const footholds = new Footholds(geometry, compiled, stretches, ColumnIndex);
    const terrain = {
      level,
      profile,
      geometry,
      compiled,
      footholds,
      arcs,
      steering: new Steering(profile, profile.tick),
    };
    const chart = new BakedChart(terrain, stored);
    yield footholds.all.length / 4;
    chart.madeLookup = yield* new FootholdLookup(terrain).fill();
    const { first } = chart.layers;
    for (const [at, row] of lists.edges.entries()) {
      const [from, to, move, grade, cost] = row;
      const [start, end] = [footholds.all[from], footholds.all[to]] as [Foothold, Foothold];
      const edge = new Edge(first, start, end, {
        proposal: 0,
        way: 0,
        signature: 0,
        did: 0,
        swept: emptyExtent(),
        move,
        grade,
        cost,
      });
      edge.action = { move, ticks: cost, x: end.x, y: end.y, start: () => pilotOf(terrain, lists.parts, row) };
      edge.isScripted = 'inputs' in (row[5] ?? {});
      first.outgoing[from]?.push(edge);
      first.incoming[to]?.push(edge);
      if (at % SLICE.items === 0) yield SLICE.items / 4;
    }
    return chart;
  }
}
