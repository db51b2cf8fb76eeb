import type { Point } from '../../level/level.js';
import { constantsOf } from './constants.js';
import { evaluate } from './formula.js';
import type { OpenScene } from './open-scene.js';
import { nodesMeant } from './script-nodes.js';
import { functionOf } from './script-text.js';
import type { Track } from './tracks.js';
import { apply } from './transform.js';
import type { SceneNode } from './tree.js';

/** One step of a tween. Without `to` it is a wait. */
interface Leg {
  readonly seconds: number;
  readonly to?: Point;
  readonly axes?: string;
  isRelative?: boolean;
  delay?: number;
  ease: number;
}

const ASSIGNMENT = /^\s*(?:@?onready +)?(?:var +)?(\w+)(?: *: *\w+)? *([-+*/]?):?=(?!=) *(.*)/;
const DIRECTIONS = { ZERO: [0, 0], UP: [0, -1], DOWN: [0, 1], LEFT: [-1, 0], RIGHT: [1, 0] } as const;
/** As the `ease` of a track's key. */
const TRANSITIONS: Readonly<Record<string, number>> = { LINEAR: 1, SINE: -2, QUAD: -2, CUBIC: -3 };
/** Calls that change nothing of the way or its times. */
const IDLE =
  /^(get_tree|create_tween|bind_node|chain|set_process_mode|set_pause_mode)\(|^set_parallel\(false|^set_ease\(.*IN_OUT/;

/** Cuts a text at a mark, where that is outside all brackets. */
function cutAt(mark: string, text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const letter of text) {
    depth += letter === '(' ? 1 : letter === ')' ? -1 : 0;
    if (letter === mark && depth === 0) parts.push('');
    else parts[parts.length - 1] += letter;
  }
  return parts.map((part) => part.trim());
}

/** The lines that always run as a node gets ready, with those of the functions that they call. */
function readyLinesOf(text: string, name = '_ready', entered = new Set<string>()): string[] {
  if (entered.has(name)) return [];
  entered.add(name);
  const [, ...body] = functionOf(text, name);
  if (body.some((line) => /\b(await|yield|return)\b/.test(line))) return [];
  return body
    .filter((line) => line.search(/\S/) === body[0]?.search(/\S/))
    .flatMap((line) => {
      const called = /^\s*(\w+)\(\)$/.exec(line)?.[1];
      return called ? readyLinesOf(text, called, entered) : line;
    });
}

/** Works out a script's formulas as its lines are run. A number is a vector with that number on both axes. */
class Values {
  private readonly known = new Map<string, number>();

  constructor(node: SceneNode, scene: OpenScene) {
    for (const { name, value } of constantsOf(node, scene.project).values()) this.known.set(name, value);
    for (const [name, way] of Object.entries(DIRECTIONS)) this.set(`Vector2.${name}`, way);
    this.set('position', node.point('position'));
    this.set('global_position', apply(node.global, [0, 0]));
  }

  set(name: string, [x, y]: Point): void {
    this.known.set(`${name}.x`, x).set(`${name}.y`, y);
  }

  of(formula: string): Point {
    const along = (axis: 'x' | 'y') =>
      evaluate(
        formula.replaceAll('self.', '').replace(/Vector2\(([^,]*),([^,()]*)\)/g, axis === 'x' ? '($1)' : '($2)'),
        (word) => this.known.get(`${word}.${axis}`) ?? this.known.get(word),
      );
    return [along('x'), along('y')];
  }
}

/** The keys of one round, if that ends where it began. Any other round would differ from the next. */
function keysOf(start: Point, legs: readonly Leg[]): Track['keys'] | undefined {
  let [time, value] = [0, start];
  const keys = legs.flatMap(({ seconds, to, axes = '', isRelative, delay = 0, ease }) => {
    const own = [...(delay === 0 ? [] : [{ time, value, ease: 1 }]), { time: time + delay, value, ease }];
    const along = (axis: 0 | 1) =>
      to && axes.includes('xy'.charAt(axis)) ? to[axis] + (isRelative ? value[axis] : 0) : value[axis];
    [time, value] = [time + delay + seconds, [along(0), along(1)]];
    return own;
  });
  const isKnown = keys.every((key, at) => key.time < (keys[at + 1]?.time ?? time) && key.value.every(Number.isFinite));
  const isClosed = Math.hypot(value[0] - start[0], value[1] - start[1]) < 0.01;
  return isKnown && isClosed && Number.isFinite(time) ? [...keys, { time, value, ease: 1 }] : undefined;
}

/**
 * The endless Godot 4 tween of one node's position that a script always starts as it is ready, and its lines.
 * There is none if any of those lines, or any figure in them, is not understood.
 */
export function tweenOf(own: SceneNode, code: readonly string[], scene: OpenScene) {
  if (!code.some((line) => line.includes('set_loops('))) return undefined;
  const run = [...code.filter((line) => /^@?onready /.test(line)), ...readyLinesOf(code.join('\n'))];
  const name = run.map((line) => line.includes('create_tween(') && ASSIGNMENT.exec(line)?.[1]).find(Boolean);
  if (!name) return undefined;
  const mention = new RegExp(String.raw`\b${name}\b`);
  const lines = code.filter((line) => mention.test(line) && !/^var \w+( *: *Tween)?$/.test(line));
  if (lines.length !== run.filter((line) => mention.test(line)).length) return undefined;

  const values = new Values(own, scene);
  const varying = code.flatMap((line) => (/^\s/.test(line) && !run.includes(line) && ASSIGNMENT.exec(line)?.[1]) || []);
  const legs: Leg[] = [];
  let [ease, isEndless] = [1, false];
  let moved: { node: SceneNode; property: string } | undefined;
  for (const line of run) {
    const [, assigned, sign, formula = line] = ASSIGNMENT.exec(line) ?? [];
    for (const each of varying) values.set(each, [Number.NaN, Number.NaN]);
    if (!lines.includes(line)) {
      if (assigned) values.set(assigned, values.of(sign ? `${assigned} ${sign} (${formula})` : formula));
      continue;
    }
    let leg: Leg | undefined;
    for (const call of cutAt('.', formula).filter((part) => part !== name && !IDLE.test(part))) {
      const [, method, inside = ''] = /^(\w+)\((.*)\)$/.exec(call) ?? [];
      const [first = '', path = '', to = '', seconds = ''] = cutAt(',', inside);
      const transition = TRANSITIONS[first.replace('Tween.TRANS_', '')];
      if (method === 'set_loops' && /^0?$/.test(first)) isEndless = true;
      else if (method === 'set_trans' && transition && leg) leg.ease = transition;
      else if (method === 'set_trans' && transition) ease = transition;
      else if (method === 'as_relative' && leg) leg.isRelative = true;
      else if (method === 'set_delay' && leg) leg.delay = values.of(first)[0];
      else if (method === 'tween_interval') legs.push({ seconds: values.of(first)[0], ease: 1 });
      else if (method === 'tween_property') {
        const [, property, axes = 'xy'] = /^\^?"((?:global_)?position)(?::([xy]))?"$/.exec(path) ?? [];
        const [node, other] = nodesMeant(first, own, code, scene);
        if (!property || !node || other) return undefined;
        moved ??= { node, property };
        if (moved.node !== node || moved.property !== property) return undefined;
        leg = { seconds: values.of(seconds)[0], to: values.of(to), axes, ease };
        legs.push(leg);
      } else return undefined;
    }
  }
  if (!moved || !isEndless) return undefined;
  const { node, property } = moved;
  const keys = keysOf(property === 'position' ? node.point('position') : apply(node.global, [0, 0]), legs);
  const length = keys?.at(-1)?.time;
  if (!keys || !length) return undefined;
  const track: Track = { node, property, keys, length, repeats: 'loop', wraps: false, isStepped: false };
  return { track, lines };
}
