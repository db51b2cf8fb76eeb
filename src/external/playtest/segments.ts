import { Button } from '../../game/input.js';
import { inputsOf } from '../link/copy.js';
import type { Script } from '../model/manoeuvres.js';
import type { Node } from '../search/tracker.js';

/** A part of a route from one footing to another: a short walk, or a flight with its run-up. */
export interface Segment {
  readonly from: Node;
  readonly to: Node;
  readonly script: Script;
  /** Whether it presses only what the model knows, so that the model can put it right. */
  readonly isPlain: boolean;
}

/** In seconds. A flight keeps its run-up, so that a take-off can come early as well as late. */
const WALK = 0.3;
const RUN_UP = 0.2;

export function segmentsOf(nodes: readonly Node[], ticksASecond: number, run: number): Segment[] {
  const segments: Segment[] = [];
  let [start, hasFlown] = [0, false];
  for (const [index, node] of nodes.entries()) {
    const from = nodes[start] as Node;
    const { tick } = node.moment;
    hasFlown ||= node.body.airborne > 0 && index > 0;
    const takeOff =
      nodes.slice(index + 1, index + 12).find(({ body }) => body.airborne > 0)?.moment.parent?.tick ?? Infinity;
    const isWalked = tick - from.moment.tick >= WALK * ticksASecond && takeOff - tick >= RUN_UP * ticksASecond;
    if (index === 0 || (index < nodes.length - 1 && (node.body.airborne > 0 || !(hasFlown || isWalked)))) continue;
    const passed = nodes.slice(start + 1, index + 1);
    const script = inputsOf(passed.map(({ moment }) => moment));
    const isPlain =
      script.every(({ buttons }) => (buttons & ~run) < Button.dash) && passed.every(({ surprise }) => surprise < 0.4);
    segments.push({ from, to: node, script, isPlain });
    [start, hasFlown] = [index, false];
  }
  return segments;
}
