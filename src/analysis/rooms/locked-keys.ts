import type { Bound } from '../../bound/bound.js';
import { quote } from '../../formats/wording.js';
import { type Thing, thingsOf } from '../../level/level.js';
import { withKey } from '../../level/level-state.js';
import { sweptBoundsOf } from '../../level/places.js';
import { withChanges } from '../../sim/forge.js';
import type { Snapshot } from '../../sim/world.js';
import type { CheckContext } from '../check-context.js';
import type { Finding, LostArea } from '../result.js';
import { findTraps } from '../softlocks/find-traps.js';
import { GoalReachability } from '../softlocks/goal-reachability.js';
import { describeTraps } from '../softlocks/trap-findings.js';
import { capital, cellOfIndex, thingText } from '../words.js';

/** In tiles: a player this near a door has got to it. */
const AT_A_DOOR = 1.5;

const holding = (moment: Snapshot, locks: readonly string[]) =>
  withChanges(moment, locks.reduce(withKey, moment.level));

const withLock = ({ level }: CheckContext, kind: 'key' | 'door', lock: string) =>
  thingsOf(level, kind).filter((index) => (level.things[index]?.lock ?? '') === lock);

/** Judges traps as they will be once some doors can be opened. Until then, those doors are as far as anyone gets. */
class ReachabilityOfDoors extends GoalReachability {
  constructor(
    checking: CheckContext,
    private readonly locks: readonly string[],
  ) {
    super(checking);
    for (const door of locks.flatMap((lock) => withLock(checking, 'door', lock))) {
      const [x, y, width, height] = sweptBoundsOf(checking.level.things[door] as Thing);
      const near = checking.planning.footholds.within(
        x - AT_A_DOOR,
        y - AT_A_DOOR,
        x + width + AT_A_DOOR,
        y + height + AT_A_DOOR,
      );
      for (const place of near.flatMap((platform) => checking.reach.placesOn(platform))) this.markHome(place);
    }
  }

  override proofOfLoss(from: Snapshot, respawns = false): Bound | undefined {
    return super.proofOfLoss(holding(from, this.locks), respawns);
  }
}

/** Keys that cannot be had without themselves. If they bar the goal, also the traps that the usual search then passes over. */
export function judgeLockedKeys(checking: CheckContext, isWon: boolean): { findings: Finding[]; areas: LostArea[] } {
  const { level, reach, graph, goals } = checking;
  const boundWith = (locks: readonly string[], until: readonly number[]) =>
    checking.boundFrom(holding(graph.start.saved, locks), until, true);
  const lost = checking.planning.contexts.locks.filter((lock) => {
    const keys = withLock(checking, 'key', lock);
    return keys.length > 0 && keys.every((key) => !reach.touches.has(key) && !checking.bound.mayTouch(key));
  });
  const locks = lost.filter((lock) => {
    const keys = withLock(checking, 'key', lock);
    const bound = boundWith([lock], keys);
    return keys.some((key) => bound.mayTouch(key));
  });
  const findings = locks.map((lock): Finding => {
    const [[key = 0], doors] = [withLock(checking, 'key', lock), withLock(checking, 'door', lock)];
    const door = doors.length === 1 ? thingText(level, doors[0] as number) : `a door with the lock ${quote(lock)}`;
    return {
      kind: 'key-behind-its-door',
      severity: 'error',
      cells: [key, ...doors].map((thing) => cellOfIndex(level, thing)),
      message: `${capital(thingText(level, key))} lies behind its own door: no way to it avoids ${door}.`,
      proved: true,
    };
  });
  if (isWon || locks.length === 0 || goals.length === 0) return { findings, areas: [] };
  const reachability = new ReachabilityOfDoors(checking, locks);
  if (reachability.proofOfLoss(graph.start.saved)) return { findings, areas: [] };
  const traps = describeTraps(
    checking,
    reachability,
    findTraps(checking, reachability).traps.filter(({ proof }) => proof),
  );
  return { findings: [...findings, ...traps.findings], areas: traps.areas };
}
