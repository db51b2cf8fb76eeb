import { labelOf } from '../../formats/replay/replay-file.js';
import type { HeldInput } from '../../game/input.js';
import type { Grid, Point } from '../../level/level.js';
import { boxOfCell } from '../../level/places.js';
import type { CellCount, RunSummary } from '../../playtest/result.js';
import { type Drawing, emptyDrawing, INK, label, rectangle } from '../drawing/mark.js';
import { drawDeaths } from '../drawing/overlay-marks.js';
import type { Recorded } from '../player/page-data.js';
import { moveText, type PlaytestReport, percent, playtestAnswer, playtestFacts } from '../playtest-wording.js';
import { durationText, placeText } from '../wording.js';
import { type List, mapPage } from './map-page.js';

/** A run that the page can play, with the path of its replay from the page. */
export interface ShownRun {
  readonly summary: RunSummary;
  readonly inputs: readonly HeldInput[];
  readonly link: string;
  readonly inGame?: Recorded;
}

const MOST_ROWS = 12;

function drawVisits(grid: Grid, visits: readonly CellCount[], runs: number): Drawing {
  const drawing = emptyDrawing();
  for (const { cell, count } of visits) {
    const opacity = Math.round(6 + (44 * count) / runs) / 100;
    drawing.marks.push(rectangle(boxOfCell(grid, cell), { fill: INK.blue, opacity, title: `${count} passed here` }));
  }
  drawing.legend.set('visits, brighter for more runs', [rectangle([0, 0, 1, 1], { fill: INK.blue, opacity: 0.4 })]);
  return drawing;
}

function drawStuck(grid: Grid, stuck: readonly CellCount[]): Drawing {
  const drawing = emptyDrawing();
  for (const { cell, count } of stuck) {
    const [x, y] = boxOfCell(grid, cell);
    const at: Point = [x + 0.5, y + 0.5];
    drawing.marks.push(label(at, `${count}?`, INK.yellow, `${count} gave up here`));
  }
  if (stuck.length > 0) drawing.legend.set('stuck, with their count', [label([0.5, 0.5], '?', INK.yellow)]);
  return drawing;
}

/** The heat of a playtest, bottom first. */
export function heatLayers({ level: { grid }, result }: PlaytestReport): Map<string, Drawing> {
  const layers: [string, Drawing][] = [
    ['Visits', drawVisits(grid, result.heat.visits, result.runs)],
    ['Deaths', drawDeaths(grid, result.heat.deaths)],
    ['Stuck', drawStuck(grid, result.stuck)],
  ];
  return new Map(layers.filter(([, { marks }]) => marks.length > 0));
}

function listsOf({ level, profile, result }: PlaytestReport, shown: readonly ShownRun[]): List[] {
  const places = (title: string, heading: string, counts: readonly CellCount[]): List => ({
    title,
    headings: ['Where', heading],
    rows: counts
      .slice(0, MOST_ROWS)
      .map(({ cell, count }) => ({ entries: [placeText(level, cell), `${count}`], cell })),
  });
  const moves = result.failingMoves.slice(0, MOST_ROWS).map((move) => ({
    entries: [moveText(level, move), `${move.tries}`, percent(move.failures / move.tries), `${move.deaths}`],
    cell: move.from,
  }));
  const runs = shown.map(({ summary: { run, outcome, ticks, deaths, end }, inputs, link, inGame }) => ({
    entries: [`${run}`, outcome, durationText(ticks, profile), `${deaths}`, { link }],
    cell: end,
    replay: { title: `Run ${run}: ${outcome}`, inputs, inGame },
  }));
  return [
    { title: 'The moves that fail most', headings: ['Move', 'Tries', 'Failed', 'Deaths'], rows: moves },
    places('Where they died', 'Deaths', result.heat.deaths),
    places('Where they got stuck', 'Runs', result.stuck),
    { title: 'Some runs', headings: ['Run', 'Outcome', 'Time', 'Deaths', 'File'], rows: runs },
  ];
}

export function playtestPage(
  report: PlaytestReport,
  shown: readonly ShownRun[],
  crowd: readonly (readonly HeldInput[])[],
): string {
  const { level, profile, result } = report;
  return mapPage({
    file: labelOf(report),
    status: `${percent(result.winRate.share)} won`,
    answer: playtestAnswer(result),
    facts: playtestFacts(report),
    level,
    profile,
    layers: heatLayers(report),
    lists: listsOf(report, shown),
    crowd,
  });
}
