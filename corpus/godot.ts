// Reads six Godot projects with no legend, and compares them with what `games.json` says that they hold.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decodeText } from '../src/formats/decode-text.js';
import { readerOver } from '../src/formats/file-reader.js';
import { bodyOf } from '../src/formats/godot/godot-scene.js';
import { openScene } from '../src/formats/godot/open-scene.js';
import { findPlayer } from '../src/formats/godot/player.js';
import { loadLevel } from '../src/formats/open/load-level.js';
import { stemOf } from '../src/formats/paths.js';
import { boundsOf } from '../src/level/places.js';
import { readFromDisk } from '../src/node/read-file.js';
import { CORPUS } from './support/real-levels.js';

const { games } = JSON.parse(readFileSync(join(CORPUS, 'godot/games.json'), 'utf8'));
const rounded = (values) => values.map((value) => Math.round(value * 100) / 100);

function boxOf(cells) {
  const [minX, minY, width, height] = boundsOf({ polygon: cells.map(({ col, row }) => [col, row]) });
  return cells.length > 0 ? { minX, minY, maxX: minX + width, maxY: minY + height } : null;
}

function layerFacts(layer, tiles) {
  const count = (fits) => layer.cells.filter(({ tile }) => fits(tiles[tile], layer.tiles[tile])).length;
  const collidersOf = (tile) => tile?.bodies.flatMap(({ colliders }) => colliders) ?? [];
  return {
    node: layer.node.path.join('/'),
    property: layer.property,
    cellSize: layer.size,
    cells: layer.cells.length,
    boundingBox: boxOf(layer.cells),
    cellsWithCollision: count((tile) => collidersOf(tile).length > 0),
    oneWayCells: count((tile) => collidersOf(tile).some(({ oneWay }) => oneWay)),
    undefinedTileCells: count((tile) => !tile),
    cellsWithFlipBits: count((_, id) => id.flips > 0),
    alternativeTileCells: count((_, id) => id.alternative > 0),
  };
}

/** Every file as Windows may save it. */
const resaved = readerOver(readFromDisk, (path) =>
  new TextEncoder().encode(`\uFEFF${decodeText(readFromDisk(path), path).replaceAll('\n', '\r\n')}`),
);

function faultsOf(game, known): string[] {
  const file = join(CORPUS, 'godot', game.name, known.scene);
  const open = openScene(decodeText(readFromDisk(file), file), file, readFromDisk);
  const { level, startFrom } = loadLevel(file, { read: readFromDisk });
  const player = findPlayer(open);
  const instancesOf = (scene) => open.nodes.filter(({ scenes }) => scenes[0] === stemOf(scene));
  const countOf = (kind) => level.things.filter((thing) => thing.kind === kind).length;
  const { tile, origin } = level.pixels;
  const isHarmful = (node) =>
    node.family.some(({ name }) => level.things.some((thing) => thing.kind === 'hazard' && thing.name === name));
  const { width, height, centreOffset } = game.movement.body;
  const scale = player.node.global[0];
  const pairs = {
    layers: [
      open.layers.map((layer) => layerFacts(layer, open.tiles.of(layer))),
      known.tileLayers.map(({ storedIn, ...facts }) => facts),
    ],
    box: [boxOf(open.layers.flatMap(({ cells }) => cells)), known.boundingBox],
    instances: [
      Object.keys(known.instanceCounts).map((scene) => instancesOf(scene).length),
      Object.values(known.instanceCounts),
    ],
    player: [
      [player.node.path.join('/'), startFrom],
      [game.playerNode, 'file'],
    ],
    body: [rounded(bodyOf(player).box.slice(2)), rounded([width * scale, height * scale])],
    start: [
      rounded([origin[0] + (level.start[0] - level.grid.x) * tile[0]]),
      rounded([known.playerStart[0] + centreOffset[0] * scale]),
    ],
    goals: [countOf('goal'), game.goal ? 1 : 0],
    collectibles: [countOf('collectible'), known.instanceCounts[game.collectibles] ?? 0],
    hazards: [
      [game.hazards.flatMap(instancesOf).every(isHarmful), countOf('hazard') > 0],
      [true, game.hazards.length > 0],
    ],
    resaved: [loadLevel(file, { read: resaved }).level, level],
  };
  return Object.entries(pairs).flatMap(([name, [got, wanted]]) =>
    isDeepStrictEqual(got, wanted) ? [] : `${name}: ${JSON.stringify(got)}, not ${JSON.stringify(wanted)}`,
  );
}

export async function run(): Promise<boolean> {
  let passed = true;
  for (const game of games) {
    for (const known of game.levels) {
      const faults = faultsOf(game, known);
      console.log(`${faults.length > 0 ? 'FAIL' : 'ok  '} ${game.name}/${known.scene}`);
      for (const fault of faults) console.log(`       ${fault.slice(0, 400)}`);
      passed &&= faults.length === 0;
    }
  }
  return passed;
}
