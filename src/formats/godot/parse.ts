import { InputError } from '../../level/input-error.js';
import { LIMITS } from '../limits.js';
import { quote } from '../wording.js';

/** A constructor, such as `Vector2(1, 2)`. It knows its file, because the ids of resources hold only there. */
export class Call {
  constructor(
    readonly type: string,
    readonly items: readonly Value[],
    readonly file: string,
  ) {}
}

export type Value = number | string | boolean | null | Call | readonly Value[] | ReadonlyMap<string, Value>;

/** A header in brackets, and the properties below it. */
export interface Section {
  readonly tag: string;
  readonly header: ReadonlyMap<string, Value>;
  readonly values: Map<string, Value>;
  readonly line: number;
}

const BLANK = /\s*/y;
const COMMENT = /;.*/y;
const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/iy;
const WORD = /-?[\p{L}_][\p{L}\p{N}_]*/uy;
const TAG = /[^\s\]]+/y;
const KEY = /[^=\n]*/y;
const PLAIN_TEXT = /[^"\\]*/y;
const WORDS = new Map<string, Value>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['nil', null],
  ['inf', Infinity],
  ['-inf', -Infinity],
  ['inf_neg', -Infinity],
  ['nan', Number.NaN],
]);
const ESCAPES: Readonly<Record<string, string>> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r' };

/** Reads a scene, a resource or `project.godot`. What comes before any header is in a first section with no tag. */
export function parseSections(text: string, file: string): Section[] {
  return new Parser(text, file).sections();
}

class Parser {
  private at = 0;
  private line = 1;
  private lineEnd = -1;

  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {}

  sections(): Section[] {
    let section: Section = { tag: '', header: new Map(), values: new Map(), line: 1 };
    const sections = [section];
    for (let next = this.peek(); next !== undefined; next = this.peek()) {
      if (next === '[') {
        section = this.header();
        sections.push(section);
        continue;
      }
      if (/^(<{7}|={7}|>{7})/.test(this.text.slice(this.at, this.at + 7)))
        throw this.fault('This is the mark of a merge conflict. Resolve it.');
      const key = next === '"' ? this.string() : (this.match(KEY) ?? '').trim();
      this.expect('=');
      section.values.set(key, this.value(0));
    }
    return sections;
  }

  private header(): Section {
    const line = this.lineHere();
    this.expect('[');
    const tag = this.match(TAG) ?? '';
    const header = new Map<string, Value>();
    while (!this.take(']')) {
      const key = this.match(WORD);
      if (key === undefined) throw this.unexpected('"]"');
      this.expect('=');
      header.set(key, this.value(0));
    }
    return { tag, header, values: new Map(), line };
  }

  private value(depth: number): Value {
    if (depth > LIMITS.nesting) throw this.fault(`Values are nested more than ${LIMITS.nesting} deep, the limit.`);
    const next = this.peek();
    if (next !== undefined && '&^@'.includes(next)) this.at++;
    if (this.text[this.at] === '"') return this.string();
    if (this.take('[')) return this.items(']', depth);
    if (this.take('{')) {
      const items = this.items('}', depth);
      const entries = new Map<string, Value>();
      for (let at = 0; at < items.length; at += 2) {
        const key = items[at];
        entries.set(typeof key === 'object' ? `#${at}` : String(key), items[at + 1] ?? null);
      }
      return entries;
    }
    const number = this.match(NUMBER);
    if (number !== undefined) return Number(number);
    const word = this.match(WORD);
    if (word === undefined) throw this.unexpected('a value');
    const known = WORDS.get(word);
    if (known !== undefined) return known;
    // A typed array or dictionary is `Array[int]([1, 2])`.
    const isTyped = this.text[this.at] === '[' && this.take('[') && this.items(']', depth);
    if (!this.take('(')) {
      if (depth === 0) throw this.unexpected('"("');
      return word;
    }
    const items = this.items(')', depth);
    return isTyped ? (items[0] ?? null) : new Call(word, items, this.file);
  }

  /** A colon divides items as a comma does, so keys and values come in turn. */
  private items(close: string, depth: number): Value[] {
    const items: Value[] = [];
    while (!this.take(close)) {
      items.push(this.value(depth + 1));
      if (!this.take(',') && !this.take(':') && this.peek() !== close) throw this.unexpected(`"," or "${close}"`);
    }
    return items;
  }

  private string(): string {
    const start = this.at++;
    let text = '';
    for (;;) {
      text += this.match(PLAIN_TEXT) ?? '';
      const [mark, letter] = [this.text[this.at++], this.text[this.at]];
      if (mark === '"') return text;
      if (letter === undefined) {
        this.at = start;
        throw this.fault('This text has no closing quote. Save the file again in Godot.');
      }
      const digits = letter === 'u' ? 4 : letter === 'U' ? 6 : 0;
      const code = Number.parseInt(this.text.slice(this.at + 1, this.at + 1 + digits), 16);
      text += code >= 0 && code <= 0x10ffff ? String.fromCodePoint(code) : (ESCAPES[letter] ?? letter);
      this.at += 1 + digits;
    }
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private peek(): string | undefined {
    do this.match(BLANK);
    while (this.text[this.at] === ';' && this.match(COMMENT));
    return this.text[this.at];
  }

  private take(mark: string): boolean {
    const isNext = this.peek() === mark;
    if (isNext) this.at++;
    return isNext;
  }

  private expect(mark: string): void {
    if (!this.take(mark)) throw this.unexpected(`"${mark}"`);
  }

  private lineHere(): number {
    for (;;) {
      const end = this.text.indexOf('\n', this.lineEnd + 1);
      if (end === -1 || end >= this.at) return this.line;
      this.lineEnd = end;
      this.line++;
    }
  }

  private unexpected(wanted: string): InputError {
    const rest = this.text.slice(this.at, this.at + 20).split('\n')[0];
    const found = rest ? `there is ${quote(rest)}` : 'the file ends';
    return this.fault(`Where ${wanted} should be, ${found}. Mend it, or save the file again in Godot.`);
  }

  private fault(problem: string): InputError {
    const line = this.lineHere();
    return new InputError(problem, { file: this.file, line, column: this.at - this.lineEnd });
  }
}
