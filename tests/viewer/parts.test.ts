import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readArt } from '../../src/formats/art/read-art.js';
import { memoryReader } from '../../src/formats/file-reader.js';
import { loadLevel } from '../../src/formats/open/load-level.js';
import { loadProfile } from '../../src/formats/profile/load-profile.js';
import { profileFingerprint } from '../../src/formats/replay/replay-file.js';
import { Button, type HeldInput } from '../../src/game/input.js';
import { ABILITIES, type Point } from '../../src/level/level.js';
import { TileMap } from '../../src/level/tile-map.js';
import { readFromDisk } from '../../src/node/read-file.js';
import { actorMarks } from '../../src/report/drawing/actor-marks.js';
import { Run } from '../../src/report/player/run.js';
import { tiledCopy } from '../../src/report/tiled-copy.js';
import { playInputs } from '../../src/sim/play.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { withFigure } from '../../src/sim/profile/figure-keys.js';
import { stateHash } from '../../src/sim/state-hash.js';
import { World } from '../../src/sim/world.js';
import { Gamepad } from '../../src/viewer/workbench/gamepad.js';
import { paintCell } from '../../src/viewer/workbench/paint.js';
import { profileText } from '../../src/viewer/workbench/saving.js';
import { arrows } from '../../src/viewer/worker/arrows.js';
import { chase } from '../../src/viewer/worker/chase.js';
import { JumpFan } from '../../src/viewer/worker/jump-fan.js';
import { send } from '../../src/viewer/worker/send.js';
import { whyNot } from '../../src/viewer/worker/why-not.js';
import { foothold } from '../cli/workbench.js';
import { folderWith, gapOf, levelOf, PIT, textOf, tiledFiles, tilesetImage } from './files.js';

const { basic, archer, climber } = PROFILES;
const seeded = { seed: 8, numRuns: 25 };

describe('a run', () => {
  it('is at any tick, in any order, what playing straight there gives', () => {
    const { level } = loadLevel('levels/grand-tour.json', { read: readFromDisk });
    const input = fc.record({ buttons: fc.nat(127), aim: fc.nat(180), ticks: fc.integer({ min: 1, max: 40 }) });
    const seeks = fc.property(fc.array(input, { minLength: 8 }), fc.array(fc.nat(300)), (inputs, ticks) => {
      const world = new World(level, archer);
      const hashes = [stateHash(world.snapshot())];
      for (const held of inputs) {
        for (let tick = 0; tick < held.ticks; tick++) {
          world.step(held);
          hashes.push(stateHash(world.snapshot()));
        }
      }
      const run = new Run(level, archer, inputs);
      for (const tick of ticks) {
        run.seek(tick);
        expect(stateHash(run.world.snapshot())).toBe(hashes[tick] ?? hashes.at(-1));
      }
    });
    fc.assert(seeks, seeded);
  });

  it('draws a taut rope straight through its bends, and a slack one hanging', () => {
    const { player, geometry } = new World(levelOf(gapOf(3)), archer);
    const pins = [
      { piece: 0, x: 0, y: 9, turn: 0 },
      { piece: 0, x: 0, y: 5, turn: 1 },
    ];
    const heightsWith = (length: number) => {
      const [rope] = actorMarks(
        geometry,
        archer,
        { ...player.state, x: 4, y: 5, rope: { pins, length, maxLength: 20 } },
        'player',
      );
      return rope && 'points' in rope ? rope.points.map(([, y]) => y) : [];
    };
    expect(new Set(heightsWith(8))).toEqual(new Set([9, 5]));
    expect(Math.min(...heightsWith(9))).toBeLessThan(4);
  });

  it('counts a tap that is shorter than a tick, once', () => {
    const gamepad = new Gamepad();
    gamepad.press('Space');
    gamepad.release('Space');
    expect([gamepad.take(30), gamepad.take(30)]).toEqual([
      { buttons: Button.jump, aim: 0 },
      { buttons: 0, aim: 0 },
    ]);
  });
});

describe('painting', () => {
  it('changes the one cell and no other', () => {
    const level = levelOf(textOf('S.....', '../#\\.', './###H', '==^###', '######'));
    const cell = fc.tuple(fc.nat(5), fc.nat(4));
    const strokes = fc.array(
      fc.record({ cell, brush: fc.constantFrom(...(['solid', 'empty', 'ladder', 'hazard'] as const)) }),
    );
    const paints = fc.property(strokes, cell, (made, probe) => {
      const last = made.findLast((stroke) => `${stroke.cell}` === `${probe}`);
      const kinds = last
        ? [last.brush].filter((brush) => brush !== 'empty')
        : new TileMap(level).getTile(...probe).kinds;
      expect(new TileMap(made.reduce(paintCell, level)).getTile(...probe).kinds).toEqual(kinds);
    });
    fc.assert(paints, { ...seeded, numRuns: 200 });
  });
});

