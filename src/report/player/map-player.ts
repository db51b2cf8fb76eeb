import type { Box, Cell, Point } from '../../level/level.js';
import { boxOfCell } from '../../level/places.js';
import { changingMarks, middleOf } from '../drawing/level-marks.js';
import { circle, INK, type Mark } from '../drawing/mark.js';
import { drawOverlays } from '../drawing/overlay-marks.js';
import { frameOf } from '../drawing/svg-map.js';
import { svgOfMarks } from '../drawing/svg-shapes.js';
import { everyFrame, html, ICONS, iconButton } from './dom.js';
import { hearKeys } from './keys.js';
import { type PageData, unpackInputs } from './page-data.js';
import { Show } from './show.js';
import { Timeline } from './timeline.js';

const ZOOM = { step: 1.4, most: 64, readable: 18 };

/** Brings a report's map to life: zoom, layers that can be switched off, and replays played in the physics. */
export class MapPlayer {
  private readonly frame: Box;
  private readonly scroller: HTMLElement;
  private readonly picture: SVGSVGElement;
  /** What moves is in a picture of its own, so that a frame repaints little. */
  private readonly actors: SVGSVGElement;
  private readonly timeline = new Timeline(() => this.draw(true));
  private show: Show | undefined;
  private drawnState: unknown;
  private pointedAt: Point | undefined;

