import type { Point } from '../../level/level.js';
import { ifReadable } from '../file-reader.js';
import { entriesOf, type Item, itemsOf, textOf } from './item.js';
import { Call, type Value } from './parse.js';
import type { Project } from './project.js';
import { functionOf } from './script-text.js';
import type { SceneNode } from './tree.js';

/** How an animation changes one property of a node. Times are in seconds as it is played. */
export interface Track {
  readonly node: SceneNode;
  /** Such as `position`, or `position:x`. */
  readonly property: string;
  readonly keys: readonly { readonly time: number; readonly value: Point; readonly ease: number }[];
  readonly length: number;
  readonly repeats: 'never' | 'loop' | 'pingPong';
  /** A loop goes smoothly from its last key to its first. */
  readonly wraps: boolean;
  readonly isStepped: boolean;
}

const MOVING = /^((global_)?position(:[xy])?|rotation(_degrees)?|progress(_ratio)?|(unit_)?offset)$/;
/** The properties that say where a shape is, and whether it is there, as patterns that fit C# too. */
export const PLACING =
  '(?:global_?)?(?:position|rotation(?:_?degrees)?|scale|transform)|skew|shape|polygon|freeze|mode';
export const SWITCHING = 'disabled|(?:collision_?)?enabled|monitoring|collision_?layer|one_?way_?collision';
const PLACES = new RegExp(`^(?:${PLACING})\\b`);
const SWITCHES = new RegExp(`^(?:${SWITCHING})$`);
/** What Godot leaves out of a file. */
const DEFAULTS: Readonly<Record<string, unknown>> = {
  ...{ disabled: false, enabled: true, collision_enabled: true, monitoring: true, collision_layer: 1 },
  ...{ one_way_collision: false, position: [0, 0], rotation: 0, rotation_degrees: 0, scale: [1, 1] },
};

/** The animations of an `AnimationPlayer`, by name. */
function animationsOf(player: SceneNode, project: Project): Map<string, () => Item | undefined> {
  const animations = new Map<string, () => Item | undefined>();
  const libraries = new Map(entriesOf(player.values.get('libraries')));
  for (const [key, value] of player.values) {
    if (key.startsWith('anims/')) animations.set(key.slice(6), () => project.resource(value, 'animation'));
    if (key.startsWith('libraries/')) libraries.set(key.slice(10), value);
  }
  for (const [library, value] of libraries) {
    for (const [name, animation] of entriesOf(project.resource(value, 'animation library')?.values.get('_data')))
      animations.set(library ? `${library}/${name}` : name, () => project.resource(animation, 'animation'));
  }
  return animations;
}

function keysOf(keys: Item, isBezier: boolean, speed: number): Track['keys'] {
  // A Bézier key is its value and two handles.
  const values = isBezier ? keys.numbers('points').filter((_, at) => at % 5 === 0) : itemsOf(keys.values.get('values'));
  const eases = keys.numbers('transitions');
  return keys.numbers('times').flatMap((time, at) => {
    const [x, y = 0] = typeof values[at] === 'number' ? [values[at]] : itemsOf(values[at]);
    const value = [x, y] as Point;
    return value.every(Number.isFinite) ? { time: time / speed, value, ease: eases[at] ?? 1 } : [];
  });
}

