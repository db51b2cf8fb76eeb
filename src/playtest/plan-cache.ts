import { Button } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import { Rng } from '../game/rng.js';
import { sweptBoundsOf } from '../level/places.js';
import { budgetOf, type Effort } from '../planner/effort.js';
import { type Foothold, isRestful } from '../planner/ground/foothold.js';
import type { Graph } from '../planner/map/graph.js';
import type { PlanningContext } from '../planner/planning-context.js';
import { STILL } from '../planner/steering.js';
import type { Snapshot } from '../sim/world.js';
import { STYLE, THOUGHT, WISHES } from '../tuning/playtests.js';
import type { Crossing } from './crossing.js';
import { type Intent, intentOf } from './intent.js';
import { Mender } from './mend.js';
import { type Destination, type Path, Pathfinder } from './pathfinder.js';
import type { Persona } from './persona.js';
import { practised } from './practise.js';
import { centred, rehearse } from './rehearse.js';
import { DEVIATIONS } from './risks.js';
import { detourTo, findGuide, type Waypoints, type Wishes, withCheckpoints } from './waypoints.js';

const MOST_REMEMBERED = 4000;
const NO_WISHES: Wishes = { things: [], places: [] };

const idsOf = (footholds?: readonly Foothold[]) => footholds?.map(({ id }) => id);

/** A pure function's answers. What has been forgotten is worked out again, and comes out the same. */
function remembered<Value>(memory: Map<string, Value>, key: string, work: () => Value): Value {
  if (memory.has(key)) return memory.get(key) as Value;
  if (memory.size >= MOST_REMEMBERED) memory.clear();
  const value = work();
  memory.set(key, value);
  return value;
}

/** Does the thinking for all the players of one persona on one level. No answer depends on what was asked before. */
export class PlanCache {
  readonly pathfinder: Pathfinder;
  private readonly budget: number;
  readonly planning: PlanningContext;
  private readonly start: Snapshot;
  private readonly guides = new Map<string, Waypoints>();
  private readonly intents = new Map<string, Intent | undefined>();

  constructor(
    graph: Graph,
    readonly persona: Persona,
    readonly seed: number,
    effort: Effort = 'normal',
  ) {
    this.planning = graph.planning;
    this.start = graph.start.saved;
    this.pathfinder = new Pathfinder(graph, persona);
    this.budget = budgetOf(graph.planning, effort);
  }

  /** The way from the start that a run sets out on. */
  guideFor(run: number): Waypoints {
    const { collects, explores } = this.persona;
    const tour = [collects, explores].some((share) => share > 0 && share < 1) ? run % WISHES.tours : 0;
    return remembered(this.guides, `tour ${tour}`, () => {
      const wishes = this.wishesOf(tour);
      return collects + explores === 0
        ? withCheckpoints(this.pathfinder, this.directGuide(), wishes.things, this.budget)
        : wishes.things.length + wishes.places.length === 0
          ? this.directGuide()
          : findGuide(this.pathfinder, this.start, wishes, this.budget);
    });
  }

  /** A new way to the goal, for a player who cannot get back on to its own. */
  guideFrom(moment: Snapshot, here: Foothold): Waypoints {
    const from = this.typical(moment, here, 0) ?? moment;
    return remembered(this.guides, this.keyOf(from), () =>
      findGuide(this.pathfinder, from, NO_WISHES, THOUGHT.lost * this.budget),
    );
  }

  /** What to press to get to each of some destinations in turn, or nothing if it sees no way. */
  plan(from: Snapshot, here: Foothold | undefined, destinations: readonly Destination[]): Intent | undefined {
    const by = destinations[0]?.by;
    const intent =
      (by && new Mender(this.planning, by).setOut(from)) ??
      (here && this.recall(from, here, destinations)) ??
      this.search(from, destinations);
    return intent && this.centre(from, intent);
  }

  /** What to press next on a rope of a crossing, after so many ticks on it. Nothing if the crossing no longer fits. */
  swingOn(from: Snapshot, crossing: Crossing, hung: number): Intent | undefined {
    const intent = new Mender(this.planning, crossing).swingOn(from, hung);
    return intent && this.centre(from, intent);
  }

  /** The intent with its presses timed anew, if it still works from a state that it was not made for. */
  review(from: Snapshot, intent: Intent): Intent | undefined {
    if (intent.isWaiting) return undefined;
    return this.isSound(from, intent) ? this.centre(from, intent) : undefined;
  }

  private centre(from: Snapshot, intent: Intent): Intent {
    const room = Math.ceil((DEVIATIONS * this.persona.timingError) / this.planning.profile.tick);
    return centred(this.planning, from, intent, room);
  }

