import controls from '../../report/player/controls.css?inline';
import { html, icon } from '../../report/player/dom.js';
import panels from './panels.css?inline';
import { button } from './parts.js';
import mapStyle from './scene.css?inline';
import frame from './viewer.css?inline';

const LOGO = 'M2 20h6v-5h14M5 14C6 5 12 3 15 10';
const FOLDER = 'M3 19V5h6l2 3h10v11z';
const NOTICE_MILLISECONDS = 6000;
const KEYS = [
  ['1 to 5', 'Choose a tool'],
  ['Arrows, Enter', 'On the map: move the cursor (with Shift, by five), and use the tool there'],
  ['Space or K', 'Play or pause'],
  [', and .', 'One tick back or on'],
  ['R', 'Start the run again'],
  ['P', 'Play it yourself; Esc stops'],
  ['F', 'Follow the player'],
  ['+, - and 0', 'Zoom in, out, and to the whole level'],
  ['Z', 'Undo the last change to the level or the player'],
] as const;

function helpDialog(): HTMLDialogElement {
  const rows = KEYS.flatMap(([keys, what]) => [html('dt', {}, keys), html('dd', {}, what)]);
  const dialog: HTMLDialogElement = html(
    'dialog',
    { 'aria-label': 'Keys' },
    html('h2', {}, 'Keys'),
    html('dl', {}, ...rows),
    button('Close', () => dialog.close()),
  );
  return dialog;
}

/** The parts of the page that outlast a level: its layout, the messages, and the ways to open a file. */
export class Shell {
  readonly root: HTMLElement;
  readonly map = html('div', {
    class: 'map',
    tabindex: 0,
    role: 'application',
    'aria-label': 'The map. Arrows move the cursor, and Enter uses the tool.',
  });
  readonly levels = html('select', { 'aria-label': 'Level', hidden: true });
  readonly slots = {
    answer: html('div', { class: 'answer', role: 'status', 'aria-label': 'Verdict' }),
    tools: html('div'),
    furniture: html('div', {}, html('p', { class: 'welcome' }, 'Drop a level here, with its tilesets and images.')),
    foot: html('div'),
    side: html('aside'),
  };
  private readonly error = html('div', { class: 'error', role: 'alert' });
  private readonly notice = html('div', { class: 'notice', role: 'log' });
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(openFiles: (files: File[]) => void) {
    const { slots, map } = this;
    const picker = html('input', { type: 'file', multiple: true, hidden: true });
    picker.addEventListener('change', () => {
      openFiles([...(picker.files ?? [])]);
      picker.value = '';
    });
    const help = helpDialog();
    help.addEventListener('close', () => map.focus());
    const header = html(
      'header',
      {},
      html('h1', {}, icon(LOGO), 'Foothold'),
      this.levels,
      slots.answer,
      button('Open…', () => picker.click(), {}, FOLDER),
      button('Keys', () => help.showModal()),
    );
    const drag = (isOver: boolean) => (event: Event) => {
      event.preventDefault();
      this.root.classList.toggle('dropping', isOver);
      if (event.type === 'drop') openFiles([...((event as DragEvent).dataTransfer?.files ?? [])]);
    };
    const scene = html(
      'div',
      { class: 'scene' },
      map,
      slots.furniture,
      html('div', { class: 'messages' }, this.error, this.notice),
    );
    this.root = html(
      'div',
      { class: 'foothold viewer', dragover: drag(true), dragleave: drag(false), drop: drag(false) },
      html('style', {}, controls, frame, mapStyle, panels),
      header,
      html('main', {}, slots.tools, scene, slots.foot),
      slots.side,
      picker,
      help,
    );
  }

  /** Stays until it is taken away with no message. */
  showError(message?: string, consequence = ''): void {
    const dismiss = button('Dismiss', () => this.showError());
    this.error.replaceChildren(
      ...(message ? [html('span', {}, message, html('small', {}, consequence)), dismiss] : []),
    );
  }

  say(text: string): void {
    clearTimeout(this.timer);
    this.notice.textContent = text;
    this.timer = setTimeout(() => this.notice.replaceChildren(), NOTICE_MILLISECONDS);
  }
}
