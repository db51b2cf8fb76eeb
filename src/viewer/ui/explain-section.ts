import { CONFIG_NAME } from '../../formats/open/level-opener.js';
import { html } from '../../report/player/dom.js';
import type { Suggestion } from '../open/viewed-level.js';
import type { Workbench } from '../workbench/workbench.js';
import { button, card, download, refill } from './parts.js';

const ABOUT = 'If it can be won in your game, then its description here lacks something.';

/** For a level that is not won: `explain`'s answers, each to be tried with a click. */
export function explainSection({ session, suggestions }: Workbench): HTMLElement {
  const section = html('div', { class: 'section' });
  const itemOf = ({ summary, evidence, level, profile, config }: Suggestion) =>
    html(
      'li',
      {},
      card(() => session.edit({ level, profile }), html('b', {}, `Try: ${summary}`), html('small', {}, evidence)),
      config &&
        html(
          'div',
          { class: 'fixes' },
          button('Save config', () => download(CONFIG_NAME, config), { class: 'fix' }),
        ),
    );
  const content = () => {
    const { goalResult, edits } = session;
    const { found, isAsking } = suggestions;
    const isLost = edits.length === 0 && (goalResult?.verdict === 'unreachable' || goalResult?.verdict === 'unknown');
    const heading = html('h2', {}, 'What is missing?');
    if (found?.length) return [heading, html('ol', { 'aria-label': 'Explanations' }, ...found.map(itemOf))];
    if (found) return [heading, html('p', { class: 'calm' }, 'No change that was tried wins the level.')];
    if (isAsking) return [heading, html('p', { class: 'calm busy' }, 'Trying changes to the player and the legend…')];
    if (!isLost) return [];
    return [heading, html('p', { class: 'calm' }, ABOUT), button('Explain', () => suggestions.ask())];
  };
  session.on(['result', 'suggestions'], () => refill(section, content()));
  return section;
}
