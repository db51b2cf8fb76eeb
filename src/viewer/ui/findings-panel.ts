import { fixText } from '../../analysis/reach/fixes.js';
import type { CheckResult, Finding, Fix, TargetResult } from '../../analysis/result.js';
import { joined } from '../../analysis/words.js';
import type { HeldInput } from '../../game/input.js';
import type { Cell } from '../../level/level.js';
import type { Route } from '../../planner/route.js';
import { goalRoutesOf, hardSpotText } from '../../report/goal-routes.js';
import { placeOf } from '../../report/overlay.js';
import { CURVE_NOTE, curveSvg } from '../../report/pages/curve-figure.js';
import { html, ICONS, icon } from '../../report/player/dom.js';
import { factsOf } from '../../report/terminal-facts.js';
import { coverageText, harmText, placeText } from '../../report/wording.js';
import { withFigure } from '../../sim/profile/figure-keys.js';
import type { Profile } from '../../sim/profile/profile.js';
import type { Workbench } from '../workbench/workbench.js';
import { explainSection } from './explain-section.js';
import { badge, button, card, refill, row } from './parts.js';
import { roomsSection } from './rooms-section.js';

/** A replay that is longer begins this many seconds before its end, where its point is. */
const LEAD_IN = 3;
const MOST_TARGETS = 400;
const TOUR = 'One collecting run';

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
  const click = () => visit(bench, placeOf(finding), `Finding ${index + 1}: ${kind}`, finding);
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
    inputs && html('span', {}, icon(ICONS.play), 'replay'),
  );
  return html(
    'li',
    {},
    card(click, head, html('span', {}, message), foot),
    fixes.length > 0 &&
      html(
        'div',
        { class: 'fixes' },
        ...fixes.map((fix) => button(`Try: ${fixText(fix)}`, () => tryFix(bench, fix), { class: 'fix' })),
      ),
  );
}

const timeOf = (route: Route, { tick }: Profile) => `${(route.ticks * tick).toFixed(1)} s${harmText(route)}`;

function targetItem(bench: Workbench, { profile }: CheckResult, target: TargetResult): HTMLElement {
  const { kind, cell, verdict } = target;
  const route = target.verdict === 'reachable' ? target.route : undefined;
  const place = `[${cell.join(', ')}]`;
  const click = () => visit(bench, cell, `To the ${kind} at ${place}`, { inputs: route?.inputs });
  return row(`${kind} ${place}`, click, route && timeOf(route, profile), verdict);
}

function routesSection({ session, director }: Workbench, result: CheckResult) {
  const { tour, profile } = result;
  const watch = (title: string, inputs: readonly HeldInput[]) => () =>
    session.isChecking || director.watch(title, inputs);
  const items = goalRoutesOf(result).map(({ title, route }) =>
    row(title, watch(title, route.inputs), timeOf(route, profile)),
  );
  if (tour) items.push(row(TOUR, watch(TOUR, tour.inputs), `${(tour.ticks * profile.tick).toFixed(1)} s`));
  const hardSpot = hardSpotText(result);
  return [
    items.length > 0 && html('h2', {}, 'Routes'),
    html('ul', { 'aria-label': 'Routes' }, ...items),
    hardSpot && html('p', { class: 'faint' }, hardSpot),
  ];
}

function curveSection(bench: Workbench, { difficulty }: CheckResult) {
  const markup = curveSvg(difficulty?.curve ?? [], 280);
  const click = ({ target }: Event) => {
    const cell = (target as SVGElement).dataset.cell?.split(',').map(Number);
    if (cell) bench.lookAt(cell as unknown as Cell);
  };
  if (!markup) return [];
  const figure = Object.assign(html('div', { click }), { innerHTML: markup });
  return [html('h2', {}, 'Difficulty along the route'), figure, html('p', { class: 'faint' }, CURVE_NOTE)];
}

function contentOf(bench: Workbench, result: CheckResult) {
  const { findings, targets, human, notRun = [] } = result;
  const further = [
    ...notRun.map((analysis) => (analysis === 'fixes' ? analysis : 'skips')),
    ...(human?.found === false && !bench.session.hasLookedDeeper ? ["a person's route"] : []),
  ];
  const rank = ({ kind, verdict }: TargetResult) => (kind === 'goal' ? 0 : verdict === 'reachable' ? 2 : 1);
  const listed = targets.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_TARGETS);
  return [
    html('p', { class: 'coverage' }, `Reached: ${coverageText(result) || 'nothing'}.`),
    ...routesSection(bench, result),
    html('h2', {}, 'Findings'),
    findings.length === 0 && html('p', { class: 'calm' }, 'No findings.'),
    html(
      'ol',
      { 'aria-label': 'Findings' },
      ...findings.map((finding, index) => findingItem(bench, result, finding, index)),
    ),
    further.length > 0 && button(`Look for ${joined(further)}`, () => bench.session.lookDeeper(), { class: 'wraps' }),
    ...roomsSection(bench, result),
    ...curveSection(bench, result),
    targets.length > 0 &&
      html('h2', {}, listed.length < targets.length ? `${listed.length} of ${targets.length} targets` : 'Targets'),
    html('ul', { 'aria-label': 'Targets' }, ...listed.map((target) => targetItem(bench, result, target))),
    ...factsOf(result)
      .slice(1)
      .flatMap(([label, text]) => [label && html('h2', {}, label), html('p', { class: 'faint' }, text)]),
  ];
}

export function findingsPanel(bench: Workbench): HTMLElement {
  const { session } = bench;
  const [found, notes] = [html('div', { class: 'section' }), html('div')];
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
  return html('div', {}, explainSection(bench), found, notes);
}
