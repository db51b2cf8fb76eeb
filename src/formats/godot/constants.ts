import type { Item } from './item.js';
import { itemsOf } from './item.js';
import { Call } from './parse.js';
import type { Project } from './project.js';

/** A number that a script declares, or that a scene or resource sets for it. A vector gives `name.x` and `name.y`. */
export interface Constant {
  readonly name: string;
  readonly value: number;
  readonly file: string;
}

const GDSCRIPT = /^(?:@?\w+(?:\(.*?\))? +)*(?:const|var) +(\w+)[^=\n]*=([^#\n]*)/;
const C_SHARP = /\b(?:float|double|int) +(\w+) *(?:\{[^}]*\} *)?=([^;]*);/;
const LONGEST_LINE = 300;
const MOST_BASES = 4;

/** The value of a product or quotient of numbers and known names. Anything else has none. */
function productOf(text: string, known: ReadonlyMap<string, Constant>): number {
  const [first = '', ...rest] = text.split(/([*/])/).map((part) => part.trim());
  const factor = (word: string): number => {
    if (word.startsWith('-')) return -factor(word.slice(1).trim());
    return known.get(word)?.value ?? (/^[\d.]/.test(word) ? Number(word.replace(/_|f$/g, '')) : Number.NaN);
  };
  let value = factor(first);
  for (let at = 0; at < rest.length; at += 2) value *= factor(rest[at + 1] ?? '') ** (rest[at] === '/' ? -1 : 1);
  return value;
}

/** The text of an item's script, after that of the scripts that it extends. */
export function scriptsOf(item: Item, project: Project): { file: string; text: string }[] {
  const holder = item.place.file ?? '';
  const scripts: { file: string; text: string }[] = [];
  let file: string | undefined = project.pathOf(item.values.get('script')) ?? holder;
  for (let text = project.scriptOf(item); text && file && scripts.length <= MOST_BASES; ) {
    scripts.unshift({ file, text });
    const [, path, name] = /^(?:class_name \w+ )?extends +(?:"(.*?)"|(\w+))/m.exec(text) ?? [];
    const declares = (each: string) => /^class_name +(\w+)/m.exec(project.textAt(each) ?? '')?.[1] === name;
    const isOwnClass = name !== undefined && !/^(Node|Resource)$|2D$/.test(name);
    file = path ? project.locate(path, holder) : isOwnClass ? project.files('.gd').find(declares) : undefined;
    text = file && project.textAt(file);
  }
  return scripts;
}

/** An item's numbers by name. They are read from the text of its scripts, which are never run. */
export function constantsOf(item: Item, project: Project): Map<string, Constant> {
  const known = new Map<string, Constant>();
  const add = (name: string, values: readonly unknown[], file: string) =>
    values.forEach((value, axis) => {
      const whole = values.length === 2 ? `${name}.${'xy'[axis]}` : name;
      if (typeof value === 'number' && Number.isFinite(value)) known.set(whole, { name: whole, value, file });
    });
  for (const { file, text } of scriptsOf(item, project)) {
    for (const line of text.split('\n').filter(({ length }) => length <= LONGEST_LINE)) {
      const [, name, written = ''] = (file.endsWith('.cs') ? C_SHARP : GDSCRIPT).exec(line) ?? [];
      const formula = written.replace(/:.*|\bsetget\b.*/, '');
      const parts = /^\s*Vector2\((.*),(.*)\)\s*$/.exec(formula)?.slice(1) ?? [formula];
      if (name)
        add(
          name,
          parts.map((part) => productOf(part, known)),
          file,
        );
    }
  }
  for (const [name, value] of item.values)
    add(name, value instanceof Call && value.type === 'Vector2' ? itemsOf(value) : [value], item.place.file ?? '');
  return known;
}
