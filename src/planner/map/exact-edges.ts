import { ticksOf } from '../../game/input.js';
import { movesOf } from '../../game/move-flags.js';
import { type Pilot, playback } from '../../game/pilot.js';
import { SURCHARGE } from '../../tuning/map.js';
import type { Foothold } from '../ground/foothold.js';
import { phaseOf, speedClassOf } from '../motion-class.js';
import type { Move, PlanAction } from '../plan-action.js';
import { type Node, nodesTo } from '../search/node.js';
import { Edge, emptyExtent, type Layer } from './edge.js';
import type { Layers } from './layers.js';
/** The edge between two nodes of one run that have a footing, or from one to the touch of a goal. */
export function edgeBetween(layers: Layers, start: Node, end: Node): Edge {
  const from = start.foothold as Foothold;
  const nodes = nodesTo(end, start);
  const did = nodes.reduce((flags, node) => flags | node.did, 0);
  const move = nodes[0]?.action?.move ?? (movesOf(did)[0] as string);
  const cost = (end.state.tick - start.state.tick) * (layers.rules.weights[move] ?? 1) + SURCHARGE.exact;
  const edge = exactEdge(layers.of(start.state), from, end.foothold ?? from, { move, did, cost });
  edge.toLayer = layers.of(end.state);
  edge.speedClass = speedClassOf(layers.planning, start.state);
  edge.phase = phaseOf(layers.planning, from, start.state.tick);
  edge.start = start;
  edge.end = end;
  return edge;
}

export function exactEdge(
  layer: Layer,
  from: Foothold,
  to: Foothold,
  facts: Pick<Edge, 'move' | 'did' | 'cost'>,
): Edge {
  const { move, did, cost } = facts;
  const edge = new Edge(layer, from, to, {
    proposal: 0,
    way: 0,
    signature: 0,
    move,
    did,
    grade: 'exact',
    cost,
    swept: emptyExtent(),
  });
  edge.isTimed = true;
  return edge;
}

/** Flies some actions, one after another. */
function inTurn(starts: readonly (() => Pilot)[]): Pilot {
  let [at, pilot] = [0, starts[0]?.()];
  return {
    steer(state, input) {
      for (; pilot; pilot = starts[++at]?.()) {
        const progress = pilot.steer(state, input);
        if (progress !== 'done') return progress;
        input.buttons = input.aim = 0;
      }
      return 'done';
    },
  };
}

/** Proposes what earlier searches proved at this foothold: from this very state, or at about this speed and time. */
export function knownMove(layers: Layers, recalls: WeakMap<PlanAction['start'], Edge>): Move {
  return {
    propose({ planning, state, foothold, settled }, offer) {
      if (!foothold || settled) return;
      for (const edge of layers.of(state).outgoing[foothold.id] ?? []) {
        const { start, end, grade } = edge;
        if (grade !== 'exact') continue;
        const isSame = start?.state === state;
        // A walk is proposed anyway.
        if (!isSame && edge.did === 0) continue;
        if (
          !isSame &&
          (edge.speedClass !== speedClassOf(planning, state) || edge.phase !== phaseOf(planning, foothold, state.tick))
        )
          continue;
        const { move, to, inputs } = edge;
        // From another state its own actions steer, where it has any.
        const again = (node: Node) => () => node.action?.start() ?? playback(node.inputs);
        const fly = () => (end && !isSame ? inTurn(nodesTo(end, start).map(again)) : playback(inputs));
        recalls.set(fly, edge);
        const [x, y] = end ? [end.state.x, end.state.y - planning.compiled.halfHeight] : [to.x, to.y];
        offer({ move, ticks: ticksOf(inputs), x, y, vx: end?.state.vx, to, start: fly });
      }
    },
  };
}
