import type { Point } from '../../level/level.js';
import { CLEAR } from '../../sim/geometry/hull.js';
import { clamp } from '../../sim/geometry/trig.js';
import type { Band } from '../bands.js';
import type { ConfigSpace } from '../config-space.js';
import type { Obstacle } from '../model.js';
import { EASE_UP } from '../moves.js';
import { type Area, convexHullOf, grown } from '../outline.js';
import { firstFrom, type Stretch } from '../stretches.js';
import { OVERHANG } from '../zones.js';
import { between, moved, type Phase, rangeOf } from './phase.js';
import { type Swarm, swarmOf } from './swarm.js';

/** Where bodies pass through one band within a tick, and the open stretch that this lies in. */
export interface Pass extends Area {
  readonly band: Band;
  readonly room: Stretch;
}

/** One tick's move of a swarm that has been steered, through the boxes near it. */
export class Sweep {
  readonly passes: Pass[] = [];
  /** The heights at which the tick ends if nothing stops a rise or a fall. */
  private bottom: number;
  private top: number;
  private readonly after: Phase;
  /** The x's at which a wall may stop a body. */
  readonly stops: number[] = [];

  constructor(space: ConfigSpace, near: (area: Area) => Obstacle[], from: Swarm, rise: number) {
    const { tick } = space.model.profile;
    this.bottom = from.bottom + rise;
    this.top = from.top + rise;
    const [left, right] = rangeOf(moved(from.phase, tick));
    const swept = {
      left: Math.min(from.left, left),
      right: Math.max(from.right, right),
      bottom: Math.min(from.bottom, this.bottom),
      top: Math.max(from.top, this.top),
    };
    const eased: Point[] = [];
    for (const { collider, outline } of near(grown(swept, CLEAR + EASE_UP))) {
      const { minX, maxX, minY, maxY } = outline;
      if (swept.left <= maxX + OVERHANG + EASE_UP && swept.right >= minX - OVERHANG - EASE_UP) {
        // planck eases a body out of a skin that it is leaving.
        if (rise >= 0 && from.bottom < maxY + EASE_UP && this.top >= maxY - OVERHANG)
          this.top = clamp(maxY + EASE_UP + rise, this.top, this.top + EASE_UP);
        if (rise <= 0 && collider.role === 'solid' && from.top > minY - EASE_UP && this.bottom <= minY + OVERHANG)
          this.bottom = clamp(minY - EASE_UP + rise, this.bottom - EASE_UP, this.bottom);
      }
      if (collider.role !== 'solid' || swept.bottom > maxY + OVERHANG || swept.top < minY - OVERHANG) continue;
      this.meetWall(from, swept, minX, -1, eased);
      this.meetWall(from, swept, maxX, 1, eased);
    }
    const before = eased.length > 0 ? convexHullOf([...from.phase, ...eased]) : from.phase;
    this.after = moved(before, tick);
    this.pass(space, swarmOf(before, from.bottom, from.top), rise);
  }

  /** The bodies that end the tick between two x's, whatever their height. */
  endingIn(left: number, right: number): Phase {
    const free = between(this.after, left, right);
    const stopped = this.stops.filter((x) => x >= left && x <= right).map((x): Point => [x, 0]);
    return stopped.length > 0 ? convexHullOf([...free, ...stopped]) : free;
  }

  /** The bodies whose rise or fall nothing has stopped. */
  ends(): Swarm[] {
    const [least, most] = rangeOf([...this.after, ...this.stops.map((x): Point => [x, 0])]);
    const areas: { -readonly [Side in keyof Area]: number }[] = [];
    for (const { band, room } of this.passes) {
      const [bottom, top] = [Math.max(this.bottom, band.bottom), Math.min(this.top, band.top)];
      if (bottom > top) continue;
      const [left, right] = [Math.max(room[0], least), Math.min(room[1], most)];
      const same = areas.find((area) => area.left === left && area.right === right);
      if (same && same.bottom <= top && same.top >= bottom) {
        same.bottom = Math.min(same.bottom, bottom);
        same.top = Math.max(same.top, top);
      } else areas.unshift({ left, right, bottom, top });
    }
    return areas
      .map(({ left, right, bottom, top }) => swarmOf(this.endingIn(left, right), bottom, top))
      .filter(({ phase }) => phase.length > 0);
  }

  /** A wall that faces one side stops what comes within its skin, and eases out what is in it. */
  private meetWall(from: Swarm, swept: Area, x: number, side: -1 | 1, eased: Point[]): void {
    const skin = x + side * CLEAR;
    if (Math.max(x, skin) < swept.left || Math.min(x, skin) > swept.right) return;
    this.stops.push(clamp(x, swept.left, swept.right), clamp(skin, swept.left, swept.right));
    const out = x + side * EASE_UP;
    const inside = between(from.phase, Math.min(x, out), Math.max(x, out));
    if (inside.length === 0) return;
    const fastest = rangeOf(inside, 1)[side > 0 ? 1 : 0];
    if (side * fastest >= 0) eased.push([out, fastest], [out, 0]);
    this.stops.push(out);
  }

  /** Goes through the bands in the order of the move. A body gets no farther across than its share of the tick allows. */
  private pass({ bands }: ConfigSpace, from: Swarm, rise: number): void {
    const [toLeft, toRight] = rangeOf(this.after);
    const [bottom, top] = [Math.min(from.bottom, this.bottom), Math.max(from.top, this.top)];
    const crossed = bands.between(bottom, top);
    let last: Pass[] = [];
    for (const band of rise < 0 ? crossed.reverse() : crossed) {
      const share = rise === 0 ? 1 : Math.min(1, (rise > 0 ? band.top - from.bottom : band.bottom - from.top) / rise);
      const least = from.left + Math.min(0, share * (toLeft - from.left));
      const most = from.right + Math.max(0, share * (toRight - from.right));
      const isFirst = band.bottom <= from.top && band.top >= from.bottom;
      const entries: readonly Area[] = isFirst ? [from, ...last] : last;
      const { open } = band;
      last = [];
      for (let at = firstFrom(open, least); at < open.length && (open[at] as number) <= most; at += 2) {
        const room: Stretch = [open[at] as number, open[at + 1] as number];
        if (rise !== 0 && !entries.some(({ left, right }) => left <= room[1] && right >= room[0])) continue;
        const [left, right] = [Math.max(least, room[0]), Math.min(most, room[1])];
        last.push({ left, right, bottom: Math.max(bottom, band.bottom), top: Math.min(top, band.top), band, room });
      }
      this.passes.push(...last);
    }
  }
}
