import { InputError } from '../../level/input-error.js';
import { Fields } from '../fields.js';
import { isRecord, parseJson } from '../parse-json.js';
import { parseElements, parseXml, type XmlElement } from './parse-xml.js';

type Json = Record<string, unknown>;

export const NEWEST_TILED = [1, 12] as const;

const LAYER_TYPES: ReadonlyMap<string, string> = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

/** A map, tileset or template in the shape of Tiled's JSON, whichever way it is written. `type` tells which it is. */
export function parseTiledDocument(text: string, file: string): Fields {
  if (!/^\s*</.test(text)) {
    const { value } = parseJson(text, file);
    if (!isRecord(value)) throw new InputError('This is not a Tiled file: it holds no JSON object.', { file });
    return new Fields(value, file, 'the file');
  }
  const root = parseXml(text, file);
  return new Fields({ ...jsonOf(root, file), type: root.tag }, file, 'the file');
}

function jsonOf(element: XmlElement, file: string): Json {
  const json: Json = { ...element.attributes };
  const lists = new Map<string, Json[]>();
  const append = (key: string, item: Json) => lists.get(key)?.push(item) ?? lists.set(key, [item]);
  for (const child of element.children) {
    const { tag, attributes } = child;
    const layerType = LAYER_TYPES.get(tag);
    if (tag === 'properties') json.properties = propertiesOf(child);
    else if (tag === 'objectgroup' && element.tag === 'tile') json.objectgroup = jsonOf(child, file);
    else if (layerType) append('layers', { ...jsonOf(child, file), type: layerType });
    else if (tag === 'tileset' || tag === 'object') {
      if (element.tag === 'template') json[tag] = jsonOf(child, file);
      else append(`${tag}s`, jsonOf(child, file));
    } else if (tag === 'tile') append('tiles', jsonOf(child, file));
    else if (tag === 'data') Object.assign(json, dataOf(child, file));
    else if (tag === 'image') Object.assign(json, imageOf(child));
    else if (tag === 'tileoffset') json.tileoffset = attributes;
    else if (tag === 'polygon' || tag === 'polyline') json[tag] = pointsOf(attributes.points ?? '');
    else if (tag === 'ellipse' || tag === 'capsule' || tag === 'point' || tag === 'text') json[tag] = true;
  }
  return { ...json, ...Object.fromEntries(lists) };
}

function imageOf({ attributes: { source, width, height, trans } }: XmlElement): Json {
  return { image: source, imagewidth: width, imageheight: height, transparentcolor: trans };
}

function propertiesOf(element: XmlElement): Json[] {
  return element.children
    .filter(({ tag }) => tag === 'property')
    .map((property) => ({ ...property.attributes, value: propertyValueOf(property) }));
}

function propertyValueOf({ attributes, children, text }: XmlElement): unknown {
  if (attributes.type === 'list') return children.map((item) => ({ ...item.attributes, value: propertyValueOf(item) }));
  if (attributes.type !== 'class') return attributes.value ?? text;
  // Members stay a list, since XML gives their types and JSON does not.
  return children.flatMap(propertiesOf);
}

function pointsOf(points: string): Json[] {
  return (points.match(/\S+/g) ?? []).map((pair) => {
    const [x, y, extra] = pair.split(',');
    return { x: extra === undefined ? x : pair, y: y ?? '' };
  });
}

function dataOf({ attributes: { encoding = 'xml', compression }, text }: XmlElement, file: string): Json {
  const data = text.includes('<!') ? text.replace(/<!--[\s\S]*?-->|<!\[CDATA\[|\]\]>/g, '') : text;
  if (!data.includes('<chunk')) return { encoding, compression, data };
  const chunks = parseElements(data, file).map((chunk) => ({ ...chunk.attributes, data: chunk.text }));
  return { encoding, compression, chunks };
}
