import { dirname, join } from 'pathe';
import { InputError } from '../../level/input-error.js';
import { decodeText } from '../decode-text.js';
import { type FileReader, ifReadable } from '../file-reader.js';
import { pathFrom } from '../paths.js';
import { readLinked } from '../read-linked.js';
import { quote } from '../wording.js';
import { Item, textOf } from './item.js';
import { Call, parseSections, type Section, type Value } from './parse.js';

export const PROJECT_FILE = 'project.godot';
const NEWEST_FORMAT = 4;
/** How many folders above a scene are tried as `res://`, where there is no project file. */
const FOLDERS_TRIED = 6;

/** A `.tscn` or `.tres` file. */
export interface Document {
  readonly file: string;
  readonly isGodot3: boolean;
  readonly uid: string;
  readonly nodes: readonly Section[];
  readonly connections: readonly Section[];
  readonly external: ReadonlyMap<string, Section>;
  /** By id. The file's own resource has the empty one. */
  readonly resources: ReadonlyMap<string, Item>;
}

function toDocument(text: string, file: string): Document {
  const [, head, ...sections] = parseSections(text, file);
  if (head?.tag !== 'gd_scene' && head?.tag !== 'gd_resource')
    throw new InputError('This is not a Godot scene or resource. Save it from Godot as .tscn or .tres.', { file });
  const format = head.header.get('format') ?? 3;
  if (typeof format !== 'number' || format < 2 || format > NEWEST_FORMAT) {
    const problem = `Foothold reads the formats of Godot 3 and 4, which are 2 to ${NEWEST_FORMAT}, and this is another.`;
    throw new InputError(`${problem} Save it from one of those.`, { file, line: head.line });
  }
  const tagged = (...tags: string[]) => sections.filter(({ tag }) => tags.includes(tag));
  const idOf = ({ header }: Section) => keyOf(header.get('id'));
  const itemOf = ({ header, values, line }: Section) =>
    new Item(textOf(header.get('type') ?? head.header.get('type')), values, { file, line });
  return {
    file,
    isGodot3: format === 2,
    uid: textOf(head.header.get('uid')),
    nodes: tagged('node'),
    connections: tagged('connection'),
    external: new Map(tagged('ext_resource').map((section) => [idOf(section), section])),
    resources: new Map(tagged('sub_resource', 'resource').map((section) => [idOf(section), itemOf(section)])),
  };
}

const keyOf = (id: Value | undefined) => (typeof id === 'number' ? String(id) : textOf(id));

/** The files of a Godot project. Each is read once, and only when something in it is needed. */
export class Project {
  /** `project.godot`, with keys such as `physics/2d/default_gravity`. */
  readonly settings: Item;
  private readonly root: string | undefined;
  private readonly documents = new Map<string, Document>();
  private readonly scripts = new Map<string, string | undefined>();
  private uids: Map<string, string> | undefined;

  constructor(
    readonly read: FileReader,
    private readonly scene: string,
  ) {
    const file = read.nearest?.(scene, PROJECT_FILE)[0];
    const sections = file === undefined ? [] : parseSections(decodeText(read(file), file), file);
    const entries = sections.flatMap(({ tag, values }) => [...values].map(([key, v]) => [`${tag}/${key}`, v] as const));
    this.settings = new Item('ProjectSettings', new Map(entries), { file });
    this.root = file;
  }

  /** A file whose text is at hand. */
  open(text: string, file: string): Document {
    const document = this.documents.get(file) ?? toDocument(text, file);
    this.documents.set(file, document);
    return document;
  }

  /** The project's files with one of some endings. */
  files(...endings: string[]): string[] {
    const all = this.root === undefined ? [] : (this.read.list?.(dirname(this.root), true) ?? []);
    return all.filter((file) => endings.some((ending) => file.endsWith(ending)));
  }

  /** Where a `res://`, `uid://` or relative path leads. */
  locate(path: string, holder: string): string {
    if (path.startsWith('uid://')) return this.fileOfUid(path) ?? path;
    if (!path.startsWith('res://')) return pathFrom(holder, path);
    const within = path.slice('res://'.length).replace(/^\/+/, '');
    if (this.root !== undefined) return pathFrom(this.root, within);
    const tried = Array.from({ length: FOLDERS_TRIED }, (_, up) =>
      pathFrom(this.scene, join('../'.repeat(up), within)),
    );
    return tried.find((file) => ifReadable(() => this.read(file))) ?? pathFrom(this.scene, within);
  }

  /** The path that an `ExtResource` stands for, as written. */
  pathOf(value: Value | undefined): string | undefined {
    const header = this.externalOf(value)?.header;
    return header && textOf(header.get('path') ?? header.get('uid'));
  }

  /** The scene or resource at a path. Godot goes by the uid first, so a file that was moved is still found. */
  document(path: string, holder: string, role: string, uid = ''): Document {
    const load = (file: string) => {
      const known = this.documents.get(file);
      if (known) return known;
      if (/\.(tmx|tmj|ldtk)$/i.test(path)) {
        const problem = `The ${role} ${quote(path)} is a map that a plug-in imports. Give Foothold that file itself.`;
        throw new InputError(problem, { file: holder });
      }
      return this.open(readLinked(this.read, holder, path, role, file).text, file);
    };
    const file = this.locate(path, holder);
    const atPath = uid ? ifReadable(() => load(file)) : load(file);
    if (atPath && (!uid || !atPath.uid || atPath.uid === uid)) return atPath;
    return load(this.fileOfUid(uid) ?? file);
  }

  /** The file that an `ExtResource` stands for. */
  linked(value: Value | undefined, role: string): Document | undefined {
    const uid = textOf(this.externalOf(value)?.header.get('uid'));
    const path = this.pathOf(value);
    return path === undefined ? undefined : this.document(path, (value as Call).file, role, uid);
  }

  /** The resource that a value refers to, in this file or another. */
  resource(value: Value | undefined, role: string): Item | undefined {
    if (!(value instanceof Call)) return undefined;
    if (value.type !== 'SubResource') return this.linked(value, role)?.resources.get('');
    const id = keyOf(value.items[0]);
    return this.documents.get(value.file)?.resources.get(id) ?? undefinedId(value, id);
  }

  /** The text of an item's script, if that is there. It is only ever searched. */
  scriptOf(item: Item): string | undefined {
    const script = item.values.get('script');
    const path = this.pathOf(script);
    if (path === undefined) return this.resource(script, 'script')?.text('script/source');
    return this.textAt(this.locate(path, (script as Call).file));
  }

  textAt(file: string): string | undefined {
    if (!this.scripts.has(file))
      this.scripts.set(
        file,
        ifReadable(() => decodeText(this.read(file), file)),
      );
    return this.scripts.get(file);
  }

  private externalOf(value: Value | undefined): Section | undefined {
    if (!(value instanceof Call) || value.type !== 'ExtResource') return undefined;
    const id = keyOf(value.items[0]);
    return this.documents.get(value.file)?.external.get(id) ?? undefinedId(value, id);
  }

  private fileOfUid(uid: string): string | undefined {
    this.uids ??= new Map(
      this.files('.tscn', '.tres').map((file) => {
        const head = ifReadable(() => decodeText(this.read(file).subarray(0, 400), file)) ?? '';
        return [/^\s*\[gd_.*\buid="(.*?)"/.exec(head)?.[1] ?? '', file];
      }),
    );
    return this.uids.get(uid);
  }
}

function undefinedId({ type, file }: Call, id: string): never {
  const problem = `${type}(${quote(id)}) is used, but nothing in the file has that id. Save it again in Godot.`;
  throw new InputError(problem, { file });
}
