import type { Bound } from '../../bound/bound.js';
import { counted } from '../../formats/wording.js';
import { type Thing, thingsOf } from '../../level/level.js';
import { type LevelState, withKey } from '../../level/level-state.js';
import { type Node, nodesTo } from '../../planner/search/node.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { withChanges } from '../../sim/forge.js';
import type { CheckContext } from '../check-context.js';
import { cellOfIndex, cellText, thingText } from '../words.js';
import type { GoalReachability } from './goal-reachability.js';
/** What a run did that lost it the game. A `thing` was used or set off; otherwise something was left behind. */
export interface TrapCause {
  readonly text: string;
  readonly thing?: number;
}

type WouldHelp = (changes: Partial<LevelState>, gains?: number) => boolean;

function leftBehind(
  { level, reach }: CheckContext,
  { state }: Node,
  proof: Bound,
  wouldHelp: WouldHelp,
): TrapCause | undefined {
  const missed = thingsOf(level, 'key', 'pickup').find((index) => {
    const { kind, lock = '', grants } = level.things[index] as Thing;
    if (!reach.touches.has(index) || proof.mayTouch(index)) return false;
    if (kind === 'key') return !state.level.unlocked.includes(lock) && wouldHelp(withKey(state.level, lock));
    return grants !== undefined && !(state.abilities & Can[grants]) && wouldHelp({}, Can[grants]);
  });
  return missed === undefined
    ? undefined
    : { text: `They have left behind ${thingText(level, missed)}, and cannot go back for it.` };
}

function pressed({ level }: CheckContext, node: Node, wouldHelp: WouldHelp): TrapCause | undefined {
  const last = nodesTo(node).findLast(({ parent, context }) => parent?.context.signals !== context.signals);
  const thing = last?.touched.findLast((index) => level.things[index]?.signals);
  if (thing === undefined || !last?.parent || !wouldHelp(last.parent.state.level)) return undefined;
  return { thing, text: `They have pressed ${thingText(level, thing)}, which cannot be undone.` };
}

function crumbled({ level }: CheckContext, { state }: Node, wouldHelp: WouldHelp): TrapCause | undefined {
  const gone = state.level.crumbling.filter(({ backAt }) => backAt === null);
  const thing = gone.at(-1)?.thing;
  if (thing === undefined || !wouldHelp({ crumbling: [] })) return undefined;
  const others = gone.length > 1 ? `, like ${counted(gone.length - 1, 'other')}` : '';
  return { thing, text: `The stone at ${cellText(cellOfIndex(level, thing))} has crumbled for good${others}.` };
}

function struck({ level }: CheckContext, { state }: Node, wouldHelp: WouldHelp): TrapCause | undefined {
  const { spent } = state.level;
  const thing = spent.find(
    (index) => !level.things[index]?.once && wouldHelp({ spent: spent.filter((other) => other !== index) }),
  );
  if (thing === undefined) return undefined;
  const { hidden, breaks } = level.things[thing] as Thing;
  const cell = cellText(cellOfIndex(level, thing));
  if (hidden) return { thing, text: `They have struck the hidden block at ${cell}, which now bars the way.` };
  return {
    thing,
    text: `They have ${breaks ? 'broken the block' : 'stomped the enemy'} at ${cell}, which the way on needs.`,
  };
}

function pushed({ level }: CheckContext, { state }: Node, wouldHelp: WouldHelp): TrapCause | undefined {
  const { crates = [] } = state.level;
  const crate = crates.find((one) => wouldHelp({ crates: crates.filter((other) => other !== one) }));
  if (!crate) return undefined;
  const { thing, x, y } = crate;
  const [col, row] = cellOfIndex(level, thing);
  const to = cellText([col + Math.round(x), row - Math.round(y)]);
  return { thing, text: `They have pushed the crate at ${cellText([col, row])} to ${to}, and cannot get it back.` };
}

/** Why a game is lost, where undoing one kind of thing would lift the proof. */
export function causeOf(
  checking: CheckContext,
  reachability: GoalReachability,
  node: Node,
  proof: Bound,
): TrapCause | undefined {
  const wouldHelp: WouldHelp = (changes, gains) => !reachability.proofOfLoss(withChanges(node.saved, changes, gains));
  return (
    leftBehind(checking, node, proof, wouldHelp) ??
    crumbled(checking, node, wouldHelp) ??
    struck(checking, node, wouldHelp) ??
    pushed(checking, node, wouldHelp) ??
    pressed(checking, node, wouldHelp)
  );
}
