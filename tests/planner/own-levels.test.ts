import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { loadLevel } from '../../src/formats/open/load-level.js';
import { readFromDisk } from '../../src/node/read-file.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { routed } from './routed.js';

const MOVES = {
  'crumble.json': ['jump'],
  'dash.json': ['dash'],
  'ferries.json': ['ride'],
  'first-steps.txt': ['jump'],
  'grand-tour.json': ['jump', 'dash', 'climb', 'ride', 'spring', 'grapple', 'teleport'],
  'hills.txt': ['jump'],
  'keys.txt': ['jump'],
  'ladders.txt': ['climb'],
  'patrols.json': ['jump'],
  'springs.txt': ['spring'],
  'swing.json': ['grapple'],
  'switches.json': ['teleport'],
  'trouble.txt': ['jump'],
  'wall-jump.json': ['jump'],
};

it.each(readdirSync('levels'))('%s is passed unhurt, by the moves that it shows off', (file) => {
  const { level } = loadLevel(`levels/${file}`, { read: readFromDisk });
  for (const { moves, hurt } of routed(level, PROFILES[level.profile ?? 'basic'])) {
    expect(moves).toEqual(expect.arrayContaining(MOVES[file]));
    expect(hurt).toBe(false);
  }
});
