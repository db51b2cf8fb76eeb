import { execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fastestOf, median } from './timing.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const RELEASE = '313d0b6';
const COMMAND = 'dist/cli/main.js';

// Node reads these certificates as it starts, which slows every process alike and so flatters a ratio.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

/** Builds today's code, and gives its command. */
export function buildToday(): string {
  execSync('npm run build', { cwd: ROOT, stdio: 'ignore' });
  return join(ROOT, COMMAND);
}

/** Builds the release from git, once, and gives its command. `FOOTHOLD_RELEASE` may name a folder where it is built. */
export function buildRelease(): string {
  if (process.env.FOOTHOLD_RELEASE) return join(process.env.FOOTHOLD_RELEASE, COMMAND);
  const folder = join(ROOT, 'node_modules', '.cache', `foothold-${RELEASE}`);
  const built = join(folder, 'built');
  if (!existsSync(built)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    execSync('tar -x', { cwd: folder, input: execSync(`git archive ${RELEASE}`, { cwd: ROOT, maxBuffer: 2 ** 28 }) });
    execSync('npm ci --ignore-scripts && npm run build', { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
    writeFileSync(built, '');
  }
  return join(folder, COMMAND);
}

/** What a new Node prints. The status 1 is a verdict on a level, and no failure. */
export function node(words: readonly string[]): string {
  const options = { cwd: tmpdir(), env, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, words, options);
  if (status !== 0 && !(status === 1 && stdout)) throw new Error(`node ${words.join(' ')} failed: ${stderr}`);
  return stdout;
}

/** The median milliseconds of two processes. They take turns, so that a busy spell slows both. */
export function inTurn(rounds: number, one: readonly string[], other: readonly string[]): [number, number] {
  const timeOf = (words: readonly string[]) => fastestOf(1, () => node(words));
  const times = Array.from({ length: rounds }, () => [timeOf(one), timeOf(other)] as const);
  return [median(times.map(([first]) => first)), median(times.map(([, second]) => second))];
}
