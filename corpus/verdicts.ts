// Verdicts on generated Mario levels, and random play against the bound on other people's levels.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkRoute } from '../src/analysis/check-route.js';
import { computeBound } from '../src/bound/bound.js';
import type { Level } from '../src/level/level.js';
import { openLevel } from '../src/node.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../src/sim/profile/profile.js';
import { playAgainst } from '../tests/bound/escapes.js';
import { CORPUS, marioLevels, realLevel } from './support/real-levels.js';

const LEAST_DECIDED = 0.98;
const PLAY_TICKS = 12_000;

/** One level of each game, which is read with that game's config and player. */
const GAME_LEVELS: Readonly<Record<string, string>> = {
  'arcade-platformer': 'map_with_ladders.json',
  'bevy-ecs-ldtk': 'Typical_2D_platformer_example.ldtk',
  'deepnight-gamebase': 'sampleWorld.ldtk',
  'excalibur-jelly-jumper': 'level1.tmx',
  'libgdx-superkoalio': 'level1.tmx',
  'melonjs-platformer': 'map1.tmx',
  'monogame-platformer2d': '2.txt',
  'phaser-industrial': 'platformer.json',
  'tiny-platformer': 'level.json',
};

type Scene = readonly [Level, Profile];

/** Adds the levels that were proved impossible to `lost`, for random play to test that. */
function decideGenerated(lost: Scene[]): boolean {
  const generators = readdirSync(join(CORPUS, 'mario-ai')).filter((name) => !/^original$|\./.test(name));
  console.log(`${'generator'.padEnd(20)}reachable  unreachable  unknown`);
  let [decided, total] = [0, 0];
  for (const generator of generators.sort()) {
    const levels = marioLevels(`mario-ai/${generator}`, { withoutEnemies: true });
    const verdicts = levels.map((level) => checkRoute(level, PROFILES.runner).verdict);
    const those = (verdict: string) => levels.filter((_, i) => verdicts[i] === verdict);
    const [won, ruledOut, open] = [those('reachable'), those('unreachable'), those('unknown')];
    const counts = `${`${won.length}`.padStart(9)}${`${ruledOut.length}`.padStart(13)}${`${open.length}`.padStart(9)}`;
    console.log(`${generator.padEnd(20)}${counts}  ${open.map(({ name }) => name).join(' ')}`);
    lost.push(...ruledOut.map((level): Scene => [{ ...level, name: `${generator}/${level.name}` }, PROFILES.runner]));
    decided += won.length + ruledOut.length;
    total += levels.length;
  }
  console.log(`${decided} of ${total} are decided (at least ${LEAST_DECIDED * 100}% must be).`);
  return decided >= LEAST_DECIDED * total;
}

async function gameScenes(): Promise<Scene[]> {
  const scenes: Scene[] = [];
  for (const [game, file] of Object.entries(GAME_LEVELS)) {
    const config = fileURLToPath(new URL(`configs/${game}.jsonc`, import.meta.url));
    const { level, profile } = await openLevel(join(CORPUS, 'games', game, file), { config });
    scenes.push([{ ...level, name: game }, profile]);
  }
  return scenes;
}

export async function run(): Promise<boolean> {
  const onFoot = changeProfile(PROFILES.archer, { without: ['grapple'] });
  const scenes = [
    ...(await gameScenes()),
    ...['tutorial', 'level-1', 'level-2', 'level-3'].map((name): Scene => [realLevel(`archer/${name}.json`), onFoot]),
    ...marioLevels('mario-ai/original').map((level, i): Scene => [level, i % 3 ? PROFILES.runner : PROFILES.basic]),
  ];
  const isDecided = decideGenerated(scenes);
  const escapes = scenes.flatMap(([level, profile], seed) => {
    return playAgainst(computeBound(level, profile), level, profile, { seed, ticks: PLAY_TICKS }).escapes;
  });
  console.log(`\nRandom play on ${scenes.length} levels left the bound ${escapes.length} times.`);
  for (const line of escapes) console.log(line);
  return isDecided && escapes.length === 0;
}
