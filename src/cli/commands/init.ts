import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Status } from '../../batch/job.js';
import {
  legendOfCharacters,
  legendOfReadings,
  type ProfileLine,
  writeConfig,
} from '../../formats/config/write-config.js';
import { decodeText } from '../../formats/decode-text.js';
import { isGroundRule } from '../../formats/godot/guess-roles.js';
import { levelScenesOf } from '../../formats/godot/level-scenes.js';
import { openScene } from '../../formats/godot/open-scene.js';
import { findPlayer } from '../../formats/godot/player.js';
import { playerLines } from '../../formats/godot/player-figures.js';
import { PROJECT_FILE } from '../../formats/godot/project.js';
import { DEFAULT_LEGEND } from '../../formats/legend/built-in.js';
import { syntaxOf } from '../../formats/open/detect-format.js';
import { CONFIG_NAME } from '../../formats/open/level-opener.js';
import { loadLevelFromText } from '../../formats/open/load-level.js';
import { splitTextGrid } from '../../formats/text/text-grid.js';
import { figure, quote } from '../../formats/wording.js';
import type { Point } from '../../level/level.js';
import { findConfig, isInside } from '../../node/disk.js';
import { readFromDisk } from '../../node/read-file.js';
import { plainText } from '../../report/escape.js';
import { PROFILES } from '../../sim/profile/built-in.js';
import { connectGitHub, connectLdtk, connectTiled } from '../editors/connect.js';
import { print, say } from '../output.js';
import { writeNew } from '../write-new.js';

const CONNECTIONS = { tiled: connectTiled, ldtk: connectLdtk, workflow: connectGitHub };

interface Guessed {
  readonly legend: string;
  readonly tile?: Point;
  readonly found?: readonly ProfileLine[];
}

/** In a Godot project, its first level. */
function levelFor(given: string | undefined): string | undefined {
  const project = given ?? PROJECT_FILE;
  const file = [project, join(project, PROJECT_FILE)].find(
    (each) => basename(each) === PROJECT_FILE && existsSync(each),
  );
  return (file && levelScenesOf(file, readFromDisk)[0]) ?? given;
}

function godotPlayer(text: string, file: string): ProfileLine[] | undefined {
  const player = findPlayer(openScene(text, file, readFromDisk));
  if (!player) return undefined;
  const lines = playerLines(player);
  say(`The player is ${quote(player.node.name)} of ${player.node.place.file}, as ${player.why}.`);
  const found = lines.filter(({ value }) => value !== undefined);
  for (const { key, value, from } of found)
    say(`  ${key}: ${typeof value === 'number' ? figure(value) : value} (${from})`);
  const assumed = lines.filter((line) => !found.includes(line)).map(({ key }) => key);
  say(`Assumed, as in the profile "basic": ${[...assumed, 'all else'].join(', ')}. No script was run.`);
  return lines;
}

function guessFrom(file: string, levelName: string | undefined): Guessed {
  const text = decodeText(readFromDisk(file), file);
  if (syntaxOf(text, file) === 'text') {
    return { legend: legendOfCharacters(splitTextGrid(text, file, DEFAULT_LEGEND.characters).lines) };
  }
  const { level, readings, notes } = loadLevelFromText(text, file, { read: readFromDisk, levelName, lenient: true });
  for (const note of notes) say(note);
  if (syntaxOf(text, file) === 'godot') {
    // What collides is in each scene. A rule for it would hide the one-ways and hazards of the others.
    const own = readings.filter(({ rule }) => !isGroundRule(rule));
    return { legend: legendOfReadings(own, true), tile: level.pixels?.tile, found: godotPlayer(text, file) };
  }
  return { legend: readings.length > 0 ? legendOfReadings(readings) : '"default"', tile: level.pixels?.tile };
}

/** Here if that is the config which the level would then find. Else beside the level, or where its config is. */
function placeFor(level: string | undefined): string {
  if (level === undefined) return CONFIG_NAME;
  if (!isInside('.', level)) return join(dirname(level), CONFIG_NAME);
  const nearest = findConfig(dirname(level));
  return nearest !== undefined && isInside('.', resolve(nearest)) ? nearest : CONFIG_NAME;
}

interface InitOptions extends Partial<Readonly<Record<keyof typeof CONNECTIONS, boolean>>> {
  readonly level?: string;
}

export async function init(given: string | undefined, options: InitOptions): Promise<Status> {
  const asked = Object.entries(CONNECTIONS).filter(([name]) => options[name as keyof typeof CONNECTIONS]);
  for (const [, connect] of asked) await print(`${plainText(connect(given))}\n`);
  if (asked.length > 0) return Status.passed;
  const level = levelFor(given);
  const { legend, tile, found }: Guessed =
    level === undefined ? { legend: '"default"' } : guessFrom(level, options.level);
  const { body, run, gravity, jump } = PROFILES.basic;
  const player = { body: [body.width, body.height] as const, runSpeed: run.speed, gravity, jumpSpeed: jump.speed };
  const file = placeFor(level);
  writeNew(file, writeConfig(legend, player, tile, found), 'Edit it, or delete it to start again.');
  const next = `Check its legend${found ? ' and' : ', fill in'} your player, then run: foothold check ${level ?? 'LEVEL'}`;
  await print(`${plainText(`Wrote ${file}. ${next}`)}\n`);
  const editor = /\.ldtk$/i.test(level ?? '') ? '--ldtk' : /\.tm[xj]$/i.test(level ?? '') && '--tiled';
  if (editor) say(`To have your editor check at each save, run this again with ${editor}.`);
  return Status.passed;
}
