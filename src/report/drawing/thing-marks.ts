import { type Box, type Point, SIDES, type Thing } from '../../level/level.js';
import { stopsOf } from '../../level/path.js';
import { boundsOf, outlineOf } from '../../level/places.js';
import { containsPoint } from '../../level/polygon.js';
import { LOOKS, type LookName, lookOf } from '../looks.js';
import { around, circle, cross, INK, line, type Mark, polygon, rectangle, roundedBox } from './mark.js';

/** What a picture of a thing is made from. `at` and `size` are the middle and the side of its icon. */
interface Canvas {
  readonly thing: Thing;
  readonly box: Box;
  readonly at: Point;
  readonly size: number;
  readonly fill: string;
}

/** A pattern is given up beyond this many repeats, so that a vast thing stays cheap. */
const MOST_REPEATS = 4000;

/** The middles of equal parts of a length, each about `step` long. */
function repeats(from: number, length: number, step: number): number[] {
  const count = Math.min(MOST_REPEATS, Math.max(1, Math.round(length / step)));
  return Array.from({ length: count }, (_, index) => from + ((index + 0.5) * length) / count);
}

const body = ({ thing, fill }: Canvas, paint = {}) => polygon(outlineOf(thing), { fill, ...paint });

/** The whole of what can be touched, behind an icon that is smaller. */
const zone = (canvas: Canvas) => body(canvas, { opacity: 0.14 });

function spikes(canvas: Canvas): Mark[] {
  const { thing, box, fill } = canvas;
  const [x, y, width, height] = box;
  const tall = thing.polygon ? 0 : Math.min(height, 0.5);
  const middles = repeats(x, width, 0.5);
  const half = width / middles.length / 2;
  const base = y + height - tall;
  if (tall === 0)
    return [body(canvas, { opacity: 0.55, stroke: fill, width: 0.08 }), ...cross(canvas.at, 0.12, INK.dark, 0.07)];
  return [
    body(canvas, { opacity: 0.16 }),
    ...(base > y ? [rectangle([x, y, width, base - y], { fill, opacity: 0.6 })] : []),
    ...middles.map((middle) => polygon(around([middle, base], [-half, 0, half, 0, 0, tall]), { fill })),
  ];
}

function ladder({ box: [x, y, width, height], fill }: Canvas): Mark[] {
  return repeats(x, width, 1).flatMap((middle) => {
    const half = Math.min(0.3, width / 2);
    return [
      ...[-half, half].map((side) => line(around([middle + side, y], [0, 0.05, 0, height - 0.05]), fill, 0.1)),
      ...repeats(y, height, 0.5).map((rung) => line(around([middle, rung], [-half, 0, half, 0]), fill, 0.08)),
    ];
  });
}

function ledge(canvas: Canvas): Mark[] {
  const [x, y, width, height] = canvas.box;
  const { fill } = canvas;
  if (canvas.thing.polygon) return [body(canvas, { opacity: 0.7, stroke: fill, width: 0.08, dash: [0.3, 0.15] })];
  const top = y + height;
  return [
    rectangle([x, top - 0.18, width, 0.18], { fill }),
    ...repeats(x, width, 0.5).map((at) => line(around([at, top], [0, -0.2, 0, -0.36]), fill, 0.07, { opacity: 0.6 })),
  ];
}

function flag({ at, size, fill }: Canvas, cloth: readonly number[]): Mark[] {
  return [
    line(around(at, [-0.28, -0.46, -0.28, 0.44], size), INK.white, 0.07),
    polygon(around(at, cloth, size), { fill }),
  ];
}

