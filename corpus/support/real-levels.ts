import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type LoadOptions, loadLevel } from '../../src/formats/open/load-level.js';
import type { Level } from '../../src/level/level.js';
import { readFromDisk } from '../../src/node/read-file.js';

export const CORPUS = fileURLToPath(new URL('../../../shared/corpus', import.meta.url));

/** The folders of `mario-ai` that hold generated levels, 20 each. */
export const GENERATORS = [
  'ge',
  'hopper',
  'notch',
  'notchParam',
  'notchParamRand',
  'ore',
  'patternCount',
  'patternOccur',
  'patternWeightCount',
];

type Options = Omit<LoadOptions, 'read'>;

export function realLevel(path: string, options: Options = {}): Level {
  const { level } = loadLevel(join(CORPUS, path), { ...options, read: readFromDisk });
  return { ...level, name: basename(path).replace(/\.\w+$/, '') };
}

/** The text levels of one folder of `mario-ai`, or those of `vglc/smb`, in the order of their numbers. */
export function marioLevels(folder: string, options: Options = {}): Level[] {
  const legend = folder.startsWith('vglc') ? 'vglc-smb' : 'mario-ai';
  return readdirSync(join(CORPUS, folder))
    .filter((file) => file.endsWith('.txt'))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((file) => realLevel(join(folder, file), { legend, ...options }));
}

export function planpathplat(): Level {
  const legend = fileURLToPath(new URL('../configs/planpathplat.legend.jsonc', import.meta.url));
  return realLevel('planpathplat/map.txt', { legend });
}
