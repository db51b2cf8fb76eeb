import { expect, it } from 'vitest';
import { load, objectLayer, pictureOf, properties, refusalOf, thingsOf, tiledMap, tileLayer } from './maps.js';

const at = (id, name, col, values = {}) => ({
  id,
  name,
  x: 16 * col,
  y: 0,
  width: 16,
  height: 16,
  properties: properties(values),
});
const files = (objects, ...layers) => ({
  'a.tmj': tiledMap([6, 2], [tileLayer('Ground', ['......', '123456']), ...layers, objectLayer('Things', objects)]),
});
const ruled = (...rules) => ({ legend: { rules: [...rules, { layer: 'Ground', role: 'solid' }] } });

it('takes ranges of tiles, and objects by their ids', () => {
  const rules = ruled({ tile: ['1-2', 5], role: 'oneWay' }, { id: [3, '7 - 8'], role: 'collectible' });
  const { level } = load(files([3, 4, 7, 8, 9].map((id, col) => at(id, '', col))), rules);
  expect(pictureOf(level)).toEqual(['o.oo..', '#==##=']);
  for (const tile of ['5-2', 'grass'])
    expect(refusalOf(files([]), ruled({ tile, role: 'solid' }))).toContain(
      `rules[0] has "${tile}", which is no id and no range`,
    );
});

it('pairs doors by two properties, by one, or by a name', () => {
  const exits = (to, ...doors) =>
    thingsOf(load(files(doors), ruled({ name: 'Door*', role: 'teleporter', to })).level, 'teleporter').map(
      (door) => door.to[0],
    );
  expect(
    exits(
      { property: 'goes', matches: 'tag' },
      at(1, 'Door', 1, { tag: 0, goes: '1' }),
      at(2, 'Door', 4, { tag: 1, goes: 0 }),
    ),
  ).toEqual([4.5, 1.5]);
  const pair = { property: 'pair', matches: 'pair' };
  const doors = [at(1, 'Door', 1, { pair: 'red' }), at(2, 'Door', 4, { pair: 'Red' })];
  expect(exits(pair, ...doors, at(3, 'Door', 5))).toEqual([4.5, 1.5]);
  expect(() => exits(pair, ...doors, at(3, 'Door', 5, { pair: 'red' }))).toThrow(
    'leads to "red", which several objects have as "pair"',
  );
  expect(
    exits({ property: 'goes', matches: 'name' }, at(1, 'Door', 1, { goes: 'Cellar' }), at(2, 'Cellar', 3)),
  ).toEqual([3.5]);
});

it('takes the lock of a key and of a door from a property of each', () => {
  const rules = ruled(
    { name: 'Key', role: 'key', lock: { property: 'opens' } },
    { name: 'Gate', role: 'door', lock: { property: 'id' } },
  );
  const { level } = load(files([at(1, 'Key', 1, { opens: 12 }), at(12, 'Gate', 4), at(13, 'Gate', 5)]), rules);
  expect(level.things.flatMap(({ lock }) => lock ?? [])).toEqual(['12', '12', '13']);
});

it('guesses that a lone flag is the goal, where nothing else is', () => {
  const goals = (...objects) => thingsOf(load(files(objects)).level, 'goal').map(({ name }) => name);
  expect(goals(at(1, 'RedFlag', 4))).toEqual(['RedFlag']);
  expect(goals(at(1, 'Flag', 4), at(2, 'Exit', 5))).toEqual(['Exit']);
  expect(goals(at(1, 'Flag', 4), at(2, 'Flag', 5))).toEqual([]);
  expect(goals(at(1, 'Checkpoint flag', 4))).toEqual([]);
  expect(goals(at(1, 'Thing', 4, { flag: true }))).toEqual([]);
});

it('guesses that a layer of pipes is ground, beside the ground that it would find without', () => {
  const pictureWith = (ground, pipes) =>
    pictureOf(
      load({ 'a.tmj': tiledMap([3, 2], [tileLayer(ground, ['...', '111']), tileLayer(pipes, ['..1', '...'])]) }).level,
    )[0];
  expect([pictureWith('Ground', 'Pipes'), pictureWith('Layer 1', 'pipes')]).toEqual(['..#', '..#']);
  expect([pictureWith('Ground', 'Background pipes'), pictureWith('Collision', 'Pipes')]).toEqual(['...', '...']);
});
