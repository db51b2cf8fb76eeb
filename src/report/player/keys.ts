const CONTROLS = 'button, select, input, summary';
/** Keys that do something to a list or a slider, and nothing to the page. */
const WORKS_A_CONTROL = /^(.|Enter|Arrow.*|Home|End|Page.*)$/;

export type KeyListener = (event: KeyboardEvent, isOnMap: boolean) => void;

/**
 * Tells of every key that is pressed in `root`, and whether it is the map's. A control that was reached by Tab keeps
 * its keys. One that was clicked hands them back to the map, and so does one that has gone from the page.
 */
export function hearKeys(root: HTMLElement, map: HTMLElement, onKey: KeyListener, signal?: AbortSignal): void {
  let clicked: Element | null | undefined;
  let isOurs = false;
  const point = ({ target }: Event) => {
    const element = target as Element;
    isOurs = root.contains(element);
    clicked = element.closest?.('label')?.control ?? element.closest?.(CONTROLS);
  };
  const focus = ({ target }: Event) => {
    isOurs = root.contains(target as Node);
    if (target !== clicked) clicked = undefined;
  };
  const key = (event: KeyboardEvent) => {
    if (!isOurs || event.key === 'Tab' || root.querySelector('dialog[open]')) return;
    const holder = document.activeElement ?? document.body;
    const isField = holder.matches('input[type="number"]');
    if (isField ? event.key === 'Escape' : holder === clicked || holder === document.body) {
      map.focus({ preventScroll: true });
      if (!event.ctrlKey && !event.metaKey && !event.altKey && WORKS_A_CONTROL.test(event.key)) event.preventDefault();
      if (!isField) onKey(event, true);
    } else if (!isField && !holder.matches('select')) onKey(event, holder === map);
  };
  const options = { capture: true, signal };
  window.addEventListener('pointerdown', point, options);
  window.addEventListener('focusin', focus, options);
  window.addEventListener('keydown', key, options);
}
