import { dirname, join, resolve } from 'node:path';
import { Status } from '../../batch/job.js';
import { legendOfCharacters, legendOfReadings, writeConfig } from '../../formats/config/write-config.js';
import { decodeText } from '../../formats/decode-text.js';
import { DEFAULT_LEGEND } from '../../formats/legend/built-in.js';
import { syntaxOf } from '../../formats/open/detect-format.js';
import { CONFIG_NAME } from '../../formats/open/level-opener.js';
import { loadLevelFromText } from '../../formats/open/load-level.js';
import { splitTextGrid } from '../../formats/text/text-grid.js';
import type { Point } from '../../level/level.js';
import { findConfig, isInside } from '../../node/disk.js';
import { readFromDisk } from '../../node/read-file.js';
import { plainText } from '../../report/escape.js';
import { PROFILES } from '../../sim/profile/built-in.js';
import { print, say } from '../output.js';
import { writeNew } from '../write-new.js';

interface Guessed {
  readonly legend: string;
  readonly tile?: Point;
}

function guessFrom(file: string, levelName: string | undefined): Guessed {
  const text = decodeText(readFromDisk(file), file);
  if (syntaxOf(text, file) === 'text') {
    return { legend: legendOfCharacters(splitTextGrid(text, file, DEFAULT_LEGEND.characters).lines) };
  }
  const { level, readings, notes } = loadLevelFromText(text, file, { read: readFromDisk, levelName, lenient: true });
  for (const note of notes) say(note);
  return { legend: readings.length > 0 ? legendOfReadings(readings) : '"default"', tile: level.pixels?.tile };
}

/** Here if that is the config which the level would then find. Else beside the level, or where its config is. */
function placeFor(level: string | undefined): string {
  if (level === undefined) return CONFIG_NAME;
  if (!isInside('.', level)) return join(dirname(level), CONFIG_NAME);
  const nearest = findConfig(dirname(level));
  return nearest !== undefined && isInside('.', resolve(nearest)) ? nearest : CONFIG_NAME;
}

export async function init(level: string | undefined, options: { readonly level?: string }): Promise<Status> {
  const { legend, tile }: Guessed = level === undefined ? { legend: '"default"' } : guessFrom(level, options.level);
  const { body, run, gravity, jump } = PROFILES.basic;
  const player = { body: [body.width, body.height] as const, runSpeed: run.speed, gravity, jumpSpeed: jump.speed };
  const file = placeFor(level);
  writeNew(file, writeConfig(legend, player, tile), 'Edit it, or delete it to start again.');
  const next = `Check its legend, fill in your player, then run: foothold check ${level ?? 'LEVEL'}`;
  await print(`${plainText(`Wrote ${file}. ${next}`)}\n`);
  return Status.passed;
}
