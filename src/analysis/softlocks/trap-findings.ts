import { counted } from '../../formats/wording.js';
import { type Cell, thingsOf } from '../../level/level.js';
import type { Place } from '../../planner/map/reach.js';
import { footingOf, lastFooting, type Node, nodesTo } from '../../planner/search/node.js';
import { rebornFrom } from '../../sim/forge.js';
import type { CheckContext } from '../check-context.js';
import { rebirthFrom } from '../explore/ways-to-die.js';
import type { Finding, LostArea } from '../result.js';
import { byCell, cellOfIndex, distinctCells, thingText } from '../words.js';
import type { Trap } from './find-traps.js';
import type { GoalReachability } from './goal-reachability.js';
import { causeOf } from './trap-cause.js';

/** A way to die is looked for from this many of a trap's places. */
const MOST_PROBES = 12;

interface Judged extends Omit<LostArea, 'cells'> {
  readonly node: Node;
  /** What dying does for the player, as the end of a sentence. */
  readonly death: string;
}

/** A run in the trap that has lit the latest checkpoint there, if that is later than the first run's. */
function worstRunIn({ reach, level }: CheckContext, { node, places }: Trap): Node {
  const lit = thingsOf(level, 'checkpoint')
    .flatMap((index) => reach.touches.get(index) ?? [])
    .filter((touch) => places.some((place) => place === reach.placeOf(lastFooting(touch))));
  return lit.reduce((one, other) => (other.state.checkpoint > one.state.checkpoint ? other : one), node);
}

/** Dying is no way out if the respawn is lost too. It is proved if nothing that can be done between deaths helps. */
function lostRespawn(checking: CheckContext, reachability: GoalReachability, trap: Trap): Judged | undefined {
  const node = worstRunIn(checking, trap);
  if (!reachability.proofOfLoss(rebornFrom(checking.planning.world, node.saved))) return undefined;
  const { checkpoint } = node.state;
  const where = checkpoint < 0 ? 'the start' : thingText(checking.level, checkpoint);
  const fate = trap.places.length > 0 ? 'into the same lost game' : 'where they can only die again';
  const death = `and dying does not help: ${where} respawns them ${fate}`;
  return { kind: 'softlock', proved: reachability.proofOfLoss(node.saved, true) !== undefined, node, death };
}

function judge(checking: CheckContext, reachability: GoalReachability, trap: Trap): Judged {
  const { node, proof, places } = trap;
  const proved = proof !== undefined;
  if (checking.goals.length === 0) return { kind: 'one-way', proved, node, death: '' };
  if (proof && !proof.mayDie) return { kind: 'softlock', proved, node, death: 'and cannot even die' };
  const lost = lostRespawn(checking, reachability, trap);
  if (lost) return lost;
  const probes = [node, ...places.slice(1, MOST_PROBES).map((place) => place.node)];
  return probes.some((from) => rebirthFrom(checking, from))
    ? { kind: 'dead-end', proved, node, death: 'except by dying' }
    : { kind: 'softlock', proved: false, node, death: 'and no way to die was found' };
}

function messageOf({ kind, proved, death, node }: Judged, trap: Trap, cells: readonly Cell[]): string {
  const area = cells.length > 1 ? ` (${counted(cells.length, 'foothold')})` : '';
  if (kind === 'one-way')
    return proved
      ? `A one-way drop: from here${area} nothing leads back to the start.`
      : `Suspected, not proved: no way back to the start was found from here${area}.`;
  const plight = trap.proof ? 'can no longer win' : 'has no way to the goal that we could find';
  const who =
    node.state.deaths > 0 && node.state.checkpoint >= 0 ? 'dies after lighting this checkpoint' : `gets here${area}`;
  const sentence = `player who ${who} ${plight}, ${death}.`;
  return proved ? `A ${sentence}` : `Suspected, not proved: a ${sentence}`;
}

function severityOf({ kind, proved }: Judged): Finding['severity'] {
  if (kind === 'softlock') return proved ? 'error' : 'warning';
  return kind === 'dead-end' && proved ? 'warning' : 'info';
}

const cellsOf = (places: readonly Place[]) =>
  places.flatMap(({ platform }) => platform.footholds.map(({ cell }) => cell));

/**
 * The cells to mark, the entry first. Where the run has used something up, only what is lost to every player counts:
 * else the thing itself, if winning does not need it; else the places that the winning route keeps clear of.
 */
function lostCells(
  checking: CheckContext,
  reachability: GoalReachability,
  { node, places }: Trap,
  thing: number | undefined,
): Cell[] {
  const { reach, level, goals } = checking;
  if (thing === undefined) return cellsOf(places);
  const always = places.filter(
    ({ platform }) => !reach.placesOn(platform).some((place) => reachability.leadsHome(place)),
  );
  const route = goals
    .flatMap((goal) => reach.touches.get(goal) ?? [])
    .flatMap((touch) => [checking.graph.start, ...nodesTo(touch)]);
  const own = cellOfIndex(level, thing);
  const isNeeded = level.things[thing]?.crumble || route.some(({ touched }) => touched.includes(thing));
  if (!isNeeded || level.things[thing]?.kind === 'checkpoint') return [own, ...cellsOf(always)];
  const used = new Set(route.map(({ foothold }) => foothold?.platform));
  const aside = places.filter(({ platform }) => !used.has(platform) && platform.collider.isFixed);
  return [cellsOf(always), cellsOf(aside)].find((cells) => cells.length > 0) ?? [footingOf(node)?.cell ?? own];
}

/** One area and one finding for each trap, but none for a trap whose cause or footholds another has covered. */
export function describeTraps(checking: CheckContext, reachability: GoalReachability, traps: readonly Trap[]) {
  const areas: LostArea[] = [];
  const findings: Finding[] = [];
  const covered = new Set<string>();
  for (const trap of traps) {
    const judged = judge(checking, reachability, trap);
    const { kind, proved, node } = judged;
    const cause = trap.proof && causeOf(checking, reachability, trap.node, trap.proof);
    const isRespawn = trap.node.state.deaths > 0 && node.state.checkpoint >= 0;
    const thing = cause ? cause.thing : isRespawn ? node.state.checkpoint : undefined;
    const keysOf = (isProved: boolean) => cellsOf(trap.places).map((cell) => `${kind} ${isProved} ${cell}`);
    const isTold =
      thing === undefined ? keysOf(proved).every((key) => covered.has(key)) : covered.has(`${kind} ${thing}`);
    if (isTold) continue;
    for (const key of [`${kind} ${thing}`, ...keysOf(false), ...(thing === undefined ? keysOf(proved) : [])])
      covered.add(key);
    const cells = distinctCells(lostCells(checking, reachability, trap, thing));
    const sorted = cells.toSorted(byCell);
    const entry = thing === undefined ? cellsOf(trap.places.slice(0, 1)) : cells.slice(0, 1);
    areas.push({ kind, proved, cells: sorted });
    findings.push({
      kind,
      severity: severityOf(judged),
      cells: distinctCells([...entry, ...sorted]),
      message: messageOf(judged, trap, cells) + (cause ? ` ${cause.text}` : ''),
      proved,
      inputs: checking.routes.to(node).inputs,
    });
  }
  return { areas, findings };
}
