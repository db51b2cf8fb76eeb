import type { Foothold } from '../../planner/ground/foothold.js';
import type { Pilot } from '../../planner/plan-action.js';
import type { Node } from '../../planner/search/node.js';
import { Trials } from '../../planner/search/trials.js';
import type { CheckContext } from '../check-context.js';
import { footingOf, isSameContext } from '../explore/atlas.js';
import { Excursion } from '../explore/excursion.js';
import { recordedPilot } from '../explore/pilots.js';

/** The ticks for one search across a break, and for all of them. */
const BRIDGE = { ticks: 300, inAll: 5000 };

const keyOf = ({ cell, platform }: Foothold) =>
  `${cell[0]} ${cell[1]} ${platform.kind === 'ladder'} ${platform.collider.moves}`;

function isSameBody({ state: one }: Node, { state: other }: Node): boolean {
  return one.x === other.x && one.y === other.y && one.vx === other.vx && one.vy === other.vy;
}

/**
 * Plays the runs that were proved before an edit in the level after it. Nothing is taken on trust: each node that it
 * gives has been simulated anew. Where a run breaks, it searches across the break and flies the old actions from there.
 */
export class ProofReplayer {
  private readonly trials: Trials;
  private readonly footholds: ReadonlyMap<string, Foothold>;
  private readonly carried = new Map<Node, Node | undefined>();
  /** The collectibles and goals that each new node touched since its parent. */
  private readonly touches = new Map<Node, readonly number[]>();
  private touched: number[] = [];
  private bridged = 0;

  constructor(private readonly checking: CheckContext) {
    const { planning, atlas, goals } = checking;
    this.footholds = new Map(planning.footholds.all.map((foothold) => [keyOf(foothold), foothold]));
    this.trials = new Trials(planning);
    this.trials.isWanted = (thing) => {
      if (this.touched.includes(thing)) return false;
      this.touched.push(thing);
      return goals.includes(thing) || !atlas.touches.has(thing);
    };
    this.trials.onTouch = (thing, node) => atlas.touch(thing, node);
  }

  /** The foothold that is now where one was. */
  twinOf(old: Foothold | undefined): Foothold | undefined {
    return old && this.footholds.get(keyOf(old));
  }

  /** The targets touched since the parent, for a node that was played and not searched for. */
  touchedBy(node: Node): readonly number[] | undefined {
    return this.touches.get(node);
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
        : this.trials.firstNode(this.checking.planning.start);
      this.carried.set(old, node);
      if (node) this.checking.atlas.add(node);
    }
    return this.carried.get(last);
  }

  private follow(old: Node, oldParent: Node): Node | undefined {
    const parent = this.carried.get(oldParent);
    if (!parent) return undefined;
    const replay = () => this.attempt(old, parent, recordedPilot(old.inputs));
    if (isSameBody(parent, oldParent) || !old.action) return replay();
    return this.attempt(old, parent, old.action.start()) ?? replay();
  }

  private attempt(old: Node, parent: Node, pilot: Pilot): Node | undefined {
    const { trials } = this;
    const before = trials.spent;
    this.checking.noteTouchesOn(parent);
    this.touched = [];
    const node = trials.run(parent, pilot, old.action);
    this.checking.spent += trials.spent - before;
    if (typeof node === 'string') return undefined;
    this.touches.set(node, this.touched);
    this.checking.traced.add(node);
    const isThere = node.foothold?.platform === this.twinOf(old.foothold)?.platform;
    return isSameBody(node, old) || (isThere && Math.abs(node.state.x - old.state.x) < 2) ? node : undefined;
  }

  /** Another run that has already got to where an old one stood. */
  private standInFor(old: Node): Node | undefined {
    const twin = this.twinOf(footingOf(old));
    const node = twin && this.checking.atlas.firstAt[twin.id];
    return node && isSameContext(node.context, old.context) ? node : undefined;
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
    const excursion = new Excursion(checking, { until: 'any', footholds: [twin] }, { from, rawInputs: false });
    excursion.run(checking.allowance(BRIDGE.ticks));
    this.bridged += excursion.search.spent;
    const { found } = excursion;
    return found && isSameContext(found.context, old.context) ? found : undefined;
  }
}
