// `foothold route` on a small level as a process, against a Node that does nothing.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildToday, inTurn } from './support/processes.js';
import { atMost } from './support/timing.js';

const LEVEL = ['', '', '........o', 'S......===.....^....G', '#####..###..#########'].map((row) => row || '.');
const ROUNDS = 15;

export async function run(): Promise<boolean> {
  const folder = mkdtempSync(join(tmpdir(), 'foothold-'));
  try {
    const level = join(folder, 'small.txt');
    writeFileSync(level, LEVEL.join('\n'));
    const [idle, route] = inTurn(ROUNDS, ['-e', '0'], [buildToday(), 'route', level, '--no-config']);
    console.log(`       route ${route.toFixed(0)} ms, node -e 0 ${idle.toFixed(0)} ms`);
    return atMost('route on a small level, as a process', route / idle, 3, 'idle Nodes');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
