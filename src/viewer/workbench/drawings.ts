import type { Grid, Point } from '../../level/level.js';
import { boxOfCell } from '../../level/places.js';
import { actorMarks } from '../../report/drawing/actor-marks.js';
import { middleOf } from '../../report/drawing/level-marks.js';
import {
  around,
  barbs,
  circle,
  cross,
  type Drawing,
  emptyDrawing,
  INK,
  label,
  line,
  type Mark,
  polygon,
  rectangle,
} from '../../report/drawing/mark.js';
import { styleOfMoves } from '../../report/drawing/overlay-marks.js';
import { thingMarks } from '../../report/drawing/thing-marks.js';
import type { Show } from '../../report/player/show.js';
import { arrowSpeed } from '../../sim/abilities/arrow.js';
import type { PlanArrow } from '../worker/arrows.js';
import type { ChaseFrame } from '../worker/chase.js';
import type { Jump } from '../worker/jump-fan.js';
import type { WhyNot } from '../worker/why-not.js';
import type { Stroke } from './paint.js';

const AIM_SECONDS = 0.45;

export const letterOf = (index: number) => String.fromCharCode(97 + index);

/** A short arrow along the ground, or a bowed one through the air. */
function arrowMarks({ move, from, to }: PlanArrow): Mark[] {
  const { colour, name } = styleOfMoves([move]);
  const [across, up] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(across, up);
  if (length < 0.05) return [];
  const isOnFoot = name === 'on foot';
  const lift = move === 'jump' ? 0.4 + 0.12 * Math.abs(across) : 0;
  const [reach, bow] = isOnFoot ? [0.55 / length, 0] : [1, lift + 0.25 * Math.abs(up)];
  const points = (isOnFoot ? [0, 1] : Array.from({ length: 13 }, (_, step) => step / 12)).map(
    (share): Point => [
      from[0] + across * reach * share,
      from[1] + 0.5 + up * reach * share + 4 * bow * share * (1 - share),
    ],
  );
  const head = barbs(points.at(-2) as Point, points.at(-1) as Point, 0.22);
  return [points, head].map((stroke) => line(stroke, colour, 0.05, { opacity: isOnFoot ? 0.9 : 0.55 }));
}

export function drawArrows(arrows: readonly PlanArrow[]): Drawing {
  const sample = (move: string) => arrowMarks({ move, from: [0, -0.1], to: [1, -0.1] });
  const legend = new Map([
    ['the plan walks', sample('walk')],
    ['the plan jumps', sample('jump')],
  ]);
  return arrows.length > 0 ? { marks: arrows.flatMap(arrowMarks), legend } : emptyDrawing();
}

function jumpMarks({ trace, outcome }: Pick<Jump, 'trace' | 'outcome'>): Mark[] {
  const end = trace.at(-1) as Point;
  const colour = outcome === 'landed' ? INK.green : INK.red;
  const ending = outcome === 'landed' ? [circle(end, 0.16, { fill: colour })] : cross(end, 0.18, colour, 0.09);
  return [line(trace, colour, 0.06, { opacity: 0.85 }), ...ending];
}

export function drawJumps(jumps: readonly Jump[]): Drawing {
  const sample = (outcome: Jump['outcome']) =>
    jumpMarks({ trace: around([0, 0], [0, 0.2, 0.4, 0.8, 0.85, 0.3]), outcome });
  const legend = new Map([
    ['a jump that lands', sample('landed')],
    ['a jump that hurts', sample('hurt')],
  ]);
  return { marks: jumps.flatMap(jumpMarks), legend };
}

/** The two places, and each move that was tried. `chosen` stands out from the others. */
export function drawWhyNot(grid: Grid, { from, to, tried }: WhyNot, chosen: number | undefined): Drawing {
  const marks = tried.flatMap(({ trace }, index) => {
    const isChosen = index === chosen;
    const path = line(trace, isChosen ? INK.yellow : INK.orange, isChosen ? 0.14 : 0.06, {
      opacity: chosen === undefined || isChosen ? 1 : 0.35,
    });
    const top = trace[Math.floor(trace.length * (0.35 + 0.07 * index))] as Point;
    return [
      path,
      ...cross(trace.at(-1) as Point, 0.16, INK.orange, 0.08),
      label(top, letterOf(index), isChosen ? INK.yellow : INK.orange),
    ];
  });
  const ends = [from, to].map((cell, index) =>
    label(middleOf(boxOfCell(grid, cell)), index ? 'to' : 'from', INK.white),
  );
  const sample = [
    line(around([0, 0], [0, 0.2, 0.4, 0.8, 0.85, 0.3]), INK.orange, 0.08),
    ...cross([0.85, 0.3], 0.16, INK.orange, 0.08),
  ];
  return { marks: [...marks, ...ends], legend: new Map(tried.length > 0 ? [['a move that failed', sample]] : []) };
}

/** Painted cells hide the tileset. Only a solid is drawn again, since all else lies over the tileset anyway. */
export function drawStrokes(grid: Grid, strokes: readonly Stroke[]): Drawing {
  const edge = { stroke: INK.yellow, width: 0.05, dash: [0.15, 0.15] } as const;
  const latest = new Map(strokes.map((stroke) => [`${stroke.cell}`, stroke]));
  const marks = [...latest.values()].flatMap(({ cell, brush }) => {
    const box = boxOfCell(grid, cell);
    return [
      rectangle(box, { fill: INK.sky }),
      ...(brush === 'solid' ? thingMarks({ kind: brush, box }) : []),
      rectangle(box, edge),
    ];
  });
  return {
    marks,
    legend: new Map(strokes.length > 0 ? [['painted, not saved', [rectangle([0, 0, 1, 1], edge)]]] : []),
  };
}

export const landingMark = (feet: Point) => polygon(around(feet, [0, 0, 0.3, 0.45, -0.3, 0.45]), { fill: INK.yellow });

export function chaseMarks({ lead, profile }: Show, { chasers, landing }: ChaseFrame): Mark[] {
  const bodies = chasers.flatMap((state) => actorMarks(lead.world.geometry, profile, state, 'chaser'));
  if (!landing) return bodies;
  const ending = landing.isFatal ? cross(landing.feet, 0.25, INK.red, 0.1) : [landingMark(landing.feet)];
  return [line(landing.path, INK.yellow, 0.05, { dash: [0.1, 0.2], opacity: 0.7 }), ...ending, ...bodies];
}

/** The first part of the arrow's flight, were it fired now. */
export function aimMarks({ lead: { state }, profile, centre }: Show, degrees: number): Mark[] {
  const speed = arrowSpeed(
    profile,
    Math.min(1, (Math.max(0, state.charge) * profile.tick) / profile.grapple.chargeTime),
  );
  const [across, up] = [Math.cos, Math.sin].map((part) => speed * part((degrees * Math.PI) / 180)) as [number, number];
  const points = Array.from({ length: 10 }, (_, step): Point => {
    const time = (AIM_SECONDS * step) / 9;
    return [centre[0] + across * time, centre[1] + up * time - (profile.grapple.gravity * time * time) / 2];
  });
  return [line(points, INK.pink, 0.07, { dash: [0.02, 0.35], opacity: 0.8 })];
}
