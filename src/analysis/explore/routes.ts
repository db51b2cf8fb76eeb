import { type HeldInput, record } from '../../game/input.js';
import { MoveFlags } from '../../game/move-flags.js';
import type { PlanningContext } from '../../planner/planning-context.js';
import { type Route, type RouteStep, routeTo } from '../../planner/route.js';
import { type Node, nodesTo } from '../../planner/search/node.js';

/** A stretch of a run, and the one before it. It holds no node, so a result does not keep its graph alive. */
interface Piece extends Pick<Route, 'steps' | 'inputs'> {
  readonly before: Piece | undefined;
}

/** A landing ends a step whatever follows it, so a route can be cut there. */
const isJunction = ({ foothold, did }: Node) => foothold !== undefined && (did & MoveFlags.jump) !== 0;

function piecesTo(last: Piece | undefined): Piece[] {
  const pieces: Piece[] = [];
  for (let piece = last; piece; piece = piece.before) pieces.push(piece);
  return pieces.reverse();
}

function inputsOf(last: Piece | undefined): HeldInput[] {
  const inputs: HeldInput[] = [];
  for (const piece of piecesTo(last))
    for (const [at, held] of piece.inputs.entries()) {
      // Only a piece's first input can go on from the last. The rest are shared, not copied.
      if (at === 0) record(inputs, held, held.ticks);
      else inputs.push(held);
    }
  return inputs;
}

/** Its lists are joined when they are first read. */
function routeOf(totals: Omit<Route, 'steps' | 'inputs'>, last: Piece | undefined): Route {
  let [steps, inputs]: [RouteStep[]?, HeldInput[]?] = [];
  return {
    ...totals,
    get steps() {
      steps ??= piecesTo(last).flatMap((piece) => piece.steps);
      return steps;
    },
    get inputs() {
      inputs ??= inputsOf(last);
      return inputs;
    },
  };
}

/** Makes routes that share their beginnings, since a long level's targets would each repeat most of the level. */
export class Routes {
  private readonly known = new Map<Node, Piece>();

  constructor(
    private readonly planning: PlanningContext,
    private readonly start: Node,
  ) {}

  to(last: Node): Route {
    const first = this.start.state;
    let since = last;
    while (since.parent && !this.known.has(since)) since = since.parent;
    let piece = this.known.get(since);
    for (const node of nodesTo(last, since)) {
      if (node !== last && !isJunction(node)) continue;
      const { steps, inputs } = routeTo(this.planning, node, since);
      const begun = since.state.tick - first.tick;
      piece = { before: piece, inputs, steps: steps.map((step) => ({ ...step, startTick: step.startTick + begun })) };
      if (isJunction(node)) this.known.set(node, piece);
      since = node;
    }
    const { tick, hits, deaths } = last.state;
    const died = deaths > first.deaths && { deaths: deaths - first.deaths };
    return routeOf({ ticks: tick - first.tick, hurt: hits > first.hits, ...died }, piece);
  }
}
