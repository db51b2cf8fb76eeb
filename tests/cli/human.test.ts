import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { gapRows } from '../batch/gap-levels.js';
import { foothold, inFolder } from './workbench.js';

const game = `"${process.execPath}" "${fileURLToPath(new URL('../games/comet.mjs', import.meta.url))}"`;
const shortestOf = ({ targets: [goal] }) => Math.min(...goal.inputs.map(({ ticks }) => ticks));

describe('route --human', () => {
  it('saves a replay with no short input, and a page opens on such a route', async () => {
    inFolder({ 'a.txt': gapRows(4).join('\n') });
    const report = JSON.parse((await foothold('route', 'a.txt', '--human', '--json', '--out', 'a.json')).stdout);
    expect(shortestOf(report)).toBeGreaterThanOrEqual(4);
    expect(report.human).toEqual({ found: true, ticks: report.targets[0].ticks, window: 7 });
    expect((await foothold('replay', 'a.json')).status).toBe(0);
    await foothold('check', 'a.txt', '--out', 'out');
    expect(readFileSync('out/index.html', 'utf8')).toContain('"replays":[{"title":"To the goal, as a person would"');
  });

  it('does not hide a tight jump by hopping to the very edge and setting off from rest', async () => {
    inFolder({
      'a.txt': '.\n.\nS..^^..^^^..^^^^...G\n####################',
      'b.txt': '.\n.\n.\n.\nS..............G.\n#####......######',
    });
    expect((await foothold('check', 'a.txt')).stdout).toContain('a window of 4 ticks');
    expect((await foothold('route', 'a.txt', '--human')).stdout).toContain('No window is under 4 ticks');
    expect((await foothold('route', 'b.txt', '--human')).status).toBe(1);
  });

  it('fails where only a machine gets through, names the place, and saves nothing', async () => {
    inFolder({ 'a.txt': gapRows(6).join('\n') });
    const ran = await foothold('route', 'a.txt', '--human', '--effort', 'quick', '--out', 'a.json');
    expect([ran.status, existsSync('a.json')]).toEqual([1, false]);
    expect(ran.stdout).toMatch(/REACHABLE.*The hard spot is from \[[23], 4\] to \[[89], 4\]/s);
  });

  it('works in a game', async () => {
    inFolder();
    const report = JSON.parse((await foothold('route', '--game', game, '--human', '--json', '--out', 'a.json')).stdout);
    expect([report.provedIn, report.human.found, shortestOf(report) >= 4]).toEqual(['game', true, true]);
    expect((await foothold('replay', 'a.json', '--game', game)).status).toBe(0);
  });

  it("opens a game's page on such a route, and leaves the verdict's own as it is", async () => {
    inFolder();
    const run = async (...words: string[]) =>
      (await foothold('check', '--game', game, '--level', 'steps', ...words)).stdout.split('\n\n');
    const [plain, paged] = [await run(), await run('--out', 'out')];
    // The headline and the terminal's map are of the goal's own route.
    expect([paged[0], paged.at(-1)]).toEqual([plain[0], plain.at(-1)]);
    expect([plain[1]?.includes('Human'), paged[1]?.includes('Human')]).toEqual([false, true]);
    expect(readFileSync('out/index.html', 'utf8')).toContain('"replays":[{"title":"To the goal, as a person would"');
  });
});
