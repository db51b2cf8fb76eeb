import { isFixed } from '../../level/kinds.js';
import { type Box, type Grid, isMoving, type Level, type Point, type Thing } from '../../level/level.js';
import { isPresent, type LevelState, UNTOUCHED } from '../../level/level-state.js';
import { boundsOf, boxOfCell, cellAt, outlineOf, signedArea } from '../../level/places.js';
import { TileMap } from '../../level/tile-map.js';
import { LOOK_ORDER, LOOKS, lookOf } from '../looks.js';
import { around, type Drawing, INK, label, line, type Mark, rectangle } from './mark.js';
import { hookMarks, linkMarks, thingMarks } from './thing-marks.js';

/** How far beyond the grid anything is drawn. Finish lines are far higher. */
const SURROUND = 2;
const GROUND_KINDS = ['solid', 'oneWay', 'ladder', 'hazard'];
const TAKEN_KINDS = ['collectible', 'key', 'pickup'];
const TURF = '#8494ad';

export const middleOf = ([x, y, width, height]: Box): Point => [x + width / 2, y + height / 2];

function boxOfGrid({ x, y, cols, rows }: Grid, margin = 0): Box {
  return [x - margin, y - margin, cols + 2 * margin, rows + 2 * margin];
}

/** Whether play can make a thing come or go, though it stays in its place. */
const changes = (thing: Thing) => !isMoving(thing) && (!isFixed(thing) || TAKEN_KINDS.includes(thing.kind));

function marksOf(grid: Grid, thing: Thing): Mark[] {
  if (!thing.box || isMoving(thing)) return thingMarks(thing);
  const [x, y, width, height] = thing.box;
  const [minX, minY, across, up] = boxOfGrid(grid, SURROUND);
  const [left, bottom] = [Math.max(x, minX), Math.max(y, thing.cell ? grid.y : minY)];
  const box: Box = [left, bottom, Math.min(x + width, minX + across) - left, Math.min(y + height, minY + up) - bottom];
  if (box[2] <= 0 || box[3] <= 0) return [];
  return thingMarks({ ...thing, box }, thing.cell && middleOf(boxOfCell(grid, thing.cell)));
}

function inOrder(things: readonly Thing[]): Thing[] {
  return things.toSorted((a, b) => LOOK_ORDER.indexOf(lookOf(a)) - LOOK_ORDER.indexOf(lookOf(b)));
}

/** A bright line along what faces the sky, so that floors stand out from walls. */
function turfOf(thing: Thing, tiles: TileMap): Mark[] {
  const isOpen = (x: number, y: number) => !tiles.any('filled', ...cellAt(tiles.grid, x, y + 0.05));
  const turf = (from: Point, to: Point) => line([from, to], TURF, 0.08);
  if (thing.polygon) {
    const points = signedArea(thing.polygon) > 0 ? thing.polygon : thing.polygon.toReversed();
    return points.flatMap((to, index) => {
      const from = points.at(index - 1) as Point;
      return from[0] > to[0] && isOpen((from[0] + to[0]) / 2, (from[1] + to[1]) / 2) ? [turf(from, to)] : [];
    });
  }
  const [x, y, width, height] = thing.box;
  const { grid } = tiles;
  const [top, right] = [y + height, Math.min(x + width, grid.x + grid.cols)];
  const marks: Mark[] = [];
  for (let at = Math.max(x, grid.x); at < right; at = Math.floor(at) + 1) {
    const from = at;
    while (at < right && isOpen(at + 0.01, top)) at = Math.min(right, Math.floor(at) + 1);
    if (at > from) marks.push(turf([from + 0.04, top - 0.04], [at - 0.04, top - 0.04]));
  }
  return marks;
}

