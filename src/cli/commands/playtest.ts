import { existsSync } from 'node:fs';
import type { Status } from '../../batch/job.js';
import { playInSlices } from '../../batch/playtest-slices.js';
import { decodeText } from '../../formats/decode-text.js';
import { listed, nearestWord, quote } from '../../formats/wording.js';
import { InputError } from '../../level/input-error.js';
import { readFromDisk } from '../../node/read-file.js';
import { builtInPersona, PERSONA_NAMES, type Persona } from '../../playtest/persona.js';
import { PLAYTEST_FIGURES } from '../../report/playtest-json.js';
import type { CheckOptions } from '../options.js';
import { runLevels } from '../run-levels.js';

interface PlaytestOptions extends CheckOptions {
  readonly persona: string;
  readonly runs: number;
  readonly seed: number;
  readonly lives?: number;
  readonly minWins?: number;
  readonly save?: readonly number[];
}

/** A thread is worth starting for about this many runs. */
const RUNS_PER_THREAD = 25;

async function personaNamed(name: string): Promise<Persona> {
  const builtIn = builtInPersona(name);
  if (builtIn) return builtIn;
  if (/^[\w-]+$/.test(name) && !existsSync(name)) {
    const nearest = nearestWord(name, PERSONA_NAMES);
    const hint = nearest ? `Did you mean "${nearest}"?` : `Use a file, or one of: ${listed(PERSONA_NAMES, 9)}.`;
    throw new InputError(`${quote(name)} is not a persona. ${hint}`, { file: '--persona' });
  }
  const { readPersona } = await import('../../playtest/read-persona.js');
  return readPersona(decodeText(readFromDisk(name), name), name);
}

export async function playtest(levels: readonly string[], options: PlaytestOptions): Promise<Status> {
  const { runs, seed, effort, lives, minWins = 0, save: saved = [] } = options;
  const missing = saved.find((run) => run >= runs);
  if (missing !== undefined)
    throw new InputError(`There is no run ${missing}: they are numbered from 0 to ${runs - 1}.`, { file: '--save' });
  if (saved.length > 0 && options.out === undefined)
    throw new InputError('Name a folder for the replays with --out.', { file: '--save' });
  const named = await personaNamed(options.persona);
  const persona = { ...named, lives: lives ?? named.lives };
  return runLevels(levels, options, {
    jobOf: (common) => ({ ...common, task: 'playtest', persona, runs, seed, effort, saved, leastWins: minWins / 100 }),
    placeOf: (root, folder, isOnly) => ({ root, folder, main: isOnly ? 'index.html' : `${folder}/index.html` }),
    wholeProjects: true,
    hasPages: true,
    figures: PLAYTEST_FIGURES,
    parts: {
      count: runs,
      threads: Math.ceil(runs / RUNS_PER_THREAD),
      run: (job, runner, advance) => (job.task === 'playtest' ? playInSlices(job, runner, advance) : runner.run(job)),
    },
  });
}
