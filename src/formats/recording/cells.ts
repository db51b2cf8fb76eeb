import { InputError } from '../../level/input-error.js';
import { quote } from '../wording.js';
import type { Table } from './table.js';

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const CLOCK = /^(?:(\d+):)?(\d\d?):(\d\d(?:[.,]\d+)?)$/;
const ON = /^(true|t|yes|y|on|x|down|held|pressed)$/i;
const OFF = /^(false|f|no|n|off|up|released|null|none|-|)$/i;

export function refuseCell(table: Table, row: number, column: number, wanted: string): never {
  const cell = table.rows[row]?.[column];
  const given =
    cell === undefined || cell === '' ? 'missing' : quote(typeof cell === 'string' ? cell : JSON.stringify(cell));
  throw new InputError(`${quote(table.names[column] ?? '')} is ${given}, but must be ${wanted}.`, table.placeOf(row));
}

const textOf = (cell: unknown): string =>
  typeof cell === 'object' && cell !== null ? JSON.stringify(cell) : String(cell ?? '').trim();

/** "1,234" alone could be either, so the whole column decides. */
function hasDecimalCommas(table: Table, column: number, texts: readonly string[]): boolean {
  const first = texts.findIndex((text) => text.includes(','));
  if (first < 0) return false;
  if (texts.some((text) => text.includes(',') && !GROUPED.test(text))) return true;
  if (texts.some((text) => text.includes('.') || /^[-+]?\d{3}$/.test(text))) return false;
  return table.prefersDecimalComma || refuseCell(table, first, column, 'written with a decimal point and no comma');
}

export function numbersIn(table: Table, column: number): number[] {
  const texts = table.rows.map((row) =>
    textOf(row[column])
      .replace('−', '-')
      .replace(/[\s'’]|(px|ms|s)$/g, ''),
  );
  const isCommaDecimal = hasDecimalCommas(table, column, texts);
  return texts.map((text, row) => {
    const decimal = isCommaDecimal && (text.includes(',') || GROUPED.test(text.replaceAll('.', ',')));
    const plain = decimal ? text.replaceAll('.', '').replace(',', '.') : text.replaceAll(',', '');
    const value = NUMBER.test(plain) ? Number(plain) : Number.NaN;
    return Number.isFinite(value) ? value : refuseCell(table, row, column, 'a number');
  });
}

/** Numbers as they are, and times of day or dates in seconds. */
export function timesIn(table: Table, column: number): number[] {
  if (!textOf(table.rows[0]?.[column]).includes(':')) return numbersIn(table, column);
  return table.rows.map((cells, row) => {
    const text = textOf(cells[column]);
    const [, hours = '0', minutes, seconds] = CLOCK.exec(text) ?? [];
    const time = seconds
      ? 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds.replace(',', '.'))
      : Date.parse(text.replace(',', '.')) / 1000;
    return Number.isFinite(time) ? time : refuseCell(table, row, column, 'a time');
  });
}

/** A button that is missing from a frame is up, and an analogue one is down from half way. */
export function flagsIn(table: Table, column: number): boolean[] {
  return table.rows.map((cells, row) => {
    const text = textOf(cells[column]).replace(',', '.');
    if (NUMBER.test(text)) return Math.abs(Number(text)) >= 0.5;
    return ON.test(text) || (OFF.test(text) ? false : refuseCell(table, row, column, '0, 1, true or false'));
  });
}
