import { type ThingKind, thingsOf } from '../../level/level.js';
import { hasAllOf } from '../../planner/context.js';
import { playToLanding } from '../../planner/landing/predict-landing.js';
import type { Node } from '../../planner/search/node.js';
import { rebornFrom } from '../../sim/forge.js';
import type { CheckContext } from '../check-context.js';
import { cover } from './cover.js';
import { stillWanted, type Wanted } from './wanted.js';
import { seekDeath } from './ways-to-die.js';

/** What a respawn can keep or begin from. */
const KEPT: readonly ThingKind[] = ['checkpoint', 'key', 'pickup'];

/** Where a player who died now would come down, or begin if that is nowhere. It is a guess, and no run. */
function landingAfterDeath({ planning, graph }: CheckContext, { saved }: Node): Node {
  rebornFrom(planning.world, saved);
  playToLanding(planning.world, 0);
  return graph.nodeAt(planning.world.save());
}

/**
 * Looks for what is still open by dying on purpose: after each checkpoint that respawns the player somewhere new, and
 * after each key, pickup or switch that a respawn carries back to where no run has had it.
 */
export function coverAfterRespawns(checking: CheckContext, wanted: Wanted): void {
  const { level, reach, graph } = checking;
  const isOpen = () => stillWanted(checking, wanted).things.length > 0;
  if (!isOpen() || thingsOf(level, ...KEPT, 'switch').length === 0 || !checking.bound.mayDie) return;
  // A death on what is only kept clear of is none in the game.
  if (checking.planning.level !== level) return;
  cover(checking, { things: thingsOf(level, ...KEPT), footholds: [] });
  const tried = new Set([`-1 ${graph.start.context.setting}`]);
  const keyOf = ({ state, context }: Node) => `${state.checkpoint} ${context.setting}`;
  const next = () =>
    [...reach.touches.values(), ...reach.places.map(({ node }) => node)].find((node) => !tried.has(keyOf(node)));
  for (let source = next(); source && isOpen() && checking.spent < 3 * checking.budget; source = next()) {
    tried.add(keyOf(source));
    const { foothold, context, state } = landingAfterDeath(checking, source);
    const isKnown =
      foothold &&
      state.deaths === source.state.deaths &&
      reach.placesOn(foothold.platform).some((place) => hasAllOf(place.context, context));
    const reborn = isKnown ? undefined : seekDeath(checking, source);
    if (reborn) cover(checking, wanted, reborn);
  }
}
