import { InputError } from '../../level/input-error.js';
import { Fields } from '../fields.js';
import type { FileReader } from '../file-reader.js';
import { levelScenesOf } from '../godot/level-scenes.js';
import { PROJECT_FILE } from '../godot/project.js';
import type { Legend } from '../legend/legend.js';
import { isRecord, parseJson } from '../parse-json.js';
import { mapsOfWorld } from '../tiled/world.js';
import { GameFiles } from './game-files.js';

/** The game that a file stands for, if it is a Tiled world or a Godot project. */
export function openGame(
  text: string,
  file: string,
  read: FileReader,
  legend: Legend | undefined,
): GameFiles | undefined {
  if (file.endsWith(PROJECT_FILE)) {
    const rooms = levelScenesOf(file, read).map((each) => ({ file: each }));
    if (rooms.length > 0) return new GameFiles(file, rooms, read, legend);
    throw new InputError('No scene of this project has tiles or ground of its own. Name the .tscn file of a level.', {
      file,
    });
  }
  if (!/\.world$/i.test(file) && !/"type"\s*:\s*"world"/.test(text)) return undefined;
  const { value } = parseJson(text, file);
  if (!isRecord(value) || !(value.type === 'world' || (value.type === undefined && /\.world$/i.test(file))))
    return undefined;
  return new GameFiles(file, mapsOfWorld(new Fields(value, file, 'the world'), read), read, legend);
}
