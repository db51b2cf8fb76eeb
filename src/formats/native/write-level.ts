import type { Level } from '../../level/level.js';

export const LEVEL_FORMAT = 'foothold-level';
export const LEVEL_VERSION = 1;

/** A level in our own format, one thing a line. Reading it gives the same level back. */
export function writeLevel(level: Level): string {
  const { name, profile, grid, edges, start, goal, killY, pixels, things } = level;
  const head = { format: LEVEL_FORMAT, version: LEVEL_VERSION, name, profile, grid, edges, start, goal, killY, pixels };
  const fields = Object.entries(head)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`);
  const lines = things.map((thing) => `    ${JSON.stringify(thing)}`);
  return `{\n${fields.join('')}  "things": [\n${lines.join(',\n')}\n  ]\n}\n`;
}
