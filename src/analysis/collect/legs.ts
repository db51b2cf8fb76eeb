import { Button, buttonToward } from '../../game/input.js';
import type { Thing } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import type { Move, Pilot } from '../../planner/plan-action.js';
import type { Node } from '../../planner/search/node.js';
import { sprintButton } from '../../planner/steering.js';
import type { CheckContext } from '../check-context.js';
import { amendMoves, movesAround } from '../explore/amend-moves.js';
import { footingOf, lastFooting, type Place } from '../explore/atlas.js';
import { Excursion } from '../explore/excursion.js';
import { inputsBetween, recordedPilot, settled } from '../explore/pilots.js';
import type { GoalReachability } from '../softlocks/goal-reachability.js';

const LEG = { ticks: 4000, perFoothold: 8, attempts: 3, landing: 2000 };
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
export type Leg =
  | { readonly status: 'taken'; readonly stop: Stop }
  | { readonly status: 'lost'; readonly touch: Node }
  | { readonly status: 'not-found' };

function driftPilot(buttons: number): Pilot {
  let ticks = 0;
  return {
    steer(state, input) {
      if (ticks > 0 && (state.support >= 0 || state.climbing)) return 'done';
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
      const isAirborne = state.support < 0;
      if (hasFlown && !isAirborne) return 'done';
      if (ticks > LONGEST_FALL) return 'failed';
      hasFlown ||= isAirborne;
      input.buttons = buttonToward(direction) | sprintButton(state) | (ticks++ >= runUp ? Button.jump : 0);
      return 'running';
    },
  };
}

/** Plans the legs of a tour. One touches a goal, which ends the run, only if it must. */
export class Legs {
  private readonly moves: readonly Move[];

  /** With `reachability`, a stop must lead home. Without, it is enough to be alive. */
  constructor(
    private readonly checking: CheckContext,
    private readonly reachability: GoalReachability | undefined,
  ) {
    const { planning, goals, level } = checking;
    this.moves = movesAround(
      planning,
      goals.map((goal) => sweptBoundsOf(level.things[goal] as Thing)),
    );
  }

  /** From a node to a collectible and on to a stop. A take-off that ends badly is not used again. */
  take(from: Node, collectible: number): Leg {
    const fatal = new Set<Foothold | undefined>();
    let leg: Leg = { status: 'not-found' };
    for (let attempt = 0; attempt < LEG.attempts; attempt++) {
      const moves =
        attempt === 0
          ? this.moves
          : amendMoves(
              (action, { foothold }) => (action.thing === collectible && fatal.has(foothold) ? undefined : action),
              this.moves,
            );
      const excursion = this.seek(from, [collectible], moves);
      const touch = excursion.found;
      if (!touch) return leg;
      const stop = this.stopAmong(from, this.landings(touch, collectible, excursion.endingAfter(collectible)));
      if (stop?.takes.includes(collectible)) return { status: 'taken', stop };
      leg = { status: 'lost', touch };
      fatal.add(lastFooting(touch.parent)?.foothold);
    }
    return leg;
  }

  /** The node that touches a goal. */
  finish(from: Node): Node | undefined {
    const { goals, budget } = this.checking;
    const excursion = new Excursion(this.checking, { until: 'any', things: goals }, { from });
    excursion.runWithin(budget / 5);
    return excursion.found;
  }

  /** Plays a run from one of its nodes to a later one, to see what it takes before any goal. */
  stopAt(start: Node, node: Node): Stop {
    const { things } = this.checking.level;
    const takes = new Set<number>();
    let wins = false;
    this.checking.play(start, recordedPilot(inputsBetween(start, node)), (thing) => {
      if (things[thing]?.kind === 'collectible' && !wins) takes.add(thing);
      wins ||= things[thing]?.kind === 'goal';
    });
    return { node, takes: [...takes], wins };
  }

  private seek(from: Node, things: readonly number[], moves: readonly Move[]): Excursion {
    const { checking } = this;
    const excursion = new Excursion(checking, { until: 'any', things }, { from, moves });
    excursion.runWithin(
      checking.allowance(LEG.ticks + LEG.perFoothold * Math.min(500, checking.planning.footholds.all.length)),
    );
    return excursion;
  }

  private *landings(touch: Node, collectible: number, ending: Node | undefined): Generator<Node | undefined> {
    yield ending;
    for (const buttons of [0, Button.left, Button.right]) yield this.checking.play(touch, driftPilot(buttons));
    yield* this.jumpsThrough(touch, collectible);
    // What ends on a rope, a wall or a spring needs planning to get down from.
    const { checking, reachability } = this;
    const { across, up } = checking.planning.arcs.range;
    const { x, y } = touch.state;
    const footholds = checking.planning.footholds
      .within(x - 2 * across, y - 4 * up, x + 2 * across, y + 2 * up)
      .filter((platform) => !reachability || checking.atlas.leadsHome(platform, touch.context))
      .flatMap((platform) => platform.footholds);
    if (footholds.length === 0 || reachability?.proofOfLoss(touch.snapshot)) return;
    const excursion = new Excursion(checking, { until: 'any', footholds }, { from: touch, moves: this.moves });
    excursion.run(checking.allowance(LEG.landing));
    yield excursion.found;
  }

  /** The planner aims at a collectible, and not past it. One over a pit is taken by a jump across. */
  private *jumpsThrough(touch: Node, collectible: number): Generator<Node | undefined> {
    const takeOff = lastFooting(touch.parent);
    if (!takeOff) return;
    const direction = Math.sign(touch.state.x - takeOff.state.x) || 1;
    for (const runUp of RUN_UPS) {
      let isTaken = false;
      const landing = this.checking.play(takeOff, runAndJumpPilot(direction, runUp), (thing) => {
        isTaken ||= thing === collectible;
      });
      if (isTaken) yield landing;
    }
  }

  private stopAmong(from: Node, landings: Iterable<Node | undefined>): Stop | undefined {
    const { checking, reachability } = this;
    let winning: Stop | undefined;
    const glanced = new Set<Place | undefined>();
    for (const landing of landings) {
      const node = landing && footingOf(landing) && settled(checking, landing);
      if (!node) continue;
      checking.atlas.add(node);
      const stop = this.stopAt(from, node);
      if (stop.wins) winning ??= stop;
      else if (reachability && !reachability.isHome(node) && !glanced.has(checking.atlas.placeOf(node)))
        reachability.glance(node);
      glanced.add(checking.atlas.placeOf(node));
      if (!stop.wins && (!reachability || reachability.isHome(node))) return stop;
    }
    return winning;
  }
}
