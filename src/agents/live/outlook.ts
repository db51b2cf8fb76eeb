import { type Foothold, type Platform, rungNear } from '../../planner/ground/foothold.js';
import type { Flow } from '../../planner/map/flow.js';
import type { Vec } from '../../planner/map/units.js';
import { clamp } from '../../sim/geometry/trig.js';
import { FORESIGHT, STAKES } from '../../tuning/live.js';
import type { Observer } from '../observer.js';
import type { Sighting } from '../sighting.js';
import { Mover } from './block.js';
import { Corners } from './corners.js';
import { Deck } from './deck.js';
import type { Itinerary, Stage } from './itinerary.js';
import type { Lookout } from './lookout.js';
import type { Sketch } from './sketch.js';
import type { Aim, Predicament } from './tactician.js';

/** What a bot wants just now. With no itinerary, it is to stay near `spot`. */
export interface Wish {
  readonly itinerary?: Itinerary;
  /** The stage that it is making for, and its own ways there, which go round what has held it up. */
  readonly stage?: Stage;
  readonly flow?: Flow;
  /** Where to stand at that stage. On a deck, `x` counts from its middle. */
  readonly spot: Vec;
  readonly prize?: Sighting;
  /** The ticks to the goal from where the bot last stood. */
  readonly base: number;
}

/** Ticks for each tile from where it should stand on a deck, and for ending on a mover that leads nowhere. */
const OFF_CENTRE = 14;
const ADRIFT = 200;
/** No one manoeuvre is credited with much more than this gain, so that none is worth a hit. */
const MOST_GAIN = 150;
/** Aims are this far in from an edge, and these shares of a run away. */
const INSET = 0.5;
const STRIDES = [0.2, 0.55, 1.15];
const MOST_AIMS = 24;

/** A bot's predicament: what it sees, weighed by what it wants. */
export class Outlook implements Predicament {
  readonly body: Sketch;
  readonly settings: Predicament['settings'];
  readonly menaces: Predicament['menaces'];
  readonly prize: Sighting | undefined;
  private readonly ticksPerTile: number;
  private readonly corners: Corners;

  constructor(
    private readonly lookout: Lookout,
    private readonly observer: Observer,
    private readonly wish: Wish,
  ) {
    this.body = lookout.body;
    this.settings = lookout.settings;
    this.menaces = lookout.menaces;
    this.prize = wish.prize;
    this.corners = new Corners(lookout.menaces, observer.layer, observer.map.budget);
    this.ticksPerTile = 1 / (this.body.topSpeed * this.body.profile.tick);
  }

  worthOf(body: Sketch): number {
    const { support, x, step } = body;
    return support instanceof Mover
      ? this.worthAboard(support.owner, x - support.xAt(step))
      : this.worthOnGround(body, this.groundOf(body));
  }

  spanOf(body: Sketch): readonly [number, number] {
    const { support, x, step, halfWidth } = body;
    if (support instanceof Mover) {
      const half = Math.max(0.15, support.halfWidth - 0.2);
      return [support.xAt(step) - half, support.xAt(step) + half];
    }
    const platform = this.groundOf(body)?.platform;
    if (!platform || platform.kind === 'ladder') return [x, x];
    // A platform's range lets a body hang over its ends.
    const [first, last] = [platform.footholds[0] as Foothold, platform.footholds.at(-1) as Foothold];
    return [Math.min(first.x, platform.minX + halfWidth), Math.max(last.x, platform.maxX - halfWidth)];
  }

