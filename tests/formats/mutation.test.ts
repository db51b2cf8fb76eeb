import fc from 'fast-check';
import { zlibSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readConfig } from '../../src/formats/config/read-config.js';
import { memoryReader } from '../../src/formats/file-reader.js';
import { writeLevel } from '../../src/formats/native/write-level.js';
import { loadLevel } from '../../src/formats/open/load-level.js';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { InputError } from '../../src/level/input-error.js';
import {
  entity,
  ldtkLevel,
  ldtkProject,
  load,
  objectLayer,
  properties,
  tiledMap,
  tileLayer,
  tmx,
  tmxLayer,
} from './maps.js';

const RUNS = Number(process.env.FOOTHOLD_MUTATIONS ?? 300);
const TEXT = '..o...G\nS./#=H#\n###^^H#\n';
const packed = Buffer.from(zlibSync(new Uint8Array(Uint32Array.of(0, 0, 1, 1).buffer))).toString('base64');
const slope = {
  id: 1,
  objectgroup: {
    objects: [
      {
        x: 0,
        y: 16,
        polygon: [
          { x: 0, y: 0 },
          { x: 16, y: -16 },
          { x: 16, y: 0 },
        ],
      },
    ],
  },
};
const lift = {
  id: 1,
  type: 'Elevator',
  x: 32,
  y: 0,
  width: 16,
  height: 4,
  rotation: 10,
  properties: [{ name: 'path', type: 'object', value: 2 }, ...properties({ speed: 20 })],
};
const rules = [
  { layer: ['Ground'], role: 'solid', hook: ['top'] },
  { class: 'Elevator', role: ['oneWay'], move: { through: [[1, 2]], speed: 2 } },
];

/** Every file of a sample is mutated in turn. The first is the level, unless it is the config. */
const SAMPLES: Readonly<Record<string, Record<string, string | object>>> = {
  text: {
    'a.txt': TEXT,
    'legend.json': {
      extends: 'default',
      killDepth: 3,
      characters: { '^': { role: 'hazard', box: [0, 0, 1, 0.3] }, o: { role: 'enemy', patrol: true, size: [1, 1] } },
    },
  },
  'our JSON': { 'a.json': writeLevel(parseTextLevel(TEXT)) },
  TMX: {
    'a.tmx': tmx(
      [2, 2],
      `<tileset firstgid="1" source="t.tsx"/>
<group name="G" offsetx="1">${tmxLayer('Ground', [2, 2], packed, 'encoding="base64" compression="zlib"')}</group>
${tmxLayer('Coins', [2, 2], '0,1,0,0')}
<objectgroup name="Collision"><object id="1" template="p.tx" x="4" y="16"/><object id="2" x="1" y="30"><polyline points="0,0 9,1 20,0"/></object></objectgroup>`,
    ),
    't.tsx':
      '<tileset name="t" tilewidth="16" tileheight="16"><tileoffset x="0" y="0"/><tile id="0"><objectgroup><object x="0" y="4" width="16" height="12"><ellipse/></object></objectgroup></tile></tileset>',
    'p.tx':
      '<template><tileset firstgid="1" source="t.tsx"/><object type="Player" gid="1" width="8" height="8"/></template>',
  },
  TMJ: {
    'a.tmj': tiledMap(
      [3, 2],
      [
        tileLayer('Ground', ['.2.', '111']),
        objectLayer('Things', [lift, { id: 2, name: 'Player', x: 8, y: 16, point: true }]),
      ],
      [slope],
    ),
  },
  'infinite TMJ with rules': {
    'a.tmj': {
      ...tiledMap(
        [3, 2],
        [
          { type: 'tilelayer', name: 'Ground', chunks: [{ x: -2, y: 0, width: 2, height: 2, data: [0, 0, 1, 1] }] },
          objectLayer('Things', [lift]),
        ],
      ),
      infinite: true,
    },
    'legend.json': { rules },
  },
  LDtk: {
    'a.ldtk': ldtkProject(
      [
        ldtkLevel(
          'A',
          [0, 0],
          ['.2', '11'],
          [entity('Player', [0, 0]), entity('Teleport', [1, 0], { to: { cx: 0, cy: 0 } })],
        ),
        ldtkLevel('B', [2, 1], ['.1'], [], {}, { __tilesetDefUid: 1, autoLayerTiles: [{ px: [0, 0], t: 1, f: 2 }] }),
      ],
      {},
      { tilesets: [{ uid: 1, tileGridSize: 16, enumTags: [{ enumValueId: 'Spike', tileIds: [1] }] }] },
    ),
  },
  config: {
    config: { version: 1, legend: { rules }, profile: 'basic', files: { 'a.*': { start: [1, 2], goal: 'top' } } },
  },
};

const JUNK = [
  '',
  '-1',
  '0',
  '0.001',
  '1e9',
  '1e999',
  '65536',
  'null',
  'true',
  '[]',
  '{}',
  '""',
  '"x"',
  '[[]]',
  '<',
  '>',
  '"',
  ',',
  '\n',
  '\x1b[2J',
  '__proto__',
  '&x;',
  '<!--',
];
const edits = fc.array(
  fc.tuple(fc.nat(), fc.nat(), fc.constantFrom('junk', 'copy', 'cut', 'junk', 'junk'), fc.constantFrom(...JUNK)),
  { minLength: 1, maxLength: 2 },
);

/** Changes whole tokens, since most changes of single bytes get no further than the parser. */
function mutated(text: string, changes: typeof edits extends fc.Arbitrary<infer Edits> ? Edits : never): string {
  let tokens: string[] = text.match(/-?[\d.]+|"\w*"|\w+|[\s\S]/g) ?? [];
  for (const [at, from, how, junk] of changes) {
    const values = tokens.flatMap((token, index) => (/\w/.test(token) && tokens[index + 1] !== ':' ? [index] : []));
    const index = from % 4 > 0 ? (values[at % values.length] ?? 0) : at % tokens.length;
    if (how === 'cut') tokens = tokens.slice(0, index + 1);
    else tokens[index] = how === 'copy' ? (tokens[from % tokens.length] ?? '') : junk;
  }
  return tokens.join('');
}

function outcomeOf(files: Record<string, string>): 'read' | 'refused' {
  const [first = ''] = Object.keys(files);
  const read = memoryReader(files);
  let written: string;
  try {
    if (first === 'config') return readConfig(first, read) && 'read';
    written = writeLevel(loadLevel(first, { read, legend: 'legend.json' in files ? 'legend.json' : undefined }).level);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.place.file).toBeDefined();
    expect(error.message).not.toMatch(/\p{Cc}|undefined|NaN|\[object/u);
    return 'refused';
  }
  // Our own format is the strictest, so what passes it has no NaN, no empty shape and no buried start.
  expect(writeLevel(load({ again: written }).level).length).toBe(written.length);
  return 'read';
}

describe('a mutated file gives a sound level or one clear error', () => {
  it.each(Object.entries(SAMPLES))('%s', (_, sample) => {
    const texts = Object.entries(sample).map(
      ([path, file]) => [path, typeof file === 'string' ? file : JSON.stringify(file)] as const,
    );
    expect(outcomeOf(Object.fromEntries(texts))).toBe('read');
    const outcomes = new Set<string>();
    const property = fc.property(fc.constantFrom(...texts), edits, ([path, text], changes) => {
      outcomes.add(outcomeOf({ ...Object.fromEntries(texts), [path]: mutated(text, changes) }));
    });
    fc.assert(property, { seed: 5, numRuns: RUNS, unbiased: true });
    expect([...outcomes].sort()).toEqual(['read', 'refused']);
  });
});
