import { describe, expect, it } from 'vitest';
import { readArt } from '../../src/formats/art/read-art.js';
import { memoryReader } from '../../src/formats/file-reader.js';
import { entity, ldtkLevel, ldtkProject, load, objectLayer, pictureOf, tiledMap, tileLayer } from './maps.js';

const boxOf = (map, layer) =>
  load({ a: map }, { legend: { rules: [{ layer, role: 'hazard' }] }, lenient: true }).level.things[0]?.box;

/** Where the viewer draws the one tile of a map that is 4 cells high, in the level's units. */
function drawnBoxOf(map) {
  const { art } = readArt({ file: 'a' }, memoryReader({ a: JSON.stringify(map), 't.gif': 'GIF89a' }));
  const [[a, b, c, d, e, f], [, left, top]] = [art.stamps[0].transform, art.placed];
  const [width, height] = [a + c, b + d];
  return [left + e + Math.min(0, width), 64 - top - f - Math.max(0, height), Math.abs(width), Math.abs(height)].map(
    (pixels) => pixels / 16,
  );
}

describe('Tiled', () => {
  const DIAGONAL = 0x20000001;
  const fit = { image: 't.gif', tilewidth: 32, tilerendersize: 'grid', fillmode: 'preserve-aspect-fit' };
  const tiles = tileLayer('T', ['..', '..', '..', '..'], { data: [0, 0, 0, 0, 0, DIAGONAL, 0, 0] });

  it.each([
    ['a wide tile that is fitted', tiles, fit, [1.25, 1, 0.5, 1]],
    ['a tall one', tiles, { ...fit, tilewidth: 16, tileheight: 32 }, [1, 1.25, 1, 0.5]],
    ['one with an offset', tiles, { ...fit, tileoffset: { x: 8, y: -8 } }, [1.5, 1.25, 0.5, 1]],
    ['one at its own size', tiles, { ...fit, tilerendersize: 'tile' }, [1, 1, 1, 2]],
    ['an object', objectLayer('T', [{ gid: DIAGONAL, x: 0, y: 64, width: 32, height: 32 }]), fit, [0.5, 0, 1, 2]],
  ])('flips %s diagonally', (_, layer, tileset, box) => {
    const map = tiledMap([2, 4], [layer], [], tileset);
    expect([boxOf(map, 'T'), drawnBoxOf(map)]).toEqual([box, box]);
  });

  it.each([
    [[0.5, 4, 0.5], '#'],
    [[3, 0.333333, 1], '#'],
    [[0.5, 1, 1], '.'],
    [[0.5, 2, 2], '.'],
  ])('multiplies the parallax factors %j down groups', ([outer, middle, own], picture) => {
    for (const key of ['parallaxx', 'parallaxy']) {
      const group = (factor, layer) => ({ type: 'group', name: 'G', [key]: factor, layers: [layer] });
      const map = tiledMap([1, 1], [group(outer, group(middle, tileLayer('Ground', ['1'], { [key]: own })))]);
      expect(pictureOf(load({ a: map }, { lenient: true }).level)).toEqual([picture]);
    }
  });
});

describe('LDtk', () => {
  const ROWS = ['....', '....', '....', '....'];

  it.each([
    [32, [0, 0], 0, [1, 1, 2, 2]],
    [32, [0, 0], 1, [0, 1, 2, 2]],
    [32, [0, 0], 2, [1, 2, 2, 2]],
    [32, [0.5, 0.5], 0, [0.5, 1.5, 2, 2]],
    [32, [1, 1], 0, [0, 2, 2, 2]],
    [32, [0.5, 0.5], 1, [1.5, 1.5, 2, 2]],
    [8, [1, 1], 0, [1.5, 2, 0.5, 0.5]],
    [16, [1, 1], 3, [1, 2, 1, 1]],
  ])('hangs a tile of %i pixels from the pivot %j with flips %i', (size, [tilePivotX, tilePivotY], f, box) => {
    const layer = { __type: 'Tiles', __tilesetDefUid: 1, gridTiles: [{ px: [16, 16], src: [0, 0], t: 0, f }] };
    const project = ldtkProject(
      [ldtkLevel('A', [0, 0], ROWS, [], {}, layer)],
      {},
      {
        layers: [{ identifier: 'Collisions', __type: 'Tiles', tilePivotX, tilePivotY }],
        tilesets: [{ uid: 1, tileGridSize: size, relPath: 't.gif' }],
      },
    );
    expect([boxOf(project, 'Collisions'), drawnBoxOf(project)]).toEqual([box, box]);
  });

  const shown = (editorDisplayMode) => ({ fieldDefs: [{ identifier: 'way', editorDisplayMode }] });
  it.each([
    ['the centre of one that can be resized', { resizableX: true }, [{ cx: 3, cy: 0 }], [0, 2]],
    ["the pivot's cell of one that cannot", { resizableX: false }, [{ cx: 3, cy: 0 }], [0, 3]],
    [
      'the centre and back, for a loop',
      shown('PointPathLoop'),
      [
        { cx: 3, cy: 0 },
        { cx: 2, cy: 0 },
      ],
      [0, 2, 1, 0],
    ],
    ['centre to centre', shown('RefLinkBetweenCenters'), { entityIid: 'end' }, [0, 2]],
    ['pivot to pivot', shown('RefLinkBetweenPivots'), { entityIid: 'end' }, [0, 3.5]],
  ])("leads an entity's path from %s", (_, definition, way, lefts) => {
    const lift = entity('Lift', [0, 0], { way }, { __pivot: [0, 0], px: [0, 0], width: 48, height: 16 });
    const level = ldtkLevel('A', [0, 0], ROWS, [lift, entity('End', [3, 0], {}, { iid: 'end' })]);
    const project = ldtkProject(
      [level],
      {},
      { entities: [{ identifier: 'Lift', width: 48, height: 16, ...definition }] },
    );
    const rules = [{ name: 'Lift', role: 'solid', move: { through: 'way', speed: 1 } }];
    const { things } = load({ a: project }, { legend: { rules }, lenient: true }).level;
    expect(things[0]?.path?.points.map(([x]) => x)).toEqual(lefts);
  });
});
