import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { comet } from './comet.mjs';
import { hunters } from './hunters.mjs';
import { porter } from './porter.mjs';
import { Session } from './session.mjs';
import { winningInputs } from './wins.mjs';

const play = (session, inputs) => inputs.map((input) => session.answer({ op: 'step', ...input })).at(-1);

describe.each(Object.entries({ hunters, comet, porter }))('the test game %s', (name, game) => {
  test.each(game.levels)('%s is won, from a reset and from a saved state alike', (level) => {
    const session = new Session(game, level);
    const [first, ...rest] = winningInputs(name, level);
    play(session, [first]);
    session.answer({ op: 'save', id: 1 });
    const end = play(session, [...rest, first]);
    expect(end.status).toBe('won');
    session.answer({ op: 'restore', id: 1 });
    expect(play(session, [...rest, first])).toEqual(end);
    session.answer({ op: 'reset' });
    expect(play(session, [first, ...rest, first])).toEqual(end);
  });

  test('answers as a process as it does in ours, and exits when the channel closes', async () => {
    const level = game.levels.at(-1);
    const child = spawn(process.execPath, [fileURLToPath(new URL(`${name}.mjs`, import.meta.url))]);
    const exited = once(child, 'exit');
    const steps = winningInputs(name, level).map((input) => ({ op: 'step', ...input }));
    const requests = [{ op: 'level', name: level }, ...steps];
    child.stdin.end(requests.map((request) => `${JSON.stringify(request)}\n`).join(''));
    const answers = [];
    for await (const line of createInterface(child.stdout)) if (line.startsWith('{')) answers.push(JSON.parse(line));
    const session = new Session(game);
    expect(JSON.stringify(answers)).toBe(JSON.stringify([session.hello, ...requests.map((r) => session.answer(r))]));
    expect(await exited).toEqual([0, null]);
  });
});
