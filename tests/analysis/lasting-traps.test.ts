import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { mirrorLevel } from '../../src/level/mirror.js';
import { playInputs } from '../../src/sim/play.js';
import { foothold, inFolder } from '../cli/workbench.js';
import { checked, findingOf, kindsOf, levelOf, withThings } from './checking.js';

/** Checks a reported level by the command line, and plays every replay that it saves. */
async function reported(file, ...args) {
  inFolder({ [file]: readFileSync(new URL(`../cases/reported/${file}`, import.meta.url), 'utf8') });
  const { status, stdout } = await foothold('check', file, '--json', '--out', 'out', ...args);
  const report = JSON.parse(stdout);
  for (const { replay } of [...report.targets, ...report.findings])
    if (replay) expect((await foothold('replay', replay)).status).toBe(0);
  return { status, ...report, softlocks: report.findings.filter(({ kind }) => kind === 'softlock') };
}

describe('a target that needs a respawn', () => {
  it('is reachable, and says that the player died', async () => {
    const { targets } = await reported('respawn.txt');
    expect(targets.map(({ kind, verdict, died }) => [kind, verdict, died]).sort()).toEqual([
      ['checkpoint', 'reachable', undefined],
      ['goal', 'reachable', true],
    ]);
    expect(JSON.parse((await foothold('route', 'respawn.txt', '--json')).stdout).targets[0].died).toBe(true);
  });

  it('may need a key from a pit that only dying leaves', () => {
    const level = levelOf(
      '#######.....',
      'GD.S........',
      ...new Array(4).fill('######...###'),
      '######k.^###',
      '############',
    );
    for (const side of [level, mirrorLevel(level)]) {
      const { route, thing } = checked(side).targets.find(({ kind }) => kind === 'goal');
      expect(route.deaths).toBe(1);
      expect(playInputs(side, checked(side).profile, route.inputs, thing, 1).reached).toBe(true);
    }
  });
});

describe('a checkpoint', () => {
  it('over a pit is a proved softlock', async () => {
    const { status, verdict, softlocks } = await reported('checkpoint-pit.json');
    expect([status, verdict]).toEqual([1, 'reachable']);
    expect(softlocks).toMatchObject([
      { proved: true, cells: [[12, 1]], message: expect.stringContaining('checkpoint at [12, 1]') },
    ]);
  });

  it('in spikes is one too, but not one that can be steered from to safety', () => {
    const spiked = withThings(levelOf('.........', 'S..^^^..G', '#########'), {
      kind: 'checkpoint',
      box: [4, 1, 1, 4],
    });
    for (const level of [spiked, mirrorLevel(spiked)]) expect(findingOf(checked(level), 'softlock').proved).toBe(true);
    const high = withThings(levelOf('.........', '.........', 'S.......G', '###...###'), {
      kind: 'checkpoint',
      box: [4, 3, 1, 1],
    });
    expect(kindsOf(checked(high))).toEqual([]);
  });
});

describe('a stone that crumbles for good', () => {
  it('is named, and the winning route is not marked', async () => {
    const { softlocks } = await reported('crumble-gone.json');
    expect(softlocks).toMatchObject([{ proved: true, message: expect.stringContaining('stone at [13, 2]') }]);
    for (const [col] of softlocks[0].cells) expect(col).toSatisfy((at) => at >= 7 && at < 19);
  });

  const pit = levelOf('.S....................G.', '#####..............#####');
  const stones = (crumble, ...xs) =>
    withThings(pit, ...xs.map((x) => ({ kind: 'solid', box: [x, 0.5, 1, 0.5], crumble })));

  it('loses the game over a deadly pit too, since it is still gone after the respawn', () => {
    for (const level of [stones({ after: 0.5 }, 7, 10, 13, 16), mirrorLevel(stones({ after: 0.5 }, 9, 14))])
      expect(findingOf(checked(level), 'softlock')).toMatchObject({
        proved: true,
        message: expect.stringContaining('crumbled for good'),
      });
  });

  it('is no trap if it comes back, or if the way does not need it', () => {
    expect(kindsOf(checked(stones({ after: 0.5, back: 2 }, 9, 14)))).toEqual([]);
    const spare = withThings(levelOf('.S.......G.', '####...####'), {
      kind: 'solid',
      box: [5, 0, 1, 1],
      crumble: { after: 0.5 },
    });
    expect(kindsOf(checked(spare))).toEqual([]);
  });
});

describe('a switch that stops the ferry', () => {
  it('is named, and only it is marked', async () => {
    const { softlocks } = await reported('ferry-halted.json');
    expect(softlocks).toMatchObject([
      { proved: true, cells: [[41, 5]], message: expect.stringContaining('switch at [41, 5]') },
    ]);
  });
});

it('names a hidden block that seals the player in', () => {
  const well = levelOf('.S.......G.', '#####.#####', '####...####', '####...####', '###########');
  const sealed = withThings(well, { kind: 'solid', box: [5, 3, 1, 1], hidden: true });
  for (const level of [sealed, mirrorLevel(sealed)])
    expect(findingOf(checked(level), 'softlock')).toMatchObject({
      proved: true,
      message: expect.stringContaining('hidden block at [5, 1]'),
    });
  expect(kindsOf(checked(well))).toEqual([]);
});
