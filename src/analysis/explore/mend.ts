import type { Box, Thing } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import { lastFooting, type Node } from '../../planner/search/node.js';
import { EXPLORE, MEND_TRIES } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';
import { clustersOf } from '../clusters.js';
import { stillWanted, type Wanted } from './wanted.js';

type Try = keyof typeof MEND_TRIES;

type Item = number | Foothold;

function boxOf({ level }: CheckContext, item: Item): Box {
  return typeof item === 'number' ? sweptBoundsOf(level.things[item] as Thing) : [item.x, item.y, 0, 0];
}

function nodeNear({ reach, planning }: CheckContext, [x, y]: Box): Node | undefined {
  const { across, up } = planning.arcs.range;
  let [nearest, least]: [Node | undefined, number] = [undefined, Infinity];
  for (const { footholds } of planning.footholds.within(x - across, y - up, x + across, y + 4 * up)) {
    for (const foothold of footholds) {
      // What lies below is of less use than what lies as far above.
      const distance = Math.hypot(foothold.x - x, (foothold.y - y) * (foothold.y < y ? 3 : 1));
      if (reach.firstAt[foothold.id] && distance < least) [nearest, least] = [reach.firstAt[foothold.id], distance];
    }
  }
  return nearest;
}

/** Says whether it got to the patch, or had no need to. */
function mendPatch(checking: CheckContext, patch: Wanted, how: Try): boolean {
  const wanted = stillWanted(checking, patch);
  const items = [...wanted.things, ...wanted.footholds];
  let from = items[0] === undefined ? undefined : nodeNear(checking, boxOf(checking, items[0]));
  if (!from) return true;
  for (let step = 0; step < MEND_TRIES[how].back; step++) from = lastFooting(from.parent) ?? from;
  const found = checking.findPath({ until: 'any', ...wanted, from }, MEND_TRIES[how].approach);
  if (!found) return false;
  const rest = stillWanted(checking, wanted);
  if (rest.things.length + rest.footholds.length === 0) return true;
  const options = { from: lastFooting(found), moves: checking.thriftyMoves, rawInputs: false };
  checking.findPath({ until: 'all', ...rest, ...options }, EXPLORE.ticksEach * (items.length + 4));
  return true;
}

/** Makes straight for each patch of what is missing, from a proved state near it. That is far cheaper than a search of the whole level. */
export function mend(checking: CheckContext, missing: Wanted, how: Try = 'brief'): void {
  const { cols, rows } = checking.level.grid;
  const { things, footholds } = stillWanted(checking, missing);
  let failures = 0;
  for (const patch of clustersOf<Item>(
    [...things, ...footholds],
    (item) => boxOf(checking, item),
    EXPLORE.patch,
    EXPLORE.patch,
  )) {
    const wanted = {
      things: patch.filter((item) => typeof item === 'number'),
      footholds: patch.filter((item) => typeof item !== 'number'),
    };
    if (!mendPatch(checking, wanted, how)) failures++;
    if (failures >= MEND_TRIES[how].failures * Math.max(1, (cols * rows) / EXPLORE.ordinaryLevel)) return;
  }
}
