import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { explain } from '../../batch/failure.js';
import type { FileReader } from '../../formats/file-reader.js';
import { builtInLegend } from '../../formats/legend/built-in.js';
import { loadProfile } from '../../formats/profile/load-profile.js';
import { REPLAY_FORMAT } from '../../formats/replay/replay-file.js';
import { InputError } from '../../level/input-error.js';
import { readFromDisk } from '../../node/read-file.js';
import { readHead } from '../../node/whole-file.js';
import { readArt } from '../../viewer/art/read-art.js';
import type { SiteLevel, ViewedLevel } from '../../viewer/open/viewed-level.js';
import { openReplay } from '../commands/replay.js';
import { configFinder, findConfig } from '../config.js';
import { objectsWithNoRole } from '../objects-with-no-role.js';
import { type LevelEntry, levelOpener } from '../open-level.js';
import type { LevelOptions, PlayerOptions } from '../options.js';

export type ReadOptions = LevelOptions & PlayerOptions;

function isReplay({ file, text }: LevelEntry): boolean {
  return (
    text === undefined && /\.json$/i.test(file) && existsSync(file) && readHead(file).includes(`"${REPLAY_FORMAT}"`)
  );
}

async function open(
  entry: LevelEntry,
  options: ReadOptions,
  read: FileReader,
  note: (path: string) => void,
): Promise<ViewedLevel> {
  if (isReplay(entry)) {
    const { saved, origin, level, profile } = await openReplay(entry.file);
    return { file: entry.file, level, profile, replay: saved.inputs, ...readArt(origin.level, read) };
  }
  const { level, profile, notes, readings, source, profileSource } = await levelOpener(options)(entry);
  if (source.legend !== undefined && !builtInLegend(source.legend)) note(source.legend);
  // Only to learn which files it is made from.
  loadProfile(profileSource, read);
  const { art, notes: artNotes } = readArt(source, read);
  const { expect, sections } = (await configFinder(options)(entry)) ?? {};
  const demands = { expect, sections, objects: objectsWithNoRole(readings) };
  return { file: entry.file, level, profile, art, demands, notes: [...notes, ...artNotes] };
}

/** Reads a level or a replay as the other commands do. `files` are all that a change to it could come from. */
export async function readViewed(
  entry: LevelEntry,
  options: ReadOptions,
): Promise<{ level: SiteLevel; files: string[] }> {
  const files = new Set<string>();
  const note = (path: string) => files.add(resolve(path));
  const read: FileReader = (path) => {
    if (!path.includes('\0')) note(path);
    return readFromDisk(path);
  };
  if (entry.text === undefined) note(entry.file);
  const config = options.config ?? findConfig(dirname(entry.file));
  if (config) note(config);
  try {
    return { level: { opened: await open(entry, options, read, note) }, files: [...files] };
  } catch (error) {
    if (error instanceof InputError && error.place.file && existsSync(error.place.file)) note(error.place.file);
    return { level: { error: explain(error, entry.file).message }, files: [...files] };
  }
}
