import type { Box, Cell, Point } from '../../level/level.js';
import { boxOfCell } from '../../level/places.js';
import { middleOf } from '../../report/drawing/level-marks.js';
import { frameOf } from '../../report/drawing/svg-map.js';
import { Timeline } from '../../report/player/timeline.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import type { Display } from '../display/display.js';
import { Chasers } from './chasers.js';
import { Director } from './director.js';
import { aimMarks } from './drawings.js';
import { Gamepad } from './gamepad.js';
import type { OwnRuns } from './own-runs.js';
import { type OverlayName, Picture } from './picture.js';
import type { Session } from './session.js';
import { Suggestions } from './suggestions.js';
import { type ToolName, Tools } from './tools.js';

/** All that works on one open level, and the steps that take more than one part of it. */
export class Workbench {
  readonly director: Director;
  readonly chasers: Chasers;
  readonly picture: Picture;
  readonly tools: Tools;
  readonly suggestions: Suggestions;
  readonly gamepad = new Gamepad();
  readonly timeline = new Timeline(() => this.redraw());
  /** In pixels within the canvas, so that the aim follows the camera. */
  pointer: Point | undefined;
  onPoint: () => void = () => {};
  private drawnFor = '';
  /** What the hint for playing depends on. */
  private hintedFor = '';

  constructor(
    readonly display: Display,
    readonly session: Session,
    readonly shown: Set<OverlayName>,
    ownRuns: OwnRuns,
  ) {
    this.director = new Director(session, ownRuns);
    this.suggestions = new Suggestions(session);
    this.chasers = new Chasers(session, () => this.redraw());
    let chased: unknown;
    session.on(['show'], () => {
      const { show } = this.director;
      if (show !== chased) this.chasers.reset(show);
      chased = show;
      this.timeline.setShow(show);
    });
    this.picture = new Picture(display, session, this.director, this.chasers, shown);
    this.tools = new Tools(session, this.director, this.chasers);
    session.on(['show', 'overlays', 'why-not', 'edit'], () => {
      this.point(this.tools.cursor);
      this.redraw();
    });
  }

  /** Lets some seconds pass, and draws what has changed. */
  frame(seconds: number): void {
    const { director, display, session } = this;
    const { isLive, isPlaying, tick, length } = director.show;
    if (isLive && isPlaying && tick < length) director.takeOver();
    const { show } = director;
    const hasMoved = show.advance(seconds);
    this.chasers.follow(show);
    if (director.follows)
      display.camera.follow(show.focus(display.camera.view.box[3]), frameOf(session.level.grid), seconds);
    const { box } = display.camera.view;
    if (hasMoved || this.drawnFor !== `${box}`) {
      const isAiming = show.isLive && show.lead.state.abilities & Can.grapple && !show.lead.state.rope;
      this.picture.drawActors(box, isAiming ? aimMarks(show, this.aim()) : []);
      this.timeline.update();
    }
    this.drawnFor = `${box}`;
    const hintedFor = show.isLive ? `${[show.lead.state.abilities, show.isPlaying, show.isOver]}` : '';
    if (hintedFor !== this.hintedFor) session.emit('overlays');
    this.hintedFor = hintedFor;
    display.draw();
  }

  /** Puts the cursor at a place in the world, or takes it away. */
  point(at: Point | undefined): void {
    const { tools, picture, director } = this;
    tools.cursor = at;
    this.display.set('pointer', director.show.isLive ? [] : [...(at ? picture.reachFrom(at) : []), ...tools.marks()]);
    this.onPoint();
  }

  choose(tool: ToolName): void {
    this.director.stopPlaying();
    this.tools.choose(tool);
  }

  play(): void {
    if (!this.session.mayPlay()) return;
    this.gamepad.releaseAll();
    this.director.play(() => this.gamepad.take(this.aim()));
    this.display.camera.goTo(this.director.show.centre, frameOf(this.session.level.grid));
    this.display.canvas.parentElement?.focus();
  }

  togglePlaying(): void {
    if (this.director.show.isLive) this.director.stopPlaying();
    else this.play();
  }

  follow(follows: boolean): void {
    if (this.director.follows === follows) return;
    this.director.follows = follows;
    this.session.emit('overlays');
  }

  fit(): void {
    this.display.camera.fit(frameOf(this.session.level.grid));
  }

  /** Rings a cell and brings the camera to it. */
  lookAt(cell: Cell): void {
    const { grid } = this.session.level;
    this.picture.ringed = middleOf(boxOfCell(grid, cell));
    this.director.follows = false;
    this.display.camera.goTo(this.picture.ringed, frameOf(grid));
    this.session.emit('overlays');
  }

  /** Shows all of a part of the world. */
  lookOver(box: Box): void {
    this.follow(false);
    this.display.camera.fit(box);
  }

  close(): void {
    for (const part of [this.session, this.director, this.chasers, this.picture, this.suggestions]) part.close();
  }

  private redraw(): void {
    this.drawnFor = '';
  }

  private aim(): number {
    const { x, y, facing } = this.director.show.lead.state;
    return this.gamepad.aim([x, y], facing, this.pointer && this.display.camera.toWorld(this.pointer));
  }
}