const PICTURES: Readonly<Record<Exclude<LookName, 'slopeUp' | 'slopeDown'>, (canvas: Canvas) => Mark[]>> = {
  solid: (canvas) => [body(canvas)],
  smooth(canvas) {
    const [x, y, width, height] = canvas.box;
    const marked = canvas.thing.polygon || canvas.thing.outside ? [] : repeats(x, width, 1);
    const depth = Math.min(0.5, height / 2);
    return [body(canvas), ...marked.flatMap((at) => cross([at, y + height - depth], 0.09, '#66758d', 0.05))];
  },
  ladder,
  oneWay: ledge,
  passing: (canvas) => [
    body(canvas, { opacity: canvas.thing.hidden ? 0.12 : 0.45 }),
    body(canvas, { fill: undefined, stroke: canvas.fill, width: 0.07, dash: [0.22, 0.16] }),
  ],
  brittle: (canvas) => [
    body(canvas, { stroke: INK.dark, width: 0.05 }),
    line(around(canvas.at, [-0.1, 0.45, 0.1, 0.15, -0.15, -0.1, 0.1, -0.45], canvas.size), INK.dark, 0.06),
  ],
  crate(canvas) {
    const corners = outlineOf({ box: canvas.box });
    const braces = [0, 1].map((at) => line([corners[at] as Point, corners[at + 2] as Point], INK.dark, 0.06));
    return [body(canvas, { stroke: INK.dark, width: 0.06 }), ...braces];
  },
  moving(canvas) {
    const [across, up] = boundsOf({
      polygon: [[canvas.box[0], canvas.box[1]], ...(canvas.thing.path?.points ?? [])],
    }).slice(2) as [number, number];
    const chevron = (side: number) => {
      const offsets = [0.1 * side, 0.11, 0.22 * side, 0, 0.1 * side, -0.11];
      return line(around(canvas.at, up > across ? offsets.toReversed() : offsets), INK.dark, 0.06);
    };
    return [body(canvas), chevron(-1), chevron(1)];
  },
  door: (canvas) => [
    body(canvas),
    circle([canvas.at[0], canvas.at[1] + 0.1], 0.14 * canvas.size, { fill: INK.dark }),
    line(around(canvas.at, [0, 0.1, 0, -0.22]), INK.dark, 0.1 * canvas.size),
  ],
  hazard: spikes,
  enemy: ({ box, at, size, fill }) => [
    roundedBox(box, 0.3 * size, { fill }),
    ...[-1, 1].map((side) => line(around(at, [0.28 * side, 0.2, 0.1 * side, 0.04], size), INK.dark, 0.1 * size)),
  ],
  spring: (canvas) => [
    body(canvas),
    ...[-0.22, 0.04].map((up) =>
      line(around(canvas.at, [-0.25, up, 0, up + 0.2, 0.25, up], canvas.size), INK.dark, 0.09),
    ),
  ],
  conveyor(canvas) {
    const { box, size, thing } = canvas;
    const corners = outlineOf(thing);
    const mean = (axis: 0 | 1) => corners.reduce((sum, corner) => sum + corner[axis] / corners.length, 0);
    const tip = thing.belt && thing.belt < 0 ? -0.14 : 0.14;
    const arrow = (x: number) => line(around([x, mean(1)], [-tip, 0.22, tip, 0, -tip, -0.22], size), INK.dark, 0.09);
    return [body(canvas), ...(thing.polygon ? [mean(0)] : repeats(box[0], box[2], 1)).map(arrow)];
  },
  hookPoint: ({ at, size, fill }) => [
    circle(at, 0.34 * size, { stroke: fill, width: 0.1 }),
    circle(at, 0.1 * size, { fill }),
  ],
  water: (canvas) => [body(canvas, { opacity: 0.3 })],
  wind(canvas) {
    const { box, fill, thing } = canvas;
    const angle = Math.atan2(thing.updraft ?? 0, thing.windSpeed ?? 0);
    const tips = [2.5, 0, -2.5].flatMap((turn) => [Math.cos(angle + turn), Math.sin(angle + turn)]);
    const step = Math.max(2, Math.sqrt((box[2] * box[3]) / MOST_REPEATS));
    const middles = repeats(box[0], box[2], step).flatMap((x) =>
      repeats(box[1], box[3], step).map((y): Point => [x, y]),
    );
    const inside = middles.filter((at) => !thing.polygon || containsPoint(thing.polygon, at));
    return [zone(canvas), ...inside.map((at) => line(around(at, tips, 0.25), fill, 0.06, { opacity: 0.6 }))];
  },
  switch: (canvas) => [
    zone(canvas),
    polygon(around(canvas.at, [-0.35, -0.5, 0.35, -0.5, 0.2, -0.25, -0.2, -0.25], canvas.size), { fill: canvas.fill }),
    line(around(canvas.at, [0, -0.3, 0.22, 0.2], canvas.size), canvas.fill, 0.08),
    circle(around(canvas.at, [0.22, 0.2], canvas.size)[0] as Point, 0.13 * canvas.size, { fill: canvas.fill }),
  ],
  teleporter: (canvas) => [
    zone(canvas),
    ...[0.4, 0.2].map((radius) => circle(canvas.at, radius * canvas.size, { stroke: canvas.fill, width: 0.08 })),
  ],
  collectible: ({ at, size, fill }) => [
    circle(at, 0.26 * Math.max(size, 0.7), { fill, stroke: '#8a6d00', width: 0.06 }),
  ],
  checkpoint: (canvas) => [zone(canvas), ...flag(canvas, [-0.28, 0.44, 0.36, 0.22, -0.28, 0])],
  pickup: ({ at, size, fill }) => [polygon(around(at, [0, 0.42, 0.34, 0, 0, -0.42, -0.34, 0], size), { fill })],
  key: ({ at, size, fill }) => [
    circle([at[0] - 0.22 * size, at[1]], 0.16 * size, { stroke: fill, width: 0.1 }),
    line(around(at, [-0.05, 0, 0.4, 0, 0.4, -0.18], size), fill, 0.1),
  ],
  goal: (canvas) => [
    zone(canvas),
    ...flag(canvas, [-0.28, 0.44, 0.42, 0.44, 0.42, -0.04, -0.28, -0.04]),
    ...[
      [-0.28, 0.2],
      [0.07, -0.04],
    ].map(([x = 0, y = 0]) =>
      polygon(around(canvas.at, [x, y, x + 0.35, y, x + 0.35, y + 0.24, x, y + 0.24], canvas.size), {
        fill: INK.white,
      }),
    ),
  ],
};

