import { endOf, type Foothold, footholdNear } from '../../planner/ground/foothold.js';
import type { BotMap } from '../../planner/map/bot-map.js';
import { PACK } from '../../tuning/bots.js';
import { type Goal, goalOn } from '../goal.js';
import type { Observer } from '../observer.js';
import type { Sighting } from '../sighting.js';

const packs = new WeakMap<Sighting, Pack>();
/** For each map, the packs that have been met in a frame, by the x of their targets. */
const meetings = new WeakMap<BotMap, { frame: number; readonly packs: Map<number, Pack[]> }>();

/** The chasers of one target. They know each other by their observers. */
export class Pack {
  /** Counts the times that the target has moved on. */
  epoch = 0;
  /** The frames in which a member last tried a pounce, and chose a way round. */
  pouncedAt = -1;
  flankedAt = -1;
  private frame = -1;
  private joinedAt = -1;
  private joined: Pack = this;
  /** How many have been counted in this frame, and the first few of the last. */
  private count = 0;
  size = 0;
  readonly elders: Observer[] = [];
  private anchorX = Number.NaN;
  private anchorY = Number.NaN;
  /** The places beside the target that are taken, numbered 1, 2, 3 to its right and -1, -2, -3 to its left. */
  private readonly taken = new Set<number>();
  private readonly lastOn = new WeakMap<Foothold, Observer>();

  private constructor(private readonly target: Sighting) {}

  static of(target: Sighting): Pack {
    const pack = packs.get(target) ?? new Pack(target);
    packs.set(target, pack);
    return pack;
  }

  /**
   * The pack that its members run with in this frame: the first whose target is just where its own is. A game may well
   * give each chaser a function or a `Body` of its own for the one player.
   */
  join(map: BotMap): Pack {
    const { frame } = map.budget;
    if (this.joinedAt === frame) return this.joined;
    const met = meetings.get(map) ?? { frame, packs: new Map<number, Pack[]>() };
    if (met.frame !== frame) met.packs.clear();
    met.frame = this.joinedAt = frame;
    meetings.set(map, met);
    const { x, y, width } = this.target;
    const others = met.packs.get(x) ?? [];
    this.joined = others.find(({ target }) => target.y === y && target.width === width) ?? this;
    if (this.joined === this) met.packs.set(x, [...others, this]);
    return this.joined;
  }

  /** Each member calls this once in a frame, and is given its rank. */
  muster(member: Observer, frame: number): number {
    if (frame !== this.frame) {
      const { x, y } = this.target;
      this.frame = frame;
      this.size = this.count;
      this.count = 0;
      if (!(Math.abs(x - this.anchorX) + Math.abs(y - this.anchorY) < PACK.stirring)) {
        this.anchorX = x;
        this.anchorY = y;
        this.epoch++;
        if (this.taken.size > 0) this.taken.clear();
      }
    }
    if (this.count < PACK.elders) this.elders[this.count] = member;
    return this.count++;
  }

  /** Whether a member treads on the heels of the last to have come this way. If not, it is now the last. */
  isOnHeels(member: Observer, here: Foothold): boolean {
    const other = this.lastOn.get(here);
    if (other && other !== member) {
      const [{ x, y, vx, vy }, ahead] = [member.state, other.state];
      const { width, height } = member.map.profile.body;
      const isClose = Math.abs(ahead.x - x) < PACK.spacing * width && Math.abs(ahead.y - y) < height;
      const isLeading = (ahead.x - x) * ahead.vx + (ahead.y - y) * ahead.vy >= 0 && ahead.vx * vx + ahead.vy * vy >= 0;
      if (isClose && isLeading) return true;
    }
    this.lastOn.set(here, member);
    return false;
  }

  /** The nearest free place beside a target that stands at `goal`. The innermost two touch it. */
  takePlace(member: Observer, { foothold: { platform } }: Goal): Goal | undefined {
    if (platform.kind === 'ladder' || platform.collider.moves) return undefined;
    const { x, width } = this.target;
    const own = member.map.profile.body.width;
    // Beside a point, which has no width, the innermost two would stand in each other.
    const inner = Math.max(own / 3, (own + width) / 2 - PACK.overlap);
    const first = member.state.x < x ? -1 : 1;
    for (let place = 1; place <= PACK.mostPlaces; place++)
      for (const side of [first, -first]) {
        const at = x + side * (inner + (place - 1) * PACK.spacing * own);
        if (this.taken.has(side * place) || at < endOf(platform, -1).x || at > endOf(platform, 1).x) continue;
        this.taken.add(side * place);
        return goalOn(footholdNear(platform, at), at);
      }
    return undefined;
  }
}
