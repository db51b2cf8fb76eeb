import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { check, InputError, PlanMap, PROFILES, parseTextLevel, planRoute, playtest, World } from '../../src/index.js';
import { foothold, inFolder, Started } from '../cli/workbench.js';

function inCases() {
  cpSync(fileURLToPath(new URL('../cases/formats', import.meta.url)), inFolder(), { recursive: true });
}

describe("editors' files that are easy to misread", () => {
  it.each([
    ['class-default/map.tmx', 'unreachable'],
    ['enum-flags.tmx --legend flags.legend.json', 'unreachable'],
    ['enum-flags.tmx', 'unreachable'],
    ['array-field.ldtk --legend flags.legend.json', 'unreachable'],
    ['object-in-class.tmx --legend object-in-class.legend.json', 'reachable'],
    ['object-in-class.tmx', 'reachable'],
    ['parallax-product.tmx', 'reachable'],
    ['linear-refs.ldtk', 'reachable'],
    ['world/both.world', 'reachable'],
  ])('check %s is %s', async (words, verdict) => {
    inCases();
    const { stdout } = await foothold('check', ...words.split(' '), '--no-config', '--json');
    expect(JSON.parse(stdout).verdict).toBe(verdict);
  });

  it.each([
    ['tile-pivot.ldtk', [4, 2, 2, 2]],
    ['aspect-diagonal.tmx', [5.25, 2, 0.5, 1]],
  ])('convert %s has the box %j', async (file, box) => {
    inCases();
    const { stdout } = await foothold('convert', file, '--no-config');
    expect(JSON.parse(stdout).things).toContainEqual({ kind: 'solid', box });
  });

  it('finds a project above the present folder, and --watch follows it', async () => {
    inCases();
    cpSync('class-default/map.tmx', 'class-default/maps/map.tmx');
    const watching = new Started(['check', 'map.tmx', '--watch', '--json'], 'class-default/maps');
    await watching.says('stdout', /"verdict":"unreachable"/);
    const project = 'class-default/game.tiled-project';
    writeFileSync(project, readFileSync(project, 'utf8').replace('true}', 'false}'));
    expect(await watching.says('stdout', /"verdict":"reachable"/)).toBeTruthy();
  }, 60_000);
});

describe('a thing of an unknown kind in a level that a program made', () => {
  const sound = parseTextLevel('S.G\n###');
  const level = { ...sound, things: [{ kind: 'spike', box: [1, 1, 1, 1] }, ...sound.things] };

  it.each([
    ['World', () => new World(level, PROFILES.basic)],
    ['check', () => check(level, PROFILES.basic)],
    ['planRoute', () => planRoute(level, PROFILES.basic)],
    ['PlanMap', () => new PlanMap(level, PROFILES.basic)],
    ['playtest', () => playtest(level, PROFILES.basic)],
  ])('is refused by %s', (_, use) => {
    expect(use).toThrow(InputError);
    expect(use).toThrow('things[0].kind is "spike", but must be one of: solid,');
  });
});
