import { failureOf } from '../../batch/failure.js';
import { Status } from '../../batch/job.js';
import { LevelOpener, type LevelOptions } from '../../formats/open/level-opener.js';
import { labelOf } from '../../formats/replay/replay-file.js';
import { InputError } from '../../level/input-error.js';
import { DISK } from '../../node/disk.js';
import { writeWhole } from '../../node/whole-file.js';
import { drawSvgMap } from '../../report/drawing/svg-map.js';
import { jsonLine } from '../../report/escape.js';
import { inspectionJson, inspectionText } from '../../report/inspection.js';
import { findLevels } from '../find-levels.js';
import { complain, print, say, terminalOf } from '../output.js';

interface Options extends LevelOptions {
  readonly json?: boolean;
  readonly out?: string;
}

export async function inspect(names: readonly string[], options: Options): Promise<Status> {
  const opener = new LevelOpener(options, DISK);
  const { entries, isSingle } = await findLevels(names, opener, false, say);
  if (options.out !== undefined && !isSingle) throw new InputError('--out saves one picture, so give one level.');
  let worst: Status = Status.passed;
  for await (const entry of entries) {
    try {
      if ('error' in entry) throw entry.error;
      const loaded = await opener.read(entry, true);
      if (options.out !== undefined) writeWhole(options.out, drawSvgMap(loaded.level));
      if (options.json) await print(jsonLine(inspectionJson(entry.file, loaded)));
      else await print(inspectionText(labelOf(entry), loaded, terminalOf()) + (isSingle ? '' : '\n'));
    } catch (error) {
      const { status, summary, json } = failureOf(entry.file, error);
      complain(summary.detail);
      if (options.json) await print(jsonLine(json));
      if (status > worst) worst = status;
    }
  }
  return worst;
}
