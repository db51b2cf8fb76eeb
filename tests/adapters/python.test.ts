import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { foothold, inFolder, jsonLines } from '../cli/workbench.js';
import { findPygame } from '../support/debian.js';
import { Random } from '../support/random.js';

let python: string;
beforeAll(() => {
  python = findPygame();
});

async function start(saving) {
  const env = { ...process.env, PYTHONPATH: 'adapters/python', PYTHONHASHSEED: 'random', PYTHONDONTWRITEBYTECODE: '1' };
  const child = spawn(python, ['tests/adapters/environment.py', saving], { env });
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const game = { child, log: '', pids: new Set<number>(), closed: once(child, 'close') };
  child.stderr.on('data', (text) => (game.log += text));
  const next = async () => {
    const { value } = await lines.next();
    if (value === '') return next();
    const { pid, ...answer } = JSON.parse(value ?? '{"gone":true}');
    if (pid) game.pids.add(pid);
    return answer;
  };
  const ask = (request) => {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    return next();
  };
  return Object.assign(game, { hello: await next(), ask });
}

/** Plays from saved states at random, and gives each state with the steps that lead to it. */
async function wander(game, count) {
  const random = new Random(3);
  const found = [{ steps: [], state: await game.ask({ op: 'reset' }) }];
  await game.ask({ op: 'save', id: 0 });
  while (found.length < count) {
    const id = random.pick([...found.keys()].slice(-6));
    const step = { op: 'step', buttons: [random.pick(['right', 'right', 'jump'])], ticks: random.pick([2, 9]) };
    await game.ask({ op: 'restore', id });
    const state = await game.ask(step);
    await game.ask({ op: 'save', id: found.length });
    found.push({ steps: [...found[id].steps, step], state });
  }
  return found;
}

it.each(['fork', 'save'])('restores with %s to what a new process plays from the start', async (saving) => {
  const [game, plain] = await Promise.all([start(saving), start('none')]);
  expect([game.hello.snapshots, plain.hello.snapshots]).toEqual([true, false]);
  const found = await wander(game, 120);
  const more = { op: 'step', buttons: ['right'], ticks: 3, trace: true };
  for (const id of [119, 7, 60]) {
    await plain.ask({ op: 'reset' });
    const states = await Promise.all(found[id].steps.map(plain.ask));
    expect(states.at(-1)).toEqual(found[id].state);
    await game.ask({ op: 'restore', id });
    expect(await game.ask(more)).toEqual(await plain.ask(more));
  }
  await game.ask({ op: 'level', name: 'near' });
  expect(await game.ask({ op: 'restore', id: 7 })).toHaveProperty('error');
  expect(await game.ask({ ...more, ticks: 500 })).toMatchObject({ status: 'won' });
});

it.each(['closed', 'killed', 'crashed'])('leaves no fork behind when it is %s', async (how) => {
  const game = await start('fork');
  await wander(game, 25);
  expect(game.pids.size).toBeGreaterThan(5);
  if (how === 'closed') game.child.stdin.end();
  if (how === 'killed') game.child.kill('SIGKILL');
  if (how === 'crashed') await game.ask({ op: 'step', buttons: ['left', 'right', 'jump'], ticks: 1 });
  // Every fork holds the log's pipe, so it closes only when the last of them has gone.
  const [status] = await game.closed;
  expect(status).toBe({ closed: 0, killed: null, crashed: 1 }[how]);
  expect(game.log.includes('too many thumbs')).toBe(how === 'crashed');
});

it("gets a route through a pygame game's own loop, which replays", async () => {
  const root = process.cwd();
  inFolder();
  for (const folder of ['examples/pygame', 'adapters/python']) cpSync(join(root, folder), '.', { recursive: true });
  const game = ['--game', `${python} play.py`, '--json'];
  const routed = await foothold('route', ...game, '--out', 'door.json');
  expect(jsonLines(routed.stdout)).toMatchObject([{ verdict: 'reachable', provedIn: 'game' }]);
  expect(jsonLines((await foothold('replay', 'door.json', ...game)).stdout)).toMatchObject([{ reached: true }]);
});
