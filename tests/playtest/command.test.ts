import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { personaSchema } from '../../src/playtest/read-persona.js';
import { gapLevels } from '../batch/gap-levels.js';
import { foothold, inFolder, jsonLines } from '../cli/workbench.js';

const HARD = ['playtest', 'levels/gap-6.txt', '--persona', 'novice'];

describe('foothold playtest', () => {
  it('leads with the wins, and names the deadly move', async () => {
    inFolder(gapLevels(6));
    const { status, stdout } = await foothold(...HARD, '--runs', '20');
    expect(status).toBe(0);
    expect(stdout).toMatch(/^\d+ of 20 runs won: \d+% \(\d+% to \d+% at 95% confidence\)\./);
    expect(stdout).toMatch(/jump from \[2, 4\] to \[\d+, 4\]/);
  });

  it('gives the same result shared out over threads as whole, and in a batch', async () => {
    inFolder(gapLevels(6));
    const words = [...HARD, '--runs', '27', '--seed', '9', '--json'];
    const shared = await foothold(...words, '--jobs', '2');
    const batch = await foothold(...words, 'levels/gap-2.txt', '--jobs', '1', '--csv', 'all.csv');
    expect(JSON.parse(shared.stdout)).toMatchObject({ persona: 'novice', runs: 27, wins: expect.any(Number) });
    expect(jsonLines(batch.stdout)[0]).toEqual(JSON.parse(shared.stdout));
    expect(readFileSync('all.csv', 'utf8')).toMatch(/^file,verdict,detail,runs,wins,.*\n.*,27,/);
  });

  it('saves any run as a replay that plays to the same end, deaths and all', async () => {
    inFolder(gapLevels(6));
    const all = Array.from({ length: 12 }, (_, run) => run).join();
    const words = [...HARD, '--runs', '12', '--lives', '2', '--json', '--out', 'out', '--save', all];
    const { each } = JSON.parse((await foothold(...words)).stdout);
    const kinds = new Set();
    for (const { replay, ticks, outcome, deaths } of each) {
      kinds.add(`${outcome} ${deaths}`);
      expect(JSON.parse((await foothold('replay', replay, '--json')).stdout)).toMatchObject({ reached: true, ticks });
    }
    expect(kinds).toEqual(new Set(['won 0', 'won 1', 'died 2']));
    expect(readdirSync('out/gap-6')).toEqual(expect.arrayContaining(['heat.svg', 'playtest.json']));
    expect((await foothold(...words)).status).toBe(0);
  });

  it('fails below --min-wins, and where there is no route', async () => {
    inFolder(gapLevels(8));
    expect((await foothold(...HARD, '--runs', '20', '--lives', '1', '--min-wins', '99')).status).toBe(1);
    const none = await foothold('playtest', 'levels/gap-8.txt', '--runs', '2', '--effort', 'quick');
    expect(none).toMatchObject({ status: 1, stdout: expect.stringContaining('No route to a goal was found') });
  });

  it("takes a user's persona", async () => {
    inFolder({ ...gapLevels(6), 'robot.persona.json': '{"extends": "expert", "timingError": 0} // never slips' });
    const { stdout } = await foothold(...HARD, '--persona', 'robot.persona.json', '--runs', '5', '--json');
    expect(JSON.parse(stdout)).toMatchObject({ persona: 'robot', wins: 5, limits: { patience: 120 } });
  });

  it.each([
    [['--persona', 'novise'], '--persona: "novise" is not a persona. Did you mean "novice"?'],
    [['--persona', 'typo.json'], 'typo.json:1:2: "live" is not a known key. Did you mean "lives"?'],
    [['--persona', 'millis.json'], 'timingError is 80, but must be at most 0.5.'],
    [['--persona', 'newer.json'], 'This is version 2 of its format'],
    [['--runs', '0'], 'Give a whole number from 1 to 100000.'],
    [['--save', '3'], '--save: Name a folder for the replays with --out.'],
    [['--save', '100', '--out', 'out'], 'There is no run 100'],
  ])('refuses %j', async (words, message) => {
    const personas = {
      'typo.json': '{"live": 2}',
      'millis.json': '{"timingError": 80}',
      'newer.json': '{"version": 2}',
    };
    inFolder({ ...gapLevels(6), ...personas });
    expect(await foothold(...HARD, ...words)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  it('names the level that has no goal', async () => {
    inFolder({ 'a.txt': 'S..\n###' });
    const { status, stderr } = await foothold('playtest', 'a.txt', '--runs', '20');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^a\.txt: A playtest needs a goal[^\n]*\n$/)]);
  });
});

it('the schema of personas is current (after a change: npx vitest run tests/playtest -u)', async () => {
  const json = {
    ...z.toJSONSchema(personaSchema, { target: 'draft-7' }),
    allowComments: true,
    allowTrailingCommas: true,
  };
  await expect(`${JSON.stringify(json, null, 2)}\n`).toMatchFileSnapshot('../../schemas/persona.schema.json');
});
