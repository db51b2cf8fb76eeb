import { stemOf } from '../../formats/paths.js';
import { html, icon } from '../../report/player/dom.js';
import type { Session } from '../workbench/session.js';

const SIGNS: Readonly<Record<string, string>> = {
  reachable: 'M5 13l5 5 9-11',
  unreachable: 'M6 6l12 12M18 6L6 18',
  error: 'M6 6l12 12M18 6L6 18',
  warning: 'M12 4v10M12 19v.1',
  unknown: 'M8 8a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3.5M12 20v.1',
};

/** A verdict or a severity: a sign and a word on its colour. */
export function badge(status: string): HTMLElement {
  return html(
    'span',
    { class: 'badge', 'data-is': status },
    SIGNS[status] && icon(SIGNS[status]),
    status.replace('-', ' '),
  );
}

/** A listener for which a double click counts once. */
const once = (click: () => void) => (event: Event) => (event as MouseEvent).detail < 2 && click();

export function button(name: string, click: () => void, attributes = {}, path?: string): HTMLButtonElement {
  return html('button', { type: 'button', click: once(click), ...attributes }, path && icon(path), name);
}

/** A button that is a block of text. */
export function card(click: () => void, ...content: (Node | false | undefined)[]): HTMLButtonElement {
  return html('button', { type: 'button', class: 'card', click: once(click) }, ...content);
}

/** An item of a list that is one line: a name, and what is known of it. */
export function row(name: string, click: () => void, time?: string, status?: string): HTMLElement {
  const parts = [
    html('span', { class: 'name' }, name),
    html('small', { class: 'time' }, time),
    status && badge(status),
  ];
  return html('li', {}, html('button', { type: 'button', class: 'row', click: once(click) }, ...parts));
}

export const fileNamedFor = ({ opened }: Session, ending: string) => `${stemOf(opened.file ?? 'level')}${ending}`;

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Replaces the content of an element, and gives the keyboard's focus back to the button in the same place. */
export function refill(holder: HTMLElement, children: readonly (Node | false | undefined | '')[]): void {
  const focused = [...holder.querySelectorAll('button')].findIndex((one) => one.matches(':focus-visible'));
  holder.replaceChildren(...children.filter((child) => child instanceof Node));
  holder.querySelectorAll('button')[focused]?.focus({ preventScroll: true });
}

/** Tabs that follow the usual keys. `select` shows one by its name. */
export function tabs(panels: Readonly<Record<string, HTMLElement>>) {
  const names = Object.keys(panels);
  const select = (chosen: string | undefined) =>
    names.forEach((name, index) => {
      heads[index]?.setAttribute('aria-selected', String(name === chosen));
      heads[index]?.setAttribute('tabindex', name === chosen ? '0' : '-1');
      panels[name]?.toggleAttribute('hidden', name !== chosen);
    });
  const heads = names.map((name, index) => {
    const keydown = (event: Event) => {
      const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[(event as KeyboardEvent).key];
      if (!step) return;
      select(names[(index + step) % names.length]);
      heads[(index + step) % names.length]?.focus();
    };
    panels[name]?.setAttribute('role', 'tabpanel');
    panels[name]?.setAttribute('aria-label', name);
    return button(name, () => select(name), { role: 'tab', keydown });
  }) as HTMLButtonElement[];
  select(names[0]);
  return { elements: [html('div', { role: 'tablist' }, ...heads), ...Object.values(panels)], select };
}
