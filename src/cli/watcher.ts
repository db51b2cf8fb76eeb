import { statOf } from './find-levels.js';

/** The milliseconds between two looks at a file, and more for each file before it, so that thousands cost little. */
const PAUSE = { least: 80, each: 0.5 };
/** Editors save in several steps, and several files at once. A save is over after so many quiet milliseconds. */
const SETTLING = 2 * PAUSE.least;

/** Differs after any save. It is empty for a file that is not there. */
function stampOf(file: string): string {
  const stats = statOf(file);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

/**
 * Tells which level has been saved, by its number. It polls, since the system's notices end when a file or its folder
 * is replaced, as a change of branch does, and do not begin for one that is not there yet. Node's `watchFile` takes its first
 * look some time later, and misses a save that comes before it.
 */
export class Watcher {
  /** For each file, the levels that are made from it. */
  private readonly files = new Map<string, { readonly users: Set<number>; readonly poll: NodeJS.Timeout }>();
  private readonly timers = new Map<number, NodeJS.Timeout>();

  constructor(private readonly onSave: (level: number) => void) {}

  /** Adds to the files of a level, by their whole paths. None is given up, as a broken save names fewer than it needs. */
  watch(level: number, files: Iterable<string>): void {
    for (const file of files) {
      if (this.files.get(file)?.users.add(level)) continue;
      const users = new Set([level]);
      let stamp = stampOf(file);
      const look = (): void => {
        const before = stamp;
        stamp = stampOf(file);
        if (stamp !== before) for (const user of users) this.noteChange(user);
      };
      this.files.set(file, { users, poll: setInterval(look, Math.round(PAUSE.least + PAUSE.each * this.files.size)) });
    }
  }

  noteChange(level: number): void {
    clearTimeout(this.timers.get(level));
    this.timers.set(level, setTimeout(this.onSave, SETTLING, level));
  }

  close(): void {
    for (const { poll } of this.files.values()) clearInterval(poll);
    for (const timer of this.timers.values()) clearTimeout(timer);
  }
}
