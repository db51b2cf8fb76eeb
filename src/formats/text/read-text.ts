import { InputError, type SourcePlace } from '../../level/input-error.js';
import type { Cell, Grid, Thing } from '../../level/level.js';
import { boxOfCell, feetOfCell } from '../../level/places.js';
import { pathFault } from '../check-thing.js';
import type { Part } from '../draft/draft.js';
import { type Draft, type Reading, type StartMark, surroundsOf } from '../draft/draft.js';
import { finishLineAt } from '../draft/goals.js';
import { isCourse, onCourse } from '../draft/movement.js';
import { PATROL } from '../draft/patrol.js';
import { DEFAULT_LEGEND } from '../legend/built-in.js';
import { describeMeaning, type Legend, type Meaning } from '../legend/legend.js';
import { FALL_OUTSIDE, partsOf, shapeInCell, WHOLE_CELL } from '../legend/parts.js';
import { checkThingCount } from '../limits.js';
import { stemOf } from '../paths.js';
import { type Stamp, TileSheet } from '../tile-sheet.js';
import { counted, listed, quote } from '../wording.js';
import { describeUnknown, splitTextGrid, type TextGrid } from './text-grid.js';

/** A character that the level uses. */
interface UsedCharacter {
  readonly meaning: Meaning;
  readonly stamps: readonly Stamp[];
  /** It needs more than stamps. */
  readonly special: boolean;
  count: number;
}

export function readText(text: string, file: string, legend: Legend = DEFAULT_LEGEND): Draft {
  return new TextReader(text, file, legend).read();
}

class TextReader {
  private readonly characters: ReadonlyMap<string, Meaning>;
  private readonly legendName: string;
  private readonly text: TextGrid;
  private readonly grid: Grid;
  private readonly sheet: TileSheet;
  private readonly marks = new Map<number, UsedCharacter>();
  private readonly loose: Thing[] = [];
  private readonly patrollers: Thing[] = [];
  private readonly finishLines = new Map<number, Thing>();
  private readonly outsideCells: Cell[] = [];
  private start: StartMark | undefined;

  constructor(
    text: string,
    private readonly file: string,
    private readonly legend: Legend,
  ) {
    this.characters = legend.characters ?? DEFAULT_LEGEND.characters;
    this.legendName = legend.characters ? legend.name : DEFAULT_LEGEND.name;
    this.text = splitTextGrid(text, file, this.characters);
    this.grid = { x: 0, y: 0, cols: this.text.cols, rows: this.text.lines.length };
    this.sheet = new TileSheet({ file });
  }

  read(): Draft {
    for (const [row, line] of this.text.lines.entries()) this.readRow(line, row);
    this.markFallsOutside();
    const things: Thing[] = [];
    this.sheet.addThingsTo(things, { topLeft: [0, this.grid.rows], cell: [1, 1] });
    return {
      name: stemOf(this.file),
      grid: this.grid,
      ...surroundsOf(this.legend),
      things: things.concat(this.loose, [...this.finishLines.values()]),
      start: this.start,
      patrollers: this.patrollers,
      notes: this.notes(),
      readings: this.readings(),
      parts: this.parts(),
    };
  }

  private readRow(line: string, row: number): void {
    for (let at = 0, col = 0; at < line.length; ) {
      const code = line.codePointAt(at) ?? 0;
      const step = code > 0xffff ? 2 : 1;
      let count = 0;
      for (; at < line.length && line.codePointAt(at) === code; at += step) count++;
      const mark = this.marks.get(code) ?? this.addMark(code, [col, row]);
      mark.count += count;
      for (const stamp of mark.stamps) this.sheet.put(stamp, col, row, count);
      if (mark.special) this.readSpecialRun(mark.meaning, col, row, count);
      col += count;
    }
  }

  private addMark(code: number, cell: Cell): UsedCharacter {
    const character = String.fromCodePoint(code);
    const meaning = this.characters.get(character);
    if (!meaning) throw new InputError(describeUnknown(character, this.text, this.legendName), this.placeOf(cell));
    const moves = meaning.patrol || meaning.move !== undefined;
    const stamps = moves ? [] : partsOf(meaning, shapeInCell(meaning)).map((part) => this.sheet.stampOf(part));
    const special = moves || meaning.roles.some((role) => role === 'start' || role === 'finish' || role === 'outside');
    const mark = { meaning, stamps, special, count: 0 };
    this.marks.set(code, mark);
    return mark;
  }

