import { simulate } from '../../game/simulate.js';
import { KINDS } from '../../level/kinds.js';
import { abilitiesOf } from '../../sim/actor/compiled-profile.js';
import { LeapPilot } from '../flight/leap-pilot.js';
import type { Foothold } from '../ground/foothold.js';
import type { PlanAction } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import { pilotOf } from './baked/baked-chart.js';
import type { Script, StoredChart, StoredEdge, StoredLeap } from './baked/format.js';
import { type Crossing, scriptOf, standAt } from './crossings.js';
import { type Extent, moveOf } from './edge.js';
import type { Graph } from './graph.js';
import { isFromRest } from './rest-edges.js';

/** A chart of a level's ground, with some edges. */
export function storeTerrain(
  planning: PlanningContext,
  { parts, edges }: Pick<StoredChart['lists'], 'parts' | 'edges'>,
): Omit<StoredChart, 'rules' | 'mayRun'> {
  const { profile, geometry, footholds, arcs } = planning;
  const { things, ...level } = planning.level;
  const { halfHeight, ticks, floorTan, hull, crouched } = planning.compiled;
  const kinds = Object.entries(KINDS).map(([name, { look, needs, figures, ...kind }]) => [name, kind]);
  return {
    level,
    profile,
    abilities: abilitiesOf(profile),
    compiled: { halfHeight, ticks, floorTan, hull: { maxX: hull.maxX }, crouched: { halfHeight: crouched.halfHeight } },
    arcs: { range: arcs.range },
    kinds: Object.fromEntries(kinds),
    lists: {
      things,
      pieces: geometry.colliders.map(({ thingIndex, role, isFixed, moves, restCorners }) => [
        thingIndex,
        role,
        isFixed,
        moves,
        restCorners,
      ]),
      platforms: footholds.platforms.map(({ kind, minX, maxX, collider, hasLedge, footholds }) => [
        kind,
        minX,
        maxX,
        collider.id,
        hasLedge,
        footholds.map(({ x, y, minX, maxX }) => [x, y, minX, maxX]),
      ]),
      parts,
      edges,
    },
  };
}

/** A walk or a climb is flown `plainly`. A leap has its shared parts as texts, and the rest of a `StoredLeap`. */
type How = 'plainly' | Script | { readonly parts: readonly (string | undefined)[]; readonly rest: readonly unknown[] };

/** By an edge's `swept`, which its copies share for as long as its proof holds. So a change of tiles redoes few. */
const flown = new WeakMap<Extent, How | undefined>();

function howToFly(graph: Graph, row: StoredEdge, action: PlanAction): How | undefined {
  const { planning, scratch } = graph;
  const pilot = action.start();
  if (pilot instanceof LeapPilot) {
    const { takeOff, recipe, spot, aimX, airTicks, careful, detour } = pilot.plan;
    const { arcs, doubt, ...from } = takeOff;
    const to = spot && {
      ...spot,
      platform: undefined,
      collider: spot.kind === 'thing' ? { thing: spot.collider.thing } : undefined,
    };
    return {
      parts: [from, recipe, to].map((part) => JSON.stringify(part)),
      rest: [aimX, airTicks, careful, ...(detour ? [detour] : [])],
    };
  }
  const [from, to] = [planning.footholds.all[row[0]], planning.footholds.all[row[1]]] as [Foothold, Foothold];
  if (action.move === 'walk' || action.move === 'climb') {
    standAt(graph, from);
    const { end } = simulate(scratch, { pilot: pilotOf(planning, [], row) });
    if (typeof end !== 'string' && planning.footholds.locate(end.state) === to) return 'plainly';
  }
  // A teleporter's door, or a move of the user's own.
  standAt(graph, from);
  const { end } = simulate(scratch, { pilot });
  return typeof end === 'string' ? undefined : scriptOf(graph, from, end.inputs);
}

/** The first layer of a graph whose edges from rest are all proved, as a bot without the physics needs it. */
export function storeChart(graph: Graph, crossings: readonly Crossing[]): StoredChart {
  const { planning, rules } = graph;
  const parts = new Map<string, number>();
  const partOf = (text: string | undefined): number => {
    if (text !== undefined && !parts.has(text)) parts.set(text, parts.size);
    return text === undefined ? -1 : (parts.get(text) as number);
  };
  const edges: StoredEdge[] = [];
  graph.budget.waive((budget) => {
    for (const edge of graph.layers.first.outgoing.flatMap((row) => row?.filter(isFromRest) ?? [])) {
      const { from, to, grade, cost, swept } = edge;
      const row = [from.id, to.id, moveOf(edge), grade, Math.round(cost * 100) / 100] as const;
      if (grade === 'failed') continue;
      const action = flown.has(swept) ? undefined : graph.rest.actionOf(edge, budget);
      if (action) flown.set(swept, howToFly(graph, row, action));
      const how = flown.get(swept);
      if (how)
        edges.push(
          how === 'plainly'
            ? row
            : [...row, 'inputs' in how ? how : ([...how.parts.map(partOf), ...how.rest] as unknown as StoredLeap)],
        );
    }
  });
  for (const { from, to, move, grade, cost, script } of crossings)
    edges.push([from.id, to.id, move, grade, cost, script]);
  const terrain = storeTerrain(planning, { parts: [...parts.keys()].map((text) => JSON.parse(text)), edges });
  return { ...terrain, rules: { weights: rules.weights, tolerance: rules.tolerance }, mayRun: graph.mayRun };
}
