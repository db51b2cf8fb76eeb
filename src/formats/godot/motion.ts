import type { Point } from '../../level/level.js';
import { type Motion, type Piece, remembered } from '../scene/scene.js';
import { wordsOf } from '../scene/vocabulary.js';
import { figure, quote } from '../wording.js';
import { constantsOf } from './constants.js';
import { courseOf } from './course.js';
import { Curve } from './curve.js';
import type { OpenScene } from './open-scene.js';
import { changedByScripts } from './script-changes.js';
import { codeOf } from './script-text.js';
import { type Played, playedBy, type Track, valueAt } from './tracks.js';
import { apply, compose, IDENTITY, placement, type Transform } from './transform.js';
import type { SceneNode } from './tree.js';

/** In seconds. What lasts less than this is a slip of the hand on the timeline, and no tick sees it. */
const INSTANT = 0.005;
/** How many pieces a turn or an eased move is cut into. */
const STEPS = 8;
const MOST_SAMPLES = 400;
/** In pixels a second, along a path that a script drives without saying how fast. */
const ASSUMED_SPEED = 60;
/** How often in a second a script adds what it does not multiply by `delta`. */
const FRAMES = 60;

const isFollower = (node: SceneNode) => node.type === 'PathFollow2D' && node.parent?.type === 'Path2D';

/** Where animations and paths take a scene's nodes. */
export class Animator {
  /** The nodes that something moves or switches in a way that cannot be read, and those that blink from the start. */
  private readonly changed = {
    moved: new Set<SceneNode>(),
    switched: new Set<SceneNode>(),
    blinking: new Set<SceneNode>(),
  };
  private readonly largest = new Map<SceneNode, Point>();
  private readonly tracks = new Map<SceneNode, Track[]>();
  /** The `RemoteTransform2D` that steers a node. */
  private readonly remotes = new Map<SceneNode, SceneNode>();
  private readonly curveOf = remembered(
    (follower: SceneNode) => new Curve(this.scene.project.resource(follower.parent?.values.get('curve'), 'curve')),
  );
  /** What is said of a path's speed, once something that matters is found to ride it. */
  private readonly assumed = new Map<Track, string>();

  constructor(
    private readonly scene: OpenScene,
    private readonly notes: Set<string>,
  ) {
    const scripts = [...new Set(scene.nodes.map((node) => scene.project.scriptOf(node) ?? ''))];
    const isNamed = (name: string) => scripts.some((text) => text.includes(`"${name}"`) || text.includes(`'${name}'`));
    this.add(changedByScripts(scene));
    for (const node of scene.nodes) {
      if (node.type === 'AnimationPlayer' && !node.isBackdrop) this.add(playedBy(node, scene.project, isNamed));
      const steered = node.type === 'RemoteTransform2D' && node.flag('update_position', true);
      const target = steered ? node.find(node.text('remote_path')) : undefined;
      if (target && !node.line.includes(target)) this.remotes.set(target, node);
    }
    for (const node of scene.nodes.filter(isFollower)) if (!this.tracks.has(node)) this.driveByScript(node);
  }

  /**
   * What is changed of some nodes in ways that cannot be read. What happens to the whole level, or to all that is
   * around the player, changes nothing in it.
   */
  changesOf(nodes: readonly SceneNode[], player: SceneNode | undefined): Pick<Piece, 'scripted' | 'blinks'> {
    const whole = [this.scene.root, ...(player?.line ?? [])];
    const isAny = (set: ReadonlySet<SceneNode>, above: (node: SceneNode) => SceneNode[]) =>
      set.size > 0 && nodes.flatMap(above).some((each) => set.has(each) && !whole.includes(each));
    const { moved, switched, blinking } = this.changed;
    const isSwitched = isAny(switched, ({ line }) => line);
    const isOff = (node: SceneNode) => node.flag('disabled') || node.parent?.flag('monitoring', true) === false;
    const blinks = isSwitched && (nodes.every(isOff) || isAny(blinking, ({ line }) => line));
    const scripted = isAny(moved, (node) => this.chainOf(node)) ? 'place' : isSwitched ? 'presence' : undefined;
    return { ...(scripted && { scripted }), ...(blinks && { blinks }) };
  }

  /** Whether a shape may be switched on, where it is saved as off. */
  isSwitched(shape: SceneNode): boolean {
    return this.changed.switched.has(shape);
  }

  /** A node's global transform as its motion begins. One that is resized is at its largest. */
  placeOf(node: SceneNode): Transform {
    return this.poseOf(node, this.timesOf(this.tracksOn(node))[0] ?? 0);
  }

