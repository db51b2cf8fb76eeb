import type { Cell, Level, Point, Room } from './level.js';
import { boxOfCell } from './places.js';

export function isInRoom({ box: [left, bottom, width, height] }: Room, [x, y]: Point): boolean {
  return x >= left && x < left + width && y >= bottom && y < bottom + height;
}

/** The index of the room that holds a point, or -1. */
export function roomAt({ rooms = [] }: Level, point: Point): number {
  return rooms.findIndex((room) => isInRoom(room, point));
}

/** A cell of a game as its room's editor counts it, if it is in a room. */
export function cellInRoom(level: Level, cell: Cell): { room: Room; cell: Cell } | undefined {
  const [x, y] = boxOfCell(level.grid, cell);
  const room = level.rooms?.[roomAt(level, [x + 0.5, y + 0.5])];
  if (!room) return undefined;
  const [left, bottom, , height] = room.box;
  return { room, cell: [Math.floor(x + 0.5 - left - (room.margin ?? 0)), Math.floor(bottom + height - y - 0.5)] };
}
