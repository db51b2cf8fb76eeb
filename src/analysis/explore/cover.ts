import type { Node } from '../../planner/search/node.js';
import type { Search } from '../../planner/search/search.js';
import { clamp } from '../../sim/geometry/trig.js';
import { COVER_PATIENCE } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';
import { mend } from './mend.js';
import { stillWanted, type Wanted } from './wanted.js';

const SLICE = 100;

/** Rules out what the bound can, makes straight for the rest, and takes all that is so decided off a search's list. */
function lookClosely(checking: CheckContext, search: Search, how: 'brief' | 'stubborn'): void {
  const { things, footholds } = search.goals;
  const aims = { things: [...things], footholds: [...footholds] };
  checking.requireBound();
  const { places } = checking.reach;
  let known = places.length;
  mend(checking, aims, how);
  // The search itself may never find the way that this did, so what lies beyond is followed up here.
  while (how === 'stubborn' && places.length > known && checking.spent < 2 * checking.budget) {
    known = places.length;
    mend(checking, aims);
  }
  dropDecided(checking, search);
}

function dropDecided(checking: CheckContext, search: Search): void {
  const aims = { things: [...search.goals.things], footholds: [...search.goals.footholds] };
  const left = stillWanted(checking, aims);
  const open = new Set([...left.things, ...left.footholds]);
  search.abandon(
    aims.things.filter((thing) => !open.has(thing)),
    aims.footholds.filter((foothold) => !open.has(foothold)),
  );
}

/** Many open footholds may all lie behind one hard jump. Where the bound is loose, their number says nothing. */
function patienceOf(checking: CheckContext, { goals }: Search): number {
  const { least, each, most } = COVER_PATIENCE.footholds;
  if (goals.things.size > 0) return checking.allowance(COVER_PATIENCE.targets);
  const isTelling = checking.isBounded && !checking.bound.looseness;
  return checking.allowance(isTelling ? clamp(each * goals.footholds.size, least, most) : least);
}

/**
 * Searches from the start, or from a later node, for all that is wanted, for as long as that keeps finding something. What is neither found
 * nor ruled out gets only so much patience: a foothold less than a target.
 */
export function cover(checking: CheckContext, all: Wanted, from?: Node): void {
  const { graph, isPossible } = checking;
  const wanted = stillWanted(checking, all);
  if (wanted.things.length + wanted.footholds.length === 0) return;
  const search = graph.search({ until: 'all', ...wanted, from, moves: checking.thriftyMoves, isPossible });
  const { things, footholds } = search.goals;
  let mayTakeDamage = checking.planning.leastDamage < checking.profile.health.max;
  const looks: ('brief' | 'stubborn')[] = checking.effort === 'quick' ? ['brief'] : ['brief', 'stubborn'];
  let [progress, foundAt] = ['', 0];
  for (let status = graph.run(search, SLICE); status !== 'met'; status = graph.run(search, SLICE)) {
    // A search that begins where others have been makes headway long before it finds anything new.
    const now = `${things.size} ${footholds.size} ${search.placesSeen}`;
    if (now !== progress) [progress, foundAt] = [now, search.spent];
    const idle = status === 'exhausted' || search.spent >= checking.budget ? Infinity : search.spent - foundAt;
    const [look] = looks;
    if (look && idle > COVER_PATIENCE[look]) {
      looks.shift();

      lookClosely(checking, search, look);
    } else if (things.size > 0 && idle > COVER_PATIENCE.refine && !checking.isRefined) {
      checking.refineBound();
      dropDecided(checking, search);
    } else if (
      !(search.isSweeping && things.size > 0 && idle < Infinity) &&
      idle > patienceOf(checking, search) / (mayTakeDamage ? 2 : 1)
    ) {
      if (!mayTakeDamage) break;
      search.allowDamage();
      [mayTakeDamage, foundAt] = [false, search.spent];
    }
  }
}
