import { InputError } from '../../level/input-error.js';
import { KINDS } from '../../level/kinds.js';
import { type Box, type Grid, isTargetKind, type Point, type Thing } from '../../level/level.js';
import { boundsOf, cellAt, outlineOf, sweptBoundsOf } from '../../level/places.js';
import { type Draft, surroundsOf } from '../draft/draft.js';
import { buries } from '../draft/finish-level.js';
import { finishLineAt } from '../draft/goals.js';
import type { Legend } from '../legend/legend.js';
import { checkCellCount, LIMITS } from '../limits.js';
import { tidy } from '../tidy.js';
import { figure, listed } from '../wording.js';
import { buildScene } from './build-scene.js';
import { fillOutside } from './fill-outside.js';
import type { Scene } from './scene.js';

/** How far a start may be sunk into the ground, in tiles. Sprites have margins, and objects are placed by eye. */
const DEEPEST_START = 0.5;

/** Makes a level of an editor's map, by the legend's rules or else by guesses. */
export function readScene(scene: Scene, anyLegend: Legend | undefined): Draft {
  const { file, cell, bounds } = scene;
  // A legend that is only for text says nothing about a map's edges either.
  const legend = anyLegend?.characters && !anyLegend.rules ? undefined : anyLegend;
  const drawn: Grid = { x: 0, y: 0, cols: Math.round(bounds[2] / cell[0]), rows: Math.round(bounds[3] / cell[1]) };
  checkCellCount('The map', drawn.cols, drawn.rows, { file });

  const built = buildScene(scene, legend);
  const { notes, rooms, starts, patrollers, lostDoors } = built;
  let { things } = built;
  checkCoordinates(things.concat(patrollers), file);

  const strays = !rooms && hasStrays(drawn, things, starts);
  const grid = strays || scene.endless ? gridHolding(drawn, things, starts) : drawn;
  checkCellCount('With the objects that lie beyond its edges, the map', grid.cols, grid.rows, { file });
  if (strays && !scene.endless)
    notes.push(
      `The start or a target lies beyond the map's edge, so the grid is enlarged to ${grid.cols} × ${grid.rows}.`,
    );

  const { edges, killY, goalEdge, climbThrough } = surroundsOf({
    ...legend,
    edges: { ...scene.edges, ...legend?.edges },
  });
  const hasGround = things.some(({ kind }) => KINDS[kind].fills || KINDS[kind].isDroppable);
  if (rooms && hasGround)
    things = things.concat(
      fillOutside(
        { grid, edges, things },
        rooms.map(({ box }) => box),
        file,
      ),
    );
  const finishes = new Map(built.finishes.map(([x, y]) => cellAt(grid, x, y + 0.5)));
  things = things.concat([...finishes].map(([col, row]) => finishLineAt(grid, [col, Math.max(0, row)])));

  const feet = starts[0] && liftedOut(starts[0], things);
  if (feet && starts.length > 1) {
    const first = cellAt(grid, feet[0], feet[1] + 0.01).join(', ');
    notes.push(
      `The map marks ${figure(starts.length)} starts, and the first, at [${first}], is used. Pick another with --start.`,
    );
  }
  return {
    name: scene.name,
    grid,
    edges,
    killY: grid.y + killY,
    goalEdge,
    climbThrough,
    things,
    pixels: {
      tile: cell,
      origin: [bounds[0] + grid.x * cell[0], bounds[1] + (drawn.rows - grid.y - grid.rows) * cell[1]],
    },
    start: feet && { feet, place: { file } },
    patrollers,
    notes,
    readings: built.readings,
    parts: built.parts,
    ...(rooms && { rooms }),
    ...(lostDoors.length > 0 && { lostDoors }),
    ...(!hasGround && { unplayable: describeNoGround(built.candidates) }),
  };
}

function checkCoordinates(things: readonly Thing[], file: string): void {
  for (const thing of things) {
    const [x, y, width, height] = sweptBoundsOf(thing);
    const farthest = Math.max(-x, -y, x + width, y + height, ...(thing.to ?? []).map(Math.abs));
    if (farthest <= LIMITS.coordinate) continue;
    const problem = `A ${thing.kind} reaches ${figure(Math.round(farthest))} tiles from the map's corner`;
    throw new InputError(`${problem}, and the limit is ${figure(LIMITS.coordinate)}. Move or delete it.`, { file });
  }
}

function hasStrays({ cols, rows }: Grid, things: readonly Thing[], starts: readonly Point[]): boolean {
  const isBeyond = ([x, y, width, height]: Box) => x + width < 0 || x > cols || y + height < 0 || y > rows;
  // A start above the map drops into it.
  const startIsBeyond = starts.slice(0, 1).some(([x, y]) => isBeyond([x, Math.min(y, rows), 0, 0]));
  return startIsBeyond || things.some((thing) => isTargetKind(thing.kind) && isBeyond(boundsOf(thing)));
}

function gridHolding(drawn: Grid, things: readonly Thing[], starts: readonly Point[]): Grid {
  const boxes = [...things.map(boundsOf), ...starts.slice(0, 1).map(([x, y]): Box => [x - 0.5, y, 1, 1])];
  const corners = [[0, 0, drawn.cols, drawn.rows] as const, ...boxes].flatMap((box) => outlineOf({ box }));
  const [left, bottom, width, height] = boundsOf({ polygon: corners });
  const [x, y] = [Math.floor(left) + 0, Math.floor(bottom) + 0];
  return { x, y, cols: Math.ceil(tidy(left + width)) - x, rows: Math.ceil(tidy(bottom + height)) - y };
}

/** The start, raised onto the ground if it is only a little way in. */
function liftedOut([x, y]: Point, things: readonly Thing[]): Point {
  const isClear = (height: number) => !things.some((thing) => buries(thing, [x, height], 1e-6));
  if (isClear(y)) return [x, y];
  let [buried, clear] = [y, y + DEEPEST_START];
  if (!isClear(clear)) return [x, y];
  while (clear - buried > 1e-7) {
    const middle = (buried + clear) / 2;
    if (isClear(middle)) clear = middle;
    else buried = middle;
  }
  return [x, tidy(clear + 1e-6)];
}

function describeNoGround(candidates: readonly string[]): string {
  if (candidates.length === 0) return 'No solid ground can be told in this map, and it has nothing else that could be.';
  const fix = 'Give one the role "solid" in a legend: "foothold init" writes one to start from.';
  return `No solid ground can be told in this map. Candidates: ${listed(candidates)}. ${fix}`;
}
