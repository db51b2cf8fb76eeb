import { Button, buttonToward } from '../../game/input.js';
import { flagsIn, numbersIn, refuseCell } from './cells.js';
import { type ColumnRole, type Columns, columnRoleOf } from './columns.js';
import type { Table } from './table.js';

/** A sprint and a dash share one of our buttons. This further bit says that the log called it a dash. */
export const CALLED_DASH = 128;

const BITS: Partial<Record<ColumnRole, number>> = {
  left: Button.left,
  right: Button.right,
  up: Button.up,
  down: Button.down,
  jump: Button.jump,
  sprint: Button.dash,
  dash: Button.dash | CALLED_DASH,
};

/** A column that lists the buttons held, as `["left", "jump"]` or `left+jump`. Others in it are no matter. */
function listedButtons(table: Table, column: number): number[] {
  const lists = table.rows.map((cells, row) => {
    const words = JSON.stringify(cells[column] ?? '').match(/[a-z_]+|\d+/gi) ?? [];
    if (words.some((word) => Number(word) > 0)) refuseCell(table, row, column, 'names such as "left jump"');
    return words.reduce((bits, word) => {
      const meaning = columnRoleOf(word)?.meaning;
      return bits | ((meaning && BITS[meaning]) ?? 0);
    }, 0);
  });
  if (lists.some((bits) => bits & Button.jump)) return lists;
  return lists.map((bits) => (bits & Button.up ? bits ^ Button.up ^ Button.jump : bits));
}

/** The buttons held in each row. */
export function readButtons(table: Table, columns: Columns): number[] {
  const sources: number[][] = [];
  for (const [meaning, bit] of Object.entries(BITS)) {
    const column = columns[meaning as ColumnRole];
    if (column !== undefined) sources.push(flagsIn(table, column).map((isDown) => (isDown ? bit : 0)));
  }
  const hasSides = (columns.left ?? columns.right) !== undefined;
  if (columns.axis !== undefined && !hasSides)
    sources.push(numbersIn(table, columns.axis).map((tilt) => (Math.abs(tilt) < 0.5 ? 0 : buttonToward(tilt))));
  if (columns.buttons !== undefined && (columns.jump === undefined || !(hasSides || columns.axis !== undefined)))
    sources.push(listedButtons(table, columns.buttons));
  return table.rows.map((_, row) => sources.reduce((bits, source) => bits | (source[row] ?? 0), 0));
}
