import { shortfallText } from '../../analysis/reach/shortfall-text.js';
import type { Answer } from '../../analysis/result.js';
import { counted } from '../../formats/wording.js';
import { html } from '../../report/player/dom.js';
import { durationText, movesOf } from '../../report/wording.js';
import type { Profile } from '../../sim/profile/profile.js';
import { letterOf } from '../workbench/drawings.js';
import type { Workbench } from '../workbench/workbench.js';
import { badge, button, refill } from './parts.js';

function answerText(answer: Answer, profile: Profile): string {
  if (answer.verdict === 'unreachable') return `No inputs can get there: it is ${shortfallText(answer.shortfall)}.`;
  if (answer.verdict === 'unknown') return 'No route was found, and none is ruled out.';
  return `It can be done in ${durationText(answer.route.ticks, profile)}: ${movesOf(answer.route).join(', ')}.`;
}

export function whyNotPanel(bench: Workbench): HTMLElement {
  const { session, director, picture } = bench;
  const panel = html('div');
  const choose = (index: number | undefined) => () => {
    picture.chosenMove = index;
    session.emit('overlays');
  };
  const update = () => {
    const { whyNot, doing } = director;

    if (!whyNot) {
      const about =
        'Pick two places on the map. You get the route between them, or the moves that were tried and why each failed.';
      return refill(panel, [
        html('p', { class: 'calm' }, doing ?? about),
        !doing && button('Pick two places', () => bench.choose('whyNot')),
      ]);
    }
    const { from, to, answer, tried, played } = whyNot;
    const items = tried.map(({ move, from: takeOff, why }, index) => {
      const events = {
        pointerenter: choose(index),
        focus: choose(index),
        pointerleave: choose(undefined),
        blur: choose(undefined),
      };
      const name = html('b', {}, `${letterOf(index)}. ${move} from [${takeOff.join(', ')}]`);
      return html(
        'li',
        {},
        html(
          'button',
          { type: 'button', class: 'card', click: () => bench.lookAt(takeOff), ...events },
          name,
          html('span', {}, why),
        ),
      );
    });
    refill(panel, [
      html('p', { class: 'head' }, html('b', {}, `[${from.join(', ')}] to [${to.join(', ')}]`), badge(answer.verdict)),
      html('p', {}, answerText(answer, session.profile)),
      tried.length > 0 && html('h2', {}, `The nearest of ${counted(played, 'move')} tried`),
      html('ol', { 'aria-label': 'Moves tried' }, ...items),
      html('p', { class: 'faint' }, 'The player sets out at rest, with no keys or pickups. Lengths are in tiles.'),
      button('Clear', () => director.ask()),
    ]);
  };
  session.on(['why-not'], update);
  update();
  return panel;
}
