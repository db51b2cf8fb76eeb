import { fixText } from '../../analysis/reach/fixes.js';
import type { CheckResult, Finding, Fix, TargetResult } from '../../analysis/result.js';
import type { Cell } from '../../level/level.js';
import { html, ICONS, icon } from '../../report/player/dom.js';
import { factsOf } from '../../report/terminal-facts.js';
import { coverageText, harmText, placeText } from '../../report/wording.js';
import { withFigure } from '../../sim/profile/figure-keys.js';
import type { Workbench } from '../workbench/workbench.js';
import { badge, button, refill } from './parts.js';

/** A replay that is longer begins this many seconds before its end, where its point is. */
const LEAD_IN = 3;
const MOST_TARGETS = 400;

/** Goes to a place, and plays the end of the run that leads there. The timeline holds all of it. */
function visit(
  bench: Workbench,
  cell: Cell | undefined,
  title: string,
  { inputs, profile }: Pick<Finding, 'inputs' | 'profile'>,
): void {
  const { director, session } = bench;
  if (inputs && !session.isChecking) {
    director.watch(title, inputs, profile);
    director.show.seek(director.show.length - LEAD_IN / session.profile.tick);
  }
  if (cell) bench.lookAt(cell);
}

function tryFix({ session }: Workbench, fix: Fix): void {
  if (fix.change === 'set-figure') session.setProfile(withFigure(session.profile, fix.key, fix.to));
  else session.edit({ cell: fix.cell, brush: fix.change === 'add-tile' ? 'solid' : 'empty' });
}

function findingItem(bench: Workbench, { level }: CheckResult, finding: Finding, index: number): HTMLElement {
  const { severity, kind, message, cells, inputs, fixes = [] } = finding;
  const click = () => visit(bench, cells[0], `Finding ${index + 1}: ${kind}`, finding);
  const head = html(
    'span',
    { class: 'head' },
    html('b', {}, `${index + 1}. ${kind.replaceAll('-', ' ')}`),
    badge(severity),
  );
  const foot = html(
    'small',
    { class: 'place-line' },
    cells[0] && placeText(level, cells[0]),
    inputs && icon(ICONS.play),
    inputs && 'replay',
  );
  return html(
    'li',
    {},
    html('button', { type: 'button', class: 'card', click }, head, html('span', {}, message), foot),
    fixes.length > 0 &&
      html(
        'div',
        { class: 'fixes' },
        ...fixes.map((fix) => button(`Try: ${fixText(fix)}`, () => tryFix(bench, fix), { class: 'fix' })),
      ),
  );
}

function targetItem(bench: Workbench, { profile }: CheckResult, target: TargetResult): HTMLElement {
  const { kind, cell, verdict } = target;
  const route = target.verdict === 'reachable' ? target.route : undefined;
  const place = `[${cell.join(', ')}]`;
  const click = () => visit(bench, cell, `To the ${kind} at ${place}`, { inputs: route?.inputs });
  const time = route && `${(route.ticks * profile.tick).toFixed(1)} s${harmText(route)}`;
  return html(
    'li',
    {},
    html(
      'button',
      { type: 'button', class: 'row', click },
      html('span', { class: 'name' }, `${kind} ${place}`),
      html('small', { class: 'time' }, time),
      badge(verdict),
    ),
  );
}

function contentOf(bench: Workbench, result: CheckResult) {
  const { findings, targets, tour, human, notRun = [] } = result;
  const further = notRun.map((analysis) => (analysis === 'fixes' ? analysis : 'skips'));
  const rank = ({ kind, verdict }: TargetResult) => (kind === 'goal' ? 0 : verdict === 'reachable' ? 2 : 1);
  const listed = targets.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_TARGETS);
  return [
    html('p', { class: 'coverage' }, `Reached: ${coverageText(result) || 'nothing'}.`),
    human?.found &&
      button(
        'Play it as a person would',
        () => bench.session.isChecking || bench.director.watch('To the goal, as a person would', human.route.inputs),
        {},
        ICONS.play,
      ),
    findings.length === 0 && html('p', { class: 'calm' }, 'No findings.'),
    html(
      'ol',
      { 'aria-label': 'Findings' },
      ...findings.map((finding, index) => findingItem(bench, result, finding, index)),
    ),
    further.length > 0 && button(`Look for ${further.join(' and ')}`, () => bench.session.lookDeeper()),
    targets.length > 0 &&
      html('h2', {}, listed.length < targets.length ? `${listed.length} of ${targets.length} targets` : 'Targets'),
    html('ul', { 'aria-label': 'Targets' }, ...listed.map((target) => targetItem(bench, result, target))),
    tour &&
      button(
        'Play one collecting run',
        () => bench.session.isChecking || bench.director.watch('One collecting run', tour.inputs),
        {},
        ICONS.play,
      ),
    ...factsOf(result)
      .slice(1)
      .flatMap(([label, text]) => [label && html('h2', {}, label), html('p', { class: 'faint' }, text)]),
  ];
}

export function findingsPanel(bench: Workbench): HTMLElement {
  const { session } = bench;
  const [found, notes] = [html('div'), html('div')];
  let listed: unknown = null;
  session.on(['result'], () => {
    const { result, isChecking } = session;
    found.setAttribute('aria-busy', String(isChecking));
    if (result && result === listed) return;
    listed = result;
    refill(
      found,
      result
        ? contentOf(bench, result)
        : [html('p', { class: 'calm' }, isChecking ? 'Checking the level…' : 'The check failed.')],
    );
  });
  session.on(['open'], () => {
    const texts = session.opened.notes ?? [];
    refill(notes, [
      texts.length > 0 && html('h2', {}, 'Notes'),
      ...texts.map((text) => html('p', { class: 'faint' }, text)),
    ]);
  });
  return html('div', {}, found, notes);
}
