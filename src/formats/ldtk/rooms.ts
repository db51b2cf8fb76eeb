import { InputError } from '../../level/input-error.js';
import type { Box, Point } from '../../level/level.js';
import { Fields } from '../fields.js';
import type { FileReader } from '../file-reader.js';
import { checkCellCount } from '../limits.js';
import { isRecord, parseJson } from '../parse-json.js';
import { readLinked } from '../read-linked.js';
import { HEADROOM } from '../scene/fill-outside.js';
import { boundsOfAll, layOut, touch } from '../scene/lay-out.js';
import { counted, listed, nearestWord, quote } from '../wording.js';

/** One level of an LDtk project. */
export interface Room {
  readonly name: string;
  readonly iid: string;
  readonly world: string;
  /** Its position counts, as it does not in a linear layout. */
  readonly placed: boolean;
  readonly depth: number;
  /** The left, top, width and height in pixels. */
  readonly bounds: Box;
  /** Its top left corner in the editor, wherever it is then set out. */
  readonly corner: Point;
  /** Read from the level's own file when first asked for. */
  layers(): readonly Fields[];
}

export interface RoomChoice {
  readonly name: string | undefined;
  /** With their bounds moved where depths would overlap. */
  readonly rooms: readonly Room[];
  readonly notes: readonly string[];
}

export function roomsOf(project: Fields, read: FileReader): Room[] {
  return [project, ...project.children('worlds')].flatMap((world) => {
    const placed = ['Free', 'GridVania'].includes(world.text('worldLayout'));
    return world.children('levels').map((written) => {
      const name = written.text('identifier');
      const level = written.called(`level ${quote(name)}`);
      const corner: Point = placed ? [level.number('worldX'), level.number('worldY')] : [0, 0];
      let layers: readonly Fields[] | undefined;
      return {
        name,
        iid: level.text('iid'),
        world: world.text('identifier'),
        placed,
        depth: level.number('worldDepth', 0),
        corner,
        bounds: [...corner, level.whole('pxWid', 1), level.whole('pxHei', 1)],
        layers: () => (layers ??= layersOf(level, read)),
      } satisfies Room;
    });
  });
}

function layersOf(level: Fields, read: FileReader): Fields[] {
  let holder = level;
  if (!level.has('layerInstances')) {
    const named = level.text('externalRelPath');
    if (named === '') throw level.fault('there are no layers, and no file is named for them. Save the project again.');
    const { file, text } = readLinked(read, level.file, named, `file of ${level.subject},`);
    const { value } = parseJson(text, file);
    if (!isRecord(value) || !value.layerInstances)
      throw new InputError('This is not an LDtk level: it has no layers.', { file });
    holder = new Fields(value, file, level.subject);
  }
  return holder
    .children('layerInstances')
    .map((layer) => layer.called(`layer ${quote(layer.text('__identifier'))} of ${level.subject}`));
}

interface Wanted {
  readonly levelName?: string | undefined;
  readonly joined?: boolean | undefined;
}

/** What a level's entities say. */
export interface Joins {
  hasStart(room: Room): boolean;
  /** The levels that its doors lead to, wherever they are. */
  doorsOf(room: Room): readonly Room[];
}

/** Names that pick each level, of one world if that is named. With `joined`, one level stands for its group, and starts come first. */
export function roomNames(all: readonly Room[], { levelName, joined }: Wanted, joins: Joins): string[] {
  const same = (name: string, other: string) => name.toLowerCase() === other.toLowerCase();
  if (levelName !== undefined && all.some(({ name }) => same(name, levelName))) return [];
  const pool = all.filter(({ world }) => levelName === undefined || same(world, levelName));
  const firsts = new Set<Room>();
  const covered = new Set<Room>();
  for (const room of joined ? [...pool.filter(joins.hasStart), ...pool] : pool) {
    if (covered.has(room)) continue;
    firsts.add(room);
    for (const other of joined ? joinedTo(room, all, joins) : [room]) covered.add(other);
  }
  const isShared = (room: Room) => all.some((other) => other !== room && same(other.name, room.name));
  return [...firsts].map((room) => (isShared(room) ? `${room.world}/${room.name}` : room.name));
}

