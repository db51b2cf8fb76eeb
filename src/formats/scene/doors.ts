import type { Point } from '../../level/level.js';
import type { Meaning } from '../legend/legend.js';
import { quote } from '../wording.js';
import { pixelFeetOf } from './contours.js';
import { lookUp } from './match-rule.js';
import { type Game, memberOf, type Piece, type SceneRoom } from './scene.js';
import { hintOfWholeName, wordsOf } from './vocabulary.js';

/** What a door's properties say of where it leads. */
export interface Way {
  readonly room?: string;
  readonly entrance?: string;
  /** Its properties can only be meant as a way, so it is a fault if they name nothing. */
  readonly isSure: boolean;
  /** Its name or its role says that it is a door. */
  readonly isDoor: boolean;
}

const LEAD = '(to|target|dest|destination|next|goto|go to|leads to|link|linked|connected|exit|new)';
const ROOM_KEY = new RegExp(`^(${LEAD} )?(map|level|scene|room)( (path|file|name|id|to load))?$`);
const ENTRANCE_KEY = new RegExp(
  `^(${LEAD} (door|portal|marker|point|exit)|(${LEAD} )?(entrance|entry|spawn))( (point|name|id|tag))?$`,
);
const EITHER_KEY = new RegExp(`^${LEAD}$`);
const OWN_KEY = /^((door|entrance|spawn|portal) )?(name|id|tag)$/;
const ROOM_FILE = /\.(tmx|tmj|tscn)$|^uid:\/\//i;
const DOOR_WORD =
  /\b(door|doorway|gate|gateway|exit|entrance|portal|warp|teleport\w*|transition|passage|stairs?|pipe)\b/;

const phrase = (name: string) => wordsOf(memberOf(name)).join(' ');
const same = (a: unknown, b: string) => String(a).trim().toLowerCase() === b.trim().toLowerCase();
const namesOf = ({ name, classes, layer }: Piece) => [name, ...classes, layer.name].map(phrase).join(',');
export const isDoorLike = (piece: Piece) => DOOR_WORD.test(namesOf(piece).replace(/s\b/g, ''));

/** `named` is a property that a legend gives for it. A room and its entrance may share one, as `cave#west`. */
export function wayOf(piece: Piece, named?: string): Way | undefined {
  const texts = [...piece.properties].flatMap(([key, [value]]) =>
    value === undefined || typeof value === 'boolean' || value === '' || piece.links?.get(key)?.untyped === false
      ? []
      : { key: phrase(key), text: String(value).trim(), isText: typeof value === 'string' },
  );
  const isDoor = named !== undefined || isDoorLike(piece);
  const given = named === undefined ? undefined : lookUp(piece.properties, named)?.[0];
  const keyed = texts.find(({ key, text, isText }) => isText && ROOM_KEY.test(key) && (isDoor || ROOM_FILE.test(text)));
  const loose = texts.find(({ key, text, isText }) => {
    if (!isText) return false;
    return EITHER_KEY.test(key) || (isDoor && ROOM_FILE.test(text) && !/spawn|effect/.test(key));
  });
  const [room, within] = (keyed?.text ?? (typeof given === 'string' ? given : loose?.text))?.split('#') ?? [];
  const entrance =
    within ??
    texts.find(({ key }) => ENTRANCE_KEY.test(key))?.text ??
    (keyed && loose !== keyed ? loose?.text : undefined);
  if (!room && !(entrance && isDoor)) return undefined;
  return { room: room || undefined, entrance, isDoor, isSure: keyed !== undefined || ROOM_FILE.test(room ?? '') };
}

export function isCalled(piece: Piece, name: string): boolean {
  const own = [...piece.properties].filter(([key]) => OWN_KEY.test(phrase(key))).flatMap(([, values]) => values);
  return [piece.name, piece.id, ...own].some((each) => each !== undefined && same(each, name));
}

/** A door, and where it puts the feet, in the pixels of the whole game. Or why it leads nowhere. */
export interface Door {
  readonly piece: Piece;
  readonly room: SceneRoom;
  readonly to?: Point;
  readonly problem?: string;
}

const feetIn = ({ shift }: SceneRoom, piece: Piece): Point => {
  const [x, y] = pixelFeetOf(piece);
  return [x + shift[0], y + shift[1]];
};

/** Whether a door that leads nowhere may name the game's end, such as "credits", and not a file or an entrance. */
export function mayEndGame(piece: Piece): boolean {
  const way = wayOf(piece);
  return way?.room !== undefined && way.entrance === undefined && !ROOM_FILE.test(way.room);
}