/** The sky, with a line at every fifth column and row. */
export function backdropMarks(grid: Grid): Mark[] {
  const { x, y, cols, rows } = grid;
  const step = rulerStep(grid);
  const marks = [rectangle(boxOfGrid(grid), { fill: INK.sky })];
  for (let col = step; col < cols; col += step) marks.push(line(around([x + col, y], [0, 0, 0, rows]), INK.grid, 0.03));
  for (let row = step; row < rows; row += step)
    marks.push(line(around([x, y + rows - row], [0, 0, cols, 0]), INK.grid, 0.03));
  return marks;
}

export const rulerStep = ({ cols, rows }: Grid) => 5 * Math.ceil(Math.max(cols, rows) / 1000);

const terrainOf = ({ things }: Level) =>
  things.filter(
    (thing) => isFixed(thing) && GROUND_KINDS.includes(thing.kind) && !(thing.outside && thing.kind === 'hazard'),
  );

const isBulk = ({ kind, outside }: Thing) => kind === 'solid' || outside;

/** The solids that never change, which a tileset shows too. */
export function groundMarks(level: Level): Mark[] {
  const terrain = terrainOf(level);
  const tiles = new TileMap({ grid: level.grid, things: terrain });
  const ground = terrain.filter(isBulk);
  return [
    ...inOrder(ground).flatMap((thing) =>
      thing.outside ? [rectangle(boundsOf(thing), { fill: INK.backdrop })] : marksOf(level.grid, thing),
    ),
    ...ground.filter(({ outside }) => !outside).flatMap((thing) => turfOf(thing, tiles)),
  ];
}

/** Ladders, ledges and hazards. Editors often hold them as objects with no picture, so they go over a level's own art. */
export function featureMarks(level: Level): Mark[] {
  return inOrder(terrainOf(level).filter((thing) => !isBulk(thing))).flatMap((thing) => marksOf(level.grid, thing));
}

/** All else that never changes: goals, springs, the paths of movers, the start. */
export function fixtureMarks({ grid, things, start }: Level): Mark[] {
  const fixed = things.filter((thing) => isFixed(thing) && !changes(thing) && !GROUND_KINDS.includes(thing.kind));
  return [...things.flatMap(linkMarks), ...inOrder(fixed).flatMap((thing) => marksOf(grid, thing)), startMark(start)];
}

const startMark = ([x, y]: Point) => label([x, y + 0.5], 'S', INK.white, 'start');

/** What can come or go, as it is at a tick. What is gone for now is a ghost. */
export function changingMarks({ grid, things }: Level, state: LevelState = UNTOUCHED, tick = 0): Mark[] {
  const collected = new Set(state.collected);
  return things.flatMap((thing, index) => {
    if (!changes(thing) || collected.has(index)) return [];
    if (thing.kind === 'key' && state.unlocked.includes(thing.lock ?? '')) return [];
    if (isPresent(state, thing, index, tick))
      return marksOf(grid, thing.hidden && state.spent.includes(index) ? { ...thing, hidden: false } : thing);
    return [
      { shape: 'polygon', points: outlineOf(thing), stroke: INK.grey, width: 0.04, dash: [0.1, 0.2], opacity: 0.6 },
    ];
  });
}

/** Movers where they begin. */
export const restingMarks = ({ things }: Level) => things.filter(isMoving).flatMap((thing) => thingMarks(thing));

export function levelLegend({ things }: Level): Drawing['legend'] {
  const legend = new Map<string, readonly Mark[]>([['start', [startMark([0.5, 0])]]]);
  for (const thing of inOrder(things)) {
    const { label: name } = LOOKS[lookOf(thing)];
    if (legend.has(name) || thing.outside) continue;
    const height = thing.kind === 'hazard' ? 0.5 : thing.kind === 'oneWay' ? 0.7 : 1;
    legend.set(
      name,
      thingMarks({
        ...thing,
        polygon: undefined,
        box: [0, 0, 1, height],
        hook: thing.hook?.length ? undefined : thing.hook,
      }),
    );
  }
  if (things.some((thing) => hookMarks(thing).length > 0))
    legend.set('sides that can be hooked', thingMarks({ kind: 'solid', box: [0, 0, 1, 1], hook: ['bottom', 'right'] }));
  return legend;
}