/** The named level alone, or else the level with the start and all that can be joined to it. */
export function chooseRooms(
  all: readonly Room[],
  { levelName: wanted, joined: withJoined }: Wanted,
  joins: Joins,
  cell: number,
  file: string,
): RoomChoice {
  const is = (name: string) => name.toLowerCase() === wanted?.toLowerCase();
  const [named, namesake] = all.filter((room) => is(room.name) || is(`${room.world}/${room.name}`));
  if (named && namesake) {
    throw new InputError(
      `Several levels are called ${quote(named.name)}. Name the world too, as in ${quote(`${named.world}/${named.name}`)}.`,
      { file },
    );
  }
  if (named && !withJoined) return { name: named.name, rooms: [named], notes: [] };
  const pool = named || wanted === undefined ? all : all.filter((room) => is(room.world));
  const first = named ?? pool.find(joins.hasStart) ?? pool[0];
  if (!first) throw new InputError(describeMissing(all, wanted), { file });

  const joined = joinedTo(first, all, joins);
  const rooms = setOut(joined, first, cell, file);
  const others = all.filter((room) => !named && !joined.includes(room)).map((room) => quote(room.name));
  const read =
    joined.length > 1 ? `${joined.length} joined levels are read as one` : `Level ${quote(first.name)} is read`;
  const rest = `, but not ${counted(others.length, 'other')}: ${listed(others, 5)}. Pick one with --level NAME`;
  return {
    name: named || (joined.length === 1 && all.length > 1) ? first.name : undefined,
    rooms,
    notes: all.length > 1 ? [`${read}${others.length > 0 ? rest : ''}.`] : [],
  };
}

function describeMissing(all: readonly Room[], wanted: string | undefined): string {
  if (wanted === undefined || all.length === 0) return 'The project has no levels.';
  const names = [...new Set([...all.map(({ world }) => world), ...all.map(({ name }) => name)])].filter(Boolean);
  const nearest = nearestWord(wanted, names);
  const hint = nearest ? `Did you mean ${quote(nearest)}?` : `There are: ${listed(names.map(quote), 30)}.`;
  return `No level or world is called ${quote(wanted)}. ${hint}`;
}

/** Levels join by their doors. Within a world that places them, they also join by a border or by any reference. */
function joinedTo(first: Room, all: readonly Room[], joins: Joins): Room[] {
  const joined = new Set([first]);
  for (const room of joined) {
    const referred = levelsReferredBy(entitiesOf(room));
    for (const other of room.placed ? all : []) {
      const borders = other.depth === room.depth && touch(room.bounds, other.bounds);
      if (other.world === room.world && (borders || referred.has(other.iid))) joined.add(other);
    }
    for (const other of joins.doorsOf(room)) joined.add(other);
  }
  return [...joined];
}

function entitiesOf(room: Room): Fields[] {
  return room.layers().flatMap((layer) => layer.children('entityInstances'));
}

export function levelsReferredBy(entities: readonly Fields[]): Set<unknown> {
  const values = entities.flatMap((entity) => entity.children('fieldInstances').flatMap(({ raw }) => raw.__value));
  return new Set(values.filter(isRecord).map(({ levelIid }) => levelIid));
}

export function boundsOfRooms(rooms: readonly Room[]): Box {
  return boundsOfAll(rooms.map(({ bounds }) => bounds));
}

/**
 * Depths overlap in the editor, so each further one is moved below the last, with a gap that nothing crosses.
 * Other worlds, and levels that have no place, go in rows below those.
 */
function setOut(rooms: readonly Room[], first: Room, cell: number, file: string): Room[] {
  const groups = new Map<unknown, Room[]>();
  for (const room of rooms) {
    const key = room.placed ? `${room.depth} ${room.world}` : room;
    groups.set(key, [...(groups.get(key) ?? []), room]);
  }
  const moved = (group: readonly Room[], [across, down]: Point) =>
    group.map(
      ({ bounds: [x, y, width, height], ...room }): Room => ({
        ...room,
        bounds: [x + across, y + down, width, height],
      }),
    );
  const [laidOut = [], ...rest] = groups.values();
  const isDepth = ([room]: readonly Room[]) => room?.placed && room.world === first.world;
  const apart = rest.filter((group) => !isDepth(group));
  const shifts = layOut(apart.map(boundsOfRooms), [cell, cell]);
  const rows = apart.flatMap((group, at) => moved(group, shifts[at] as Point));
  for (const group of [...rest.filter(isDepth), ...(rows.length > 0 ? [rows] : [])]) {
    const [left, top, , height] = boundsOfRooms(laidOut);
    const [x, y] = boundsOfRooms(group);
    laidOut.push(
      ...moved(group, [group === rows ? left - x : 0, (Math.ceil((top + height - y) / cell) + HEADROOM + 2) * cell]),
    );
  }
  const [, , width, height] = boundsOfRooms(laidOut);
  const subject =
    rooms.length > 1
      ? 'Unless one is picked with --level, the world of joined levels'
      : `Level ${quote(rooms[0]?.name ?? '')}`;
  checkCellCount(subject, Math.ceil(width / cell), Math.ceil(height / cell), { file });
  return laidOut;
}
