import { InputError } from '../../level/input-error.js';
import { decodeText } from '../decode-text.js';
import { Fields } from '../fields.js';
import type { FileReader } from '../file-reader.js';
import { isRecord, parseJson } from '../parse-json.js';
import { remembered } from '../scene/scene.js';
import { listed, printable, quote } from '../wording.js';

/** What a custom type is asked for. A class says which of these it serves. */
export type Usage = 'property' | 'layer' | 'object' | 'tile';

const ENDING = '.tiled-project';

/** The classes and enums of the project nearest above a map. It is not looked for until the map names one. */
export class TiledProject {
  private readonly used = new Set<string>();
  private readonly unknown = new Set<string>();
  private types: readonly Fields[] | undefined;

  constructor(
    private readonly map: string,
    private readonly read: FileReader,
  ) {}

  typeOf(name: string, usage: Usage): Fields | undefined {
    return name === '' ? undefined : this.typesFor(usage)(name);
  }

  notes(): string[] {
    const unknown = listed([...this.unknown].map(quote), 3);
    const fix = "Put the project in the map's folder or one above it.";
    return [
      ...[...this.used].map((file) => `Custom types come from ${printable(file)}.`),
      ...(unknown ? [`No ${ENDING} defines ${unknown}, so only what the map itself says of it is read. ${fix}`] : []),
    ];
  }

  private readonly typesFor = remembered((usage: Usage) => remembered((name: string) => this.find(name, usage)));

  private find(name: string, usage: Usage): Fields | undefined {
    this.types ??= (this.read.nearest?.(this.map, ENDING) ?? []).flatMap((file) => typesIn(file, this.read));
    const [type, ...namesakes] = this.types.filter((each) => each.text('name') === name && serves(each, usage));
    if (!type) {
      // Objects, tiles and layers often have a class that is only a word. A property's type is always defined.
      if (usage === 'property') this.unknown.add(name);
      return undefined;
    }
    const rival = namesakes.find((other) => other.file !== type.file && contentOf(other) !== contentOf(type));
    if (rival) {
      const problem = `Both ${printable(type.file)} and ${printable(rival.file)} define ${quote(name)}, and they differ.`;
      throw new InputError(`${problem} Move the one that this map does not belong to.`, { file: this.map });
    }
    this.used.add(type.file);
    return type;
  }
}

function typesIn(file: string, read: FileReader): Fields[] {
  const { value } = parseJson(decodeText(read(file), file), file);
  if (!isRecord(value)) throw new InputError('This is not a Tiled project: it holds no JSON object.', { file });
  return new Fields(value, file, 'the project')
    .children('propertyTypes')
    .map((type) => type.called(`the type ${quote(type.text('name'))}`));
}

function serves(type: Fields, usage: Usage): boolean {
  if (type.text('type') !== 'class') return usage === 'property';
  return !type.has('useAs') || type.items('useAs').includes(usage);
}

function contentOf({ raw }: Fields): string {
  return JSON.stringify([raw.members, raw.values, raw.valuesAsFlags]);
}
