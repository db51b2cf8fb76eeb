import { InputError } from '../../level/input-error.js';
import type { Level } from '../../level/level.js';
import { type FinishOptions, finishLevel } from '../draft/finish-level.js';
import { BUILT_IN_LEGENDS, builtInLegend } from '../legend/built-in.js';
import type { Legend } from '../legend/legend.js';
import { quote } from '../wording.js';
import { readText } from './read-text.js';

export interface TextLevelOptions extends FinishOptions {
  /** The level's name, which errors give as its file. */
  readonly name?: string;
  /** The name of a built-in legend. For one of your own, use `loadLevel`. */
  readonly legend?: string;
}

/** A level from its picture. Spaces are empty cells, so indentation is part of the level. */
export function parseTextLevel(text: string, options: TextLevelOptions = {}): Level {
  const { name = 'level', legend } = options;
  if (typeof text !== 'string')
    throw new InputError('parseTextLevel takes one string. For rows of tiles, use levelFromTiles.', { file: name });
  const plain = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const draft = readText(plain, name, legend === undefined ? undefined : namedLegend(legend));
  return finishLevel({ ...draft, name }, name, options).level;
}

function namedLegend(name: string): Legend {
  const legend = builtInLegend(name);
  if (legend) return legend;
  const known = BUILT_IN_LEGENDS.map((builtIn) => builtIn.name).join(', ');
  throw new InputError(`There is no built-in legend ${quote(String(name))}. Use one of: ${known}.`);
}
