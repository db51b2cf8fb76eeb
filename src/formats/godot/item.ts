import { InputError, type SourcePlace } from '../../level/input-error.js';
import type { Point } from '../../level/level.js';
import { quote } from '../wording.js';
import { Call, type Value } from './parse.js';

/** The items of an array or a constructor. Anything else has none. */
export function itemsOf(value: Value | undefined): readonly Value[] {
  return value instanceof Call ? value.items : Array.isArray(value) ? value : [];
}

export function entriesOf(value: Value | undefined): ReadonlyMap<string, Value> {
  return value instanceof Map ? value : new Map();
}

/** A text, or the text of a `NodePath`. */
export function textOf(value: Value | undefined): string {
  const text = value instanceof Call ? value.items[0] : value;
  return typeof text === 'string' ? text : '';
}

/** A node or a resource: a type and properties. Godot leaves out what has its default, so each getter is given that. */
export class Item {
  constructor(
    readonly type: string,
    readonly values: Map<string, Value>,
    readonly place: SourcePlace,
  ) {}

  /** The dictionary that one of its values holds. */
  part(value: Value | undefined): Item {
    return new Item(this.type, new Map(entriesOf(value)), this.place);
  }

  text(key: string): string {
    return textOf(this.values.get(key));
  }

  flag(key: string, absent = false): boolean {
    return Boolean(this.values.get(key) ?? absent);
  }

  number(key: string, absent: number): number {
    const value = this.values.get(key) ?? absent;
    if (typeof value !== 'number' || !Number.isFinite(value)) throw this.fault(`${quote(key)} must be a number`);
    return value;
  }

  /** Where there is a default, there must be as many as it has. */
  numbers<List extends readonly number[] = readonly number[]>(key: string, absent?: List): List {
    const value = this.values.get(key) ?? absent ?? [];
    const items = itemsOf(value);
    const isList = value instanceof Call || Array.isArray(value);
    if (isList && items.every(Number.isFinite) && (!absent || absent.length === items.length)) return items as List;
    throw this.fault(`${quote(key)} must be ${absent?.length ?? 'a list of'} numbers`);
  }

  point(key: string, absent: Point = [0, 0]): Point {
    return this.numbers<Point>(key, absent);
  }

  points(key: string): Point[] {
    const flat = this.numbers(key);
    return Array.from({ length: flat.length >> 1 }, (_, at) => [flat[2 * at] ?? 0, flat[2 * at + 1] ?? 0]);
  }

  /** The numbers that follow `lead` in its keys, as in `layer_2/name`, in order. */
  indices(lead: string): number[] {
    const found = [...this.values.keys()].map((key) =>
      key.startsWith(lead) ? Number.parseInt(key.slice(lead.length), 10) : Number.NaN,
    );
    return [...new Set(found.filter((index) => index >= 0))].sort((a, b) => a - b);
  }

  fault(problem: string, fix = 'Mend it, or save the file again in Godot.'): InputError {
    return new InputError(`In ${this.subject()}, ${problem}. ${fix}`, this.place);
  }

  protected subject(): string {
    return `the resource of type ${quote(this.type)}`;
  }
}
