import { dirname, join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { type ConfigFile, Description } from '../../analysis/explain/description.js';
import { explain as explainLevels } from '../../analysis/explain/explain.js';
import { Status } from '../../batch/job.js';
import { CONFIG_NAME, type LevelEntry, LevelOpener } from '../../formats/open/level-opener.js';
import { labelOf } from '../../formats/replay/replay-file.js';
import { counted, listed } from '../../formats/wording.js';
import { InputError } from '../../level/input-error.js';
import { thingsOf } from '../../level/level.js';
import { DISK, isInside } from '../../node/disk.js';
import { onDisk } from '../../node/read-file.js';
import { jsonLine } from '../../report/escape.js';
import { explainedJson, explainedText } from '../../report/explanation.js';
import { findLevels } from '../find-levels.js';
import type { CheckOptions } from '../options.js';
import { print, say, terminalOf } from '../output.js';
import { writeNew } from '../write-new.js';

interface Options extends CheckOptions {
  readonly write?: boolean;
  readonly choose?: number;
}

/** The config that the levels share, or the place for a new one: the nearest folder that holds them all. */
function configOf(entries: readonly LevelEntry[], { config }: Options): ConfigFile {
  const found = new Map(
    entries.map((entry) => config ?? DISK.findConfig(entry)).map((file) => [file && resolve(file), file]),
  );
  const [file] = found.values();
  if (found.size > 1) {
    const configs = listed([...found.values()].map((each) => each || 'none'));
    throw new InputError(
      `These levels have different configs: ${configs}. Explain one game's at a time, or give --config.`,
    );
  }
  if (file) return { file, isNew: false };
  let folder = dirname(entries[0]?.file ?? '.');
  const holdsAll = () =>
    entries.every((entry) => isInside(folder, entry.file)) || resolve(folder) === resolve(folder, '..');
  while (!holdsAll()) folder = join(folder, '..');
  return { file: join(folder, CONFIG_NAME), isNew: true };
}

export async function explain(names: readonly string[], options: Options): Promise<Status> {
  const opener = new LevelOpener(options, DISK);
  const entries: LevelEntry[] = [];
  for await (const entry of (await findLevels(names, opener, true, say)).entries) {
    if ('error' in entry) throw entry.error;
    // A fault is named here in the user's own files, before any is amended.
    if (thingsOf((await opener.open(entry)).level, 'goal').length > 0) entries.push(entry);
    else say(`${labelOf(entry)} has no goal, so it is passed over.`);
  }
  if (entries.length === 0)
    throw new InputError('No level has a goal. Name one with --goal COL,ROW, left, right or top.');

  const config = configOf(entries, options);
  const explained = await explainLevels(await new Description(entries, config, options, DISK).open(), options.effort);
  const { explanations, verdicts } = explained;
  const labels = entries.map(labelOf);
  await print(
    options.json ? jsonLine(explainedJson(labels, explained)) : explainedText(labels, explained, terminalOf()),
  );
  if (explanations.length === 0)
    return verdicts.every((verdict) => verdict === 'reachable') ? Status.passed : Status.failed;

  const chosen = explanations[(options.choose ?? 1) - 1];
  if (!options.write) say(`--write saves the first in ${config.file}, or the one that --choose N names.`);
  else if (!chosen)
    throw new InputError(
      `--choose ${options.choose}: the list has only ${counted(explanations.length, 'explanation')}.`,
    );
  else {
    if (config.isNew) writeNew(config.file, chosen.config, 'Leave out --no-config to amend it.');
    else onDisk(config.file, 'written', () => writeFileAtomic.sync(config.file, chosen.config));
    say(`Saved in ${config.file}: ${chosen.summary}.`);
  }
  return explanations[0]?.routes.every(Boolean) ? Status.passed : Status.failed;
}
