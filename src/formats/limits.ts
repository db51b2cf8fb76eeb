import { InputError, type SourcePlace } from '../level/input-error.js';
import { figure } from './wording.js';

/** Far above real use. Each is checked before the memory for it is taken. */
export const LIMITS = {
  fileBytes: 128 * 2 ** 20,
  /** In a level's grid, and in any one layer. */
  cells: 2 ** 22,
  /** In all of a map's layers together. */
  layerCells: 2 ** 25,
  things: 100_000,
  polygonPoints: 2_000,
  /** In tiles from the origin. Beyond it the physics loses precision. */
  coordinate: 1_000_000,
  nesting: 100,
  /** In a game that is kept a room to a file. */
  rooms: 2_000,
  /** In a Godot scene, with all that it instances. */
  nodes: 200_000,
} as const;

export function checkFileSize(bytes: number, file: string): void {
  if (bytes <= LIMITS.fileBytes) return;
  const [size, limit] = [bytes, LIMITS.fileBytes].map((count) => Math.ceil(count / 2 ** 20));
  throw new InputError(`The file is ${size} MB, and the limit is ${limit} MB. Split the level.`, { file });
}

export function checkCellCount(subject: string, cols: number, rows: number, place: SourcePlace): void {
  if (cols * rows <= LIMITS.cells && Math.max(cols, rows) <= LIMITS.cells) return;
  const size = `${figure(cols)} × ${figure(rows)} = ${figure(cols * rows)} cells`;
  throw new InputError(`${subject} is ${size}, and the limit is ${figure(LIMITS.cells)}. Split the level.`, place);
}

export function checkThingCount(count: number, place: SourcePlace): void {
  if (count <= LIMITS.things) return;
  const limit = figure(LIMITS.things);
  throw new InputError(`The level has ${figure(count)} things or more, and the limit is ${limit}. Split it.`, place);
}

export function checkLayerCells(count: number, place: SourcePlace): void {
  if (count <= LIMITS.layerCells) return;
  const problem = `The layers have ${figure(count)} cells together, and the limit is ${figure(LIMITS.layerCells)}.`;
  throw new InputError(`${problem} Split the map, or remove layers.`, place);
}
