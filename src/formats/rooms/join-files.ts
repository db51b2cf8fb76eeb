import { InputError } from '../../level/input-error.js';
import type { Box, Point } from '../../level/level.js';
import { checkCellCount } from '../limits.js';
import { stemOf } from '../paths.js';
import { pixelBoundsOf } from '../scene/contours.js';
import { boundsOfAll, layOut } from '../scene/lay-out.js';
import type { Scene, SceneRoom } from '../scene/scene.js';
import { counted, listed, nearestWord, quote } from '../wording.js';
import type { GameFiles, RoomFile } from './game-files.js';

interface Wanted {
  readonly levelName?: string | undefined;
  readonly joined?: boolean | undefined;
}

/** The cells of air beside a room whose edges are open, so that whoever walks off it falls. */
const OPEN_MARGIN = 6;

/** Each group of things that are joined, in the order of their first members. */
function groupsOf<Item>(items: readonly Item[], areJoined: (one: Item, other: Item) => boolean): Item[][] {
  const left = new Set(items);
  const groups: Item[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const item of group)
      for (const other of left) if (areJoined(item, other) && left.delete(other)) group.push(other);
    groups.push(group);
  }
  return groups;
}

/** Rooms are one game where they touch or a door joins them. Each begins with a room that has a start, if any has. */
function gamesOf(files: GameFiles): RoomFile[][] {
  files.requireAll();
  const { rooms } = files;
  const entered = new Set(rooms.flatMap(files.doorsOf));
  const rank = (room: RoomFile) =>
    !files.hasStart(room) ? 2 : room === rooms[0] && !room.at ? 0 : Number(entered.has(room));
  const ranks = new Map(rooms.map((room) => [room, rank(room)]));
  return groupsOf(
    rooms.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)),
    (a, b) => files.touches(a, b) || files.doorsOf(a).includes(b) || files.doorsOf(b).includes(a),
  );
}

/** Names that pick each room. With `joined`, one room stands for its game. */
export function roomNamesOf(files: GameFiles, { levelName, joined }: Wanted): string[] {
  if (levelName !== undefined) return [];
  return (joined ? gamesOf(files).flatMap((game) => game.slice(0, 1)) : files.rooms).map((room) => files.nameOf(room));
}

/** The named room alone, or else the room with the start and all that can be joined to it. */
export function sceneOfFiles(files: GameFiles, { levelName, joined }: Wanted): Scene {
  const all = files.rooms;
  const named = all.find((room) => files.nameOf(room).toLowerCase() === levelName?.toLowerCase());
  if (levelName !== undefined && !named) {
    const names = all.map((room) => files.nameOf(room));
    const nearest = nearestWord(levelName, names);
    const hint = nearest ? `Did you mean ${quote(nearest)}?` : `There are: ${listed(names.map(quote), 30)}.`;
    throw new InputError(`No room is called ${quote(levelName)}. ${hint}`, { file: files.holder });
  }
  if (named && !joined) return files.sceneOf(named);
  const game = gamesOf(files).find((each) => !named || each.includes(named)) ?? [];
  const others = named ? [] : all.filter((room) => !game.includes(room)).map((room) => quote(files.nameOf(room)));
  const rest =
    others.length > 0
      ? `, but not ${counted(others.length, 'other')}: ${listed(others, 5)}. Pick one with --level NAME`
      : '';
  const notes =
    game.length > 1 || rest
      ? [`${counted(game.length, 'room is', 'joined rooms are')} read${game.length > 1 ? ' as one' : ''}${rest}.`]
      : [];
  return join(files, game, named ? files.nameOf(named) : stemOf(files.holder), notes);
}

/** A room's box in its own pixels. One with no edges of its own takes in all its objects. */
function ownBoxOf({ bounds, cell, edges, objects }: Scene): Box {
  if (edges?.left !== 'open') return bounds;
  const [x, y, width, height] = boundsOfAll([bounds, ...objects.map(pixelBoundsOf)]);
  const out = (distance: number, axis: 0 | 1) => Math.ceil(distance / cell[axis] - 1e-6) * cell[axis];
  const [left, top] = [bounds[0] - out(bounds[0] - x, 0) - OPEN_MARGIN * cell[0], bounds[1] - out(bounds[1] - y, 1)];
  return [left, top, out(x + width - left, 0) + OPEN_MARGIN * cell[0], out(y + height - top, 1) + cell[1]];
}

function join(files: GameFiles, game: readonly RoomFile[], name: string, notes: readonly string[]): Scene {
  const { holder: file } = files;
  const first = files.sceneOf(game[0] as RoomFile);
  const { cell } = first;
  const odd = game.map((room) => files.sceneOf(room)).find((scene) => scene.cell.join() !== cell.join());
  if (odd) {
    const problem = `The tiles of ${quote(odd.name)} are ${odd.cell.join(' × ')} pixels, and those of ${quote(first.name)} are ${cell.join(' × ')}`;
    throw new InputError(`${problem}, so they cannot be one level. Judge each alone with --level '*'.`, { file });
  }
  const moved = ([x, y, width, height]: Box, by: Point = [0, 0]): Box => [x + by[0], y + by[1], width, height];
  const boxes = new Map(game.map((room) => [room, game.length > 1 ? ownBoxOf(files.sceneOf(room)) : first.bounds]));
  const boxOf = (room: RoomFile) => boxes.get(room) as Box;
  const clusters = groupsOf(game, (a, b) => files.touches(a, b));
  const shifts = layOut(
    clusters.map((cluster) => boundsOfAll(cluster.map((room) => moved(boxOf(room), room.at)))),
    cell,
  );
  const rooms = new Map<RoomFile, SceneRoom>();
  clusters.forEach((cluster, at) => {
    for (const room of cluster) {
      const [x, y] = moved([...(room.at ?? [0, 0]), 0, 0], shifts[at]);
      const [box, { objects, edges }] = [boxOf(room), files.sceneOf(room)];
      const margin = edges?.left === 'open' ? OPEN_MARGIN : 0;
      rooms.set(room, {
        name: files.nameOf(room),
        bounds: moved(box, [x, y]),
        origin: [box[0] + margin * cell[0], box[1]],
        margin,
        shift: [x, y],
        objects,
      });
    }
  });
  const [left, top, width, height] = boundsOfAll([...rooms.values()].map(({ bounds }) => bounds));
  const [cols, rows] = [Math.ceil(width / cell[0] - 1e-6), Math.ceil(height / cell[1] - 1e-6)];
  checkCellCount('Unless one is picked with --level, the world of joined rooms', cols, rows, { file });
  const fileOf = new Map([...rooms].map(([room, placed]) => [placed, room.file]));
  const find = (text: string, from: SceneRoom) => {
    const found = files.find(text, fileOf.get(from) ?? file);
    return typeof found === 'object' ? (rooms.get(found) ?? 'elsewhere') : found;
  };
  return {
    ...(game.length === 1 && { endless: first.endless, edges: first.edges }),
    file,
    name,
    cell,
    bounds: [left, top, cols * cell[0], rows * cell[1]],
    blocks: [],
    objects: [],
    ignored: [],
    notes,
    game: {
      rooms: [...rooms.values()],
      find,
      parts: [...rooms].map(([room, { shift }]) => ({ scene: files.sceneOf(room), shift })),
    },
  };
}
