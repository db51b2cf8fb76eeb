import { evaluate } from './formula.js';
import type { Item } from './item.js';
import { itemsOf } from './item.js';
import { Call } from './parse.js';
import type { Project } from './project.js';
import { codeOf } from './script-text.js';

/** A number that a script declares, or that a scene or resource sets for it. A vector gives `name.x` and `name.y`. */
export interface Constant {
  readonly name: string;
  readonly value: number;
  readonly file: string;
}

const GDSCRIPT = /^(?:@?\w+(?: *\([^)]*\))? +)*(?:const|var) +(\w+)[^=]*=(.*)/;
const C_SHARP = /\b(?:float|double|int|Vector2) +(\w+) *(?:\{[^}]*\} *)?=>?([^;]*)/;
const PROJECT_GRAVITY =
  /ProjectSettings\.get_?(setting)?\(&?"physics\/2d\/default_gravity"\)(\.As\w+\(\))?|get_?gravity\(\)(\.y)?/gi;
const MOST_BASES = 4;

/** A formula with the project's gravity in place of the calls that ask for it. */
export function withGravity(formula: string, { settings }: Project): string {
  const absent = settings.number('/config_version', 5) < 5 ? 98 : 980;
  return formula.replace(PROJECT_GRAVITY, () => String(settings.number('physics/2d/default_gravity', absent)));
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
  const stored = (name: string) => [item.values.get(name)].find((value) => typeof value === 'number');
  for (const { file, text } of scriptsOf(item, project)) {
    for (const line of codeOf(text)) {
      const [, name, written = ''] = (file.endsWith('.cs') ? C_SHARP : GDSCRIPT).exec(line) ?? [];
      if (!name) continue;
      const formula = withGravity(written, project).replace(/:.*|\bsetget\b.*/, '');
      const parts = /^\s*(?:new )?Vector2\((.*),(.*)\)\s*$/.exec(formula)?.slice(1) ?? [formula];
      // What the scene stores is set after the declarations, and before those that wait for the node to be ready.
      const isLate = /\bonready\b|=>/.test(line);
      const lookUp = (word: string) => (isLate ? stored(word) : undefined) ?? known.get(word)?.value;
      add(
        name,
        parts.map((part) => evaluate(part, lookUp)),
        file,
      );
    }
  }
  for (const [name, value] of item.values)
    add(name, value instanceof Call && value.type === 'Vector2' ? itemsOf(value) : [value], item.place.file ?? '');
  return known;
}
