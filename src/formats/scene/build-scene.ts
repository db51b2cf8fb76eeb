import type { Box, LostDoor, Point, Room, Thing } from '../../level/level.js';
import type { Reading } from '../draft/draft.js';
import { GUESS_LEAD } from '../draft/draft.js';
import type { Legend, Meaning } from '../legend/legend.js';
import { listed, quote } from '../wording.js';
import { assignRoles, type RoleAssignment } from './assign-roles.js';
import { pixelFeetOf } from './contours.js';
import { type Door, findDoors, mayEndGame, meaningOfDoor } from './doors.js';
import { withoutNumber } from './match-rule.js';
import type { Piece, Scene } from './scene.js';
import { ThingBuilder } from './thing-builder.js';

/** All that a scene's pieces come to, in the world. */
export interface Built extends Pick<RoleAssignment, 'parts' | 'readings' | 'candidates'> {
  readonly things: Thing[];
  readonly patrollers: Thing[];
  readonly starts: Point[];
  readonly finishes: Point[];
  readonly notes: string[];
  readonly rooms?: Room[];
  readonly lostDoors: LostDoor[];
}

/** How far inside its locked door a teleporter is put, in tiles, so that leaning on the door does not touch it. */
const BEHIND_LOCK = 0.2;

/** Gives roles file by file, as each would get alone, and then joins the rooms by their doors. */
export function buildScene(scene: Scene, legend: Legend | undefined): Built {
  const { bounds, cell, game } = scene;
  const parts = (game?.parts ?? [{ scene, shift: [0, 0] }]).map(({ scene: part, shift }) => ({
    // With the bounds of the whole in its own pixels, its things come out in their places in the whole.
    part: { ...part, bounds: [bounds[0] - shift[0], bounds[1] - shift[1], bounds[2], bounds[3]] as Box },
    roles: assignRoles(part, legend, (game?.parts?.length ?? 0) > 1),
    notes: part.notes,
  }));
  const meanings = new Map<Piece, Meaning>(parts.flatMap(({ roles }) => [...roles.meanings]));
  const whole = new ThingBuilder(scene, meanings, new Set());
  const doors = game ? findDoors(game, meanings) : [];
  const isDoor = new Set(doors.map(({ piece }) => piece));
  const isGoal = (piece: Piece) => meanings.get(piece)?.roles.includes('goal') ?? false;
  const hasOtherGoal = [...meanings.keys()].some((piece) => isGoal(piece) && !isDoor.has(piece));
  for (const { piece, to } of doors) {
    if (!to && !hasOtherGoal && isGoal(piece) && mayEndGame(piece)) isDoor.delete(piece);
    else if (to) meanings.set(piece, meaningOfDoor(piece, meanings.get(piece), whole.toWorld(to)));
    else if (!meanings.get(piece)?.roles.includes('door')) meanings.delete(piece);
  }
  const builders = parts.map(({ part, roles }) => {
    const guesses = new Set(roles.readings.flatMap(({ guessed, rule }) => (guessed && rule ? [rule.meaning] : [])));
    const builder = new ThingBuilder(part, meanings, guesses);
    for (const block of part.blocks) builder.addBlock(block);
    for (const object of part.objects) builder.addPiece(object);
    return builder;
  });
  // Doors are accounted for apart, whatever role a rule gave them.
  const accounts = parts.map(({ part, roles }) => {
    const objects = part.objects.filter((piece) => !isDoor.has(piece));
    return objects.length < part.objects.length ? assignRoles({ ...part, objects }, legend, true) : roles;
  });
  const things = behindLocks(builders.flatMap((builder) => builder.things()));
  const notes = [
    ...accounts.flatMap(({ notes }, at) => notes.filter((note) => at === 0 || !note.startsWith(GUESS_LEAD))),
    ...scene.notes,
    ...parts.flatMap((part) => part.notes),
    ...builders.flatMap((builder) => [...builder.notes]),
    ...scriptedNotes(things),
  ];
  const starts = builders.map((builder) => builder.starts);
  return {
    things,
    patrollers: builders.flatMap((builder) => builder.patrollers),
    starts: starts.find(({ length }) => length > 0) ?? [],
    finishes: builders.flatMap((builder) => builder.finishes),
    notes: [...new Set(notes)],
    readings: [...readingsOf(doors), ...merged(accounts.map(({ readings }) => readings))],
    parts: parts.flatMap(({ roles }) => roles.parts),
    candidates: parts.flatMap(({ roles }) => roles.candidates),
    rooms:
      game && game.rooms.length > 1
        ? game.rooms.map(({ name, bounds: [x, y, width, height], origin, margin }) => ({
            name,
            box: [...whole.toWorld([x, y + height]), width / cell[0], height / cell[1]],
            origin,
            ...(margin && { margin }),
          }))
        : undefined,
    lostDoors: doors.flatMap(({ piece, room: { shift }, problem }) => {
      const [x, y] = pixelFeetOf(piece);
      const name = piece.name || piece.classes[0] || '';
      return problem
        ? { name, feet: whole.toWorld([x + shift[0], y + shift[1]]), problem, ...(isGoal(piece) && { isGoal: true }) }
        : [];
    }),
  };
}

function scriptedNotes(things: readonly Thing[]): string[] {
  const names = things.flatMap(({ scripted, creature, name, kind }) =>
    scripted && !creature ? quote(withoutNumber(name ?? kind)) : [],
  );
  const which = listed([...new Set(names)], 4);
  return names.length > 0
    ? [`The game moves or switches ${which} in a way that is not read. Proved routes keep clear of that.`]
    : [];
}

function behindLocks(things: readonly Thing[]): Thing[] {
  return things.map((thing, at) => {
    const { kind, box } = thing;
    const lock = things[at - 1];
    if (kind !== 'teleporter' || !box || lock?.kind !== 'door' || lock.box?.join() !== box.join()) return thing;
    const [across, up] = [Math.min(BEHIND_LOCK, box[2] / 3), Math.min(BEHIND_LOCK, box[3] / 3)];
    return { ...thing, box: [box[0] + across, box[1] + up, box[2] - 2 * across, box[3] - 2 * up], polygon: undefined };
  });
}

function readingsOf(doors: readonly Door[]): Reading[] {
  const count = doors.filter(({ to }) => to).length;
  const why = 'they name or refer to another place';
  return count > 0 ? [{ subject: 'doors', role: 'teleporter', why, guessed: true, count, unit: 'object' }] : [];
}

function merged(accounts: readonly (readonly Reading[])[]): readonly Reading[] {
  if (accounts.length === 1) return accounts[0] ?? [];
  const all = new Map<string, Reading>();
  for (const reading of accounts.flat()) {
    const key = [reading.subject, reading.role, reading.unit].join('\n');
    all.set(key, { ...reading, count: reading.count + (all.get(key)?.count ?? 0) });
  }
  return [...all.values()];
}
