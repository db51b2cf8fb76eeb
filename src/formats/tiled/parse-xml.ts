import { ENTITY_ACTION, EntityDecoder } from '@nodable/entities';
import { type X2jOptions, XMLParser, XMLValidator } from 'fast-xml-parser';
import { InputError } from '../../level/input-error.js';
import { checkThingCount, LIMITS } from '../limits.js';
import { placeOfOffset } from '../parse-json.js';
import { printable } from '../wording.js';

export interface XmlElement {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly XmlElement[];
  /** For `<data>` and `<chunk>`, all that is inside it, unparsed. */
  readonly text: string;
}

type ParsedNode = Record<string, unknown>;

/** Keeps attributes apart from what objects inherit, such as `constructor`. */
const ATTRIBUTE_PREFIX = '@';

/** How Tiled's XML is parsed. Tile data is most of a file, and the parser would build it up a character at a time. */
export const XML_OPTIONS = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: ATTRIBUTE_PREFIX,
  parseTagValue: false,
  ignoreDeclaration: true,
  ignorePiTags: true,
  maxNestedTags: 4 * LIMITS.nesting,
  stopNodes: ['..data', '..chunk'],
  entityDecoder: new EntityDecoder({ onInputEntity: () => ENTITY_ACTION.BLOCK }),
} satisfies X2jOptions;

/** The root element. Entities that the file declares are left as they are written. */
export function parseXml(text: string, file: string): XmlElement {
  checkThingCount(text.match(/<object[\s>/]/g)?.length ?? 0, { file });
  // White space before the declaration is a fault to the letter, but harms nothing.
  const markup = text.replace(/^(\s*)<\?xml\s[^<>]*\?>/, '$1');
  const verdict = XMLValidator.validate(markup);
  if (verdict !== true) {
    const root = /<([A-Za-z][\w.-]*)/.exec(markup)?.[1];
    if (root && !markup.includes(`</${root}`)) {
      const problem = `The file ends before </${root}>. It is cut short: save it again.`;
      throw new InputError(problem, placeOfOffset(text, file, text.trimEnd().length));
    }
    const { msg, line, col } = verdict.err;
    throw new InputError(`This is not valid XML: ${printable(msg.slice(0, 200))}`, { file, line, column: col });
  }
  const [root] = parseElements(markup, file);
  if (!root) throw new InputError('This XML file holds no element.', { file });
  return root;
}

/** The elements of markup that is known to be valid. */
export function parseElements(markup: string, file: string): XmlElement[] {
  try {
    return elementsOf(new XMLParser(XML_OPTIONS).parse(markup));
  } catch (error) {
    throw new InputError(`This XML cannot be read: ${printable((error as Error).message.slice(0, 200))}`, { file });
  }
}

function elementsOf(nodes: readonly ParsedNode[]): XmlElement[] {
  return nodes.flatMap((node) => {
    const tag = Object.keys(node).find((key) => key !== ':@');
    const inner = tag && node[tag];
    if (!tag || !Array.isArray(inner)) return [];
    const written = Object.entries((node[':@'] ?? {}) as Record<string, string>);
    const attributes = Object.fromEntries(written.map(([key, value]) => [key.slice(ATTRIBUTE_PREFIX.length), value]));
    const text = inner.map((child: ParsedNode) => child['#text'] ?? '').join('');
    return { tag, attributes, children: elementsOf(inner), text };
  });
}
