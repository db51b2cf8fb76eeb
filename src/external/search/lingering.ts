import { type GameLevel, overlaps, type Target } from '../game-level.js';
import type { Node } from './tracker.js';

/** Each wait is long, and a goal that is locked gains nothing by it. */
const MOST_WAITS = 8;

/** The places at a goal that are worth waiting in, since a game may call it a win only after a flag has been lowered. */
export class Lingering {
  private readonly goals: readonly Target[];
  /** The node nearest to the middle of a goal, for each goal, context, count of things taken, and footing. */
  private readonly best = new Map<string, { readonly node: Node; readonly gap: number }>();
  private readonly tried = new Set<string>();

  constructor(private readonly gameLevel: GameLevel) {
    this.goals = gameLevel.targets.filter((target) => gameLevel.evidenceFor(target) === 'won');
  }

  consider(node: Node): void {
    if (this.tried.size >= MOST_WAITS) return;
    const { state } = node.moment;
    const body = this.gameLevel.boxOf(state.box);
    const goal = this.goals.find(({ box }) => overlaps(body, box));
    if (!goal) return;
    const key = `${goal.thing} ${node.context} ${node.taken.length} ${state.grounded}`;
    const gap = Math.abs(node.body.x - goal.box[0] - goal.box[2] / 2);
    if (!this.tried.has(key) && gap < (this.best.get(key)?.gap ?? Infinity)) this.best.set(key, { node, gap });
  }

  /** The latest first, since more has been done by then. */
  next(): Node | undefined {
    const [key, found] = [...this.best].at(-1) ?? [];
    if (key === undefined || this.tried.size >= MOST_WAITS) return undefined;
    this.best.delete(key);
    this.tried.add(key);
    return found?.node;
  }
}
