import { withLinks } from '../../formats/config/links.js';
import { configForLevel, readConfig } from '../../formats/config/read-config.js';
import { decodeText } from '../../formats/decode-text.js';
import { NotALevelError } from '../../formats/detect-format.js';
import type { FileReader } from '../../formats/file-reader.js';
import { builtInLegend } from '../../formats/legend/built-in.js';
import { type LoadedLevel, loadLevel } from '../../formats/load-level.js';
import { loadProfile, type ProfileSource } from '../../formats/profile/load-profile.js';
import { readReplay } from '../../formats/replay/read-replay.js';
import { type LevelSource, levelFingerprint, type Replay } from '../../formats/replay/replay-file.js';
import { InputError } from '../../level/input-error.js';
import type { Profile } from '../../sim/profile/profile.js';
import { readArt } from '../art/read-art.js';
import type { ViewedLevel } from './viewed-level.js';

/** Files by their names, without folders. */
export type DroppedFiles = ReadonlyMap<string, Uint8Array>;

/** What a drop held. A profile or a replay that comes without a level is for the one that is open. */
export type Dropped =
  | { readonly is: 'level'; readonly opened: ViewedLevel }
  | { readonly is: 'profile'; readonly profile: Profile }
  | { readonly is: 'replay'; readonly replay: Replay };

const CONFIG = 'foothold.config.json';
/** The likeliest to be the level comes first. */
const LEVEL_NAMES = [/\.(ldtk|tmx|tmj)$/i, /\.txt$/i, /\.(jsonc?|xml)$/i];

const nameOf = (path: string) => path.split(/[\\/]/).at(-1) ?? path;

function readerOf(files: DroppedFiles): FileReader {
  return (path) => {
    const bytes = files.get(nameOf(path));
    if (!bytes) throw new InputError('It was not among the files. Drop them all at once.', { file: path });
    return bytes;
  };
}

function settingsFor(file: string, files: DroppedFiles): { source: LevelSource; profile?: ProfileSource } {
  if (!files.has(CONFIG)) return { source: { file } };
  const { legend, profile, start, goal, level, links } = configForLevel(readConfig(CONFIG, readerOf(files)), file);
  return {
    source: { file, legend: typeof legend === 'object' ? CONFIG : legend, start, goal, levelName: level, links },
    profile: typeof profile === 'string' ? { from: profile } : profile && { from: CONFIG, within: 'profile' },
  };
}

/** A page has no options, so where the reader suggests a built-in legend, that is taken. */
function loadWithAnyLegend(source: LevelSource, read: FileReader): LoadedLevel {
  try {
    return loadLevel(source.file, { ...source, read });
  } catch (error) {
    const legend = error instanceof InputError && !source.legend && /--legend ([\w-]+)/.exec(error.problem)?.[1];
    if (!legend || !builtInLegend(legend)) throw error;
    const loaded = loadLevel(source.file, { ...source, legend, read });
    return { ...loaded, notes: [`It is read with the legend ${legend}.`, ...loaded.notes] };
  }
}

function openLevel(file: string, files: DroppedFiles, profileFile?: string, replay?: Replay): ViewedLevel {
  const read = readerOf(files);
  const settings = settingsFor(file, files);
  const source = replay ? { ...replay.origin.level, file } : settings.source;
  const { level: unlinked, notes } = loadWithAnyLegend(source, read);
  const level = withLinks(unlinked, source.links, file);
  const named = profileFile ?? level.profile;
  const profile =
    replay?.profile ?? loadProfile(named ? { from: named } : (settings.profile ?? { from: 'basic' }), read, { file });
  const { art, notes: artNotes } = readArt(source, read);
  const hasChanged = replay && replay.origin.level.fingerprint !== levelFingerprint(level);
  const warning = hasChanged ? ['The level has changed since the replay was recorded.'] : [];
  return { file, level, profile, art, notes: [...warning, ...notes, ...artNotes], replay: replay?.inputs };
}

/** Makes sense of files that were dropped together: a level with what it refers to, a profile, or a replay. */
export function openDropped(dropped: DroppedFiles): Dropped {
  const files = new Map(dropped);
  const withFormat = (format: string) =>
    [...dropped].find(
      ([name, bytes]) =>
        /\.jsonc?$/i.test(name) && new TextDecoder().decode(bytes.subarray(0, 2000)).includes(`"${format}"`),
    )?.[0];
  const [replayFile, profileFile] = [withFormat('foothold-replay'), withFormat('foothold-profile')];
  const replay = replayFile ? readReplay(decodeText(readerOf(files)(replayFile), replayFile), replayFile) : undefined;
  const held = replay?.origin.level;
  if (held?.text !== undefined) {
    files.set(nameOf(held.file), new TextEncoder().encode(held.text));
    return { is: 'level', opened: openLevel(nameOf(held.file), files, undefined, replay) };
  }

  const names = [...files.keys()].filter((name) => ![replayFile, profileFile, CONFIG].includes(name));
  const candidates = LEVEL_NAMES.flatMap((pattern) => names.filter((name) => pattern.test(name)));
  let refusal: InputError | undefined;
  for (const name of candidates) {
    try {
      return { is: 'level', opened: openLevel(name, files, profileFile, replay) };
    } catch (error) {
      if (!(error instanceof NotALevelError)) throw error;
      refusal ??= error;
    }
  }
  if (replay) return { is: 'replay', replay };
  if (profileFile) return { is: 'profile', profile: loadProfile({ from: profileFile }, readerOf(files)) };
  throw (
    refusal ??
    new InputError(
      'Drop a level (.txt, .json, .tmx, .tmj, .ldtk) with the files that it refers to, a profile or a replay.',
    )
  );
}