describe('a saved profile', () => {
  it('loads to the very same figures', () => {
    const figure = fc.double({ min: 3, max: 25, noNaN: true });
    const saves = fc.property(
      fc.constantFrom(...Object.values(PROFILES)),
      figure,
      fc.subarray([...ABILITIES]),
      (base, speed, without) => {
        const profile = { ...withFigure(withFigure(base, 'jump.speed', speed), 'fall.maxSpeed', null), without };
        const loaded = loadProfile({ from: 'p.json' }, memoryReader({ 'p.json': profileText(profile) }));
        expect(profileFingerprint(loaded)).toBe(profileFingerprint(profile));
      },
    );
    fc.assert(saves, seeded);
  });
});

describe("the worker's answers", () => {
  const asked = { profile: basic, effort: 'quick' } as const;
  const ask = (text: string, from: Point, to: Point) => [...whyNot({ ...asked, level: levelOf(text), from, to })][0];

  it('sends a bot on from where it is, or from the start if it is stuck', () => {
    const level = levelOf(PIT);
    const sentAfter = (ticks: number) =>
      [...send({ ...asked, level, to: [12.5, 6.5], after: [{ buttons: Button.right, aim: 0, ticks }] })][0];
    for (const [ticks, from] of [
      [10, 10],
      [150, 0],
    ] as const) {
      const sent = sentAfter(ticks);
      expect([sent?.from, playInputs(level, basic, sent?.inputs ?? []).reached]).toEqual([from, true]);
    }
  });

  it('says why a jump fails', () => {
    const roof = ask(textOf('##########', '.S......G.', '###....###'), [1.5, 1.5], [8.5, 1.5]);
    expect(roof?.answer.verdict).toBe('unreachable');
    expect(roof?.tried[0]?.why).toMatch(/hits the ceiling.*falls out/);
    const spikes = ask(textOf('.', '.', '.', '.', '.S.^^^^^^^^.G', '#############'), [1.5, 1.5], [12.5, 1.5]);
    expect(spikes?.tried[0]?.why).toMatch(/is hurt at \[\d+, 4\]/);
  });

  it('calls a foothold reachable only with a route that ends standing on it', () => {
    const answer = ask(gapOf(3), [10.5, 1.5], [2.5, 3])?.answer;
    const inputs = answer?.verdict === 'reachable' ? answer.route.inputs : [];
    const [x = 0, y] = playInputs({ ...levelOf(gapOf(3)), start: [10.5, 1] }, basic, inputs).trace.at(-1) ?? [];
    expect([Math.floor(x), y]).toEqual([2, expect.closeTo(1.45, 1)]);
  });

  it('gives an arrow toward the goal at each foothold', () => {
    const [steps = []] = arrows({ level: levelOf(gapOf(3)), profile: basic, goal: [11.5, 1.5] });
    expect(steps.filter(({ from }) => from[0] < 11).every(({ from, to }) => to[0] > from[0])).toBe(true);
    expect(steps.map(({ move }) => move)).toContain('jump');
  });

  const hunt = (at: Point, home: Point, inputs: HeldInput[]) => {
    const begin = { level: levelOf(gapOf(7)), profile: basic, chasers: [{ at, home }], before: [] };
    return [...chase({ begin, inputs })].flat();
  };

  it('marks where a hunted player will land', () => {
    const frames = hunt([14.5, 1], [14.5, 1], [{ buttons: Button.jump, aim: 0, ticks: 10 }]);
    expect(frames.map(({ tick }) => tick)).toEqual([...Array(11).keys()]);
    expect(frames[10]?.landing?.feet).toEqual([expect.closeTo(1.5, 1), expect.closeTo(1, 1)]);
  });

  it("brings a chaser that has fallen back to its own place, never to the player's start", () => {
    const chasers = hunt([8.5, -1], [14.5, 1], [{ buttons: 0, aim: 0, ticks: 120 }]).flatMap((frame) => frame.chasers);
    expect(chasers.find(({ deaths }) => deaths > 0)?.x).toBe(14.5);
  });

  it('reaches farther with each ability', () => {
    const jumps = new JumpFan(levelOf(textOf(...Array(12).fill('.'), 'S', '#'.repeat(40))), climber).from(
      [1.5, 1],
      [1],
    );
    const [plain = 0, dashed = 0, both = 0] = ['', ' with a dash', ' with an air jump and a dash'].map(
      (extra) => jumps.find(({ name }) => name === `running jump${extra}`)?.trace.at(-1)?.[0],
    );
    expect(plain > 4 && dashed > plain + 1 && both > dashed + 1).toBe(true);
  });
});

