import type { Point } from '../../level/level.js';
import type { Part } from '../draft/draft.js';
import type { Meaning } from '../legend/legend.js';
import { quote } from '../wording.js';
import { pixelBoundsOf } from './contours.js';
import { withoutNumber } from './match-rule.js';
import { type Piece, pathOf } from './scene.js';

/** What became of one piece. */
export interface Judged extends Pick<Part, 'meaning' | 'isGiven' | 'caveat' | 'count'> {
  readonly piece: Piece;
}

export function describePiece({ layer, name, classes, value }: Piece): string {
  const where = `${layer.visible ? '' : 'hidden '}layer ${quote(pathOf(layer))}`;
  if (value !== undefined) return `value ${value}${name && ` ${quote(name)}`} on ${where}`;
  if (classes[0]) return `class ${quote(classes[0])} on ${where}`;
  if (name) return `name ${quote(withoutNumber(name))} on ${where}`;
  return `${{ objects: 'unnamed objects', pictures: 'auto-tiles', tiles: 'tiles', values: 'values' }[layer.holds]} on ${where}`;
}

function conditionsFor([first, ...rest]: readonly [Piece, ...Piece[]]): Record<string, unknown> {
  const { layer, name, classes, value, tile } = first;
  const on = { layer: pathOf(layer) };
  if (value !== undefined) return { ...on, value };
  if (classes[0]) return { ...on, class: classes[0] };
  if (name) return { ...on, name: withoutNumber(name) };
  if (layer.holds === 'objects') return { ...on, id: [...new Set([first, ...rest].flatMap(({ id }) => id ?? []))] };
  return { ...on, tileset: tile?.tileset };
}

function partOf(subject: string, alike: readonly [Judged, ...Judged[]], isWholeLayer: boolean, cell: Point): Part {
  const [{ piece, meaning, isGiven, caveat }] = alike;
  const pieces = alike.map((one) => one.piece) as [Piece, ...Piece[]];
  const tiles = new Map<number, number>();
  for (const { piece, count } of alike) {
    const id = piece.layer.holds === 'tiles' ? piece.tile?.id : undefined;
    if (id !== undefined) tiles.set(id, count + (tiles.get(id) ?? 0));
  }
  const own = conditionsFor(pieces);
  const isByTile = 'tileset' in own;
  return {
    ...{ subject, meaning, isGiven, caveat, name: piece.classes[0] || piece.name || piece.layer.name },
    when:
      isWholeLayer && (isByTile || 'id' in own)
        ? { layer: own.layer }
        : isByTile
          ? { ...own, tile: [...tiles.keys()] }
          : own,
    count: alike.reduce((sum, { count }) => sum + count, 0),
    unit: piece.layer.holds === 'objects' ? 'object' : 'cell',
    isPoint: pieces.every(({ contours }) => contours.length === 0),
    isRegion: pieces.every((one) =>
      pixelBoundsOf(one)
        .slice(2)
        .every((pixels, axis) => pixels >= 2 * (cell[axis] as number)),
    ),
    links: [...new Set(pieces.flatMap(({ links }) => [...(links?.keys() ?? [])]))],
    tiles,
  };
}

/** Joins the pieces that are called the same and were read the same. */
export function gatherParts(judged: readonly Judged[], cell: Point): Part[] {
  const meanings = new Map<Meaning | undefined, number>();
  const groups = new Map<string, [Judged, ...Judged[]]>();
  for (const one of judged) {
    const { piece, meaning } = one;
    if (piece.layer.holds === 'pictures') continue;
    if (!meanings.has(meaning)) meanings.set(meaning, meanings.size);
    const own = `${piece.value} ${piece.classes[0] ?? withoutNumber(piece.name)}`;
    const key = `${meanings.get(meaning)} ${piece.layer.holds === 'tiles' && piece.tile?.tileset} ${pathOf(piece.layer)} ${own}`;
    if (!groups.get(key)?.push(one)) groups.set(key, [one]);
  }
  const onLayer = new Map<string, number>();
  for (const [{ piece }] of groups.values()) onLayer.set(piece.layer.name, 1 + (onLayer.get(piece.layer.name) ?? 0));
  return [...groups.values()].map((alike) =>
    partOf(describePiece(alike[0].piece), alike, onLayer.get(alike[0].piece.layer.name) === 1, cell),
  );
}
