import { existsSync } from 'node:fs';
import { decodeText } from '../formats/decode-text.js';
import { listed, nearestWord, quote } from '../formats/wording.js';
import { InputError } from '../level/input-error.js';
import { readFromDisk } from '../node/read-file.js';
import { builtInPersona, PERSONA_NAMES, type Persona } from '../playtest/persona.js';
import type { CheckOptions } from './options.js';

export interface PlaytestOptions extends CheckOptions {
  readonly persona: string;
  readonly runs: number;
  readonly seed: number;
  readonly lives?: number;
  readonly minWins?: number;
  readonly save?: readonly number[];
}

async function personaNamed(name: string): Promise<Persona> {
  const builtIn = builtInPersona(name);
  if (builtIn) return builtIn;
  if (/^[\w-]+$/.test(name) && !existsSync(name)) {
    const nearest = nearestWord(name, PERSONA_NAMES);
    const hint = nearest ? `Did you mean "${nearest}"?` : `Use a file, or one of: ${listed(PERSONA_NAMES, 9)}.`;
    throw new InputError(`${quote(name)} is not a persona. ${hint}`, { file: '--persona' });
  }
  const { readPersona } = await import('../playtest/read-persona.js');
  return readPersona(decodeText(readFromDisk(name), name), name);
}

/** The persona that the options ask for. Options that do not fit together are refused here. */
export async function personaOf(options: PlaytestOptions): Promise<Persona> {
  const { runs, lives, save: saved = [] } = options;
  const missing = saved.find((run) => run >= runs);
  if (missing !== undefined)
    throw new InputError(`There is no run ${missing}: they are numbered from 0 to ${runs - 1}.`, { file: '--save' });
  if (saved.length > 0 && options.out === undefined)
    throw new InputError('Name a folder for the replays with --out.', { file: '--save' });
  const named = await personaNamed(options.persona);
  return { ...named, lives: lives ?? named.lives };
}
