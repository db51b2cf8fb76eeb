// Reads other people's Tiled and LDtk files, and checks each game with its config from corpus/configs.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { LevelOpener } from '../src/formats/open/level-opener.js';
import { loadLevel } from '../src/formats/open/load-level.js';
import { InputError } from '../src/level/input-error.js';
import type { Level } from '../src/level/level.js';
import { TileMap } from '../src/level/tile-map.js';
import { DISK } from '../src/node/disk.js';
import { readFromDisk } from '../src/node/read-file.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const CORPUS = join(ROOT, '../shared/corpus');
const LONGEST_CONFIG = 25;
const LEAST_GUESSED = 7;

/** The levels that each config is for. */
const GAMES: Readonly<Record<string, readonly string[]>> = {
  'arcade-platformer': ['map2_level_1.json', 'map2_level_2.json', 'map_with_ladders.json'],
  'bevy-ecs-ldtk': ['Typical_2D_platformer_example.ldtk'],
  'deepnight-gamebase': ['sampleWorld.ldtk'],
  'excalibur-jelly-jumper': ['level1.tmx'],
  'libgdx-superkoalio': ['level1.tmx'],
  'melonjs-platformer': ['map1.tmx', 'map2.json'],
  'monogame-platformer2d': ['0.txt', '1.txt', '2.txt'],
  'phaser-industrial': ['platformer.json'],
  'tiny-platformer': ['level.json'],
};
const SAMPLES: Readonly<Record<string, readonly string[]>> = {
  'sticker-knight': ['sandbox', 'sandbox2'].map((name) => `tiled/tiled-examples/sticker-knight/map/${name}.tmx`),
  'ldtk-platformer': ['ldtk/Typical_2D_platformer_example.ldtk'],
  'ldtk-gridvania': ['ldtk/WorldMap_GridVania_layout.ldtk'],
};

/** Each folder of text levels, and its legend file. */
const TEXT_SETS: Readonly<Record<string, string>> = {
  'vglc/smb': join(CORPUS, 'vglc/smb/smb.json'),
  'vglc/super-mario-land': join(CORPUS, 'vglc/smb/smb.json'),
  'vglc/kid-icarus': join(CORPUS, 'vglc/kid-icarus/KidIcarus.json'),
  'vglc/lode-runner': join(CORPUS, 'vglc/lode-runner/Loderunner.json'),
  'vglc/mega-man': join(CORPUS, 'vglc/mega-man/MM.json'),
  planpathplat: join(ROOT, 'corpus/configs/planpathplat.legend.jsonc'),
  'mario-ai': 'mario-ai',
};

const ALL_HAZARDS = join(ROOT, 'corpus/configs/all-hazards.legend.jsonc');

interface Line {
  readonly error?: { readonly message: string };
  readonly verdict?: string;
  readonly targets?: readonly { readonly verdict: string }[];
  readonly footholds?: { readonly total: number; readonly reachable: number };
}

const configOf = (name: string) => join(ROOT, 'corpus/configs', `${name}.jsonc`);
const levelsOfGame = (name: string) => (GAMES[name] ?? []).map((file) => join(CORPUS, 'games', name, file));

function filesIn(folder: string, pattern: RegExp): string[] {
  const names = readdirSync(join(CORPUS, folder), { recursive: true, encoding: 'utf8' });
  return names
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(CORPUS, folder, name));
}

