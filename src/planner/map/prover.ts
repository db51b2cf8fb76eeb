import type { Observation } from '../../game/observation.js';
import type { Steps } from '../../game/steps.js';
import { standInWorld } from '../../sim/forge.js';
import { SKIN } from '../../sim/geometry/hull.js';
import { isWithin } from '../../sim/geometry/queries.js';
import { changeProfile, type Profile } from '../../sim/profile/profile.js';
import type { World } from '../../sim/world.js';
import { KEPT, PROVING, SURCHARGE, THINKING } from '../../tuning/map.js';
import type { Foothold } from '../ground/foothold.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import type { Weights } from '../weights.js';
import type { Budget } from './budget.js';
import { type Edge, type Extent, isBeside, isStill, type Setting } from './edge.js';
import { type ArcRecorder, playInSlices } from './slices.js';

/** What a graph is made with, besides its terrain. */
export interface Rules {
  readonly moves: readonly Move[];
  readonly weights: Weights;
  readonly tolerance: number;
}

/** The ways of one proposal, best first. */
export type Ways = (way: number) => PlanAction | undefined;

/** The share by which the body is stronger, the side of the foothold that it starts on, and the level's tick. */
interface Variation {
  readonly change: number;
  readonly side: number;
  readonly tick: number;
}

interface Run {
  readonly to: Foothold;
  readonly tick: number;
  readonly ticks: number;
  readonly did: number;
}

interface Proof {
  readonly did: number;
  readonly way: number;
  readonly action: PlanAction;
  readonly to: Foothold;
  readonly grade: 'sure' | 'tight' | 'fragile';
  readonly cost: number;
}

const LONGEST_ACTION = 2000;

export function signatureOf({ move, x, y, ticks }: PlanAction): number {
  let hash = move.length;
  for (const figure of [x, y, ticks]) hash = Math.imul(hash ^ Math.round(figure * 1000), 0x01000193) ^ (hash >>> 13);
  return hash;
}

const scalings = new WeakMap<Profile, Map<number, Profile>>();

/** The same object each time, as a new one would have to be validated after every change of tiles. */
function scaled(profile: Profile, change: number): Profile {
  const known = scalings.get(profile) ?? new Map([[0, profile]]);
  const { run, jump } = profile;
  const airSpeed = run.airSpeed === null ? null : run.airSpeed * (1 + change);
  // A jump's height goes with the square of its speed.
  const changed =
    known.get(change) ??
    changeProfile(profile, {
      run: { speed: run.speed * (1 + change), airSpeed },
      jump: { speed: jump.speed * Math.sqrt(1 + change) },
    });
  scalings.set(profile, known.set(change, changed));
  return changed;
}

function grow(swept: Extent, { x, y, deaths }: Observation): undefined {
  if (deaths > 0) return;
  swept[0] = Math.min(swept[0], x);
  swept[1] = Math.min(swept[1], y);
  swept[2] = Math.max(swept[2], x);
  swept[3] = Math.max(swept[3], y);
}

/** Our hull is a little smaller than the body, and other engines forgive no overlap at all. */
function grazesHarm({ player: { state, compiled } }: World): boolean {
  const room = SKIN + PROVING.roomFromHarm;
  return compiled.surroundings.sensors.some(
    (sensor) => sensor.kind.harms && isWithin(compiled.hull, state.x, state.y, sensor, room),
  );
}

/** For each level, worlds whose player is stronger by some share. */
const worlds = new WeakMap<PlanningContext, Map<number, World>>();

/** Asks the moves what can be done from rest at a foothold, and plays their answers. */
export class Prover {
  private readonly proposals = new Map<Foothold, Map<number, Ways>>();

  constructor(
    private readonly planning: PlanningContext,
    private readonly rules: Rules,
    private readonly setting: Setting,
    private readonly recorder: ArcRecorder,
  ) {}

  /** By names that stay the same for as long as the terrain nearby does. Undefined if there was no room. */
  proposalsAt(from: Foothold, budget: Budget): Map<number, Ways> | undefined {
    const known = this.proposals.get(from);
    if (known || !budget.hasRoom) return known;
    const { planning } = this;
    const proposals = new Map<number, Ways>();
    const world = this.restAt(from, { change: 0, side: 0, tick: 0 });
    const state = world.observe(world.save());
    const situation: Situation = {
      planning,
      state,
      tick: 0,
      level: this.setting.level,
      foothold: from,
      arrivedBy: undefined,
      settled: true,
      isFirstVisit: true,
      wants: (thing) => planning.level.things[thing]?.kind === 'teleporter',
      hasReached: () => false,
      estimate: () => 0,
    };
    const isThere = planning.footholds.locate(state) === from;
    if (isThere && !this.recorder.prepare(situation)) return undefined;
    if (this.proposals.size >= KEPT.proposals) this.proposals.delete(this.proposals.keys().next().value as Foothold);
    this.proposals.set(from, proposals);
    budget.spent += THINKING.foothold;
    for (const move of isThere ? this.rules.moves : []) {
      if (move.applies && !move.applies(situation)) continue;
      move.propose(situation, (proposal) => {
        const rest = 'start' in proposal ? [proposal].values() : proposal;
        const drawn: (PlanAction | undefined)[] = [];
        const ways: Ways = (way) => {
          while (drawn.length <= way) drawn.push(rest.next().value);
          return drawn[way];
        };
        const first = ways(0);
        budget.spent += THINKING.proposal;
        if (!first || (first.to && !isStill(first.to))) return;
        let name = signatureOf(first);
        while (proposals.has(name)) name++;
        proposals.set(name, ways);
      });
    }
    return proposals;
  }

