import { dirname, join, relative } from 'node:path';
import { Status } from '../../batch/job.js';
import { fitProfile } from '../../fit/fit-profile.js';
import { describeFit, writeFittedProfile } from '../../fit/write-profile.js';
import { decodeText } from '../../formats/decode-text.js';
import { stemOf } from '../../formats/paths.js';
import { isBuiltInProfile, loadProfile } from '../../formats/profile/load-profile.js';
import { type RecordingOptions, readRecording } from '../../formats/recording/read-recording.js';
import type { Point } from '../../level/level.js';
import { withSlashes } from '../../node/disk.js';
import { readFromDisk } from '../../node/read-file.js';
import { jsonLine, plainText } from '../../report/escape.js';
import { measureReach } from '../../sim/reach.js';
import type { GameFlags } from '../options.js';
import { print } from '../output.js';
import { writeNew } from '../write-new.js';

interface FitOptions extends Pick<RecordingOptions, 'tileSize' | 'fps'>, GameFlags {
  readonly column?: RecordingOptions['columns'];
  readonly body?: Point;
  readonly profile?: string;
  readonly out?: string;
  readonly json?: boolean;
}

function fitLog(file: string, { tileSize, fps, column: columns, body, profile: from = 'basic' }: FitOptions) {
  const recording = readRecording(decodeText(readFromDisk(file), file), file, { tileSize, fps, columns });
  const [across, up] = recording.tileSize;
  const set = body ? [`body.width=${body[0] / across}`, `body.height=${body[1] / up}`] : [];
  return { recording, fit: fitProfile(recording, loadProfile({ from, set }, readFromDisk)) };
}

export async function fit(given: string | undefined, options: FitOptions): Promise<Status> {
  const { body, game, profile: from = 'basic' } = options;
  const { fit: fitted, recording } =
    game === undefined
      ? fitLog(given as string, options)
      : await (await import('../game/fit.js')).fitInGame(given, options, loadProfile({ from }, readFromDisk));
  const { file } = recording;
  const out = options.out ?? join(dirname(file), `${stemOf(file)}.profile.jsonc`);

  const isBuiltIn = isBuiltInProfile(from);
  const base = isBuiltIn ? from : withSlashes(relative(dirname(out), from)).replace(/^[\w-]+$/, './$&');
  const isBodyKnown = body !== undefined || game !== undefined || !isBuiltIn;
  const text = writeFittedProfile(fitted, recording, { extends: base, isBodyKnown });
  writeNew(out, text, 'Name another with --out, or delete it first.');

  const { profile, ...figures } = fitted;
  const { height, distance } = measureReach(profile);
  const report = { format: 'foothold-fit', version: 1, recording: file, profile: out, jump: { height, distance } };
  const next = `${isBodyKnown ? 'Run' : "Fill in the body's size, then run"}: foothold check LEVEL --profile ${out}`;
  const lines = [...describeFit(fitted, recording), `Wrote ${out}. ${next}`];
  await print(options.json ? jsonLine({ ...report, ...figures }) : `${lines.map(plainText).join('\n')}\n`);
  return Status.passed;
}
