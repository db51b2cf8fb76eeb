import { existsSync } from 'node:fs';
import { decodeText } from '../formats/decode-text.js';
import { loadSource, ownProfileOf } from '../formats/open/level-opener.js';
import { isBuiltInProfile, loadProfile } from '../formats/profile/load-profile.js';
import { readReplay } from '../formats/replay/read-replay.js';
import { InputError } from '../level/input-error.js';
import { readFromDisk } from '../node/read-file.js';
import { say } from './output.js';
import { originOfReplay } from './replay-paths.js';

/** A replay file, with its level and its profile as they are now. */
export async function openReplay(file: string, read = readFromDisk) {
  const saved = readReplay(decodeText(read(file), file), file);
  const origin = originOfReplay(file, saved.origin);
  const source = origin.level;
  if (source.text === undefined && !existsSync(source.file)) {
    const fix = 'Keep a replay where it was beside its level, or mend level.file in it.';
    throw new InputError(`Its level ${source.file} is not there. ${fix}`, { file });
  }
  const { level } = await loadSource(source, read);
  const own = origin.profile.levelsOwn && source.text === undefined && ownProfileOf(level, source.file);
  const from = own || origin.profile.from;
  const isThere = isBuiltInProfile(from) || existsSync(from);
  if (!isThere) say(`The profile ${from} is not there, so the figures in the replay are used.`);
  return { saved, origin, level, profile: isThere ? loadProfile({ ...origin.profile, from }, read) : saved.profile };
}
