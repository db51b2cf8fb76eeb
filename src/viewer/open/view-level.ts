import { readArt } from '../../formats/art/read-art.js';
import type { FileReader } from '../../formats/file-reader.js';
import type { LevelEntry, LevelOpener } from '../../formats/open/level-opener.js';
import { labelOf } from '../../formats/replay/replay-file.js';
import type { ViewedLevel } from './viewed-level.js';

/** Opens a level with its pictures. */
export async function viewLevel(opener: LevelOpener, entry: LevelEntry, read: FileReader): Promise<ViewedLevel> {
  const { level, profile, notes, source, demands, doubts } = await opener.open(entry);
  const { art, notes: artNotes } = readArt(source, read);
  return { file: labelOf(entry), level, profile, art, demands, doubts, notes: [...notes, ...artNotes] };
}