  /** How a point that is fixed to a node moves, if it does. */
  motionOf(node: SceneNode, point: Point): Motion | undefined {
    const tracks = this.tracksOn(node);
    const times = this.timesOf(tracks);
    const poses = times.map((time) => this.poseOf(node, time));
    const [first] = poses;
    if (!first) return undefined;
    for (const track of tracks) if (this.assumed.has(track)) this.notes.add(this.assumed.get(track) as string);
    const [a, b, c, d, x, y] = first;
    const [across, down, area] = [point[0] - x, point[1] - y, a * d - b * c || 1];
    const own: Point = [(d * across - c * down) / area, (a * down - b * across) / area];
    const stops = poses.map((pose, at) => {
      const [px, py] = apply(pose, own);
      return { time: (times[at] as number) - (times[0] as number), offset: [px - point[0], py - point[1]] as Point };
    });
    const turns = poses.slice(1).map(([xx, xy], at) => {
      const [lastX, lastY] = poses[at] as Transform;
      return (Math.atan2(lastX * xy - lastY * xx, lastX * xx + lastY * xy) * 180) / Math.PI;
    });
    const turned = turns.reduce((sum, turn) => sum + turn, 0);
    const repeats = tracks.some((track) => track.repeats !== 'never');
    const spins = repeats && Math.abs(turned) > 80 && turns.every((turn) => turn * turned > 0);
    if (!spins && turns.some((turn) => Math.abs(turn) > 0.1))
      this.notes.add(
        `${quote(node.type.startsWith('Collision') ? (node.parent?.name ?? '') : node.name)} turns unevenly. Its shapes are read as keeping their first angle.`,
      );
    const { course, isExact = true } = courseOf(stops, repeats) ?? {};
    if (!isExact)
      this.notes.add('Some animated things keep their way and their time for a round, but not their exact pace.');
    return spins ? { offsets: [], speed: 0, ...course, spin: -turned / (stops.at(-1)?.time ?? 1) } : course;
  }

  private add({ tracks = [], largest = [], ...changes }: Partial<Played>): void {
    for (const track of tracks) this.tracks.set(track.node, [...(this.tracks.get(track.node) ?? []), track]);
    for (const [node, scale] of largest) this.largest.set(node, scale);
    for (const change of ['moved', 'switched', 'blinking'] as const)
      for (const node of changes[change] ?? []) this.changed[change].add(node);
  }

  private driveByScript(follower: SceneNode): void {
    const curve = this.curveOf(follower);
    const drivers = [follower, follower.parent, ...follower.children.values()].flatMap((node) =>
      node?.values.has('script') ? node : [],
    );
    if (curve.length === 0) return;
    const constants = drivers.flatMap((node) => [...constantsOf(node, this.scene.project).values()]);
    const given = Math.abs(constants.find(({ name }) => wordsOf(name).at(-1) === 'speed')?.value ?? 0);
    const step = drivers
      .flatMap((node) => codeOf(this.scene.project.scriptOf(node) ?? ''))
      .find((line) => /(progress|offset|ratio) *[-+]=.*speed/i.test(line));
    // With no such line to go by, a figure of 1 or less is a share of the path.
    const isShare = step ? /(ratio|unit_?offset) *[-+]=/i.test(step) && !step.includes('/') : given <= 1;
    const perSecond = step && !/delta|\bdt\b/i.test(step) ? given * FRAMES : given;
    const speed = given === 0 ? ASSUMED_SPEED : isShare ? perSecond * curve.length : perSecond;
    const length = curve.length / speed;
    const track: Track = {
      node: follower,
      property: 'progress_ratio',
      keys: [0, 1].map((share) => ({ time: share * length, value: [share, 0], ease: 1 })),
      length,
      repeats: curve.isClosed ? 'loop' : 'pingPong',
      wraps: false,
      isStepped: false,
    };
    this.add({ tracks: [track], moved: given === 0 ? [follower] : [] });
    const how = `${figure(speed)} pixels a second${given ? ', by its speed property' : ''}`;
    this.assumed.set(
      track,
      `No animation drives the path ${quote(follower.parent?.name ?? '')}, so it is assumed to run at ${how}.`,
    );
  }

  /** The node and those that carry it, outermost last. */
  private chainOf(node: SceneNode): SceneNode[] {
    const chain = new Set([node]);
    for (const each of chain) {
      const next = this.remotes.get(each) ?? each.carrier;
      if (next) chain.add(next);
    }
    return [...chain];
  }

  private tracksOn(node: SceneNode): Track[] {
    return this.tracks.size === 0 ? [] : this.chainOf(node).flatMap((each) => this.tracks.get(each) ?? []);
  }

