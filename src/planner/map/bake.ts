import { fingerprintOf } from '../../sim/fingerprint.js';
import { fingerprinted } from '../../sim/profile/fingerprinted.js';
import { measureReach } from '../../sim/reach.js';
import type { Foothold } from '../ground/foothold.js';
import { BUILT_IN_MOVES } from '../moves/index.js';
import { readBaked, writeBaked } from './baked/format.js';
import { type Crossing, findCrossings } from './crossings.js';
import { Edge, type Extent, emptyExtent, GRADES, type Layer, type Setting } from './edge.js';
import { exactEdge } from './exact-edges.js';
import type { Graph } from './graph.js';
import { isFromRest } from './rest-edges.js';
import { storeChart } from './store-chart.js';

interface Baked {
  readonly fingerprint: string;
  readonly moves: readonly string[];
  /** A row for each foothold. */
  readonly edges: readonly (readonly StoredEdge[])[];
  /** Since version 2: what is done on each of those edges, and the edges that searches have proved. */
  readonly searched?: {
    readonly did: readonly (readonly number[])[];
    readonly layers: readonly Setting[];
    readonly edges: readonly StoredRun[];
  };
}

type StoredRun = [
  ends: [layer: number, from: number, toLayer: number, to: number],
  facts: Pick<Edge, 'move' | 'did' | 'cost' | 'speedClass' | 'phase'>,
  inputs: [buttons: number, aim: number, ticks: number][],
];

type StoredEdge = [
  to: number,
  proposal: number,
  way: number,
  signature: number,
  move: number,
  grade: number,
  cost: number,
  ...swept: number[],
];

/** Built-in moves that are newer than the first stored bakes. They act only on what those bakes' levels cannot hold. */
const LATER_MOVES = BUILT_IN_MOVES.slice(8);

/** Changes with all that a proof depends on. The reach and the footholds stand for the code that found them. */
function fingerprintOfGraph({ level, rules, planning: { profile, footholds } }: Graph): string {
  return fingerprintOf([
    [level.grid, level.edges, level.killY, level.things],
    { ...fingerprinted(profile), name: '' },
    [rules.weights, rules.tolerance, rules.moves.filter((move) => !LATER_MOVES.includes(move)).length],
    measureReach(profile),
    footholds.all.map(({ x, y }) => [x, y]),
  ]);
}

function storeRuns(layers: readonly Layer[]): StoredRun[] {
  const edges = layers.flatMap(({ outgoing }) =>
    outgoing.flatMap((row) => row?.filter(({ grade }) => grade === 'exact') ?? []),
  );
  return edges.map(({ layer, from, toLayer, to, move, did, cost, speedClass, phase, inputs }) => [
    [layers.indexOf(layer), from.id, layers.indexOf(toLayer), to.id],
    { move, did, cost, speedClass, phase },
    inputs.map(({ buttons, aim, ticks }) => [buttons, aim, ticks]),
  ]);
}

function restoreRuns(graph: Graph, searched: NonNullable<Baked['searched']>): void {
  const { all } = graph.planning.footholds;
  const layers = searched.layers.map((setting) => graph.layers.of(setting));
  for (const [[layer, from, toLayer, to], facts, inputs] of searched.edges) {
    const edge = exactEdge(layers[layer] as Layer, all[from] as Foothold, all[to] as Foothold, facts);
    const held = inputs.map(([buttons, aim, ticks]) => ({ buttons, aim, ticks }));
    graph.layers.add(Object.assign(edge, facts, { toLayer: layers[toLayer], baked: held }));
  }
}

/** The text of a file that holds the edges from rest for the level as it begins, all that searches have proved, and a chart. */
export function bake(graph: Graph): string {
  const outgoing = graph.layers.first.outgoing.map((row) => row?.filter(isFromRest) ?? []);
  const moves = [...new Set(outgoing.flat().map(({ move }) => move))];
  const store = ({ to, proposal, way, signature, move, grade, cost, swept }: Edge): StoredEdge => [
    to.id,
    proposal,
    way,
    signature,
    moves.indexOf(move),
    GRADES.indexOf(grade),
    Math.round(cost * 100) / 100,
    ...swept.filter(Number.isFinite).map((side, i) => (i < 2 ? Math.floor : Math.ceil)(side * 10) / 10),
  ];
  const edges = outgoing.map((row) => row.map(store));
  const layers = graph.layers.all;
  const did = outgoing.map((row) => row.map((edge) => edge.did));
  const searched = { did, layers: layers.map(({ setting }) => setting), edges: storeRuns(layers) };
  let crossings: Crossing[] = [];
  graph.budget.waive(() => {
    crossings = findCrossings(graph);
  });
  const chart = storeChart(graph, crossings);
  return writeBaked({ fingerprint: fingerprintOfGraph(graph), moves, edges, searched, chart });
}

/** Fills a new map's graph from a baked file's text. Says whether it was for this level, profile and options. */
export function loadBaked(graph: Graph, text: string): boolean {
  const { fingerprint, moves, edges, searched } = readBaked(text) as Baked;
  if (fingerprint !== fingerprintOfGraph(graph)) return false;
  const { all } = graph.planning.footholds;
  const layer = graph.layers.first;
  for (const from of [...graph.rest.open(layer).unproposed.keys()]) {
    const restore = ([to, proposal, way, signature, move, grade, cost, ...sides]: StoredEdge, at: number): Edge => {
      const swept = sides.length > 0 ? (sides as Extent) : emptyExtent();
      const named = {
        move: moves[move] as string,
        did: searched?.did[from.id]?.[at] ?? 0,
        grade: GRADES[grade] ?? 'proposed',
      };
      return new Edge(layer, from, all[to] as Foothold, { proposal, way, signature, cost, swept, ...named });
    };
    graph.rest.adopt(layer, from, (edges[from.id] ?? []).map(restore));
  }
  if (searched) {
    restoreRuns(graph, searched);
    graph.isExplored = true;
  }
  return true;
}
