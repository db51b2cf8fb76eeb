import { svgOfSample } from '../../report/drawing/svg-shapes.js';
import { html } from '../../report/player/dom.js';
import { OVERLAYS, type OverlayName } from '../workbench/picture.js';
import type { Workbench } from '../workbench/workbench.js';

export function overlaysPanel(bench: Workbench): HTMLElement {
  const { session, shown } = bench;
  const switches = (Object.keys(OVERLAYS) as OverlayName[]).map((name) => {
    const change = () => {
      if (!shown.delete(name)) shown.add(name);
      session.emit('overlays');
    };
    const box = html('input', { type: 'checkbox', checked: shown.has(name), 'aria-label': name, change });
    return html(
      'label',
      { class: 'overlay' },
      box,
      html('span', {}, html('b', {}, name), html('small', {}, OVERLAYS[name])),
    );
  });
  // A narrow window has no room for the legend under the map.
  return html('div', {}, legendStrip(bench), ...switches);
}

/** A sample and a name for each kind of mark that is on the map. */
export function legendStrip({ session, picture }: Workbench): HTMLElement {
  const strip = html('ul', { class: 'legend', 'aria-label': 'Legend' });
  let listed = '';
  session.on(['result', 'show', 'overlays', 'why-not'], () => {
    const names = [...picture.legend.keys()].join();
    if (names === listed) return;
    listed = names;
    const items = [...picture.legend].map(([name, sample]) => {
      const item = html('li');
      item.innerHTML = svgOfSample(sample);
      item.append(name);
      return item;
    });
    strip.replaceChildren(...items);
  });
  return strip;
}
