import {
  closeSync,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../level/input-error.js';

/** The mark near the start of each kind of file that we write. Only a file with the same mark is replaced. */
const MARK = /foothold-(?:report|replay|map|page|journal|junit|playtest)"|^file,verdict,detail,/;
const HEAD_BYTES = 256;

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  ENOTDIR: 'A folder in this path is a file.',
  EEXIST: 'A folder in this path is a file.',
  EACCES: 'Permission is denied.',
  EPERM: 'Permission is denied.',
  EROFS: 'The disk is read-only.',
  ENOSPC: 'The disk is full.',
  ENAMETOOLONG: 'The name is too long.',
};

/** Runs `act`, and turns a refusal by the file system into an `InputError`. */
export function onDisk<Value>(file: string, verb: 'read' | 'written', act: () => Value): Value {
  try {
    return act();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!code || !syscall) throw error;
    throw new InputError(REASONS[code] ?? `It cannot be ${verb} (${code}).`, { file });
  }
}

export function readHead(path: string, length = HEAD_BYTES): string {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(length);
    return bytes.toString('utf8', 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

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

const unfinished = new Set<WholeFile>();
process.once('exit', () => {
  for (const file of unfinished) file.discard();
});

/** A file that appears under its name only once it is whole, and never in the place of a user's own. */
export class WholeFile {
  private readonly target: string;
  private readonly draft: string;
  private readonly descriptor: number;

  constructor(
    private readonly path: string,
    start: string,
  ) {
    assertReplaceable(path, start);
    this.target = statSync(path, { throwIfNoEntry: false }) ? realpathSync(path) : path;
    this.draft = join(dirname(this.target), `.${basename(this.target).slice(0, 60)}.${process.pid}.part`);
    this.descriptor = onDisk(path, 'written', () => {
      mkdirSync(dirname(this.draft), { recursive: true });
      return openSync(this.draft, 'w');
    });
    unfinished.add(this);
    this.append(start);
  }

  append(text: string): void {
    onDisk(this.path, 'written', () => writeFileSync(this.descriptor, text));
  }

  finish(): void {
    onDisk(this.path, 'written', () => {
      closeSync(this.descriptor);
      unfinished.delete(this);
      try {
        renameSync(this.draft, this.target);
      } finally {
        rmSync(this.draft, { force: true });
      }
    });
  }

  /** Does nothing once the file is finished. */
  discard(): void {
    if (!unfinished.delete(this)) return;
    closeSync(this.descriptor);
    rmSync(this.draft, { force: true });
  }
}

export function writeWhole(path: string, content: string): void {
  new WholeFile(path, content).finish();
}
