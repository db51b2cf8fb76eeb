import { buttonToward } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import { pressing } from '../../game/pilot.js';
import { simulate } from '../../game/simulate.js';
import type { Cell } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { Link } from '../../planner/map/reach.js';
import { cellOfFeet } from '../../planner/route.js';
import type { Node } from '../../planner/search/node.js';
import { SCORE } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';
import type { DifficultyScore } from '../result.js';

const rounded = (figure: number) => Math.round(figure * 1e4) / 1e4;

/** The chance that a normal error falls outside a window, by the logistic curve that is nearest to the normal one. */
const chanceOfMiss = (seconds: number) => 2 / (1 + Math.exp((1.702 * seconds) / 2 / SCORE.timingError));

/** Whether it harms the player to keep on in a direction for so many ticks, and then to drop wherever that has led. */
function harms(checking: CheckContext, { saved }: Node, direction: number, ticks: number): boolean {
  let hasFlown = false;
  const pilot = pressing(({ supported }: Observation, tick) => {
    hasFlown ||= !supported;
    if (supported && (hasFlown || tick >= ticks)) return undefined;
    return tick < ticks ? buttonToward(direction) : 0;
  });
  const outcome = simulate(checking.planning.world, { from: saved, pilot, limit: ticks + 120 });
  checking.spent += outcome.ticks;
  return outcome.end === 'died' || outcome.end === 'hurt';
}

/** A window at the limit of measuring is taken to be as much wider as the jump has reach to spare. */
function secondsOf(
  { planning, profile }: CheckContext,
  { origin, destination }: Link,
  window: number,
  widest: number,
): number {
  if (window < widest) return window * profile.tick;
  if (typeof destination === 'number') return 2 * widest * profile.tick;
  const [from, to] = [origin.platform, destination.platform];
  const gap = Math.max(0, to.minX - from.maxX, from.minX - to.maxX);
  const room = Math.min(
    planning.arcs.range.across - gap,
    to.maxX - to.minX + SCORE.steering * planning.arcs.range.across,
  );
  return Math.max(window * profile.tick, room / profile.run.speed);
}

/** How hard a route is. `windowOf` is 0 for a way that needs no timing. */
export function scoreOf(
  checking: CheckContext,
  path: readonly Link[],
  windowOf: (way: Link) => number,
  widest: number,
): DifficultyScore {
  const { level, profile, planning } = checking;
  const unmet = new Set(level.things.filter(({ kind, creature }) => kind === 'enemy' || creature).map(sweptBoundsOf));
  const parts = { windows: 0, misses: 0, enemies: 0, length: 0 };
  const curve: { cell: Cell; seconds: number; score: number }[] = [];
  let [seconds, before] = [0, path[0]?.origin.node.state];
  for (const way of path) {
    const [start, end] = [way.start.state, way.end.state];
    const took = (end.tick - start.tick) * profile.tick + Math.abs(start.x - (before ?? start).x) / profile.run.speed;
    const window = windowOf(way);
    const miss = window > 0 ? chanceOfMiss(secondsOf(checking, way, window, widest)) : 0;
    const direction = Math.sign(end.x - start.x);
    const isShortFatal = miss > 0 && harms(checking, way.start, direction, Math.ceil((end.tick - start.tick) / 2));
    const isLongFatal = miss > 0 && harms(checking, way.end, direction, planning.geometry.ticksIn(SCORE.overrun));
    const [xs, ys] = [
      [before?.x ?? start.x, start.x, end.x],
      [start.y, end.y],
    ];
    const met = [...unmet].filter(
      ([x, y, width, height]) =>
        x < Math.max(...xs) + 1 &&
        x + width > Math.min(...xs) - 1 &&
        y < Math.max(...ys) + 1 &&
        y + height > Math.min(...ys) - 2,
    );
    for (const enemy of met) unmet.delete(enemy);
    parts.windows += SCORE.retry * miss;
    parts.misses += SCORE.harm * miss * (Number(isShortFatal) + Number(isLongFatal));
    parts.enemies += SCORE.enemy * met.length;
    parts.length += SCORE.second * took;
    [seconds, before] = [seconds + took, end];
    const score = rounded(parts.windows + parts.misses + parts.enemies + parts.length);
    const cell = cellOfFeet(planning, end);
    curve.push({ cell, seconds: Math.round(100 * seconds) / 100, score });
  }
  const { windows, misses, enemies, length } = parts;
  return {
    score: curve.at(-1)?.score ?? 0,
    parts: { windows: rounded(windows), misses: rounded(misses), enemies: rounded(enemies), length: rounded(length) },
    curve,
  };
}