describe("a level's art", () => {
  it('is read from LDtk, top layer last, with flips and the place of its room', () => {
    const layer = { __cWid: 2, __cHei: 2, __gridSize: 16, __tilesetDefUid: 7 };
    const layerInstances = [
      {
        ...layer,
        __identifier: 'Front',
        __type: 'Tiles',
        __opacity: 0.5,
        gridTiles: [{ px: [16, 0], src: [16, 0], f: 1, t: 1 }],
      },
      {
        ...layer,
        __identifier: 'Walls',
        __type: 'IntGrid',
        intGridCsv: [0, 0, 1, 1],
        autoLayerTiles: [{ px: [0, 16], src: [0, 0], f: 0, t: 0 }],
      },
    ];
    const project = {
      worldLayout: 'Free',
      defs: { tilesets: [{ uid: 7, identifier: 'T', relPath: 'art/t.png', tileGridSize: 16 }] },
      levels: [{ identifier: 'A', worldX: 100, worldY: 200, pxWid: 32, pxHei: 32, layerInstances }],
    };
    const { art } = readArt(
      { file: 'a.ldtk' },
      memoryReader({ 'a.ldtk': JSON.stringify(project), 'art/t.png': tilesetImage() }),
    );
    expect(art?.placed).toEqual([0, 100, 216, 1, 116, 200]);
    expect(art?.stamps[1]).toEqual({
      image: 0,
      source: [16, 0, 16, 16],
      transform: [-16, 0, 0, 16, 16, 0],
      opacity: 0.5,
    });
  });
});

describe('the copy of a Tiled map', () => {
  it('has the routes and the findings as objects, finds its tileset from where it is, and is the same level', async () => {
    const pathOf = folderWith(tiledFiles());
    const check = () => foothold('check', pathOf('maps/cave.tmx'), '--out', pathOf('R&D'));
    expect([(await check()).status, (await check()).status]).toEqual([0, 0]);
    const copy = pathOf('R&D/cave/findings.tmx');
    expect(readFileSync(copy, 'utf8')).toMatch(
      /nextobjectid="8".*<object id="7" name="Finding 1" x="96" y="0".*unreachable-collectible/s,
    );
    // The body's centre goes from the start to the goal's edge, half a body above the floor.
    expect(readFileSync(copy, 'utf8')).toMatch(
      /for speed"[^>]*visible="0".*for a person"[^>]*visible="1">\s*<object id="6" name="" x="72" y="89">.*<polyline points="0,\S+ 3\d[.\d]*,[^ "]+"/s,
    );
    const [original, copied] = [pathOf('maps/cave.tmx'), copy].map(
      (file) => loadLevel(file, { read: readFromDisk }).level.things,
    );
    expect(copied).toEqual(original);
    expect(readFileSync(pathOf('R&D/index.html'), 'utf8')).toContain('href="cave/findings.tmx"');
  });

  it('keeps text as text and relinks every path, in XML and in JSON', () => {
    const findings = [
      {
        kind: 'softlock',
        severity: 'error',
        message: '"><b>&',
        pixels: [
          [16, 0],
          [0, 0],
          [64, 0],
        ] as const,
      },
    ];
    const points = [
      [8, 8],
      [24.26, 4],
    ] as const;
    const additions = { findings, trails: [{ of: 'fastest', title: '<b>', points }] } as const;
    const map = {
      tilewidth: 16,
      tileheight: 16,
      nextobjectid: 9,
      tilesets: [{ source: 't.tsj' }, { image: '/abs.png' }],
      layers: [],
    };
    expect(JSON.parse(tiledCopy(JSON.stringify(map), additions, '../m')?.text ?? '')).toMatchObject({
      tilesets: [{ source: '../m/t.tsj' }, { image: '/abs.png' }],
      layers: [
        {
          visible: true,
          objects: [
            {
              id: 9,
              x: 8,
              y: 8,
              polyline: [
                { x: 0, y: 0 },
                { x: 16.3, y: -4 },
              ],
            },
          ],
        },
        {
          objects: [
            { id: 10, x: 0, width: 32 },
            { id: 11, x: 64, width: 16 },
          ],
        },
      ],
    });
    const xml = `<map tilewidth="16" tileheight="16"><object name="a>b" template='x&amp;y.tx'/><property type="file" value="f.ogg"/></map>`;
    const { text = '' } = tiledCopy(xml, additions, 'R&D') ?? {};
    expect(text).toContain('template="R&#38;D/x&amp;y.tx"/><property type="file" value="R&#38;D/f.ogg"/>');
    expect(text).not.toContain('<b>');
  });
});
