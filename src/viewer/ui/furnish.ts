import { html } from '../../report/player/dom.js';
import { answerText } from '../../report/wording.js';
import type { Workbench } from '../workbench/workbench.js';
import { findingsPanel } from './findings-panel.js';
import { legendStrip, overlaysPanel } from './overlays-panel.js';
import { badge, tabs } from './parts.js';
import { playerPanel } from './player-panel.js';
import type { Shell } from './shell.js';
import { mapFurniture, saveReplayButton, toolbox } from './toolbox.js';
import { whyNotPanel } from './why-not-panel.js';

/** Fills the shell with the controls of one open level. */
export function furnish({ slots }: Shell, bench: Workbench): void {
  const { session, timeline } = bench;
  const side = tabs({
    Findings: findingsPanel(bench),
    Player: playerPanel(session),
    Overlays: overlaysPanel(bench),
    'Why not?': whyNotPanel(bench),
  });
  session.on(['asked'], () => side.select('Why not?'));
  session.on(['result'], () => {
    const { goalResult, isGoalFresh, isChecking } = session;
    const answer = goalResult ? answerText(goalResult) : '';
    slots.answer.setAttribute('aria-busy', String(isChecking));
    slots.answer.classList.toggle('stale', !isGoalFresh);
    slots.answer.replaceChildren(
      ...(goalResult ? [badge(goalResult.verdict), html('span', { title: answer }, answer)] : []),
      isChecking ? html('small', { class: 'busy' }, 'checking') : '',
    );
  });
  timeline.element.firstElementChild?.append(saveReplayButton(bench));
  slots.tools.replaceChildren(toolbox(bench));
  slots.furniture.replaceChildren(...mapFurniture(bench));
  slots.foot.replaceChildren(legendStrip(bench), timeline.element);
  slots.side.replaceChildren(...side.elements);
}
