import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { load, pictureOf, refusalOf, thingsOf } from './maps.js';

const CAVE = '    o\nS  =  G\n##  ###\n';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describe('a text level', () => {
  it('gives each character of the default legend its thing', () => {
    const level = parseTextLevel('SGoCkDB^/\\=HX#');
    expect(level).toMatchObject({ start: [0.5, 0], killY: -2, edges: { left: 'wall', right: 'wall', top: 'open' } });
    expect(level.things).toEqual([
      ...['goal', 'collectible', 'checkpoint', 'key', 'door', 'spring'].map((kind, at) => ({
        kind,
        box: [at + 1, 0, 1, 1],
      })),
      { kind: 'hazard', box: [7, 0, 1, 0.5] },
      {
        kind: 'solid',
        polygon: [
          [8, 0],
          [9, 0],
          [9, 1],
        ],
      },
      {
        kind: 'solid',
        polygon: [
          [9, 0],
          [10, 0],
          [9, 1],
        ],
      },
      { kind: 'oneWay', box: [10, 0, 1, 1] },
      { kind: 'ladder', box: [11, 0, 1, 1] },
      { kind: 'solid', hook: [], box: [12, 0, 1, 1] },
      { kind: 'solid', box: [13, 0, 1, 1] },
    ]);
  });

  it('joins solids both ways, one-ways only sideways, and never breaks a ladder', () => {
    const boxes = parseTextLevel('S==H.\n.==HH\n##.H.\n##.H.').things.map(({ kind, box }) => `${kind} ${box}`);
    expect(boxes).toEqual(['oneWay 1,3,2,1', 'oneWay 1,2,2,1', 'ladder 3,0,1,4', 'ladder 4,2,1,1', 'solid 0,0,2,2']);
  });

  it('covers each cell of any picture exactly once', () => {
    const rows = fc.array(fc.string({ unit: fc.constantFrom(...'..##=HoG'), minLength: 9, maxLength: 9 }), {
      minLength: 1,
    });
    const property = fc.property(rows, (picture) => {
      const level = parseTextLevel(picture.join('\n'), { lenient: true });
      const area = level.things.reduce((sum, { box }) => sum + (box ? box[2] * box[3] : 0), 0);
      expect(pictureOf(level)).toEqual(picture);
      expect(area).toBe(picture.join('').replaceAll('.', '').length);
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
  });

  it.each<[string, string | Uint8Array]>([
    ['CRLF', CAVE.replaceAll('\n', '\r\n')],
    ['CR', CAVE.replaceAll('\n', '\r')],
    ['twice converted line ends', CAVE.replaceAll('\n', '\r\r\n')],
    ['a byte-order mark', `\uFEFF${CAVE}`],
    ['UTF-16', utf16(`\uFEFF${CAVE}`)],
    ['big-endian UTF-16', utf16(`\uFEFF${CAVE}`).swap16()],
    ['blank lines around it', `\n  \n${CAVE}\n \t\n`],
    ['spaces at the ends of lines', CAVE.replaceAll('\n', '    \n')],
    ['no last line end', CAVE.trimEnd()],
  ])('is the same with %s', (_, content) => {
    expect(load({ 'cave.txt': content }).level).toEqual(load({ 'cave.txt': CAVE }).level);
  });

  it('is not taken for JSON or XML when it begins with slopes or a pipe', () => {
    expect(load({ a: '//S\n###' }).level.grid.cols).toBe(3);
    expect(load({ a: '<>-\nXXX' }, { legend: 'vglc-smb' }).level.grid.cols).toBe(3);
  });

  it('says so when a blank line splits a picture that is drawn in dots', () => {
    expect(load({ a: 'S.\n\n##' }).notes).toEqual(['1 blank line is read as air: line 2.']);
  });

  it.each<[string | Uint8Array, string]>([
    ['\nS..\n#Z#', 'a.txt:3:2: "Z" is not in the legend.'],
    ['--Q\nXXX', 'It looks like a Mario level: try --legend vglc-smb.'],
    ['M-F\nXXX', 'try --legend mario-ai.'],
    ['S\t.\n###', 'a.txt:1:2: A tab'],
    ['S\x1b.\n###', '"\\u001b" is not in the legend'],
    ['S🙂', 'a.txt:1:2: "🙂" (U+1F642)'],
    ['S..\n..S', 'a.txt:2:3: This is a second start; the first is at line 1, column 1.'],
    [utf16(CAVE), 'UTF-16 with no byte-order mark'],
    [
      Buffer.from('S.é\n###', 'latin1'),
      'a.txt:1:3: This cell has a character that cannot be read. Save its file as UTF-8.',
    ],
    [' \n\n', 'a.txt: The file is empty.'],
    [Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13), 'a.txt: This is a binary file'],
    ['...\n...', 'no start and has nowhere to stand'],
  ])('refuses %j', (content, message) => {
    expect(refusalOf({ 'a.txt': content })).toContain(message);
  });
});

describe('the start and the goal', () => {
  it('guesses the floor, and not the top of a wall or a roof', () => {
    const { level, notes } = load({ a: '.....\n#.###\n#....\n#####' });
    expect(level.start).toEqual([1.5, 1]);
    expect(notes[0]).toContain('begins at [1, 2]');
  });

  it('does not guess a start on spikes', () => {
    expect(parseTextLevel('^^^^.\n#####').start).toEqual([4.5, 1]);
  });

  it('takes both from options, in place of the marks', () => {
    const level = parseTextLevel('S.G.\n####', { start: [1, 0], goal: [3, 0] });
    expect(level.start).toEqual([1.5, 1]);
    expect(thingsOf(level, 'goal')).toEqual([{ kind: 'goal', box: [3, 1, 1, 1] }]);
  });

  it.each([
    ['left', [0, 0, 1, 1002], [0, 0]],
    ['right', [3, 0, 1, 1002], [3, 0]],
    ['top', [0, 1, 4, 1001], [2, 0]],
  ] as const)('makes one goal of the %s edge, far above the grid', (goal, box, cell) => {
    expect(thingsOf(parseTextLevel('.SG.\n####', { goal }), 'goal')).toEqual([{ kind: 'goal', box, cell }]);
  });

  it('refuses a start inside a wall, and cells outside the level', () => {
    expect(refusalOf({ a: 'S.\n##' }, { start: [1, 1] })).toContain('The start at [1, 1] is inside a solid.');
    expect(refusalOf({ a: 'S.\n##' }, { goal: [2, 0] })).toContain('columns 0 to 1 and rows 0 to 1');
  });
});

describe('the Mario legends', () => {
  const mario = (text: string, withoutEnemies = false) => load({ a: text }, { legend: 'mario-ai', withoutEnemies });

  it('reads hidden blocks one by one, and the finish as a column', () => {
    const { level } = mario('-12--\nM--F-\nX#SQt');
    expect(level.things).toEqual([
      { kind: 'solid', hidden: true, box: [1, 2, 1, 1] },
      { kind: 'solid', hidden: true, box: [2, 2, 1, 1] },
      { kind: 'solid', box: [0, 0, 5, 1] },
      { kind: 'goal', box: [3, 0, 1, 1003], cell: [3, 1] },
    ]);
  });

  it('ends a VGLC level at its right edge', () => {
    expect(thingsOf(parseTextLevel('---\nXXX', { legend: 'vglc-smb' }), 'goal')[0]?.cell).toEqual([2, 0]);
  });

  it('drops an enemy to the ground, to walk between a wall and an edge', () => {
    const [enemy] = thingsOf(mario('-------g---\nM----#-----\nXXXXXXXXX--').level, 'enemy');
    expect(enemy).toEqual({
      kind: 'enemy',
      bounce: 24,
      box: [7.125, 1, 0.75, 0.75],
      path: {
        points: [
          [6, 1],
          [8.25, 1],
        ],
        speed: 2,
      },
    });
  });

  it('keeps a patrol short, and clear of the start', () => {
    const [spiky] = thingsOf(mario(`M-y${'-'.repeat(20)}\n${'X'.repeat(23)}`).level, 'hazard');
    expect(spiky).toMatchObject({
      box: [3.5, 1, 0.75, 0.75],
      path: {
        points: [
          [3.5, 1],
          [8.25, 1],
        ],
      },
    });
  });

  it('says which enemies it leaves out', () => {
    const text = 'M----g-y-g\nXXXXXXXX--';
    expect(mario(text).notes).toEqual(['1 enemy is left out, being over a pit or right by the start.']);
    expect(mario(text, true).notes).toEqual(['3 enemies are left out.']);
    expect(mario(text, true).level.things.map(({ kind }) => kind)).toEqual(['solid', 'goal']);
  });
});
