import { expect, it } from 'vitest';
import { pathFrom, stemOf } from '../../src/formats/paths.js';

it.each([
  ['maps/a.tmx', '..\\sets\\t.tsx', 'sets/t.tsx'],
  ['a.tmx', '../t.tsx', '../t.tsx'],
  ['./maps/a.tmx', 't.tsx', './maps/t.tsx'],
  ['app://maps/a.tmx', 't.tsx', 'app://maps/t.tsx'],
  ['/a.tmx', './t.tsx', '/t.tsx'],
  ['C:\\game\\a.tmx', 't.tsx', 'C:/game/t.tsx'],
  ['maps/a.tmx', 'D:\\t.tsx', 'D:\\t.tsx'],
])('from %s, %s is %s', (holder, named, path) => {
  expect(pathFrom(holder, named)).toBe(path);
});

it('takes the folder and the last extension off a name', () => {
  expect(['a\\b.c.tmx', 'a.d/b', '.hidden', ''].map(stemOf)).toEqual(['b.c', 'b', '.hidden', '']);
});
