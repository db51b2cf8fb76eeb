// `foothold route --game` on the 50-tile level of examples/godot, in the real engine, which has no snapshots.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findGodot } from '../tests/support/debian.js';
import { atMost, fastestOf } from './support/timing.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const MOST_SECONDS = 60;

export async function run(): Promise<boolean> {
  const folder = mkdtempSync(join(tmpdir(), 'foothold-'));
  try {
    cpSync(join(ROOT, 'examples/godot'), folder, { recursive: true });
    cpSync(join(ROOT, 'adapters/godot3/foothold'), join(folder, 'addons/foothold'), { recursive: true });
    const game = `${findGodot()} --path "${folder}" --fixed-fps 60 -s addons/foothold/play.gd`;
    const met = ['hills', 'toll'].map((level) => {
      const words = ['--import', 'tsx', 'src/cli/main.ts', 'route', '--game', game, '--level', level, '--no-config'];
      let report = '';
      // It throws unless a route is found.
      const time = fastestOf(1, () => {
        report = execFileSync(process.execPath, words, { cwd: ROOT, encoding: 'utf8' });
      });
      console.log(`       ${/Played in the game.*/.exec(report)?.[0]}`);
      return atMost(`route through ${level} in Godot, as a process`, time / 1000, MOST_SECONDS, 's');
    });
    return met.every(Boolean);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
