import { Description } from '../../analysis/explain/description.js';
import { readArt } from '../../formats/art/read-art.js';
import { configPatterns, readConfig } from '../../formats/config/read-config.js';
import { decodeText } from '../../formats/decode-text.js';
import type { FileReader } from '../../formats/file-reader.js';
import { builtInLegend } from '../../formats/legend/built-in.js';
import {
  CONFIG_NAME,
  type FileStore,
  type LevelEntry,
  LevelOpener,
  type LevelOptions,
  loadSource,
} from '../../formats/open/level-opener.js';
import { loadProfile } from '../../formats/profile/load-profile.js';
import { readReplay } from '../../formats/replay/read-replay.js';
import { labelOf, levelFingerprint, type Replay } from '../../formats/replay/replay-file.js';
import { fitsPattern } from '../../formats/scene/match-rule.js';
import { listed, quote } from '../../formats/wording.js';
import { InputError } from '../../level/input-error.js';
import type { Effort } from '../../planner/effort.js';
import type { Profile } from '../../sim/profile/profile.js';
import { viewGameReplay } from './game-run.js';
import { playedInputs } from './played-inputs.js';
import { type DroppedFiles, sortFiles } from './sort-files.js';
import { suggest } from './suggest.js';
import { viewLevel } from './view-level.js';
import type { Suggestion, ViewedLevel } from './viewed-level.js';

/** What a drop held. A profile or a replay that comes without a level is for the one that is open. */
export type Dropped =
  | { readonly is: 'list'; readonly names: readonly string[] }
  | { readonly is: 'level'; readonly opened: ViewedLevel }
  | { readonly is: 'profile'; readonly profile: Profile }
  | { readonly is: 'replay'; readonly replay: Replay };

const nameOf = (path: string) => path.split(/[\\/]/).at(-1) ?? path;

function storeOf(files: DroppedFiles): FileStore {
  const read = (path: string) => {
    const bytes = files.get(nameOf(path));
    if (!bytes) throw new InputError('It was not among the files. Drop them all at once.', { file: path });
    return bytes;
  };
  read.nearest = (_: string, ending: string) => [...files.keys()].filter((name) => name.endsWith(ending));
  read.list = () => [...files.keys()].sort();
  /** A dropped file has no folder, so it is taken to be in the one where the config names it. */
  function pathInConfig(config: string, level: string): string {
    if (!files.has(config)) return level;
    const patterns = configPatterns(readConfig(config, read)).filter(
      (pattern) => pattern.includes('/') && fitsPattern(level, nameOf(pattern)),
    );
    const [path = level, ...others] = new Set(patterns.filter((pattern) => !pattern.includes('*')));
    const doubtful = [...others, ...patterns].filter((pattern) => !fitsPattern(path, pattern));
    if (doubtful.length === 0) return path;
    const problem = `A dropped file has no folder, so it is not known whether ${quote(doubtful[0] ?? '')} fits ${level}.`;
    throw new InputError(`${problem} Open the level with foothold view.`, { file: config });
  }
  return { read, pathInConfig, findConfig: () => undefined };
}

/** A page has no options, so where the reader suggests a built-in legend, that is taken. */
async function withAnyLegend<Opened>(options: LevelOptions, open: (legend?: string) => Promise<Opened>) {
  try {
    return { opened: await open(options.legend), notes: [] };
  } catch (error) {
    const legend = error instanceof InputError && !options.legend && /--legend ([\w-]+)/.exec(error.problem)?.[1];
    if (!legend || !builtInLegend(legend)) throw error;
    return { opened: await open(legend), notes: [`It is read with the legend ${legend}.`] };
  }
}

async function openReplay(saved: Replay, file: string, read: FileReader): Promise<ViewedLevel> {
  const { origin, profile } = saved;
  const source = { ...origin.level, file };
  const { level, notes } = await loadSource(source, read);
  const { art, notes: artNotes } = readArt(source, read);
  const hasChanged = source.fingerprint !== levelFingerprint(level);
  const warning = hasChanged ? ['The level has changed since the replay was recorded.'] : [];
  return {
    file,
    level,
    profile,
    art,
    notes: [...warning, ...notes, ...artNotes],
    replay: playedInputs(saved, level, profile),
  };
}

/** Dropped files, and which of their levels is meant. */
export interface Drop {
  readonly files: DroppedFiles;
  readonly chosen?: string;
}

function partsOf(files: DroppedFiles) {
  const sorted = sortFiles(files);
  const [config, legend, profile, replayFile] = (['config', 'legend', 'profile', 'replay'] as const).map((part) => {
    if (sorted[part].length < 2) return sorted[part][0];
    throw new InputError(`Each of these could be the ${part}: ${listed(sorted[part])}. Drop only one.`);
  });
  return { store: storeOf(files), levels: sorted.level, options: { config, legend, profile }, replayFile };
}

async function entriesOf({ store, levels, options }: ReturnType<typeof partsOf>, chosen: string | undefined) {
  const entries: LevelEntry[] = [];
  for (const file of levels) entries.push(...(await new LevelOpener(options, store).levelsIn({ file }, true)));
  return { entries, entry: entries.find((one) => labelOf(one) === chosen) ?? entries[0] };
}

export async function* explainDropped({
  files,
  chosen,
  effort,
}: Drop & { effort: Effort }): AsyncGenerator<Suggestion[]> {
  const parts = partsOf(files);
  const { store, options } = parts;
  const { entry } = await entriesOf(parts, chosen);
  const config = { file: options.config ?? CONFIG_NAME, isNew: !options.config };
  const describe = (legend?: string) =>
    new Description([entry as LevelEntry], config, { ...options, legend }, store).open();
  yield await suggest((await withAnyLegend(options, describe)).opened, effort);
}

/** Makes sense of files that were dropped together. Of several levels it gives the list, and opens the chosen or the first. */
export async function* openDropped({ files, chosen }: Drop): AsyncGenerator<Dropped> {
  const parts = partsOf(files);
  const { store, options, replayFile } = parts;
  const { config, legend, profile } = options;
  if (replayFile) {
    const saved = decodeText(store.read(replayFile), replayFile);
    const inGame = await viewGameReplay(saved, replayFile);
    if (inGame) return yield { is: 'level', opened: inGame };
    const replay = readReplay(saved, replayFile);
    const { file, text } = replay.origin.level;
    const level = text !== undefined || files.has(nameOf(file)) ? nameOf(file) : parts.levels[0];
    return yield level
      ? { is: 'level', opened: await openReplay(replay, level, store.read) }
      : { is: 'replay', replay };
  }
  const { entries, entry } = await entriesOf(parts, chosen);
  if (entries.length > 1 && chosen === undefined) yield { is: 'list', names: entries.map(labelOf) };
  if (entry) {
    const open = (legend?: string) => viewLevel(new LevelOpener({ ...options, legend }, store), entry, store.read);
    const { opened, notes } = await withAnyLegend(options, open);
    yield { is: 'level', opened: { ...opened, notes: [...notes, ...(opened.notes ?? [])] } };
  } else if (config || legend) throw new InputError('Drop this together with its level.', { file: config ?? legend });
  else if (profile) yield { is: 'profile', profile: loadProfile({ from: profile }, store.read) };
  else
    throw new InputError(
      'Drop a level (.txt, .json, .tmx, .tmj, .ldtk, .tscn) with the files that it refers to, a profile or a replay.',
    );
}
