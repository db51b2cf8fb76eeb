import { describe, expect, it } from 'vitest';
import { load, objectLayer, pictureOf, properties, refusalOf, tiledMap, tileLayer } from './maps.js';

type Json = Record<string, unknown>;

const tile = (id: number, values: Json) => ({ id, properties: properties(values) });
const box = (col: number, more: Json = {}) => ({ x: 16 * col, y: 0, width: 16, height: 16, ...more });
const read = (layers: Json[], tiles: Json[] = [], legend?: object) =>
  load({ a: tiledMap([4, 1], layers, tiles) }, { legend, lenient: true });

describe('with no legend', () => {
  it.each<[string, Json[], Json[], string]>([
    ['a layer named as ground', [tileLayer('Background', ['1111']), tileLayer('Platforms', ['.11.'])], [], '.##.'],
    ['the only layer, whatever its name', [tileLayer('background', ['1..1'])], [], '#..#'],
    [
      'the only layer not named as scenery',
      [tileLayer('Sky', ['1111']), tileLayer('Tile Layer 1', ['1...'])],
      [],
      '#...',
    ],
    [
      'a hidden collision layer before a picture of ground',
      [tileLayer('Ground', ['1111']), tileLayer('Collision', ['11..'], { visible: false })],
      [],
      '##..',
    ],
    [
      'a property of the layer',
      [tileLayer('Art', ['1111']), tileLayer('B', ['..11'], { properties: properties({ Solid: 'true' }) })],
      [],
      '..##',
    ],
    [
      'a property of tiles, but not on scenery',
      [tileLayer('Background', ['1111']), tileLayer('Ground', ['12.3'])],
      [tile(0, { collides: true }), tile(1, { collides: 'false' })],
      '#...',
    ],
    ['tiles that say they do not collide', [tileLayer('Ground', ['1221'])], [tile(1, { collides: false })], '#..#'],
    [
      'roles before solidity',
      [tileLayer('Ground', ['1234'])],
      [tile(1, { oneWay: true }), tile(2, { isLethal: true }), tile(3, { type: 'ladder' })],
      '#=^H',
    ],
    [
      'no role from a property that merely holds the word',
      [tileLayer('Ground', ['12..'])],
      [tile(1, { ladderColour: 'red', wallJump: true })],
      '##..',
    ],
    [
      'collision shapes when nothing else says',
      [tileLayer('A', ['12..']), tileLayer('B', ['..21'])],
      [{ id: 0, objectgroup: { objects: [box(0)] } }],
      '#..#',
    ],
    [
      'no ground in what scrolls',
      [tileLayer('Walls', ['1111'], { parallaxx: 0.5 }), tileLayer('Ground', ['1...'])],
      [],
      '#...',
    ],
    [
      'no ground in a group of scenery',
      [{ type: 'group', name: 'Backdrop', layers: [tileLayer('Walls', ['1111'])] }, tileLayer('Walls', ['1...'])],
      [],
      '#...',
    ],
    [
      'layers named for roles',
      [
        tileLayer('Ground', ['1...']),
        tileLayer('Hazards', ['.1..']),
        tileLayer('Ladders', ['..1.']),
        tileLayer('Coins', ['...1']),
      ],
      [],
      '#^Ho',
    ],
    [
      '"platform" among collision shapes as one-way',
      [objectLayer('collision', [box(0), box(1, { type: 'platform' })])],
      [],
      '#=..',
    ],
    [
      'a name by its last word',
      [
        objectLayer('Collision', [
          box(0, { name: 'exit wall' }),
          box(1, { name: 'spike_block' }),
          box(2, { name: 'coin 12' }),
        ]),
      ],
      [],
      '#^o.',
    ],
    [
      'static bodies',
      [objectLayer('ground', [box(0, { properties: properties({ bodyType: 'static' }) }), box(1)])],
      [],
      '#...',
    ],
  ])('takes %s', (_, layers, tiles, picture) => {
    expect(pictureOf(read(layers, tiles).level)).toEqual([picture]);
  });

  it.each([
    [['EnemySpawn', 'Player Death Zone', 'cave-spawn'], 2],
    [['Spawn Point', 'mainPlayer'], 1],
    [['start platform', 'PlayerStart'], 1],
  ])('picks the start among %j', (names, col) => {
    expect(
      read([
        objectLayer(
          'Things',
          names.map((name, at) => box(at, { name })),
        ),
      ]).level.start,
    ).toEqual([col + 0.5, 0]);
  });

  it('accounts for every guess and for all that it ignores', () => {
    const things = objectLayer('Things', [
      box(1, { type: 'Player' }),
      box(2, { type: 'Monster' }),
      box(3, { name: 'Vase' }),
    ]);
    const { notes, readings } = read([
      tileLayer('Ground', ['1...']),
      things,
      { type: 'imagelayer', name: 'Moon', image: 'gone.png' },
    ]);
    expect(notes).toEqual([
      'Guessed start from class "Player"; solid from layer "Ground"; enemies are left out; 1 other part is ignored. See "foothold inspect".',
    ]);
    expect(readings.map(({ role, subject }) => `${role}: ${subject}`)).toEqual([
      'start: class "Player"',
      'ignored: class "Monster"',
      'solid: layer "Ground"',
      'ignored: name "Vase" on layer "Things"',
      'ignored: layer "Moon"',
    ]);
  });

  it('lists the candidates where it can tell no ground', () => {
    expect(refusalOf({ a: tiledMap([4, 1], [tileLayer('A', ['1...']), tileLayer('B', ['111.'])]) })).toContain(
      'No solid ground can be told in this map. Candidates: tiles on layer "B" (3 cells), tiles on layer "A" (1 cell).',
    );
  });
});

describe('with rules', () => {
  const layers = [tileLayer('Level', ['12..']), tileLayer('Spikes', ['...1'])];

  it('lets the first rule that fits decide', () => {
    const rules = [
      { tile: 1, role: 'ladder' },
      { layer: 'lev*', role: 'solid' },
      { layer: 'spikes', role: 'empty' },
    ];
    const { level, notes } = read(layers, [], { rules });
    expect(pictureOf(level)).toEqual(['#H..']);
    expect(notes.join()).not.toContain('Spikes');
  });

  it('guesses nothing, but points out what looks overlooked or misspelt', () => {
    const { level, notes } = read(layers, [], {
      rules: [
        { layer: 'Level', role: 'solid' },
        { layer: 'Spkes', role: 'hazard' },
      ],
    });
    expect(pictureOf(level)).toEqual(['##..']);
    expect(notes.slice(0, 2)).toEqual([
      'Nothing is called "Spkes", which rule 2 of the legend names. Did you mean "Spikes"?',
      'The legend has no rule for tiles on layer "Spikes" (looks like hazard). Add one, even if its role is "empty".',
    ]);
  });

  it('guesses the rest when asked, and looks for no second ground', () => {
    const legend = { guess: true, rules: [{ layer: 'Level', role: 'solid' }] };
    expect(pictureOf(read([...layers, tileLayer('Art', ['1111'])], [], legend).level)).toEqual(['##.^']);
  });
});
