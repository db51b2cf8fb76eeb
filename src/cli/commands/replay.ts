import { existsSync } from 'node:fs';
import { failureOf } from '../../batch/failure.js';
import { Status } from '../../batch/job.js';
import { decodeText } from '../../formats/decode-text.js';
import { isBuiltInProfile, loadProfile } from '../../formats/profile/load-profile.js';
import { type Played, playReplay } from '../../formats/replay/play-replay.js';
import { readReplay } from '../../formats/replay/read-replay.js';
import type { Replay, ReplayOrigin } from '../../formats/replay/replay-file.js';
import { InputError } from '../../level/input-error.js';
import type { Level } from '../../level/level.js';
import { readFromDisk } from '../../node/read-file.js';
import { jsonLine, plainText } from '../../report/escape.js';
import { replayText } from '../../report/replay-report.js';
import type { Profile } from '../../sim/profile/profile.js';
import { loadSource, ownProfileOf } from '../open-level.js';
import { complain, print, say, terminalOf } from '../output.js';
import { originOfReplay } from '../replay-paths.js';

interface Options {
  readonly json?: boolean;
  readonly trace?: boolean;
}

async function presentLevel({ level: source }: ReplayOrigin, file: string): Promise<Level> {
  if (source.text !== undefined || existsSync(source.file)) return (await loadSource(source)).level;
  const fix = 'Keep a replay where it was beside its level, or mend level.file in it.';
  throw new InputError(`Its level ${source.file} is not there. ${fix}`, { file });
}

function presentProfile(origin: ReplayOrigin, level: Level, saved: Replay): Profile {
  const own = origin.profile.levelsOwn && origin.level.text === undefined && ownProfileOf(level, origin.level.file);
  const from = own || origin.profile.from;
  if (isBuiltInProfile(from) || existsSync(from)) return loadProfile({ ...origin.profile, from }, readFromDisk);
  say(`The profile ${from} is not there, so the figures in the replay are used.`);
  return saved.profile;
}

function play(saved: Replay, level: Level, profile: Profile, levelFile: string): Played {
  try {
    return playReplay(saved, level, profile);
  } catch (error) {
    throw error instanceof InputError && !error.place.file ? new InputError(error.problem, { file: levelFile }) : error;
  }
}

/** A replay file, with its level and its profile as they are now. */
export async function openReplay(file: string) {
  const saved = readReplay(decodeText(readFromDisk(file), file), file);
  const origin = originOfReplay(file, saved.origin);
  const level = await presentLevel(origin, file);
  return { saved, origin, level, profile: presentProfile(origin, level, saved) };
}

async function replayOne(file: string, options: Options): Promise<Status> {
  const { saved, origin, level, profile } = await openReplay(file);
  const played = play(saved, level, profile, origin.level.file);

  const { reached, ticks, hurt, died, changed, target, trace } = played;
  for (const what of changed) {
    const name = what === 'level' ? origin.level.file : profile.name;
    say(`The ${what} ${name} has changed since this replay was recorded. It is played as it is now.`);
  }
  if (options.json) {
    const json = { file, reached, ticks, hurt, died, changed, level: { file: origin.level.file }, target };
    await print(jsonLine(options.trace ? { ...json, trace } : json));
  } else {
    await print(replayText({ saved, played, level, profile }, terminalOf()));
    if (options.trace)
      await print(`\ntick\tx\ty\n${trace.map((point, tick) => `${[tick, ...point].join('\t')}\n`).join('')}`);
  }
  return reached ? Status.passed : Status.failed;
}

/** Gives the worst status. Of several replays, a bad one is reported and the rest go on. */
export async function replay(files: readonly string[], options: Options): Promise<Status> {
  if (files.length === 1) return replayOne(files[0] as string, options);
  let worst: Status = Status.passed;
  for (const file of files) {
    if (!options.json) await print(`\n${plainText(file)}\n`);
    const status = await replayOne(file, options).catch(async (error: unknown) => {
      const failure = failureOf(file, error);
      complain(failure.summary.detail);
      if (options.json) await print(jsonLine(failure.json));
      return failure.status;
    });
    if (status > worst) worst = status;
  }
  return worst;
}
