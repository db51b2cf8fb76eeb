import { buttonToward } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import { pressing } from '../../game/pilot.js';
import { simulate } from '../../game/simulate.js';
import type { Cell } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { Platform } from '../../planner/ground/foothold.js';
import type { Link } from '../../planner/map/reach.js';
import { cellOfFeet } from '../../planner/route.js';
import type { Node } from '../../planner/search/node.js';
import { topSpeed } from '../../sim/abilities/run.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { SCORE } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';
import type { DifficultyScore } from '../result.js';

const NEGLIGIBLE = 0.005;

const rounded = (figure: number) => Math.round(figure * 1e4) / 1e4;

/** The chance that a normal error falls outside a window, by the logistic curve that is nearest to the normal one. */
const chanceOfMiss = (seconds: number, error: number) => 2 / (1 + Math.exp((1.702 * seconds) / 2 / error));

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

/** How far a running jump gets by the time that it falls past a height: by itself, or with the `extras` in the air. */
function reachOf(
  { planning, profile }: CheckContext,
  { abilities }: Observation,
  rise: number,
  extras: boolean,
): number {
  const sprinting = (abilities & Can.sprint) !== 0;
  const arcs = planning.arcs.from({
    vy: profile.jump.speed + profile.jump.runBonus,
    held: true,
    sprinting,
    airJumps: extras && abilities & Can.airJump ? Math.max(1, profile.jump.airJumps) : 0,
    canDash: extras && (abilities & Can.dash) !== 0,
    canGlide: extras && (abilities & Can.glide) !== 0,
  });
  const speed = topSpeed(profile, true, sprinting);
  return Math.max(...arcs.map((arc) => arc.distanceAt(arc.ticksToLand(rise - 0.02), speed)));
}

/** What one timed move adds. A window at the limit of measuring is as much wider as the jump has reach to spare. */
function riskOf(
  checking: CheckContext,
  way: Link,
  window: number,
  widest: number,
): { windows: number; misses: number } {
  const { planning, profile } = checking;
  const [start, end, from] = [way.start.state, way.end.state, way.origin.platform];
  const to = typeof way.destination === 'number' ? undefined : way.destination.platform;
  const speed = topSpeed(profile, true, (start.abilities & Can.sprint) !== 0);
  const gap = to ? Math.max(0, to.minX - from.maxX, from.minX - to.maxX) : 0;
  const [plain, most] = [false, true].map((extras) => reachOf(checking, start, end.y - start.y, extras)) as [
    number,
    number,
  ];
  const needsMore = gap > plain - SCORE.spare && most > plain;
  const spare = window < widest ? 0 : ((needsMore ? most : plain) - gap) / speed;
  const takeOff = chanceOfMiss(Math.max(window * profile.tick, spare), SCORE.takeOffError);
  const chanceOn = (ledge?: Platform) =>
    ledge ? chanceOfMiss((ledge.maxX - ledge.minX) / speed, SCORE.landingError) : 0;
  const direction = Math.sign(end.x - start.x);
  const isShortFatal = harms(checking, way.start, direction, Math.ceil((end.tick - start.tick) / 2));
  const isLongFatal =
    chanceOn(to) > NEGLIGIBLE && harms(checking, way.end, direction, planning.geometry.ticksIn(SCORE.overrun));
  const short = SCORE.short * takeOff + SCORE.cramped * chanceOn(from) + (needsMore ? SCORE.secondPress : 0);
  return {
    windows: SCORE.takeOff * takeOff + SCORE.landing * chanceOn(to),
    misses: (isShortFatal ? short : 0) + (isLongFatal ? SCORE.long * chanceOn(to) : 0),
  };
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
    const risk = window > 0 ? riskOf(checking, way, window, widest) : { windows: 0, misses: 0 };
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
    parts.windows += risk.windows;
    parts.misses += risk.misses;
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
