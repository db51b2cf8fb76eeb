import type { CheckResult, GameInput, Need, Verdict, Way } from '../analysis/result.js';
import { nameInputs } from '../formats/replay/replay-file.js';
import type { Cell, Level } from '../level/level.js';
import { cellInRoom } from '../level/rooms.js';
import { orderOfRooms } from './game-wording.js';
import { movesOf } from './wording.js';

interface WayJson {
  readonly verdict: Verdict;
  readonly needs?: readonly Need[];
  readonly proved?: boolean;
  readonly ticks?: number;
  readonly moves?: readonly string[];
  readonly inputs?: readonly GameInput[];
}

/** Its cells are the room's own. An entrance with no `from` is the game's start, and an exit with no `to` is a goal. */
export interface RoomJson {
  readonly name: string;
  readonly verdict: Verdict;
  /** Its place among the rooms that are reached, from 1. */
  readonly order?: number;
  readonly ticks?: number;
  readonly holding?: readonly Need[];
  readonly replay?: string;
  readonly exits: readonly { readonly to?: string; readonly name?: string; readonly cell: Cell }[];
  readonly entrances: readonly { readonly from?: string; readonly cell: Cell; readonly ways: readonly WayJson[] }[];
}

/** The room of a game's cell, and the cell as that room counts it. */
export function roomJsonOf(level: Level, cell: Cell | undefined): { room?: string; cellInRoom?: Cell } {
  const within = cell && cellInRoom(level, cell);
  return within ? { room: within.room.name, cellInRoom: within.cell } : {};
}

function wayJson(way: Way): WayJson {
  if (way.verdict !== 'reachable') return way;
  const { route, ...rest } = way;
  return { ...rest, ticks: route.ticks, moves: movesOf(route), inputs: nameInputs(route.inputs) };
}

export function roomsJson(
  { level, game }: CheckResult,
  replays: readonly (string | undefined)[] = [],
): RoomJson[] | undefined {
  const order = orderOfRooms(game?.rooms ?? []);
  const nameOf = (room: number | undefined) => level.rooms?.[room ?? -1]?.name;
  const own = (cell: Cell) => cellInRoom(level, cell)?.cell ?? cell;
  return game?.rooms.map((room, index) => ({
    name: nameOf(index) ?? '',
    verdict: room.verdict,
    ...(room.verdict === 'reachable' && { order: order.indexOf(index) + 1, ticks: room.ticks, holding: room.holding }),
    replay: replays[index],
    exits: room.exits.map(({ to, name, cell }) => ({ to: nameOf(to), name, cell: own(cell) })),
    entrances: room.entrances.map(({ from, cell, ways }) => ({
      from: nameOf(from),
      cell: own(cell),
      ways: ways.map(wayJson),
    })),
  }));
}
