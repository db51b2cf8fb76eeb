import picocolors from 'picocolors';
import { type CheckResult, type Finding, type ReachedTarget, routeGoalOf, SEVERITIES } from '../analysis/result.js';
import { labelOf } from '../formats/replay/replay-file.js';
import { counted } from '../formats/wording.js';
import { namesOf } from '../game/input.js';
import type { TerminalColour } from '../level/kinds.js';
import { plainText } from './escape.js';
import type { Report } from './report.js';
import { type Fact, factsOf, gameFacts, humanFacts, notRunText } from './terminal-facts.js';
import { drawTerminalMap, type ExtraMark, type Terminal } from './terminal-map.js';
import { headlineText, hedgeOf, placesText, playerText, wrapItems } from './wording.js';

type Status = CheckResult['verdict'] | Finding['severity'];

const STATUS_COLOURS: Record<Status, TerminalColour> = {
  reachable: 'green',
  unreachable: 'red',
  unknown: 'yellow',
  'no-goal': 'yellow',
  error: 'red',
  warning: 'yellow',
  info: 'cyan',
};

const MOST_FINDINGS = 20;
const MOST_PLACES = 2;

/** `text` in the colour of a verdict or a severity. */
export function inColourOf(status: Status, text: string, terminal: Terminal): string {
  return picocolors.createColors(terminal.colour)[STATUS_COLOURS[status]](text);
}

/** Wraps a sentence at the terminal's edge, behind a label that the later lines are indented past. */
export function labelled(label: string, text: string, terminal: Terminal, status?: Status): string[] {
  // A cell such as [3, 4] stays on one line.
  const words = plainText(text).split(/(?<!\[-?\d+,) /);
  const first = status ? inColourOf(status, label, terminal) : label;
  return wrapItems(words, terminal.columns - label.length - 1).map(
    (line, index) => `${index === 0 ? first : ' '.repeat(label.length)} ${line}`,
  );
}

function headOf(
  { file, levelName, result, reach, notes, doubts }: Report,
  terminal: Terminal,
  facts: readonly Fact[] = [],
): string[] {
  const { cols, rows } = result.level.grid;
  return [
    ...labelled(
      (hedgeOf(result, doubts) ?? result.verdict).toUpperCase(),
      headlineText(result, doubts),
      terminal,
      result.verdict,
    ),
    '',
    ...labelled('Level  ', `${labelOf({ file, levelName })}, ${cols} × ${rows}`, terminal),
    ...labelled('Player ', playerText(result.profile, reach), terminal),
    ...facts.flatMap(([label, text]) => labelled(label.padEnd(7), text, terminal)),
    ...notes.flatMap((note) => labelled('Note   ', note, terminal)),
  ];
}

function findingLines({ findings, level }: CheckResult, terminal: Terminal): string[] {
  const weight = (finding: Finding) => SEVERITIES.indexOf(finding.severity);
  const shown = findings.toSorted((a, b) => weight(a) - weight(b)).slice(0, MOST_FINDINGS);
  const lines = shown.flatMap(({ severity, kind, message, cells }) => {
    const where = cells.length > 0 ? ` at ${placesText(level, cells, MOST_PLACES)}` : '';
    return labelled(severity.padEnd(7), `${kind}${where}: ${message}`, terminal, severity);
  });
  const left = findings.length - shown.length;
  return left > 0 ? [...lines, `…and ${counted(left, 'more finding')}: --json and --out list all.`] : lines;
}

/** Each step with the inputs that begin during it. */
function routeLines({ route, inGame }: ReachedTarget, terminal: Terminal): string[] {
  const held = route.steps.map((): string[] => []);
  let [tick, step] = [0, 0];
  for (const [index, { buttons, aim, ticks }] of route.inputs.entries()) {
    // An input that outlasts its step is split, so that each line adds up.
    for (const end = tick + ticks; tick < end; ) {
      while (tick >= (route.steps[step + 1]?.startTick ?? Infinity)) step++;
      const until = Math.min(end, route.steps[step + 1]?.startTick ?? end);
      const name =
        ((inGame?.inputs[index]?.buttons ?? namesOf(buttons)).join('+') || 'wait') +
        (aim ? `@${Number(aim.toFixed(1))}°` : '');
      held[step]?.push(`${name}×${until - tick}`);
      tick = until;
    }
  }
  const moveWidth = route.steps.reduce((most, { moves }) => Math.max(most, moves.join('+').length), 4);
  const row = (at: string, move: string, to: string) =>
    `${at.padStart(6)}  ${move.padEnd(moveWidth)}  ${to.padEnd(11)}`;
  return [
    `${row('tick', 'move', 'to')} buttons×ticks`,
    ...route.steps.flatMap(({ startTick, moves, to }, index) =>
      labelled(
        row(String(startTick), plainText(moves.join('+')), `[${to.join(', ')}]`),
        held[index]?.join(' ') ?? '',
        terminal,
      ),
    ),
  ];
}

/** The footholds with no way on, but for those that a target stands on. */
function lostMark({ areas, targets }: CheckResult): ExtraMark {
  const taken = new Set(targets.map(({ cell }) => cell.join()));
  const cells = areas
    .flatMap((area) => (area.kind === 'one-way' ? [] : area.cells))
    .filter((cell) => !taken.has(cell.join()));
  return { label: 'no way on', glyph: 'x', colour: 'red', cells };
}

const paragraphs = (...blocks: string[][]) =>
  `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;

/** What `check` prints for a level. */
export function checkText(report: Report, terminal: Terminal): string {
  const { result, overlays } = report;
  const head = headOf(report, terminal, factsOf(result));
  const more = notRunText(result);
  const map = drawTerminalMap(result.level, terminal, overlays, [lostMark(result)]);
  return paragraphs(head, findingLines(result, terminal), map, more ? labelled('More', more, terminal) : []);
}

/** What `route` prints for a level. */
export function routeText(report: Report, terminal: Terminal): string {
  const goal = routeGoalOf(report.result);
  const map = drawTerminalMap(report.result.level, terminal, report.overlays);
  return paragraphs(
    headOf(report, terminal, [...gameFacts(report.result), ...humanFacts(report.result)]),
    findingLines(report.result, terminal),
    map,
    goal ? routeLines(goal, terminal) : [],
  );
}
