import { Button, buttonToward } from '../../game/input.js';
import type { Pilot } from '../../game/pilot.js';
import type { Level } from '../../level/level.js';
import { endOf, type Foothold, footholdNear } from '../../planner/ground/foothold.js';
import type { Place } from '../../planner/map/reach.js';
import { amendMoves } from '../../planner/moves/amend.js';
import { walkTo } from '../../planner/moves/walk.js';
import type { PlanAction, Situation } from '../../planner/plan-action.js';
import { footingOf, lastFooting, type Node, nodesTo } from '../../planner/search/node.js';
import type { SearchRequest } from '../../planner/search/search.js';
import { sprintButton } from '../../planner/steering.js';
import { TOUR } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';
import type { GoalReachability } from '../softlocks/goal-reachability.js';

/** The run-ups of the jumps that are tried through a collectible, in ticks. */
const RUN_UPS = Array.from({ length: 30 }, (_, step) => 2 * step);
const LONGEST_FALL = 600;

/** A run that stands somewhere safe or has won, with the collectibles that it has taken since the last such stop. */
export interface Stop {
  readonly node: Node;
  readonly takes: readonly number[];
  readonly wins: boolean;
}

/** `lost`: the collectible was touched, but no run that touched it got away. */
export type TourLeg =
  | { readonly status: 'taken'; readonly stop: Stop }
  | { readonly status: 'lost'; readonly touch: Node }
  | { readonly status: 'not-found' };

function driftPilot(buttons: number): Pilot {
  let ticks = 0;
  return {
    steer(state, input) {
      if (ticks > 0 && (state.supported || state.climbing)) return 'done';
      input.buttons = buttons;
      return ticks++ < LONGEST_FALL ? 'running' : 'failed';
    },
  };
}

/** Runs for some ticks, then jumps as far as it can. */
function runAndJumpPilot(direction: number, runUp: number): Pilot {
  let [ticks, hasFlown] = [0, false];
  return {
    steer(state, input) {
      const isAirborne = !state.supported;
      if (hasFlown && !isAirborne) return 'done';
      if (ticks > LONGEST_FALL) return 'failed';
      hasFlown ||= isAirborne;
      input.buttons = buttonToward(direction) | sprintButton(state) | (ticks++ >= runUp ? Button.jump : 0);
      return 'running';
    },
  };
}

/** Of what a run touched, in order: the collectibles before any goal, and whether there was one. */
export function takenIn({ things }: Level, touched: readonly number[]): Omit<Stop, 'node'> {
  const won = touched.findIndex((thing) => things[thing]?.kind === 'goal');
  const takes = touched.slice(0, won < 0 ? undefined : won).filter((thing) => things[thing]?.kind === 'collectible');
  return { takes: [...new Set(takes)], wins: won >= 0 };
}

/** Plans the legs of a tour. One touches a goal, which ends the run, only if it must. */
export class TourLegs {
  private readonly costOf: SearchRequest['costOf'];

  /** With `reachability`, a stop must lead home. Without, it is enough to be alive. */
  constructor(
    private readonly checking: CheckContext,
    private readonly reachability: GoalReachability | undefined,
  ) {
    this.costOf = checking.avoidingGoals;
  }

  /** From a node to a collectible and on to a stop. A take-off that ends badly is not used again. */
  take(from: Node, collectible: number): TourLeg {
    const { graph, planning } = this.checking;
    const budget = this.checking.allowance(
      TOUR.leg.ticks + TOUR.leg.perFoothold * Math.min(500, planning.footholds.all.length),
    );
    const fatal = new Set<Foothold | undefined>();
    let leg: TourLeg = { status: 'not-found' };
    for (let attempt = 0; attempt < TOUR.leg.attempts; attempt++) {
      const isFatal = (action: PlanAction, { foothold }: Situation) =>
        action.thing === collectible && fatal.has(foothold);
      const moves =
        attempt === 0
          ? graph.moves
          : amendMoves((action, at) => (isFatal(action, at) ? undefined : action), graph.moves);
      const search = graph.search({ until: 'any', things: [collectible], from, moves, budget, costOf: this.costOf });
      graph.run(search);
      const touch = search.found;
      if (!touch) return leg;
      const stop = this.stopAmong(from, this.landings(touch, collectible, search.endings.get(collectible)));
      if (stop?.takes.includes(collectible)) return { status: 'taken', stop };
      leg = { status: 'lost', touch };
      fatal.add(lastFooting(touch.parent)?.foothold);
    }
    return leg;
  }

