// Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it as a stranger would.
// `npm run package -- pack` or `-- git` tries one of the two.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'foothold-package-'));
const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });
const tool = (name) => join(root, 'node_modules/.bin', name);

const USE_IN_NODE = `
import { check, type Verdict } from 'foothold';
import { openLevel } from 'foothold/node';

const { level, profile } = await openLevel('first-steps.txt');
const verdict: Verdict | 'no-goal' = check(level, profile).verdict;
console.log(verdict);
`;
const USE_THE_RUNTIME = `
import type * as small from 'foothold/runtime';
import type * as full from 'foothold/runtime/full';
export const asPort = (end: Worker | MessagePort | typeof self): small.Port => end;
`;
/** What a game imports, and the libraries that must then stay out of its bundle. */
const BUNDLES = [
  {
    names: 'Bot, PlanMap, PROFILES, parseTextLevel',
    absent: /node_modules\/(pixi|zod|fast-xml|pathfinding|jsonc)|node:|browser-external/,
  },
  { names: 'Bot, PlanMap, loadLevel, loadProfile', absent: /node_modules\/pixi|node:|browser-external/ },
  { from: 'foothold/runtime', names: 'Bot, BakedMap, WorkerMap', absent: /node_modules\/(?!foothold)/, most: 60_000 },
  { from: 'foothold/runtime/full', names: 'Bot, BakedMap', absent: /node_modules\/(?!foothold|flatqueue)/ },
  { from: 'foothold/runtime/full', names: 'Bot, BakedMap, LiveLevel', absent: /node_modules\/(?!foothold|flatqueue)/ },
];

function install(name, specifier) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', specifier);
  cpSync(join(root, 'levels/first-steps.txt'), join(folder, 'first-steps.txt'));
  return folder;
}

async function checkCommands(folder) {
  const foothold = join(folder, 'node_modules/.bin/foothold');
  const report = JSON.parse(run(folder, foothold, 'check', 'first-steps.txt', '--json', '--out', 'out'));
  assert.equal(report.verdict, 'reachable');
  assert.ok(existsSync(join(folder, 'out/index.html')));
  run(folder, foothold, 'replay', report.targets.find(({ kind }) => kind === 'goal').replay);

  const viewer = spawn(foothold, ['view', 'first-steps.txt', '--no-open'], { cwd: folder });
  try {
    const address = await new Promise((resolve, reject) => {
      const read = (text) => /http:\/\/\S+/.test(text) && resolve(/http:\/\/\S+/.exec(text)[0]);
      viewer.stdout.on('data', read);
      viewer.stderr.on('data', read);
      viewer.on('exit', () => reject(new Error('foothold view ended without serving.')));
    });
    const page = await (await fetch(address)).text();
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(page);
    assert.equal((await fetch(new URL(script, address))).status, 200);
  } finally {
    if (viewer.kill()) await once(viewer, 'exit');
  }
}

function checkLibrary(folder) {
  writeFileSync(
    join(folder, 'use.ts'),
    `${USE_IN_NODE}import type * as viewer from 'foothold/viewer';\n${USE_THE_RUNTIME}`,
  );
  cpSync(join(root, 'examples/custom-move.ts'), join(folder, 'custom-move.ts'));
  run(folder, tool('tsc'), '--strict', '--module', 'nodenext', '--target', 'es2022', 'use.ts', 'custom-move.ts');
  assert.equal(run(folder, process.execPath, 'use.js').trim(), 'reachable');
  assert.match(run(folder, process.execPath, 'custom-move.js'), /^hop/);
  cpSync(join(folder, 'node_modules/foothold/examples'), join(folder, 'examples'), { recursive: true });
  assert.match(run(folder, process.execPath, 'examples/first-bot.mjs'), /^arrived/);
  assert.match(run(folder, process.execPath, 'node_modules/foothold/examples/worker/game.mjs'), /^arrived at 7/);
  const game = 'node examples/own-game.mjs';
  assert.match(run(folder, join(folder, 'node_modules/.bin/foothold'), 'route', '--game', game), /^REACHABLE/);
}

async function checkBundles(folder) {
  for (const { from = 'foothold', names, absent, most = Infinity } of BUNDLES) {
    const input = join(folder, 'game.js');
    writeFileSync(input, `import { ${names} } from '${from}';\nglobalThis.used = [${names}];\n`);
    const { output } = await build({
      root: folder,
      logLevel: 'silent',
      build: { write: false, rolldownOptions: { input } },
    });
    const bundled = output.flatMap(({ modules = {} }) =>
      Object.keys(modules).filter((id) => modules[id].renderedLength > 0),
    );
    assert.deepEqual(
      bundled.filter((id) => absent.test(id)),
      [],
    );
    const code = output.map((chunk) => chunk.code ?? '').join('');
    assert.ok(code.length <= most, `${from} is ${code.length} bytes, and may be ${most}.`);
    console.log(
      `  ${names} from ${from}: ${Math.round(code.length / 1000)} kB, ${Math.round(gzipSync(code).length / 1000)} kB gzipped`,
    );
  }
}

try {
  const [{ filename, size }] = JSON.parse(run(root, 'npm', 'pack', '--json', '--pack-destination', scratch));
  run(root, tool('publint'), '--strict', join(scratch, filename));
  console.log(`The package is ${Math.round(size / 1000)} kB, and publint finds nothing.`);
  for (const [name, specifier] of [
    ['pack', join(scratch, filename)],
    ['git', `git+${pathToFileURL(root)}`],
  ]) {
    if (process.argv.length > 2 && !process.argv.includes(name)) continue;
    const folder = install(name, specifier);
    await checkCommands(folder);
    checkLibrary(folder);
    console.log(`Installed from ${name}, it checks, views and imports with its types.`);
    if (name === 'pack') await checkBundles(folder);
  }
} catch (error) {
  console.error(error.stdout ?? '', error.stderr ?? '', error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
