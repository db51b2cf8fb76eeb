import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../level/input-error.js';
import { onDisk } from '../node/read-file.js';

/** Writes a file that people go on to edit, and so never in the place of another. `fix` says what to do then. */
export function writeNew(file: string, content: string, fix: string): void {
  onDisk(file, 'written', () => {
    if (lstatSync(file, { throwIfNoEntry: false }))
      throw new InputError(`This file exists, and is kept. ${fix}`, { file });
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: 'wx' });
  });
}
