import { decodeText } from '../decode-text.js';
import { finishLevel, type LoadedLevel } from '../draft/finish-level.js';
import { builtInLegend } from '../legend/built-in.js';
import { readText } from '../text/read-text.js';
import { syntaxOf } from './detect-format.js';
import type { LoadOptions } from './load-level.js';

/** As `loadLevel`, but a plain text level imports none of the other formats' parsers, which take a fifth of a second. */
export async function loadLevelLazily(file: string, options: LoadOptions): Promise<LoadedLevel> {
  const text = decodeText(options.read(file), file);
  const legend = options.legend === undefined ? undefined : builtInLegend(options.legend);
  const needsLegendFile = options.legend !== undefined && !legend;
  if (!needsLegendFile && options.levelName === undefined && syntaxOf(text, file) === 'text') {
    return finishLevel(readText(text, file, legend), file, options);
  }
  const { loadLevelFromText } = await import('./load-level.js');
  return loadLevelFromText(text, file, options);
}
