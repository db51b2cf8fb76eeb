import { toBase64 } from '@exodus/bytes/base64.js';
import { imageMeta } from 'image-meta';
import type { Box, Point } from '../../level/level.js';
import { type FileReader, ifReadable } from '../file-reader.js';
import { isUrl, pathFrom } from '../paths.js';
import type { Frame } from '../scene/scene.js';

export interface ArtImage {
  /** A `data:` URL. */
  readonly url: string;
  /** Six hex digits: the colour that stands for nothing. */
  readonly transparent?: string;
}

/** A part of an image, and the transform in the order of a canvas that takes a square of 1 to where it is drawn. */
export interface ArtStamp {
  readonly image: number;
  readonly source: Box;
  readonly transform: readonly [a: number, b: number, c: number, d: number, e: number, f: number];
  readonly opacity: number;
}

/** How a level looks in its editor, in the editor's pixels, as plain data. */
export interface Art {
  readonly images: readonly ArtImage[];
  readonly stamps: readonly ArtStamp[];
  /** A stamp's index, x and y for each tile in turn, bottom first. */
  readonly placed: readonly number[];
  /** The images that are named but could not be had. */
  readonly missing: readonly string[];
}

const MOST_TILES = 1_000_000;
const SIGNATURES: readonly (readonly [type: string, opening: RegExp])[] = [
  ['png', /^\x89PNG/],
  ['jpeg', /^\xff\xd8\xff/],
  ['gif', /^GIF8/],
  ['webp', /^RIFF.{4}WEBP/s],
  ['bmp', /^BM/],
];

/** Only what is a picture by its content leaves the disk, whatever a map names. */
function dataUrlOf(bytes: Uint8Array): string | undefined {
  const opening = String.fromCharCode(...bytes.subarray(0, 12));
  const type = SIGNATURES.find(([, signature]) => signature.test(opening))?.[0];
  return type && `data:image/${type};base64,${toBase64(bytes)}`;
}

function sizeOfImage(bytes: Uint8Array): Point | undefined {
  try {
    const { width, height } = imageMeta(bytes);
    return width && height ? [width, height] : undefined;
  } catch {
    return undefined;
  }
}

export class ArtBuilder {
  private readonly art = {
    images: [] as ArtImage[],
    stamps: [] as ArtStamp[],
    placed: [] as number[],
    missing: [] as string[],
  };
  private readonly known = new Map<string, number | undefined>();

  private readonly sizes = new Map<string, Point | undefined>();

  constructor(private readonly read: FileReader) {}

  /** The index of the image that a file names, if it is there and is a picture. */
  image(holder: string, named: string, transparent = ''): number | undefined {
    if (named === '') return undefined;
    return this.imageAt(pathFrom(holder, named), named, transparent);
  }

  /** The same, for a name whose path is known. */
  imageAt(path: string, named: string, transparent = ''): number | undefined {
    if (!this.known.has(path)) {
      const url = isUrl(named) && !named.startsWith('res:') ? undefined : this.urlOf(path);
      if (!url) this.art.missing.push(named);
      this.known.set(
        path,
        url ? this.art.images.push({ url, transparent: /[\da-f]{6}$/i.exec(transparent)?.[0] }) - 1 : undefined,
      );
    }
    return this.known.get(path);
  }

  /** An image's width and height. */
  sizeOf(image: number): Point | undefined {
    return this.sizes.get(this.art.images[image]?.url ?? '');
  }

  stamp(image: number, source: Box, frame: Frame, opacity: number): number {
    const [[x, y], right, down] = [frame([0, 0]), frame([1, 0]), frame([0, 1])];
    const transform = [right[0] - x, right[1] - y, down[0] - x, down[1] - y, x, y] as const;
    return this.art.stamps.push({ image, source, transform, opacity }) - 1;
  }

  place(stamp: number | undefined, x: number, y: number): void {
    if (stamp !== undefined && this.art.placed.length < 3 * MOST_TILES) this.art.placed.push(stamp, x, y);
  }

  finish(): Art {
    return this.art;
  }

  private urlOf(path: string): string | undefined {
    return ifReadable(() => {
      const bytes = this.read(path);
      const url = dataUrlOf(bytes);
      if (url) this.sizes.set(url, sizeOfImage(bytes));
      return url;
    });
  }
}

/** The art of several rooms, each moved to its place. An image that they share is held once. */
export function joinArt(parts: readonly (readonly [Art | undefined, Point])[]): Art {
  const [images, stamps, placed, missing] = [[] as ArtImage[], [] as ArtStamp[], [] as number[], new Set<string>()];
  for (const [art, shift] of parts) {
    if (!art) continue;
    const indices = art.images.map((image) => {
      const known = images.findIndex(({ url, transparent }) => url === image.url && transparent === image.transparent);
      return known === -1 ? images.push(image) - 1 : known;
    });
    const added = [stamps.length, ...shift];
    for (const [at, value] of art.placed.entries()) placed.push(value + (added[at % 3] as number));
    for (const stamp of art.stamps) stamps.push({ ...stamp, image: indices[stamp.image] as number });
    for (const name of art.missing) missing.add(name);
  }
  return { images, stamps, placed: placed.slice(0, 3 * MOST_TILES), missing: [...missing] };
}
