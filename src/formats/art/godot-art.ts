import type { Box, Point } from '../../level/level.js';
import { ifReadable } from '../file-reader.js';
import type { CellLayer } from '../godot/cells.js';
import { entriesOf, itemsOf, textOf } from '../godot/item.js';
import { Animator } from '../godot/motion.js';
import type { OpenScene } from '../godot/open-scene.js';
import { Call, type Value } from '../godot/parse.js';
import { findPlayer } from '../godot/player.js';
import { apply, compose, type Transform } from '../godot/transform.js';
import type { SceneNode } from '../godot/tree.js';
import { remembered } from '../scene/scene.js';
import { type Art, ArtBuilder } from './art.js';

/** A part of an image. */
interface Texture {
  readonly image: number;
  readonly region: Box;
}

const MOST_ATLASES = 4;

const opacityOf = (node: SceneNode) =>
  [...node.line.map((each) => each.numbers('modulate')), node.numbers('self_modulate')].reduce(
    (opacity, [, , , alpha = 1]) => opacity * alpha,
    1,
  );

function depthOf(node: SceneNode | undefined): number {
  return node ? node.number('z_index', 0) + (node.flag('z_as_relative', true) ? depthOf(node.carrier) : 0) : 0;
}

class Painter {
  private readonly builder: ArtBuilder;

  constructor(private readonly scene: OpenScene) {
    this.builder = new ArtBuilder(scene.project.read);
  }

  /** What moves is left to the marks that follow it, and what scrolls or is part of a menu has no place in the level. */
  paint(): Art {
    const { nodes, layers } = this.scene;
    const animator = new Animator(this.scene, new Set());
    const player = findPlayer(this.scene)?.node;
    const isApart = (node: SceneNode) => node === player || node.type === 'CanvasLayer';
    const shown = nodes.filter((node) => node.isVisible && !node.isBackdrop && !node.line.some(isApart));
    const isCarried = ({ parent }: SceneNode) => parent && animator.motionOf(parent, [0, 0]);
    for (const node of shown.sort((a, b) => depthOf(a) - depthOf(b))) {
      if (node.type.startsWith('TileMap')) for (const each of layers) each.node === node && this.addTiles(each);
      else if (/^(Animated)?Sprite(2D)?$/.test(node.type) && !isCarried(node)) ifReadable(() => this.addSprite(node));
    }
    return this.builder.finish();
  }

  private addTiles(layer: CellLayer): void {
    const { node, size, cells, enabled } = layer;
    const [a, b, c, d, x, y] = node.global;
    const stampOf = remembered((index: number) => {
      const picture = this.scene.tiles.of(layer)[index]?.picture;
      const texture = picture && this.textureOf(picture.texture);
      if (!picture || !texture) return undefined;
      return this.stamp(cut(texture, picture.region), compose([a, b, c, d, 0, 0], picture.place), node);
    });
    for (const { col, row, tile } of enabled ? cells : [])
      this.builder.place(stampOf(tile), ...apply([a, b, c, d, x, y], [col * size[0], row * size[1]]));
  }

  private addSprite(node: SceneNode): void {
    const whole = this.textureOf(node.type.startsWith('Animated') ? this.frameOf(node) : node.values.get('texture'));
    if (!whole) return;
    const sheet = node.flag('region_enabled') ? cut(whole, node.numbers<Box>('region_rect', [0, 0, 0, 0])) : whole;
    const [across, down] = [node.number('hframes', 1) || 1, node.number('vframes', 1) || 1];
    const frame = node.type.startsWith('Animated') ? 0 : node.number('frame', 0);
    const [width, height] = [sheet.region[2] / across, sheet.region[3] / down];
    const texture = cut(sheet, [(frame % across) * width, Math.floor(frame / across) * height, width, height]);
    const [x, y] = node.point('offset');
    const corner: Point = node.flag('centered', true) ? [x - width / 2, y - height / 2] : [x, y];
    const [flipX, flipY] = [Number(node.flag('flip_h')), Number(node.flag('flip_v'))];
    const place: Transform = [
      1 - 2 * flipX,
      0,
      0,
      1 - 2 * flipY,
      corner[0] + flipX * width,
      corner[1] + flipY * height,
    ];
    this.builder.place(this.stamp(texture, compose(node.global, place), node), 0, 0);
  }

  private frameOf(node: SceneNode): Value | undefined {
    const frames = this.scene.project.resource(node.values.get('sprite_frames') ?? node.values.get('frames'), 'frames');
    const animations = itemsOf(frames?.values.get('animations')).map(entriesOf);
    const playing = animations.find((each) => textOf(each.get('name')) === (node.text('animation') || 'default'));
    const [first] = itemsOf((playing ?? animations[0])?.get('frames'));
    return entriesOf(first).get('texture') ?? first;
  }

  private textureOf(value: Value | undefined, depth = 0): Texture | undefined {
    const { project } = this.scene;
    if (!(value instanceof Call) || depth > MOST_ATLASES) return undefined;
    const path = project.pathOf(value);
    if (path !== undefined && !path.endsWith('.tres')) {
      const image = this.builder.imageAt(project.locate(path, value.file), path);
      const size = image === undefined ? undefined : this.builder.sizeOf(image);
      return image === undefined || !size ? undefined : { image, region: [0, 0, ...size] };
    }
    const part = ifReadable(() => project.resource(value, 'texture'));
    const whole = part && this.textureOf(part.values.get('atlas') ?? part.values.get('diffuse_texture'), depth + 1);
    return part && whole && cut(whole, part.numbers<Box>('region', [0, 0, 0, 0]));
  }

  private stamp({ image, region }: Texture, place: Transform, node: SceneNode): number {
    return this.builder.stamp(image, region, ([x, y]) => apply(place, [x * region[2], y * region[3]]), opacityOf(node));
  }
}

/** A region with no size is the whole. */
function cut({ image, region }: Texture, [x, y, width, height]: Box): Texture {
  return { image, region: width > 0 && height > 0 ? [region[0] + x, region[1] + y, width, height] : region };
}

export function godotArt(scene: OpenScene): Art {
  return new Painter(scene).paint();
}