/** The animation that a player starts by itself, or that a script above it always starts as it is ready. */
function firstAnimationOf(player: SceneNode, project: Project, names: ReadonlyMap<string, unknown>): string {
  const started = player.line.slice(0, 2).flatMap((node) => {
    const text = project.scriptOf(node) ?? '';
    const [, ...lines] = [...functionOf(text, '_ready'), ...functionOf(text, '_Ready')];
    const always = lines.filter(
      (line) => line.search(/\S/) === lines[0]?.search(/\S/) && !/^\s*(if|else)\b/.test(line),
    );
    return always.flatMap((line) => /\bplay\(&?["'](.*?)["']/i.exec(line)?.[1] ?? []);
  });
  return started.findLast((name) => names.has(name)) ?? player.text('autoplay');
}

/** The nodes that are changed in ways that a level cannot hold. */
export interface Changes {
  readonly moved: readonly SceneNode[];
  readonly switched: readonly SceneNode[];
}

/** What an `AnimationPlayer` does to the nodes that matter. */
export interface Played extends Changes {
  /** Of the animation that runs from the start. */
  readonly tracks: readonly Track[];
  /** The nodes that this one switches, and the largest scale that it gives each that it resizes. */
  readonly blinking: readonly SceneNode[];
  readonly largest: readonly (readonly [SceneNode, Point])[];
}

/** `isNamed` says whether any script names an animation, and so may start it. */
export function playedBy(player: SceneNode, project: Project, isNamed: (name: string) => boolean): Played {
  const isActive = player.flag('active', player.flag('playback_active', true));
  const speed = Math.abs(player.number('speed_scale', player.number('playback_speed', 1)));
  const base = player.find(player.text('root_node') || '..');
  // Most animate only pictures, and their files need not be read.
  const matters = base?.family.some(({ type }) => /Body2D|Area2D|TileMap|PathFollow2D|Remote|Collision/.test(type));
  if (!base || !matters) return { tracks: [], moved: [], switched: [], blinking: [], largest: [] };
  const animations = player.text('autoplay')
    ? animationsOf(player, project)
    : (ifReadable(() => animationsOf(player, project)) ?? new Map<string, () => Item | undefined>());
  const name = isActive && speed > 0 ? firstAnimationOf(player, project, animations) : '';
  const first = animations.get(name)?.();
  // A switch that the running animation holds from its start is as good as saved so.
  for (const { node, property, values, start } of changesOf(first, base))
    if (SWITCHES.test(property) && start === 0 && new Set(values).size === 1)
      node.values.set(property, values[0] as Value);
  const mayPlay = (other: string) => other !== name && other !== 'RESET' && (!first || isNamed(other));
  const later = [...animations].flatMap(([other, load]) =>
    changesOf(mayPlay(other) ? ifReadable(load) : undefined, base),
  );
  const running = changesOf(first, base);
  const nodesOf = (changes: readonly Change[], fits: (property: string) => boolean) =>
    changes.flatMap(({ node, property }) => (fits(property) ? node : []));
  const switches = (property: string) => SWITCHES.test(property) || property === FREED;
  return {
    tracks: first ? tracksOf(first, base, speed) : [],
    moved: [
      ...nodesOf(running, (property) => PLACES.test(property) && !MOVING.test(property)),
      ...nodesOf(later, (property) => PLACES.test(property) || MOVING.test(property)),
    ],
    switched: nodesOf([...running, ...later], switches),
    blinking: nodesOf(running, switches),
    largest: running.flatMap(({ node, property, values }) => {
      const widest = (axis: 0 | 1) =>
        values.reduce<number>(
          (most, value) => {
            const scale = Number(itemsOf(value)[axis]);
            return Math.abs(scale) > Math.abs(most) ? scale : most;
          },
          node.point('scale', [1, 1])[axis],
        );
      return property === 'scale' ? [[node, [widest(0), widest(1)]] as const] : [];
    }),
  };
}

interface Change {
  readonly node: SceneNode;
  readonly property: string;
  readonly values: readonly Value[];
  /** The time of its first key. */
  readonly start?: Value;
}

/** Stands for a property where a track calls the method of this name. */
const FREED = 'queue_free';

/** The tracks of an animation that give a node anything but what is saved. */
function changesOf(animation: Item | undefined, base: SceneNode): Change[] {
  const plain = (value: unknown) => String(value instanceof Call ? value.items : value);
  return (animation?.indices('tracks/') ?? []).flatMap((index): Change | [] => {
    const [path = '', ...rest] = animation?.text(`tracks/${index}/path`).split(':') ?? [];
    const [node, property] = [base.find(path), rest.join(':')];
    if (!node || !animation?.flag(`tracks/${index}/enabled`, true)) return [];
    const keys = entriesOf(animation.values.get(`tracks/${index}/keys`));
    const [values, [start]] = [itemsOf(keys.get('values')), itemsOf(keys.get('times'))];
    if (values.some((value) => textOf(entriesOf(value).get('method')) === FREED))
      return { node, property: FREED, values };
    const saved = plain(node.values.get(property) ?? DEFAULTS[property]);
    return values.length > 0 && values.every((value) => plain(value) === saved)
      ? []
      : { node, property, values, start };
  });
}

function tracksOf(animation: Item, base: SceneNode, speed: number): Track[] {
  const mode = animation.number('loop_mode', Number(animation.flag('loop')));
  return animation.indices('tracks/').flatMap((index): Track | [] => {
    const lead = `tracks/${index}/`;
    const [path = '', ...rest] = animation.text(`${lead}path`).split(':');
    const [node, property, type] = [base.find(path), rest.join(':'), animation.text(`${lead}type`)];
    if (!node || !MOVING.test(property) || !animation.flag(`${lead}enabled`, true)) return [];
    const written = animation.part(animation.values.get(`${lead}keys`));
    const keys = type === 'value' || type === 'bezier' ? keysOf(written, type === 'bezier', speed) : [];
    if (keys.length === 0) return [];
    return {
      node,
      property,
      keys,
      length: Math.max(0.001, animation.number('length', 1)) / speed,
      repeats: mode === 0 ? 'never' : mode === 1 ? 'loop' : 'pingPong',
      wraps: mode === 1 && animation.flag(`${lead}loop_wrap`, true),
      isStepped: animation.number(`${lead}interp`, 1) === 0 || written.number('update', 0) === 1,
    };
  });
}

/** Godot's `ease`: above 1 it starts slowly, below 1 it ends slowly, and below 0 it does both. */
function eased(share: number, curve: number): number {
  if (curve > 0) return curve < 1 ? 1 - (1 - share) ** (1 / curve) : share ** curve;
  if (curve === 0) return 0;
  return share < 0.5 ? (2 * share) ** -curve / 2 : 1 - (2 - 2 * share) ** -curve / 2;
}

export function valueAt({ keys, length, repeats, wraps, isStepped }: Track, seconds: number): Point {
  const lap = seconds % (repeats === 'pingPong' ? 2 * length : length);
  const time = repeats === 'never' || seconds <= length ? Math.min(seconds, length) : Math.min(lap, 2 * length - lap);
  const [first, last] = [keys[0], keys.findLast((key) => key.time <= length)];
  const index = keys.findLastIndex((key) => key.time <= time);
  const from = keys[index] ?? (wraps && last ? { ...last, time: last.time - length } : first);
  const to = from !== last ? keys[index + 1] : wraps && first ? { ...first, time: first.time + length } : last;
  if (!from || !to || to.time <= from.time || isStepped) return from?.value ?? [0, 0];
  const share = eased((time - from.time) / (to.time - from.time), from.ease);
  const between = (axis: 0 | 1) => from.value[axis] + (to.value[axis] - from.value[axis]) * share;
  return [between(0), between(1)];
}
