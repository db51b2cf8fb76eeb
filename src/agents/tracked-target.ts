import { endOf, footholdNear, type Platform } from '../planner/ground/foothold.js';
import type { Landing } from '../planner/landing/predict-landing.js';
import type { BotMap } from '../planner/map/bot-map.js';
import type { Chart } from '../planner/map/chart.js';
import type { Vec } from '../planner/map/units.js';
import type { Character } from '../sim/actor/character.js';
import { clamp } from '../sim/geometry/trig.js';
import type { Body, Target } from './actor.js';
import { distanceBetween, type Goal, goalAt, goalOn } from './goal.js';
import { isBody, isCharacter, Sighting } from './sighting.js';

type Whereabouts = Goal | 'bad-goal' | 'no-route' | 'lost-target';

/** Where a target is, or with a `landing` will be: on a ladder, or as a `ride` on something that moves. */
export interface Forecast {
  readonly landing?: Landing;
  readonly climbing: boolean;
  readonly ride?: Goal;
}

export type Foresee = (target: Body | Character, seen: Sighting, predicts: boolean) => Forecast;

interface Note {
  frame: number;
  graph: Chart | undefined;
  place: Whereabouts;
}

/** A meeting must overlap by this much, in tiles, to be worth going for. */
const BITE = 0.1;
const ON_COURSE = 1e-6;
const quarries = new WeakMap<BotMap, WeakMap<object, TrackedTarget>>();

/** A target as all the bots of one map see it. It is looked at once in a frame, and one prediction serves them all. */
export class TrackedTarget {
  readonly sighting = new Sighting();
  private frame = -1;
  private flight: { path: readonly Vec[]; lowest: number; frame: number; buttons: number | undefined } | undefined;
  private sight: ReturnType<Sighting['take']> = 'gone';
  private readonly now: Note = { frame: -1, graph: undefined, place: 'no-route' };
  private readonly foreseen: Note = { ...this.now };

  private constructor(
    private readonly map: BotMap,
    private readonly target: Target,
    private readonly foresee: Foresee,
  ) {}

  static of(map: BotMap, target: Target, foresee: Foresee): TrackedTarget {
    if (Object(target) !== target) return new TrackedTarget(map, target, foresee);
    const known = quarries.get(map) ?? new WeakMap<object, TrackedTarget>();
    const tracked = known.get(target) ?? new TrackedTarget(map, target, foresee);
    quarries.set(map, known.set(target, tracked));
    return tracked;
  }

  /** Brings `sighting` up to date. Gives the status for a target that cannot be headed for. */
  look(): 'lost-target' | 'bad-goal' | undefined {
    const { map } = this;
    if (this.frame !== map.budget.frame) {
      this.frame = map.budget.frame;
      this.sight = this.sighting.take(this.target, map.units);
    }
    return this.sight === 'seen' ? undefined : this.sight === 'gone' ? 'lost-target' : 'bad-goal';
  }

  /** Where to head for: where it will land, or without `predicts` the ground under it. */
  whereabouts(predicts: boolean): Whereabouts {
    const fault = this.look();
    if (fault) return fault;
    const note = predicts ? this.foreseen : this.now;
    if (note.frame === this.frame) return note.place;
    const { graph } = this.map;
    if (predicts && note.graph === graph && this.isOnCourse()) {
      note.frame = this.frame;
      return note.place;
    }
    const place = this.find(predicts);
    // A flight that passes over a pit or out of the level is no reason to stop heading for its last place.
    const isPassing =
      !this.sighting.grounded && !this.sighting.climbing && (typeof place === 'string' || place.isShort);
    if (!isPassing || typeof note.place === 'string' || note.graph !== graph) note.place = place;
    note.frame = this.frame;
    note.graph = graph;
    return note.place;
  }

  /** The flight that was last predicted, unless it is over. */
  get prey(): { path: readonly Vec[]; now: number; width: number; height: number } | undefined {
    const { flight, sighting, frame } = this;
    if (!flight || flight.path.length <= Math.max(1, frame - flight.frame)) return undefined;
    return { path: flight.path, now: frame - flight.frame, width: sighting.width, height: sighting.height };
  }

  /** The first place at which a walk along a platform meets the flight that was last predicted, if there is one. */
  interception(platform: Platform, fromX: number): Goal | undefined {
    const { flight, sighting } = this;
    if (!flight || platform.kind !== 'flat' || platform.collider.moves) return undefined;
    const { body, run, tick } = this.map.profile;
    const ticksLeft = flight.frame + flight.path.length - this.frame;
    if (Math.abs(sighting.x - fromX) > 2 * run.speed * tick * ticksLeft + body.width + sighting.width) return undefined;
    const first = endOf(platform, -1);
    if (first.y + body.height < flight.lowest) return undefined;
    const last = endOf(platform, 1);
    const reach = (body.width + sighting.width) / 2 - BITE;
    const now = this.frame - flight.frame;
    for (let at = now; at < flight.path.length; at += 2) {
      const { x, y } = flight.path[at] as Vec;
      if (y > first.y + body.height - BITE || y + sighting.height < first.y + BITE) continue;
      const standX = clamp(x, first.x, last.x);
      const isInTime = Math.abs(x - fromX) - reach <= run.speed * tick * (at - now);
      if (isInTime && Math.abs(x - standX) < reach) return goalOn(footholdNear(platform, standX), standX);
    }
    return undefined;
  }

  /** Whether the target is just where the last prediction said, with the same buttons, so that that still holds. */
  private isOnCourse(): boolean {
    const { flight, sighting } = this;
    if (!flight || flight.buttons !== sighting.buttons) return false;
    const expected = flight.path[this.frame - flight.frame];
    return expected !== undefined && expected !== flight.path.at(-1) && distanceBetween(expected, sighting) < ON_COURSE;
  }

  private find(predicts: boolean): Whereabouts {
    const { map, target, sighting } = this;
    const { graph } = map;
    const isDown = sighting.grounded || sighting.climbing;
    if (!isCharacter(target) && !isBody(target)) return goalAt(graph, sighting);
    if (!predicts && !isDown) return goalAt(graph, sighting);
    const forecast = this.foresee(target, sighting, predicts);
    const { landing } = forecast;
    if (!landing) return this.standingAt(forecast, sighting);
    this.flight = landing.ifReleased
      ? undefined
      : { path: landing.path, lowest: Math.min(sighting.y, landing.y), frame: this.frame, buttons: sighting.buttons };
    return landing.outcome === 'lands' ? this.standingAt(forecast, landing) : goalAt(graph, sighting);
  }

  /** The goal for a stand-in that is on the ground. It may be wider than the bot, and hang farther over an edge. */
  private standingAt({ ride, climbing }: Forecast, { x, y }: Vec): Whereabouts {
    const { graph } = this.map;
    if (ride) return ride;
    for (const aside of climbing ? [] : [0, -0.5, 0.5]) {
      const foothold = graph.lookup.at({ x: x + aside * this.sighting.width, y });
      if (foothold) return goalOn(foothold, x);
    }
    return goalAt(graph, { x, y });
  }
}
