import { counted, figure, listed, quote } from '../../formats/wording.js';
import { type Point, TARGET_KINDS, type TargetKind, type Thing, thingsOf } from '../../level/level.js';
import { boxOfCell, cellAt } from '../../level/places.js';
import type { Node } from '../../planner/search/node.js';
import type { CheckContext } from '../check-context.js';
import type { Finding, TargetResult } from '../result.js';
import { scriptedText } from '../scripted.js';
import { byCell, capital, cellOfIndex, cellText, joined, thingText } from '../words.js';
import { type Cause, causesOf, type Missed } from './causes.js';
import { fixesFor, fixText } from './fixes.js';
import { type Miss, Misses } from './misses.js';
import { shortfallText } from './shortfall-text.js';
import { blockedWayTo } from './teleporters.js';

/** Whose miss is the one to explain, where several kinds share a cause. */
const BY_WEIGHT: readonly TargetKind[] = [
  ...new Set(['goal', 'key', 'pickup', 'checkpoint', ...TARGET_KINDS] as const),
];
const MOST_FIXED = 6;
/** A goal this near to one that is reached is another part of it, such as the top of a flagpole. */
const SAME_GOAL = 12;

export interface ReachOptions {
  readonly fixes: boolean;
  /** The map's objects that were given no role. */
  readonly objects: readonly string[];
}

function nodeNearest({ reach }: CheckContext, [x, y]: Point): Node | undefined {
  let [nearest, least]: [Node | undefined, number] = [undefined, Infinity];
  for (const node of reach.firstAt) {
    const distance = node?.foothold ? Math.hypot(node.foothold.x - x, node.foothold.y - y) : Infinity;
    if (distance < least) [nearest, least] = [node, distance];
  }
  return nearest;
}

/** The door that the player gets as far as, and why it stays shut; else the switch that is out of reach. */
function lockText({ level, bound }: CheckContext, { closest }: Miss): string {
  const lockOf = (index: number) => (level.things[index] as Thing).lock;
  const keysOf = (door: number) => thingsOf(level, 'key').filter((key) => lockOf(key) === lockOf(door));
  const [col, row] = cellAt(level.grid, ...closest);
  const distanceTo = (index: number) =>
    Math.hypot(cellOfIndex(level, index)[0] - col, cellOfIndex(level, index)[1] - row);
  const [door] = thingsOf(level, 'door')
    .filter((index) => bound.mayTouch(index) && !keysOf(index).some((key) => bound.mayTouch(key)))
    .sort((one, other) => distanceTo(one) - distanceTo(other));
  if (door !== undefined) {
    const [key] = keysOf(door);
    const lock = lockOf(door) ? ` for ${quote(lockOf(door) as string)}` : '';
    const why = key === undefined ? `the level has no key${lock}` : `${thingText(level, key)} cannot be reached`;
    return `${thingText(level, door)} stays shut, since ${why}`;
  }
  const lever = thingsOf(level, 'switch').find((index) => !bound.mayTouch(index));
  return lever === undefined
    ? 'the way stays shut'
    : `the way stays shut, since ${thingText(level, lever)} cannot be reached`;
}

function missText(checking: CheckContext, miss: Miss, isMany: boolean): string {
  const { grid } = checking.level;
  const nearest = cellText(cellAt(grid, miss.closest[0], Math.max(grid.y, miss.closest[1]) + 0.05));
  if (miss.reason === 'walled-in')
    return `${isMany ? 'they are' : 'it is'} walled in, with no open space that leads there`;
  if (miss.reason === 'locked') return lockText(checking, miss);
  if (miss.of === 'hidden')
    return `terrain lies between ${isMany ? 'them' : 'it'} and ${nearest}, the nearest that the player gets`;
  const what =
    miss.of === 'ledge' ? `the ledge at ${cellText(miss.at)}` : isMany ? `the nearest, at ${cellText(miss.at)},` : 'it';
  const more = miss.isOneOfMany ? ', and more is in the way beyond it' : '';
  return `${what} is ${shortfallText(miss)}${more}. The player gets no nearer than ${nearest}`;
}

function subjectOf(kind: TargetKind, count: number): string {
  if (kind === 'goal') return 'the goal';
  return count > 1 ? `these ${counted(count, kind)}` : `this ${kind}`;
}

const LOOSENESS = {
  'no-rule': ' It has a mechanic with which nothing can be ruled out.',
  rope: ' With a rope, only what is walled in can be ruled out.',
  budget: ' The level is too large to rule out more than what is walled in.',
};

function unknownText(
  { level, bound, effort }: CheckContext,
  subject: string,
  spent: number,
  nearest: Node | undefined,
): string {
  const scripted = scriptedText(level);
  const why = bound.looseness ? LOOSENESS[bound.looseness] : '';
  const reached = nearest?.foothold ? ` The nearest foothold reached is ${cellText(nearest.foothold.cell)}.` : '';
  const advice =
    effort === 'deep' ? 'Try it by hand in foothold view, or check from nearer with --start.' : 'Try --effort deep.';
  return `No route to ${subject} was found in ${figure(spent)} simulated ticks, and none is ruled out.${reached}${scripted ? ` ${scripted}` : `${why} ${advice}`}`;
}

