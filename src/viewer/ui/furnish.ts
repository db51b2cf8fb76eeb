import { ticksOf } from '../../game/input.js';
import { html } from '../../report/player/dom.js';
import { answerText, durationText, hedgeOf, placeText } from '../../report/wording.js';
import type { Workbench } from '../workbench/workbench.js';
import { findingsPanel } from './findings-panel.js';
import { legendStrip, overlaysPanel } from './overlays-panel.js';
import { badge, tabs } from './parts.js';
import { playerPanel } from './player-panel.js';
import type { Shell } from './shell.js';
import { mapFurniture, runControls, toolbox } from './toolbox.js';
import { whyNotPanel } from './why-not-panel.js';

/** A run of a user's game can only be watched, and no verdict of our own physics is given on its level. */
function furnishGameRun({ slots }: Shell, { session }: Workbench): void {
  session.on(['open'], () => {
    const { inGame, replay = [], level, profile } = session.opened;
    if (!inGame) return;
    const { kind, cell } = inGame.target;
    const ending = kind === 'finding' ? 'The run ended' : `It reached the ${kind}`;
    const answer = `${ending} at ${placeText(level, cell)} in ${durationText(ticksOf(replay), profile)}, when it was saved.`;
    slots.answer.className = 'answer';
    slots.answer.setAttribute('aria-busy', 'false');
    slots.answer.replaceChildren(badge('in your game'), html('span', { title: answer }, answer));
  });
  const about = 'Only the player is shown moving, on the tiles that the game gave. To play it in the game again: ';
  slots.tools.replaceChildren(html('p', { class: 'toolbox faint' }, `${about}foothold replay FILE --game COMMAND`));
  slots.side.replaceChildren();
}

function furnishLevel({ slots }: Shell, bench: Workbench): void {
  const { session, timeline } = bench;
  const side = tabs({
    Findings: findingsPanel(bench),
    Player: playerPanel(session),
    Overlays: overlaysPanel(bench),
    'Why not?': whyNotPanel(bench),
  });
  session.on(['asked'], () => side.select('Why not?'));
  session.on(['result'], () => {
    const { goalResult, isGoalFresh, isChecking, edits, opened } = session;
    const hedge = goalResult && edits.length === 0 && hedgeOf(goalResult, opened.doubts);
    const basis = opened.doubts?.omissions.length ? ', as the level was read' : ' with the default player';
    // What follows the first sentence is advice for the command line.
    const answer = goalResult
      ? answerText(goalResult).replace(/\. (Run foothold|Name one).*|\.$/, hedge ? `${basis}.` : '.')
      : '';
    slots.answer.setAttribute('aria-busy', String(isChecking));
    slots.answer.classList.toggle('stale', !isGoalFresh);
    slots.answer.replaceChildren(
      ...(goalResult ? [badge(goalResult.verdict), html('span', { title: answer }, answer)] : []),
      isChecking ? html('small', { class: 'busy' }, 'checking') : '',
    );
  });
  timeline.element.firstElementChild?.append(...runControls(bench));
  slots.tools.replaceChildren(toolbox(bench));
  slots.side.replaceChildren(...side.elements);
}

/** Fills the shell with the controls of one open level. */
export function furnish(shell: Shell, bench: Workbench): void {
  if (bench.session.opened.inGame) furnishGameRun(shell, bench);
  else furnishLevel(shell, bench);
  shell.slots.furniture.replaceChildren(...mapFurniture(bench));
  shell.slots.foot.replaceChildren(legendStrip(bench), bench.timeline.element);
}
