import { describe, expect, it } from 'vitest';
import { playReplay } from '../../src/formats/replay/play-replay.js';
import { readReplay } from '../../src/formats/replay/read-replay.js';
import { writeReplay } from '../../src/formats/replay/replay-file.js';
import { Button } from '../../src/game/input.js';
import { InputError } from '../../src/level/input-error.js';
import type { Thing } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { World } from '../../src/sim/world.js';
import { mash } from '../support/sim-mash.js';
import { drawn, FLOOR, levelOf, Scene, solid } from '../support/sim-scene.js';
import { randomLevel } from '../support/sim-terrain.js';

const { left, right, jump, dash, grapple } = Button;
const { basic, runner, climber, archer } = PROFILES;
const on = (...things: Thing[]) => new Scene(levelOf(things), archer);

describe('harm', () => {
  it("takes from the archer's 10 points, with 1 s of safety after each hit", () => {
    const scene = on(FLOOR, { kind: 'hazard', box: [-1, 0, 2, 1], damage: 4 });
    expect(scene.wait().state.health).toBe(6);
    expect([scene.until(0, 'hurt'), scene.until(0, 'death')]).toEqual([63, 63]);
    scene.until(0, 'respawn');
    expect(scene.state.health).toBe(10);
  });

  it('with no damage kills, even in that second', () => {
    const scene = on(FLOOR, { kind: 'hazard', box: [-1, 0, 2, 1], damage: 1 }, { kind: 'hazard', box: [1, 0, 1, 1] });
    expect(scene.until(right, 'death')).toBeLessThan(20);
  });

  it('that kills turns input off and clears a queued jump', () => {
    const scene = on(FLOOR, { kind: 'hazard', box: [0.4, 0, 1, 1] });
    scene.until(right | jump, 'death');
    const { x } = scene;
    scene.hold(left | dash | grapple, 20);
    expect([scene.x, ...scene.log]).toEqual([x, 'jumpStart', 'hurt', 'death']);
    expect(scene.wait(60).peak).toBeCloseTo(0, 9);
  });
});

describe('falling out', () => {
  const flag = (x: number): Thing => ({ kind: 'checkpoint', box: [x, 0, 1, 2] });
  const respawnX = (...things: Thing[]) => {
    const scene = on(solid([-9, -1, 18, 1]), ...things);
    scene.until(right, 'fellOut');
    return scene.x;
  };

  it("respawns at the last lit checkpoint in the level's order, else at the start", () => {
    expect(respawnX(flag(-5))).toBe(0);
    expect(respawnX(flag(2), flag(5), flag(-5))).toBe(5.5);
    expect(respawnX(flag(5), flag(2))).toBe(2.5);
  });

  it('happens 2 tiles below a text level, whose sides are endless walls', () => {
    const scene = new Scene(drawn('S..', '#..'), basic);
    scene.until(right, () => scene.feet < -1.5);
    expect(scene.x).toBeCloseTo(2.6, 1);
    expect(scene.until(right, 'fellOut')).toBeLessThan(4);
  });
});

it('a saved replay plays through as many deaths as it names', () => {
  const level = levelOf([FLOOR, { kind: 'hazard', box: [1, 0, 1, 1] }, { kind: 'goal', box: [-3, 0, 1, 1] }]);
  const inputs = [right, left].map((buttons) => ({ buttons, aim: 0, ticks: buttons === right ? 20 : 90 }));
  const origin = { level: { file: 'a.json', fingerprint: '' }, profile: { from: 'basic' } };
  const playedWith = (deaths: number) => {
    const text = writeReplay({
      origin,
      profile: basic,
      target: { kind: 'goal', thing: 2, cell: [0, 0] },
      inputs,
      deaths,
    });
    return playReplay(readReplay(text, 'a.replay.json'), level, basic);
  };
  expect(playedWith(0)).toMatchObject({ reached: false, died: true });
  expect(playedWith(1)).toMatchObject({ reached: true, died: false });
});

it('a pause refuses movement and dashes, while gravity goes on', () => {
  const scene = new Scene(levelOf([FLOOR], [0, 2]), archer);
  scene.world.pause(scene.world.player);
  scene.hold(right | dash | jump | grapple, 60);
  expect([scene.x, ...scene.log]).toEqual([0, 'fallStart', 'landed']);
  scene.world.pause(scene.world.player, false);
  expect(scene.hold(right, 5).x).toBeGreaterThan(0.3);
});

it('a start with no room for the body is refused with its size and cell', () => {
  const build = () => new World(drawn('###', '#S#', '###'), archer);
  expect(build).toThrow(InputError);
  expect(build).toThrow('A body of 0.6 × 1.892 does not fit at the start, cell 1,1');
});

describe('several actors', () => {
  it('each move by their own profile as they would alone, through each other', () => {
    const level = randomLevel(4, false);
    const profiles = [basic, runner, climber, climber];
    const inputs = profiles.map((profile, seed) => mash(seed, profile, 600));
    const alone = profiles.map((profile) => new World(level, profile));
    const together = new World(level, basic);
    for (const profile of profiles.slice(1)) together.addActor(profile);
    for (let tick = 0; tick < 600; tick++) {
      const now = inputs.map((each) => each[tick] ?? { buttons: 0, aim: 0 });
      together.step(now);
      for (const [index, world] of alone.entries()) world.step(now[index]);
    }
    expect(together.snapshot().actors).toEqual(alone.map((world) => world.player.state));
  });

  it('share keys, unless they do not interact, and events name the actor', () => {
    const { world, events } = new Scene(levelOf([FLOOR, { kind: 'key', box: [5, 0, 1, 1] }]), basic);
    world.addActor(basic, { at: [5.5, 0], interacts: false });
    world.step();
    expect(world.geometry.state.unlocked).toEqual([]);
    world.addActor(runner, { at: [5.5, 0] });
    world.step();
    expect(events.filter(({ type }) => type === 'key')).toEqual([{ type: 'key', tick: 2, actor: 2, thing: 1 }]);
  });

  it('are all in a snapshot, which fits no world with another number', () => {
    const world = new World(levelOf([FLOOR]), basic);
    const single = world.snapshot();
    world.addActor(runner);
    expect(() => world.restore(single)).toThrow('The snapshot has 1 actors, but this world has 2.');
  });
});
