import { XMLBuilder, XMLParser } from 'fast-xml-parser';
import { isRecord, parseJson } from '../formats/parse-json.js';
import { isUrl } from '../formats/paths.js';
import { XML_OPTIONS } from '../formats/tiled/parse-xml.js';
import type { Point } from '../level/level.js';
import { markupText, plainText } from './escape.js';

/** A finding with its places in the editor's pixels, as the JSON report has it. */
export interface PlacedFinding {
  readonly kind: string;
  readonly severity: string;
  readonly message: string;
  readonly pixels?: readonly Point[];
}

/** What is drawn into the copy. `route` is the goal's, as lines in the editor's pixels. */
export interface Marks {
  readonly findings: readonly PlacedFinding[];
  readonly route?: readonly (readonly Point[])[];
}

export interface TiledCopy {
  readonly extension: 'tmx' | 'tmj';
  readonly text: string;
}

/** Gives the path from the copy to a file that the map names. */
type Relink = (path: string) => string;

const LAYER = { name: 'Foothold findings', color: '#ff7547' };
const MARK = { format: 'foothold-map', version: 1 };
const PATH_KEYS = ['source', 'template', 'image'];

/** A box for each run of cells along a row, and then the route. The first of a finding's boxes has its name, and all have its properties. */
function objectsOf({ findings, route = [] }: Marks, [width, height]: Point, firstId: number) {
  const boxes = findings.flatMap(({ kind, severity, message, pixels = [] }, index) => {
    const runs: { x: number; y: number; width: number }[] = [];
    for (const [x, y] of pixels.toSorted((a, b) => a[1] - b[1] || a[0] - b[0])) {
      const last = runs.at(-1);
      if (last?.y === y && last.x + last.width === x) last.width += width;
      else runs.push({ x, y, width });
    }
    const properties = Object.entries({ finding: `${index + 1}: ${kind}`, severity, message }).map(([name, value]) => ({
      name,
      type: 'string',
      value: plainText(value),
    }));
    return runs.map((run, at) => ({ name: at === 0 ? `Finding ${index + 1}` : '', ...run, height, properties }));
  });
  const lines = route.map((points) => {
    const [[left, top] = [0, 0]] = points;
    return { name: 'Route', x: left, y: top, polyline: points.map(([x, y]) => ({ x: x - left, y: y - top })) };
  });
  return [...boxes, ...lines].map((object, index) => ({ id: firstId + index, ...object }));
}

function relinked(value: unknown, relink: Relink): unknown {
  if (Array.isArray(value)) return typeof value[0] === 'object' ? value.map((item) => relinked(item, relink)) : value;
  if (!isRecord(value)) return value;
  const isPath = (key: string) => PATH_KEYS.includes(key) || (key === 'value' && value.type === 'file');
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [
      key,
      typeof inner === 'string' && isPath(key) ? relink(inner) : relinked(inner, relink),
    ]),
  );
}

function jsonCopy(map: Record<string, unknown>, marks: Marks, relink: Relink): string {
  const [layerId, firstId] = [Number(map.nextlayerid) || 0, Number(map.nextobjectid) || 1];
  const objects = objectsOf(marks, [Number(map.tilewidth), Number(map.tileheight)], firstId);
  const layer = {
    ...{ id: layerId, ...LAYER, type: 'objectgroup', x: 0, y: 0, opacity: 1, visible: true },
    objects: objects.map((object) => ({ ...object, rotation: 0, visible: true })),
  };
  const copy = relinked(map, relink) as { layers: unknown[] };
  const counters = { nextlayerid: layerId + 1, nextobjectid: firstId + objects.length };
  return `${JSON.stringify({ foothold: MARK, ...copy, layers: [...copy.layers, layer], ...counters })}\n`;
}

/** An element as the parser gives it: its children under its tag, and its attributes under `:@`. */
type XmlNode = Record<string, unknown> & { ':@'?: Record<string, string> };

/** Entities, comments and white space pass through as they are written. */
const VERBATIM = { ...XML_OPTIONS, processEntities: false, trimValues: false, commentPropName: '#comment' };

function xmlNode(tag: string, attributes: object, children: readonly XmlNode[] = []): XmlNode {
  const entries = Object.entries(attributes).map(([name, value]) => [`@${name}`, markupText(String(value))]);
  return { [tag]: children, ':@': Object.fromEntries(entries) };
}

function relinkNodes(nodes: readonly XmlNode[], relink: Relink): void {
  for (const { ':@': attributes = {}, ...inner } of nodes) {
    for (const key of attributes['@type'] === 'file' ? ['@value'] : ['@source', '@template']) {
      if (attributes[key] !== undefined) attributes[key] = relink(attributes[key]);
    }
    for (const children of Object.values(inner)) if (Array.isArray(children)) relinkNodes(children, relink);
  }
}

function xmlCopy(text: string, marks: Marks, relink: Relink): string | undefined {
  const root = (new XMLParser(VERBATIM).parse(text) as XmlNode[]).find((node) => 'map' in node);
  if (!root) return undefined;
  const [attributes = {}, children] = [root[':@'], root.map as XmlNode[]];
  const numberOf = (name: string) => Number(attributes[`@${name}`]) || 0;
  const [layerId, firstId] = [numberOf('nextlayerid'), numberOf('nextobjectid') || 1];
  const objects = objectsOf(marks, [numberOf('tilewidth'), numberOf('tileheight')], firstId);
  relinkNodes(children, relink);
  const nodes = objects.flatMap((object) => {
    const { properties = [], polyline, ...own } = { properties: undefined, polyline: undefined, ...object };
    const inner = polyline
      ? xmlNode('polyline', { points: polyline.map(({ x, y }) => `${x},${y}`).join(' ') })
      : xmlNode(
          'properties',
          {},
          properties.map((property) => xmlNode('property', property)),
        );
    return [{ '#text': '\n  ' }, xmlNode('object', own, [inner])];
  });
  const map = {
    map: [...children, xmlNode('objectgroup', { id: layerId, ...LAYER }, nodes), { '#text': '\n' }],
    ':@': { ...attributes, '@nextlayerid': layerId + 1, '@nextobjectid': firstId + objects.length },
  };
  const head = `<?xml version="1.0" encoding="UTF-8"?>\n<!-- format="${MARK.format}" version="${MARK.version}" -->`;
  return `${head}\n${new XMLBuilder({ ...VERBATIM, stopNodes: [], suppressEmptyNode: true, suppressBooleanAttributes: false }).build([map])}\n`;
}

/**
 * A Tiled map with findings and a route added as an object layer, or undefined if the text is no Tiled map.
 * `folder` leads from the copy's folder to the map's, so that its tilesets, templates and images are still found.
 */
export function tiledCopy(text: string, marks: Marks, folder: string): TiledCopy | undefined {
  const isFixed = (path: string) => path === '' || isUrl(path) || /^([a-z]?:)?[\\/]/i.test(path);
  const relinkBy =
    (lead: string): Relink =>
    (path) =>
      isFixed(path) ? path : `${lead}/${path}`;
  if (/^\s*</.test(text)) {
    const copy = xmlCopy(text, marks, relinkBy(markupText(folder)));
    return copy === undefined ? undefined : { extension: 'tmx', text: copy };
  }
  if (!/"tilewidth"\s*:/.test(text)) return undefined;
  const { value } = parseJson(text, 'the map');
  return isRecord(value) && Array.isArray(value.layers)
    ? { extension: 'tmj', text: jsonCopy(value, marks, relinkBy(folder)) }
    : undefined;
}
