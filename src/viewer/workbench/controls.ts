import type { Point } from '../../level/level.js';
import { middleOf } from '../../report/drawing/level-marks.js';
import { frameOf } from '../../report/drawing/svg-map.js';
import type { KeyListener } from '../../report/player/keys.js';
import { TOOLS, type ToolName } from './tools.js';
import type { Workbench } from './workbench.js';

/** A pointer that moves farther than this, in pixels, is dragging and not clicking. */
const CLICK_SLOP = 5;
export const ZOOM_STEP = 1.4;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The pointer on the map: the grapple while playing, and else a tool or the camera. */
export function listenToPointer(bench: Workbench, signal: AbortSignal): void {
  const { display, tools, gamepad, director } = bench;
  const { canvas, camera } = display;
  const map = canvas.parentElement as HTMLElement;
  let pressed: { readonly at: Point; hasMoved: boolean } | undefined;
  let isClick = false;
  const track = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    bench.pointer = [clientX - left, clientY - top];
    bench.point(camera.toWorld(bench.pointer));
    return bench.pointer;
  };
  const end = () => {
    pressed = tools.drag = undefined;
    gamepad.release('Mouse');
    camera.viewport.plugins.resume('drag');
  };

  const down = (event: PointerEvent) => {
    if (event.target !== canvas) return;
    map.focus({ preventScroll: true });
    if (event.button !== 0 || !event.isPrimary) return;
    pressed = { at: track(event), hasMoved: false };
    if (director.show.isLive) gamepad.press('Mouse');
    else tools.grab();
    if (director.show.isLive || tools.drag) camera.viewport.plugins.pause('drag');
  };
  const move = (event: PointerEvent) => {
    if (event.target !== canvas && !pressed) return;
    const [x, y] = track(event);
    if (pressed && Math.hypot(x - pressed.at[0], y - pressed.at[1]) > CLICK_SLOP) pressed.hasMoved = true;
    if (pressed?.hasMoved) tools.dragOn();
  };
  const up = () => {
    isClick = pressed?.hasMoved === false && !director.show.isLive;
    if (pressed?.hasMoved && tools.drag === 'start') tools.use('start');
    end();
  };
  // The second half of a double click does nothing, even if the first was on a button that has since gone.
  const click = (event: MouseEvent) => {
    track(event);
    if (isClick && event.detail < 2) tools.use();
  };
  const stopFollowing = () => bench.follow(false);

  // Before the camera hears of it.
  map.addEventListener('pointerdown', down, { capture: true, signal });
  window.addEventListener('pointermove', move, { signal });
  window.addEventListener('pointerup', up, { signal });
  window.addEventListener('pointercancel', end, { signal });
  canvas.addEventListener('click', click, { signal });
  canvas.addEventListener('pointerleave', () => pressed || bench.point(undefined), { signal });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  camera.viewport.on('drag-start', stopFollowing);
  signal.addEventListener('abort', () => camera.viewport.off('drag-start', stopFollowing));
}

function shortcutsOf(bench: Workbench): Record<string, () => void> {
  const { display, director, timeline, session } = bench;
  const tools = (Object.keys(TOOLS) as ToolName[]).map((tool, index) => [index + 1, () => bench.choose(tool)]);
  return {
    ...Object.fromEntries(tools),
    p: () => bench.togglePlaying(),
    r: () => (director.show.isLive ? bench.play() : timeline.act((show) => show.seek(0))),
    escape: () => (director.show.isLive ? director.stopPlaying() : director.ask()),
    k: () => timeline.act((show) => show.toggle()),
    ',': () => timeline.act((show) => show.step(-1)),
    '.': () => timeline.act((show) => show.step(1)),
    f: () => bench.follow(!director.follows),
    z: () => session.undo(),
    '+': () => display.camera.zoom(ZOOM_STEP),
    '=': () => display.camera.zoom(ZOOM_STEP),
    '-': () => display.camera.zoom(1 / ZOOM_STEP),
    '0': () => bench.fit(),
  };
}

/** Keys that count only while the map has the focus, since buttons and sliders have a use for them too. */
function useOnMap(bench: Workbench, { key, code, shiftKey }: KeyboardEvent): boolean {
  const { tools, display, director, session } = bench;
  if (director.show.isLive) return bench.gamepad.press(code);
  const arrow = ARROWS[key];
  if (arrow) {
    const stride = shiftKey ? 5 : 1;
    const cursor = tools.nudge(arrow[0] * stride, arrow[1] * stride);
    const { box } = display.camera.view;
    const [x, y] = middleOf(box);
    bench.follow(false);
    bench.point(cursor);
    if (Math.abs(cursor[0] - x) > 0.4 * box[2] || Math.abs(cursor[1] - y) > 0.4 * box[3])
      display.camera.goTo(cursor, frameOf(session.level.grid));
  } else if (key === 'Enter') tools.use();
  else if (key === ' ') bench.timeline.act((show) => show.toggle());
  else return false;
  return true;
}

/** Gives what is to be told of each key that goes down. */
export function listenToKeys(bench: Workbench, signal: AbortSignal): KeyListener {
  const { gamepad, display, session } = bench;
  const map = display.canvas.parentElement as HTMLElement;
  const shortcuts = shortcutsOf(bench);
  window.addEventListener('keyup', ({ code }) => gamepad.release(code), { signal });
  // A key that is let go while the focus is elsewhere is never heard of.
  window.addEventListener('blur', () => gamepad.releaseAll(), { signal });
  map.addEventListener('blur', () => gamepad.releaseAll(), { signal });
  return (event, isOnMap) => {
    const key = event.key.toLowerCase();
    if (event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      if (key === 'z') session.undo();
    } else if (isOnMap && useOnMap(bench, event)) event.preventDefault();
    else if (Object.hasOwn(shortcuts, key)) shortcuts[key]?.();
  };
}
