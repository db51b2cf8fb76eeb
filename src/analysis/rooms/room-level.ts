import { isFixed, kindOf } from '../../level/kinds.js';
import { type Box, isTargetKind, type Level, type Room, type Side, type Thing } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import { isInRoom } from '../../level/rooms.js';
import type { Passage } from './passages.js';

/** How far a way may stray beyond its room, in tiles: to the sides and below, and above. */
const STRAY = 3;
const SKY = 8;
const WALL_HEIGHT = 1000;

function clipped([x, y, width, height]: Box, frame: Box): Box | undefined {
  const [left, bottom] = [Math.max(x, frame[0]), Math.max(y, frame[1])];
  const [right, top] = [Math.min(x + width, frame[0] + frame[2]), Math.min(y + height, frame[1] + frame[3])];
  return right - left > 1e-6 && top - bottom > 1e-6 ? [left, bottom, right - left, top - bottom] : undefined;
}

/** What lies in a frame, each with its index in the game. Fixed ground is cut to the frame. */
export function thingsWithin({ things }: Level, frame: Box): (readonly [number, Thing])[] {
  return things.flatMap((thing, index) => {
    const box = clipped(sweptBoundsOf(thing), frame);
    if (!box) return [];
    return [[index, thing.box && isFixed(thing) && !kindOf(thing).acts ? { ...thing, box } : thing] as const];
  });
}

/**
 * One room as a level, in the game's coordinates. Its first things are goals, one for each of `exits`.
 * A door that takes whoever enters still does: it drops them out of the level, in a shaft beside it.
 */
export function roomLevel(
  level: Level,
  room: Room,
  exits: readonly Pick<Passage, 'box' | 'thing'>[],
  bodyWidth: number,
): Level {
  const { grid, edges } = level;
  /** The game's own walls hold here too. */
  const reach = (side: Side, wanted: number, edge: number, nearer: typeof Math.min) =>
    edges[side] === 'wall' ? nearer(wanted, edge) : wanted;
  const x = reach('left', Math.floor(room.box[0]) - STRAY, grid.x, Math.max);
  const y = reach('bottom', Math.floor(room.box[1]) - STRAY, grid.y, Math.max);
  const cols = reach('right', Math.ceil(room.box[0] + room.box[2]) + STRAY, grid.x + grid.cols, Math.min) - x;
  const rows = reach('top', Math.ceil(room.box[1] + room.box[3]) + SKY, grid.y + grid.rows, Math.min) - y;
  const shaft = Math.ceil(bodyWidth) + 2;
  const doors = new Set(exits.map(({ thing }) => thing));
  const things = thingsWithin(level, [x, y, cols, rows]).flatMap(([index, thing]): Thing | [] => {
    if (thing.kind === 'teleporter' && doors.has(index))
      return thing.forced === false ? [] : { ...thing, to: [x + cols + 1 + shaft / 2, y + 1] };
    if (!kindOf(thing).opensWays) return isTargetKind(thing.kind) ? [] : thing;
    const [left, bottom, width, height] = sweptBoundsOf(thing);
    return isInRoom(room, [left + width / 2, bottom + height / 2]) ? thing : [];
  });
  const goals = exits.map(({ box, thing }): Thing => {
    const { polygon, path } = level.things[thing ?? -1] ?? {};
    return { kind: 'goal', ...(polygon ? { polygon } : { box }), ...(path && { path }) };
  });
  const wall: Thing = { kind: 'solid', outside: true, hook: [], box: [x + cols, y - STRAY, 1, WALL_HEIGHT] };
  return {
    name: room.name,
    grid: { x, y, cols: cols + 1 + shaft, rows },
    edges: { left: 'wall', right: 'wall', top: edges.top, bottom: y === grid.y ? edges.bottom : 'open' },
    start: [x + cols + 1 + shaft / 2, y + 1],
    killY: Math.max(level.killY, y - 1),
    things: [...goals, ...things, wall],
  };
}
