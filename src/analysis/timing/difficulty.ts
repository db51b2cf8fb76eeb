import { movesOf } from '../../game/move-flags.js';
import type { Cell } from '../../level/level.js';
import { footholdNear, type Platform } from '../../planner/ground/foothold.js';
import type { Link } from '../../planner/map/reach.js';
import type { CheckContext } from '../check-context.js';
import type { Difficulty, Finding, TimedMove } from '../result.js';
import { capital, cellOfIndex, moveText, windowText } from '../words.js';
import { ForgivingRoute, type Timings } from './forgiving-route.js';
import { isCompound, needsTiming, Stopwatch } from './measure-way.js';
import { scoreOf } from './score.js';

/** In seconds: a window under `tight` is a finding, and one of `ample` is measured no further. */
const WINDOW = { tight: 0.1, ample: 0.2 };

/** A move is named by the nearest ends of its two platforms, which do not depend on how it happened to be recorded. */
function endsOf({ level }: CheckContext, { origin, destination, start }: Link): { from: Cell; to: Cell } {
  const nearest = (platform: Platform, x: number) =>
    (platform.kind === 'ladder' ? platform.footholds[0] : undefined) ?? footholdNear(platform, x);
  if (typeof destination === 'number') {
    const cell = cellOfIndex(level, destination);
    return { from: nearest(origin.platform, level.grid.x + cell[0] + 0.5).cell, to: cell };
  }
  const landing = nearest(
    destination.platform,
    nearest(origin.platform, nearest(destination.platform, start.state.x).x).x,
  );
  return { from: nearest(origin.platform, landing.x).cell, to: landing.cell };
}

export interface DifficultyOptions {
  /** Windows are measured at least this far, in ticks, and narrower moves are searched round. */
  readonly minWindow?: number;
  /** What is known already. It is added to. */
  readonly timings?: Timings;
}

/** The timing of the most forgiving route that can be found, in a level whose goal has been reached. */
export function judgeDifficulty(
  checking: CheckContext,
  { minWindow = 0, timings = new Map() }: DifficultyOptions = {},
) {
  const { planning, profile } = checking;
  const { geometry } = planning;
  const tight = geometry.ticksIn(WINDOW.tight);
  const widest = Math.max(minWindow, geometry.ticksIn(WINDOW.ample));
  const route = new ForgivingRoute(checking, new Stopwatch(checking, widest), Math.max(tight, minWindow), timings);
  const path = route.find();
  const ways = path.filter((way) => needsTiming(way) && route.windowOf(way) > 0);
  const moves = ways.map(
    (way): TimedMove => ({
      moves: movesOf(way.did),
      ...endsOf(checking, way),
      window: route.windowOf(way),
      ...(isCompound(way) && { rough: true }),
    }),
  );
  const [hardest] = moves.filter(({ window }) => window < widest).sort((one, other) => one.window - other.window);
  const difficulty: Difficulty = {
    ...scoreOf(checking, path, (way) => (needsTiming(way) ? route.windowOf(way) : 0), widest),
    moves,
    hardest,
    widest,
  };
  const findings = moves.flatMap((move, at): Finding[] => {
    if (move.window >= tight) return [];
    return [
      {
        kind: 'tight-jump',
        severity: move.rough ? 'info' : 'warning',
        cells: [move.from, move.to],
        message: `${capital(moveText(move))} must be begun within ${windowText(move.window, profile.tick)}, ${move.rough ? 'the way that we flew it; another way may be easier' : 'and no easier way was found'}.`,
        window: move.window,
        inputs: checking.routes.to((ways[at] as Link).end).inputs,
      },
    ];
  });
  return { difficulty, findings };
}
