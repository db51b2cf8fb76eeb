import type { Difficulty } from '../../analysis/result.js';

const [WIDTH, HEIGHT, MARGIN] = [600, 90, 4];

/** The difficulty score as it adds up along the route. It holds only figures, so nothing in it needs escaping. */
export function curveFigure(curve: Difficulty['curve'] = []): string {
  const last = curve.at(-1);
  if (!last || curve.length < 2) return '';
  const xOf = (seconds: number) => (MARGIN + ((WIDTH - 2 * MARGIN) * seconds) / (last.seconds || 1)).toFixed(1);
  const yOf = (score: number) =>
    (HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN) * score) / Math.max(0.5, last.score)).toFixed(1);
  const points = [{ seconds: 0, score: 0 }, ...curve].map(({ seconds, score }) => `${xOf(seconds)},${yOf(score)}`);
  const dots = curve.map(
    ({ cell, seconds, score }) =>
      `<circle cx="${xOf(seconds)}" cy="${yOf(score)}" r="3"><title>${score.toFixed(2)} by [${cell.join(', ')}]</title></circle>`,
  );
  return `<h2>Difficulty along the route</h2>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" style="max-width:${WIDTH}px" fill="currentColor" role="img" aria-label="The score over time"><polyline points="${points.join(' ')}" fill="none" stroke="currentColor"/>${dots.join('')}</svg>
<p>The score rises to ${last.score.toFixed(2)} in about ${last.seconds.toFixed(0)} s, and a steep rise is a hard move. It is checked against Foothold's personas, not against people.</p>
`;
}