  /** The moments of one whole round between which the motion is as good as straight and steady. */
  private timesOf(tracks: readonly Track[]): number[] {
    if (tracks.length === 0) return [];
    const roundOf = ({ length, repeats }: Track) => (repeats === 'pingPong' ? 2 * length : length);
    const round = tracks.reduce((longest, track) => Math.max(longest, roundOf(track)), 0);
    const all = tracks.flatMap((track) => {
      const own = this.momentsOf(track);
      const lap = track.repeats === 'pingPong' ? [...own, ...own.map((time) => 2 * track.length - time)] : own;
      const laps = track.repeats === 'never' ? 1 : Math.min(STEPS, Math.ceil(round / roundOf(track)));
      return Array.from({ length: laps }, (_, count) => lap.map((time) => time + count * roundOf(track))).flat();
    });
    const times = all.filter((time) => time >= 0 && time <= round).sort((a, b) => a - b);
    const apart = times.filter((time, at) => (times[at + 1] ?? Infinity) - time > INSTANT);
    const stride = Math.ceil(apart.length / MOST_SAMPLES);
    return apart.filter((_, at) => at % stride === 0 || at === apart.length - 1);
  }

  private momentsOf({ node, property, keys, length, isStepped }: Track): number[] {
    const ends = [{ time: 0, value: [0, 0], ease: 1 }, ...keys.slice(0, MOST_SAMPLES), { time: length, value: [0, 0] }];
    const curve = isFollower(node) ? this.curveOf(node) : undefined;
    const corners = curve?.corners
      .slice(0, MOST_SAMPLES)
      .map((along) => (/ratio|unit/.test(property) ? along / curve.length : along));
    return ends
      .flatMap((from, at) => {
        const to = ends[at + 1];
        if (!to || isStepped) return from.time;
        const isEven = 'ease' in from && from.ease === 1 && !property.startsWith('rotation');
        const target = at === ends.length - 2 ? keys[0] : to;
        const shares = [
          ...Array.from({ length: isEven ? 1 : STEPS }, (_, step) => step / STEPS),
          ...(corners ?? []).map(
            (along) => (along - (from.value[0] ?? 0)) / ((target?.value[0] ?? 0) - (from.value[0] ?? 0)),
          ),
        ];
        return shares
          .filter((share) => share >= 0 && share < 1)
          .map((share) => from.time + share * (to.time - from.time));
      })
      .filter((time) => time <= length);
  }

  private poseOf(node: SceneNode, time: number): Transform {
    return this.chainOf(node).reduceRight((outer, each) => {
      const remote = this.remotes.get(each);
      if (!remote) return this.posed(each, outer, time);
      const [a, b, c, d] = remote.flag('update_rotation', true) ? outer : each.global;
      return [a, b, c, d, outer[4], outer[5]];
    }, IDENTITY);
  }

  private posed(node: SceneNode, outer: Transform, time: number): Transform {
    const [tracks = [], largest] = [this.tracks.get(node), this.largest.get(node)];
    if (tracks.length === 0 && !largest) return compose(outer, node.local);
    const now = new Map(tracks.map((track) => [track.property, valueAt(track, time)]));
    const single = (...names: string[]) => names.map((name) => now.get(name)?.[0]).find((value) => value !== undefined);
    const whole = now.get('position') ?? node.point('position');
    let position: Point = [single('position:x') ?? whole[0], single('position:y') ?? whole[1]];
    const degrees = single('rotation_degrees');
    let rotation = single('rotation') ?? (degrees === undefined ? node.rotation : (degrees * Math.PI) / 180);
    if (isFollower(node)) {
      const curve = this.curveOf(node);
      const along = single('progress', 'offset') ?? (single('progress_ratio', 'unit_offset') ?? 0) * curve.length;
      const { place, heading } = curve.at(
        along > curve.length && node.flag('loop', true) ? along % curve.length : along,
      );
      const turn = node.flag('rotates', node.flag('rotate', true)) ? heading : undefined;
      position = apply(placement(place, turn ?? 0, [1, 1]), [node.number('h_offset', 0), node.number('v_offset', 0)]);
      rotation = turn ?? rotation;
    }
    const own = placement(position, rotation, largest ?? node.point('scale', [1, 1]), node.number('skew', 0));
    const [a, b, c, d, x, y] = compose(outer, node.within, own);
    const [globalX, globalY] = now.get('global_position') ?? [x, y];
    return [a, b, c, d, single('global_position:x') ?? globalX, single('global_position:y') ?? globalY];
  }
}
