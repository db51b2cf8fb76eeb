import type { Steps } from '../../game/steps.js';
import { topBetween } from '../../sim/geometry/queries.js';
import { SLICE } from '../../tuning/map.js';
import { type Foothold, footholdNear, rungNear } from '../ground/foothold.js';
import type { Terrain } from '../ground/terrain.js';
import { isStill } from './edge.js';
import type { Vec } from './units.js';

/** Feet in another engine may be this far into the floor, or this much farther over an edge. */
const SUNK = 0.08;
const FAR = 1e6;

/** Finds the footholds that points stand for. All figures are in tiles. */
export class FootholdLookup {
  /** The still footholds that a body may be on, by the cell of its feet. */
  private readonly byCell = new Map<number, Foothold[]>();

  constructor(private readonly planning: Terrain) {}

  /** It finds nothing until this is done. */
  *fill(): Steps<this> {
    for (const foothold of this.planning.footholds.all) {
      if (foothold.id % SLICE.items === 0) yield SLICE.items / 4;
      if (!isStill(foothold)) continue;
      for (let col = Math.floor(foothold.minX); col <= foothold.maxX; col++) {
        for (let row = Math.floor(foothold.y - 0.7); row <= foothold.y + 0.7; row++) {
          const key = this.keyOf(col, row);
          this.byCell.set(key, [...(this.byCell.get(key) ?? []), foothold]);
        }
      }
    }
    return this;
  }

  /** The foothold that feet at a point are on: the ground if there is any, else a ladder. It allocates nothing. */
  at(feet: Vec): Foothold | undefined {
    const near = this.byCell.get(this.keyOf(Math.floor(feet.x), Math.floor(feet.y)));
    let best: Foothold | undefined;
    let least = Infinity;
    for (let i = 0; near && i < near.length; i++) {
      const foothold = near[i] as Foothold;
      const { kind } = foothold.platform;
      const apart = Math.abs(foothold.y - feet.y);
      if (feet.x < foothold.minX || feet.x > foothold.maxX || apart > (kind === 'flat' ? SUNK : 0.7)) continue;
      const misfit = apart + Math.abs(foothold.x - feet.x) + (kind === 'ladder' ? 100 : 0);
      if (!(misfit < least)) continue;
      best = foothold;
      least = misfit;
    }
    return best;
  }

  /** Whether a point is a number, inside the level and not inside a wall. */
  isOpen(x: number, y: number): boolean {
    const { grid } = this.planning.level;
    // A body that stands on the level's last tile can have its middle beyond it.
    if (!(x >= grid.x && x <= grid.x + grid.cols && y >= grid.y - SUNK && y <= grid.y + grid.rows))
      return Number.isFinite(x + y) && this.at({ x, y }) !== undefined;
    const over = y + SUNK;
    return !this.planning.geometry.search(x, over, x, over).some(
      (collider) =>
        collider.isFixed &&
        !collider.isEdge &&
        collider.role === 'solid' &&
        collider.minX < x + 1e-9 &&
        x < collider.maxX &&
        collider.xs.every((fromX, i, xs) => {
          const [fromY, next] = [collider.ys[i] as number, (i + 1) % xs.length];
          return (
            ((xs[next] as number) - fromX) * (over - fromY) >= ((collider.ys[next] as number) - fromY) * (x - fromX)
          );
        }),
    );
  }

  /** The foothold at a point, on the ladder there, or on the ground below. Undefined over a pit, or where the body does not fit. */
  under(x: number, y: number): Foothold | undefined {
    const { footholds, compiled, geometry } = this.planning;
    const standing = this.at({ x, y });
    const ground = [standing, this.at({ x: x - SUNK, y }), this.at({ x: x + SUNK, y })].find(
      (foothold) => foothold && foothold.platform.kind !== 'ladder',
    );
    if (ground) return ground;
    let floor = -FAR;
    for (const collider of geometry.search(x, -FAR, x, y + SUNK)) {
      const top = collider.isFixed && collider.role !== 'sensor' ? topBetween(collider, x, x) : -FAR;
      if (top <= y + SUNK) floor = Math.max(floor, top);
    }
    const slack = compiled.hull.maxX + 0.05;
    let best: Foothold | undefined;
    let least = Infinity;
    for (const platform of footholds.within(x - slack, floor - 1, x + slack, y + 1)) {
      const isLadder = platform.kind === 'ladder';
      const foothold = isLadder ? rungNear(platform, y) : footholdNear(platform, x);
      const leeway = platform.kind === 'flat' ? SUNK : 1;
      if (!isStill(foothold) || foothold.y > y + leeway || foothold.y < floor - leeway) continue;
      const aside = Math.abs((isLadder ? (platform.minX + platform.maxX) / 2 : foothold.x) - x);
      if (isLadder && (y - foothold.y > 1 || y - floor < 0.6 || (aside > 0.5 && foothold !== standing))) continue;
      const misfit = isLadder ? aside - FAR : y - foothold.y + (aside > 0.5 ? FAR : 0) + aside;
      if (misfit < least) [best, least] = [foothold, misfit];
    }
    return best;
  }

  private keyOf(col: number, row: number): number {
    return (Math.imul(row, 40_009) + col) & 0x3fffffff;
  }
}
