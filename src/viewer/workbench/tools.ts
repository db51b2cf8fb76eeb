import type { Cell, Point } from '../../level/level.js';
import { boxOfCell, cellAt, feetOfCell } from '../../level/places.js';
import { middleOf } from '../../report/drawing/level-marks.js';
import { INK, label, type Mark, rectangle } from '../../report/drawing/mark.js';
import type { Chasers } from './chasers.js';
import type { Director } from './director.js';
import type { Brush } from './paint.js';
import type { Session } from './session.js';

export const TOOLS = {
  send: { name: 'Send bot', hint: 'Click a place or a target to send the bot there.', icon: 'M5 3l14 8-6 2-3 6z' },
  start: {
    name: 'Start',
    hint: 'Click to move the start. With any tool, you can drag the S.',
    icon: 'M12 21s-6-6-6-11a6 6 0 0 1 12 0c0 5-6 11-6 11zM12 10v.1',
  },
  chaser: {
    name: 'Chaser',
    hint: 'Click to add a bot that hunts the player.',
    icon: 'M5 4l4 4h6l4-4v13l-3 3H8l-3-3zM9.5 13v.1M14.5 13v.1',
  },
  whyNot: {
    name: 'Why not?',
    hint: 'Click the place to start from.',
    icon: 'M8 8a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3.5M12 20v.1',
  },
  paint: {
    name: 'Paint',
    hint: 'Click or drag to try a tile. The file is not touched.',
    icon: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  },
} as const;

export type ToolName = keyof typeof TOOLS;

/** What a click on the map does, whether it comes from the pointer or from the keyboard's cursor. */
export class Tools {
  tool: ToolName = 'send';
  brush: Brush = 'solid';
  /** Where the pointer or the keyboard's cursor is. */
  cursor: Point | undefined;
  /** What a held pointer is doing, if it is not moving the camera. */
  drag: 'start' | 'paint' | undefined;
  private from: Point | undefined;
  private stroke: { first?: Cell; last?: Cell } = {};

  constructor(
    private readonly session: Session,
    private readonly director: Director,
    private readonly chasers: Chasers,
  ) {}

  get hint(): string {
    return this.from ? 'Now click the place to get to.' : TOOLS[this.tool].hint;
  }

  get cell(): Cell | undefined {
    return this.cursor && cellAt(this.session.level.grid, ...this.cursor);
  }

  choose(tool: ToolName): void {
    this.tool = tool;
    this.from = undefined;
    this.session.emit('overlays');
  }

  /** Moves the keyboard's cursor by whole cells. It begins at the start. */
  nudge(across: number, up: number): Point {
    const { grid, start } = this.session.level;
    const [col, row] = this.cell ?? cellAt(grid, start[0], start[1] + 0.5);
    const within = (at: number, count: number) => Math.max(0, Math.min(count - 1, at));
    this.cursor = middleOf(boxOfCell(grid, [within(col + across, grid.cols), within(row - up, grid.rows)]));
    return this.cursor;
  }

  /** Begins a drag where the cursor is, if the tool or the start is there to be dragged. */
  grab(): void {
    const [x, y] = this.session.level.start;
    const isOnStart = this.cursor && Math.hypot(this.cursor[0] - x, this.cursor[1] - y - 0.5) < 0.6;
    if (this.session.opened.inGame) return;
    this.drag = this.tool === 'paint' ? 'paint' : isOnStart && this.tool !== 'whyNot' ? 'start' : undefined;
    this.stroke = { first: this.cell };
  }

  dragOn(): void {
    const { cell, stroke, session } = this;
    if (this.drag !== 'paint' || !cell || `${cell}` === `${stroke.last}`) return;
    // A quick pointer skips cells, so the line from the last one is filled in.
    const [col, row] = stroke.last ?? stroke.first ?? cell;
    const count = Math.max(1, Math.abs(cell[0] - col), Math.abs(cell[1] - row));
    for (let at = stroke.last || `${cell}` === `${stroke.first}` ? 1 : 0; at <= count; at++) {
      const next: Cell = [
        Math.round(col + ((cell[0] - col) * at) / count),
        Math.round(row + ((cell[1] - row) * at) / count),
      ];
      if (this.holds(next)) session.edit({ cell: next, brush: this.brush, gesture: stroke });
    }
    stroke.last = cell;
    session.emit('overlays');
  }

  use(tool = this.tool): void {
    const { session, director, cursor, cell } = this;
    if (!cursor || !cell || !session.mayPlay()) return;
    const { grid } = session.level;

    if (tool === 'send') director.send(cursor);
    else if (tool === 'whyNot') {
      const { from } = this;
      this.from = from ? undefined : cursor;
      director.ask(from && { from, to: cursor });
      session.emit('asked');
    } else if (!this.holds(cell)) session.say('That is outside the level.');
    else if (tool === 'start') session.edit({ start: feetOfCell(grid, cell) });
    else if (tool === 'paint') session.edit({ cell, brush: this.brush });
    else this.addChaser(feetOfCell(grid, cell));
    session.emit('overlays');
  }

  private holds([col, row]: Cell): boolean {
    const { cols, rows } = this.session.level.grid;
    return col >= 0 && col < cols && row >= 0 && row < rows;
  }

  /** Chasers move only while the clock runs, so a run that is over begins again. */
  private addChaser(feet: Point): void {
    const { show } = this.director;
    if (!this.chasers.add(feet, show)) return;
    if (show.length === 0)
      this.session.say('There is no run to hunt yet. Send the bot somewhere, or play it yourself.');
    else if (!show.isPlaying) show.toggle();
  }

  marks(): Mark[] {
    const { cell, from, drag } = this;
    const box = cell && boxOfCell(this.session.level.grid, cell);
    return [
      ...(from ? [label(from, 'from', INK.white)] : []),
      ...(box ? [rectangle(box, { stroke: INK.white, width: 0.05, opacity: 0.7 })] : []),
      ...(box && drag === 'start' ? [label(middleOf(box), 'S', INK.yellow)] : []),
    ];
  }
}
