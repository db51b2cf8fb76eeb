import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findTiled } from '../support/debian.js';
import { projectOf } from '../viewer/files.js';
import { foothold, inFolder, PROGRAM } from './workbench.js';

const read = (file: string) => readFileSync(file, 'utf8');
const run = (words: string[], env = {}) =>
  spawnSync(process.execPath, words, { encoding: 'utf8', env: { ...process.env, ...env } });

const HIGH_GOAL = `<map version="1.8" orientation="orthogonal" width="12" height="10" tilewidth="16" tileheight="16">
 <objectgroup id="1" name="things">
  <object id="1" type="solid" x="0" y="144" width="192" height="16"/>
  <object id="2" type="start" x="16" y="128" width="16" height="16"/>
  <object id="3" type="goal" x="128" y="16" width="16" height="16"/>
 </objectgroup>
</map>`;

/** Tiled would ask its makers' site for news. */
const OFFLINE = '[Install]\nCheckForUpdates=false\nDisplayNews=false\n';

/** Goes before the extension. It sees what Tiled is told, since no script can read the Issues view. */
const SPY = `const real = Function('return tiled')();
const told = [];
const tiled = new Proxy({}, { get: (_, name) => name === 'error'
  ? (text, jump) => { told.push({ text, jump }); real.error(text, jump); }
  : typeof real[name] === 'function' && !name.startsWith('asset') ? (...words) => real[name](...words) : real[name] });
`;
const driver = (result: string) => `
let isDriven = false;
real.activeAssetChanged.connect((map) => {
  if (isDriven || !map) return;
  isDriven = true;
  const seen = {};
  try {
    real.trigger('Save');
    seen.onSave = told.map(({ text }) => text);
    told[0].jump();
    real.trigger('FootholdFindings');
    Object.assign(seen, { modified: map.modified, layers: [0, 1, 2].map((at) => real.activeAsset.layerAt(at).name) });
    seen.isLine = real.activeAsset.layerAt(1).objectAt(0).polygon.length > 1;
  } catch (error) {
    seen.error = error.message;
  }
  const file = new TextFile(${JSON.stringify(result)}, TextFile.WriteOnly);
  file.write(JSON.stringify(seen));
  file.commit();
  Qt.callLater(() => real.trigger('Quit'));
});`;

describe('init', () => {
  it.runIf(process.platform === 'linux')(
    '--tiled has the real Tiled check on save, and open a copy with the routes and the findings',
    () => {
      const home = inFolder({ 'my cave.tmx': HIGH_GOAL, 'config/mapeditor.org/tiled.conf': OFFLINE });
      const env = { HOME: home, XDG_CONFIG_HOME: join(home, 'config'), XDG_DATA_HOME: join(home, 'data') };
      expect(run([...PROGRAM, 'init', '--tiled'], env).status).toBe(0);
      const extension = 'config/tiled/extensions/foothold/foothold.mjs';
      writeFileSync(extension, SPY + read(extension) + driver(join(home, 'seen.json')));
      spawnSync(findTiled(), ['-platform', 'offscreen', '--new-instance', 'my cave.tmx'], {
        env: { ...process.env, ...env },
        timeout: 100_000,
      });
      expect(JSON.parse(read('seen.json'))).toEqual({
        onSave: [expect.stringMatching(/^my cave.tmx: unreachable-goal: /)],
        modified: false,
        layers: ['things', 'Foothold routes to findings', 'Foothold findings'],
        isLine: true,
      });
      expect(read('my cave.tmx')).not.toContain('Foothold');
    },
    400_000,
  );

  it('--ldtk writes a script that checks the project with this copy', () => {
    inFolder({ 'maps/a b.ldtk': projectOf({ One: 'S..G' }) });
    expect(run([...PROGRAM, 'init', 'maps/a b.ldtk', '--ldtk']).stdout).toContain('node foothold-on-save.mjs');
    process.chdir('maps');
    expect(run(['foothold-on-save.mjs'])).toMatchObject({ status: 0, stdout: expect.stringContaining('REACHABLE') });
  });

  it('--workflow names the levels as text, fetches nothing by name, and keeps an earlier file', async () => {
    inFolder({ 'my "maps"/a.txt': 'S.G\n###' });
    expect((await foothold('init', 'my "maps"', '--workflow')).status).toBe(0);
    const workflow = read('.github/workflows/levels.yml');
    expect(workflow).toContain('LEVELS: "./my \\"maps\\""');
    expect(workflow.match(/npx (?!--no -- |to )/)).toBeNull();
    expect((await foothold('init', '.', '--workflow')).status).toBe(2);
    expect([read('.github/workflows/levels.yml'), existsSync('foothold.config.json')]).toEqual([workflow, false]);
  });

  it.each(['maps', 'maps/a b.ldtk'])(
    '--workflow for %s compares an LDtk project whose level files changed',
    async (levels) => {
      const rooms = ['maps/a b/One.ldtkl', 'maps/a b/Two.ldtkl'];
      inFolder(Object.fromEntries(['maps/a b.ldtk', ...rooms].map((file) => [file, '{}'])));
      await foothold('init', levels, '--workflow');
      const step = /run: \|\n(.*?)\n {6}\S/s.exec(read('.github/workflows/levels.yml'))[1];
      const script = `commit() { git add -A; git -c user.name=test -c user.email=test@example.invalid commit -qm save; }
      npx() { echo "$4 $6"; }
      git init -q; commit; BASE=$(git rev-parse HEAD)
      for room; do echo >> "$room"; done; commit
      ${step}`;
      const env = {
        PATH: process.env.PATH,
        LEVELS: `./${levels}`,
        RUNNER_TEMP: 'temp',
        GITHUB_STEP_SUMMARY: 'summary',
      };
      spawnSync('bash', ['-ec', script, 'bash', ...rooms], { env });
      expect(read('summary')).toBe('    diff ./maps/a b.ldtk\n');
    },
  );
});
