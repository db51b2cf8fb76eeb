import { dirname, relative } from 'node:path';
import { Status } from '../../batch/job.js';
import { writeLevel } from '../../formats/native/write-level.js';
import { LevelOpener, type LevelOptions, ownProfileOf } from '../../formats/open/level-opener.js';
import { isBuiltInProfile } from '../../formats/profile/load-profile.js';
import { InputError } from '../../level/input-error.js';
import { DISK, withSlashes } from '../../node/disk.js';
import { plainText } from '../../report/escape.js';
import { print, say } from '../output.js';
import { writeNew } from '../write-new.js';

export async function convert(file: string, options: LevelOptions & { readonly out?: string }): Promise<Status> {
  const { out } = options;
  const opener = new LevelOpener(options, DISK);
  if ((await opener.levelsIn({ file }, false)).length > 1)
    throw new InputError('convert writes one level. Name it with --level NAME.', { file });
  const { level, notes } = await opener.read({ file });
  for (const note of notes) say(note);

  // A profile's path starts from the level's file, which is now another.
  const own = ownProfileOf(level, file);
  const isPath = own !== undefined && out !== undefined && !isBuiltInProfile(own);
  const profile = isPath ? withSlashes(relative(dirname(out), own)).replace(/^[\w-]+$/, './$&') : level.profile;
  const text = writeLevel({ ...level, profile })
    .split('\n')
    .map(plainText)
    .join('\n');
  if (out === undefined) await print(text);
  else {
    writeNew(out, text, 'Write to another place, or delete it first.');
    say(`Wrote ${out}.`);
  }
  return Status.passed;
}
