import { type Pilot, playback } from '../../game/pilot.js';
import type { Context } from '../../planner/context.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import { footingOf, type Node } from '../../planner/search/node.js';
import { BRIDGE } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';

const keyOf = ({ cell, platform }: Foothold) =>
  `${cell[0]} ${cell[1]} ${platform.kind === 'ladder'} ${platform.collider.moves}`;

/** Contexts are numbered anew for each version of a level. */
export const isAlike = (one: Context, other: Context): boolean =>
  one.gains === other.gains && one.signals === other.signals && one.crates === other.crates;

function isSameBody({ state: one }: Node, { state: other }: Node): boolean {
  return one.x === other.x && one.y === other.y && one.vx === other.vx && one.vy === other.vy;
}

/**
 * Plays the runs that were proved before an edit in the level after it. Nothing is taken on trust: each node that it
 * gives has been simulated anew. Where a run breaks, it searches across the break and flies the old actions from there.
 */
export class ProofReplayer {
  private readonly footholds: ReadonlyMap<string, Foothold>;
  private readonly carried = new Map<Node, Node | undefined>();
  private bridged = 0;

  constructor(private readonly checking: CheckContext) {
    this.footholds = new Map(checking.planning.footholds.all.map((foothold) => [keyOf(foothold), foothold]));
  }

  /** The foothold that is now where one was. */
  twinOf(old: Foothold | undefined): Foothold | undefined {
    return old && this.footholds.get(keyOf(old));
  }

  /**
   * A node of the new level that stands for an old one. Unless it must be `oneRun`, as a tour must, a run that breaks
   * may go on from another that got further.
   */
  carry(last: Node, oneRun = false): Node | undefined {
    const chain: Node[] = [];
    for (let old: Node | undefined = last; old && !this.carried.has(old); old = old.parent) chain.push(old);
    for (const old of chain.reverse()) {
      const node = old.parent
        ? (this.follow(old, old.parent) ?? (oneRun ? undefined : this.standInFor(old)) ?? this.bridgeTo(old))
        : this.checking.graph.start;
      this.carried.set(old, node);
      if (node) this.checking.graph.add(node);
    }
    return this.carried.get(last);
  }

  private follow(old: Node, oldParent: Node): Node | undefined {
    const parent = this.carried.get(oldParent);
    if (!parent) return undefined;
    const replay = () => this.attempt(old, parent, playback(old.inputs));
    if (isSameBody(parent, oldParent) || !old.action) return replay();
    return this.attempt(old, parent, old.action.start()) ?? replay();
  }

  private attempt(old: Node, parent: Node, pilot: Pilot): Node | undefined {
    const node = this.checking.graph.play(
      parent,
      pilot,
      old.action,
      old.state.deaths - (old.parent as Node).state.deaths,
    );
    if (!node || node.state.hits - parent.state.hits > old.state.hits - (old.parent as Node).state.hits)
      return undefined;
    const isThere = node.foothold?.platform === this.twinOf(old.foothold)?.platform;
    return isSameBody(node, old) || (isThere && Math.abs(node.state.x - old.state.x) < 2) ? node : undefined;
  }

  /** Another run that has already got to where an old one stood. */
  private standInFor(old: Node): Node | undefined {
    const twin = this.twinOf(footingOf(old));
    const node = twin && this.checking.reach.firstAt[twin.id];
    return node && isAlike(node.context, old.context) ? node : undefined;
  }

  /** Searches from the last node of a run that was carried to where a later one stood. */
  private bridgeTo(old: Node): Node | undefined {
    const { checking } = this;
    const twin = this.twinOf(footingOf(old));
    if (!twin || this.bridged > checking.allowance(BRIDGE.inAll)) return undefined;
    let before = old.parent;
    while (before && !(this.carried.get(before) && footingOf(this.carried.get(before) as Node))) before = before.parent;
    const from = before && this.carried.get(before);
    if (!from) return undefined;
    const { spent } = checking;
    const found = checking.findPath({ until: 'any', footholds: [twin], from, rawInputs: false }, BRIDGE.ticks);
    this.bridged += checking.spent - spent;
    return found && isAlike(found.context, old.context) ? found : undefined;
  }
}
