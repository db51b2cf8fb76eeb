import { checkVersion } from '../../formats/check-version.js';
import { isRecord, parseJson } from '../../formats/parse-json.js';
import { InputError } from '../../level/input-error.js';
import { fingerprintOf } from '../../sim/fingerprint.js';
import { fingerprinted } from '../../sim/profile/fingerprinted.js';
import { measureReach } from '../../sim/reach.js';
import type { Foothold } from '../ground/foothold.js';
import { Edge, type Extent, emptyExtent, GRADES } from './edge.js';
import type { MapCore } from './map-core.js';

const FORMAT = 'foothold-plan-map';
const VERSION = 1;
const FILE = 'the baked map';

interface Baked {
  readonly fingerprint: string;
  readonly checksum: string;
  readonly moves: readonly string[];
  /** A row for each foothold. */
  readonly edges: readonly (readonly StoredEdge[])[];
}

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

/** Changes with all that a proof depends on. The reach and the footholds stand for the code that found them. */
function fingerprintOfCore({ level, profile, rules, version }: MapCore): string {
  return fingerprintOf([
    [level.grid, level.edges, level.killY, level.things],
    { ...fingerprinted(profile), name: '' },
    [rules.weights, rules.tolerance, rules.moves.length],
    measureReach(profile),
    version.planning.footholds.all.map(({ x, y }) => [x, y]),
  ]);
}

/** The text of a file that holds the graph for the level as it begins. */
export function bake(core: MapCore): string {
  const { outgoing } = core.graph;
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
  const [fingerprint, checksum] = [fingerprintOfCore(core), fingerprintOf([moves, edges])];
  return `${JSON.stringify({ format: FORMAT, version: VERSION, fingerprint, checksum, moves, edges })}\n`;
}

/** Fills a new map's graph from a baked file's text. Says whether it was for this level, profile and options. */
export function loadBaked(core: MapCore, text: string): boolean {
  const document = typeof text === 'string' && /^\s*\{/.test(text) ? parseJson(text.trim(), FILE) : undefined;
  if (!document || !isRecord(document.value) || document.value.format !== FORMAT)
    throw new InputError('This is not a baked map. Pass the text that PlanMap.bake() returned.', { file: FILE });
  checkVersion(document, VERSION);
  // The checksum vouches for the shape too, which keeps a schema library out of a game's bundle.
  const { fingerprint, checksum, moves, edges } = document.value as Partial<Baked>;
  if (!moves || !edges || checksum !== fingerprintOf([moves, edges]))
    throw new InputError('It has been edited or damaged. Bake it again with PlanMap.bake().', { file: FILE });
  if (fingerprint !== fingerprintOfCore(core)) return false;

  const { graph } = core;
  const { all } = graph.planning.footholds;
  for (const from of [...graph.unproposed.keys()]) {
    const restore = ([to, proposal, way, signature, move, grade, cost, ...sides]: StoredEdge): Edge => {
      const swept = sides.length > 0 ? (sides as Extent) : emptyExtent();
      const named = { move: moves[move] as string, grade: GRADES[grade] ?? 'proposed' };
      return new Edge(from, all[to] as Foothold, { proposal, way, signature, cost, swept, ...named });
    };
    graph.adopt(from, (edges[from.id] ?? []).map(restore));
  }
  return true;
}
