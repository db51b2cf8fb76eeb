import type { Input } from '../../game/input.js';
import type { LevelState } from '../../level/level-state.js';
import { freshState } from '../../sim/actor/actor-state.js';
import { changeProfile, type Profile } from '../../sim/profile/profile.js';
import type { World } from '../../sim/world.js';
import type { Foothold } from '../ground/foothold.js';
import type { Move, Pilot, PlanAction, Situation } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import type { Weights } from '../search/trials.js';
import type { Budget } from './budget.js';
import { type Edge, type Extent, type Grade, isBeside, isStill } from './edge.js';
import { setDown, standInWorld } from './stand-in.js';

/** What a graph is made with, besides its terrain. */
export interface Rules {
  readonly moves: readonly Move[];
  readonly weights: Weights;
  readonly tolerance: number;
}

/** The open doors, switches and abilities that a graph is for. */
export interface Setting {
  readonly level: LevelState;
  readonly abilities: number;
}

/** The ways of one proposal, best first. */
export type Ways = (way: number) => PlanAction | undefined;

/** The share by which the body is stronger, the side of the foothold that it starts on, and the level's tick. */
interface Trial {
  readonly change: number;
  readonly side: number;
  readonly tick: number;
}

interface Run {
  readonly to: Foothold;
  readonly tick: number;
  readonly ticks: number;
}

interface Proof {
  readonly way: number;
  readonly action: PlanAction;
  readonly to: Foothold;
  readonly grade: keyof typeof SURCHARGE;
  readonly cost: number;
}

/** Ticks added to an edge's cost, so that a route goes that much out of its way for a surer one. */
export const SURCHARGE = { sure: 0, tight: 90, fragile: 600 } satisfies Partial<Record<Grade, number>>;
/** A way down is given up once some floor above its end has caught this many of its ways. That floor has edges too. */
const MOST_INTERCEPTIONS = 3;
/** Proposals are kept for so many footholds, and made again for any others. */
const MOST_REMEMBERED = 2000;
/** After one way has worked, this many more are tried for a surer one. */
const SECOND_THOUGHTS = 5;
/** Near something that moves, an action is tried at these ticks before it is given up. */
const MOMENTS = [0, 47, 131];
const LONGEST_ACTION = 2000;
const THINKING = { foothold: 40, proposal: 4, trial: 5 };

export function signatureOf({ move, x, y, ticks }: PlanAction): number {
  let hash = move.length;
  for (const figure of [x, y, ticks]) hash = Math.imul(hash ^ Math.round(figure * 1000), 0x01000193) ^ (hash >>> 13);
  return hash;
}

function scaled(profile: Profile, change: number): Profile {
  const { run, jump } = profile;
  const airSpeed = run.airSpeed === null ? null : run.airSpeed * (1 + change);
  // A jump's height goes with the square of its speed.
  return changeProfile(profile, {
    run: { speed: run.speed * (1 + change), airSpeed },
    jump: { speed: jump.speed * Math.sqrt(1 + change) },
  });
}

/** Lets a pilot fly a world's player. Says whether it ended well and unhurt. `swept` grows to hold its centre's path. */
function fly(world: World, pilot: Pilot, swept: Extent): boolean {
  const { state } = world.player;
  const { deaths, hits } = state;
  const input: Input = { buttons: 0, aim: 0 };
  for (let ticks = 0; ticks < LONGEST_ACTION && state.deaths === deaths && state.hits === hits; ticks++) {
    swept[0] = Math.min(swept[0], state.x);
    swept[1] = Math.min(swept[1], state.y);
    swept[2] = Math.max(swept[2], state.x);
    swept[3] = Math.max(swept[3], state.y);
    input.buttons = input.aim = 0;
    const progress = pilot.steer(state, input);
    if (progress !== 'running') return progress === 'done';
    world.step(input);
  }
  return false;
}

/** Asks the moves what can be done from rest at a foothold, and plays their answers. */
export class Prover {
  private readonly worlds = new Map<number, World>();
  private readonly proposals = new Map<Foothold, Map<number, Ways>>();

  constructor(
    private readonly planning: PlanningContext,
    private readonly rules: Rules,
    private readonly setting: Setting,
  ) {}

