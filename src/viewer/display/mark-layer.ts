import Flatbush from 'flatbush';
import { Container, Graphics, Sprite, Texture } from 'pixi.js';
import type { Box, Point } from '../../level/level.js';
import { boundsOfMark, INK, LABEL, labelWidth, type Mark } from '../../report/drawing/mark.js';

/** Units of the display to a tile. PixiJS rounds the ends of lines for sizes in pixels. */
export const UNIT = 32;

/** What the camera shows: a box of the world, and the pixels to a tile. */
export interface View {
  readonly box: Box;
  readonly scale: number;
}

const LABEL_PIXELS = { least: 17, most: 24 };
const THINNEST_PIXELS = 1.1;
/** A drawing is kept until the camera has moved by this share of its view, or zoomed by this factor. */
const SLACK = { move: 0.3, zoom: 1.25 };
const FINEST_DASH_PIXELS = 2.5;
const MOST_DASHES = 2000;

const labelTextures = new Map<string, Texture>();

/** A label that is so many pixels high. It is painted at the size that it is seen at, which keeps small text sharp. */
function labelTexture(text: string, fill: string, height: number): Texture {
  const key = [fill, height, text].join();
  const known = labelTextures.get(key);
  if (known) return known;
  const width = Math.ceil((height * labelWidth(text)) / LABEL.height);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const rim = height / 16;
  Object.assign(pen, { fillStyle: fill, strokeStyle: INK.dark, lineWidth: rim });
  pen.roundRect(rim / 2, rim / 2, width - rim, height - rim, height / 2);
  pen.fill();
  pen.stroke();
  Object.assign(pen, { fillStyle: INK.dark, font: `bold ${0.6 * height}px system-ui,sans-serif`, textAlign: 'center' });
  pen.fillText(text, width / 2, 0.72 * height, width - 5 * rim);
  const texture = Texture.from(canvas, true);
  labelTextures.set(key, texture);
  return texture;
}

function traceDashes(pen: Graphics, points: readonly Point[], [on, off]: readonly [number, number]): void {
  let [left, isOn, dashes] = [on, true, 0];
  let [x, y] = points[0] ?? [0, 0];
  pen.moveTo(x * UNIT, -y * UNIT);
  for (const [toX, toY] of points) {
    for (let length = Math.hypot(toX - x, toY - y); length > 1e-9 && dashes < MOST_DASHES; ) {
      const step = Math.min(left, length);
      [x, y] = [x + ((toX - x) * step) / length, y + ((toY - y) * step) / length];
      if (isOn) pen.lineTo(x * UNIT, -y * UNIT);
      length -= step;
      left -= step;
      if (left > 1e-9) continue;
      [isOn, left, dashes] = [!isOn, isOn ? off : on, dashes + 1];
      if (isOn) pen.moveTo(x * UNIT, -y * UNIT);
    }
  }
}

/** A circle with as many corners as its size on the screen needs. */
function ringOf([x, y]: Point, radius: number, scale: number): Point[] {
  const corners = Math.max(8, Math.min(48, Math.ceil(2.5 * radius * scale)));
  return Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / corners;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

function paint(pen: Graphics, mark: Exclude<Mark, { shape: 'label' }>, scale: number, hasSeams: boolean): void {
  const { fill, stroke, width = 0, dash, opacity: alpha = 1 } = mark;
  const points = mark.shape === 'circle' ? ringOf(mark.at, mark.radius, scale) : mark.points;
  const isClosed = mark.shape !== 'line';
  const isDashed = dash && !fill && (dash[0] + dash[1]) * scale > FINEST_DASH_PIXELS;
  if (isDashed) traceDashes(pen, isClosed ? [...points, ...points.slice(0, 1)] : points, dash);
  else
    pen.poly(
      points.flatMap(([x, y]) => [x * UNIT, -y * UNIT]),
      isClosed,
    );
  if (fill) pen.fill({ color: fill, alpha });
  // A plain canvas leaves a faint seam between two shapes that meet.
  if (fill && !stroke && alpha === 1 && hasSeams) pen.stroke({ color: fill, width: UNIT / scale, join: 'bevel' });
  if (!stroke) return;
  // Round ends cost many triangles, and are seen only from near by.
  const ends =
    width * scale > 2 || (isDashed && dash[0] < width)
      ? ({ cap: 'round', join: 'round' } as const)
      : ({ join: 'bevel' } as const);
  pen.stroke({
    color: stroke,
    alpha: dash && !isDashed ? alpha / 2 : alpha,
    width: UNIT * Math.max(width, fill ? 0 : THINNEST_PIXELS / scale),
    ...ends,
  });
}

/** Marks on the display. Only those near the camera are drawn, so a frame costs the same in a level of any size. */
export class MarkLayer extends Container {
  private readonly pen = this.addChild(new Graphics());
  private readonly labels = this.addChild(new Container());
  private marks: readonly Mark[] = [];
  private index: Flatbush | undefined;
  private drawn: View | undefined;

  set(marks: readonly Mark[]): void {
    if (marks === this.marks) return;
    this.marks = marks;
    this.drawn = undefined;
    this.index = marks.length > 200 ? new Flatbush(marks.length) : undefined;
    if (!this.index) return;
    for (const [x, y, width, height] of marks.map(boundsOfMark)) this.index.add(x, y, x + width, y + height);
    this.index.finish();
  }

  update(view: View, hasSeams: boolean): void {
    if (!this.visible || this.isDrawnFor(view)) return;
    const { marks, index, pen } = this;
    const { box, scale } = view;
    const [across, up] = [box[2] * SLACK.move, box[3] * SLACK.move];
    const [x, y, width, height] = [box[0] - across, box[1] - up, box[2] + 2 * across, box[3] + 2 * up];
    this.drawn = { box: [x, y, width, height], scale };
    const near = index?.search(x - 2, y - 2, x + width + 2, y + height + 2).sort((a, b) => a - b);
    pen.clear();
    for (const old of this.labels.removeChildren()) old.destroy();
    const labelPixels = Math.max(LABEL_PIXELS.least, Math.min(LABEL_PIXELS.most, LABEL.height * scale));
    for (const mark of near?.map((at) => marks[at] as Mark) ?? marks) {
      if (mark.shape === 'label') {
        const position = { x: mark.at[0] * UNIT, y: -mark.at[1] * UNIT };
        const size = UNIT / scale / devicePixelRatio;
        this.labels.addChild(
          new Sprite({
            texture: labelTexture(mark.text, mark.fill ?? INK.white, Math.round(labelPixels * devicePixelRatio)),
            anchor: 0.5,
            roundPixels: true,
            position,
            scale: size,
          }),
        );
      } else paint(pen, mark, scale, hasSeams);
    }
  }

  private isDrawnFor({ box: [x, y, width, height], scale }: View): boolean {
    const { drawn } = this;
    if (!drawn || Math.max(scale / drawn.scale, drawn.scale / scale) > SLACK.zoom) return false;
    const [left, bottom, across, up] = drawn.box;
    return !this.index || (x >= left && y >= bottom && x + width <= left + across && y + height <= bottom + up);
  }
}