function foothold(...words: string[]): { status: number | null; lines: Line[] } {
  const command = ['--import', 'tsx', 'src/cli/main.ts', ...words, '--json'];
  const { status, stdout } = spawnSync(process.execPath, command, { cwd: ROOT, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return {
    status,
    lines: stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

function report(passed: boolean, text: string): boolean {
  console.log(`${passed ? 'ok  ' : 'FAIL'}  ${text}`);
  return passed;
}

/** Sorted by a plain search of their text, so that the reader under test has no say in it. */
function editorFiles(): { orthogonal: string[]; others: [file: string, orientation: string][] } {
  const files = ['tiled', 'ldtk', 'games'].flatMap((folder) => filesIn(folder, /\.(tmx|tmj|json|ldtk)$/));
  const kinds = files.flatMap((file): [string, string][] => {
    const text = readFileSync(file, 'utf8');
    if (file.endsWith('.ldtk')) return [[file, 'orthogonal']];
    const orientation = file.endsWith('.tmx')
      ? /<map[^>]* orientation="(\w+)"/.exec(text)?.[1]
      : JSON.parse(text).orientation;
    return orientation ? [[file, orientation]] : [];
  });
  return {
    orthogonal: kinds.filter(([, kind]) => kind === 'orthogonal').map(([file]) => file),
    others: kinds.filter(([, kind]) => kind !== 'orthogonal'),
  };
}

function inspectsAll({ orthogonal, others }: ReturnType<typeof editorFiles>): boolean {
  const { status, lines } = foothold('inspect', '--no-config', ...orthogonal);
  for (const { error } of lines) if (error) console.log(`      ${error.message}`);
  const read = lines.filter(({ error }) => !error).length;
  const refusals = foothold('inspect', '--no-config', ...others.map(([file]) => file)).lines;
  const named = others.filter(([, kind], index) => refusals[index]?.error?.message.includes(`map is ${kind}`)).length;
  return [
    report(
      status === 0 && read === orthogonal.length,
      `inspect reads ${read} of ${orthogonal.length} orthogonal maps and projects`,
    ),
    report(named === others.length, `${named} of ${others.length} other maps are refused by name`),
  ].every(Boolean);
}

/** XML holds six figures of a number, and JSON holds fifteen. */
function isNearlyEqual(a: unknown, b: unknown): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) < 1e-3;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const others = new Map(Object.entries(b));
  return (
    Object.keys(a).length === others.size &&
    Object.entries(a).every(([key, value]) => isNearlyEqual(value, others.get(key)))
  );
}

function twinsAgree(maps: readonly string[]): boolean {
  const twins = maps
    .filter((file) => file.endsWith('.tmx'))
    .flatMap((xml) => ['.json', '.tmj'].map((extension) => [xml, xml.replace(/\.tmx$/, extension)] as const))
    .filter(([, json]) => maps.includes(json));
  const agree = (pair: readonly string[], legend?: string) => {
    const [xml, json] = pair.map((file) => loadLevel(file, { read: readFromDisk, legend, lenient: true }).level);
    return isNearlyEqual(xml, json);
  };
  const differing = twins.filter((pair) => !agree(pair));
  const strictly = twins.filter((pair) => !agree(pair, ALL_HAZARDS));
  for (const [xml] of new Set([...differing, ...strictly])) console.log(`      differs: ${relative(CORPUS, xml)}`);
  const same = (count: number) => `${twins.length - count} of ${twins.length}`;
  return report(
    differing.length + strictly.length === 0,
    `XML and JSON give the same level for ${same(differing.length)} maps, and with every layer counted for ${same(strictly.length)}`,
  );
}

function readsText(): boolean {
  const files = Object.entries(TEXT_SETS).flatMap(([folder, legend]) =>
    filesIn(folder, /\.txt$/).map((file) => ({ file, legend })),
  );
  const read = files.filter(({ file, legend }) => {
    try {
      return loadLevel(file, { read: readFromDisk, legend }).level.things.length > 0;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.log(`      ${error.message}`);
      return false;
    }
  });
  return report(
    read.length === files.length,
    `${read.length} of ${files.length} text levels are read with their legends`,
  );
}

/** Leaves out what kills, since a spike that is also solid changes no verdict. */
function safeSolidsOf(level: Level, hazards: TileMap): boolean[] {
  const { cols, rows } = level.grid;
  const tiles = new TileMap(level);
  const isSafeSolid = (col: number, row: number) => tiles.any('solid', col, row) && !hazards.any('hazard', col, row);
  return Array.from({ length: cols * rows }, (_, at) => isSafeSolid(at % cols, Math.floor(at / cols)));
}

async function isGuessedRight(game: string, file: string): Promise<boolean> {
  const told = await new LevelOpener({ config: configOf(game) }, DISK).read({ file });
  try {
    const guessed = await new LevelOpener({ config: false }, DISK).read({ file });
    const hazards = new TileMap(told.level);
    const sameStart = told.startFrom !== 'file' || isDeepStrictEqual(told.level.start, guessed.level.start);
    return sameStart && isDeepStrictEqual(safeSolidsOf(told.level, hazards), safeSolidsOf(guessed.level, hazards));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

async function guessesGames(): Promise<boolean> {
  const missed: string[] = [];
  for (const game of Object.keys(GAMES)) {
    const results = await Promise.all(levelsOfGame(game).map((file) => isGuessedRight(game, file)));
    if (!results.every(Boolean)) missed.push(game);
  }
  const total = Object.keys(GAMES).length;
  const right = total - missed.length;
  return report(
    right >= LEAST_GUESSED,
    `with no config, solids and start are right for ${right} of ${total} games (not: ${missed.join(', ') || 'none'})`,
  );
}

function checksGame(name: string, files: readonly string[]): boolean {
  const length = readFileSync(configOf(name), 'utf8').trimEnd().split('\n').length;
  const { lines } = foothold('check', '--config', configOf(name), '--effort', 'quick', ...files);
  const rows = files.map((file, index) => {
    const { error, verdict, targets = [], footholds } = lines[index] ?? {};
    const reached = targets.filter((target) => target.verdict === 'reachable').length;
    const outcome = footholds
      ? `${verdict?.padEnd(11)} ${`${reached}/${targets.length} targets`.padEnd(15)} ${footholds.reachable}/${footholds.total} footholds`
      : (error?.message ?? 'no report');
    const label = `${name}/${basename(file)}`.slice(0, 46).padEnd(47);
    return report(
      footholds !== undefined && length <= LONGEST_CONFIG,
      `${label}${String(length).padStart(2)} lines  ${outcome}`,
    );
  });
  return rows.every(Boolean);
}

export async function run(): Promise<boolean> {
  console.log('Formats');
  if (!existsSync(CORPUS)) return report(false, `there is no corpus at ${CORPUS}`);
  const files = editorFiles();
  return [
    inspectsAll(files),
    twinsAgree(files.orthogonal),
    readsText(),
    await guessesGames(),
    ...Object.keys(GAMES).map((name) => checksGame(name, levelsOfGame(name))),
    ...Object.entries(SAMPLES).map(([name, paths]) =>
      checksGame(
        name,
        paths.map((path) => join(CORPUS, path)),
      ),
    ),
  ].every(Boolean);
}
