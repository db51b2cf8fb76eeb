import { describe, expect, it } from 'vitest';
import { fitProfile, readRecording } from '../../src/index.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { measureReach } from '../../src/sim/reach.js';
import { Random } from '../support/random.js';
import { csvOf, GAMES, type Game, jumpOf, NO_KEYS, person, play, playProfile, SHAPED } from './games.js';

const TILE = 16;
const fitOf = (rows: readonly object[], tile = TILE, base?: Profile) =>
  fitProfile(readRecording(csvOf(rows), 'log.csv', { tileSize: [tile, tile] }), base);
const inPixels = (pixels: number) => expect.closeTo(pixels / TILE, 1);

function expectSameJump(profile: Profile, game: Game, fps = 60): void {
  const [fitted, wanted] = [measureReach(profile), jumpOf(game, fps)];
  expect(Math.abs((fitted.height * TILE) / wanted.height - 1)).toBeLessThan(0.02);
  expect(Math.abs((fitted.distance * TILE) / wanted.length - 1)).toBeLessThan(0.02);
}

describe('a fit to another game', () => {
  it.each(Object.entries(GAMES))('gives the jump of the %s one within 2%', (_, game) => {
    const { profile, stray, isClose } = fitOf(play(game, person(3), 20));
    expectSameJump(profile, game);
    expect([isClose, stray.up.mean < 0.01, stray.across.mean < 0.02]).toEqual([true, true, true]);
  });

  it("finds the game's own figures, and none that it lacks", () => {
    expect(fitOf(play(GAMES.heavy, person(2), 15)).figures).toEqual({
      tick: 1 / 60,
      gravity: inPixels(1000),
      'run.speed': inPixels(200),
      'run.acceleration': inPixels(900),
      'run.deceleration': inPixels(1400),
      'run.airAcceleration': inPixels(400),
      'run.turnBrakes': false,
      'jump.speed': inPixels(400),
      'fall.maxSpeed': inPixels(330),
    });
  });

  it.each(['plain', 'springy', 'cramped'] as const)('holds with the %s one in whole pixels', (name) => {
    const rows = play(GAMES[name], person(3), 20).map((row) => ({
      ...row,
      x: Math.round(row.x),
      y: Math.round(row.y),
    }));
    const { profile } = fitOf(rows);
    expectSameJump(profile, GAMES[name]);
    expect([profile.jump.airJumps, profile.jump.coyoteTime]).toEqual([name === 'springy' ? 1 : 0, 0]);
  });

  it('sees a fixed step through a jittery clock in milliseconds', () => {
    const random = new Random(1);
    const rows = play(GAMES.plain, person(1), 10);
    const jittery = rows.map((row) => ({ ...row, time: Math.round(1.7e12 + row.time * 1000 + random.real(-4, 4)) }));
    expect(fitOf(jittery).figures).toEqual(fitOf(rows).figures);
  });

  it('holds for a game whose step varies', () => {
    const random = new Random(3);
    const { profile, isClose } = fitOf(play(GAMES.plain, person(3), 25, () => random.real(0.012, 0.0213)));
    expectSameJump(profile, GAMES.plain);
    expect([isClose, profile.jump.airJumps]).toEqual([true, 0]);
  });

  it.each([30, 144])('holds at %d frames a second', (fps) => {
    const { profile } = fitOf(play(GAMES.plain, person(1), 10, () => 1 / fps));
    expect(profile.tick).toBe(1 / fps);
    expectSameJump(profile, GAMES.plain, fps);
  });

  it('holds across a pause and a respawn, and with buttons that are logged a row early', () => {
    const rows = play(GAMES.plain, person(1), 15);
    const broken = rows.map(({ time, x, y }, row) => ({
      ...(rows[row + 1] ?? NO_KEYS),
      ...{ time: time + (row > 300 ? 9 : 0), x: x + (row > 600 ? 500 : 0), y },
    }));
    const { profile, stray } = fitOf(broken);
    expectSameJump(profile, GAMES.plain);
    expect(Math.max(stray.up.worst, stray.across.worst)).toBeLessThan(0.01);
  });

  it('gives the coyote time that it saw, and takes it for no air jump', () => {
    const keysAt = (time: number) => ({
      ...NO_KEYS,
      right: time > 1.5,
      jump: (time > 0.3 && time < 0.5) || time > 2.29,
    });
    const { profile, notes } = fitOf(play({ ...GAMES.plain, coyoteTime: 0.15, hasTerrain: true }, keysAt, 3.3));
    expect([profile.jump.airJumps, Math.round(profile.jump.coyoteTime * 60)]).toEqual([0, 6]);
    expect(notes.join()).toContain('it may be longer');
  });

  it('says so when no figures describe the game', () => {
    const gusty = play(GAMES.plain, person(1), 10).map((row) => ({ ...row, x: row.x + 40 * Math.sin(3 * row.time) }));
    const { isClose, stray } = fitOf(gusty);
    expect([isClose, stray.across.mean > 1]).toEqual([false, true]);
  });

  it('names what the log does not show', () => {
    const keysAt = (time: number) => ({ ...NO_KEYS, right: time > 2, jump: time > 0.5 });
    expect(fitOf(play(GAMES.plain, keysAt, 3)).notes).toEqual([
      expect.stringMatching(/^The log has no jump just after running off a ledge, so jump.coyoteTime is left at 0 s/),
      'The log has no jump with the button only tapped, to show jump.cut: record one.',
      'The log has no running jump, to show jump.runBonus: record one.',
      'The log has no second press of jump in the air, to show jump.airJumps: record one.',
      'The log has no long fall, to show fall.maxSpeed: record one.',
      'The log has no change of direction in the air, to show run.airControl and run.airAcceleration: record one.',
      'The log has no stop from a run, to show run.deceleration: record one.',
    ]);
  });

  it('is refused with no jump, no run, or a tile size that cannot be', () => {
    const log = (keys: (time: number) => object) => play(GAMES.plain, (time) => ({ ...NO_KEYS, ...keys(time) }), 3);
    expect(() => fitOf(log(() => ({ right: true })))).toThrow('log.csv: Jump is never pressed');
    const grounded = log((time) => ({ jump: time > 1 })).map((row) => ({ ...row, y: 0 }));
    expect(() => fitOf(grounded)).toThrow('log.csv: The log shows no jump from level ground.');
    expect(() => fitOf(log((time) => ({ jump: time > 1 })))).toThrow('log.csv: The log shows no running.');
    expect(() => fitOf(play(GAMES.plain, person(1), 10), 1)).toThrow(/the tile size right/);
    expect(fitOf(play(GAMES.plain, person(1), 10), 4).notes.join()).toMatch(/the tile size right/);
  });
});

