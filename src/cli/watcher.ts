import { once } from 'node:events';
import { dirname } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';

/** Editors save in several steps, and several files at once. A save is over after this many quiet milliseconds. */
const QUIET = 120;

/** Tells which level has been saved, by its number. */
export class Watcher {
  /** The levels that are made from each file. */
  private readonly users = new Map<string, Set<number>>();
  private readonly folders = new Map<string, { readonly watcher: FSWatcher; readonly ready: Promise<unknown> }>();
  private readonly timers = new Map<number, NodeJS.Timeout>();

  constructor(private readonly onSave: (level: number) => void) {}

  /** Adds to the files of a level, by their whole paths. None is given up, as a broken save names fewer than it needs. */
  async watch(level: number, files: readonly string[]): Promise<void> {
    const added = files.filter((file) => !this.users.has(file));
    for (const file of files) this.users.set(file, (this.users.get(file) ?? new Set()).add(level));
    await Promise.all([...new Set(added.map((file) => dirname(file)))].map((folder) => this.watchFolder(folder)));
  }

  noteChange(level: number): void {
    clearTimeout(this.timers.get(level));
    this.timers.set(
      level,
      setTimeout(() => this.onSave(level), QUIET),
    );
  }

  async close(): Promise<void> {
    for (const timer of this.timers.values()) clearTimeout(timer);
    await Promise.all([...this.folders.values()].map(({ watcher }) => watcher.close()));
  }

  /** The folder is watched, not the file, which an editor may replace or not have made yet. */
  private async watchFolder(folder: string): Promise<void> {
    const ignored = (path: string) => path !== folder && !this.users.has(path);
    const watcher = watch(folder, { depth: 0, ignoreInitial: true, ignored })
      .on('all', (_event, path) => {
        for (const level of this.users.get(path) ?? []) this.noteChange(level);
      })
      // A folder that cannot be watched only means that its files do not reload.
      .on('error', () => {});
    const earlier = this.folders.get(folder);
    const ready = once(watcher, 'ready').catch(() => {});
    this.folders.set(folder, { watcher, ready });
    await Promise.all([ready, earlier?.ready]);
    await earlier?.watcher.close();
  }
}
