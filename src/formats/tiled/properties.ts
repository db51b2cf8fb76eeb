import { Fields } from '../fields.js';
import type { PropertyValue } from '../legend/legend.js';
import { isRecord } from '../parse-json.js';
import { isPropertyValue, NO_PROPERTIES, type Properties } from '../scene/scene.js';
import type { TiledProject, Usage } from './project.js';

const DEEPEST_CLASS = 8;
/** Classes that hold classes multiply, so a small project could ask for any number. */
const MOST_VALUES = 10_000;

/** The ids of the objects that a property refers to. `untyped` ones may be plain numbers. */
export interface Reference {
  readonly ids: number[];
  readonly untyped: boolean;
}

export interface ResolvedProperties {
  readonly properties: Properties;
  readonly references: ReadonlyMap<string, Reference>;
}

const NONE: ResolvedProperties = { properties: NO_PROPERTIES, references: new Map() };

/** Custom properties as written: the list of today's files, or the plain object of those before Tiled 1.2. */
export function propertiesOf(holder: Fields | undefined): Fields[] {
  return holder ? entriesOf(holder, 'properties', 'string') : [];
}

/** The members of a class, with their defaults. */
export function defaultsOf(className: string, usage: Usage, project: TiledProject): Fields[] {
  return project.typeOf(className, usage)?.children('members') ?? [];
}

/** Of properties with one name the last wins, whole, as in Tiled. A class then gives the members that are not set. */
export function resolveProperties(written: readonly Fields[], project: TiledProject): ResolvedProperties {
  if (written.length === 0) return NONE;
  const properties = new Map<string, PropertyValue[]>();
  const references = new Map<string, Reference>();
  let count = 0;

  /** JSON gives a member no type, so that comes from how its class `declared` it. */
  const add = (name: string, property: Fields, depth: number, declared = property) => {
    if (depth > 0 && ++count > MOST_VALUES) throw property.fault('the properties hold too many values.');
    const { value } = property.raw;
    const type = property.text('type') || declared.text('type');
    const customName = customTypeOf(property) || customTypeOf(declared);
    const custom = project.typeOf(customName, 'property');
    if (isPropertyValue(value)) {
      const mayBeFlags = customName !== '' || type === '';
      properties.set(name, [...(properties.get(name) ?? []), ...valuesOf(value, custom, mayBeFlags)]);
      if (type !== 'object' && !(type === '' && Number.isInteger(value))) return;
      references.set(name, { ids: [...(references.get(name)?.ids ?? []), Number(value)], untyped: type === '' });
    } else if (depth === DEEPEST_CLASS) return;
    else if (type === 'list' || (type === '' && Array.isArray(value))) {
      for (const item of property.items('value'))
        add(name, new Fields(isRecord(item) ? item : { value: item }, property.file, property.subject), depth + 1);
    } else {
      const defaults = byName(custom?.children('members') ?? []);
      for (const [member, set] of new Map([...defaults, ...byName(entriesOf(property, 'value', ''))]))
        add(`${name}.${member}`, set, depth + 1, defaults.get(member));
    }
  };
  for (const [name, property] of byName(written)) add(name, property, 0);
  return { properties, references };
}

function entriesOf(holder: Fields, key: string, plainType: string): Fields[] {
  const written = holder.raw[key];
  if (!isRecord(written)) return holder.children(key);
  return Object.entries(written).map(
    ([name, value]) => new Fields({ name, value, type: plainType }, holder.file, holder.subject),
  );
}

function byName(properties: readonly Fields[]): Map<string, Fields> {
  return new Map(properties.map((property) => [property.text('name'), property]));
}

/** Maps spell it one way, and projects the other. */
function customTypeOf(property: Fields): string {
  return property.text('propertytype') || property.text('propertyType');
}

/** A value as it is written and, for an enum, the names that it stands for. */
function valuesOf(value: PropertyValue, custom: Fields | undefined, mayBeFlags: boolean): PropertyValue[] {
  const isFlags = custom ? custom.flag('valuesAsFlags', false) : mayBeFlags;
  if (custom?.text('storageType') === 'int' && /^\d+$/.test(String(value))) {
    const isChosen = (index: number) =>
      isFlags ? index < 32 && (Number(value) >>> index) & 1 : index === Number(value);
    return [value, ...custom.items('values').flatMap((name, index) => (isChosen(index) ? String(name) : []))];
  }
  return isFlags && String(value).includes(',') ? [value, ...String(value).split(',')] : [value];
}

/** Tiled 1.9 alone wrote `class` for what is `type` before and after. */
export function classOf(objectOrTile: Fields | undefined): string {
  return objectOrTile ? objectOrTile.text('type') || objectOrTile.text('class') : '';
}