  /** The plan from the typical state that is nearest to this one, if it works from here too. */
  private recall(from: Snapshot, here: Foothold, destinations: readonly Destination[]): Intent | undefined {
    const { planning } = this;
    const { vx, grounded, rope, arrow } = planning.world.observe(from);
    // A plan for one moment is seldom good for another where things move.
    if (!grounded || rope || arrow || planning.periodAt(here) > 0) return undefined;
    const step = STYLE.speedGrain * planning.steering.handling(true, planning.profile.sprint.enabled).top;
    const typical = this.typical(from, here, Math.round(vx / step) * step);
    const intent = typical && this.search(typical, destinations);
    return intent && this.isSound(from, intent) ? intent : undefined;
  }

  /** Whether an intent works from a state that it was not made for, with the room that the persona wants. */
  private isSound(from: Snapshot, intent: Intent): boolean {
    const { planning, pathfinder, persona } = this;
    const isSafe = (state: Observation) => persona.caution * pathfinder.risks.ofHarm(state) <= STYLE.mostRisk;
    if (!rehearse(planning, from, intent, isSafe)) return false;
    return persona.caution * pathfinder.risks.ofLanding(planning.world.observe()) <= STYLE.mostRisk;
  }

  private search(from: Snapshot, destinations: readonly Destination[]): Intent | undefined {
    const names = destinations.map(({ things, footholds, near }) => `${things} ${idsOf(footholds)} ${idsOf(near)}`);
    return remembered(this.intents, `${names} ${this.keyOf(from)}`, () => {
      const ways: Path[] = [];
      for (const destination of destinations) {
        const last = ways.at(-1);
        const way = this.think(last ? last.end.saved : from, destination);
        if (!way) return undefined;
        ways.push(way);
      }
      return intentOf(ways);
    });
  }

  private think(from: Snapshot, to: Destination): Path | undefined {
    const { supported, climbing, rope, arrow, vx } = this.planning.world.observe(from);
    const isStanding = supported || climbing;
    const share = isStanding ? THOUGHT.standing : rope || arrow === 'stuck' ? THOUGHT.roped : THOUGHT.flying;
    // Odd manoeuvres are thought up at rest.
    const rawInputs = isStanding && Math.abs(vx) < STILL;
    return this.pathfinder.find(from, to, share * this.budget, { rawInputs, patience: STYLE.patience });
  }

  private keyOf({ tick, level, actors }: Snapshot): string {
    return JSON.stringify([this.planning.keepsTime ? tick : 0, level, actors.map((state) => Object.values(state))]);
  }

  /** One moment that stands for many on a foothold, so that one search serves them all. None on changing ground. */
  private typical(from: Snapshot, here: Foothold, vx: number): Snapshot | undefined {
    const { collider, kind } = here.platform;
    if (!collider.isFixed || kind !== 'flat') return undefined;
    const { world, compiled } = this.planning;
    const { level, abilities, health, held, sprinting } = world.observe(from);
    const lasting = { level: { ...level, clocks: [], crumbling: [] }, abilities, health };
    world.place({
      ...lasting,
      x: here.x,
      y: here.y + compiled.halfHeight,
      vx,
      sprinting,
      held: held & (Button.jump | Button.dash),
      drop: 0,
    });
    return world.snapshot();
  }

  private directGuide(): Waypoints {
    return remembered(this.guides, 'direct', () => {
      const guide = findGuide(this.pathfinder, this.start, NO_WISHES, this.budget);
      const atRest = (moment: Snapshot, foothold: Foothold) => this.typical(moment, foothold, 0);
      return this.persona.aimError > 0 ? practised(this.pathfinder, guide, atRest, this.budget) : guide;
    });
  }

  private wishesOf(tour: number): Wishes {
    const { persona, planning } = this;
    const rng = new Rng(this.seed, -1 - tour);
    const things = planning.level.things.flatMap((thing, index) => {
      if (thing.kind === 'collectible') return rng.share() < persona.collects ? [index] : [];
      if (thing.kind !== 'checkpoint' || persona.caution === 0) return [];
      const isNear = (foothold: Foothold) => detourTo(sweptBoundsOf(thing), foothold) <= STYLE.checkpointDetour;
      return this.directGuide().stops.some((stop) => stop.kind === 'pass' && isNear(stop.foothold)) ? [index] : [];
    });
    const places = planning.footholds.platforms.flatMap(({ footholds, collider }) => {
      const place = footholds[Math.floor(rng.share() * footholds.length)];
      return rng.share() < persona.explores && isRestful(place) && !collider.thing.hidden && !collider.thing.breaks
        ? [place]
        : [];
    });
    return { things, places };
  }
}
