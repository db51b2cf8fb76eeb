import { describe, expect, it } from 'vitest';
import { Bot, Button, check, loadLevel, memoryReader, PlanMap, parseProfile, World } from '../../src/index.js';
import { mirrorLevel } from '../../src/level/mirror.js';
import { boundsOf } from '../../src/level/places.js';
import { BOTH_WAYS, drawn, FLOOR, levelOf, Scene, solid } from '../support/sim-scene.js';

const { right, up, down, jump, dash } = Button;
const TALL = { 'body.height': 1.8 };
const WEAK = { 'jump.speed': 13.5 };
const DASH = { 'dash.enabled': true };
const ROD = { extends: 'archer-rod', without: ['dash', 'sprint'] };

function withLegend(rows: readonly string[], legend: object) {
  const characters = { '#': 'solid', X: { role: 'solid', hook: [] }, S: 'start', G: 'goal', H: 'ladder', Q: 'empty' };
  const text = JSON.stringify({ ...legend, characters: { ...characters, ...legend.characters } });
  const read = memoryReader({ 'a.txt': rows.join('\n'), 'legend.json': text });
  return loadLevel('a.txt', { read, legend: 'legend.json' }).level;
}

const CLIFF = drawn('', '', '.......G', ...Array(3).fill('.....###'), 'S....###', '########');
const SHELF = drawn('', '', '...G....', '..===...', '', '', 'S.......', '########');
const TUNNEL = drawn('....####....', '....####....', '....####....', '....####....', 'S..........G', '############');
const TOWER = drawn('', '', '', '.......G', ...Array(4).fill('.....###'), 'S....###', '########');
const CHASM = drawn('', '', '', '', 'S..............G', '###...........##');
const CELLAR = ['.....G', '######', '..H...', '..H...', '..H...', 'S.H...', '######'];
const SWING = ['', '........Q', '', '', '', '', 'S...............G', 'XXXX.........XXXX'];
/** Spikes keep the player from standing under the opening, and it cannot steer in the air. */
const CHIMNEY = levelOf([
  FLOOR,
  solid([-20, 1.5, 20.3, 1]),
  solid([-3, 0, 1, 2]),
  { kind: 'hazard', box: [0.7, 0, 19, 0.1] },
  { kind: 'goal', box: [0, 3.2, 1, 1] },
]);
const STIFF = { 'run.speed': 1, 'run.airSpeed': 0 };
const GODOT = { tileSize: 16, gravity: 980, 'jump.speed': 300 };
const STEP = drawn('', '', '.......G', ...Array(2).fill('.....###'), 'S....###', '########');

/** Each mechanic: a level and a player with it, the same without, and a move of the route. */
const MECHANICS = [
  ['a full first tick', [STEP, { ...GODOT, engine: 'godot' }], [STEP, GODOT], 'jump'],
  ['corner correction', [CHIMNEY, { ...STIFF, 'jump.cornerCorrection': 0.5 }], [CHIMNEY, STIFF], 'jump'],
  ['a pull-up on to a solid', [CLIFF, { 'ledgeGrab.enabled': true }], [CLIFF, {}], 'ledgeGrab'],
  [
    'a pull-up on to a one-way',
    [SHELF, { ...WEAK, ledgeGrab: { enabled: true, reach: 1.2 } }],
    [SHELF, WEAK],
    'ledgeGrab',
  ],
  ['a crawl', [TUNNEL, { ...TALL, 'crouch.enabled': true }], [TUNNEL, TALL], 'crawl'],
  ['an eight-way dash', [TOWER, { ...DASH, 'dash.eightWay': true }], [TOWER, DASH], 'dash'],
  ['a glide', [CHASM, { 'glide.enabled': true }], [CHASM, {}], 'glide'],
  ['a ladder through a floor', [withLegend(CELLAR, { climbThrough: 1 }), {}], [withLegend(CELLAR, {}), {}], 'climb'],
  [
    'a hook point',
    [withLegend(SWING, { characters: { Q: 'hookPoint' } }), ROD],
    [withLegend(SWING, {}), ROD],
    'grapple',
  ],
  [
    'the speed that a dash ends with',
    [TOWER, { ...DASH, 'jump.speed': 9, 'dash.eightWay': true }],
    [TOWER, { ...DASH, 'jump.speed': 9, 'dash.eightWay': true, 'dash.endSpeed': 2 }],
    'dash',
  ],
] as const;

