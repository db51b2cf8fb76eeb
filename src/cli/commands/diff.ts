import { check } from '../../analysis/check.js';
import { type Change, diffResults } from '../../analysis/diff.js';
import { fails } from '../../analysis/result.js';
import { Status } from '../../batch/job.js';
import { type FileStore, LevelOpener, type OpenedLevel } from '../../formats/open/level-opener.js';
import { labelOf } from '../../formats/replay/replay-file.js';
import { InputError } from '../../level/input-error.js';
import { DISK } from '../../node/disk.js';
import { jsonLine } from '../../report/escape.js';
import { diffText, type Side } from '../../report/terminal-diff.js';
import type { CheckFlags } from '../options.js';
import { print, terminalOf } from '../output.js';

interface DiffFlags extends CheckFlags {
  /** The level, where the two arguments are profiles. */
  readonly on?: string;
}

/** The old level is often a copy somewhere else, so both are read with the new one's config. */
function diskAround(file: string): FileStore {
  return {
    read: DISK.read,
    findConfig: () => DISK.findConfig({ file }),
    pathInConfig: (config) => DISK.pathInConfig(config, file),
  };
}

/** Of a project, each level of the new one is compared with the old one's of the same name. */
export async function diff(before: string, after: string, options: DiffFlags): Promise<Status> {
  const { on, effort, failOn } = options;
  if (on !== undefined && options.profile !== undefined)
    throw new InputError('With --on, the two arguments are the profiles, so leave out --profile.');
  const disk = diskAround(on ?? after);
  const openerOf = (name: string) => new LevelOpener(on === undefined ? options : { ...options, profile: name }, disk);
  const [oldOpener, newOpener] = [openerOf(before), openerOf(after)];
  const entries = await newOpener.levelsIn({ file: on ?? after }, true);
  const oldNames = await oldOpener.namesIn({ file: on ?? before });

  let status: Status = Status.passed;
  for (const entry of entries) {
    const { levelName } = entry;
    const sideOf = (file: string, { level, profile, demands: { sections } }: OpenedLevel): Side => ({
      name: labelOf({ file, levelName }),
      result: check(level, profile, { effort, fixes: false, sections }),
    });
    const isNew = levelName !== undefined && !oldNames.includes(levelName);
    const was = isNew ? undefined : sideOf(before, await oldOpener.open({ ...entry, file: on ?? before }));
    const fresh = sideOf(after, await newOpener.open(entry));
    const changes = was ? diffResults(was.result, fresh.result) : changesOfNew(fresh);
    const json = { format: 'foothold-diff', version: 1, old: was && sideJson(was), new: sideJson(fresh), changes };
    const text = () => diffText(was, fresh, changes, terminalOf()) + (entries.length > 1 ? '\n' : '');
    await print(options.json ? jsonLine(json) : text());
    if (changes.some(({ severity }) => fails(severity, failOn))) status = Status.failed;
  }
  return status;
}

const sideJson = ({ name, result }: Side) => ({ name, verdict: result.verdict, hardest: result.difficulty?.hardest });

/** All that is wrong with a level that was added is new. */
function changesOfNew({ result }: Side): Change[] {
  return result.findings.map(({ severity, cells, message }) => ({ kind: 'new-finding', severity, cells, message }));
}
