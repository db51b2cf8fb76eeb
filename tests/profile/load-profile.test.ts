import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { comparePlayers } from '../../corpus/players.js';
import { memoryReader } from '../../src/formats/file-reader.js';
import { loadProfile, type ProfileSource } from '../../src/formats/profile/load-profile.js';
import { SETTABLE } from '../../src/formats/profile/settings.js';
import { Button } from '../../src/game/input.js';
import { InputError } from '../../src/level/input-error.js';
import { playInputs } from '../../src/sim/play.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, hasAbility, type Profile } from '../../src/sim/profile/profile.js';
import { validateProfile } from '../../src/sim/profile/validate-profile.js';
import { measureReach, OPEN_GROUND } from '../../src/sim/reach.js';

function load(content: string | object, more: Partial<ProfileSource> = {}, others: Record<string, string> = {}) {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  return loadProfile({ from: 'hero.jsonc', ...more }, memoryReader({ 'hero.jsonc': text, ...others }));
}

const basicWith = (...set: string[]) => loadProfile({ from: 'basic', set }, memoryReader({}));

function tickOfTop(profile: Profile): number {
  const { trace } = playInputs(OPEN_GROUND, profile, [{ buttons: Button.jump, aim: 0, ticks: 200 }]);
  const heights = trace.map(([, y]) => y);
  return heights.indexOf(Math.max(...heights));
}

describe('a profile file', () => {
  it('changes basic, is named after its file, and may have comments and dotted keys', () => {
    const profile = load('// ours\n{ "gravity": 40, /* fast */ "run": { "speed": 8, }, "jump.airJumps": 1 }');
    const changes = { name: 'hero', gravity: 40, run: { speed: 8 }, jump: { airJumps: 1 } };
    expect(profile).toEqual(changeProfile(PROFILES.basic, changes));
  });

  it.each(Object.values(PROFILES))('gives back $name from its figures, and from its name', (profile) => {
    expect(load(profile)).toEqual(profile);
    expect(loadProfile({ from: profile.name }, memoryReader({}))).toEqual(validateProfile(profile));
  });

  it('extends files from its own folder, down to a built-in profile', () => {
    const others = {
      'base/a.json': '{ "extends": "../b.json", "gravity": 70 }',
      'b.json': '{ "extends": "archer", "gravity": 60, "drag": 1, "without": ["dash"] }',
    };
    const profile = load({ extends: 'base/a.json', name: 'Robin' }, {}, others);
    expect(profile).toEqual({ ...PROFILES.archer, name: 'Robin', gravity: 70, drag: 1, without: ['dash'] });
  });

  it('may lie under a key of a larger file', () => {
    const text = '{ "legend": {},\n  "profile": { "gravity": -1 } }';
    expect(load(text.replace('-1', '44'), { within: 'profile' }).gravity).toBe(44);
    expect(() => load(text, { within: 'profile' })).toThrow('hero.jsonc:2:16: gravity');
  });

  it("divides pixels by the tile's width or height, and leaves times and inherited figures alone", () => {
    const profile = load({
      tileSize: [40, 32],
      gravity: 3200,
      body: { width: 20, height: 48 },
      jump: { coyoteTime: 0.1 },
    });
    expect(profile).toMatchObject({ gravity: 100, body: { width: 0.5, height: 1.5 }, run: { speed: 6 } });
    expect(profile.jump.coyoteTime).toBe(0.1);
  });

  it('keeps the tile size of the file that it extends, which --set uses only when asked', () => {
    const set = ['climb.speed=80px', 'jump.speed=12'];
    const profile = load({ extends: 'a.json', run: { speed: 160 } }, { set }, { 'a.json': '{ "tileSize": 16 }' });
    expect([profile.run.speed, profile.climb.speed, profile.jump.speed]).toEqual([10, 5, 12]);
  });

  it.each(comparePlayers())('describes the jump of $game to within 5%', ({ wanted, measured }) => {
    expect(Math.abs(measured.height / wanted.height - 1)).toBeLessThan(0.05);
    expect(Math.abs(measured.length / wanted.length - 1)).toBeLessThan(0.05);
  });
});

