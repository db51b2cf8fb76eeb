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

/** An unbroken part of a run: the body's centre, in the editor's pixels. */
export interface Trail {
  readonly of: 'person' | 'fastest' | 'finding';
  readonly title: string;
  readonly points: readonly Point[];
}

/** What is drawn into a copy. */
export interface Additions {
  readonly findings: readonly PlacedFinding[];
  readonly trails: readonly Trail[];
}

export interface TiledCopy {
  readonly extension: 'tmx' | 'tmj';
  readonly text: string;
}

/** Gives the path from the copy to a file that the map names. */
type Relink = (path: string) => string;

/** Bottom first. */
const TRAIL_LAYERS = [
  { of: 'finding', name: 'Foothold routes to findings', color: '#f2a93b' },
  { of: 'fastest', name: 'Foothold route, for speed', color: '#e58fc0' },
  { of: 'person', name: 'Foothold route, for a person', color: '#2fd0a0' },
] as const;
const FINDINGS_LAYER = { name: 'Foothold findings', color: '#ff7547' };
const MARK = { format: 'foothold-map', version: 1 };
const PATH_KEYS = ['source', 'template', 'image'];

interface Shape {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly polyline?: readonly { readonly x: number; readonly y: number }[];
  readonly properties: readonly object[];
}

const propertiesOf = (values: Readonly<Record<string, string>>) =>
  Object.entries(values).map(([name, value]) => ({ name, type: 'string', value: plainText(value) }));

function lineOf({ title, points }: Trail): Shape {
  const [left = 0, top = 0] = points[0]?.map(Math.round) ?? [];
  const tenths = (pixels: number) => Math.round(10 * pixels) / 10;
  const polyline = points.map(([x, y]) => ({ x: tenths(x - left), y: tenths(y - top) }));
  return { name: '', x: left, y: top, polyline, properties: propertiesOf({ route: title }) };
}

/** A box for each run of cells along a row. The first of a finding's has its name, and all have its properties. */
function boxesOf(findings: readonly PlacedFinding[], [width, height]: Point): Shape[] {
  return findings.flatMap(({ kind, severity, message, pixels = [] }, index) => {
    const runs: { x: number; y: number; width: number }[] = [];
    for (const [x, y] of pixels.toSorted((a, b) => a[1] - b[1] || a[0] - b[0])) {
      const last = runs.at(-1);
      if (last?.y === y && last.x + last.width === x) last.width += width;
      else runs.push({ x, y, width });
    }
    const properties = propertiesOf({ finding: `${index + 1}: ${kind}`, severity, message });
    return runs.map((run, at) => ({ name: at === 0 ? `Finding ${index + 1}` : '', ...run, height, properties }));
  });
}

/** The layers to add to a map with these attributes, and its counters after them. */
function layersOf({ findings, trails }: Additions, numberOf: (attribute: string) => number) {
  const counters = { nextlayerid: numberOf('nextlayerid'), nextobjectid: numberOf('nextobjectid') || 1 };
  const routes = TRAIL_LAYERS.map(({ of, ...layer }) => ({
    ...layer,
    objects: trails.filter((trail) => trail.of === of).map(lineOf),
  })).filter(({ objects }) => objects.length > 0);
  const boxes = boxesOf(findings, [numberOf('tilewidth'), numberOf('tileheight')]);
  const layers = [...routes, { ...FINDINGS_LAYER, objects: boxes }].map(({ objects, ...layer }, at) => ({
    id: counters.nextlayerid++,
    ...layer,
    // The routes run over each other, so all but the best wait behind their layers' eyes.
    visible: at >= routes.length - 1,
    objects: objects.map((object) => ({ id: counters.nextobjectid++, ...object })),
  }));
  return { layers, counters };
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

function jsonCopy(map: Record<string, unknown>, additions: Additions, relink: Relink): string {
  const { layers, counters } = layersOf(additions, (name) => Number(map[name]) || 0);
  const added = layers.map(({ objects, ...layer }) => ({
    ...{ ...layer, type: 'objectgroup', x: 0, y: 0, opacity: 1 },
    objects: objects.map((object) => ({ width: 0, height: 0, ...object, rotation: 0, visible: true })),
  }));
  const copy = relinked(map, relink) as { layers: unknown[] };
  return `${JSON.stringify({ foothold: MARK, ...copy, layers: [...copy.layers, ...added], ...counters })}\n`;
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

function objectNodes({ properties, polyline, ...object }: Shape): XmlNode[] {
  const listed = properties.map((property) => xmlNode('property', property));
  const line = polyline ? [xmlNode('polyline', { points: polyline.map(({ x, y }) => `${x},${y}`).join(' ') })] : [];
  return [{ '#text': '\n  ' }, xmlNode('object', object, [xmlNode('properties', {}, listed), ...line])];
}

function xmlCopy(text: string, additions: Additions, relink: Relink): string | undefined {
  const root = (new XMLParser(VERBATIM).parse(text) as XmlNode[]).find((node) => 'map' in node);
  if (!root) return undefined;
  const [attributes = {}, children] = [root[':@'], root.map as XmlNode[]];
  const { layers, counters } = layersOf(additions, (name) => Number(attributes[`@${name}`]) || 0);
  relinkNodes(children, relink);
  const groups = layers.flatMap(({ objects, visible, ...layer }) => [
    xmlNode('objectgroup', { ...layer, visible: Number(visible) }, objects.flatMap(objectNodes)),
    { '#text': '\n' },
  ]);
  const map = { map: [...children, ...groups], ':@': { ...attributes, ...xmlNode('map', counters)[':@'] } };
  const head = `<?xml version="1.0" encoding="UTF-8"?>\n<!-- format="${MARK.format}" version="${MARK.version}" -->`;
  return `${head}\n${new XMLBuilder({ ...VERBATIM, stopNodes: [], suppressEmptyNode: true, suppressBooleanAttributes: false }).build([map])}\n`;
}

/**
 * A Tiled map with routes and findings added as object layers, or undefined if the text is no Tiled map.
 * `folder` leads from the copy's folder to the map's, so that its tilesets, templates and images are still found.
 */
export function tiledCopy(text: string, additions: Additions, folder: string): TiledCopy | undefined {
  const isFixed = (path: string) => path === '' || isUrl(path) || /^([a-z]?:)?[\\/]/i.test(path);
  const relinkBy =
    (lead: string): Relink =>
    (path) =>
      isFixed(path) ? path : `${lead}/${path}`;
  if (/^\s*</.test(text)) {
    const copy = xmlCopy(text, additions, relinkBy(markupText(folder)));
    return copy === undefined ? undefined : { extension: 'tmx', text: copy };
  }
  if (!/"tilewidth"\s*:/.test(text)) return undefined;
  const { value } = parseJson(text, 'the map');
  return isRecord(value) && Array.isArray(value.layers)
    ? { extension: 'tmj', text: jsonCopy(value, additions, relinkBy(folder)) }
    : undefined;
}
