import { basename, dirname, extname, normalize, relative } from 'pathe';
import { InputError } from '../../level/input-error.js';
import type { Box, Point } from '../../level/level.js';
import { decodeText } from '../decode-text.js';
import { type FileReader, ifReadable } from '../file-reader.js';
import { godotScene } from '../godot/godot-scene.js';
import { isLevelScene } from '../godot/level-scenes.js';
import { openScene } from '../godot/open-scene.js';
import { Project } from '../godot/project.js';
import type { Legend } from '../legend/legend.js';
import { LIMITS } from '../limits.js';
import { isUrl, pathFrom, stemOf } from '../paths.js';
import { readLinked } from '../read-linked.js';
import { assignRoles } from '../scene/assign-roles.js';
import { isCalled, wayOf } from '../scene/doors.js';
import { touch } from '../scene/lay-out.js';
import { remembered, type Scene } from '../scene/scene.js';
import { parseTiledDocument } from '../tiled/tiled-document.js';
import { tiledScene } from '../tiled/tiled-scene.js';
import { figure } from '../wording.js';

/** A map or scene that is one room of a game. Only those of a Tiled world have a place. */
export interface RoomFile {
  readonly file: string;
  readonly at?: Point;
}

const ENDINGS = ['.tmx', '.tmj', '.json', '.tscn'];

/** The files of a game that is kept a room to a file: those that it lists, and all that their doors name. */
export class GameFiles {
  private readonly known: Map<string, RoomFile>;
  private readonly listed: readonly RoomFile[];

  /** Undefined for a file that is no room, such as a menu or a last screen. */
  private readonly sceneIn = remembered((file: string): Scene | undefined => {
    const { text } = readLinked(this.read, this.holder, relative(dirname(this.holder), file), 'map', file);
    if (!/\.tscn$/i.test(file)) return tiledScene(parseTiledDocument(text, file), this.read);
    const open = openScene(text, file, this.read);
    return isLevelScene(open) || this.known.has(normalize(file)) ? godotScene(open) : undefined;
  });
  private readonly projectOf = remembered((folder: string) => new Project(this.read, `${folder}/_`));
  private readonly exists = remembered((file: string) => ifReadable(() => this.read(file)) !== undefined);

  readonly meaningsOf = remembered((room: RoomFile) => assignRoles(this.sceneOf(room), this.legend, true).meanings);

  /** The rooms that its doors lead to. */
  readonly doorsOf = remembered((room: RoomFile): RoomFile[] =>
    this.sceneOf(room).objects.flatMap((piece) => {
      const { roles = [], link } = this.meaningsOf(room).get(piece) ?? {};
      const way = roles.every((role) => ['goal', 'door', 'teleporter'].includes(role))
        ? wayOf(piece, typeof link === 'string' ? link : undefined)
        : undefined;
      const target = way?.room === undefined ? undefined : this.find(way.room, room.file);
      if (target || !way?.isDoor || way.isSure) return typeof target === 'object' ? target : [];
      const name = way.entrance ?? way.room ?? '';
      return this.listed.filter(
        (other) => this.exists(other.file) && this.sceneOf(other).objects.some((each) => isCalled(each, name)),
      );
    }),
  );

  constructor(
    readonly holder: string,
    rooms: readonly RoomFile[],
    private readonly read: FileReader,
    private readonly legend: Legend | undefined,
  ) {
    this.listed = rooms;
    this.known = new Map(rooms.map((room) => [normalize(room.file), room]));
  }

  /** Those that are listed, and then those that only doors lead to. */
  get rooms(): RoomFile[] {
    for (const room of this.known.values()) {
      if (this.known.size > LIMITS.rooms)
        throw new InputError(`The game has more than ${figure(LIMITS.rooms)} rooms, the limit. Split it.`, {
          file: this.holder,
        });
      if (this.exists(room.file)) this.doorsOf(room);
    }
    return [...this.known.values()];
  }

  /** The start, the goal or a key may be in any map, so a game that lacks one gets no verdict as a whole. */
  requireAll(): void {
    try {
      for (const room of this.listed) if (!this.exists(room.file)) this.sceneOf(room);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const rest = "Without it the game cannot be judged whole, but --level '*' judges each other room alone.";
      throw new InputError(`${error.problem} ${rest}`, { file: this.holder });
    }
  }

  sceneOf({ file }: RoomFile): Scene {
    return this.sceneIn(file) as Scene;
  }

  /** Its file's name, with its folder if another has that too. */
  nameOf({ file }: RoomFile): string {
    const isShared = [...this.known.values()].some(
      (other) => other.file !== file && stemOf(other.file) === stemOf(file),
    );
    return isShared ? relative(dirname(this.holder), file) : stemOf(file);
  }

  hasStart(room: RoomFile): boolean {
    return [...this.meaningsOf(room).values()].some(({ roles }) => roles.includes('start'));
  }

  /** In the world's pixels. */
  boundsOf(room: RoomFile): Box {
    const [x, y, width, height] = this.sceneOf(room).bounds;
    return [x + (room.at?.[0] ?? 0), y + (room.at?.[1] ?? 0), width, height];
  }

  touches(room: RoomFile, other: RoomFile): boolean {
    return room.at !== undefined && other.at !== undefined && touch(this.boundsOf(room), this.boundsOf(other));
  }

  /** The room that a door in a file names: by a path, with or without its ending, or by its name alone. */
  find(name: string, from: string): RoomFile | 'elsewhere' | undefined {
    const isGodot = /^(res|uid):\/\//.test(name);
    if (name === '' || (isUrl(name) && !isGodot)) return undefined;
    const paths = isGodot
      ? [this.projectOf(dirname(from)).locate(name, from)]
      : [pathFrom(from, name), pathFrom(this.holder, name), pathFrom(from, basename(name))];
    const hasEnding = isGodot || ENDINGS.includes(extname(name).toLowerCase());
    const tried = paths.map((path) => (hasEnding ? path : path + extname(from)));
    const stem = (hasEnding ? stemOf(name) : basename(name)).toLowerCase();
    const listed = tried.map((path) => this.known.get(normalize(path))).find(Boolean);
    const file = listed ? undefined : tried.find(this.exists);
    if (file === undefined)
      return listed ?? (isGodot ? undefined : this.listed.find((room) => stemOf(room.file).toLowerCase() === stem));
    const isMap = !/\.json$/i.test(file) || decodeText(this.read(file), file).includes('"tilewidth"');
    if (!isMap || !this.sceneIn(file)) return 'elsewhere';
    const room = { file };
    this.known.set(normalize(file), room);
    return room;
  }
}
