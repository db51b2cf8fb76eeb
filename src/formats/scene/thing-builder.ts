import { kindOf } from '../../level/kinds.js';
import type { Point, Shape, Thing, ThingTraits } from '../../level/level.js';
import { boundsOf, outlineOf } from '../../level/places.js';
import { PATROL } from '../draft/patrol.js';
import type { Meaning } from '../legend/legend.js';
import { partsOf } from '../legend/parts.js';
import { checkThingCount } from '../limits.js';
import { tidy } from '../tidy.js';
import { type SheetPlace, type Stamp, TileSheet, withSkin } from '../tile-sheet.js';
import { quote } from '../wording.js';
import { mapContour, pixelFeetOf, shapesOfContour } from './contours.js';
import { Links } from './links.js';
import { type Contour, type Piece, remembered, type Scene, type TileBlock } from './scene.js';

/** Turns pieces that have a meaning into things, in a world whose origin is the bottom left of the scene's bounds. */
export class ThingBuilder {
  readonly starts: Point[] = [];
  readonly finishes: Point[] = [];
  readonly patrollers: Thing[] = [];
  readonly notes = new Set<string>();
  private readonly links: Links;
  private readonly loose: Thing[] = [];
  private readonly sheets = new Map<string, { sheet: TileSheet; place: SheetPlace }>();

  constructor(
    private readonly scene: Scene,
    private readonly meanings: ReadonlyMap<Piece, Meaning>,
    guesses: ReadonlySet<Meaning>,
  ) {
    this.links = new Links(scene, (pixels) => this.toWorld(pixels), this.notes, guesses);
  }

  toWorld([x, y]: Point): Point {
    const { bounds, cell } = this.scene;
    return [tidy((x - bounds[0]) / cell[0]), tidy((bounds[1] + bounds[3] - y) / cell[1])];
  }

  things(): Thing[] {
    const things: Thing[] = [];
    for (const { sheet, place } of this.sheets.values()) sheet.addThingsTo(things, place);
    return things.concat(this.loose);
  }

  addBlock(block: TileBlock): void {
    const { sheet, firstCol, firstRow } = this.sheetFor(block);
    const planOf = remembered((code: number) => {
      const stamps: Stamp[] = [];
      const apart: Piece[] = [];
      for (const piece of block.piecesOf(code)) {
        const meaning = this.meanings.get(piece);
        if (!meaning) continue;
        if (standsApart(meaning) || piece.scripted) apart.push(piece);
        else {
          const inCell = ([x, y]: Point): Point => [x / block.cell[0], 1 - y / block.cell[1]];
          const shapes = this.shapesOf(piece, meaning, inCell);
          stamps.push(...shapes.flatMap((shape) => partsOf(meaning, shape)).map((part) => sheet.stampOf(part)));
        }
      }
      return { stamps, apart };
    });
    block.forEachRun((code, col, row, count) => {
      const { stamps, apart } = planOf(code);
      for (const stamp of stamps) sheet.put(stamp, firstCol + col, firstRow + row, count);
      for (const piece of apart) {
        for (let at = col; at < col + count; at++) {
          this.addPiece(piece, [block.topLeft[0] + at * block.cell[0], block.topLeft[1] + row * block.cell[1]]);
        }
      }
    });
  }

  addPiece(piece: Piece, [left, top]: Point = [0, 0]): void {
    const meaning = this.meanings.get(piece);
    if (!meaning) return;
    const toWorld = ([x, y]: Point) => this.toWorld([left + x, top + y]);
    const feet = toWorld(pixelFeetOf(piece));
    if (meaning.roles.includes('start')) this.starts.push(feet);
    if (meaning.roles.includes('finish')) this.finishes.push(feet);
    const shapes = this.shapesOf(piece, meaning, toWorld);
    for (const { traits, shape, skin } of shapes.flatMap((each) => partsOf(meaning, each))) {
      const name = piece.name || piece.classes[0];
      const scripted = scriptedOf(piece, meaning, traits);
      const thing = this.links.follow(
        { ...(scripted && { scripted }), ...traits, ...(name && { name }), ...(skin ? withSkin(shape) : shape) },
        piece,
        meaning,
      );
      if (thing) (meaning.patrol ? this.patrollers : this.loose).push(thing);
    }
    checkThingCount(this.loose.length + this.patrollers.length + this.finishes.length, { file: this.scene.file });
  }

