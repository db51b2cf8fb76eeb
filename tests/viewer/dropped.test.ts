import { expect, it } from 'vitest';
import { checkRoute } from '../../src/analysis/check-route.js';
import { openLevel } from '../../src/node.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { explainDropped, openDropped } from '../../src/viewer/open/dropped.js';
import { profileText } from '../../src/viewer/workbench/saving.js';
import { inFolder } from '../cli/workbench.js';
import { gapOf, projectOf, textOf } from './files.js';

async function drop(texts: Record<string, string>, chosen?: string) {
  const files = new Map(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]));
  const all = [];
  for await (const dropped of openDropped({ files, chosen })) all.push(dropped);
  return Object.assign({}, ...all);
}

const CONFIG = 'foothold.config.json';
const LEGEND = '{ "extends": "default", "characters": { "W": "solid" } }';
const WALLED = textOf('S.W.G', '#####');

it.each([
  ['a profile with no format', { 'hero.jsonc': '// mine\n{ "gravity": 21 }' }, { profile: 'hero.jsonc' }],
  [
    'a profile and its base',
    { 'b.json': '{ "gravity": 21 }', 'p.json': '{ "extends": "b.json" }' },
    { profile: 'p.json' },
  ],
  ['a legend', { 'a.txt': WALLED, 'marks.json': LEGEND }, { legend: 'marks.json' }],
  [
    'a VGLC legend',
    { 'a.txt': '---\nXXX', 'smb.json': '{"tiles":{"X":["solid"],"-":["passable"]}}' },
    { legend: 'smb.json' },
  ],
  ['a config under another name', { 'c.json': '{ "profile": "runner" }' }, { config: 'c.json' }],
  [
    'a config with links',
    { [CONFIG]: '{ "profile": { "gravity": 21 }, "goal": [3, 4], "links": [{ "from": [0, 4], "to": [2, 2] }] }' },
    {},
  ],
  [
    'a config that names a legend',
    { 'a.txt': WALLED, 'marks.json': LEGEND, [CONFIG]: '{ "legend": "marks.json" }' },
    {},
  ],
  [
    "another level's profile",
    { 'p.json': '{ "gravity": 21 }', [CONFIG]: '{ "files": { "b.txt": { "profile": "p.json" } } }' },
    {},
  ],
])('a level dropped with %s is read as the command reads it', async (_what, others, options) => {
  const files = { 'a.txt': gapOf(3), ...others };
  inFolder(files);
  expect((await drop(files)).opened).toMatchObject(await openLevel('a.txt', options));
});

it("gives a config's expectations and sections, also from an entry with a folder", async () => {
  const demands = {
    expect: [{ reachable: 'pit' }],
    sections: {
      pit: [
        [0, 0],
        [2, 2],
      ],
    },
  };
  const config = (key: string) => JSON.stringify({ files: { [key]: demands } });
  expect((await drop({ 'a.txt': gapOf(3), [CONFIG]: config('maps/a.txt') })).opened.demands).toMatchObject(demands);
  await expect(drop({ 'a.txt': gapOf(3), [CONFIG]: config('maps/*') })).rejects.toThrow('has no folder');
});

it('lists the levels of a project, and opens the chosen one', async () => {
  const files = { 'w.ldtk': projectOf({ Home: 'S.G', Cave: 'S#G' }) };
  expect(await drop(files)).toMatchObject({
    names: ['w.ldtk#Home', 'w.ldtk#Cave'],
    opened: { level: { name: 'Home' } },
  });
  expect((await drop(files, 'w.ldtk#Cave')).opened.level.name).toBe('Cave');
});

it('takes a profile alone, and ignores no file that it cannot place', async () => {
  expect(await drop({ 'p.json': profileText(PROFILES.archer) })).toMatchObject({
    is: 'profile',
    profile: { gravity: 50 },
  });
  await expect(drop({ 'a.png': 'x' })).rejects.toThrow('Drop a level');
  await expect(drop({ 'marks.json': LEGEND })).rejects.toThrow('together with its level');
  await expect(drop({ 'a.txt': gapOf(3), 'p.json': '{ "gravty": 3 }' })).rejects.toThrow('gravity');
  await expect(drop({ 'a.txt': gapOf(3), 'p.json': '{}', 'q.json': '{}' })).rejects.toThrow('Drop only one');
});

it('explains dropped files by their legend too', async () => {
  const texts = { 'a.txt': textOf('#####', 'S.W.G', '#####'), 'marks.json': LEGEND };
  const files = new Map(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]));
  const { value: [first] = [] } = await explainDropped({ files, effort: 'quick' }).next();
  expect(first.summary).toContain('"W"');
  expect(checkRoute(first.level, first.profile).verdict).toBe('reachable');
  inFolder({ ...texts, [CONFIG]: first.config });
  expect((await openLevel('a.txt')).level).toEqual(first.level);
});

it('lists no prose among the levels of a drop', async () => {
  const { names } = await drop({ 'a.txt': gapOf(3), 'b.txt': gapOf(4), 'credits.txt': 'Made by: Ω' });
  expect(names).toEqual(['a.txt', 'b.txt']);
});
