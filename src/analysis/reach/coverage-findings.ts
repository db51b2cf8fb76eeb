import { counted } from '../../formats/wording.js';
import type { Level } from '../../level/level.js';
import { clustersOf } from '../clusters.js';
import type { Finding, FootholdResult } from '../result.js';
import { byCell } from '../words.js';

/** A smaller area is most often scenery, and the map shows it anyway. */
const LEAST_AREA = 4;
const MOST_AREAS = 5;

/** A goal that was not recognised must not pass for a level that has none. */
const NO_GOAL: Finding = {
  kind: 'no-goal',
  severity: 'error',
  cells: [],
  message:
    'No goal was found. Give the exit that role in the legend, or name it with --goal COL,ROW, left, right or top. If the level is meant to have none, give --goal none, or "goal": "none" in the config.',
};

/** The findings on a level with no goal. */
export function coverageFindings(level: Level, footholds: readonly FootholdResult[]): Finding[] {
  return [...(level.goal === 'none' ? [] : [NO_GOAL]), ...missedAreas(footholds)];
}

/** The largest areas that are proved out of reach. With no goal, they are what a designer has to go by. */
function missedAreas(footholds: readonly FootholdResult[]): Finding[] {
  const missed = footholds.filter(({ verdict }) => verdict === 'unreachable');
  return clustersOf(missed, ({ feet }) => [...feet, 0, 0], 4, 4)
    .filter((area) => area.length >= LEAST_AREA)
    .sort((one, other) => other.length - one.length)
    .slice(0, MOST_AREAS)
    .map((area) => ({
      kind: 'unreachable-area',
      severity: 'info',
      cells: area.map(({ cell }) => cell).sort(byCell),
      message: `An area of ${counted(area.length, 'foothold')} cannot be reached.`,
      proved: true,
    }));
}
