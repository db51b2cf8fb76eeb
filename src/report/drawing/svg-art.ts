import type { Art } from '../../formats/art/art.js';
import type { Level } from '../../level/level.js';
import { element } from './svg-shapes.js';

/** Beyond these a page is slow to open, and shapes stand in. */
const MOST_TILES = 30_000;
const MOST_CHARACTERS = 8 * 2 ** 20;

const short = (values: readonly number[]) => values.map((value) => Number(value.toFixed(4))).join(' ');

/** A level's own art, in the coordinates of `svgOfLevel`. */
export function svgOfArt({ images, stamps, placed }: Art, { grid, pixels }: Level): string {
  const size = images.reduce((sum, { url }) => sum + url.length, 0);
  if (!pixels || placed.length > 3 * MOST_TILES || size > MOST_CHARACTERS) return '';
  const pictures = images.map(({ url }, at) => element('image', { id: `image-${at}`, href: url }));
  const parts = stamps.map(({ image, source, transform, opacity }, at) => {
    const frame = { viewBox: short(source), width: 1, height: 1, preserveAspectRatio: 'none' };
    const part = element('svg', frame, element('use', { href: `#image-${image}` }));
    return element('g', { id: `stamp-${at}`, transform: `matrix(${short(transform)})`, opacity }, part);
  });
  let uses = '';
  for (let at = 0; at < placed.length; at += 3)
    uses += element('use', { href: `#stamp-${placed[at]}`, x: placed[at + 1] ?? 0, y: placed[at + 2] ?? 0 });
  const [[across, down], [left, top]] = [pixels.tile, pixels.origin];
  const transform = `translate(${grid.x} ${-grid.y - grid.rows}) scale(${1 / across} ${1 / down}) translate(${-left} ${-top})`;
  const look = { transform, opacity: 0.8, style: 'image-rendering:pixelated' };
  return element('g', look, element('defs', {}, [...pictures, ...parts].join('')) + uses);
}
