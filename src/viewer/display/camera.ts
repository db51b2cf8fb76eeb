import type { EventSystem } from 'pixi.js';
import { Viewport } from 'pixi-viewport';
import type { Box, Point } from '../../level/level.js';
import { middleOf } from '../../report/drawing/level-marks.js';
import { UNIT, type View } from './mark-layer.js';

/** In pixels a tile. A level that would be smaller than `readable` is shown in part. */
const SCALE = { least: 0.2, readable: 14, near: 20, close: 26, comfortable: 44, most: 160 };
/** What is followed stays within this share of the view from its middle, and the camera closes the rest at this rate. */
const FOLLOW = { slack: 0.12, rate: 7 };

/** Where the display is seen from, in world units. The user drags, pinches and scrolls it. */
export class Camera {
  readonly viewport: Viewport;

  constructor(events: EventSystem) {
    this.viewport = new Viewport({ events, noTicker: true, passiveWheel: false, allowPreserveDragOutside: true })
      .drag({ wheel: false })
      .pinch()
      .wheel({ trackpadPinch: true })
      .clampZoom({ minScale: SCALE.least / UNIT, maxScale: SCALE.most / UNIT });
    this.viewport.interactiveChildren = false;
  }

  get view(): View {
    const { left, bottom, worldScreenWidth, worldScreenHeight, scale } = this.viewport;
    return {
      box: [left / UNIT, -bottom / UNIT, worldScreenWidth / UNIT, worldScreenHeight / UNIT],
      scale: scale.x * UNIT,
    };
  }

  /** From pixels within the canvas. */
  toWorld([x, y]: Point): Point {
    const { viewport } = this;
    const { scale } = this.view;
    return [(x - viewport.x) / scale, (viewport.y - y) / scale];
  }

  toScreen([x, y]: Point): Point {
    const { viewport } = this;
    const { scale } = this.view;
    return [viewport.x + x * scale, viewport.y - y * scale];
  }

  moveTo([x, y]: Point, scale = this.view.scale): void {
    this.viewport.scale.set(Math.max(SCALE.least, Math.min(SCALE.most, scale)) / UNIT);
    this.viewport.moveCenter(x * UNIT, -y * UNIT);
  }

  /** A window that is turned or narrowed keeps its middle. A legend that grows by a line moves nothing. */
  resize(width: number, height: number): void {
    const [middle, isSameWidth] = [middleOf(this.view.box), width === this.viewport.screenWidth];
    this.viewport.resize(width, height);
    if (!isSameWidth) this.moveTo(middle);
  }

  zoom(factor: number): void {
    const { box, scale } = this.view;
    this.moveTo(middleOf(box), scale * factor);
  }

  fit(box: Box): void {
    const { screenWidth, screenHeight } = this.viewport;
    this.moveTo(middleOf(box), Math.min(SCALE.comfortable, screenWidth / box[2], screenHeight / box[3]));
  }

  /** All of a level if it can be read so, and else the part around a point. */
  openOn(level: Box, point: Point): void {
    this.fit(level);
    if (this.view.scale >= SCALE.readable) return;
    this.moveTo(point, Math.max(SCALE.near, Math.min(SCALE.close, this.viewport.screenHeight / level[3])));
    this.moveTo(this.within(level, point));
  }

  /** Brings a point to the middle, from near enough to see it, unless it is in plain sight already. */
  goTo(point: Point, level: Box): void {
    this.moveTo(point, this.view.scale < SCALE.readable ? SCALE.close : undefined);
    this.moveTo(this.within(level, point));
  }

  /** Eases toward a point for some seconds, showing as little beyond the level as it can. */
  follow(point: Point, level: Box, seconds: number): void {
    const { box } = this.view;
    const middle = middleOf(box);
    const onAxis = (axis: 0 | 1) => {
      const slack = FOLLOW.slack * box[axis === 0 ? 2 : 3];
      return Math.max(point[axis] - slack, Math.min(point[axis] + slack, middle[axis]));
    };
    const [x, y] = this.within(level, [onAxis(0), onAxis(1)]);
    const share = 1 - Math.exp(-FOLLOW.rate * seconds);
    if (Math.hypot(x - middle[0], y - middle[1]) < 0.02) return;
    this.moveTo([middle[0] + (x - middle[0]) * share, middle[1] + (y - middle[1]) * share]);
  }

  /** The middle nearest to a point from which the view stays within the level, or holds all of it. */
  private within(level: Box, [x, y]: Point): Point {
    const [, , width, height] = this.view.box;
    const clamp = (at: number, from: number, length: number, seen: number) =>
      length <= seen ? from + length / 2 : Math.max(from + seen / 2, Math.min(from + length - seen / 2, at));
    return [clamp(x, level[0], level[2], width), clamp(y, level[1], level[3], height)];
  }
}
