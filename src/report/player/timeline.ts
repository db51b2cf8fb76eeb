import type { GameInput } from '../../analysis/result.js';
import { namesOf } from '../../game/input.js';
import { INK } from '../drawing/mark.js';
import { styleOfMoves } from '../drawing/overlay-marks.js';
import { html, ICONS, icon, iconButton } from './dom.js';
import type { Show } from './show.js';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** A run that is being played is given room in steps of this many ticks, and drawn again at each of these. */
const LIVE = { room: 600, redraw: 12 };
/** Up and down share a lane, as they are hardly ever held together. */
const LANES: readonly (readonly string[])[] = [['left'], ['right'], ['up', 'down'], ['jump']];

type Held = Pick<GameInput, 'ticks' | 'buttons'>;

/** The usual lanes, and one for each further button that is pressed. */
function lanesOf(inputs: readonly Held[]): (readonly string[])[] {
  const further = [...new Set(inputs.flatMap(({ buttons }) => buttons))].filter((name) => !LANES.flat().includes(name));
  return [...LANES, ...further.map((name) => [name])];
}

function heldStretches(inputs: readonly Held[], button: string): [from: number, to: number][] {
  const stretches: [number, number][] = [];
  let tick = 0;
  for (const { buttons, ticks } of inputs) {
    const last = stretches.at(-1);
    if (buttons.includes(button)) {
      if (last?.[1] === tick) last[1] += ticks;
      else stretches.push([tick, tick + ticks]);
    }
    tick += ticks;
  }
  return stretches;
}

/** The controls of a show: pause, step, speed, and lanes of its moves and buttons to scrub through. */
export class Timeline {
  readonly element: HTMLElement;
  private show: Show | undefined;
  private drawnLength = -1;
  private room = 1;
  private readonly toggle = iconButton('Play', ICONS.play, () => this.act((show) => show.toggle()), 'Space');
  private readonly title = html('strong');
  private readonly clock = html('span', { class: 'clock' });
  private readonly lanes = html('div', { class: 'lanes', 'aria-hidden': 'true' });
  private readonly playhead = html('div', { class: 'playhead' });
  private readonly speed = html(
    'select',
    { 'aria-label': 'Speed', title: 'Speed', change: () => this.act(() => {}) },
    ...SPEEDS.map((speed) => html('option', { value: speed, selected: speed === 1 }, `${speed}×`)),
  );
  private readonly scrubber = html('input', {
    type: 'range',
    min: 0,
    'aria-label': 'Timeline',
    input: () => this.act((show) => show.step(Math.min(show.length, this.scrubber.valueAsNumber) - show.tick)),
  });

  /** `onChange` is told when the user has moved the show. */
  constructor(private readonly onChange: () => void) {
    const controls = html(
      'div',
      { class: 'transport' },
      iconButton('Back to the start', ICONS.rewind, () => this.act((show) => show.rewind())),
      iconButton('One tick back', ICONS.back, () => this.act((show) => show.step(-1)), ','),
      this.toggle,
      iconButton('One tick on', ICONS.forward, () => this.act((show) => show.step(1)), '.'),
      this.speed,
      html('span', { class: 'caption' }, this.title, this.clock),
    );
    const track = html('div', { class: 'track' }, this.scrubber, this.playhead);
    this.element = html(
      'section',
      { class: 'timeline', 'aria-label': 'Playback' },
      controls,
      html('div', { class: 'reel' }, this.lanes, track),
    );
  }

  setShow(show: Show): void {
    this.show = show;
    show.speed = Number(this.speed.value);
    this.title.textContent = show.title;
    this.drawnLength = -1;
    this.update();
  }

  /** Brings the controls up to date with the show. */
  update(): void {
    const { show, scrubber, toggle } = this;
    if (!show) return;
    const { tick, length, lead, profile } = show;
    const lag = show.isLive && show.isPlaying && length < this.room ? LIVE.redraw : 1;
    if (this.drawnLength < 0 || length - this.drawnLength >= lag) this.drawLanes(show);
    const move = lead.spans.find(({ to }) => to >= tick)?.move;
    const time = `${(tick * profile.tick).toFixed(2)} s`;
    scrubber.valueAsNumber = tick;
    scrubber.setAttribute('aria-valuetext', [time, move].filter(Boolean).join(', '));
    this.playhead.style.left = `${(100 * tick) / this.room}%`;
    this.clock.textContent = `${time} · tick ${tick} of ${length}${move ? ` · ${move}` : ''}`;
    const name = show.isPlaying ? 'Pause' : 'Play';
    if (toggle.getAttribute('aria-label') === name) return;
    toggle.setAttribute('aria-label', name);
    toggle.title = `${name} (Space)`;
    toggle.replaceChildren(icon(show.isPlaying ? ICONS.pause : ICONS.play));
  }

  /** Does something to the show on the user's behalf. */
  act(change: (show: Show) => void): void {
    if (!this.show) return;
    this.show.speed = Number(this.speed.value);
    change(this.show);
    this.update();
    this.onChange();
  }

  private drawLanes(show: Show): void {
    this.drawnLength = show.length;
    this.room = show.isLive ? LIVE.room * (1 + Math.floor(show.length / LIVE.room)) : Math.max(1, show.length);
    this.scrubber.max = String(this.room);
    const bar = (from: number, to: number, text = '', colour?: string) => {
      const place = `left:${(100 * from) / this.room}%;width:${(100 * (to - from)) / this.room}%`;
      return html('i', { style: colour ? `${place};background:${colour}` : place }, text && html('b', {}, text));
    };
    const lane = (name: string, bars: HTMLElement[]) => {
      const holder = html('div');
      for (const each of bars) holder.append(each);
      return html('div', { class: 'lane', 'data-lane': name }, html('span', {}, name), holder);
    };
    const moves = show.lead.spans.map(({ move, from, to }) =>
      bar(from, to, move, move === 'dead' ? INK.red : styleOfMoves([move]).colour),
    );
    const { inGame, inputs: bits } = show.lead;
    const inputs = inGame?.inputs ?? bits.map(({ ticks, buttons }) => ({ ticks, buttons: namesOf(buttons) }));
    const buttons = lanesOf(inputs).map((held) =>
      lane(
        held.join(', '),
        held.flatMap((button) =>
          heldStretches(inputs, button).map(([from, to]) => bar(from, to, held.length > 1 ? button : '')),
        ),
      ),
    );
    this.lanes.replaceChildren(lane('move', moves), ...buttons);
  }
}
