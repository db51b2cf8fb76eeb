import { memoryReader } from '../../src/formats/file-reader.js';
import { loadLevel } from '../../src/formats/open/load-level.js';

const NAMES = { S: 'Player', G: 'Goal', k: 'Key', D: 'Lock', o: 'Coin', P: 'Boots', '^': 'Spikes' };

const LEGEND = JSON.stringify({
  guess: true,
  rules: [
    { name: 'Lock', role: 'door' },
    { name: 'Boots', role: 'pickup', grants: 'airJump' },
  ],
});

/** A Tiled map. `#` is ground, letters are as in `NAMES`, and any other mark is the object of that key in `objects`. */
export function mapOf(rows, objects = {}) {
  const marks = rows.flatMap((line, row) => [...line].map((mark, col) => ({ mark, col, row })));
  const placed = marks
    .filter(({ mark }) => !'#.'.includes(mark))
    .map(({ mark, col, row }, at) => {
      const { name = NAMES[mark], ...properties } = objects[mark] ?? {};
      const listed = Object.entries(properties).map(([key, value]) => ({ name: key, type: 'string', value }));
      return { id: at + 1, name, x: 16 * col, y: 16 * row, width: 16, height: 16, properties: listed };
    });
  const size = { width: rows[0].length, height: rows.length };
  return JSON.stringify({
    type: 'map',
    tilewidth: 16,
    tileheight: 16,
    ...size,
    tilesets: [{ firstgid: 1, name: 'tiles', tilewidth: 16, tileheight: 16, tilecount: 1, columns: 1 }],
    layers: [
      { type: 'tilelayer', name: 'Ground', ...size, data: marks.map(({ mark }) => Number(mark === '#')) },
      { type: 'objectgroup', name: 'Things', objects: placed },
    ],
  });
}

/** Places are in cells. */
export const worldOf = (places) =>
  JSON.stringify({
    type: 'world',
    maps: Object.entries(places).map(([fileName, [col, row]]) => ({ fileName, x: 16 * col, y: 16 * row })),
  });

export const loadGame = (files, file = 'game.world', options = {}) =>
  loadLevel(file, { read: memoryReader({ 'legend.json': LEGEND, ...files }), legend: 'legend.json', ...options });

/**
 * A seeded game of rooms in a row, joined by doors, with the goal in the last. One room has a door into a cellar with no
 * way out, and a later one a lock, whose key is in the room after it.
 */
export function generatedGame(count, seed = 1, { locked = true } = {}) {
  let state = seed;
  const random = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const [trap, lock] = [Math.floor(count * 0.4), count - 4];
  const rooms = {};
  for (let at = 0; at < count - 1; at++) {
    const cells = Array.from({ length: 12 }, (_, row) => [
      ...(row === 0 || row > 9 ? '#'.repeat(24) : `#${'.'.repeat(22)}#`),
    ]);
    for (let col = 5; col < 17; col += 4 + random(2)) {
      const height = 1 + random(2);
      for (let row = 10 - height; row < 10; row++) cells[row][col] = '#';
      if (random(2)) cells[7 - height].splice(col + 1, 2, '#', '#');
      cells[9 - height][col] = 'o';
    }
    cells[9][2] = at === 0 ? 'S' : 'w';
    cells[9][22] = at === count - 2 ? 'G' : 'e';
    if (at === trap) cells[9][20] = 't';
    if (at === lock) for (let row = 1; row < 10; row++) cells[row][20] = row === 9 ? 'D' : '#';
    if (at === lock + (locked ? 1 : -1)) cells[9][19] = 'k';
    rooms[`room-${at}`] = {
      rows: cells.map((row) => row.join('')),
      objects: {
        w: { name: 'West door', map: `room-${at - 1}.tmj`, entrance: 'East door' },
        e: { name: 'East door', map: `room-${at + 1}.tmj`, entrance: 'West door' },
        t: { name: 'Cellar door', map: 'cellar.tmj', entrance: 'Top' },
      },
    };
  }
  rooms.cellar = {
    rows: ['#######', '#.w...#', ...Array(6).fill('#.....#'), '#....o#', '#######'],
    objects: { w: { name: 'Top' } },
  };
  const maps = Object.entries(rooms).map(([name, { rows, objects }]) => [`${name}.tmj`, mapOf(rows, objects)]);
  const places = Object.fromEntries(maps.map(([file], at) => [file, [0, 20 * at]]));
  return { rooms, trap, lock, files: { ...Object.fromEntries(maps), 'game.world': worldOf(places) } };
}
