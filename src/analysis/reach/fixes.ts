import { computeBound } from '../../bound/bound.js';
import { isFixed, kindOf } from '../../level/kinds.js';
import type { Box, Cell, Level, Thing } from '../../level/level.js';
import { boxOfCell, cellAt } from '../../level/places.js';
import { valueAt, withFigure } from '../../sim/profile/figure-keys.js';
import { hasAbility, type Profile } from '../../sim/profile/profile.js';
import type { CheckContext } from '../check-context.js';
import type { Fix } from '../result.js';
import { whatIf } from '../what-if.js';
import { cellText } from '../words.js';
import type { Miss } from './misses.js';

/** How many edits are put to the bound, how many of those that it allows are searched, and with how many ticks. */
const MOST = { edits: 160, searches: 16, ticks: 15_000 };
/** Edits are tried this far around the miss, in cells. */
const AROUND = { across: 4, up: 5, between: 12 };
/** A figure is raised by at most this factor, and found to within 1 part in 2 ** `halvings`. */
const RAISE = { most: 2, halvings: 8 };
const REMOVABLE: readonly Thing['kind'][] = ['solid', 'hazard', 'door'];

function overlaps([x, y, width, height]: Box, [left, bottom, across, up]: Box): boolean {
  return x < left + across && left < x + width && y < bottom + up && bottom < y + height;
}

function without([x, y, width, height]: Box, [left, bottom]: Box): Box[] {
  const [low, high] = [Math.max(y, bottom), Math.min(y + height, bottom + 1)];
  const parts: Box[] = [
    [x, y, width, low - y],
    [x, high, width, y + height - high],
    [x, low, left - x, high - low],
    [left + 1, low, x + width - left - 1, high - low],
  ];
  return parts.filter(([, , across, up]) => across > 0.01 && up > 0.01);
}

/** The level with one cell made solid, or cleared of what blocks or kills. Things keep their indices. */
export function withTile(level: Level, cell: Cell, isSolid: boolean): Level {
  const hole = boxOfCell(level.grid, cell);
  if (isSolid) return { ...level, things: [...level.things, { kind: 'solid', box: hole }] };
  const rest: Thing[] = [];
  const things = level.things.map((thing): Thing => {
    if (!thing.box || thing.path || !REMOVABLE.includes(thing.kind) || !overlaps(thing.box, hole)) return thing;
    const [first, ...others] = without(thing.box, hole).map((box): Thing => ({ ...thing, polygon: undefined, box }));
    rest.push(...others);
    return first ?? { kind: thing.kind, box: hole, on: false };
  });
  return { ...level, things: [...things, ...rest] };
}

/** The cells round a miss, nearest first, each with the edit that it allows. */
function editsAround(
  { level, planning, profile }: CheckContext,
  { closest, at }: Miss,
): Extract<Fix, { cell: Cell }>[] {
  const { grid, start, things } = level;
  const [col, row] = cellAt(grid, closest[0], closest[1] + 0.05);
  const toward = (from: number, to: number) => from + Math.max(-AROUND.between, Math.min(AROUND.between, to - from));
  const [farCol, farRow] = [toward(col, at[0]), toward(row, at[1])];
  const body: Box = [start[0] - profile.body.width / 2, start[1], profile.body.width, profile.body.height];
  const edits: Extract<Fix, { cell: Cell }>[] = [];
  for (
    let r = Math.max(0, Math.min(row, farRow) - 2);
    r <= Math.min(grid.rows - 1, Math.max(row, farRow) + AROUND.up);
    r++
  ) {
    for (
      let c = Math.max(0, Math.min(col, farCol) - AROUND.across);
      c <= Math.min(grid.cols - 1, Math.max(col, farCol) + AROUND.across);
      c++
    ) {
      const box = boxOfCell(grid, [c, r]);
      const isEmpty = planning.tiles.getTile(c, r).kinds.length === 0 && !overlaps(body, box);
      const isBuried =
        planning.tiles.all('filled', c - 1, r, c + 1, r) && planning.tiles.all('filled', c, r - 1, c, r + 1);
      const blocks = (thing: Thing) =>
        thing.box &&
        REMOVABLE.includes(thing.kind) &&
        (isFixed(thing) || kindOf(thing).isLocked) &&
        overlaps(thing.box, box);
      if (isEmpty) edits.push({ change: 'add-tile', cell: [c, r] });
      else if (!isBuried && things.some(blocks)) edits.push({ change: 'remove-tile', cell: [c, r] });
    }
  }
  const distanceOf = ({ cell }: { cell: Cell }) =>
    Math.hypot(cell[0] - (col + farCol) / 2, cell[1] - Math.max(row, farRow) - 1);
  return edits.sort((one, other) => distanceOf(one) - distanceOf(other)).slice(0, MOST.edits);
}

/** Tries changes by checking again. A change that costs the level its goal is no fix. */
class Mender {
  searches = 0;

  constructor(
    private readonly checking: CheckContext,
    private readonly things: readonly number[],
  ) {}

  mends(level: Level, profile: Profile): boolean {
    const { checking, things } = this;
    const bound = computeBound(level, profile, { until: things });
    if (!things.some((thing) => bound.mayTouch(thing))) return false;
    this.searches++;
    const reaches = (wanted: readonly number[]) =>
      whatIf(checking, { level, profile, things: wanted, ticks: MOST.ticks }).verdict === 'reachable';
    return (
      reaches(things) && (!checking.goals.some((goal) => checking.reach.touches.has(goal)) || reaches(checking.goals))
    );
  }
}

function tileFix(checking: CheckContext, things: readonly number[], miss: Miss): Fix | undefined {
  const mender = new Mender(checking, things);
  return editsAround(checking, miss).find(
    ({ change, cell }) =>
      mender.searches < MOST.searches &&
      mender.mends(withTile(checking.level, cell, change === 'add-tile'), checking.profile),
  );
}

function figureFix(checking: CheckContext, things: readonly number[]): Fix | undefined {
  const { level, profile } = checking;
  const mender = new Mender(checking, things);
  let [fix, most]: [Fix | undefined, number] = [undefined, RAISE.most];
  for (const key of hasAbility(profile, 'jump') ? ['jump.speed', 'run.speed'] : ['run.speed']) {
    const from = valueAt(profile, key) as number;
    const raised = (factor: number) => Math.ceil(from * factor * 100) / 100;
    const mends = (factor: number) => mender.mends(level, withFigure(profile, key, raised(factor)));
    let [low, high] = [1, [1.1, 1.3, most].find((factor) => factor <= most && mends(factor))];
    if (high === undefined) continue;
    for (let halving = 0; halving < RAISE.halvings && raised(high) - raised(low) > 0.015; halving++) {
      const middle: number = (low + high) / 2;
      if (mends(middle)) high = middle;
      else low = middle;
    }
    [fix, most] = [{ change: 'set-figure', key, from, to: raised(high) }, high];
  }
  return fix;
}

/** One tile, and the least change to one figure, after which any of some things is reached. */
export function fixesFor(checking: CheckContext, things: readonly number[], miss: Miss): Fix[] {
  const fixes = [
    tileFix(checking, things, miss),
    miss.reason === 'out-of-reach' ? figureFix(checking, things) : undefined,
  ];
  return fixes.filter((fix) => fix !== undefined);
}

export function fixText(fix: Fix): string {
  if (fix.change === 'set-figure') return `raise ${fix.key} from ${Number(fix.from.toFixed(2))} to ${fix.to}`;
  return `${fix.change === 'add-tile' ? 'add a solid tile' : 'remove the tile'} at ${cellText(fix.cell)}`;
}
