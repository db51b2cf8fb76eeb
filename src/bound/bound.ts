import { isTerrain, lockOf } from '../level/kinds.js';
import type { Box, Level, Point, Thing } from '../level/level.js';
import { approachOf, sweptBoundsOf } from '../level/places.js';
import { OpenCells } from '../planner/ground/walled-in.js';
import { SKIN } from '../sim/geometry/hull.js';
import type { Profile } from '../sim/profile/profile.js';
import type { Snapshot } from '../sim/world.js';
import { HAIR } from './bands.js';
import type { Model } from './model.js';
import { EASE_UP } from './moves.js';
import { type Area, grown, overlap } from './outline.js';
import { afterTouching, type PossibleChanges } from './possible-changes.js';
import type { StopCondition } from './reached.js';
import { exitOf, ruleOf } from './rules.js';
import { modelOf, type Origin, refined, type Survey, survey } from './survey.js';
import { isFooting } from './zones.js';

/** The default budget is this much, and this much more for each cell of the grid. */
const BASE_BUDGET = 500_000;
const BUDGET_PER_CELL = 200;
/** The fine pass gives up after this much work, which is a few seconds. */
const FINE_BUDGET = 1_500_000;
/** Feet within this of a height count as being there. */
const FEET_TOLERANCE = 0.05;

export interface BoundOptions extends StopCondition {
  /**
   * A real state, with its keys, signals and abilities. Or places for the feet, at any speed that the player can
   * have, in the level as it begins. Or every state in which a run from the start touches a thing. The start if absent.
   */
  readonly from?: Snapshot | readonly Point[] | { readonly touching: number };
  /** Whether it holds what follows a death too. If absent, it does from the start, and does not with `from`. */
  readonly respawns?: boolean;
  /** The work that may be done, in packets moved through a band. */
  readonly budget?: number;
}

export interface Miss {
  /** The middle of the feet, where the bound comes nearest. */
  readonly closest: Point;
  /** How far the thing is above the body there, and how far to its side. */
  readonly tooHigh: number;
  readonly tooFar: number;
}

export interface Shortfall extends Miss {
  /** `locked`: it might be touched if every key were held and every switch could be pressed. */
  readonly reason: 'walled-in' | 'locked' | 'out-of-reach';
}

function budgetOf({ grid }: Level): number {
  return BASE_BUDGET + BUDGET_PER_CELL * grid.cols * grid.rows;
}

function thingAt({ things }: Level, index: number): Thing {
  const thing = things[index];
  if (!thing) throw new RangeError(`There is no thing ${index}: the level has ${things.length}.`);
  return thing;
}

/** All that a player may be able to do. Only a "no" is a proof. */
export class Bound {
  /** Whether it stopped early, on request or for want of a rule. It then answers "may" to everything. */
  readonly stopped: boolean;
  /** Why it rules out only what no open space leads to, if that is so: a rope, or the budget. Or why it rules out nothing. */
  readonly looseness: Survey['looseness'];
  readonly spent: number;
  /** Whether a killing hazard, enough damage, crushing or falling out may happen. */
  readonly mayDie: boolean;
  private openCells: OpenCells | undefined;
  private unlocked: Survey | undefined;

  constructor(
    private readonly model: Model,
    private readonly origin: Origin,
    private readonly result: Survey,
    private readonly budget: number,
  ) {
    this.stopped = result.reached.isEnough || result.looseness === 'no-rule';
    this.looseness = result.looseness;
    this.spent = result.spent;
    this.mayDie = this.stopped || result.reached.mayDie;
  }

  /** A closer and dearer bound, if this one is from the start of a plain level. Else this one. */
  refined(): Bound {
    const { model, origin, result, budget } = this;
    const closer = origin.body === model.start.actors[0] ? refined(result, origin, FINE_BUDGET) : result;
    return closer === result ? this : new Bound(model, origin, closer, budget);
  }

  mayTouch(thingIndex: number): boolean {
    return this.stopped || this.touches(this.result, thingIndex);
  }

  /** Whether the body may rest, or hold a ladder, with its centre in a range of x and its feet at a height. */
  mayStand(minX: number, maxX: number, feetY: number): boolean {
    if (this.stopped) return true;
    const { space, met } = this.result.reached;
    const y = feetY + this.model.compiled.halfHeight;
    const place = { left: minX, right: maxX, bottom: y - FEET_TOLERANCE, top: y + FEET_TOLERANCE };
    for (const band of space.bands.between(place.bottom, place.top)) {
      for (let column = space.bands.columnOf(minX); column <= space.bands.columnOf(maxX); column++) {
        if (band.zones[column]?.some((zone) => met[zone.id] && isFooting(zone) && overlap(zone, place))) return true;
      }
    }
    return false;
  }

  /** Whether the body may overlap a box, as it must to touch a thing of that shape. */
  mayOverlap(box: Box): boolean {
    return this.stopped || this.result.reached.cover.enters(this.centresOver(box));
  }

  /** Why a thing is not touched, and by how much it is missed. */
  shortfallOf(thingIndex: number): Shortfall {
    const thing = thingAt(this.model.level, thingIndex);
    return {
      reason: this.reasonFor(thingIndex, approachOf(thing)),
      ...this.missOf(this.centresOver(sweptBoundsOf(thing))),
    };
  }

