import type { Fields } from '../fields.js';
import { type LdtkOptions, ldtkRooms } from '../ldtk/ldtk-scene.js';
import { tileFrame, tilePivotOf } from '../ldtk/tiles.js';
import { remembered } from '../scene/scene.js';
import { type Art, ArtBuilder } from './art.js';

/** The visible tiles of a project that has been read as a level, and so is sound. */
export function ldtkArt(project: Fields, options: LdtkOptions): Art {
  const builder = new ArtBuilder(options.read);
  const tilesets = new Map(
    project
      .child('defs')
      ?.children('tilesets')
      .map((tileset) => [tileset.number('uid'), tileset]),
  );
  const definitions = project.child('defs')?.children('layers');
  const stampOf = remembered((key: string) => {
    const [image = 0, x = 0, y = 0, size = 0, flips = 0, opacity = 1, cell = 0, pivotX = 0, pivotY = 0] = key
      .split(',')
      .map(Number);
    return builder.stamp(image, [x, y, size, size], tileFrame(size, cell, [pivotX, pivotY], flips), opacity);
  });
  for (const { bounds, layers } of ldtkRooms(project, options).rooms) {
    // LDtk lists the topmost layer first.
    for (const layer of layers().toReversed()) {
      const tiles = layer.flag('visible', true)
        ? [...layer.children('autoLayerTiles'), ...layer.children('gridTiles')]
        : [];
      const tileset = tilesets.get(layer.number('__tilesetDefUid', -1));
      const image = tileset && tiles.length > 0 ? builder.image(project.file, tileset.text('relPath')) : undefined;
      if (!tileset || image === undefined) continue;
      const [left, top] = [
        bounds[0] + layer.number('__pxTotalOffsetX', 0),
        bounds[1] + layer.number('__pxTotalOffsetY', 0),
      ];
      const pivot = tilePivotOf(definitions?.find((each) => each.text('identifier') === layer.text('__identifier')));
      const grid = [layer.number('__gridSize'), ...pivot];
      for (const tile of tiles) {
        const opacity = tile.number('a', 1) * layer.number('__opacity', 1);
        const key = [
          image,
          ...tile.point('src'),
          tileset.number('tileGridSize'),
          tile.number('f', 0),
          opacity,
          ...grid,
        ].join();
        const [x, y] = tile.point('px');
        builder.place(stampOf(key), left + x, top + y);
      }
    }
  }
  return builder.finish();
}