  /** By names that stay the same for as long as the terrain nearby does. */
  proposalsAt(from: Foothold, budget: Budget): Map<number, Ways> {
    const known = this.proposals.get(from);
    if (known) return known;
    const { planning } = this;
    const proposals = new Map<number, Ways>();
    if (this.proposals.size >= MOST_REMEMBERED) this.forget();
    this.proposals.set(from, proposals);
    budget.spent += THINKING.foothold;
    const { state } = this.restAt(this.worldFor(0), from, 0, 0).player;
    if (planning.footholds.locate(state) !== from) return proposals;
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
    for (const move of this.rules.moves) {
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

  /** Plays an edge's ways until one is sure, pausing after each. Returns the best, if any worked. */
  *prove(edge: Edge, ways: Ways, meter: { budget: Budget }): Generator<void, Proof | undefined> {
    let best: Proof | undefined;
    let [lastWay, interceptions] = [Infinity, 0];
    for (let way = 0, action = ways(0); action && way <= lastWay; action = ways(++way)) {
      const run = this.firstRun(edge, action, meter.budget);
      if (run && (!action.to || action.to.platform === run.to.platform || isBeside(action.to, run.to))) {
        const proof = { way, action, to: run.to, ...this.grade(edge, action, run, meter.budget) };
        if (!best || proof.cost < best.cost) best = proof;
        if (proof.grade === 'sure') break;
        lastWay = Math.min(lastWay, way + SECOND_THOUGHTS);
      } else if (run && run.to.y > action.y + 1 && action.y < edge.from.y && ++interceptions >= MOST_INTERCEPTIONS)
        break;
      yield;
    }
    return best;
  }

  /** Whether something that moves or crumbles is ever near what an edge's trials swept. */
  isTimed({ swept }: Edge): boolean {
    const near = this.withBody(swept);
    if (swept[0] > swept[2] || !this.planning.changesWithin(...near)) return false;
    return this.planning.world.geometry.search(...near).some((collider) => collider.moves || collider.thing.crumble);
  }

  /** An extent of the body's centre, grown to hold all that the body can feel. */
  withBody([minX, minY, maxX, maxY]: Extent): Extent {
    const { width, height } = this.planning.profile.body;
    const [across, up] = [width / 2 + 0.3, height / 2 + 0.3];
    return [minX - across, minY - up, maxX + across, maxY + up];
  }

  private firstRun(edge: Edge, action: PlanAction, budget: Budget): Run | undefined {
    for (const tick of MOMENTS) {
      const run = this.play(edge, action, { change: 0, side: 0, tick }, budget);
      if (run || !this.isTimed(edge)) return run;
    }
    return undefined;
  }

  private grade(
    edge: Edge,
    action: PlanAction,
    { to, tick, ticks }: Run,
    budget: Budget,
  ): Pick<Proof, 'grade' | 'cost'> {
    const { tolerance, weights } = this.rules;
    const weight = weights[action.move] ?? 1;
    // Walks are joined up when they are used, so the start and stop of each one are not counted.
    if (action.move === 'walk' && to === action.to) return { grade: 'sure', cost: Math.max(1, action.ticks * weight) };
    const holds = (change: number, side: number): boolean => {
      const run = this.play(edge, action, { change, side, tick }, budget);
      return run !== undefined && (run.to.platform === to.platform || isBeside(run.to, to));
    };
    const away = to.x < edge.from.x ? 1 : -1;
    const isSure = holds(-tolerance, away) && holds(tolerance, -away);
    const grade = isSure ? 'sure' : tolerance > 0 && holds(0, away) && holds(0, -away) ? 'tight' : 'fragile';
    const lag = action.move === 'climb' ? 0 : this.planning.steering.lag + 1;
    return { grade, cost: Math.max(1, (ticks + lag) * weight) + SURCHARGE[grade] };
  }

  private play({ from, swept }: Edge, action: PlanAction, trial: Trial, budget: Budget): Run | undefined {
    const { change, side, tick } = trial;
    const world = this.restAt(this.worldFor(change), from, side, tick);
    const isDone = fly(world, action.start(), swept);
    const ticks = world.tick - tick;
    budget.spent += ticks + THINKING.trial;
    const to = isDone ? this.planning.footholds.locate(world.player.state) : undefined;
    return to && to !== from && isStill(to) ? { to, tick, ticks } : undefined;
  }

  private worldFor(change: number): World {
    const { level, profile } = this.planning;
    const world = this.worlds.get(change) ?? standInWorld(level, change === 0 ? profile : scaled(profile, change));
    this.worlds.set(change, world);
    return world;
  }

  /** Stands the player at a foothold, or as far to one `side` of it as an actor may stop. */
  private restAt(world: World, { x, y, platform }: Foothold, side: number, tick: number): World {
    const { compiled, profile, steering } = this.planning;
    const { level, abilities } = this.setting;
    world.restore({ tick, level, actors: [freshState(x, y + compiled.halfHeight, abilities, profile.health.max)] });
    const { player } = world;
    if (platform.kind === 'ladder') {
      player.state.climbing = true;
      player.state.y += side > 0 ? profile.climb.speed * profile.tick - 0.015 : 0;
      return world;
    }
    const slop = Math.max(0.06, 0.51 * steering.handling(true, false).next(0, 1) * profile.tick);
    const lift = platform.kind === 'slope' ? 0.02 + slop * compiled.floorTan : 0;
    const at = Math.max(platform.minX, Math.min(platform.maxX, x + side * slop));
    setDown(player, at, player.state.y + lift, 2 * lift);
    return world;
  }
}
