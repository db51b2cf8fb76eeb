import picocolors from 'picocolors';
import { labelOf } from '../formats/replay/replay-file.js';
import type { CellCount, PlaytestResult } from '../playtest/result.js';
import { plainText } from './escape.js';
import { countsText, moveText, type PlaytestReport, playtestAnswer, playtestFacts } from './playtest-wording.js';
import { drawTerminalMap, type ExtraMark, type Terminal } from './terminal-map.js';
import { wrapItems } from './wording.js';

const GUTTER = 9;
const MOST_ROWS = 5;

function factLines(name: string, text: string, { columns }: Terminal): string[] {
  const lines = wrapItems(plainText(text).split(/(?<!\[\d+,) /), columns - GUTTER);
  return lines.map((line, index) => (index === 0 ? name : '').padEnd(GUTTER) + line);
}

function heatMarks({ heat: { deaths }, stuck }: PlaytestResult): ExtraMark[] {
  const cells = (counts: readonly CellCount[], least = 1) =>
    counts.flatMap(({ cell, count }) => (count >= least ? [cell] : []));
  const many = Math.max(2, Math.ceil((deaths[0]?.count ?? 0) / 3));
  return [
    { label: 'died', glyph: 'x', colour: 'red', cells: cells(deaths) },
    { label: `died ${many} times or more`, glyph: '@', colour: 'red', cells: cells(deaths, many) },
    { label: 'stuck', glyph: '?', colour: 'yellow', cells: cells(stuck) },
  ];
}

/** A playtest as text: the answer, the figures, the map of deaths, and the moves to look at. */
export function playtestText(report: PlaytestReport, terminal: Terminal): string {
  const { level, result } = report;
  const { bold } = picocolors.createColors(terminal.colour);
  const facts: [string, string][] = [
    ['Level', `${labelOf(report)}, ${level.grid.cols} × ${level.grid.rows}`],
    ...playtestFacts(report),
  ];
  const places: [string, string][] = [
    ['Died', countsText(level, result.heat.deaths, MOST_ROWS).join(', ')],
    ['Stuck', countsText(level, result.stuck, MOST_ROWS).join(', ')],
  ];
  const moves = result.failingMoves.slice(0, MOST_ROWS).map((move) => {
    const figures = [move.deaths, move.failures, move.tries].map((figure) => String(figure).padStart(6));
    return `${figures.join(' ')}  ${plainText(moveText(level, move))}`;
  });
  const blocks = [
    wrapItems(playtestAnswer(result).split(' '), terminal.columns).map(bold),
    facts.flatMap(([name, text]) => factLines(name, text, terminal)),
    drawTerminalMap(level, terminal, [], heatMarks(result)),
    places.flatMap(([name, text]) => (text ? factLines(name, text, terminal) : [])),
    moves.length > 0 ? ['deaths failed  tries  move', ...moves] : [],
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n')}\n`;
}
