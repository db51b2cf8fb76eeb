import type { Point } from '../../level/level.js';
import type { Reading } from '../draft/draft.js';
import { DEFAULT_LEGEND } from '../legend/built-in.js';
import { describeMeaning, type Rule } from '../legend/legend.js';
import { legendThatFits } from '../text/text-grid.js';
import { counted, printable } from '../wording.js';
import { CONFIG_FORMAT, CONFIG_VERSION } from './config-schema.js';

/** The figures that a designer is likeliest to know, in tiles and seconds. */
export interface PlayerSketch {
  readonly body: Point;
  readonly runSpeed: number;
  readonly gravity: number;
  readonly jumpSpeed: number;
}

/** A figure that was read from a game's files, and where. With no value, it was looked for and not found. */
export interface ProfileLine {
  readonly key: string;
  readonly value?: number | string | boolean;
  readonly from?: string;
}

/** One line of JSON, or a comment alone. */
interface ConfigLine {
  readonly json?: string;
  readonly comment?: string;
}

const ROLES_HINT =
  'Roles: solid, oneWay, ladder, hazard, start, goal, collectible, checkpoint, spring, empty and more.';

/** A config with comments. `legend` is the text of the legend's value, and `tile` the size of a cell in pixels. */
export function writeConfig(
  legend: string,
  player: PlayerSketch,
  tile?: Point,
  found?: readonly ProfileLine[],
): string {
  const [across, down] = tile ?? [1, 1];
  const scaled = (tiles: number, pixels: number) => Number((tiles * pixels).toFixed(2));
  const size = across === down ? across : `[${across}, ${down}]`;
  return `// Foothold uses this file for every level in this folder and below. Options of a command outrank it.
{
  "format": "${CONFIG_FORMAT}",
  "version": ${CONFIG_VERSION},

  // What the marks in a level mean. "foothold inspect LEVEL" shows the outcome.
  "legend": ${legend},

  // For levels that mark no start or goal: [col, row] from the top left. A goal can also be "left", "right" or "top".
  // "files": { "level-1.*": { "start": [2, 10], "goal": "right" } },

  // A goal that is missing or out of reach fails a check. To have a coin that is out of reach fail too, take the // away.
  // "expect": [{ "reachable": "collectibles" }],

  // Your player. Every verdict depends on it, so ${found ? 'check these figures against your game' : "fill in your game's figures and take the // away"}.
  "profile": {
    ${tile ? `"tileSize": ${size}, // Lengths are in pixels, and times in seconds.` : '// Lengths are in tiles, and times in seconds. Set "tileSize" to give pixels.'}
    ${
      found
        ? foundLines(found)
        : `// "body": { "width": ${scaled(player.body[0], across)}, "height": ${scaled(player.body[1], down)} },
    // "run": { "speed": ${scaled(player.runSpeed, across)} },
    // "gravity": ${scaled(player.gravity, down)},
    // "jump": { "speed": ${scaled(player.jumpSpeed, down)}, "airJumps": 0, "coyoteTime": 0 }, // or "height" for "speed"`
    }
    "extends": "basic"
  }
}
`;
}

function foundLines(lines: readonly ProfileLine[]): string {
  const textOf = ({ key, value, from = '' }: ProfileLine) =>
    value === undefined
      ? `// "${key}" was not found, so that of "basic" is assumed.`
      : `"${key}": ${JSON.stringify(value)}, // ${printable(from)}`;
  return lines.map(textOf).join('\n    ');
}

/** The legend of a map: the rules that were guessed, and what they leave out. */
export function legendOfReadings(readings: readonly Reading[], guessesOn = false): string {
  const guessed = new Map(readings.flatMap(({ rule, why }) => (rule ? [[rule, why] as const] : [])));
  const ignored = readings.filter(({ rule, unit }) => !rule && unit !== 'layer');
  const rules = block('rules', '[]', [
    { comment: 'The first rule that fits decides. These are guesses: check them against your game.' },
    { comment: ROLES_HINT },
    ...(guessed.size === 0 ? [{ comment: '{ "layer": "Ground", "role": "solid" }' }] : []),
    ...[...guessed].map(([rule, why]) => ({ json: inline(writtenRule(rule)), comment: why })),
    ...ignored.map(({ subject, count, unit }) => ({ comment: `Ignored: ${subject}, ${counted(count, unit)}` })),
  ]);
  return guessesOn ? rules.replace('{', '{\n    "guess": true, // What no rule fits is still guessed.') : rules;
}

/** The legend of a text level: a built-in one if that fits, and else its characters, with the unknown ones to fill in. */
export function legendOfCharacters(lines: readonly string[]): string {
  const characters = lines.join('');
  const fitting = legendThatFits(characters);
  if (fitting) return `"${fitting.name}"`;
  const counts = new Map<string, number>();
  for (const character of characters) counts.set(character, 1 + (counts.get(character) ?? 0));
  const entries = [...counts].sort((a, b) => b[1] - a[1]);
  // In another convention a letter can mean anything, so only what all conventions share is filled in.
  const linesOf = ([character, count]: [string, number]): ConfigLine => {
    const usual = DEFAULT_LEGEND.characters.get(character);
    const [key, cells] = [inline(character), counted(count, 'cell')];
    if (usual && '.# '.includes(character)) return { json: `${key}: "${describeMeaning(usual)}"`, comment: cells };
    return { comment: `${key}: "${usual && !usual.shape ? describeMeaning(usual) : 'empty'}", // ${cells}` };
  };
  const listed = entries.map(linesOf);
  return block('characters', '{}', [
    { comment: 'Give each of these characters its role, and take the // away.' },
    { comment: ROLES_HINT },
    ...listed.filter(({ json }) => !json),
    ...listed.filter(({ json }) => json),
  ]);
}

function block(key: string, [open, close]: string, lines: readonly ConfigLine[]): string {
  const last = lines.findLast(({ json }) => json);
  const texts = lines.map((line) => {
    const json = line.json && line.json + (line === last ? '' : ',');
    return `      ${[json, line.comment && `// ${printable(line.comment)}`].filter(Boolean).join(' ')}\n`;
  });
  return `{\n    "${key}": ${open}\n${texts.join('')}    ${close}\n  }`;
}

function writtenRule({ meaning: { roles, traits, link, move, patrol }, ...when }: Rule): object {
  const alone = (value: unknown) => (Array.isArray(value) && value.length === 1 ? value[0] : value);
  const conditions = Object.entries(when).map(([key, value]) => [key, alone(value)]);
  return { ...Object.fromEntries(conditions), role: alone(roles), ...traits, ...(link && { to: link }), move, patrol };
}

/** JSON on one line, spaced as people write it. */
function inline(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/\[\n\s*/g, '[')
    .replace(/\n\s*\]/g, ']')
    .replace(/\n\s*/g, ' ');
}
