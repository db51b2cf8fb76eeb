import { type Bound, computeBound } from '../../bound/bound.js';
import type { Cell, Point, Thing } from '../../level/level.js';
import { cellAt, sweptBoundsOf } from '../../level/places.js';
import { endOf, type Foothold, footholdNear, type Platform } from '../../planner/ground/foothold.js';
import { clamp } from '../../sim/geometry/trig.js';
import { type CheckContext, mayHold } from '../check-context.js';
import type { Shortfall } from '../result.js';
import type { Cause } from './causes.js';

/** How many ledges are asked whether they lead to a cause's targets: of its own, and then of the whole level. */
const MOST_ASKED = { own: 4, others: 16 };
/** A ledge that is missed from below hides behind its own thickness. */
const SLAB = 1.2;
/** A miss this much larger than one on the way to it is no hint of what to mend. */
const FAR_WORSE = 3;

export interface Miss extends Shortfall {
  readonly at: Cell;
  /** What `at` is: a `ledge` on the way or the `target`. For a `hidden` target the figures pass through terrain. */
  readonly of: 'ledge' | 'target' | 'hidden';
  /** Whether more than this miss is in the way. */
  readonly isOneOfMany?: true;
}

/** A ledge that is ruled out, with only open space between it and the bound. */
interface Gateway {
  readonly foothold: Foothold;
  readonly miss: Miss;
  beyond?: Bound;
}

const sizeOf = ({ tooHigh, tooFar }: Shortfall) => Math.hypot(tooHigh, tooFar);

function isClear({ planning, level }: CheckContext, [fromX, fromY]: Point, [toX, toY]: Point): boolean {
  const steps = Math.ceil(4 * Math.hypot(toX - fromX, toY - fromY));
  for (let step = 1; step < steps; step++) {
    const cell = cellAt(level.grid, fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps);
    if (planning.tiles.any('filled', ...cell)) return false;
  }
  return true;
}

function gatewayAt(checking: CheckContext, platform: Platform): Gateway | undefined {
  const { bound, planning } = checking;
  const { hull, halfHeight } = planning.compiled;
  const feet = Math.min(endOf(platform, -1).y, endOf(platform, 1).y);
  // A platform's range is that of the body's centre, which may hang over its edges.
  const shortfall = bound.shortfallAt(platform.minX + hull.maxX, platform.maxX - hull.maxX, feet);
  const [x, y] = shortfall.closest;
  const heights =
    shortfall.tooHigh > 0 ? [feet + halfHeight, Math.max(y + halfHeight, feet - SLAB)] : [feet + halfHeight];
  if (
    !heights.some((height) => isClear(checking, [x, y + halfHeight], [clamp(x, platform.minX, platform.maxX), height]))
  )
    return undefined;
  const foothold = footholdNear(platform, x);
  return { foothold, miss: { ...shortfall, reason: 'out-of-reach', at: foothold.cell, of: 'ledge' } };
}

/** Finds the miss that explains each cause. */
export class Misses {
  private known: readonly Gateway[] | undefined;

  constructor(private readonly checking: CheckContext) {}

  /**
   * The smallest miss through open space: of a target of some kind, or of a ledge from which one may be reached.
   * A goal behind a wall is "0.85 too high" by the wall's top, however near it is through the wall.
   */
  of({ targets, platforms }: Cause, kind: string): Miss | undefined {
    const { checking } = this;
    const ruledOut = targets.flatMap((target) =>
      target.verdict === 'unreachable' && target.kind === kind ? [target] : [],
    );
    const [nearest] = ruledOut.toSorted((one, other) => sizeOf(one.shortfall) - sizeOf(other.shortfall));
    if (!nearest) return undefined;
    const direct: Miss = { ...nearest.shortfall, at: nearest.cell, of: 'target' };
    if (direct.reason !== 'out-of-reach') return direct;

    const [x, y] = [direct.closest[0], direct.closest[1] + checking.planning.compiled.halfHeight];
    const [left, bottom, width, height] = sweptBoundsOf(checking.level.things[nearest.thing] as Thing);
    const isOpen = isClear(
      checking,
      [x, y],
      [clamp(x, left + 0.1, left + width - 0.1), clamp(y, bottom + 0.1, bottom + height - 0.1)],
    );
    const smaller = this.gateways.filter(({ miss }) => !isOpen || sizeOf(miss) < sizeOf(direct));
    const own = new Set(platforms);
    const asked = [
      ...smaller.filter(({ foothold }) => own.has(foothold.platform)).slice(0, MOST_ASKED.own),
      ...(isOpen ? [] : smaller.slice(0, MOST_ASKED.others)),
    ];
    const gateway = asked.find((one) => ruledOut.some(({ thing }) => this.beyond(one).mayTouch(thing)));
    // A way in that takes more than one change still begins at the nearest ledge of the same area.
    const first = isOpen ? undefined : smaller.find(({ foothold }) => own.has(foothold.platform));
    const last = (gateway ?? first)?.miss ?? (isOpen ? direct : undefined);
    return this.obstacleBefore(nearest.thing, direct, last) ?? last ?? { ...direct, of: 'hidden' };
  }

  /** Where several misses lie in a row, the first: a ledge that is narrowly missed and brings the player nearer. */
  private obstacleBefore(thing: number, direct: Miss, last: Miss | undefined): Miss | undefined {
    const narrow = this.gateways.filter(({ miss }) => !last || sizeOf(miss) + FAR_WORSE < sizeOf(last));
    const leadsNearer = (one: Gateway) =>
      !this.beyond(one).mayTouch(thing) && sizeOf(this.beyond(one).shortfallOf(thing)) + FAR_WORSE < sizeOf(direct);
    const gateway = narrow.slice(0, MOST_ASKED.own).find(leadsNearer);
    return gateway && { ...gateway.miss, isOneOfMany: true };
  }

  /** The smallest miss first. */
  private get gateways(): readonly Gateway[] {
    const { checking } = this;
    this.known ??= [...new Set(checking.planning.footholds.lasting.map(({ platform }) => platform))]
      .filter(
        ({ kind, footholds }) =>
          kind !== 'ladder' && !footholds.some((one) => checking.reach.firstAt[one.id] || mayHold(checking.bound, one)),
      )
      .flatMap((platform) => gatewayAt(checking, platform) ?? [])
      .sort((one, other) => sizeOf(one.miss) - sizeOf(other.miss));
    return this.known;
  }

  private beyond(gateway: Gateway): Bound {
    const { x, y } = gateway.foothold;
    gateway.beyond ??= computeBound(this.checking.level, this.checking.profile, { from: [[x, y]] });
    return gateway.beyond;
  }
}
