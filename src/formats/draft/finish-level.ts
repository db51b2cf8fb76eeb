import { InputError } from '../../level/input-error.js';
import { isFixed, kindOf } from '../../level/kinds.js';
import { type Cell, type Grid, type Level, type Point, SIDES, type Thing } from '../../level/level.js';
import { boundsOf, boxOfCell, cellAt, feetOfCell } from '../../level/places.js';
import { containsPoint } from '../../level/polygon.js';
import { TileMap } from '../../level/tile-map.js';
import type { GoalEdge } from '../legend/legend.js';
import { checkThingCount } from '../limits.js';
import { counted, figure } from '../wording.js';
import { type Draft, NO_START_LEAD, type Part, type Reading } from './draft.js';
import { finishLineAt, topEdgeGoal } from './goals.js';
import { onPatrol } from './patrol.js';
import { pierceFloors } from './pierce-floors.js';

export interface FinishOptions {
  /** Replaces the level's own start. */
  readonly start?: Cell;
  /** Replaces the level's own goals. `none` says that it is meant to have none. */
  readonly goal?: Cell | GoalEdge | 'none';
  readonly withoutEnemies?: boolean;
  /** For looking at a level: no ground, or a start that is missing or buried, is a note and not an error. */
  readonly lenient?: boolean;
}

export interface LoadedLevel {
  readonly level: Level;
  /** Sentences for the report: what was guessed or left out. */
  readonly notes: string[];
  /** What got each role and why, and what was ignored. */
  readonly readings: readonly Reading[];
  /** @internal */
  readonly parts: readonly Part[];
  /** `none` only when lenient: the level's start is then just its top left cell. */
  readonly startFrom: 'file' | 'option' | 'guess' | 'none';
}

const START_COLUMNS = 3;
/** How far the feet may sink into the ground and still be on it. */
const FOOT_SLACK = 0.02;

/** Settles the start, the goal and the patrols, which is the same work for every format. */
export function finishLevel(draft: Draft, file: string, options: FinishOptions): LoadedLevel {
  const { start: mark, goalEdge, patrollers, notes: draftNotes, readings, unplayable, goal: own, ...rest } = draft;
  const { climbThrough, parts = [], ...frame } = rest;
  const { grid } = draft;
  const notes = [...draftNotes];
  const refuse = (error: InputError) => {
    if (!options.lenient) throw error;
    notes.push(error.problem);
  };
  if (unplayable) refuse(new InputError(unplayable, { file }));
  const ground = new TileMap({ grid, things: draft.things.filter(isFixed) });

  const given = options.start && feetOfCell(grid, insideGrid(grid, options.start, 'start', file));
  const guessed = given || mark ? undefined : guessStart(ground);
  const feet = given ?? mark?.feet ?? (guessed && feetOfCell(grid, guessed));
  if (guessed) notes.push(`${NO_START_LEAD}, so it begins at [${guessed.join(', ')}]. Set one with --start.`);
  if (!feet) {
    refuse(
      new InputError('The level marks no start and has nowhere to stand. Give one with --start COL,ROW.', { file }),
    );
  } else {
    const fault = startFault(draft, feet);
    const cell = cellAt(grid, feet[0], feet[1] + FOOT_SLACK).join(', ');
    const problem = `The start at [${cell}] ${fault} Move it to an empty cell, or give --start COL,ROW.`;
    if (fault) refuse(new InputError(problem, (!given && mark?.place) || { file }));
  }
  const start = feet ?? feetOfCell(grid, [0, 0]);

  let things = climbThrough ? pierceFloors(draft.things, climbThrough) : [...draft.things];
  const marked = things.filter(({ kind }) => kind === 'goal').length;
  const goal = options.goal ?? (marked > 0 ? undefined : (own ?? goalEdge));
  if (goal) things = things.filter(({ kind }) => kind !== 'goal');
  if (goal && goal !== 'none') things.push(goalAt(goal, ground, file));
  else if (goal && marked > 0)
    notes.push(`${counted(marked, 'goal is', 'goals are')} left out, as the goal is "none".`);

  if (options.withoutEnemies) {
    const kept = things.filter((thing) => thing.kind !== 'enemy' && !thing.creature);
    const leftOut = things.length - kept.length + patrollers.length;
    if (leftOut > 0) notes.push(`${counted(leftOut, 'enemy is', 'enemies are')} left out.`);
    things = kept;
  } else {
    const walking = patrollers.flatMap((patroller) => onPatrol(patroller, ground, start) ?? []);
    const leftOut = counted(patrollers.length - walking.length, 'enemy is', 'enemies are');
    if (walking.length < patrollers.length) notes.push(`${leftOut} left out, being over a pit or right by the start.`);
    things = things.concat(walking);
  }
  checkThingCount(things.length, { file });

  const startFrom = given ? 'option' : mark ? 'file' : guessed ? 'guess' : 'none';
  return { level: { ...frame, start, things, ...(goal === 'none' && { goal }) }, notes, readings, parts, startFrom };
}