describe('a fit to a jump that is no parabola', () => {
  const inWholePixels = (rows) => rows.map((row) => ({ ...row, x: Math.round(row.x), y: Math.round(row.y) }));

  it.each([
    ['holding', 'jump.holdTime'],
    ['hanging', 'jump.hangSpeed'],
    ['both', 'jump.hangNeedsButton'],
  ])('gives that of the %s game from whole pixels', (name, key) => {
    const { profile, figures, doubts, jumpCheck } = fitOf(inWholePixels(play(SHAPED[name], person(3), 10)));
    expectSameJump(profile, SHAPED[name]);
    expect([key in figures, doubts, jumpCheck.missed, jumpCheck.compared > 4]).toEqual([true, [], 0, true]);
  });

  it.each([30, 144])('finds the same drag at %d frames a second', (fps) => {
    const { profile } = fitOf(play(SHAPED.dragging, person(3), 10, () => 1 / fps));
    expect(profile.run.drag).toBeCloseTo(-Math.log(SHAPED.dragging.kept[0]), 1);
    expectSameJump(profile, SHAPED.dragging, fps);
  });

  it('takes a pause at the top for no landing', () => {
    const game = { ...GAMES.plain, pause: 0.35 };
    const keysAt = (time: number) => ({ ...NO_KEYS, right: time > 0.2, jump: time > 0.5 });
    expectSameJump(fitOf(play(game, keysAt, 2)).profile, game);
  });
});

describe('a fit that checks itself', () => {
  const taps = (seconds: number) => (time: number) => ({
    ...NO_KEYS,
    right: time % 3 > 1.7,
    jump: time > 0.5 && time % 1 > 0.5 && time % 1 < 0.5 + seconds,
  });

  it('never makes a hold longer than was seen, and says that it may be', () => {
    const { jumpCheck, unseen } = fitOf(play(SHAPED.holding, taps(0.1), 5));
    expect(jumpCheck.highestFitted).toBeCloseTo(jumpCheck.highestLogged, 1);
    expect(unseen).toContain('jump.holdTime');
  });

  it('doubts a jump that is higher than any in the log', () => {
    const { isClose, doubts } = fitOf(play(GAMES.snappy, taps(0.1), 5));
    expect([isClose, doubts]).toEqual([false, [expect.stringMatching(/but no jump in the log passes/)]]);
  });

  it('names a figure at the end of its range', () => {
    const { atLimit, isClose } = fitOf(
      play({ ...GAMES.plain, gravity: 400, jump: 150, fallFactor: 22 }, taps(0.45), 4),
    );
    expect([atLimit, isClose]).toEqual([['fall.gravityScale'], false]);
  });

  it('is sure of having no coyote time only once a late jump has failed', () => {
    const lateBy = (seconds: number) => {
      const keysAt = (time: number) => ({
        ...NO_KEYS,
        right: time > 1.5,
        jump: (time > 0.3 && time < 0.5) || time > seconds,
      });
      return fitOf(play({ ...GAMES.plain, hasTerrain: true }, keysAt, 3.3), TILE, PROFILES.climber);
    };
    expect(lateBy(9).unseen).toContain('jump.coyoteTime');
    const { unseen, profile } = lateBy(2.225);
    expect([unseen.includes('jump.coyoteTime'), profile.jump.coyoteTime]).toEqual([false, 0]);
  });
});

describe('a fit to our own controller', () => {
  it.each([PROFILES.basic, PROFILES.runner, PROFILES.climber])('gives back the figures of $name', (profile) => {
    const fitted = fitOf(playProfile(profile, person(1), 20), 1).profile;
    const figuresOf = ({ gravity, run, jump }: Profile) =>
      [gravity, run.speed, run.control, run.acceleration ?? 0, jump.speed, jump.cut, jump.airJumps].map(
        (each) => +each.toPrecision(3),
      );
    expect(figuresOf(fitted)).toEqual(figuresOf(profile));
  });

  it('keeps from its base what a log cannot show', () => {
    const { archer } = PROFILES;
    const { profile, stray } = fitOf(playProfile(archer, person(1), 10), 1, archer);
    expect([profile.grapple, profile.body, profile.jump.windUp]).toEqual([archer.grapple, archer.body, 6 * 0.016]);
    // Its ray finds ground a tick before a log shows it.
    expect([stray.up.worst < 0.001, stray.across.worst < 0.05]).toEqual([true, true]);
  });
});
