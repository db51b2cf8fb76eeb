import { existsSync } from 'node:fs';
import { explain } from '../../batch/failure.js';
import { readArt } from '../../formats/art/read-art.js';
import { decodeText } from '../../formats/decode-text.js';
import {
  type FileStore,
  type LevelEntry,
  LevelOpener,
  type LevelOptions,
  type PlayerOptions,
} from '../../formats/open/level-opener.js';
import { GAME_REPLAY_FORMAT, REPLAY_FORMAT } from '../../formats/replay/replay-file.js';
import { notingDisk } from '../../node/disk.js';
import { readHead } from '../../node/read-file.js';
import { viewGameReplay } from '../../viewer/open/game-run.js';
import { playedInputs } from '../../viewer/open/played-inputs.js';
import { viewLevel } from '../../viewer/open/view-level.js';
import type { SiteLevel, ViewedLevel } from '../../viewer/open/viewed-level.js';
import { openReplay } from '../open-replay.js';

export type ReadOptions = LevelOptions & PlayerOptions;

function isReplay({ file, text }: LevelEntry): boolean {
  const head = text === undefined && /\.json$/i.test(file) && existsSync(file) ? readHead(file) : '';
  return [REPLAY_FORMAT, GAME_REPLAY_FORMAT].some((format) => head.includes(`"${format}"`));
}

async function open(entry: LevelEntry, options: ReadOptions, disk: FileStore): Promise<ViewedLevel> {
  if (!isReplay(entry)) return viewLevel(new LevelOpener(options, disk), entry, disk.read);
  const inGame = await viewGameReplay(decodeText(disk.read(entry.file), entry.file), entry.file);
  if (inGame) return inGame;
  const { saved, origin, level, profile } = await openReplay(entry.file, disk.read);
  return {
    file: entry.file,
    level,
    profile,
    replay: playedInputs(saved, level, profile),
    ...readArt(origin.level, disk.read),
  };
}

/** Reads a level or a replay as the other commands do. `files` are all that a change to it could come from. */
export async function readViewed(
  entry: LevelEntry,
  options: ReadOptions,
): Promise<{ level: SiteLevel; files: string[] }> {
  const files = new Set<string>();
  const level = await open(entry, options, notingDisk(files)).then(
    (opened) => ({ opened }),
    (error) => ({ error: explain(error, entry.file).message }),
  );
  return { level, files: [...files] };
}
