import { describe, expect, it } from 'vitest';
import { type RecordingOptions, readRecording } from '../../src/formats/recording/read-recording.js';
import { csvOf, GAMES, person, play, type Row } from '../fit/games.js';

const ROWS = play(GAMES.plain, person(4), 3).map((row, frame) => {
  const [x, y] = [row.x * 5, row.y].map((at) => +at.toFixed(2)) as [number, number];
  return { frame, x, y, left: row.left, right: row.right, jump: row.jump };
});
type Frame = (typeof ROWS)[number];
const CSV = csvOf(ROWS);
const read = (text: string, options: RecordingOptions = {}) =>
  readRecording(text, 'log', { tileSize: [16, 16], ...options });
const heldIn = (row: Pick<Row, 'left' | 'right' | 'jump'>) =>
  (['left', 'right', 'jump'] as const).filter((key) => row[key]);
const nested = ({ frame, x, y, ...input }: Frame) => ({
  tick: frame,
  player: { position: { x, y }, velocity: { x: 0, y: 0 } },
  input,
});

const FORMS: Readonly<Record<string, string>> = {
  'semicolons and decimal commas': CSV.replaceAll(',', ';').replaceAll('.', ','),
  'points between thousands': CSV.replaceAll(',', ';')
    .replaceAll('.', ',')
    .replace(/;(\d)(\d{3})\b/g, ';$1.$2'),
  'tabs under a title, with a footer': `My game\n\n${CSV.replaceAll(',', '\t')}Total\t180\n`,
  'spaces in aligned columns': CSV.replace(/[^,\n]+,?/g, (cell) => cell.replace(',', '').padStart(10)),
  'quotes and grouped thousands': CSV.replace(/[^,\n]+/g, (cell) => `"${cell.replace(/^(\d)(\d{3})\b/, '$1,$2')}"`),
  'spaces around quotes, under a title with quotes': `"Run" no. "1
${CSV.replace(/[^,\n]+/g, ' "$&" ')}`,
  'other names and a comment': CSV.replace(/.*/, '# run 1\nFrame,Player X (px),pos_y,KeyLeft,isRightDown,jump_held'),
  'an axis, and up for jump': csvOf(
    ROWS.map(({ x, y, left, right, jump }) => ({ x, y, move_x: +right - +left, up: jump ? 'True' : 'False' })),
  ),
  'a list of keys': csvOf(ROWS.map((row) => ({ x: row.x, y: row.y, keys: heldIn(row).join('+') }))),
  'times of day': csvOf(
    ROWS.map(({ frame, ...row }) => ({ time: new Date(1e12 + frame / 0.06).toISOString(), ...row })),
  ),
  'frame times': csvOf(ROWS.map(({ frame: _, ...row }) => ({ dt: 16.667, ...row }))),
  'a JSON list': JSON.stringify(ROWS),
  'nested JSON with comments': `// run 1\n${JSON.stringify({ log: { frames: ROWS.map(nested) } }, null, 1)}`,
  'JSON lines': ROWS.map((row) => JSON.stringify({ pos: [row.x, row.y], buttons: heldIn(row) })).join('\n'),
};

describe('a log', () => {
  it('is read in tiles, with its buttons', () => {
    const { track, tick, isRateAssumed } = read(CSV, { tileSize: [10, 20] });
    expect([track.xs[0], track.ys[0], track.xs.length, tick, isRateAssumed]).toEqual([
      150,
      10,
      ROWS.length,
      1 / 60,
      true,
    ]);
    expect(track.buttons).toEqual(ROWS.map(({ left, right, jump }) => +left + 2 * +right + 16 * +jump));
  });

  it.each(Object.entries(FORMS))('is the same as %s', (_, text) => {
    expect(read(text)).toMatchObject({ track: read(CSV).track, tick: 1 / 60 });
  });

  it('may say its own rate and tile size in JSON', () => {
    const recording = readRecording(JSON.stringify({ fps: 50, tileSize: [40, 32], frames: ROWS }), 'log');
    expect(recording).toMatchObject({ tick: 0.02, tileSize: [40, 32], isRateAssumed: false });
  });

  it('has its missing frames filled in', () => {
    const { track } = read(csvOf(ROWS.filter(({ frame }) => frame !== 5)));
    expect(track.xs).toEqual(read(CSV).track.xs);
  });

  it('is refused at a quote that is never closed', () => {
    expect(() => read(`${CSV.trimEnd()}\n181,"3`)).toThrow(`log:${ROWS.length + 2}: A quote is never closed.`);
  });

  it('may have its columns named', () => {
    const text = CSV.replace('jump', 'btn_a');
    expect(() => read(text)).toThrow(/^log: No column is jump\. The columns are "frame", .* --column jump=NAME\.$/);
    expect(read(text, { columns: { jump: 'btn_a' } }).track).toEqual(read(CSV).track);
  });

  it.each([
    [CSV.replace('\n3,1500,', '\n3,NaN,'), 'log:5: "x" is "NaN", but must be a number.'],
    [CSV.replace(/\n(3,.*)0\n/, '\n$1maybe\n'), 'log:5: "jump" is "maybe", but must be 0, 1, true or false.'],
    [CSV.replace('frame', 'X'), 'Two columns could be x.'],
    [csvOf([...ROWS].reverse()), 'Time runs backward.'],
    [csvOf(ROWS.slice(0, 5)), 'only 5 of the 20 frames'],
    [csvOf(ROWS.map((row) => ({ ...row, x: '"1,234"' }))), 'written with a decimal point and no comma'],
    [csvOf(ROWS.map(({ frame, ...row }) => ({ t: frame / 5, ...row }))), 'The log has 5 frames a second'],
    [JSON.stringify([...ROWS, 7], null, 1), 'Each frame must be an object'],
    [JSON.stringify([...ROWS, { x: 1 }]), '"y" is missing'],
    ['{ "fps": 60 }', 'There is no list of frames here'],
    [`${FORMS['JSON lines']}\n{"pos": [`, `log:${ROWS.length + 1}: This line is not valid JSON.`],
  ])('is refused with the place and the fault (%#)', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it('needs a tile size', () => {
    expect(() => readRecording(CSV, 'log')).toThrow('--tile-size 16');
  });
});
