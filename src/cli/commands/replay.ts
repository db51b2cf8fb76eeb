import { failureOf } from '../../batch/failure.js';
import { Status } from '../../batch/job.js';
import { type Played, playReplay } from '../../formats/replay/play-replay.js';
import type { Replay } from '../../formats/replay/replay-file.js';
import { InputError } from '../../level/input-error.js';
import type { Level } from '../../level/level.js';
import { jsonLine, plainText } from '../../report/escape.js';
import { replayText, traceText } from '../../report/replay-report.js';
import type { Profile } from '../../sim/profile/profile.js';
import { openReplay } from '../open-replay.js';
import type { GameFlags } from '../options.js';
import { complain, print, say, terminalOf } from '../output.js';

interface Options extends GameFlags {
  readonly json?: boolean;
  readonly trace?: boolean;
}

function play(saved: Replay, level: Level, profile: Profile, levelFile: string): Played {
  try {
    return playReplay(saved, level, profile);
  } catch (error) {
    throw error instanceof InputError && !error.place.file ? new InputError(error.problem, { file: levelFile }) : error;
  }
}

async function replayOne(file: string, options: Options): Promise<Status> {
  if (options.game !== undefined) return (await import('../game/replay.js')).replayInGame(file, options);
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
    if (options.trace) await print(traceText(trace));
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
