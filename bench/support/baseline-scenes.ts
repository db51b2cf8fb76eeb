import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CORPUS, marioLevels, realLevel } from '../../corpus/support/real-levels.js';
import {
  type CheckResult,
  changeProfile,
  check,
  checkRoute,
  type Level,
  PROFILES,
  type Profile,
} from '../../src/index.js';
import { type OpenOptions, openLevel } from '../../src/node.js';
import { passableLevel } from '../../tests/planner/passable-level.js';
import { randomLevel } from '../../tests/support/random-level.js';

export interface Scene {
  readonly group: string;
  readonly name: string;
  run(): CheckResult;
}

const GAME_LEVELS = {
  'arcade-platformer': 'map_with_ladders.json',
  'bevy-ecs-ldtk': 'Typical_2D_platformer_example.ldtk',
  'libgdx-superkoalio': 'level1.tmx',
  'melonjs-platformer': 'map1.tmx',
  'monogame-platformer2d': '2.txt',
  'phaser-industrial': 'platformer.json',
  'tiny-platformer': 'level.json',
};

const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const seeds = (count: number): number[] => Array.from({ length: count }, (_, seed) => seed);

function scenesOf(group: string, work: typeof checkRoute, levels: readonly Level[], profile: Profile): Scene[] {
  return levels.map((level, at) => ({ group, name: `${at} ${level.name}`, run: () => work(level, profile) }));
}

async function opened(group: string, name: string, file: string, options: OpenOptions): Promise<Scene> {
  const { level, profile } = await openLevel(file, options);
  return { group, name, run: () => check(level, profile) };
}

function cases(): Promise<Scene>[] {
  const known: { level: string; args: string[] }[] = JSON.parse(
    readFileSync(inProject('tests/cases/cases.json'), 'utf8'),
  );
  return known.map(({ level, args }) => {
    const given = (option: string): string[] => args.filter((_, at) => args[at - 1] === option);
    const without = given('--without').flatMap((list) => list.split(',')) as OpenOptions['without'];
    const options = { config: false, profile: given('--profile')[0], set: given('--set'), without } as const;
    return opened('cases', [level, ...args].join(' '), inProject(`tests/cases/${level}`), options);
  });
}

/** The cases, our own levels, the corpus and a sample of the benches' generated levels. */
export async function baselineScenes(): Promise<Scene[]> {
  const { runner, archer, climber } = PROFILES;
  const bare = { withoutEnemies: true };
  const generated = readdirSync(join(CORPUS, 'mario-ai'))
    .filter((name) => !/^original$|\./.test(name))
    .flatMap((generator) => marioLevels(`mario-ai/${generator}`, bare));
  const ropes = ['tutorial', 'level-1', 'level-2', 'level-3'].map((name) => realLevel(`archer/${name}.json`));
  const fromFiles = await Promise.all([
    ...cases(),
    ...readdirSync(inProject('levels')).map((file) => opened('levels', file, inProject(`levels/${file}`), {})),
    ...Object.entries(GAME_LEVELS).map(([game, file]) =>
      opened('games', game, join(CORPUS, 'games', game, file), { config: inProject(`corpus/configs/${game}.jsonc`) }),
    ),
  ]);
  return [
    ...fromFiles,
    ...scenesOf('mario', check, marioLevels('mario-ai/original', bare), runner),
    ...scenesOf('patrolled', checkRoute, marioLevels('mario-ai/original'), runner),
    ...scenesOf('generated', checkRoute, generated, runner),
    ...scenesOf('archer', checkRoute, ropes, changeProfile(archer, { grapple: { anySide: true } })),
    ...[PROFILES.basic, runner, climber, archer].flatMap((profile) => {
      const levels = seeds(profile === archer ? 8 : 24).map((seed) => randomLevel(seed, { everyKind: seed % 2 === 1 }));
      return scenesOf(`random-${profile.name}`, check, levels, profile);
    }),
    ...[archer, PROFILES['archer-rod'], climber].flatMap((profile) => {
      const levels = seeds(30).map((seed) => passableLevel(seed, profile).level);
      return scenesOf(`passable-${profile.name}`, checkRoute, levels, profile);
    }),
  ];
}
