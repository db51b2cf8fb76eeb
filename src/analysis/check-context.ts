import { type Bound, computeBound } from '../bound/bound.js';
import { type HeldInput, record } from '../game/input.js';
import type { Level, ThingKind } from '../level/level.js';
import { budgetOf, type Effort } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { Pilot } from '../planner/plan-action.js';
import { PlanningContext } from '../planner/planning-context.js';
import type { Node } from '../planner/search/node.js';
import { Trials } from '../planner/search/trials.js';
import type { Profile } from '../sim/profile/profile.js';
import { type Snapshot, World } from '../sim/world.js';
import { Atlas } from './explore/atlas.js';
import { recordedPilot } from './explore/pilots.js';
import { Routes } from './explore/routes.js';

const SCALES: Readonly<Record<Effort, number>> = { quick: 0.2, normal: 1, deep: 10 };

export function thingsOf(level: Level, ...kinds: ThingKind[]): number[] {
  return level.things.flatMap(({ kind }, index) => (kinds.includes(kind) ? [index] : []));
}

/** On a slope or a ladder, the feet are anywhere within half a tile of a foothold's height. */
const RISES = Array.from({ length: 15 }, (_, step) => 0.08 * (step - 7));

/**
 * Whether a bound allows a body on a foothold. Only a "no" is a proof.
 * @internal
 */
export function mayHold(bound: Bound, { minX, maxX, y, platform }: Foothold): boolean {
  if (platform.collider.moves && bound.mayTouch(platform.collider.thingIndex)) return true;
  if (platform.kind === 'flat') return bound.mayStand(minX, maxX, y);
  return RISES.some((rise) => bound.mayStand(minX, maxX, y + rise));
}

/** What the analyses of one level and one player share. */
export class CheckContext {
  readonly planning: PlanningContext;
  readonly atlas: Atlas;
  readonly routes: Routes;
  readonly goals: readonly number[];
  /** The most that one search may spend. */
  readonly budget: number;
  /** Whether anything in the level hurts and need not kill. */
  readonly maySurviveDamage: boolean;
  /** The ticks simulated so far. */
  spent = 0;
  /** Nodes whose runs have no touch that the atlas lacks. */
  readonly traced = new Set<Node>();
  private fromStart: Bound | undefined;
  private readonly afterTouch = new Map<number, Bound>();
  private readonly trials: Trials;

  constructor(
    readonly level: Level,
    readonly profile: Profile,
    readonly effort: Effort,
  ) {
    this.planning = new PlanningContext(level, profile);
    this.atlas = new Atlas(this.planning);
    this.routes = new Routes(this.planning);
    this.trials = new Trials(this.planning);
    this.trials.allowsDamage = true;
    this.goals = thingsOf(level, 'goal');
    this.maySurviveDamage = level.things.some(({ damage }) => damage !== undefined && damage < profile.health.max);
    this.budget = budgetOf(this.planning, effort);
  }

  /** The bound from the start. A level in which all is found never needs it. */
  get bound(): Bound {
    return this.requireBound();
  }

  requireBound(): Bound {
    this.fromStart ??= computeBound(this.level, this.profile);
    return this.fromStart;
  }

  get isBounded(): boolean {
    return this.fromStart !== undefined;
  }

  /** The bound from one real state. With `until`, it stops as soon as one of those things may be touched. */
  boundFrom(from: Snapshot, until?: readonly number[]): Bound {
    return computeBound(this.level, this.profile, { from, until });
  }

  /** The bound from every state that touches a thing. */
  boundAfter(thing: number): Bound {
    const bound = this.afterTouch.get(thing) ?? computeBound(this.level, this.profile, { from: { touching: thing } });
    this.afterTouch.set(thing, bound);
    return bound;
  }

  /** Plays inputs from tick 0 in a new world, until `onTouch` says that a touch ends the run. Gives those that it played. */
  playThrough(inputs: readonly HeldInput[], onTouch: (thing: number) => boolean): HeldInput[] {
    const world = new World(this.level, this.profile, { keepCollectibles: true });
    const played: HeldInput[] = [];
    let isOver = false;
    world.onTarget = (thing) => {
      isOver = onTouch(thing) || isOver;
    };
    for (const held of inputs) {
      let ticks = 0;
      for (; ticks < held.ticks && !isOver; ticks++) world.step(held);
      if (ticks > 0) record(played, held, ticks);
    }
    this.spent += world.tick;
    return played;
  }

  firstNode(snapshot = this.planning.start): Node {
    return this.trials.firstNode(snapshot);
  }

  /** Where a pilot ends, unless it fails or dies. `onTouch` is told of each target in each tick that touches it. */
  play(from: Node, pilot: Pilot, onTouch?: (thing: number) => void): Node | undefined {
    const { trials } = this;
    const before = trials.spent;
    trials.isWanted = (thing) => {
      onTouch?.(thing);
      return false;
    };
    const outcome = trials.run(from, pilot);
    this.spent += trials.spent - before;
    return typeof outcome === 'string' ? undefined : outcome;
  }

  /**
   * Plays as much of a run as has not been `traced`, and tells the atlas of the targets that it passes. A search that
   * began in mid-run cannot know whether its touch was the run's first, and a route must end at the first.
   */
  noteTouchesOn(last: Node): void {
    const { trials, atlas, traced } = this;
    const before = trials.spent;
    trials.isWanted = (thing) => !atlas.touches.has(thing);
    trials.onTouch = (thing, node) => atlas.touch(thing, node);
    const chain: Node[] = [];
    for (let node = last; node.parent && !traced.has(node); node = node.parent) chain.push(node);
    for (const node of chain.reverse()) {
      trials.run(node.parent as Node, recordedPilot(node.inputs), node.action);
      traced.add(node);
    }
    this.spent += trials.spent - before;
  }

  /** What this effort allows for work that gets so many ticks at the normal one. Ropes take longer to try. */
  allowance(ticks: number): number {
    return ticks * SCALES[this.effort] * (this.profile.grapple.enabled ? 4 : 1);
  }
}
