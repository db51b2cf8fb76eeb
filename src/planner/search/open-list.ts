import { GRAIN, WASTE, WASTE_PENALTY } from '../../tuning/search.js';
import type { Move, PlanAction } from '../plan-action.js';
import type { Node } from './node.js';
import { Group } from './penalty-queue.js';

/** An action waiting for its proof, with the other ways to the same place behind it. */
export interface PendingAction<S> {
  readonly node: Node<S>;
  readonly action: PlanAction;
  readonly rest: Iterator<PlanAction> | undefined;
  /** Ticks added to its place in the queue by what has happened since it was proposed. */
  setback: number;
  isPutOff: boolean;
  /** How often its habit had been tried when it was queued. */
  tries: number;
  /** Where it was last queued, which answers for the ticks that it takes. */
  group: Pick<Group<unknown>, 'waste' | 'forgive'> | undefined;
}

/** A node waiting to be asked for actions: by all the cheap moves, by one dear one, or for what one put off. */
export interface Expansion<S> {
  readonly node: Node<S>;
  readonly move: Move | undefined;
  readonly isFirstVisit: boolean;
  readonly resume?: () => void;
  readonly action?: undefined;
}

export type Work<S> = PendingAction<S> | Expansion<S>;

type Kind = keyof typeof WASTE_PENALTY;

const regionPenalty = (wasted: number): number => WASTE.region * wasted ** WASTE.regionPower;
const targetPenalty = (wasted: number): number => WASTE.target * wasted;

/** An action goes `onward` to a platform that has not been reached, or to a `fresh` foothold of the one that it is on. */
export type Prospect = 'onward' | 'fresh' | 'retry';

function kindOf<S>(work: Work<S>, prospect: Prospect): Kind {
  const { node, action } = work;
  const isBounce =
    action?.to?.platform.collider.kind.harms || (!node.foothold && node.action?.to?.platform.collider.kind.harms);
  if (isBounce) return 'bounce';
  if (prospect === 'onward' && action?.habit === undefined) return prospect;

  if (node.state.rope || (action ? action.habit !== undefined : work.move)) return 'rope';
  if (!action) return 'fresh';
  if (action.revisits === 'time') return node.foothold?.platform.collider.moves ? 'ride' : 'wait';
  return work.isPutOff ? 'revisit' : prospect;
}

/** Work that has not yet been sorted into its region and target. Most never comes to the front, and so never is. */
interface Unsorted<S> {
  readonly work: Work<S>;
  readonly kind: Group<Entry<S>>;
  readonly priority: number;
}

type Entry<S> = Work<S> | Unsorted<S>;

/**
 * The work that a search has yet to do, grouped by kind, then by region, then by target. A group that wastes ticks
 * falls back as a whole, so that a dead end which merely looks near the goal cannot hold the search for long.
 */
export class OpenList<S> {
  private readonly all = new Group<Entry<S>>([]);
  private readonly kinds = new Map<Kind, Group<Entry<S>>>();
  private queued = 0;
  private taken = 0;

  get isEmpty(): boolean {
    return this.taken === this.queued;
  }

  pop(): Work<S> | undefined {
    for (let entry = this.all.pop(); entry; entry = this.all.pop()) {
      if ('work' in entry) {
        const group = this.sort(entry);
        if (group.hasWastedWithin(entry.kind)) {
          group.push(entry.work, entry.priority);
          continue;
        }
      }
      this.taken++;
      return 'work' in entry ? entry.work : entry;
    }
    return undefined;
  }

  push(work: Work<S>, priority: number, prospect: Prospect = 'fresh'): void {
    if (!(priority < Infinity)) return;
    const kind = this.groupOf(kindOf(work, prospect));
    // The queue does not order ties, and results must repeat.
    const entry = { work, kind, priority: priority + 1e-9 * this.queued++ };
    kind.push(entry, entry.priority);
  }

  private sort({ work, kind }: Unsorted<S>): Group<Entry<S>> {
    const { node, action } = work;
    const { x, y } = node.state.rope?.pins[0] ?? node.state;
    const key = (node.context.id * 4096 + Math.floor(y / GRAIN.region)) * 65_536 + Math.floor(x / GRAIN.region);
    const region = kind.member(key);
    if (!action) return region;
    const target = action.to?.platform.id ?? (action.thing === undefined ? undefined : -1 - action.thing);
    const group = target === undefined || action.revisits ? region : region.member(target);
    work.group = group;
    return group;
  }

  private groupOf(kind: Kind): Group<Entry<S>> {
    let group = this.kinds.get(kind);
    if (!group) {
      const kindPenalty = (wasted: number): number => WASTE_PENALTY[kind] * wasted ** WASTE.kindPower;
      group = new Group([kindPenalty, regionPenalty, targetPenalty], this.all);
      this.kinds.set(kind, group);
    }
    return group;
  }
}