describe('a jump given by its height and time', () => {
  it('is what the stepped physics does, whatever the drag', () => {
    const wishes = fc.record({
      height: fc.integer({ min: 10, max: 50 }).map((tenths) => tenths / 10),
      ticks: fc.integer({ min: 18, max: 45 }),
      drag: fc.constantFrom(0, 0.5, 2),
      held: fc.constantFrom(1, 0.5),
    });
    fc.assert(
      fc.property(wishes, ({ height, ticks, drag, held }) => {
        const profile = load({ drag, jump: { height, timeToTop: ticks / 60, heldGravityScale: held } });
        expect(measureReach(profile).height).toBeCloseTo(height, 4);
        expect(tickOfTop(profile)).toBe(ticks);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it('keeps gravity for a height alone, and the speed for a time alone', () => {
    const [high, quick] = [basicWith('jump.height=4'), basicWith('jump.timeToTop=0.25')];
    expect([high.gravity, quick.jump.speed, tickOfTop(quick)]).toEqual([30, 14, 15]);
    expect(measureReach(high).height).toBeCloseTo(4, 4);
  });

  it('holds when gravity is overridden, and gives way to a speed', () => {
    const file = { jump: { height: 2, timeToTop: 0.3 } };
    const heavy = load(file, { set: ['gravity=90'] });
    expect(heavy.gravity).toBe(90);
    expect(measureReach(heavy).height).toBeCloseTo(2, 4);
    expect(load(file, { set: ['jump.speed=9'] }).jump.speed).toBe(9);
  });

  it('is solved for a player with a wind-up, even one who may not jump', () => {
    const profile = load({ extends: 'archer', jump: { height: 2 } }, { without: ['jump'] });
    expect(hasAbility(profile, 'jump')).toBe(false);
    expect(measureReach({ ...profile, without: [] }).height).toBeCloseTo(2, 4);
  });
});

describe('--set and --without', () => {
  it('reads numbers, flags, choices and null, and the last word wins', () => {
    const set = ['gravity=1', ' gravity = 4.5e1 ', 'grapple.anySide=true', 'body.shape=capsule', 'fall.maxSpeed=null'];
    expect(loadProfile({ from: 'runner', set }, memoryReader({}))).toMatchObject({
      gravity: 45,
      grapple: { anySide: true },
      body: { shape: 'capsule' },
      fall: { maxSpeed: null },
    });
  });

  it("adds to the file's own list", () => {
    expect(load({ without: ['drop'] }, { without: ['jump', 'drop'] }).without).toEqual(['jump', 'drop']);
  });

  it.each([
    ['gravity', 'write KEY=VALUE'],
    ['gravity=', 'gravity is "", but must be a number from 1 to 10000 tiles/s²'],
    ['gravity=NaN', 'gravity is "NaN"'],
    ['gravity=1e999', 'gravity is Infinity'],
    ['gravity=30,5', 'gravity is "30,5"'],
    ['gravity=30px', 'the profile has no "tileSize"'],
    ['jump=3', 'jump is a group of figures'],
    ['coyoteTime=1', '"coyoteTime" is not a profile key. Did you mean "jump.coyoteTime"?'],
    ['__proto__.x=1', '"__proto__.x" is not a profile key'],
    ['jump.airJumps=1.5', 'jump.airJumps is 1.5, but must be a whole number from 0 to 9'],
  ])('refuses --set %s', (text, message) => {
    expect(() => basicWith(text)).toThrow(`--set ${text}: ${message}`);
  });
});

describe('a profile that cannot be honoured', () => {
  it.each([
    ['{\n  "gravty": 30 }', ':2:3: "gravty" is not a profile key. Did you mean "gravity"?'],
    [
      '{ "jump": {\n    "coyote_time": 1 } }',
      ':2:5: "jump.coyote_time" is not a profile key. Did you mean "jump.coyoteTime"?',
    ],
    ['{ "jmup": {} }', ':1:3: "jmup" is not a profile key. Did you mean "jump"?'],
    ['{ "gravity": -30 }', ':1:3: gravity is -30, but must be from 1 to 10000 tiles/s². Give its size alone'],
    ['{ "gravity": NaN }', ':1:14: '],
    ['{ "gravity": "30" }', ':1:3: gravity is "30", but must be a number'],
    ['{ "gravity": null }', ':1:3: gravity is null, but must be a number'],
    ['{ "body": { "width": 0 } }', ':1:13: body.width is 0, but must be from 0.1 to 16 tiles.'],
    ['{ "tileSize": 16, "body": { "width": 1 } }', ':1:29: body.width is 1, but must be from 1.6 to 256 px.'],
    ['{ "jump": { "speed": 500 } }', ':1:13: jump.speed is 500, but must be from 0 to 240 tiles/s. For pixels'],
    ['{ "tileSize": 0 }', ':1:3: tileSize is 0'],
    ['{ "version": 2, "wings": 1 }', ':1:3: version is 2, but must be 1'],
    ['{ "format": "foothold-level" }', ':1:3: format is "foothold-level"'],
    ['{ "without": ["dsh"] }', ':1:15: "dsh" is not an ability. Did you mean "dash"?'],
    ['{ "jump": { "speed": 9, "height": 2 } }', ':1:25: jump.height sets jump.speed, which is given too'],
    ['{ "jump.speed": 9, "jump": { "speed": 9 } }', ':1:30: jump.speed is given twice'],
    ['{ "jump": { "height": 90, "timeToTop": 0.1 } }', ':1:27: No jump gives jump.height 90 and jump.timeToTop 0.1'],
    ['{ "jump": { "height": 70 } }', ':1:13: With this jump.height, jump.speed is 65'],
    [
      '{ "extends": "archr" }',
      ':1:3: The profile "archr" is not built in, and as a file: There is no such file. Did you mean "archer"?',
    ],
    ['{ "extends": "./hero.jsonc" }', ':1:3: extends goes round in a circle: hero.jsonc → hero.jsonc'],
    ['[]', ':1:1: A profile must be an object'],
  ])('is refused at its place: %s', (text, message) => {
    expect(() => load(text)).toThrow(`hero.jsonc${message}`);
  });

  it.each([
    [['run.speed=61'], 'run.speed is 61'],
    [['sprint.enabled=true', 'run.speed=40'], 'run.speed × sprint.factor is 70'],
    [['jump.speed=50', 'jump.runBonus=11'], 'jump.speed + jump.runBonus is 61'],
    [['dash.speed=61'], 'dash.speed is 61'],
    [['wallJump.push=61'], 'wallJump.push is 61'],
    [['climb.speed=61'], 'climb.speed is 61'],
    [['spring.speed=61'], 'spring.speed is 61'],
    [['grapple.speed=61'], 'grapple.speed is 61'],
    [['fall.maxSpeed=61'], 'fall.maxSpeed is 61'],
  ])('may be in pixels with %j', (set, message) => {
    expect(() => basicWith(...set)).toThrow(`--set ${set.at(-1)}: ${message} tiles/s. For pixels, give`);
  });

  it('allows up to four tiles a tick, once the units are said', () => {
    expect(basicWith('run.speed=60').run.speed).toBe(60);
    expect(basicWith('grapple.enabled=true', 'tick=0.04').tick).toBe(0.04);
    expect(load({ tileSize: 1, tick: 0.04, run: { speed: 100 } }).run.speed).toBe(100);
    expect(() => load({ tileSize: 1, tick: 0.04, run: { speed: 101 } })).toThrow(
      'run.speed is 101 tiles/s, which passes more than 4 tiles in a tick. At a tick of 0.04 s the limit is 100',
    );
  });

  it('is refused by validateProfile too, when made in code', () => {
    expect(() => validateProfile({ ...PROFILES.basic, gravity: Number.NaN })).toThrow('gravity is NaN');
  });

  it('gives a sound profile or a placed message for any value under any key', () => {
    const key = fc.constantFrom(...SETTABLE.keys(), 'name', 'extends', 'tileSize', 'without', 'jump', 'toString');
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.double({ min: -1, max: 70, noNaN: true }));
    fc.assert(
      fc.property(fc.dictionary(key, value, { maxKeys: 2 }), (file) => {
        let profile: Profile;
        try {
          profile = load(file);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect((error as InputError).place).toMatchObject({ file: 'hero.jsonc', line: 1 });
          return;
        }
        expect(validateProfile(profile)).toBe(profile);
      }),
      { seed: 2, numRuns: 600 },
    );
  });
});