function describe(thing: Thing): string {
  const { name, grants, lock, damage, signals, toggledBy, hook } = thing;
  const traits = [
    name,
    grants && `grants ${grants}`,
    lock && `lock ${lock}`,
    damage !== undefined && `damage ${damage}`,
    signals && `sends ${signals.join(', ')}`,
    toggledBy && `toggled by ${toggledBy.join(', ')}`,
    hook?.length && `hooked on ${hook.join(', ')}`,
    thing.belt && `belt ${thing.belt}`,
    thing.windSpeed && `speed ${thing.windSpeed}`,
    thing.updraft && `updraft ${thing.updraft}`,
    thing.crumble && 'crumbles',
    thing.hidden && 'hidden',
    thing.struck && 'struck from below',
    thing.breaks && `breaks by ${thing.breaks.join(' or ')}`,
    thing.pushable && 'can be pushed',
    thing.stompable && 'dies when stomped',
    thing.path?.pause && `pauses for ${thing.path.pause} s`,
    thing.spin && 'turns',
    thing.scripted && `a script changes its ${thing.scripted}`,
  ];
  return [thing.kind, ...traits].filter(Boolean).join('; ');
}

/** Where only some sides of a box can be hooked, a dotted line inside each of them. */
export function hookMarks({ box, hook = [] }: Thing): Mark[] {
  if (!box || hook.length === SIDES.length) return [];
  const inset = Math.min(0.18, box[2] / 3, box[3] / 3);
  const [a, b, c, d] = outlineOf({ box: [box[0] + inset, box[1] + inset, box[2] - 2 * inset, box[3] - 2 * inset] }) as [
    Point,
    Point,
    Point,
    Point,
  ];
  const sides = { bottom: [a, b], right: [b, c], top: [c, d], left: [d, a] };
  return hook.map((side) => line(sides[side], '#b9c5d8', 0.05, { dash: [0.25, 0.25] }));
}

/** A picture of a thing where it begins. `iconAt` puts its icon elsewhere than in its middle. */
export function thingMarks(thing: Thing, iconAt?: Point): Mark[] {
  const look = lookOf(thing) as keyof typeof PICTURES;
  const box = boundsOf(thing);
  const [x, y, width, height] = box;
  const size = iconAt ? 1 : Math.min(width, height, 1.2);
  const standsOnGround = look === 'goal' || look === 'checkpoint' || look === 'switch';
  const at = iconAt ?? [x + width / 2, y + (standsOnGround ? size : height) / 2];
  const [first, ...rest] = PICTURES[look]({ thing, box, at, size, fill: LOOKS[look].fill });
  const title = describe(thing);
  return first ? [title === 'solid' ? first : { ...first, title }, ...rest, ...hookMarks(thing)] : [];
}

/** Where a thing goes or sends the player, as a dotted line. A mover leaves a shadow where it began, for its footholds. */
export function linkMarks(thing: Thing): Mark[] {
  const [x, y, width, height] = boundsOf(thing);
  const middle = ([left, bottom]: Point): Point => [left + width / 2, bottom + height / 2];
  const onward = thing.to ? [thing.to] : stopsOf(thing.path).map(middle);
  if (onward.length === 0 || thing.kind === 'enemy' || thing.creature) return [];
  // A path that begins by going out and back would draw its dots twice.
  const points = [middle([x, y]), ...onward].filter((point, at, all) => at < 2 || `${point}` !== `${all[at - 2]}`);
  const home = thing.path ? [polygon(outlineOf(thing), { fill: INK.grey, opacity: 0.12 })] : [];
  return [...home, line(points, INK.grey, 0.06, { dash: [0.05, 0.3], opacity: 0.7 })];
}
