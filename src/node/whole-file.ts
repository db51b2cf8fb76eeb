import { accessSync, constants, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../level/input-error.js';
import { HEAD_BYTES, onDisk, readHead } from './read-file.js';

/** The mark near the start of each kind of file that we write. Only a file with the same mark is replaced. */
const MARK = /foothold-(?:report|replay|game-replay|map|page|journal|junit|playtest)"|^file,verdict,detail,/;

/** Throws unless `path` is free, empty, or an earlier file of the kind that starts like `start`. */
export function assertReplaceable(path: string, start: string): void {
  const stats = onDisk(path, 'written', () => statSync(path, { throwIfNoEntry: false }));
  if (!stats || (stats.isFile() && stats.size === 0)) return;
  if (!stats.isFile())
    throw new InputError(`This is ${stats.isDirectory() ? 'a folder' : 'not a plain file'}. Name a file.`, {
      file: path,
    });
  const mark = MARK.exec(start.slice(0, HEAD_BYTES))?.[0];
  if (mark && MARK.exec(onDisk(path, 'read', () => readHead(path)))?.[0] === mark) return;
  throw new InputError('This file is no earlier output of the same kind, so it is kept. Write to another place.', {
    file: path,
  });
}

/** The same, and makes its folder, which must take new files. */
export function prepareToWrite(path: string, start: string): void {
  assertReplaceable(path, start);
  onDisk(path, 'written', () => {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
  });
}

/** Told the path of a file's draft, which stays behind if the process is killed before it is whole. */
export type OnDraft = (draft: string) => void;

/** Writes a file that appears under its name only once it is whole, and never in the place of a user's own. */
export function writeWhole(path: string, content: string, onDraft?: OnDraft): void {
  prepareToWrite(path, content);
  // The draft is filled here, since the library would take a write that a full disk cut short for a whole one.
  const tmpfileCreated = (draft: string) => {
    onDraft?.(draft);
    writeFileSync(draft, content);
  };
  onDisk(path, 'written', () => writeFileAtomic.sync(path, '', { fsync: false, tmpfileCreated }));
}