  aims(): Aim[] {
    const { body, wish, menaces, observer } = this;
    const { footholds, arcs } = observer.graph.planning;
    const { x, y, profile } = body;
    const run = FORESIGHT.run * body.topSpeed;
    const reach = Math.max(arcs.range.across, run) + run / 2;
    const aims: Aim[] = [];
    const own = body.grounded && this.groundOf(body)?.platform;
    for (const platform of footholds.within(x - reach, y - 3 * arcs.range.up, x + reach, y + arcs.range.up)) {
      if (platform.kind === 'ladder') aims.push(...this.rungsOf(platform));
      if (platform.kind === 'ladder' || platform.collider.moves) continue;
      const inset = Math.min(body.halfWidth + INSET, (platform.maxX - platform.minX) / 2);
      const within = (at: number): number => clamp(at, platform.minX + inset, platform.maxX - inset);
      const strides = (menaces.length > 0 ? STRIDES : STRIDES.slice(1, 2)).flatMap((share) => [
        x - share * run,
        x + share * run,
      ]);
      // Past the end of what it stands on is how it walks off that.
      const ledges = this.spanOf(body).map((end, side) => end + (side ? 1.5 : -1.5));
      const wanted = [x, ...strides, wish.prize?.x ?? wish.spot.x, ...ledges]
        .map(within)
        .filter((at) => Math.abs(at - x) < reach)
        // A step that is hardly one would only make it fidget.
        .map((at) => (Math.abs(at - x) < INSET && at !== wish.spot.x && platform === own ? x : at));
      for (const at of wanted.filter(
        (one, index) => wanted.findIndex((other) => Math.abs(other - one) < 0.3) === index,
      )) {
        const foothold = platform.footholds.find(({ maxX }) => at <= maxX) ?? (platform.footholds.at(-1) as Foothold);
        aims.push({ x: at, rise: foothold.y - y, worth: this.worthOnGround({ x: at, y: foothold.y }, foothold) });
      }
    }
    for (const mover of body.setting.movers) {
      if (mover.kind !== 'solid' && mover.kind !== 'ledge') continue;
      const soon = Math.round(FORESIGHT.run / profile.tick);
      const rise = mover.yAt(soon) + mover.height - y;
      if (Math.abs(mover.xAt(soon) - x) > reach + mover.halfWidth || rise > arcs.range.up + 1) continue;
      const end = Math.max(0, mover.halfWidth - INSET);
      const isStage = wish.stage?.place === mover.owner && !wish.stage.passage;
      const offsets = new Set([
        isStage ? wish.spot.x : 0,
        ...(mover === body.support && menaces.length === 0 ? [] : [-end, end]),
      ]);
      for (const offset of offsets)
        aims.push({ x: offset, on: mover.owner, rise, worth: this.worthAboard(mover.owner, offset) });
    }
    if (wish.prize) aims.push({ x: wish.prize.x, rise: wish.prize.y - y, worth: -Infinity });
    const nearness = ({ x: at, on, rise }: Aim): number => (on ? 0 : Math.abs(at - x) + 2 * Math.abs(rise));
    return aims.sort((one, other) => nearness(one) - nearness(other)).slice(0, MOST_AIMS);
  }

  /** A little way up and down a ladder that is at hand. Past its ends is how it gets off. */
  private rungsOf(ladder: Platform): Aim[] {
    const { x, y, profile, grounded, topSpeed } = this.body;
    const far = FORESIGHT.run * profile.climb.speed;
    const nearest = rungNear(ladder, y);
    if (!grounded || Math.abs(nearest.y - y) > 1.2 || Math.abs(nearest.x - x) > (FORESIGHT.run * topSpeed) / 2)
      return [];
    return [-far, -far / 3, far / 3, far].map((rise) => {
      const rung = rungNear(ladder, y + rise);
      return { x: rung.x, rise, isRung: true, worth: this.worthOnGround(rung, rung) };
    });
  }

  private groundOf(feet: Vec): Foothold | undefined {
    const { lookup } = this.observer.graph;
    return lookup.at(feet) ?? lookup.under(feet.x, feet.y);
  }

  private worthAboard(owner: object, offset: number): number {
    const { itinerary, stage, spot } = this.wish;
    const { support } = this.body;
    const isGoal = stage?.place === owner && !stage.passage;
    const known = owner instanceof Deck ? (itinerary?.worthAt(owner) ?? Infinity) : Infinity;
    const adrift = support instanceof Mover && support.owner === owner ? 0 : ADRIFT;
    return (known < Infinity ? this.gainOf(known) : adrift) + OFF_CENTRE * Math.abs(offset - (isGoal ? spot.x : 0));
  }

  private worthOnGround(feet: Vec, foothold: Foothold | undefined): number {
    return this.wayFrom(feet, foothold) + (foothold ? this.corners.stakeAt(foothold) : 0);
  }

  private wayFrom({ x, y }: Vec, foothold: Foothold | undefined): number {
    const { itinerary, stage, flow, spot } = this.wish;
    if (!itinerary)
      return this.lookout.deck ? ADRIFT : this.ticksPerTile * (Math.abs(x - spot.x) + 2 * Math.abs(y - spot.y));
    if (!foothold) return STAKES.stranded;
    const own = stage && flow ? stage.worth + (flow.costs[foothold.id] ?? Infinity) : Infinity;
    const worth = Math.min(own, itinerary.worthAt(foothold, own < Infinity ? stage : undefined));
    // Within a foothold, nearer to the next one is better.
    const edge = worth === own ? flow?.edges[foothold.id] : undefined;
    const next = edge?.move === 'walk' ? edge.to.x : foothold === stage?.place ? spot.x : foothold.x;
    const lead = foothold === stage?.place ? 0 : Math.abs(foothold.x - next);
    return this.gainOf(worth + this.ticksPerTile * (Math.abs(x - next) - lead));
  }

  private gainOf(worth: number): number {
    const change = worth - this.wish.base;
    return change < -MOST_GAIN
      ? -MOST_GAIN * (1 + 0.2 * Math.log(-change / MOST_GAIN))
      : Math.min(STAKES.stranded, change);
  }
}
