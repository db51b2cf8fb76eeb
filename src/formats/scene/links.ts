import { InputError } from '../../level/input-error.js';
import type { Point, Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { pathFault } from '../check-thing.js';
import { type Course, onCourse } from '../draft/movement.js';
import type { Amount, Meaning, Movement, Pairing } from '../legend/legend.js';
import { between } from '../lines.js';
import { tidy } from '../tidy.js';
import { figure, quote } from '../wording.js';
import { pixelBoundsOf, pixelFeetOf } from './contours.js';
import { isSet, lookUp, propertyOf } from './match-rule.js';
import { type Motion, type Piece, remembered, type Scene } from './scene.js';

const LONGEST_TIME = 3600;

const middleOf = ({ frame }: Piece): Point => frame([0.5, 0.5]);
const keyOf = (value: unknown) => String(value).trim().toLowerCase();

/** What an object holds under a name. Its own name and id serve where it has no such property. */
function valueIn(piece: Piece, property: string): string | undefined {
  const own = new Map([
    ['name', piece.name],
    ['id', piece.id],
  ]).get(property.toLowerCase());
  return keyOf(propertyOf(piece, property)?.[0] ?? own ?? '') || undefined;
}

function grouped(
  pieces: readonly Piece[],
  keyFor: (piece: Piece) => string | undefined,
): Map<string | undefined, Piece[]> {
  const groups = new Map<string | undefined, Piece[]>();
  for (const piece of pieces) if (!groups.get(keyFor(piece))?.push(piece)) groups.set(keyFor(piece), [piece]);
  return groups;
}

/** A property that an object does not fill in. That is no fault: one rule serves many objects. */
class Lack {
  constructor(readonly property: string) {}
}

/** Follows what a meaning says of an object's properties: to its path, its destination and its lock. */
export class Links {
  private readonly byProperty = remembered((property: string) =>
    grouped(this.scene.objects, (piece) => valueIn(piece, property)),
  );
  private byName: Map<string | undefined, Piece[]> | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly toWorld: (pixels: Point) => Point,
    private readonly notes: Set<string>,
    /** Where one of these does not fit an object, the guess is at fault and not the map. */
    private readonly guesses: ReadonlySet<Meaning>,
  ) {}

  /** Gives nothing for a teleporter that leads nowhere. */
  follow(plain: Thing, piece: Piece, meaning: Meaning): Thing | undefined {
    const { link, move, lockFrom } = meaning;
    const lock = lockFrom === undefined ? undefined : valueIn(piece, lockFrom);
    const thing = lock === undefined ? plain : { ...plain, lock };
    if (link !== undefined) {
      const feet = typeof link === 'string' ? lookUp(piece.links, link)?.feet : this.partnerOf(piece, link);
      if (!feet) this.noteLack(piece, typeof link === 'string' ? link : link.property, 'is left out');
      return feet && { ...thing, to: this.toWorld(feet) };
    }
    if (!move) return piece.motion ? this.inMotion(thing, piece, piece.motion) : thing;
    const course = this.courseOf(piece, meaning, move);
    if (course instanceof Lack) {
      this.noteLack(piece, course.property, 'stands still');
      return thing;
    }
    const mover = onCourse(thing, course);
    const fault = pathFault(mover.path);
    if (fault) throw this.fault(piece, `${fault} Give "speed" as a number in the legend.`);
    return mover;
  }

  /** The middle of a mover of some size at each stop of a rail, in pixels. It begins at the left, or at the top. */
  railOf(piece: Piece, size: Point): readonly Point[] {
    const [line] = piece.contours;
    if (line && !line.closed) return line.points;
    const [left, top, width, height] = pixelBoundsOf(piece);
    const [across, down] = [size[0] * this.scene.cell[0], size[1] * this.scene.cell[1]];
    if (width - across >= height - down) {
      const middle = top + down / 2;
      return [
        [left + across / 2, middle],
        [left + Math.max(across, width) - across / 2, middle],
      ];
    }
    const middle = left + width / 2;
    return [
      [middle, top + down / 2],
      [middle, top + Math.max(down, height) - down / 2],
    ];
  }

  private inMotion(plain: Thing, piece: Piece, { offsets, speed, spin, ...timing }: Motion): Thing {
    const { cell } = this.scene;
    const through = offsets.map(([x, y]): Point => [tidy(x / cell[0]), tidy(-y / cell[1])]);
    const thing = spin ? { ...plain, spin: tidy(spin) } : plain;
    const mover = onCourse(thing, { ...timing, through, speed: tidy(speed / cell[0]) });
    if (!pathFault(mover.path)) return mover;
    this.notes.add(
      `Some ${quote(piece.name || piece.layer.name)} moves faster than the physics allows, so no verdict relies on it.`,
    );
    return { scripted: 'place', ...thing };
  }

  private noteLack(piece: Piece, property: string, outcome: string): void {
    const who = quote(piece.name || piece.classes[0] || piece.layer.name);
    this.notes.add(`Some ${who} has nothing usable in ${quote(property)}, so it ${outcome}.`);
  }

  private fault(piece: Piece, problem: string): InputError {
    const name = piece.name || piece.classes[0];
    const who = [
      typeof piece.id === 'number' ? `Object ${piece.id}` : 'Something',
      ...(name ? [`(${quote(name)})`] : []),
    ];
    const pixel =
      piece.layer.holds === 'objects'
        ? `, at pixel ${pixelBoundsOf(piece).slice(0, 2).map(Math.round).join(', ')},`
        : '';
    return new InputError(`${who.join(' ')} on layer ${quote(piece.layer.name)}${pixel} ${problem}`, {
      file: this.scene.file,
    });
  }

  private partnerOf(piece: Piece, { property, matches }: Pairing): Point | undefined {
    const value = valueIn(piece, property);
    // The parts of one tile object share its id.
    const isOther = (other: Piece) => other !== piece && (piece.id === undefined || other.id !== piece.id);
    const [partner, ...more] = value === undefined ? [] : (this.byProperty(matches).get(value) ?? []).filter(isOther);
    if (more.some(({ id }) => id === undefined || id !== partner?.id))
      throw this.fault(
        piece,
        `leads to ${quote(value ?? '')}, which several objects have as ${quote(matches)}. Keep one.`,
      );
    return partner && pixelFeetOf(partner);
  }

  /** Of several with one name, it is the nearest. */
  private named(piece: Piece, name: string, what: string): Piece {
    this.byName ??= grouped(this.scene.objects, (each) => keyOf(each.name));
    const distanceTo = (other: Piece) => Math.hypot(...between(middleOf(piece), middleOf(other)));
    const others = (this.byName.get(keyOf(name)) ?? []).filter((other) => other !== piece);
    if (others.length === 0)
      throw this.fault(piece, `needs the ${what} ${quote(name)}, and the map has none. Draw it, or mend the name.`);
    return others.reduce((best, other) => (distanceTo(other) < distanceTo(best) ? other : best));
  }

  private lineNamed(piece: Piece, name: string): Point[] {
    const line = this.named(piece, name, 'polyline').contours[0];
    const points = line ? [...line.points, ...(line.closed ? line.points.slice(0, 1) : [])] : [];
    return points.map((point) => between(points[0] as Point, point));
  }

  /** As offsets in pixels. */
  private wayOf(piece: Piece, meaning: Meaning, { through, along }: Movement): readonly Point[] | Lack {
    const property = typeof through === 'string' ? through : '';
    const linked = along === undefined ? lookUp(piece.links, property)?.offsets : undefined;
    const written = along === undefined ? (propertyOf(piece, property) ?? []) : [along];
    if (this.guesses.has(meaning) || (!linked && !isSet(written))) return linked ?? new Lack(property);
    const offsets = linked ?? this.lineNamed(piece, String(written[0]));
    if (offsets.length > 1) return offsets;
    throw this.fault(piece, `has a path of one point in ${quote(along ?? property)}. Give the line a second.`);
  }

  private centreOf(piece: Piece, property: string): Point | Lack {
    const linked = lookUp(piece.links, property)?.offsets.at(-1);
    const written = propertyOf(piece, property) ?? [];
    if (!linked && !isSet(written)) return new Lack(property);
    if (linked && typeof written[0] !== 'number') return linked;
    const referred = linked && this.scene.objects.find(({ id }) => id === written[0]);
    return between(middleOf(piece), middleOf(referred ?? this.named(piece, String(written[0]), 'object')));
  }

  private timeOf(piece: Piece, amount: Amount | undefined, what: string): number | undefined {
    if (typeof amount !== 'string') return amount;
    const seconds = Number(propertyOf(piece, amount)?.[0]);
    if (!(seconds < 0 || seconds > LONGEST_TIME)) return seconds;
    throw this.fault(
      piece,
      `has a ${what} of ${figure(seconds)} in ${quote(amount)}. Give seconds from 0 to ${figure(LONGEST_TIME)}.`,
    );
  }

  private courseOf(piece: Piece, meaning: Meaning, move: Movement): Course | Lack {
    const { cell } = this.scene;
    const inTiles = ([x, y]: Point): Point => [tidy(x / cell[0]), tidy(-y / cell[1])];
    const lengthOf = (amount: Amount, axis: 0 | 1 = 0) =>
      typeof amount === 'number'
        ? amount
        : Number(propertyOf(piece, amount)?.[0]) / (move.unit === 'tiles' ? 1 : cell[axis]);
    const { through, along, by, rail, around, loop, ease, clockwise } = move;
    let way: Course = {};
    if (typeof through === 'object') way = { through };
    else if (through !== undefined || along !== undefined) {
      const offsets = this.wayOf(piece, meaning, move);
      if (offsets instanceof Lack) return offsets;
      way = { through: offsets.map(inTiles) };
    } else if (by) {
      const [across, up] = [lengthOf(by[0]), lengthOf(by[1], 1) * (typeof by[1] === 'string' ? -1 : 1)];
      if (!across && !up) return new Lack(String(by.find((amount) => typeof amount === 'string')));
      way = {
        through: [
          [0, 0],
          [tidy(across || 0), tidy(up || 0)],
        ],
      };
    } else if (rail) {
      const stops = this.railOf(piece, meaning.size ?? [1, 1]);
      way = { through: stops.map((stop) => inTiles(between(stops[0] as Point, stop))) };
      const [, , width, height] = boundsOf({ polygon: stops });
      if (width + height === 0) this.noteLack(piece, 'rail', 'stands still');
    } else if (around !== undefined) {
      const centre = typeof around === 'string' ? this.centreOf(piece, around) : undefined;
      if (centre instanceof Lack) return centre;
      way = { around: centre ? inTiles(centre) : (around as Point) };
    }
    const figures = {
      radius: move.radius === undefined ? undefined : lengthOf(move.radius),
      speed: move.speed === undefined ? undefined : Math.abs(lengthOf(move.speed)),
      seconds: this.timeOf(piece, move.seconds, 'time'),
    };
    const lacking = (['radius', 'speed', 'seconds'] as const).find(
      (key) => figures[key] !== undefined && !Number.isFinite(figures[key]),
    );
    if (lacking) return new Lack(String(move[lacking]));
    return { ...way, ...figures, pause: this.timeOf(piece, move.pause, 'pause') || 0, loop, ease, clockwise };
  }
}
