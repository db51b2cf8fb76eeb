import { describe, expect, it } from 'vitest';
import { type Link, withLinks } from '../../src/formats/config/links.js';
import { playReplay } from '../../src/formats/replay/play-replay.js';
import { readReplay } from '../../src/formats/replay/read-replay.js';
import { levelFingerprint, writeReplay } from '../../src/formats/replay/replay-file.js';
import { Button } from '../../src/game/input.js';
import { Bot, check, loadLevel, memoryReader, PlanMap, PROFILES, World } from '../../src/index.js';
import { drawn, Scene } from '../support/sim-scene.js';

const { basic } = PROFILES;
const { right, up } = Button;
const CORRIDOR = drawn('############', 'S.....G#...o', '############');
const DOOR: Link = { from: [3, 1], to: [9, 1] };
const linked = (link: Link, level = CORRIDOR) => withLinks(level, [link], 'a.txt');
const verdictsOf = (link: Link, level = CORRIDOR) =>
  Object.fromEntries(check(linked(link, level), basic).targets.map(({ kind, verdict }) => [kind, verdict]));

describe('a link', () => {
  it('is walked past, and taken once for each press of up', () => {
    const level = linked({ ...DOOR, both: true });
    new Scene(level, basic).until(right, 'goal');
    const scene = new Scene(level, basic).hold(right, 30).hold(up, 20);
    expect([scene.x, scene.count('teleport')]).toEqual([9.5, 1]);
    expect(scene.wait().hold(up).x).toBe(3.5);
  });

  it('is planned both through and past, unless it is forced', () => {
    expect(verdictsOf(DOOR)).toEqual({ goal: 'reachable', collectible: 'reachable' });
    expect(verdictsOf({ ...DOOR, forced: true })).toMatchObject({ collectible: 'reachable' });
    expect(verdictsOf({ ...DOOR, forced: true }).goal).not.toBe('reachable');
  });

  it.each([
    ['at the top of a jump', [2, 0]],
    ['down a pit', [4, 4]],
  ] as const)('is taken %s', (_, from) => {
    const level = drawn('......#...', '......#...', '......#...', 'S.....#..G', '####.#####');
    expect(
      verdictsOf({ from, to: [7, 3] }, { ...level, things: [...level.things, { kind: 'solid', box: [6, 5, 1, 9] }] }),
    ).toEqual({ goal: 'reachable' });
  });

  it('is taken by a bot', () => {
    const world = new World(linked(DOOR, drawn('############', 'S......#...G', '############')), basic);
    const map = new PlanMap(world.level, basic);
    const bot = new Bot(world.player, map);
    bot.goTo({ x: 11.5, y: 1 });
    let hasWon = false;
    world.onEvent = ({ type }) => {
      hasWon ||= type === 'goal';
    };
    for (let tick = 0; tick < 400 && !hasWon; tick++) world.step(bot.update());
    expect([hasWon, bot.problem]).toEqual([true, undefined]);
  });

  it('can be a choice by a legend, whose teleporters are otherwise forced', () => {
    const teleports = (traits: object) => {
      const legend = {
        characters: { S: 'start', '.': 'empty', '#': 'solid', T: { role: 'teleporter', to: [0.5, 1], ...traits } },
      };
      const read = memoryReader({ 'a.txt': 'S.T..\n#####', 'legend.json': JSON.stringify(legend) });
      return (
        new Scene(loadLevel('a.txt', { read, legend: 'legend.json' }).level, basic).hold(right, 40).count('teleport') >
        0
      );
    };
    expect([teleports({}), teleports({ forced: false })]).toEqual([true, false]);
  });

  it('is forced in a replay that does not say, and keeps its kind in a new one', () => {
    const target = { kind: 'collectible', thing: 0, cell: [11, 1] } as const;
    const level = { file: 'a.txt', links: [DOOR], fingerprint: levelFingerprint(linked({ ...DOOR, forced: true })) };
    const inputs = [{ buttons: right, aim: 0, ticks: 99 }];
    const text = writeReplay({ origin: { level, profile: { from: 'basic' } }, profile: basic, target, inputs });
    const played = (saved: string) => {
      const replay = readReplay(saved, 'a.json');
      return playReplay(replay, withLinks(CORRIDOR, replay.origin.level.links, 'a.txt'), basic);
    };
    expect(played(text.replace(',"forced":false', ''))).toMatchObject({ reached: true, changed: [] });
    expect(played(text).reached).toBe(false);
  });
});