  /** By how much the feet miss a ledge. */
  shortfallAt(minX: number, maxX: number, feetY: number): Miss {
    const { hull, halfHeight } = this.model.compiled;
    const y = feetY + halfHeight;
    return this.missOf({ left: minX - hull.maxX, right: maxX + hull.maxX, bottom: y, top: y });
  }

  private missOf(area: Area): Miss {
    const { compiled, level, ballistics, profile } = this.model;
    const { envelope, space } = this.result.reached;
    const [x, y] = envelope.nearestTo(area) ?? [level.start[0], level.start[1] + compiled.halfHeight];
    // The hint is for a real jump, so it leaves out what the bound adds to be safe.
    const isApex = y < area.bottom && y > space.bands.at(y).bottom + HAIR;
    const slack = isApex ? EASE_UP + ballistics.sag + (profile.ground.ray ?? 0) : 0;
    const below = area.bottom - y + slack;
    return {
      closest: [x, y - slack - compiled.halfHeight],
      tooHigh: isApex || below > FEET_TOLERANCE ? below : 0,
      tooFar: Math.max(0, area.left - x, x - area.right),
    };
  }

  private reasonFor(thingIndex: number, [x, y, width, height]: Box): Shortfall['reason'] {
    const { model, origin, result } = this;
    const { level, profile } = model;
    this.openCells ??= new OpenCells(level, [
      ...(origin.body ? [[origin.body.x, origin.body.y] as const] : []),
      ...[
        ...origin.feet,
        ...(origin.encounters.length + origin.checkpoints.length > 0 ? [level.start] : []),
        ...level.things.flatMap((thing) => [exitOf(thing)].filter((exit) => exit !== undefined)),
      ].map((feet): Point => [feet[0], feet[1] + model.compiled.halfHeight]),
    ]);
    if (!this.openCells.leadTo([x + 1e-6, y + 1e-6], [x + width - 1e-6, y + height - 1e-6])) return 'walled-in';
    if (!this.unlocked) {
      const openers = level.things.flatMap((thing, index) => (thing.grants || thing.breaks ? [] : [index]));
      const opened = afterTouching(result.changes, level, profile, openers);
      const doors = level.things.flatMap((thing) => lockOf(thing) ?? []);
      const locks = new Set([...opened.locks, ...doors]);
      const isSame = opened === result.changes && locks.size === opened.locks.size;
      const wider = isSame ? result : survey(model, origin, { ...opened, locks }, {}, this.budget);
      this.unlocked = result.isRefined ? refined(wider, origin, FINE_BUDGET) : wider;
    }
    return this.unlocked !== result && this.touches(this.unlocked, thingIndex) ? 'locked' : 'out-of-reach';
  }

  private touches({ reached }: Survey, thingIndex: number): boolean {
    if (reached.touched.has(thingIndex)) return true;
    const thing = thingAt(reached.space.model.level, thingIndex);
    if (!isTerrain(thing)) return false;
    return reached.cover.enters(grown(this.centresOver(sweptBoundsOf(thing)), 2 * SKIN));
  }

  private centresOver([x, y, width, height]: Box): Area {
    const { hull } = this.model.compiled;
    return grown({ left: x, right: x + width, bottom: y, top: y + height }, hull.maxX, hull.maxY);
  }
}

const fromStart = new WeakMap<Model, Survey>();

function possibleChangesOf({ tick, level, actors }: Snapshot): PossibleChanges {
  return {
    state: level,
    tick,
    locks: new Set(),
    signals: new Set(),
    bumped: new Set(),
    abilities: actors[0]?.abilities ?? 0,
  };
}

function originOf({ actors: [body] }: Snapshot): Origin {
  if (!body) throw new RangeError('The snapshot has no actor to start from.');
  const looseness = body.rope || body.arrow ? 'rope' : undefined;
  return { body, feet: [], encounters: [], checkpoints: [body.checkpoint], looseness };
}

function beginningOf(model: Model, from: NonNullable<BoundOptions['from']>): [Origin, PossibleChanges] {
  if ('actors' in from) return [originOf(from), possibleChangesOf(from)];
  const { start, level } = model;
  const bodiless = { ...originOf(start), body: undefined };
  if (!('touching' in from)) return [{ ...bodiless, feet: from }, possibleChangesOf(start)];
  if (isTerrain(thingAt(level, from.touching))) {
    throw new RangeError(`Thing ${from.touching} is terrain, and a bound can only start from what is passed through.`);
  }
  const whole = fromStart.get(model) ?? survey(model, originOf(start), possibleChangesOf(start), {}, budgetOf(level));
  fromStart.set(model, whole);
  const { reached, looseness, changes } = whole;
  const lit = [...reached.touched].filter((index) => ruleOf(level.things[index]).respawnsAt);
  const checkpoints = [...bodiless.checkpoints, ...lit];
  return [{ ...bodiless, encounters: reached.encountersWith(from.touching), checkpoints, looseness }, changes];
}

/** Floods a level with ranges of position and speed that hold every real trajectory. Calls share what they can. */
export function computeBound(level: Level, profile: Profile, options: BoundOptions = {}): Bound {
  const model = modelOf(level, profile);
  const { from = model.start, budget = budgetOf(level), respawns = options.from === undefined } = options;
  const [beginning, changes] = beginningOf(model, from);
  const origin = respawns ? beginning : { ...beginning, checkpoints: [] };
  return new Bound(model, origin, survey(model, origin, changes, options, budget), budget);
}
