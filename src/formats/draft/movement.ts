import type { Path, Point, Thing } from '../../level/level.js';
import { stopsOf } from '../../level/path.js';
import { boundsOf } from '../../level/places.js';
import type { Movement } from '../legend/legend.js';
import { lengthOf } from '../lines.js';
import { tidy } from '../tidy.js';

/** So many sides keep an orbit within a 400th of its radius from the circle. */
const ORBIT_SIDES = 48;

/** `seconds`, for the way from end to end or once round, stands in for `speed`. */
type Timing = Partial<Omit<Path, 'points'>> & { readonly seconds?: number };

/** A movement with every property looked up: tiles and seconds, and y up. */
export interface Course extends Timing {
  readonly through?: readonly Point[];
  readonly around?: Point;
  readonly radius?: number;
  readonly clockwise?: boolean;
}

/** The offsets of a circle that begins where a thing stands, round a centre that is given as an offset too. */
export function orbitOf([x, y]: Point, clockwise = false): Point[] {
  return Array.from({ length: ORBIT_SIDES }, (_, side): Point => {
    const angle = ((clockwise ? -2 : 2) * Math.PI * side) / ORBIT_SIDES;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [tidy(x - x * cos + y * sin), tidy(y - x * sin - y * cos)];
  });
}

/** A thing that goes through places given as offsets from where it stands, heading first for the first. */
export function movedBy(
  thing: Thing,
  offsets: readonly Point[],
  { seconds, loop, pause, ease, ...timing }: Timing,
): Thing {
  const speed = seconds ? tidy(lengthOf(stopsOf({ points: offsets, speed: 0, loop })) / seconds) : (timing.speed ?? 0);
  if (speed <= 0 || offsets.every(([across, up]) => across === 0 && up === 0)) return thing;
  const [x, y] = boundsOf(thing);
  const points = offsets.map(([across, up]): Point => [x + across, y + up]);
  return { ...thing, path: { points, speed, ...(loop && { loop }), ...(pause && { pause }), ...(ease && { ease }) } };
}

function shifted({ box, polygon, ...traits }: Thing, by: number): Thing {
  if (box) return { ...traits, box: [tidy(box[0] + by), box[1], box[2], box[3]] };
  return { ...traits, polygon: polygon.map(([x, y]) => [tidy(x + by), y]) };
}

/** With a `radius`, the thing marks the centre of its orbit, and begins to the right of that. */
export function onCourse(thing: Thing, { through = [], around, radius, clockwise, ...timing }: Course): Thing {
  const centre: Point | undefined = radius === undefined ? around : [-radius, 0];
  if (!centre) return movedBy(thing, through, timing);
  return movedBy(shifted(thing, radius ?? 0), orbitOf(centre, clockwise), { ...timing, loop: true });
}

/** Whether a movement is all figures, and so needs no object to look at. */
export function isCourse(move: Movement): move is Movement & Course {
  const { ease, unit, ...figures } = move;
  return !move.rail && !move.by && Object.values(figures).every((value) => typeof value !== 'string');
}
