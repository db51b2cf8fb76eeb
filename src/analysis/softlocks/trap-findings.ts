import type { Bound } from '../../bound/bound.js';
import { counted } from '../../formats/wording.js';
import type { Observation } from '../../game/observation.js';
import { type Cell, type Thing, thingsOf } from '../../level/level.js';
import { type LevelState, withKey } from '../../level/level-state.js';
import { boundsOf } from '../../level/places.js';
import { lastFooting, type Node, nodesTo } from '../../planner/search/node.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { rebornFrom, withChanges } from '../../sim/forge.js';
import type { CheckContext } from '../check-context.js';
import type { Finding, LostArea } from '../result.js';
import { byCell, cellText, distinctCells, thingText } from '../words.js';
import type { Trap } from './find-traps.js';
import type { GoalReachability } from './goal-reachability.js';
import { rebirthFrom } from './ways-to-die.js';

/** A way to die is looked for from this many of a trap's places. */
const MOST_PROBES = 12;

interface Judged extends Omit<LostArea, 'cells'> {
  readonly node: Node;
  /** What dying does for the player, as the end of a sentence. */
  readonly death: string;
}

/** The keys, pickups and switches whose use would change anything, and the checkpoints that would be lit. */
function changersIn({ level }: CheckContext, state: Observation): number[] {
  const { abilities, checkpoint } = state;
  return thingsOf(level, 'key', 'pickup', 'switch', 'checkpoint').filter((index) => {
    const { kind, lock, grants } = level.things[index] as Thing;
    if (kind === 'key') return !state.level.unlocked.includes(lock ?? '');
    if (kind === 'pickup') return grants !== undefined && !(abilities & Can[grants]);
    return kind === 'switch' ? !state.level.spent.includes(index) : index > checkpoint;
  });
}

/** Why the game is lost, where that is a key or a pickup that was left behind, or a switch. */
function causeOf(checking: CheckContext, reachability: GoalReachability, { node, proof }: Trap): string {
  const { level, reach } = checking;
  const { saved, state } = node;
  if (!proof) return '';
  const wouldHelp = (changes: Partial<LevelState>, gains = 0) =>
    !reachability.proofOfLoss(withChanges(saved, changes, gains));
  const leftBehind = changersIn(checking, state).find((index) => {
    const { kind, lock, grants } = level.things[index] as Thing;
    if (!reach.touches.has(index) || proof.mayTouch(index)) return false;
    if (kind === 'key') return wouldHelp(withKey(state.level, lock ?? ''));
    return grants !== undefined && wouldHelp({}, Can[grants]);
  });
  if (leftBehind !== undefined)
    return ` They have left behind ${thingText(level, leftBehind)}, and cannot go back for it.`;

  const pressed = nodesTo(node).findLast(({ parent, context }) => parent && parent.context.signals !== context.signals);
  if (!pressed?.parent || !wouldHelp(pressed.parent.state.level)) return '';
  const [before, after] = [pressed.parent.state.level.signals, pressed.state.level.signals];
  const distanceTo = (index: number) => {
    const [x, y] = boundsOf(level.things[index] as Thing);
    return Math.hypot(x - pressed.state.x, y - pressed.state.y);
  };
  const [culprit] = thingsOf(level, 'switch')
    .filter((index) => level.things[index]?.signals?.some((name) => before.includes(name) !== after.includes(name)))
    .sort((one, other) => distanceTo(one) - distanceTo(other));
  return culprit === undefined ? '' : ` They have pressed ${thingText(level, culprit)}, which cannot be undone.`;
}

/** A run in the trap that has lit the latest checkpoint there, if that is later than the first run's. */
function worstRunIn({ reach, level }: CheckContext, { node, places }: Trap): Node {
  const lit = thingsOf(level, 'checkpoint')
    .flatMap((index) => reach.touches.get(index) ?? [])
    .filter((touch) => places.some((place) => place === reach.placeOf(lastFooting(touch))));
  return lit.reduce((one, other) => (other.state.checkpoint > one.state.checkpoint ? other : one), node);
}

/** Dying is no way out if the respawn is lost too, and nothing can be changed before or after it. */
function lostRespawn(checking: CheckContext, reachability: GoalReachability, trap: Trap): Judged | undefined {
  const node = worstRunIn(checking, trap);
  const reborn = rebornFrom(checking.planning.world, node.saved);
  const [before, after] = [reachability.proofOfLoss(node.saved), reachability.proofOfLoss(reborn)];
  if (!after) return undefined;
  const isFrozen = (bound: Bound | undefined) =>
    bound !== undefined && !changersIn(checking, node.state).some((index) => bound.mayTouch(index));
  const { checkpoint } = node.state;
  const where = checkpoint < 0 ? 'the start' : thingText(checking.level, checkpoint);
  const death = `and dying does not help: ${where} respawns them into the same lost game`;
  return { kind: 'softlock', proved: isFrozen(before) && isFrozen(after), node, death };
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

function messageOf({ kind, proved, death }: Judged, trap: Trap, cells: readonly Cell[]): string {
  const area = cells.length > 1 ? ` (${counted(cells.length, 'foothold')})` : '';
  if (kind === 'one-way')
    return proved
      ? `A one-way drop: from here${area} nothing leads back to the start.`
      : `Suspected, not proved: no way back to the start was found from here${area}.`;
  const plight = trap.proof ? 'can no longer win' : 'has no way to the goal that we could find';
  const sentence = `player who gets here${area} ${plight}, ${death}.`;
  return proved ? `A ${sentence}` : `Suspected, not proved: a ${sentence}`;
}

function severityOf({ kind, proved }: Judged): Finding['severity'] {
  if (kind === 'softlock') return proved ? 'error' : 'warning';
  return kind === 'dead-end' && proved ? 'warning' : 'info';
}

/** One area and one finding for each trap, but none for a trap whose footholds another of its kind has covered. */
export function describeTraps(checking: CheckContext, reachability: GoalReachability, traps: readonly Trap[]) {
  const areas: LostArea[] = [];
  const findings: Finding[] = [];
  const covered = new Set<string>();
  for (const trap of traps) {
    const judged = judge(checking, reachability, trap);
    const { kind, proved, node } = judged;
    const footholds = trap.places.flatMap(({ platform }) => platform.footholds);
    const cells = distinctCells(footholds.map(({ cell }) => cell)).sort(byCell);
    const keys = cells.map((cell) => `${kind} ${proved} ${cellText(cell)}`);
    if (keys.every((key) => covered.has(key))) continue;
    for (const key of keys) covered.add(key);
    areas.push({ kind, proved, cells });
    const entry = trap.places[0]?.platform.footholds ?? [];
    findings.push({
      kind,
      severity: severityOf(judged),
      cells: distinctCells([...entry.map(({ cell }) => cell), ...cells]),
      message: messageOf(judged, trap, cells) + causeOf(checking, reachability, trap),
      proved,
      inputs: checking.routes.to(node).inputs,
    });
  }
  return { areas, findings };
}