  private readSpecialRun(meaning: Meaning, firstCol: number, row: number, count: number): void {
    if (meaning.move) this.addMover(meaning, firstCol, row, count);
    for (let col = firstCol; col < firstCol + count; col++) {
      const cell: Cell = [col, row];
      if (meaning.roles.includes('start')) this.setStart(cell);
      if (meaning.roles.includes('finish')) this.finishLines.set(col, finishLineAt(this.grid, cell));
      if (meaning.roles.includes('outside') && this.isOpenAt(col, row - 1)) this.outsideCells.push(cell);
      if (meaning.patrol) this.addPatroller(meaning, cell);
    }
    checkThingCount(this.patrollers.length + this.loose.length + this.finishLines.size, { file: this.file });
  }

  private setStart(cell: Cell): void {
    if (this.start) {
      const { line, column } = this.start.place;
      const problem = `This is a second start; the first is at line ${line}, column ${column}. Keep only one.`;
      throw new InputError(problem, this.placeOf(cell));
    }
    this.start = { feet: feetOfCell(this.grid, cell), place: this.placeOf(cell) };
  }

  /** A run of equal moving tiles is one platform. */
  private addMover(meaning: Meaning, col: number, row: number, count: number): void {
    const sheet = new TileSheet({ file: this.file });
    for (const part of partsOf(meaning, shapeInCell(meaning))) sheet.put(sheet.stampOf(part), col, row, count);
    const things: Thing[] = [];
    sheet.addThingsTo(things, { topLeft: [0, this.grid.rows], cell: [1, 1] });
    const { move = {} } = meaning;
    if (!isCourse(move)) {
      const problem =
        'A character has no properties, so its "move" needs "through" as a list of offsets, or an orbit, and numbers for the rest.';
      throw new InputError(problem, this.placeOf([col, row]));
    }
    for (const thing of things) {
      const mover = onCourse(thing, move);
      const fault = pathFault(mover.path);
      if (fault) throw new InputError(`This platform ${fault}`, this.placeOf([col, row]));
      this.loose.push(mover);
    }
  }

  private addPatroller(meaning: Meaning, cell: Cell): void {
    const [x, y] = boxOfCell(this.grid, cell);
    const [width, height] = meaning.size ?? [PATROL.size, PATROL.size];
    for (const { traits } of partsOf(meaning, WHOLE_CELL)) {
      this.patrollers.push({ ...traits, box: [x + (1 - width) / 2, y, width, height] });
    }
  }

  private isOpenAt(col: number, row: number): boolean {
    const line = this.text.lines[row];
    if (line === undefined) return false;
    const roles = this.characters.get(line[col] ?? '')?.roles ?? [];
    return !roles.includes('outside') && !roles.includes('solid');
  }

  private markFallsOutside(): void {
    const stamp = this.sheet.stampOf(FALL_OUTSIDE);
    for (const [col, row] of this.outsideCells) this.sheet.put(stamp, col, row);
  }

  private notes(): string[] {
    const caveats = [...(this.legend.caveats ?? [])].filter(([mark]) => this.marks.has(mark.codePointAt(0) ?? 0));
    const notes = caveats.map(([mark, caveat]) => `${quote(mark)} ${caveat}`);
    // Where spaces are not used for air, a blank line is more likely a slip than a row.
    const blank = this.text.lines.flatMap((line, row) => (line === '' ? [String(row + this.text.firstLine)] : []));
    if (blank.length > 0 && !this.marks.has(32)) {
      notes.push(`${counted(blank.length, 'blank line is', 'blank lines are')} read as air: line ${listed(blank, 5)}.`);
    }
    return notes;
  }

  private parts(): Part[] {
    return [...this.marks].map(([code, { meaning, count }]) => {
      const when = String.fromCodePoint(code);
      const caveat = this.legend.caveats?.get(when)?.replace(/\.$/, '');
      return { subject: quote(when), name: '', when, meaning, isGiven: true, caveat, count, unit: 'cell' };
    });
  }

  private readings(): Reading[] {
    return [...this.marks].map(([code, { meaning, count }]) => ({
      subject: quote(String.fromCodePoint(code)),
      role: describeMeaning(meaning),
      why: `legend ${quote(this.legendName)}`,
      guessed: false,
      count,
      unit: 'cell',
    }));
  }

  private placeOf([col, row]: Cell): SourcePlace {
    return { file: this.file, line: this.text.firstLine + row, column: col + 1 };
  }
}
