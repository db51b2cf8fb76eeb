import type { Point } from '../../level/level.js';
import { markupText } from '../escape.js';
import { INK, LABEL, labelWidth, type Mark } from './mark.js';

type Attributes = Readonly<Record<string, string | number | undefined>>;

const short = (value: number) => String(Math.round(value * 100) / 100);

/** An SVG element. Attribute values are escaped; `content` must be markup already. */
export function element(name: string, attributes: Attributes, content = ''): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${typeof value === 'number' ? short(value) : markupText(value)}"`,
  );
  return `<${name}${pairs.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

export const tooltip = (text: string | undefined) => (text ? element('title', {}, markupText(text)) : '');

/** Text of `size` tiles. It is laid out large and scaled down, as browsers round the metrics of tiny fonts. */
export function svgText([x, y]: Point, text: string, size: number, attributes: Attributes = {}): string {
  const transform = `translate(${short(x)} ${short(-y)})scale(${size / 20})`;
  return element('text', { transform, 'font-size': 20, y: 7, ...attributes }, markupText(text));
}

function pathOf(mark: Exclude<Mark, { shape: 'label' }>): string {
  if (mark.shape === 'circle') {
    const [radius, across] = [short(mark.radius), short(2 * mark.radius)];
    const arc = `a${radius} ${radius} 0 1 0 `;
    return `M${short(mark.at[0] - mark.radius)} ${short(-mark.at[1])}${arc}${across} 0${arc}-${across} 0`;
  }
  const points = mark.points.map(([x, y]) => `${short(x)} ${short(-y)}`);
  return `M${points.filter((point, index) => point !== points[index - 1]).join(' ')}${mark.shape === 'polygon' ? 'z' : ''}`;
}

function labelOf({ at, text, fill, title }: Extract<Mark, { shape: 'label' }>): string {
  const [width, height] = [labelWidth(text), LABEL.height];
  const pill = { x: at[0] - width / 2, y: -at[1] - height / 2, width, height, rx: height / 2 };
  // Fonts differ in width, and a name must stay on its pill.
  const textLength = text.length > 3 ? (20 * (width - 0.4)) / 0.52 : undefined;
  const fit = textLength && { textLength, lengthAdjust: 'spacingAndGlyphs' };
  const words = svgText(at, text, 0.52, { fill: INK.dark, 'text-anchor': 'middle', 'font-weight': 700, ...fit });
  return element(
    'g',
    {},
    tooltip(title) + element('rect', { ...pill, fill, stroke: INK.dark, 'stroke-width': 0.06 }) + words,
  );
}

/** Marks as SVG whose unit is a tile and whose y is the world's, negated. Neighbours that look alike share a path. */
export function svgOfMarks(marks: readonly Mark[]): string {
  const parts: string[] = [];
  let path = '';
  const styleOf = (mark: Mark | undefined) =>
    mark && [mark.shape, mark.fill, mark.stroke, mark.width, mark.dash, mark.opacity, mark.title].join();
  for (const [index, mark] of marks.entries()) {
    if (mark.shape === 'label') {
      parts.push(labelOf(mark));
      continue;
    }
    path += pathOf(mark);
    if (styleOf(mark) === styleOf(marks[index + 1]) && !(mark.opacity && mark.shape === 'circle')) continue;
    const { fill = 'none', stroke, width, dash, opacity, title } = mark;
    const paint = { fill, stroke, 'stroke-width': width, 'stroke-dasharray': dash?.join(' '), opacity };
    parts.push(element('path', { d: path, ...paint }, tooltip(title)));
    path = '';
  }
  return parts.join('\n');
}

/** What every picture's root needs for its marks to look right. */
export const SVG_ROOT = {
  xmlns: 'http://www.w3.org/2000/svg',
  'stroke-linecap': 'round',
  'stroke-linejoin': 'round',
  'font-family': 'system-ui,sans-serif',
} as const;

/** A legend's sample, as a picture of its own. */
export function svgOfSample(sample: readonly Mark[]): string {
  return element('svg', { ...SVG_ROOT, viewBox: '-.15 -1.15 1.3 1.3', 'aria-hidden': 'true' }, svgOfMarks(sample));
}
