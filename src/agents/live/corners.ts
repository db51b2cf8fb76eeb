import type { Foothold } from '../../planner/ground/foothold.js';
import type { Budget } from '../../planner/map/budget.js';
import type { Layer } from '../../planner/map/edge.js';
import { STAKES } from '../../tuning/live.js';
import { distanceBetween } from '../goal.js';
import type { Menace } from './peril.js';

/** In tiles: the retreat that is enough, and how near a hunter must be for the lack of it to count. */
const RETREAT = 7;
const NEAR = 9;
const EDGES_PER_TICK = 40;

/** Tells the places from which a bot could not back away from its hunter, so that it breaks out before it is in one. */
export class Corners {
  private readonly hunter: Menace | undefined;
  private readonly retreats = new Map<Foothold, number>();

  constructor(
    menaces: readonly Menace[],
    private readonly layer: Layer,
    private readonly budget: Budget,
  ) {
    this.hunter = menaces.find(({ hunts }) => hunts > 0.5);
  }

  /** In the terms of `STAKES`. */
  stakeAt(foothold: Foothold): number {
    const { hunter } = this;
    if (!hunter) return 0;
    const { walks, jumps, span, sighting } = hunter.threat;
    const isOnItsGround = span[0] <= foothold.x && foothold.x <= span[1] && Math.abs(foothold.y - sighting.y) < 1;
    const nearness = Math.min(1, 2 - (2 * distanceBetween(foothold, sighting)) / NEAR);
    if (nearness <= 0 || (walks && !jumps && !isOnItsGround)) return 0;
    return STAKES.cornered * nearness * (1 - this.retreatFrom(foothold, hunter) / RETREAT) ** 2;
  }

  /** How much farther from the hunter it can get, by edges that each lead away. */
  private retreatFrom(from: Foothold, hunter: Menace, depth = 0): number {
    const known = this.retreats.get(from);
    if (known !== undefined || depth > RETREAT) return known ?? RETREAT;
    const at = hunter.threat.sighting;
    const apart = distanceBetween(from, at);
    const edges = this.layer.outgoing[from.id] ?? [];
    let most = 0;
    for (let i = 0; i < edges.length && most < RETREAT; i++) {
      const { to, grade } = edges[i] as (typeof edges)[number];
      const gain = distanceBetween(to, at) - apart;
      const isAway = (to.x - from.x) * (from.x - at.x) + (to.y - from.y) * (from.y - at.y) >= 0;
      if (grade !== 'failed' && gain > 0.05 && isAway)
        most = Math.max(most, gain + this.retreatFrom(to, hunter, depth + gain));
    }
    this.budget.spent += edges.length / EDGES_PER_TICK;
    this.retreats.set(from, Math.min(RETREAT, most));
    return Math.min(RETREAT, most);
  }
}
