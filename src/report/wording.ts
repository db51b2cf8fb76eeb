import { bestGoalOf, type CheckResult, type TargetResult } from '../analysis/result.js';
import type { Doubts } from '../formats/open/doubts.js';
import { counted, listed } from '../formats/wording.js';
import { type Cell, type Level, type Point, TARGET_KINDS } from '../level/level.js';
import { cellInRoom } from '../level/rooms.js';
import type { Route } from '../planner/route.js';
import type { Profile } from '../sim/profile/profile.js';
import type { Reach } from '../sim/reach.js';

/** Joins items into lines no wider than `columns`, never splitting one. */
export function wrapItems(items: readonly string[], columns: number, separator = ' '): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + separator.length + item.length <= columns)
      lines[lines.length - 1] = last + separator + item;
    else lines.push(item);
  }
  return lines;
}

/** The top left corner of a cell in the editor's pixels, for levels that came from one. */
export function pixelsOf(level: Level, cell: Cell): Point | undefined {
  const { pixels } = level;
  const within = cellInRoom(level, cell);
  const [[col, row], origin] = within ? [within.cell, within.room.origin] : [cell, pixels?.origin];
  return pixels && origin && [origin[0] + col * pixels.tile[0], origin[1] + row * pixels.tile[1]];
}

export function placeText(level: Level, cell: Cell): string {
  const pixels = pixelsOf(level, cell);
  const within = cellInRoom(level, cell);
  const room = within ? `${within.room.name} [${within.cell.join(', ')}], ` : '';
  return `[${cell.join(', ')}]${pixels ? ` (${room}${pixels.join(', ')} px)` : ''}`;
}

export function placesText(level: Level, cells: readonly Cell[], most: number): string {
  const named = cells.slice(0, most).map((cell) => placeText(level, cell));
  return named.join(', ') + (cells.length > most ? ` and ${cells.length - most} more` : '');
}

export function durationText(ticks: number, profile: Profile): string {
  return `${(ticks * profile.tick).toFixed(2)} s (${counted(ticks, 'tick')})`;
}

/** A route's moves in order, with a move that is made several times running listed once if it is unbroken. */
export function movesOf(route: Route): string[] {
  const moves = route.steps.flatMap((step) => step.moves);
  return moves.filter((move, index) => move !== moves[index - 1] || (move !== 'walk' && move !== 'climb'));
}

export function harmText({ hurt, deaths }: Route): string {
  return deaths ? ', after a death' : hurt ? ', hurt' : '';
}

/** The answer in one sentence. */
export function answerText(result: CheckResult): string {
  const goals = result.targets.filter((target) => target.kind === 'goal');
  const best = bestGoalOf(result);
  if (best) {
    const [place, time] = [placeText(result.level, best.cell), durationText(best.route.ticks, result.profile)];
    return `The goal at ${place} is reached in ${time}${best.route.deaths ? ', but only after a death' : best.route.hurt ? ', but not unhurt' : ''}.`;
  }
  if (result.verdict === 'no-goal') {
    if (result.level.goal === 'none') return 'The level is meant to have no goal.';
    return `The level has no goal.${result.findings.length > 0 ? '' : ' Name one with --goal COL,ROW, left, right or top.'}`;
  }
  const which = goals[0] && goals.length === 1 ? `the goal at ${placeText(result.level, goals[0].cell)}` : 'any goal';
  const advice = result.findings.length === 0 ? ' Run foothold check to see why.' : '';
  const spent = goals.find((goal) => goal.verdict === 'unknown')?.spent ?? result.spent.ticks;
  return result.verdict === 'unreachable'
    ? `No inputs can reach ${which}.${advice}`
    : `No route to ${which} was found in ${counted(spent, result.provedIn ? 'tick' : 'simulated tick')}, and none is ruled out.`;
}

/** A few words that stand in for "unreachable", where the proof may not be about the user's game. */
export function hedgeOf({ verdict }: Pick<CheckResult, 'verdict'>, doubts: Doubts | undefined): string | undefined {
  if (verdict !== 'unreachable' || !doubts) return undefined;
  return doubts.omissions.length > 0
    ? 'not as read'
    : doubts.isDefaultPlayer
      ? 'not with the default player'
      : undefined;
}

/** The answer, with what it rests on that the user never said. */
export function headlineText(result: CheckResult, doubts: Doubts | undefined): string {
  if (!doubts || !hedgeOf(result, doubts)) return answerText(result);
  const { omissions, isDefaultPlayer } = doubts;
  return [
    answerText(result),
    ...(omissions.length > 0
      ? [`That is the level as read, and the game may have a way by ${listed(omissions, 3)}.`]
      : []),
    ...(isDefaultPlayer ? ['Not with the default player, that is: describe yours in a profile.'] : []),
  ].join(' ');
}

/** The profile's name, the height of its jump and the widest gap that it spans, in tiles. */
export function playerText(profile: Profile, reach: Reach): string {
  const name = profile.without.length > 0 ? `${profile.name} without ${profile.without.join(', ')}` : profile.name;
  // Rounded down, since a jump of 2.96 does not clear a wall of 3.
  const tenths = (tiles: number) => (Math.floor(tiles * 10 + 1e-6) / 10).toFixed(1);
  const jump = reach.height < 0.05 ? 'cannot jump' : `jumps ${tenths(reach.height)} high, ${tenths(reach.gap)} far`;
  return `${name}: ${jump}`;
}

export function countReachable(places: readonly Pick<TargetResult, 'verdict'>[]): number {
  return places.filter((place) => place.verdict === 'reachable').length;
}

/** Such as "3 of 5 collectibles, 55 of 61 footholds". */
export function coverageText({ targets, footholds }: CheckResult): string {
  const groups = TARGET_KINDS.map((kind) => ({ noun: kind, places: targets.filter((target) => target.kind === kind) }));
  return [...groups, { noun: 'foothold', places: footholds }]
    .filter(({ places }) => places.length > 0)
    .map(({ noun, places }) => `${countReachable(places)} of ${counted(places.length, noun)}`)
    .join(', ');
}