function byKind(targets: readonly Missed[]): Missed[][] {
  return BY_WEIGHT.map((kind) => targets.filter((target) => target.kind === kind)).filter((group) => group.length > 0);
}

function weightOf({ targets }: Cause): number {
  return targets.reduce((least, { kind }) => Math.min(least, BY_WEIGHT.indexOf(kind)), Infinity);
}

class ReachFindings {
  private readonly misses: Misses;
  private fixed = 0;
  private hasNamedObjects = false;

  constructor(
    private readonly checking: CheckContext,
    private readonly isWon: boolean,
    private readonly options: ReachOptions,
  ) {
    this.misses = new Misses(checking);
  }

  /** Causes that lie apart are one after all if the same ledge is the way to each. */
  all(causes: readonly Cause[]): Finding[] {
    const merged = new Map<unknown, { targets: Missed[]; miss: Miss | undefined }>();
    for (const cause of causes) {
      const miss = this.misses.of(cause, BY_WEIGHT[weightOf(cause)] as TargetKind);
      const key = miss?.of === 'ledge' ? miss.closest : cause;
      merged.set(key, { targets: [...(merged.get(key)?.targets ?? []), ...cause.targets], miss });
    }
    return [...merged.values()].flatMap(({ targets, miss }) => this.of(targets, miss));
  }

  /** The weightiest kind gets the explanation, and the others point to it. */
  private of(targets: readonly Missed[], miss: Miss | undefined): Finding[] {
    const groups = byKind(targets);
    const [lead, ...others] = groups as [Missed[], ...Missed[][]];
    const first = lead[0] as Missed;
    const along = (group: Missed[]): Finding => {
      const { kind, verdict } = group[0] as Missed;
      const state = verdict === 'unknown' ? 'not reached either' : 'cut off too';
      const message = `${capital(subjectOf(kind, group.length))} ${group.length > 1 ? 'are' : 'is'} ${state}, along with the ${first.kind} at ${cellText(first.cell)}.`;
      return {
        kind: `${verdict}-${kind}`,
        severity: 'info',
        cells: group.map(({ cell }) => cell).sort(byCell),
        message,
      };
    };
    return [this.explained(lead, miss), ...others.map(along)];
  }

  private explained(group: readonly Missed[], miss: Miss | undefined): Finding {
    const { checking, options } = this;
    const first = group[0] as Missed;
    const { kind, verdict } = first;
    const subject = kind === 'goal' && this.isWon ? 'this goal' : subjectOf(kind, group.length);
    const [x, y] = boxOfCell(checking.level.grid, first.cell);
    const node = nodeNearest(checking, miss?.closest ?? [x + 0.5, y]);
    const things = group.map(({ thing }) => thing);
    const blocked = miss && blockedWayTo(checking, things);
    const fixes = miss && options.fixes && this.fixed++ < MOST_FIXED ? fixesFor(checking, things, miss) : undefined;
    const sentences = [
      first.verdict === 'unknown'
        ? unknownText(checking, subject, first.spent, node)
        : `${capital(subject)} cannot be reached: ${blocked ?? missText(checking, miss as Miss, kind !== 'goal' && group.length > 1)}.`,
      ...(fixes?.length ? [`Checked fix: ${joined(fixes.map(fixText), 'or')}.`] : []),
      ...(fixes?.length === 0 ? ['No fix by one tile or one figure was found.'] : []),
      ...this.objectsText(),
    ];
    const { of: _of, isOneOfMany: _isOneOfMany, ...shortfall } = miss ?? {};
    return {
      kind: `${verdict}-${kind}`,
      severity: kind === 'goal' && !this.isWon ? 'error' : verdict === 'unknown' ? 'info' : 'warning',
      cells: group.map(({ cell }) => cell).sort(byCell),
      message: sentences.join(' '),
      ...(node?.parent && { inputs: checking.routes.to(node).inputs }),
      ...(miss && { proved: true }),
      ...(miss && !blocked && { shortfall: shortfall as Finding['shortfall'] }),
      ...(fixes && { fixes }),
      ...(options.objects.length > 0 && { objects: options.objects }),
    };
  }

  private objectsText(): string[] {
    const { objects } = this.options;
    if (objects.length === 0 || this.hasNamedObjects) return [];
    this.hasNamedObjects = true;
    return [
      `One of the objects with no role may be the way in: ${listed(objects, 4)}. Give it one in the legend, or declare a link in the config.`,
    ];
  }
}

/** One finding for each cause that keeps the player from targets, the goal's first. */
export function reachFindings(
  checking: CheckContext,
  targets: readonly TargetResult[],
  options: ReachOptions,
): Finding[] {
  const won = targets.filter(({ kind, verdict }) => kind === 'goal' && verdict === 'reachable');
  const isPartOfWon = ({ kind, cell }: TargetResult) =>
    kind === 'goal' &&
    won.some((goal) => Math.abs(goal.cell[0] - cell[0]) <= 1 && Math.abs(goal.cell[1] - cell[1]) <= SAME_GOAL);
  const missed = targets.filter((target): target is Missed => target.verdict !== 'reachable' && !isPartOfWon(target));
  if (missed.length === 0) return [];
  const causes = causesOf(checking, missed).sort((one, other) => weightOf(one) - weightOf(other));
  return new ReachFindings(checking, won.length > 0, options).all(causes);
}