  /** Walks along the platform, in one go, through all that is `due` toward a collectible and needs no jump. */
  walkThrough(from: Node, collectible: number, due: ReadonlySet<number>): Stop | undefined {
    const { planning, graph } = this.checking;
    const platform = from.foothold?.platform;
    if (platform?.kind !== 'flat' || !platform.collider.isFixed) return undefined;
    const { y } = endOf(platform, 1);
    const row = planning.touchables
      .within(platform.minX, y, platform.maxX, y + planning.profile.body.height - 0.1)
      .filter(({ thingIndex }) => due.has(thingIndex) || thingIndex === collectible)
      .map(({ thingIndex, minX, maxX }) => ({ thingIndex, x: (minX + maxX) / 2 }));
    const first = row.find(({ thingIndex }) => thingIndex === collectible);
    if (!first || row.length < 2) return undefined;
    const direction = first.x < from.state.x ? -1 : 1;
    const ahead = row.map(({ x }) => (x - from.state.x) * direction).sort((a, b) => a - b);
    // It stops at a wide gap, where something above may be nearer than the row's next.
    const end = ahead.find(
      (gone, at) => gone >= (first.x - from.state.x) * direction && (ahead[at + 1] ?? Infinity) - gone > TOUR.rowGap,
    ) as number;
    const ticks = end / (planning.profile.run.speed * planning.profile.tick);
    const node = graph.play(
      from,
      walkTo(planning, footholdNear(platform, from.state.x + direction * end), ticks).start(),
    );
    const stop = node && node.state.hits === from.state.hits ? this.stopAmong(from, [node]) : undefined;
    return stop?.takes.includes(collectible) && !stop.wins ? stop : undefined;
  }

  /** The node that touches a goal. */
  finish(from: Node): Node | undefined {
    const { graph, goals, budget } = this.checking;
    return graph.findPath({ until: 'any', things: goals, from, budget: budget / 5 });
  }

  /** What a run takes before any goal, from one of its nodes to a later one. */
  stopAt(start: Node, node: Node): Stop {
    return {
      node,
      ...takenIn(
        this.checking.level,
        nodesTo(node, start).flatMap(({ touched }) => touched),
      ),
    };
  }

  private *landings(touch: Node, collectible: number, ending: Node | undefined): Generator<Node | undefined> {
    yield ending;
    for (const buttons of [0, Button.left, Button.right]) yield this.checking.graph.play(touch, driftPilot(buttons));
    yield* this.jumpsThrough(touch, collectible);
    // What ends on a rope, a wall or a spring needs planning to get down from.
    const { checking, reachability } = this;
    const { across, up } = checking.planning.arcs.range;
    const { x, y } = touch.state;
    const footholds = checking.planning.footholds
      .within(x - 2 * across, y - 4 * up, x + 2 * across, y + 2 * up)
      .filter((platform) => !reachability || reachability.leadsHome({ platform, context: touch.context }))
      .flatMap((platform) => platform.footholds);
    if (footholds.length === 0 || reachability?.proofOfLoss(touch.saved)) return;
    yield checking.findPath({ until: 'any', footholds, from: touch, costOf: this.costOf }, TOUR.leg.landing);
  }

  /** The planner aims at a collectible, and not past it. One over a pit is taken by a jump across. */
  private *jumpsThrough(touch: Node, collectible: number): Generator<Node | undefined> {
    const takeOff = lastFooting(touch.parent);
    if (!takeOff) return;
    const direction = Math.sign(touch.state.x - takeOff.state.x) || 1;
    for (const runUp of RUN_UPS) {
      const landing = this.checking.graph.play(takeOff, runAndJumpPilot(direction, runUp));
      if (landing?.touched.includes(collectible)) yield landing;
    }
  }

  private stopAmong(from: Node, landings: Iterable<Node | undefined>): Stop | undefined {
    const { checking, reachability } = this;
    let winning: Stop | undefined;
    const glanced = new Set<Place | undefined>();
    for (const landing of landings) {
      const node = landing && footingOf(landing) && checking.settled(landing);
      if (!node) continue;
      checking.graph.add(node);
      const stop = this.stopAt(from, node);
      if (stop.wins) winning ??= stop;
      else if (reachability && !reachability.isHome(node) && !glanced.has(checking.reach.placeOf(node)))
        reachability.glance(node);
      glanced.add(checking.reach.placeOf(node));
      if (!stop.wins && (!reachability || reachability.isHome(node))) return stop;
    }
    return winning;
  }
}
