import { describe, expect, it } from 'vitest';
import { readConfig } from '../../src/formats/config/read-config.js';
import {
  entity,
  ldtkLevel,
  ldtkProject,
  load,
  objectLayer,
  pictureOf,
  properties,
  refusalOf,
  thingsOf,
  tiledMap,
  tileLayer,
  tmx,
  tmxLayer,
} from './maps.js';

const typed = (name, type, value, propertytype = undefined) => ({ name, type, value, propertytype });
const member = (name, type, value, propertyType = undefined) => ({ name, type, value, propertyType });
const classOf = (name, members, useAs = undefined) => ({ name, type: 'class', members, useAs });
const PROJECT = {
  propertyTypes: [
    classOf('Physics', [member('collides', 'bool', false), member('flags', 'int', 0, 'Flags')]),
    classOf('Granite', [member('physics', 'class', { collides: true }, 'Physics')]),
    classOf('Thorny', [member('deadly', 'bool', true)]),
    classOf('Gate', [member('deadly', 'bool', true)], ['property']),
    classOf('Warp', [member('delay', 'int', 0), member('far', 'object', 0)]),
    { name: 'Flags', type: 'enum', storageType: 'int', values: ['Ice', 'Deadly', 'Wet'], valuesAsFlags: true },
    { name: 'Stuff', type: 'enum', storageType: 'int', values: ['Ice', 'Deadly'], valuesAsFlags: false },
  ],
};
const rowOf = (map, rules, more = {}) =>
  pictureOf(
    load({ 'maps/a': map, 'game.tiled-project': PROJECT, ...more }, { legend: { rules }, lenient: true }).level,
  )[0];
const tilesWith = (...tiles) =>
  tiledMap(
    [tiles.length, 1],
    [tileLayer('T', [tiles.map((_, id) => id + 1).join('')])],
    tiles.map((tile, id) => ({ id, ...tile })),
  );
const cell = (col, more) => ({ x: 16 * col, y: more.gid ? 16 : 0, width: 16, height: 16, ...more });
const COLLIDES = [{ property: 'physics.collides', role: 'solid' }];
const DEADLY = [{ property: 'deadly', role: 'hazard' }];

describe('the classes of a Tiled project', () => {
  it('give their defaults through nested classes, and what is set outranks them', () => {
    const physics = (value) => ({ properties: [typed('physics', 'class', value, 'Physics')] });
    const map = tilesWith(
      { type: 'Granite' },
      { type: 'Granite', ...physics({ collides: false }) },
      physics({}),
      physics({ collides: true }),
    );
    expect(rowOf(map, COLLIDES)).toBe('#..#');
    expect(rowOf(map, undefined)).toBe('#..#');
  });

  it('reach objects, templates, tile objects and collision shapes, but only where the class may be used', () => {
    const objects = [
      cell(0, { type: 'Thorny' }),
      cell(1, { template: 'thorn.tj' }),
      cell(2, { gid: 1 }),
      cell(3, { gid: 1, type: 'Granite' }),
      cell(4, { gid: 2, type: 'Thorny' }),
      cell(5, { gid: 3 }),
      cell(6, { type: 'Gate' }),
    ];
    const tiles = [
      { id: 0, type: 'Thorny' },
      { id: 1, properties: properties({ deadly: false }) },
      { id: 2, objectgroup: { objects: [cell(0, { type: 'Thorny' })] } },
    ];
    const template = { 'maps/thorn.tj': { type: 'template', object: { type: 'Thorny' } } };
    expect(rowOf(tiledMap([7, 1], [objectLayer('O', objects)], tiles), DEADLY, template)).toBe('^^^..^.');
  });

  it('reach layers and groups', () => {
    const group = { type: 'group', class: 'Thorny', layers: [tileLayer('B', ['.1.'])] };
    const map = tiledMap([3, 1], [tileLayer('A', ['1..'], { class: 'Thorny' }), group, tileLayer('C', ['..1'])]);
    expect(rowOf(map, DEADLY)).toBe('^^.');
  });

  it('come from the nearest project, and two that disagree are refused', () => {
    const map = tilesWith({ type: 'Thorny' });
    const other = { propertyTypes: [classOf('Thorny', [])] };
    expect(rowOf(map, DEADLY, { 'maps/near.tiled-project': other })).toBe('.');
    expect(rowOf(map, DEADLY, { 'copy.tiled-project': PROJECT, 'elsewhere/b.tiled-project': other })).toBe('^');
    expect(refusalOf({ a: map, 'a.tiled-project': PROJECT, 'b.tiled-project': other })).toContain(
      'Both a.tiled-project and b.tiled-project define "Thorny"',
    );
  });

  it('are named in the notes, and so is a type that nothing defines', () => {
    const map = tilesWith({ properties: [typed('physics', 'class', {}, 'Physics')] });
    expect(load({ a: map, 'p.tiled-project': PROJECT }, { lenient: true }).notes).toContain(
      'Custom types come from p.tiled-project.',
    );
    expect(load({ a: map }, { lenient: true }).notes.join()).toContain('No .tiled-project defines "Physics"');
  });

  it('cannot multiply without end', () => {
    const members = Array.from({ length: 50 }, (_, at) => member(`m${at}`, 'class', {}, 'Loop'));
    const files = { a: tilesWith({ type: 'Loop' }), 'p.tiled-project': { propertyTypes: [classOf('Loop', members)] } };
    expect(refusalOf(files)).toContain('too many values');
  });
});

