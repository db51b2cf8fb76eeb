import type { Bound } from '../../bound/bound.js';
import { figure } from '../../formats/wording.js';
import type { Cell } from '../../level/level.js';
import type { Node } from '../../planner/search/node.js';
import type { CheckContext } from '../check-context.js';
import type { Finding } from '../result.js';
import { byCell, cellOfIndex, cellText } from '../words.js';

/** How many collectibles of each side are put to the bound. A side with more is only suspected. */
const MOST_PROVED = 24;
const MOST_FINDINGS = 8;
const MOST_BOUNDS = 100;

function nameOf([first, ...rest]: readonly Cell[]): string {
  const place = cellText(first as Cell);
  return rest.length > 0
    ? `any of the ${figure(rest.length + 1)} collectibles from ${place} on`
    : `the collectible at ${place}`;
}

function findingOf(checking: CheckContext, ours: readonly number[], theirs: readonly number[]): Finding {
  const cellsOf = (things: readonly number[]) => things.map((thing) => cellOfIndex(checking.level, thing)).sort(byCell);
  const bars = (from: readonly number[], to: readonly number[]) =>
    from.length <= MOST_PROVED &&
    from.every((thing) => !to.some((other) => checking.boundAfter(thing).mayTouch(other)));
  const proved = bars(ours, theirs) && bars(theirs, ours);
  const [one, other] = [cellsOf(ours), cellsOf(theirs)].sort((a, b) => byCell(a[0] as Cell, b[0] as Cell)) as [
    Cell[],
    Cell[],
  ];
  const both = `${nameOf(one)} and also ${nameOf(other)}`;
  return {
    kind: 'exclusive-collectibles',
    severity: 'warning',
    cells: [...one, ...other],
    message: proved
      ? `No run can take ${both}: there is no way from either to the other.`
      : `Suspected, not proved: no run takes ${both}. The way that we found to each cuts off the other.`,
    proved,
    inputs: checking.routes.to(checking.reach.touches.get(theirs[0] as number) as Node).inputs,
  };
}

/** Pairs what a tour has left with what it has taken instead, where the bound shows that each cuts off the other. */
export function exclusiveFindings(
  checking: CheckContext,
  taken: readonly number[],
  left: readonly number[],
): Finding[] {
  const bounds = new Map<number, Bound>();
  const cutsOff = (thing: number, other: number): boolean => {
    const bound = bounds.get(thing) ?? checking.boundFrom((checking.reach.touches.get(thing) as Node).saved);
    return !bounds.set(thing, bound).get(thing)?.mayTouch(other);
  };
  const findings: Finding[] = [];
  const told = new Set<number>();
  for (const missed of left) {
    if (told.has(missed)) continue;
    if (findings.length === MOST_FINDINGS || bounds.size > MOST_BOUNDS) break;
    // Whatever the tour took before something that leads to it leads there too.
    const rivals = taken.filter((thing) => checking.reach.touches.has(thing) && cutsOff(missed, thing));
    const ours = rivals.slice(rivals.findLastIndex((thing) => !cutsOff(thing, missed)) + 1);
    if (ours.length === 0) continue;
    const theirs = left.filter(
      (thing) => !told.has(thing) && ours.every((our) => cutsOff(our, thing) && cutsOff(thing, our)),
    );
    for (const thing of theirs) told.add(thing);
    findings.push(findingOf(checking, ours, theirs));
  }
  return findings;
}
