import type { Difficulty } from '../../analysis/result.js';
import { element, tooltip } from '../drawing/svg-shapes.js';

const [HEIGHT, LEFT, EDGE, FOOT] = [110, 32, 8, 20];
/** An easy level is not stretched to look like a hard one. */
const LEAST_TOP = 0.5;

export const CURVE_NOTE =
  "A steep rise is a hard move. The score is checked against Foothold's personas, not against people.";

/** The difficulty score as it adds up along the route, or nothing for a route of one move. Each dot has its `data-cell`. */
export function curveSvg(curve: Difficulty['curve'], width: number): string {
  const last = curve.at(-1);
  if (!last || curve.length < 2) return '';
  const top = Math.max(LEAST_TOP, last.score);
  const xOf = (seconds: number) => Math.round(LEFT + ((width - LEFT - EDGE) * seconds) / (last.seconds || 1));
  const yOf = (score: number) => Math.round(HEIGHT - FOOT - ((HEIGHT - FOOT - EDGE) * score) / top);
  const points = [{ seconds: 0, score: 0 }, ...curve].map(({ seconds, score }) => `${xOf(seconds)},${yOf(score)}`);
  const text = (x: number, y: number, words: string) => element('text', { x, y, 'text-anchor': 'end' }, words);
  const dots = curve.map(({ cell, seconds, score }) =>
    element(
      'circle',
      { cx: xOf(seconds), cy: yOf(score), r: 4, 'data-cell': cell.join() },
      tooltip(`${score.toFixed(2)} by [${cell.join(', ')}]`),
    ),
  );
  const stroke = { fill: 'none', stroke: 'currentColor' };
  const parts = [
    element('path', { d: `M${LEFT} ${EDGE}V${yOf(0)}H${width - EDGE}`, ...stroke, opacity: 0.35 }),
    text(LEFT - 5, EDGE + 4, top.toFixed(1)),
    text(LEFT - 5, yOf(0) + 4, '0'),
    text(width - EDGE, HEIGHT - 4, `${last.seconds.toFixed(0)} s`),
    element('polyline', { points: points.join(' '), ...stroke, 'stroke-width': 1.5 }),
    ...dots,
  ];
  const name = `The difficulty score rises to ${last.score.toFixed(2)}`;
  const root = { class: 'curve', viewBox: `0 0 ${width} ${HEIGHT}`, role: 'img', 'aria-label': name };
  return element('svg', { ...root, fill: 'currentColor', 'font-size': 12 }, parts.join(''));
}