describe.each(MECHANICS)('%s', (name, [level, figures], [bareLevel, bareFigures], move) => {
  const profile = parseProfile(figures);

  it.each(BOTH_WAYS)('wins a level that is proved lost without it, $way', ({ mirrored }) => {
    const turned = (drawn) => (mirrored ? mirrorLevel(drawn) : drawn);
    const { targets } = check(turned(level), profile, { effort: 'quick' });
    expect(targets[0]).toMatchObject({ verdict: 'reachable' });
    expect(targets[0].route.steps.flatMap(({ moves }) => moves)).toContain(move);
    expect(check(turned(bareLevel), parseProfile(bareFigures), { effort: 'quick' }).verdict).toBe('unreachable');
  });

  it.skipIf(name === 'corner correction')('takes a bot to the goal', () => {
    const goal = level.things.findIndex(({ kind }) => kind === 'goal');
    const [x, y] = boundsOf(level.things[goal]);
    const world = new World(level, profile);
    const bot = new Bot(world.player, new PlanMap(level, profile).build());
    bot.goTo({ x: x + 0.5, y });
    while (!world.observe().touched.includes(goal) && world.tick < 1500) world.step(bot.update());
    expect(world.observe()).toMatchObject({ deaths: 0, touched: expect.arrayContaining([goal]) });
  });
});

describe.each(BOTH_WAYS)('$way', ({ mirrored }) => {
  const scene = (figures: object, ...things) => new Scene(levelOf([FLOOR, ...things]), parseProfile(figures), mirrored);

  it('hangs until it is told to pull up or to let go', () => {
    const hanging = () => {
      const caught = scene({ 'ledgeGrab.enabled': true }, solid([1, 0, 3, 4]));
      caught.until(right | jump, 'ledgeGrab');
      return caught.wait(60);
    };
    expect(hanging().feet).toBeCloseTo(3.15, 1);
    expect(hanging().hold(down).wait(60).feet).toBeCloseTo(0, 6);
    expect(hanging().hold(up, 20).wait(30).feet).toBeCloseTo(4, 6);
  });

  it('catches no seam in a wall, and no ledge that is out of reach', () => {
    const seam = scene({ 'ledgeGrab.enabled': true }, solid([1, 0, 3, 3.5]), solid([1, 3.5, 3, 3]));
    const high = scene({ ledgeGrab: { enabled: true, reach: 0.5 } }, solid([1, 0, 3, 4]));
    for (const each of [seam, high]) expect(each.hold(right | jump, 80).count('ledgeGrab')).toBe(0);
  });

  it('stays low under a roof, ducks a hazard, and stands up where there is room', () => {
    const hazard = { kind: 'hazard', box: [6, 1, 1, 1] };
    const crawler = scene({ ...TALL, 'crouch.enabled': true }, solid([1, 1, 3, 1]), hazard);
    expect(crawler.hold(right | down, 40).wait(10).x).toBeCloseTo(2, 6);
    expect([crawler.state.crouching, crawler.feet]).toEqual([true, expect.closeTo(0, 9)]);
    expect(crawler.hold(right | down, 120).wait(2).state).toMatchObject({ crouching: undefined, deaths: 0 });
  });

  it('dashes aslant at the same speed, and ends with what is allowed', () => {
    const dasher = scene({ dash: { enabled: true, eightWay: true, endSpeed: 7 } }).hold(right | up | dash, 9);
    expect([dasher.x, dasher.feet]).toEqual([expect.closeTo(2.1 * Math.SQRT1_2), expect.closeTo(2.1 * Math.SQRT1_2)]);
    expect(dasher.hold(right).state.vy).toBeCloseTo(7 * Math.SQRT1_2 - 0.5);
    expect(dasher.wait(2).hold(dash).count('dashStart')).toBe(1);
  });

  it('glides only while jump is held', () => {
    const glider = scene({ 'glide.enabled': true }).hold(jump, 60);
    expect(glider.state.vy).toBeCloseTo(-2);
    expect(glider.wait(4).state.vy).toBeCloseTo(-4);
  });
});

it('leads no ladder through a floor that is thicker than the legend says, or through its own', () => {
  const thick = ['.....G', '######', ...CELLAR.slice(1)];
  const verdictAt = (climbThrough) => check(withLegend(thick, { climbThrough }), parseProfile({})).verdict;
  expect([verdictAt(1), verdictAt(2)]).toEqual(['unreachable', 'reachable']);
  expect(withLegend(thick, { climbThrough: 9 }).things).toContainEqual({ kind: 'solid', box: [0, 0, 6, 1] });
});
