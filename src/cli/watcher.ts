import { statOf } from './find-levels.js';

/** Between two looks: at least so many milliseconds, and as long as so many looks take. */
const PAUSE = { least: 80, looks: 20 };

function stampOf(file: string): string {
  const stats = statOf(file);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

/**
 * Tells which level has been saved, by its number. It looks at the files again and again, since the system's notices
 * end when a file or its folder is replaced, as a change of branch does, and do not begin for one that is not there yet.
 */
export class Watcher {
  /** Each file as it was last seen, and the levels that are made from it. */
  private readonly files = new Map<string, { stamp: string; readonly users: Set<number> }>();
  /** The levels that have changed since the last look, and before it. */
  private changed = new Set<number>();
  private unsettled = new Set<number>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly onSave: (level: number) => void) {}

  /** Adds to the files of a level, by their whole paths. None is given up, as a broken save names fewer than it needs. */
  watch(level: number, files: Iterable<string>): void {
    this.timer ??= setTimeout(() => this.look(), PAUSE.least);
    for (const file of files) {
      const seen = this.files.get(file) ?? { stamp: stampOf(file), users: new Set() };
      seen.users.add(level);
      this.files.set(file, seen);
    }
  }

  noteChange(level: number): void {
    this.changed.add(level);
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private look(): void {
    const began = performance.now();
    for (const [file, seen] of this.files) {
      const stamp = stampOf(file);
      if (stamp !== seen.stamp) for (const level of seen.users) this.noteChange(level);
      seen.stamp = stamp;
    }
    this.timer = setTimeout(() => this.look(), Math.max(PAUSE.least, PAUSE.looks * (performance.now() - began)));
    // Editors save in several steps, and several files at once. A save is over when a look finds nothing new.
    const saved = [...this.unsettled].filter((level) => !this.changed.has(level));
    [this.unsettled, this.changed] = [this.changed, new Set()];
    for (const level of saved) this.onSave(level);
  }
}