describe('equals', () => {
  const rules = (equals, property = 'f') => [{ property, equals, role: 'hazard' }];
  const list = (...values) =>
    typed(
      'f',
      'list',
      values.map((value) => ({ type: 'string', value })),
    );
  const map = tilesWith(
    ...[
      typed('f', 'string', 'Ice,Deadly', 'Named'),
      typed('f', 'int', 6, 'Flags'),
      typed('f', 'int', 5, 'Flags'),
      typed('f', 'int', 1, 'Stuff'),
      list('Wet', 'Deadly'),
      list(),
      typed('f', 'string', 'Not,Deadly'),
    ].map((property) => ({ properties: [property] })),
  );

  it.each([
    ['Deadly', '^^.^^..'],
    ['Ice,Deadly', '^......'],
    [5, '..^....'],
    [['Ice', 'Wet'], '^^^.^..'],
    [undefined, '^^^^^.^'],
  ])('%j looks among flags, numbered enums and lists', (equals, row) => {
    expect(rowOf(map, rules(equals))).toBe(row);
  });

  it('looks into the members of classes, in lists too, in XML as in JSON', () => {
    const members = '<properties><property name="flags" type="int" propertytype="Flags" value="3"/></properties>';
    const property = `<property name="f" type="list"><item type="class" propertytype="Physics"/><item type="class" propertytype="Physics">${members}</item></property>`;
    const xml = tmx(
      [1, 1],
      `<tileset firstgid="1" name="t"><tile id="0"><properties>${property}</properties></tile></tileset>${tmxLayer('T', [1, 1], '1')}`,
    );
    const items = [{}, { flags: 3 }].map((value) => ({ type: 'class', propertytype: 'Physics', value }));
    for (const each of [xml, tilesWith({ properties: [typed('f', 'list', items)] })]) {
      expect(rowOf(each, rules('Deadly', 'f.flags'))).toBe('^');
      expect(rowOf(each, rules('Wet', 'f.flags'))).toBe('.');
    }
  });

  it("looks among the items of LDtk's arrays", () => {
    const zones = [['Wet', 'Deadly'], ['Wet', null], []].map((f, col) => entity('Zone', [col, 0], { f }));
    expect(rowOf(ldtkProject([ldtkLevel('A', [0, 0], ['...'], zones)]), rules('Deadly'))).toBe('^..');
  });
});

describe('a reference to an object', () => {
  const mapWith = (type, property) =>
    tiledMap(
      [9, 1],
      [objectLayer('O', [cell(0, { id: 1, type, properties: [property] }), cell(4, { id: 2 }), cell(8, { id: 3 })])],
    );
  const exitOf = (value, files, legend = undefined) => {
    const map = mapWith('Portal', typed('warp', 'class', value, 'Warp'));
    return thingsOf(load({ a: map, ...files }, { legend, lenient: true }).level, 'teleporter')[0]?.to;
  };

  it('is told from a number in a class by the project, or else by a rule or by its name', () => {
    expect(exitOf({ delay: 2, far: 3 }, { 'p.tiled-project': PROJECT })).toEqual([8.5, 0]);
    expect(
      exitOf({ delay: 2, far: 3 }, {}, { rules: [{ class: 'Portal', role: 'teleporter', to: 'warp.far' }] }),
    ).toEqual([8.5, 0]);
    expect(exitOf({ delay: 2, target: 3 }, {})).toEqual([8.5, 0]);
    expect(exitOf({ delay: 2 }, {})).toBeUndefined();
  });

  it('in a list is a stop of a path', () => {
    const map = mapWith(
      'Lift',
      typed(
        'stops',
        'list',
        [3, 2].map((value) => ({ type: 'object', value })),
      ),
    );
    const rules = [{ class: 'Lift', role: 'solid', move: { through: 'stops', speed: 1 } }];
    const { level } = load({ a: map }, { legend: { rules }, lenient: true });
    expect(level.things[0]?.path?.points.map(([x]) => x)).toEqual([0, 8, 4]);
  });
});

describe('a character that is not UTF-8', () => {
  const map = JSON.stringify(tiledMap([1, 1], [tileLayer('Höhle 2', ['1'])]));
  const legend = (layer) => JSON.stringify({ rules: [{ layer, role: 'solid' }] });
  const latin = (text) => Buffer.from(text, 'latin1');

  it("is refused in a config's name for a file", () => {
    const read = () => latin('{"version": 1, "files": {"höhle.tmx": {"goal": "top"}}}');
    expect(() => readConfig('c', read)).toThrow('cannot be read. Save its file as UTF-8.');
  });

  it('is harmless where it decides nothing', () => {
    const { level } = load({ a: latin(map), l: latin(`// für\n${legend('H*')}`) }, { legend: 'l', lenient: true });
    expect(pictureOf(level)).toEqual(['#']);
  });

  it.each([
    ['a name in a map', { a: latin(map), 'l.json': legend('höhle*') }],
    ['a rule', { a: map, 'l.json': latin(legend('Höhle 2')) }],
    ["a legend's character", { a: 'S\n#', 'l.json': latin('{"characters": {"é": "solid"}}') }],
    [
      'a lock',
      {
        a: latin(
          '{"format": "foothold-level", "version": 1, "start": [0, 1], "things": [{"kind": "key", "lock": "é", "box": [0, 0, 1, 1]}]}',
        ),
        'l.json': '{}',
      },
    ],
  ])('is refused in %s', (_, files) => {
    expect(refusalOf(files, { legend: 'l.json' })).toContain('cannot be read. Save its file as UTF-8.');
  });
});
