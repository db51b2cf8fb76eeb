import { readFileSync } from 'node:fs';

const wins = JSON.parse(readFileSync(new URL('wins.json', import.meta.url), 'utf8'));

/** Inputs that win one of a test game's own levels. */
export const winningInputs = (game, level) =>
  wins[game][level].split(', ').map((input) => {
    const [ticks, ...buttons] = input.split(' ');
    return { ticks: Number(ticks), buttons };
  });
