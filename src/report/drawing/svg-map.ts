import type { Box, Grid, Level } from '../../level/level.js';
import type { Overlay } from '../overlay.js';
import {
  backdropMarks,
  changingMarks,
  featureMarks,
  fixtureMarks,
  groundMarks,
  levelLegend,
  restingMarks,
  rulerStep,
} from './level-marks.js';
import { type Drawing, emptyDrawing, INK, joinDrawings, moveMark, rectangle } from './mark.js';
import { drawOverlays } from './overlay-marks.js';
import { element, SVG_ROOT, svgOfMarks, svgText, tooltip } from './svg-shapes.js';

const MARGIN = 2;
/** Room above the grid, where jumps go. */
const SKY = 3;
const LEAST_WIDTH = 30;
const LEGEND_LINE = 1.6;

/** Where a level's own art goes, which only the machine that has its files can add. */
export const ART_PLACE = '<!--art-->';

/** The part of the world that a picture shows. */
export function frameOf({ x, y, cols, rows }: Grid): Box {
  return [x - MARGIN, y - MARGIN, cols + 2 * MARGIN, rows + MARGIN + SKY];
}

export const viewBoxOf = ([x, y, width, height]: Box) => [x, -y - height, width, height].join(' ');

function drawRulers(grid: Grid): string {
  const { x, y, cols, rows } = grid;
  const parts: string[] = [];
  for (let col = 0; col < cols; col += rulerStep(grid))
    parts.push(svgText([x + col + 0.5, y - 0.7], String(col), 0.55));
  for (let row = 0; row < rows; row += rulerStep(grid))
    parts.push(svgText([x - 0.9, y + rows - row - 0.5], String(row), 0.55));
  return element('g', { fill: INK.grey, 'text-anchor': 'middle' }, parts.join(''));
}

/** A level in groups that a page's script can hide or replace: `changing`, `moving`, and each of `layers` by its name. */
export function svgOfLevel(level: Level, layers: ReadonlyMap<string, Drawing>): string {
  const group = (name: string, content: string) => element('g', { 'data-layer': name }, content);
  return [
    tooltip(level.name),
    svgOfMarks([...backdropMarks(level.grid), ...groundMarks(level)]),
    ART_PLACE,
    svgOfMarks([...featureMarks(level), ...fixtureMarks(level)]),
    drawRulers(level.grid),
    group('changing', svgOfMarks(changingMarks(level))),
    group('moving', svgOfMarks(restingMarks(level))),
    ...[...layers].map(([name, { marks }]) => group(name, svgOfMarks(marks))),
  ].join('\n');
}

function drawLegend(legend: Drawing['legend'], left: number, top: number, width: number) {
  let [x, y, markup] = [0, top - 1, ''];
  for (const [name, sample] of legend) {
    const length = 2.2 + name.length * 0.34;
    if (x > 0 && x + length > width) [x, y] = [0, y - LEGEND_LINE];
    markup += svgOfMarks(sample.map((mark) => moveMark(mark, (point) => [left + x + point[0], y + point[1]])));
    markup += svgText([left + x + 1.4, y + 0.5], name, 0.6, { fill: INK.white });
    x += length;
  }
  return { markup, bottom: y - 1 };
}

/** Draws a level, with any overlays, any `more` marks and a legend, as a self-contained SVG image. */
export function drawSvgMap(level: Level, overlays: readonly Overlay[] = [], more: Drawing = emptyDrawing()): string {
  const [x, y, across, up] = frameOf(level.grid);
  const width = Math.max(across, LEAST_WIDTH);
  const drawing = joinDrawings([more, drawOverlays(level.grid, overlays)]);
  const legend = drawLegend(
    new Map([...levelLegend(level), ...drawing.legend]),
    x + MARGIN,
    y,
    Math.min(width - MARGIN, 60),
  );
  const frame: Box = [x, legend.bottom, width, y + up - legend.bottom];
  const pixelsPerTile = Math.min(28, Math.max(16, 1200 / width), 30_000 / Math.max(width, frame[3]));
  const root = {
    'data-format': 'foothold-map',
    'data-version': 1,
    ...SVG_ROOT,
    role: 'img',
    width: Math.ceil(width * pixelsPerTile),
    height: Math.ceil(frame[3] * pixelsPerTile),
    viewBox: viewBoxOf(frame),
  };
  const backdrop = svgOfMarks([rectangle(frame, { fill: INK.backdrop })]);
  return `${element('svg', root, [backdrop, svgOfLevel(level, new Map([['overlays', drawing]])), legend.markup].join('\n'))}\n`;
}