  constructor(
    private readonly figure: HTMLElement,
    private readonly data: PageData,
  ) {
    this.frame = frameOf(data.level.grid);
    this.scroller = figure.querySelector('.map') as HTMLElement;
    this.picture = this.scroller.querySelector('svg') as SVGSVGElement;
    figure.prepend(this.toolbar());
    this.actors = this.sheet('actors');
    // A body that lay on a count would change what it says.
    this.sheet('counts').append(...this.picture.querySelectorAll('[data-layer="Deaths"], [data-layer="Stuck"]'));
    this.scroller.addEventListener('pointermove', ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons === 1 && pointerType === 'mouse') this.scroller.scrollBy(-movementX, -movementY);
    });
    hearKeys(figure, this.scroller, (event, isOnMap) => isOnMap && this.onKey(event));
    if (data.replays.length + data.crowd.length === 0) return;
    figure.append(this.timeline.element);
    this.play(data.replays.length > 0 ? 0 : 'crowd', false);
    everyFrame((seconds) => this.show?.advance(seconds) && this.draw(true));
  }

  play(which: number | 'crowd', isPlaying = true): void {
    const { level, profile, replays, crowd } = this.data;
    const replay = which === 'crowd' ? undefined : replays[which];
    const title = replay?.title ?? `${crowd.length} runs, following the first`;
    const show = new Show(level, replay?.profile ?? profile, {
      title,
      inGame: replay?.inGame,
      inputs: unpackInputs(replay?.inputs ?? crowd[0] ?? []),
    });
    if (which === 'crowd') for (const run of crowd.slice(1)) show.addToCrowd(unpackInputs(run));
    if (isPlaying) this.setLayer('Route', drawOverlays(level.grid, show.lead.route()).marks);
    show.isPlaying = isPlaying;
    this.show = show;
    this.timeline.setShow(show);
    this.setLayer('moving', []);
    this.draw(true);
    if (isPlaying) this.comeForward();
  }

  pointAt(cell: Cell): void {
    if (this.show) this.show.isPlaying = false;
    this.pointedAt = middleOf(boxOfCell(this.data.level.grid, cell));
    this.zoomTo(Math.max(this.scale, ZOOM.readable));
    this.keepInSight(this.pointedAt, 0);
    this.draw(false);
    this.comeForward();
  }

  private comeForward(): void {
    this.figure.scrollIntoView({ block: 'nearest' });
    this.scroller.focus({ preventScroll: true });
  }

  /** An empty picture over all the others. */
  private sheet(name: string): SVGSVGElement {
    const sheet = this.picture.cloneNode() as SVGSVGElement;
    sheet.setAttribute('class', name);
    sheet.setAttribute('aria-hidden', 'true');
    return (this.picture.parentElement as HTMLElement).appendChild(sheet);
  }

  /** Pixels a tile. */
  private get scale(): number {
    return this.picture.getBoundingClientRect().width / this.frame[2];
  }

  private toolbar(): HTMLElement {
    const switches = [...this.picture.querySelectorAll<SVGElement>('[data-layer]')].flatMap((layer) => {
      const name = layer.dataset.layer ?? '';
      if (name === 'changing' || name === 'moving' || !layer.firstChild) return [];
      const change = () => layer.setAttribute('display', box.checked ? 'inline' : 'none');
      const box: HTMLInputElement = html('input', { type: 'checkbox', checked: true, change });
      return html('label', {}, box, name);
    });
    return html(
      'div',
      { class: 'toolbar' },
      ...switches,
      html(
        'div',
        {},
        this.data.crowd.length > 0 &&
          html('button', { type: 'button', click: () => this.play('crowd') }, 'Play the crowd'),
        iconButton('Zoom out', ICONS.zoomOut, () => this.zoomTo(this.scale / ZOOM.step), '-'),
        iconButton('Zoom in', ICONS.zoomIn, () => this.zoomTo(this.scale * ZOOM.step), '+'),
        iconButton('Show the whole level', ICONS.fit, () => this.zoomTo(0), '0'),
      ),
    );
  }

  private onKey(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      ' ': () => this.timeline.act((show) => show.toggle()),
      ',': () => this.timeline.act((show) => show.step(-1)),
      '.': () => this.timeline.act((show) => show.step(1)),
      '+': () => this.zoomTo(this.scale * ZOOM.step),
      '-': () => this.zoomTo(this.scale / ZOOM.step),
      '0': () => this.zoomTo(0),
    };
    if (event.ctrlKey || event.metaKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]?.();
  }

  private zoomTo(wanted: number): void {
    const { scroller, frame, scale: before } = this;
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = scroller;
    const scale = Math.min(ZOOM.most, Math.max(wanted, Math.min(clientWidth / frame[2], clientHeight / frame[3])));
    scroller.style.height = `${scroller.offsetHeight}px`;
    (this.picture.parentElement as HTMLElement).style.width = `${scale * frame[2]}px`;
    const keepMiddle = (scroll: number, size: number) => ((scroll + size / 2) * scale) / before - size / 2;
    scroller.scrollTo(keepMiddle(scrollLeft, clientWidth), keepMiddle(scrollTop, clientHeight));
  }

  /** Scrolls until a point is within `slack`, a share of the map's size, of its middle. */
  private keepInSight([x, y]: Point, slack: number): void {
    const { scroller, frame, scale } = this;
    const excess = (pixels: number, scroll: number, size: number) => {
      const offset = pixels - scroll - size / 2;
      return Math.sign(offset) * Math.max(0, Math.abs(offset) - slack * size);
    };
    scroller.scrollBy(
      excess((x - frame[0]) * scale, scroller.scrollLeft, scroller.clientWidth),
      excess((frame[1] + frame[3] - y) * scale, scroller.scrollTop, scroller.clientHeight),
    );
  }

  private setLayer(name: string, marks: readonly Mark[]): void {
    const layer = this.picture.querySelector(`[data-layer="${name}"]`);
    if (layer) layer.innerHTML = svgOfMarks(marks);
  }

  private draw(follows: boolean): void {
    const { show, pointedAt } = this;
    const ring = pointedAt ? [circle(pointedAt, 1.1, { stroke: INK.white, width: 0.12 })] : [];
    if (show && follows) this.keepInSight(show.focus(this.scroller.clientHeight / this.scale), 0.2);
    this.actors.innerHTML = svgOfMarks([...ring, ...(show?.marks(this.frame) ?? [])]);
    if (!show) return;
    this.timeline.update();
    const { state, tick } = show.lead.world.geometry;
    if (state !== this.drawnState || state.crumbling.length > 0)
      this.setLayer('changing', changingMarks(show.level, state, tick));
    this.drawnState = state;
  }
}
