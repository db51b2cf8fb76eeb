import type { Point } from '../../level/level.js';
import { between, distance, lengthOf } from '../lines.js';
import type { Motion } from '../scene/scene.js';

/** Where a point is at a moment, as an offset in pixels from where it began. */
export interface Stop {
  readonly time: number;
  readonly offset: Point;
}

/** In pixels. */
const NEAR = 0.05;

/** 1 where a line goes straight on at a point, and -1 where it turns right back. */
function straightness(before: Point, at: Point, after: Point): number {
  const [into, out] = [between(before, at), between(at, after)];
  return (into[0] * out[0] + into[1] * out[1]) / (Math.hypot(...into) * Math.hypot(...out));
}

/** The part of a closed line from the first place where it turns back to the second, if it comes home the same way. */
function shuttleOf(line: readonly Point[]): Point[] | undefined {
  const ring = line.slice(0, -1);
  const ends = ring.flatMap((point, at) =>
    straightness(ring.at(at - 1) as Point, point, line[at + 1] as Point) < -0.9999 ? at : [],
  );
  const way = ring.slice(ends[0], (ends[1] ?? 0) + 1);
  return ends.length === 2 && Math.abs(2 * lengthOf(way) - lengthOf(line)) < 1 ? way : undefined;
}

/** The nearest that a thing's path comes to one round of an animation. It takes as long, and has the same corners. */
export function courseOf(stops: readonly Stop[], repeats: boolean): { course: Motion; isExact: boolean } | undefined {
  const legs = stops.slice(1).map(({ time, offset }, at) => {
    const from = stops[at] as Stop;
    return { to: offset, seconds: time - from.time, length: distance(from.offset, offset) };
  });
  const moving = legs.filter(({ length }) => length > NEAR);
  const all: Point[] = [[0, 0], ...moving.map(({ to }) => to)];
  const line = all.filter((point, at) => !(straightness(all[at - 1] ?? point, point, all[at + 1] ?? point) > 1 - 1e-9));
  const [end, length] = [line.at(-1) as Point, lengthOf(line)];
  if (length < 1) return undefined;
  const seconds = moving.reduce((sum, leg) => sum + leg.seconds, 0);
  const [speed, wait] = [length / seconds, (stops.at(-1)?.time ?? 0) - seconds];
  const paces = moving.map((leg) => leg.length / leg.seconds / speed);
  const isEven = paces.every((pace) => Math.abs(pace - 1) < 0.05);
  if (!repeats) return { course: { offsets: [end], speed }, isExact: isEven && line.length === 2 && wait < 0.02 };

  const isClosed = distance([0, 0], end) < 1;
  const shuttle = isClosed ? shuttleOf(line) : line;
  const pause = Math.round((shuttle ? wait / 2 : wait) * 1e4) / 1e4;
  const isEased = [paces[0], paces.at(-1)].every((pace = 1) => pace < 0.6);
  const timing = { speed, ...(pause > 0 && { pause }), ...(isEased && { ease: 'quad' as const }) };
  const course = shuttle ? { offsets: shuttle, ...timing } : { offsets: line.slice(0, -1), loop: true, ...timing };
  return { course, isExact: isClosed && isEven && pause === 0 };
}
