import { simulate } from '../../game/simulate.js';
import { KINDS } from '../../level/kinds.js';
import { abilitiesOf } from '../../sim/actor/compiled-profile.js';
import { LeapPilot } from '../flight/leap-pilot.js';
import type { PlanAction } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import { pilotOf } from './baked/baked-chart.js';
import type { StoredChart, StoredEdge, StoredLeap } from './baked/format.js';
import { type Crossing, scriptOf, standAt } from './crossings.js';
import { type Edge, moveOf } from './edge.js';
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

/** The first layer of a graph whose edges from rest are all proved, as a bot without the physics needs it. */
export function storeChart(graph: Graph, crossings: readonly Crossing[]): StoredChart {
  const { planning, rules, scratch } = graph;
  const parts = new Map<string, number>();
  const partOf = (part: object): number => {
    const text = JSON.stringify(part);
    if (!parts.has(text)) parts.set(text, parts.size);
    return parts.get(text) as number;
  };

  function storeLeap({ takeOff, recipe, spot, aimX, airTicks, careful, detour }: LeapPilot['plan']): StoredLeap {
    const { arcs, doubt, ...from } = takeOff;
    const to = spot && {
      ...spot,
      platform: undefined,
      collider: spot.kind === 'thing' ? { thing: spot.collider.thing } : undefined,
    };
    const leap = [partOf(from), partOf(recipe), to ? partOf(to) : -1, aimX, airTicks, careful] as const;
    return detour ? [...leap, detour] : leap;
  }

  function store(edge: Edge, action: PlanAction): StoredEdge | undefined {
    const { from, to, grade, cost } = edge;
    const row = [from.id, to.id, moveOf(edge), grade, Math.round(cost * 100) / 100] as const;
    const pilot = action.start();
    if (pilot instanceof LeapPilot) return [...row, storeLeap(pilot.plan)];
    if (edge.move === 'walk' || edge.move === 'climb') {
      standAt(graph, from);
      const { end } = simulate(scratch, { pilot: pilotOf(planning, [], row) });
      if (typeof end !== 'string' && planning.footholds.locate(end.state) === to) return row;
    }
    // A teleporter's door, or a move of the user's own.
    standAt(graph, from);
    const { end } = simulate(scratch, { pilot });
    return typeof end === 'string' ? undefined : [...row, scriptOf(graph, from, end.inputs)];
  }

  const edges: StoredEdge[] = [];
  graph.budget.waive((budget) => {
    for (const edge of graph.layers.first.outgoing.flatMap((row) => row?.filter(isFromRest) ?? [])) {
      const action = edge.grade !== 'failed' && graph.rest.actionOf(edge, budget);
      const row = action && store(edge, action);
      if (row) edges.push(row);
    }
  });
  for (const { from, to, move, grade, cost, script } of crossings)
    edges.push([from.id, to.id, move, grade, cost, script]);
  const terrain = storeTerrain(planning, { parts: [...parts.keys()].map((text) => JSON.parse(text)), edges });
  return { ...terrain, rules: { weights: rules.weights, tolerance: rules.tolerance }, mayRun: graph.mayRun };
}
