import { counted } from '../../formats/wording.js';
import { PERSONAS } from '../../playtest/persona.js';
import { LOOKS } from '../../report/looks.js';
import { html, ICONS, iconButton } from '../../report/player/dom.js';
import { placeText } from '../../report/wording.js';
import { ZOOM_STEP } from '../workbench/controls.js';
import { BRUSHES, type Brush } from '../workbench/paint.js';
import { replayText } from '../workbench/saving.js';
import { TOOLS, type ToolName } from '../workbench/tools.js';
import type { Workbench } from '../workbench/workbench.js';
import { button, download, fileNamedFor } from './parts.js';
import { playHint } from './play-hint.js';

const GAMEPAD = 'M7 8h10a5 5 0 1 1-3.5 8.5h-3A5 5 0 1 1 7 8zM7 11v4M5 13h4M16 12v.1M18 14v.1';
const CROWD = 'M3 20v-6h5v6zM9.5 20v-9h5v9zM16 20v-7h5v7zM12 7v.1M5.5 10v.1M18.5 9v.1';
const TARGET = 'M12 2v4M12 18v4M2 12h4M18 12h4M12 6a6 6 0 1 0 .01 0M12 12v.1';

const press = (control: HTMLElement, isPressed: boolean) => control.setAttribute('aria-pressed', String(isPressed));

/** The row above the map: the tools, playing, and the crowd. */
export function toolbox(bench: Workbench): HTMLElement {
  const { session, director, tools } = bench;
  const names = Object.keys(TOOLS) as ToolName[];
  const buttons = names.map((tool, index) =>
    button(
      TOOLS[tool].name,
      () => bench.choose(tool),
      { title: `${TOOLS[tool].hint} (${index + 1})` },
      TOOLS[tool].icon,
    ),
  );
  const play = button('Play it yourself', () => bench.togglePlaying(), { title: 'Play it yourself (P)' }, GAMEPAD);
  const persona = html(
    'select',
    { 'aria-label': 'Persona' },
    ...Object.keys(PERSONAS).map((name) => html('option', {}, name)),
  );
  const release = () => director.release(persona.value as keyof typeof PERSONAS);
  session.on(['show', 'overlays'], () => {
    for (const [index, each] of buttons.entries()) press(each, !director.show.isLive && names[index] === tools.tool);
    press(play, director.show.isLive);
  });
  return html(
    'div',
    { class: 'toolbox', role: 'group', 'aria-label': 'Tools' },
    html('div', { class: 'joined' }, ...buttons),
    play,
    html(
      'div',
      { class: 'joined' },
      button('Crowd', release, { title: 'Release a crowd of playtest bots' }, CROWD),
      persona,
    ),
  );
}

/** What lies over the map: the tool's hint and options, the cursor's cell, and the camera's buttons. */
export function mapFurniture(bench: Workbench): HTMLElement[] {
  const { session, director, tools, chasers, display } = bench;
  const [hint, place, edits] = [html('span'), html('span', { class: 'place' }), html('span')];
  const brush: HTMLSelectElement = html(
    'select',
    { 'aria-label': 'Tile', change: () => Object.assign(tools, { brush: brush.value as Brush }) },
    ...(Object.keys(BRUSHES) as Brush[]).map((name) =>
      html('option', { value: name }, name === 'empty' ? name : LOOKS[name].label),
    ),
  );
  const dismiss = button('Remove chasers', () => {
    chasers.reset(director.show, []);
    session.emit('overlays');
  });
  const undoing = html(
    'div',
    { class: 'pill edits' },
    edits,
    // Quick clicks are meant as so many steps.
    html('button', { type: 'button', click: () => session.undo() }, 'Undo'),
    button('Undo all', () => session.undo(true)),
  );
  const follow = iconButton('Follow', TARGET, () => bench.follow(!director.follows), 'F');
  const camera = html(
    'div',
    { class: 'camera' },
    place,
    follow,
    iconButton('Zoom out', ICONS.zoomOut, () => display.camera.zoom(1 / ZOOM_STEP), '-'),
    iconButton('Zoom in', ICONS.zoomIn, () => display.camera.zoom(ZOOM_STEP), '+'),
    iconButton('Show the whole level', ICONS.fit, () => bench.fit(), '0'),
  );
  const hints = html('div', { class: 'hints' }, html('div', { class: 'pill' }, hint, brush, dismiss), undoing);
  bench.onPoint = () => {
    place.textContent = tools.cell ? placeText(session.level, tools.cell) : '';
  };
  session.on(['show', 'overlays', 'why-not', 'result'], () => {
    const { isLive } = director.show;
    hint.textContent = isLive ? playHint(director.show) : (director.doing ?? tools.hint);
    hints.hidden = session.opened.inGame !== undefined;
    hint.classList.toggle('busy', director.doing !== undefined);
    brush.hidden = isLive || tools.tool !== 'paint';
    dismiss.hidden = chasers.places.length === 0;
    undoing.hidden = session.edits.length === 0;
    edits.textContent = `${counted(session.steps, 'change')}, not in the file`;
    press(follow, director.follows);
  });
  return [hints, camera];
}

/** The list of the user's runs, and the button that saves the run on show. */
export function runControls({ session, director }: Workbench): HTMLElement[] {
  const { all } = director.ownRuns;
  const change = () => {
    const run = all[runs.selectedIndex - 1];
    if (run) director.watchOwn(run);
  };
  const runs = html('select', { 'aria-label': 'Your runs', class: 'runs', change });
  session.on(['show'], () => {
    runs.hidden = all.length === 0;
    runs.replaceChildren(...['Your runs', ...all.map(({ title }) => title)].map((title) => html('option', {}, title)));
  });
  const save = button('Save replay', () => {
    const { level, profile, lead } = director.show;
    if (lead.length === 0) return session.say('There is no run on show to save.');
    download(fileNamedFor(session, '.replay.json'), replayText(level, profile, lead.inputs));
    if (lead.length > (lead.wonAt ?? Infinity)) session.say(`The replay ends at the goal, on tick ${lead.wonAt}.`);
  });
  return [runs, save];
}