function insideGrid(grid: Grid, cell: Cell, option: string, file: string): Cell {
  const [col, row] = cell;
  if (cell.every(Number.isInteger) && col >= 0 && col < grid.cols && row >= 0 && row < grid.rows) return cell;
  const range = `columns 0 to ${grid.cols - 1} and rows 0 to ${grid.rows - 1}, from the top left`;
  throw new InputError(`The ${option} ${col},${row} is not a cell of the level, which has ${range}.`, { file });
}

/** The lowest foothold of the first columns that have any, which passes over the top of a wall or roof. */
function guessStart(ground: TileMap): Cell | undefined {
  let lowest: Cell | undefined;
  for (let col = 0, found = 0; col < ground.grid.cols && found < START_COLUMNS; col++) {
    const row = lowestFootholdIn(ground, col);
    if (row === undefined) continue;
    found++;
    if (!lowest || row > lowest[1]) lowest = [col, row];
  }
  return lowest;
}

function lowestFootholdIn(ground: TileMap, col: number): number | undefined {
  for (let row = ground.grid.rows - 2; row >= 0; row--) {
    if (ground.any('solid', col, row)) continue;
    const isHeldUp = ground.any('solid', col, row + 1) || ground.any('oneWay', col, row + 1);
    if (isHeldUp && !ground.any('hazard', col, row, col, row + 1) && !ground.any('spring', col, row)) return row;
  }
  return undefined;
}

function startFault({ grid, edges, killY, things }: Draft, feet: Point): string | undefined {
  const [x, y] = feet;
  const beyond = { left: x < grid.x, top: y > grid.y + grid.rows, right: x > grid.x + grid.cols, bottom: y < grid.y };
  const wall = SIDES.find((side) => beyond[side] && edges[side] === 'wall');
  if (wall) return `is beyond the level's ${wall} edge, which is a wall.`;
  if (y < killY) return `is at height ${figure(y)}, below killY, which is ${figure(killY)}.`;
  return things.some((thing) => buries(thing, feet)) ? 'is inside a solid.' : undefined;
}

export function buries(thing: Thing, [x, feetY]: Point, slack = FOOT_SLACK): boolean {
  if (!kindOf(thing).fills || thing.hidden || thing.scripted || thing.on === false) return false;
  const y = feetY + slack;
  if (thing.polygon) return containsPoint(thing.polygon, [x, y]);
  const [left, bottom, width, height] = boundsOf(thing);
  return x >= left && x < left + width && y > bottom && y < bottom + height;
}

export function goalAt(goal: Cell | GoalEdge, ground: TileMap, file: string): Thing {
  const { grid } = ground;
  if (typeof goal !== 'string') return { kind: 'goal', box: boxOfCell(grid, insideGrid(grid, goal, 'goal', file)) };
  if (goal === 'top') return topEdgeGoal(grid);
  const col = goal === 'left' ? 0 : grid.cols - 1;
  return finishLineAt(grid, [col, lowestFootholdIn(ground, col) ?? grid.rows >> 1]);
}