/** Finds the objects that lead from room to room. `meanings` are those that rules gave. */
export function findDoors(game: Game, meanings: ReadonlyMap<Piece, Meaning>): Door[] {
  const linkOf = (piece: Piece) => {
    const link = meanings.get(piece)?.link;
    return typeof link === 'string' ? link : undefined;
  };
  const calledIn = (rooms: readonly SceneRoom[], name: string, door: Piece) =>
    rooms.flatMap((room) =>
      room.objects.filter((each) => each !== door && isCalled(each, name)).map((each) => feetIn(room, each)),
    );

  /** With no entrance named, it is the door that leads back, and else the room's start. */
  function arrivalIn(target: SceneRoom, from: SceneRoom): Point | undefined {
    const leadsBack = (each: Piece) => game.find(wayOf(each, linkOf(each))?.room ?? '', target) === from;
    const isStart = (each: Piece) =>
      meanings.get(each)?.roles.includes('start') ||
      [each.name, ...each.classes].some((name) => hintOfWholeName(name) === 'start' || phrase(name) === 'entrance');
    const piece = target.objects.find(leadsBack) ?? target.objects.find(isStart);
    return piece && feetIn(target, piece);
  }

  function follow(piece: Piece, room: SceneRoom, way: Way): Pick<Door, 'to' | 'problem'> | undefined {
    const target = way.room === undefined ? undefined : game.find(way.room, room);
    if (target === 'elsewhere') return undefined;
    if (!target) {
      if (way.isSure) return { problem: `names ${quote(way.room ?? '')}, and there is no such room` };
      const name = way.entrance ?? way.room ?? '';
      // A door may as well name its key or its switch.
      const roles = meanings.get(piece)?.roles ?? [];
      if (
        !way.isDoor ||
        (!roles.includes('teleporter') && (roles.includes('door') || calledIn([room], name, piece).length > 0))
      )
        return undefined;
      const others = game.rooms.filter((each) => each !== room);
      const [to, second] =
        [calledIn(others, name, piece), calledIn([room], name, piece)].find(({ length }) => length > 0) ?? [];
      if (second) return { problem: `names ${quote(name)}, which several objects are called` };
      return to
        ? { to }
        : way.room === undefined
          ? undefined
          : { problem: `names ${quote(name)}, and no room or entrance is called so` };
    }
    const to = way.entrance === undefined ? arrivalIn(target, room) : calledIn([target], way.entrance, piece)[0];
    const lack = way.entrance === undefined ? 'no start and no door back' : `no entrance ${quote(way.entrance)}`;
    return to ? { to } : { problem: `leads to ${quote(target.name)}, which has ${lack}` };
  }

  function doorOf(piece: Piece, room: SceneRoom): Pick<Door, 'to' | 'problem'> | undefined {
    const { roles = [], link } = meanings.get(piece) ?? {};
    const isFree = roles.every((role) => ['goal', 'door', 'teleporter'].includes(role));
    const named = linkOf(piece);
    if (!isFree || typeof link === 'object' || (named !== undefined && lookUp(piece.links, named))) return undefined;
    if (piece.hasLostLink && (roles.includes('teleporter') || isDoorLike(piece)))
      return { problem: 'refers to an entity that is gone' };
    const way = wayOf(piece, named);
    if (way) return follow(piece, room, way);
    // A reference within a room is more likely a door's switch.
    const [left, top, width, height] = room.bounds;
    const isAway = ([x, y]: Point) => x < left || x > left + width || y <= top || y > top + height;
    const away = [...(piece.links?.values() ?? [])]
      .map(({ feet }): Point => [feet[0] + room.shift[0], feet[1] + room.shift[1]])
      .find(isAway);
    return away && game.rooms.length > 1 && isDoorLike(piece) && !roles.includes('door') ? { to: away } : undefined;
  }

  return game.rooms.flatMap((room) =>
    room.objects.flatMap((piece) => {
      const door = doorOf(piece, room);
      return door ? { piece, room, ...door } : [];
    }),
  );
}

/** What a door is, once its end is known. One that is called a door waits for a press of up, and a lock on it stays. */
export function meaningOfDoor(piece: Piece, before: Meaning | undefined, to: Point): Meaning {
  const { link, roles = [], traits, ...rest } = before ?? {};
  const forced = traits?.forced ?? (roles.includes('teleporter') || !/\bdoor/.test(namesOf(piece)));
  const lock = roles.includes('door') ? (['door'] as const) : [];
  return { ...rest, roles: [...lock, 'teleporter'], traits: { ...traits, to, ...(!forced && { forced }) } };
}
