import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { foothold, inFolder, jsonLines, Started } from '../cli/workbench.js';

const [HUNTERS, PORTER] = ['hunters', 'porter'].map(
  (name) => `"${process.execPath}" "${resolve(`tests/games/${name}.mjs`)}"`,
);
const STORED = resolve('tests/package/stored/v1/game-replay.json');

function isRunning(pid: string): boolean {
  try {
    // A process that has ended stays listed until someone waits for it.
    return (
      process.kill(Number(pid), 0) && !(existsSync('/proc') && /\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}
const pids = () => readFileSync('pids', 'utf8').trim().split('\n');
const noneIsLeft = () => vi.waitFor(() => expect(pids().filter(isRunning)).toEqual([]));

describe('--game', () => {
  it.each(['stdio', 'tcp', 'websocket --no-snapshots'])('saves a route on %s, which replays', async (channel) => {
    inFolder();
    const game = `${HUNTERS} --channel ${channel} --pids pids`;
    const found = await foothold('route', '--game', game, '--level', 'arena', '--json', '--out', 'win.json');
    const [{ provedIn, targets }] = jsonLines(found.stdout);
    expect([found.status, provedIn, targets[0].replay]).toEqual([0, 'game', 'win.json']);
    expect(targets[0].inputs.flatMap(({ buttons }) => buttons)).toContain('run');
    expect(readFileSync('win.json', 'utf8')).not.toContain('hunters');
    const [again] = jsonLines((await foothold('replay', 'win.json', '--game', game, '--json', '--trace')).stdout);
    expect([again.reached, again.ticks, again.trace.length]).toEqual([true, targets[0].ticks, targets[0].ticks + 1]);
    await noneIsLeft();
  });

  it('plays a stored replay, fails it in another level, and starts nothing without the option', async () => {
    expect((await foothold('replay', STORED, '--game', PORTER)).stdout).toMatch(/^REACHED The goal/);
    expect(await foothold('replay', STORED, '--game', PORTER, '--level', 'vent')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/has changed/),
    });
    expect(await foothold('replay', STORED)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--game COMMAND/),
    });
  });

  it('checks a level file that stands in for the tiles, and writes the page and the replays', async () => {
    inFolder({ 'pit.txt': `${'.'.repeat(20)}\n.S..........o.....G.\n##########.#########\n${'#'.repeat(20)}\n` });
    const game = `${PORTER} crate --no-map`;
    const { status, stdout } = await foothold('check', 'pit.txt', '--game', game, '--out', 'out', '--effort', 'quick');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/1 of 1 goal, 1 of 1 collectible/)]);
    expect(readFileSync('out/index.html', 'utf8')).toContain('"inGame"');
    expect((await foothold('replay', 'out/game/collectible-12-1.replay.json', '--game', game)).status).toBe(0);
  });

  it('tells a glide that clears a step from a dash, in the example', async () => {
    const [{ verdict, notes }] = jsonLines(
      (await foothold('route', '--game', 'node examples/own-game.mjs', '--json')).stdout,
    );
    expect([verdict, notes]).toEqual(['reachable', ['Found by trying: "umbrella" slows a fall.']]);
  });

  it('fits a profile that jumps as the game does', async () => {
    inFolder();
    const [fit] = jsonLines((await foothold('fit', '--game', HUNTERS, '--json')).stdout);
    // The game's seven ticks of rise and what is left of the last come to 66.5 pixels.
    expect(fit.jump.height * 16).toBeCloseTo(66.5, -0.6);
    expect([fit.isClose, readFileSync(fit.profile, 'utf8')]).toEqual([
      true,
      expect.stringContaining('"body.width": 8,'),
    ]);
  });

  it.each([
    [['route', '--game', 'x', '--queue', 'redis://127.0.0.1'], /never starts a program/],
    [['check', 'a.txt', 'b.txt', '--game', 'x'], /one level file/],
    [['check'], /missing required argument/],
    [['route', '--game', PORTER, '--level', 'laders'], /Did you mean "ladders"/],
  ])('refuses %j', async (words, message) => {
    expect(await foothold(...words)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});

describe('a bad game', () => {
  it.each([
    ['silent --after 0', /did not send its hello within/],
    ['hang', /did not send its answer to "step" within/],
    ['wrong-token', /the wrong "token"/],
    ['crash', /exited with status 7.*out of cheese/],
    ['rubbish', /is no state: "box" must be four numbers/],
    ['rubbish --channel tcp', /not a JSON object/],
    ['error', /the level caught fire/],
    ['endless-line', /a line of over 16 MB/],
    ['endless-line --channel websocket', /a line of over 16 MB/],
    ['unrepeatable', /does not repeat itself/],
  ])('that is %s gets a message with its log, and is ended', async (fault, message) => {
    inFolder();
    const patience = /silent|hang/.test(fault) ? ['--game-timeout', '4'] : [];
    const { status, stderr } = await foothold('route', '--game', `${HUNTERS} --bad ${fault} --pids pids`, ...patience);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(stderr).toMatch(/The end of its log: .*loading the level/);
    await noneIsLeft();
  });

  it('that cannot be started gets the words of the shell', async () => {
    expect((await foothold('route', '--game', 'no-such-game-here')).stderr).toMatch(
      /status 127 before its hello.*not found/,
    );
  });

  it('that ignores SIGTERM is gone after Ctrl-C, with its child', async () => {
    inFolder();
    const started = new Started([
      'route',
      '--game',
      `${PORTER} vent --bad stubborn --pids pids`,
      '--without',
      'bellows',
      '--effort',
      'deep',
    ]);
    writeFileSync('pids', '');
    await vi.waitFor(() => expect(pids().length).toBeGreaterThan(1), { timeout: 60_000 });
    started.child.kill('SIGINT');
    expect(await started.ended).toMatchObject({ status: 130, stdout: '' });
    await noneIsLeft();
  });
});