  /** Frees the proposals that it has kept at hand. */
  forget(): void {
    this.proposals.clear();
  }

  /** Plays an edge's ways until one is sure. Returns the best, if any worked. */
  *prove(edge: Edge, ways: Ways, budget: Budget): Steps<Proof | undefined> {
    let best: Proof | undefined;
    let [lastWay, interceptions] = [Infinity, 0];
    for (let way = 0, action = ways(0); action && way <= lastWay; action = ways(++way)) {
      const run = yield* this.firstRun(edge, action, budget);
      if (run && (!action.to || action.to.platform === run.to.platform || isBeside(action.to, run.to))) {
        const proof = { way, action, to: run.to, did: run.did, ...(yield* this.grade(edge, action, run, budget)) };
        if (!best || proof.cost < best.cost) best = proof;
        if (proof.grade === 'sure') break;
        lastWay = Math.min(lastWay, way + PROVING.secondThoughts);
      } else if (
        run &&
        run.to.y > action.y + 1 &&
        action.y < edge.from.y &&
        ++interceptions >= PROVING.mostInterceptions
      )
        break;
      yield 0;
    }
    return best;
  }

  /** Whether something that moves, crumbles or works others is ever near what an edge's trials swept. */
  isTimed({ swept }: Edge): boolean {
    const near = this.withBody(swept);
    if (swept[0] > swept[2]) return false;
    if (this.planning.touchables.within(...near).some(({ thing }) => thing.signals)) return true;
    if (!this.planning.changesWithin(...near)) return false;
    return this.planning.geometry.search(...near).some((collider) => collider.moves || collider.thing.crumble);
  }

  /** An extent of the body's centre, grown to hold all that the body can feel. */
  withBody([minX, minY, maxX, maxY]: Extent): Extent {
    const { width, height } = this.planning.profile.body;
    const [across, up] = [width / 2 + 0.3, height / 2 + 0.3];
    return [minX - across, minY - up, maxX + across, maxY + up];
  }

  private *firstRun(edge: Edge, action: PlanAction, budget: Budget): Steps<Run | undefined> {
    for (const tick of PROVING.moments) {
      const run = yield* this.play(edge, action, { change: 0, side: 0, tick }, budget);
      if (run || !this.isTimed(edge)) return run;
    }
    return undefined;
  }

  private *grade(
    edge: Edge,
    action: PlanAction,
    { to, tick, ticks }: Run,
    budget: Budget,
  ): Steps<Pick<Proof, 'grade' | 'cost'>> {
    const { tolerance, weights } = this.rules;
    const weight = weights[action.move] ?? 1;
    // Walks are joined up when they are used, so the start and stop of each one are not counted.
    if (action.move === 'walk' && to === action.to) return { grade: 'sure', cost: Math.max(1, action.ticks * weight) };
    const away = to.x < edge.from.x ? 1 : -1;
    const holds = (change: number): Steps<boolean> =>
      this.holds(edge, action, to, { change, side: away, tick }, budget);
    const grade = (yield* holds(-tolerance)) ? 'sure' : tolerance > 0 && (yield* holds(0)) ? 'tight' : 'fragile';
    const lag = action.move === 'climb' ? 0 : this.planning.steering.lag + 1;
    return { grade, cost: Math.max(1, (ticks + lag) * weight) + SURCHARGE[grade] };
  }

  /** Whether an action ends in about the same place under a variation, and under its opposite. */
  private *holds(
    edge: Edge,
    action: PlanAction,
    to: Foothold,
    { change, side, tick }: Variation,
    budget: Budget,
  ): Steps<boolean> {
    for (const sign of [1, -1]) {
      const run = yield* this.play(edge, action, { change: sign * change, side: sign * side, tick }, budget);
      if (!run || !(run.to.platform === to.platform || isBeside(run.to, to))) return false;
    }
    return true;
  }

  private *play({ from, swept }: Edge, action: PlanAction, trial: Variation, budget: Budget): Steps<Run | undefined> {
    const world = this.restAt(from, trial);
    grow(swept, world.observe());
    const { end, ticks } = yield* playInSlices(
      world,
      {
        pilot: action.start(),
        limit: LONGEST_ACTION,
        watch: (state) => grow(swept, state) ?? (trial.change !== 0 && grazesHarm(world) ? 'failed' : undefined),
      },
      budget,
    );
    budget.spent += THINKING.trial;
    if (typeof end === 'string') return undefined;
    const to = this.planning.footholds.locate(end.state);
    return to && to !== from && isStill(to) ? { to, tick: trial.tick, ticks, did: end.did } : undefined;
  }

  /** Stands the player at a foothold, or as far to one `side` of it as an actor may stop. */
  private restAt({ x, y: feet, platform }: Foothold, { change, side, tick }: Variation): World {
    const { compiled, level, profile, steering } = this.planning;
    const known = worlds.get(this.planning) ?? new Map<number, World>();
    const world = known.get(change) ?? standInWorld(level, scaled(profile, change));
    worlds.set(this.planning, known.set(change, world));
    const y = feet + compiled.halfHeight;
    if (platform.kind === 'ladder') {
      const above = side > 0 ? profile.climb.speed * profile.tick - 0.015 : 0;
      world.place({ ...this.setting, tick, x, y: y + above, climbing: true });
      return world;
    }
    const slop = Math.max(0.06, 0.51 * steering.handling(true, false).next(0, 1) * profile.tick);
    const lift = platform.kind === 'slope' ? 0.02 + slop * compiled.floorTan : 0;
    const at = Math.max(platform.minX, Math.min(platform.maxX, x + side * slop));
    world.place({ ...this.setting, tick, x: at, y: y + lift, drop: 2 * lift });
    return world;
  }
}
