import { createHash } from 'node:crypto';
import { closeSync, ftruncateSync, openSync, readFileSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../level/input-error.js';
import { onDisk } from '../node/read-file.js';
import { prepareToWrite } from '../node/whole-file.js';
import { type Job, type Outcome, Status } from './job.js';
import { VERSION } from './version.js';

const HEADER = '{"format":"foothold-journal","version":1}\n';
const KEY = /^\{"key":"([0-9a-f]{32})"/;
const DRAFT = /^\{"draft":("(?:[^"\\]|\\["\\])*\.\d+")\}\n$/;
const NEWLINE = 10;

interface Entry {
  readonly key: string;
  readonly outcome: Omit<Outcome, 'files'>;
  /** The job's files, each with the hash that it was written with. */
  readonly written: readonly (readonly [path: string, hash: string])[];
}

const hashOf = (data: string | Uint8Array) => createHash('sha256').update(data).digest('hex').slice(0, 32);

/** A job's level, profile and options are all in its key, so an edit to any of them has it done again. */
const keyOf = (job: Job) => hashOf(VERSION + JSON.stringify(job));

/** The finished jobs of a batch, one JSON line each, so that an interrupted batch can go on where it stopped. */
export class Journal {
  private readonly descriptor: number;
  /** Where each earlier entry lies in the file. The entries themselves stay on disk. */
  private readonly earlier = new Map<string, readonly [offset: number, length: number]>();

  constructor(private readonly path: string) {
    prepareToWrite(path, HEADER);
    this.descriptor = onDisk(path, 'written', () => openSync(path, 'a+'));
    const [lastStart, end] = this.indexLines();
    if (end > 0 && this.read(0, HEADER.length) !== HEADER) {
      this.close();
      throw new InputError('This is a journal of another version of Foothold. Name a new file.', { file: path });
    }
    // A run that was killed may have left half a line.
    ftruncateSync(this.descriptor, end);
    if (end === 0) this.append(HEADER);
    // Or a draft. Files are written one at a time, so only the last line can name one.
    const draft = DRAFT.exec(this.read(lastStart, end - lastStart))?.[1];
    if (draft) onDisk(path, 'read', () => rmSync(JSON.parse(draft), { force: true }));
  }

  /** Notes a file that is being written, for the next run to remove if this one is killed. */
  readonly noteDraft = (draft: string): void => this.append(`${JSON.stringify({ draft: resolve(draft) })}\n`);

  /** The outcome of the same job in an earlier run, if its files are still as they were written. */
  find(job: Job): Outcome | undefined {
    const place = this.earlier.get(keyOf(job));
    if (!place) return undefined;
    try {
      const { outcome, written } = JSON.parse(this.read(...place)) as Entry;
      const isIntact = written.every(
        ([path, hash]) => hashOf(readFileSync(join(job.output?.root ?? '', path))) === hash,
      );
      return isIntact ? { ...outcome, files: [] } : undefined;
    } catch {
      // A damaged line or a missing file only means that the job is done again.
      return undefined;
    }
  }

  /** Call it once the outcome's files are written. Errors are left out, so that the next run tries again. */
  record(job: Job, { files, ...outcome }: Outcome): void {
    if (outcome.status > Status.failed) return;
    const entry: Entry = { key: keyOf(job), outcome, written: files.map((file) => [file.path, hashOf(file.content)]) };
    this.append(`${JSON.stringify(entry)}\n`);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private append(line: string): void {
    onDisk(this.path, 'written', () => writeFileSync(this.descriptor, line));
  }

  private read(offset: number, length: number): string {
    const bytes = Buffer.alloc(length);
    return bytes.toString('utf8', 0, readSync(this.descriptor, bytes, 0, length, offset));
  }

  /** Returns the start and the end of the last whole line. */
  private indexLines(): [number, number] {
    const buffer = Buffer.alloc(1 << 20);
    let [lastStart, lineStart] = [0, 0];
    for (let offset = 0; ; offset += buffer.length) {
      const chunk = buffer.subarray(0, readSync(this.descriptor, buffer, 0, buffer.length, offset));
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
        const key = KEY.exec(this.read(lineStart, 48))?.[1];
        if (key) this.earlier.set(key, [lineStart, offset + at - lineStart]);
        [lastStart, lineStart] = [lineStart, offset + at + 1];
      }
      if (chunk.length < buffer.length) return [lastStart, lineStart];
    }
  }
}
