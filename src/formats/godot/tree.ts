import { InputError, type SourcePlace } from '../../level/input-error.js';
import { LIMITS } from '../limits.js';
import { stemOf } from '../paths.js';
import { figure, quote } from '../wording.js';
import { Item, itemsOf, textOf } from './item.js';
import type { Document, Project } from './project.js';
import { compose, IDENTITY, placement, type Transform } from './transform.js';

const TWO_D = /2D$|^(Sprite|AnimatedSprite|TileMap|TileMapLayer|YSort|ParallaxLayer|CanvasGroup|CanvasModulate)$/;
const CONTROL = /^(Control|Panel|Label|\w+Rect|\w+Container)$/;

export class SceneNode extends Item {
  name = '';
  parent: SceneNode | undefined;
  readonly children = new Map<string, SceneNode>();
  readonly groups: string[] = [];
  /** The names of the scenes that it is the root of, outermost first. */
  readonly scenes: string[] = [];
  /** The functions that are called when something enters it. */
  readonly handlers: { node: SceneNode; method: string }[] = [];
  /** Where a tile map has put it. */
  within: Transform = IDENTITY;

  /** Itself, then its parent and so on. */
  get line(): SceneNode[] {
    return [this, ...(this.parent?.line ?? [])];
  }

  /** The names from below the root down to it. */
  get path(): string[] {
    return this.parent ? [...this.parent.path, this.name] : [];
  }

  /** Itself and all below it, in the order of drawing. */
  get family(): SceneNode[] {
    return [this, ...[...this.children.values()].flatMap((child) => child.family)];
  }

  /** The node whose transform its own builds on. A plain `Node` breaks the chain. */
  get carrier(): SceneNode | undefined {
    const { parent } = this;
    const carries = parent && (TWO_D.test(parent.type) || CONTROL.test(parent.type));
    return carries && !this.flag('top_level') ? parent : undefined;
  }

  get rotation(): number {
    return this.number('rotation', (this.number('rotation_degrees', 0) * Math.PI) / 180);
  }

  get local(): Transform {
    const edge = (side: string) => this.number(`offset_${side}`, this.number(`margin_${side}`, 0));
    if (CONTROL.test(this.type))
      return placement([edge('left'), edge('top')], this.rotation, this.point('scale', [1, 1]));
    if (!TWO_D.test(this.type)) return IDENTITY;
    const own = placement(this.point('position'), this.rotation, this.point('scale', [1, 1]), this.number('skew', 0));
    return compose(this.within, this.numbers('transform', own));
  }

  get global(): Transform {
    return compose(this.carrier?.global ?? IDENTITY, this.local);
  }

  /** It scrolls at a speed of its own. */
  get isBackdrop(): boolean {
    return this.line.some(({ type }) => type.startsWith('Parallax'));
  }

  get isVisible(): boolean {
    return this.line.every((node) => node.flag('visible', true));
  }

  find(path: string): SceneNode | undefined {
    let node: SceneNode | undefined = this;
    for (const name of path.split('/')) {
      if (name.startsWith('%')) node = node?.findUnique(name.slice(1));
      else if (name !== '.' && name !== '') node = name === '..' ? node?.parent : node?.children.get(name);
    }
    return node;
  }

  private findUnique(name: string): SceneNode | undefined {
    const owner = this.line.find(({ scenes }) => scenes.length > 0);
    return owner?.family.find((node) => node.name === name && node.flag('unique_name_in_owner'));
  }

  protected override subject(): string {
    return `the node ${quote(this.name)}`;
  }
}

/** Builds a scene's nodes, with those of the scenes that it instances or inherits. */
export class TreeBuilder {
  private count = 0;

  constructor(private readonly project: Project) {}

  /** `around` are the files that are being built, and `depth` is that of the root. */
  build({ file, nodes, connections }: Document, around: readonly string[] = [], depth = 0): SceneNode {
    if (around.includes(file)) {
      const circle = [...around.slice(around.indexOf(file)), file].map((each) => quote(stemOf(each))).join(' holds ');
      throw new InputError(`The scene includes itself: ${circle}. Remove one of the instances.`, { file });
    }
    let root: SceneNode | undefined;
    for (const { header, values, line } of nodes) {
      const place = { file, line };
      const [name, type] = [textOf(header.get('name')), textOf(header.get('type'))];
      const parent = root?.find(textOf(header.get('parent')));
      // Godot too passes over a change to a node that has since been taken out of its scene.
      if (root && !parent && !type && !header.has('instance')) continue;
      const below = depth + (parent?.line.length ?? 0);
      this.checkLimits(Math.max(below, around.length), place);
      const scene = this.project.linked(header.get('instance'), 'scene');
      const node = scene
        ? this.build(scene, [...around, file], below)
        : type
          ? new SceneNode(type, new Map(), place)
          : parent?.children.get(name);
      if (!node) continue;
      node.name = name;
      for (const [key, value] of values) node.values.set(key, value);
      for (const group of itemsOf(header.get('groups'))) node.groups.push(textOf(group));
      if (root) adopt(parent ?? root, node);
      root ??= node;
    }
    if (!root) throw new InputError('This has no nodes, so it is no scene. Give a .tscn file.', { file });
    for (const { header } of connections) {
      const [signal, from = '', to = '', method = ''] = ['signal', 'from', 'to', 'method'].map((key) =>
        textOf(header.get(key)),
      );
      const node = /^(body|area)(_shape)?_entered$/.test(signal ?? '') && root.find(to);
      if (node) root.find(from)?.handlers.push({ node, method });
    }
    root.scenes.unshift(stemOf(file));
    return root;
  }

  private checkLimits(depth: number, place: SourcePlace): void {
    if (depth > LIMITS.nesting)
      throw new InputError(`Nodes or scenes are nested more than ${LIMITS.nesting} deep, the limit.`, place);
    if (++this.count <= LIMITS.nodes) return;
    const problem = `With all that it instances, the scene has more than ${figure(LIMITS.nodes)} nodes, the limit.`;
    throw new InputError(`${problem} Split it.`, place);
  }
}

/** A second child of one name is kept too, as Godot keeps it under another. */
export function adopt(parent: SceneNode, node: SceneNode): void {
  if (node.parent === parent) return;
  node.parent = parent;
  parent.children.set(parent.children.has(node.name) ? `${node.name}@${parent.children.size}` : node.name, node);
}