  /** Blocks whose cells line up share a sheet, so that their tiles join across the border. */
  private sheetFor({ topLeft, cell }: TileBlock): { sheet: TileSheet; firstCol: number; firstRow: number } {
    const { bounds, file } = this.scene;
    const cellsFromEdge = (axis: 0 | 1) => {
      const distance = topLeft[axis] - bounds[axis];
      return distance < 0 || distance > bounds[axis === 0 ? 2 : 3] ? 0 : Math.floor(distance / cell[axis]);
    };
    const [firstCol, firstRow] = [cellsFromEdge(0), cellsFromEdge(1)];
    const place: SheetPlace = {
      topLeft: this.toWorld([topLeft[0] - firstCol * cell[0], topLeft[1] - firstRow * cell[1]]),
      cell: [cell[0] / this.scene.cell[0], cell[1] / this.scene.cell[1]],
    };
    const key = JSON.stringify(place);
    const entry = this.sheets.get(key) ?? { sheet: new TileSheet({ file }), place };
    this.sheets.set(key, entry);
    return { sheet: entry.sheet, firstCol, firstRow };
  }

  private shapesOf(piece: Piece, meaning: Meaning, toTiles: (pixels: Point) => Point): Shape[] {
    if (meaning.move?.rail && meaning.size) {
      const [width, height] = meaning.size;
      const [x, y] = toTiles(this.links.railOf(piece, meaning.size)[0] as Point);
      return [{ box: [tidy(x - width / 2), tidy(y - height / 2), width, height] }];
    }
    const isPoint = piece.contours.length === 0;
    if (isPoint || meaning.size) {
      const [width, height] = meaning.size ?? (meaning.patrol ? [PATROL.size, PATROL.size] : [1, 1]);
      const [x, y] = toTiles(pixelFeetOf(piece));
      return [{ box: [tidy(x - width / 2), tidy(isPoint ? y - height / 2 : y), width, height] }];
    }
    const part = meaning.shape && outlineOf(meaning.shape).map(([x, y]) => piece.frame([x, 1 - y]));
    const contours: readonly Contour[] = part ? [{ points: part, closed: true }] : piece.contours;
    const onHollow = () =>
      this.notes.add(
        `A polygon on layer ${quote(piece.layer.name)} crosses itself or has too many points, so only its outline counts.`,
      );
    const shapes = contours.flatMap((each) => shapesOfContour(mapContour(each, toTiles), onHollow));
    if (meaning.traits?.pushable && shapes.length > 0)
      return [{ box: boundsOf({ polygon: shapes.flatMap(outlineOf) }) }];
    // One coin is one target, however many shapes it is drawn with.
    const isOneThing = !meaning.roles.some((role) =>
      ['solid', 'oneWay', 'ladder', 'hazard', 'water', 'wind', 'outside'].includes(role),
    );
    return isOneThing && shapes.length > 1 ? [{ box: boundsOf({ polygon: shapes.flatMap(outlineOf) }) }] : shapes;
  }
}

/** What is still unknown of a piece that its game changes, once its meaning has had its say. */
function scriptedOf({ scripted, blinks }: Piece, { move, patrol }: Meaning, traits: ThingTraits): Thing['scripted'] {
  const { body, harms, isLocked } = kindOf(traits);
  const { crumble, breaks, pushable, stompable, hidden, toggledBy, creature } = traits;
  if (isLocked || crumble || breaks || pushable || stompable || hidden || toggledBy) return undefined;
  // A coin's script frees it or makes it bob, which keeps nobody from taking it.
  if (body === 'sensor' && !harms) return blinks && 'presence';
  if (move || patrol) return scripted === 'presence' || blinks ? 'presence' : undefined;
  return creature ? scripted && 'presence' : scripted;
}

/** Whether tiles with this meaning must be placed one by one. */
function standsApart({ roles, patrol, move, link, lockFrom }: Meaning): boolean {
  return Boolean(patrol || move || link || lockFrom) || roles.includes('start') || roles.includes('finish');
}
