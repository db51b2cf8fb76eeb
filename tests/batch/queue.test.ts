import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { connectToRedis } from '../../src/batch/queue-connection.js';
import { foothold, inFolder, jsonLines, LEVELS, Started } from '../cli/workbench.js';
import { gapLevels } from './gap-levels.js';
import { findRedis, HOW_TO_INSTALL, startRedis } from './redis-server.js';

const PASSWORD = 'sesame-7';
const addressOf = (port: number, password = PASSWORD) => `redis://:${password}@127.0.0.1:${port}`;

const program = findRedis();
if (!program && process.env.CI) throw new Error(HOW_TO_INSTALL);
if (!program) console.warn(HOW_TO_INSTALL);

async function redisForTest(port?: number) {
  const server = await startRedis(program ?? '', PASSWORD, port);
  onTestFinished(() => server.stop());
  return server;
}

/** A worker in an empty folder, where it can see no level. */
function startWorker(port: number): Started {
  mkdirSync('elsewhere', { recursive: true });
  return new Started(['worker', '--queue', addressOf(port), '--jobs', '1', '--lease', '2'], 'elsewhere');
}

describe.skipIf(!program)('a batch on a queue', () => {
  it("gives each level's result once, equal to the local one, though a worker is killed in mid-job", async () => {
    inFolder({ ...gapLevels(8), 'levels/bad.txt': LEVELS.bad });
    const words = ['check', 'levels', '--json', '--out', 'out'];
    const { port } = await redisForTest();
    const batch = new Started([...words, '--queue', addressOf(port)]);
    await batch.says('stderr', /bad\.txt/);

    // The first job of a worker lasts while its thread loads the planner, which is long enough to kill it in.
    const doomed = startWorker(port);
    const [, file = ''] = await doomed.says('stderr', /began (.*)\n/);
    doomed.child.kill('SIGKILL');
    const workers = [startWorker(port), startWorker(port)];
    expect((await doomed.ended).stderr).not.toContain(`ended ${file}`);

    const queued = await batch.ended;
    const replay = readFileSync('out/gap-1/goal.replay.json', 'utf8');
    const local = await foothold(...words);
    expect(jsonLines(queued.stdout)).toHaveLength(9);
    expect([queued.status, queued.stdout]).toEqual([local.status, local.stdout]);
    expect(replay).toBe(readFileSync('out/gap-1/goal.replay.json', 'utf8'));
    expect(workers.some((worker) => worker.written.stderr.includes(`ended ${file}`))).toBe(true);

    for (const worker of workers) await worker.says('stderr', /Taking levels/);
    for (const worker of workers) worker.child.kill('SIGTERM');
    const logs = await Promise.all(workers.map((worker) => worker.ended));
    expect(logs.map((log) => log.status)).toEqual([0, 0]);
    expect([queued, ...logs].map((log) => log.stderr).join('')).not.toContain(PASSWORD);
  });

  it("shares a playtest's runs out over the workers, with the local result", async () => {
    inFolder(gapLevels(5));
    const words = ['playtest', 'levels/gap-5.txt', '--persona', 'novice', '--runs', '12', '--json', '--out', 'out'];
    const { port } = await redisForTest();
    const worker = startWorker(port);
    const queued = await foothold(...words, '--queue', addressOf(port));
    expect([queued.status, queued.stdout]).toEqual([0, (await foothold(...words)).stdout]);
    expect(worker.written.stderr.match(/began/g)?.length).toBeGreaterThan(2);
  });

  it('says that it waits for a worker, and outlasts a Redis that restarts empty', async () => {
    inFolder(gapLevels(2));
    const first = await redisForTest();
    const batch = new Started(['route', 'levels', '--json', '--queue', addressOf(first.port)]);
    await batch.says('stderr', /Waiting for a worker/);
    await first.stop();
    await redisForTest(first.port);
    startWorker(first.port);
    const { status, stdout } = await batch.ended;
    expect([status, jsonLines(stdout).map((report) => report.verdict)]).toEqual([0, ['reachable', 'reachable']]);
  });

  it('outlasts an outage of almost 15 s', async () => {
    inFolder(gapLevels(1));
    const first = await redisForTest();
    const batch = new Started(['route', 'levels', '--json', '--queue', addressOf(first.port)]);
    await batch.says('stderr', /Waiting for a worker/);
    await first.stop();
    await sleep(14_000);
    await redisForTest(first.port);
    startWorker(first.port);
    expect((await batch.ended).status).toBe(0);
  });

  it("is not held up by another worker's long lease, nor taken in by a worker on another database", async () => {
    inFolder(gapLevels(1));
    const { port } = await redisForTest();
    const patient = new Started(['worker', '--queue', `${addressOf(port)}/1`, '--jobs', '1', '--lease', '3600']);
    await patient.says('stderr', /Taking levels/);
    const batch = new Started(['route', 'levels', '--queue', addressOf(port)]);
    await batch.says('stderr', /Waiting for a worker/);
    // While this key lives, no worker looks for the jobs of a lost one.
    const redis = await connectToRedis(`${addressOf(port)}/1`);
    onTestFinished(() => redis.disconnect());
    const pause = () => redis.pttl('bull:foothold:stalled-check');
    await expect.poll(pause, { timeout: 10_000 }).toBeGreaterThan(0);
    expect(await pause()).toBeLessThanOrEqual(1000);
  });

  it("takes a user's password from the environment, unless the address has one", async () => {
    const { port } = await redisForTest();
    const password = 'p@ss/%41 word';
    vi.stubEnv('FOOTHOLD_REDIS_PASSWORD', password);
    onTestFinished(() => void vi.unstubAllEnvs());
    const admin = await connectToRedis(addressOf(port));
    await admin.acl('SETUSER', 'alice', 'on', `>${password}`, '+@all');
    admin.disconnect();
    const alice = await connectToRedis(`redis://alice@127.0.0.1:${port}`);
    expect(await alice.acl('WHOAMI').finally(() => alice.disconnect())).toBe('alice');
  });

  it('names a Redis that refuses, or is gone, without its password', async () => {
    inFolder(gapLevels(1));
    const server = await redisForTest();
    const start = `Redis at redis://127.0.0.1:${server.port} cannot be reached: `;
    const refused = await foothold('worker', '--queue', addressOf(server.port, 'wrong-9'));
    await server.stop();
    const gone = await foothold('check', 'levels', '--queue', addressOf(server.port));
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining(`${start}the password is wrong`) });
    expect(gone).toMatchObject({ status: 2, stderr: expect.stringContaining(`${start}ECONNREFUSED`) });
    expect(refused.stderr + gone.stderr).not.toMatch(/wrong-9|sesame/);
  });
});

describe('the address of a queue', () => {
  it('is given up when it never answers', async () => {
    const silent = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
    onTestFinished(() => void silent.close());
    await once(silent, 'listening');
    const ran = await foothold('worker', '--queue', addressOf((silent.address() as AddressInfo).port));
    expect(ran).toMatchObject({ status: 2, stderr: expect.stringContaining('no answer in 4 s') });
  });

  it.each([
    ['--queue', 'ftp://:sesame@127.0.0.1'],
    ['--queue', 'redis://:ses#ame@127.0.0.1'],
    ['--queue', 'redis://ses/ame@127.0.0.1'],
    ['--queu=redis://:sesame@127.0.0.1'],
  ])('shows no password when it is mistyped: %s %s', async (...words) => {
    inFolder(gapLevels(1));
    const { status, stderr } = await foothold('check', 'levels', ...words);
    expect(status).toBe(2);
    expect(stderr).not.toMatch(/ses.?ame/);
  });
});
