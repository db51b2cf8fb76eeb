import Flatbush from 'flatbush';
import { Container, Sprite, Texture } from 'pixi.js';
import type { Art, ArtImage, ArtStamp } from '../../formats/art/art.js';
import type { Level } from '../../level/level.js';
import { UNIT, type View } from './mark-layer.js';

/** The side of a patch's texture, and how many patches that are out of sight are kept. */
const PATCH = 512;
const MOST_KEPT = 48;

function canvasPen(width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext(
    '2d',
  ) as CanvasRenderingContext2D;
}

async function decode({ url, transparent }: ArtImage): Promise<CanvasImageSource> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  if (!transparent) return image;
  const pen = canvasPen(image.width, image.height);
  pen.drawImage(image, 0, 0);
  const pixels = pen.getImageData(0, 0, image.width, image.height);
  const bytes = new DataView(pixels.data.buffer);
  const key = Number.parseInt(transparent, 16);
  for (let at = 0; at < bytes.byteLength; at += 4) if (bytes.getUint32(at) >>> 8 === key) bytes.setUint32(at, 0);
  pen.putImageData(pixels, 0, 0);
  return pen.canvas;
}

/** A level's own tiles. They are painted into patches as the camera comes near, coarser from farther away. */
export class ArtLayer extends Container {
  private readonly index: Flatbush;
  private readonly patches = new Map<string, Sprite>();

  private constructor(
    private readonly art: Art,
    private readonly images: readonly CanvasImageSource[],
    { grid, pixels = { tile: [1, 1], origin: [0, 0] } }: Level,
  ) {
    // A little dimmed, so that marks stand out on bright art.
    super({ alpha: 0.8 });
    // Within this layer, one unit is one of the editor's pixels.
    this.scale.set(UNIT / pixels.tile[0], UNIT / pixels.tile[1]);
    this.pivot.set(...pixels.origin);
    this.position.set(grid.x * UNIT, -(grid.y + grid.rows) * UNIT);
    this.index = new Flatbush(art.placed.length / 3);
    for (let tile = 0; tile < this.index.numItems; tile++) {
      const [a, b, c, d, x, y] = this.placeOf(tile).transform;
      const [xs, ys] = [
        [0, a, c, a + c],
        [0, b, d, b + d],
      ];
      this.index.add(x + Math.min(...xs), y + Math.min(...ys), x + Math.max(...xs), y + Math.max(...ys));
    }
    this.index.finish();
  }

  /** Rejects if an image is damaged. */
  static async of(art: Art, level: Level): Promise<ArtLayer> {
    return new ArtLayer(art, await Promise.all(art.images.map(decode)), level);
  }

  update({ box: [x, y, width, height], scale }: View): void {
    const { patches, position, pivot, index } = this;
    const zoom = (scale / UNIT) * this.scale.x * devicePixelRatio;
    const side = PATCH * 2 ** Math.max(0, Math.floor(-Math.log2(zoom)));
    const toColumn = (at: number) => (at * UNIT - position.x) / this.scale.x + pivot.x;
    const toRow = (at: number) => (-at * UNIT - position.y) / this.scale.y + pivot.y;
    const first = (from: number, least: number) => Math.floor(Math.max(from, least) / side) * side;
    for (const patch of patches.values()) patch.visible = false;
    for (let left = first(toColumn(x), index.minX); left < Math.min(toColumn(x + width), index.maxX); left += side) {
      for (let top = first(toRow(y + height), index.minY); top < Math.min(toRow(y), index.maxY); top += side) {
        const isMagnified = zoom > 1.5;
        const key = [left, top, side, isMagnified].join();
        const patch = patches.get(key) ?? this.addChild(this.paint(left, top, side, isMagnified));
        patch.visible = true;
        patches.set(key, patch);
      }
    }
    for (const [key, patch] of patches) {
      if (patch.visible || patches.size <= MOST_KEPT) continue;
      patch.destroy(true);
      patches.delete(key);
    }
  }

  private placeOf(tile: number): ArtStamp {
    const [index = 0, x = 0, y = 0] = this.art.placed.slice(3 * tile, 3 * tile + 3);
    const stamp = this.art.stamps[index] as ArtStamp;
    const [a, b, c, d, e, f] = stamp.transform;
    return { ...stamp, transform: [a, b, c, d, e + x, f + y] };
  }

  private paint(left: number, top: number, side: number, isMagnified: boolean): Sprite {
    const pen = canvasPen(PATCH, PATCH);
    const shrink = PATCH / side;
    pen.imageSmoothingEnabled = shrink < 1;
    for (const tile of this.index.search(left, top, left + side, top + side).sort((a, b) => a - b)) {
      const { image, source, transform, opacity } = this.placeOf(tile);
      pen.setTransform(shrink, 0, 0, shrink, -left * shrink, -top * shrink);
      pen.transform(...transform);
      pen.globalAlpha = opacity;
      pen.drawImage(this.images[image] as CanvasImageSource, ...source, 0, 0, 1, 1);
    }
    const texture = Texture.from({ resource: pen.canvas, scaleMode: isMagnified ? 'nearest' : 'linear' }, true);
    return new Sprite({ texture, x: left, y: top, scale: side / PATCH });
  }
}
