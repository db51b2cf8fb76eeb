import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { runCommand } from '../../src/cli/usage/program.js';

export const LEVELS = {
  easy: '............\n............\n............\n............\nS..o.......G\n#####..#####\n',
  walledIn: '..#..\n..#..\n..#..\n..#..\n..#..\nS.#.G\n#####\n',
  bad: 'S.Ω.G\n#####\n',
};

export interface Ran {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Makes a folder with these files the present directory, until the test ends. */
export function inFolder(files: Readonly<Record<string, string>> = {}): string {
  const [before, folder] = [process.cwd(), realpathSync(mkdtempSync(join(tmpdir(), 'foothold-')))];
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  process.chdir(folder);
  onTestFinished(() => {
    process.chdir(before);
    rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}

/** Runs a command line in this process, as if its output were piped. */
export async function foothold(...words: string[]): Promise<Ran> {
  const written = { stdout: '', stderr: '' };
  const spies = (['stdout', 'stderr'] as const).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => {
      written[name] += text;
      return true;
    }),
  );
  vi.stubEnv('FORCE_COLOR', '0');
  vi.stubEnv('COLUMNS', '200');
  try {
    return { status: await runCommand(words), ...written };
  } finally {
    for (const spy of spies) spy.mockRestore();
    vi.unstubAllEnvs();
  }
}

export function jsonLines(text: string) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** What Node is given to run the command line. */
export const PROGRAM = [
  '--import',
  pathToFileURL(inProject('node_modules/tsx/dist/loader.mjs')).href,
  inProject('src/cli/main.ts'),
];

/** A command line as a process of its own, which is killed when the test ends. */
export class Started {
  readonly child: ChildProcessWithoutNullStreams;
  readonly ended: Promise<Ran>;
  readonly written = { stdout: '', stderr: '' };

  constructor(words: readonly string[], cwd = process.cwd()) {
    this.child = spawn(process.execPath, [...PROGRAM, ...words], { cwd });
    for (const name of ['stdout', 'stderr'] as const)
      this.child[name].setEncoding('utf8').on('data', (text) => {
        this.written[name] += text;
      });
    this.ended = once(this.child, 'close').then(([status]) => ({ status, ...this.written }));
    onTestFinished(() => void this.child.kill('SIGKILL'));
  }

  /** Waits until a stream has said something, and gives the match. */
  async says(name: 'stdout' | 'stderr', pattern: RegExp): Promise<RegExpExecArray> {
    for (let hasEnded = false; ; ) {
      const match = pattern.exec(this.written[name]);
      if (match) return match;
      if (hasEnded) throw new Error(`The process ended without saying ${pattern}: ${this.written.stderr}`);
      hasEnded = await Promise.race([once(this.child[name], 'data').then(() => false), this.ended.then(() => true)]);
    }
  }
}
