// The script of every report page. A page says all that it has to without it.
import type { Cell } from '../../level/level.js';
import controls from './controls.css?inline';
import { html } from './dom.js';
import { MapPlayer } from './map-player.js';
import { PAGE_DATA_ID } from './page-data.js';
import { enlivenTables } from './tables.js';

const figure = document.querySelector<HTMLElement>('figure.foothold');
const data = document.getElementById(PAGE_DATA_ID)?.textContent;
if (figure && data) {
  document.head.append(html('style', {}, controls));
  const player = new MapPlayer(figure, JSON.parse(data));
  for (const button of document.querySelectorAll<HTMLElement>('[data-cell], [data-replay]')) {
    const { cell, replay } = button.dataset;
    button.removeAttribute('hidden');
    button.addEventListener('click', () => {
      if (cell) player.pointAt(cell.split(',').map(Number) as unknown as Cell);
      if (replay) player.play(Number(replay));
    });
  }
}
enlivenTables();
