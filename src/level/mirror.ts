import { KIND_FIGURES } from './kinds.js';
import type { Cell, Grid, Level, Point, Side, Thing } from './level.js';
import { boundsOf } from './places.js';

const MIRRORED_SIDES: Readonly<Record<Side, Side>> = { left: 'right', right: 'left', top: 'top', bottom: 'bottom' };

/** The level turned left for right within its own grid. Things keep their order. */
export function mirrorLevel(level: Level): Level {
  const { grid, edges } = level;
  return {
    ...level,
    edges: { ...edges, left: edges.right, right: edges.left },
    start: mirrorPoint(grid, level.start),
    things: level.things.map((thing) => mirrorThing(grid, thing)),
    ...(level.rooms && {
      rooms: level.rooms.map(({ box: [x, y, width, height], ...room }) => ({
        ...room,
        box: [...mirrorPoint(grid, [x + width, y]), width, height],
      })),
    }),
    ...(level.lostDoors && {
      lostDoors: level.lostDoors.map((door) => ({ ...door, feet: mirrorPoint(grid, door.feet) })),
    }),
  };
}

function mirrorCell(grid: Grid, [col, row]: Cell): Cell {
  return [grid.cols - 1 - col, row];
}

export function mirrorPoint(grid: Grid, [x, y]: Point): Point {
  return [2 * grid.x + grid.cols - x, y];
}

function mirrorThing(grid: Grid, thing: Thing): Thing {
  const { box, polygon, cell, hook, path, spin, to, ...traits } = thing;
  const [x, y, width, height] = boundsOf(thing);
  // What was the right corner becomes the left one.
  const mirrorCorner = ([left, bottom]: Point) => mirrorPoint(grid, [left + width, bottom]);
  const turned = KIND_FIGURES.flatMap(([trait, { isSideways }]) => {
    const value = thing[trait as keyof Thing];
    return isSideways && typeof value === 'number' ? [[trait, 0 - value]] : [];
  });
  return {
    ...traits,
    ...Object.fromEntries(turned),
    ...(polygon
      ? { polygon: polygon.map((point) => mirrorPoint(grid, point)).reverse() }
      : { box: [...mirrorCorner([x, y]), width, height] }),
    ...(cell && { cell: mirrorCell(grid, cell) }),
    ...(hook && { hook: hook.map((side) => MIRRORED_SIDES[side]) }),
    ...(path && { path: { ...path, points: path.points.map(mirrorCorner) } }),
    ...(spin !== undefined && { spin: 0 - spin }),
    ...(to && { to: mirrorPoint(grid, to) }),
  };
}
