import { bestGoalOf, type CheckResult, type Finding, type Verdict } from '../analysis/result.js';
import type { Cell, Point, TargetKind } from '../level/level.js';

/** One thing to draw over a level, as plain data that any renderer can take. Points are in world units. */
export type Overlay =
  | { readonly type: 'route'; readonly points: readonly Point[]; readonly moves: readonly string[] }
  | { readonly type: 'foothold'; readonly cell: Cell; readonly feet: Point; readonly verdict: Verdict }
  | { readonly type: 'target'; readonly cell: Cell; readonly kind: TargetKind; readonly verdict: Verdict }
  | {
      readonly type: 'finding';
      /** Its place in the list of findings, from 1. */
      readonly number: number;
      readonly cells: readonly Cell[];
      readonly severity: Finding['severity'];
      readonly message: string;
    };

/** No body moves this far in a tick, so the player was teleported. */
const TELEPORT_DISTANCE = 2.5;

export function unbrokenRuns(points: readonly Point[]): Point[][] {
  const runs: Point[][] = [];
  points.forEach((point, index) => {
    const last = points[index - 1];
    if (last && Math.hypot(point[0] - last[0], point[1] - last[1]) < TELEPORT_DISTANCE) runs.at(-1)?.push(point);
    else runs.push([point]);
  });
  return runs;
}

function routeOverlays(result: CheckResult, trace: readonly Point[]): Overlay[] {
  const steps = bestGoalOf(result)?.route.steps ?? [];
  // Each piece runs on to the next step's start, so that waits between steps leave no gap.
  return steps.flatMap((step, index) => {
    const points = trace.slice(index === 0 ? 0 : step.startTick, (steps[index + 1]?.startTick ?? trace.length) + 1);
    return unbrokenRuns(points).map((run) => ({ type: 'route', points: run, moves: step.moves }) as const);
  });
}

/** What to draw of a result, bottom first. `trace` is the body's centre at each tick of the best goal's route. */
export function overlaysOf(result: CheckResult, trace: readonly Point[] = []): Overlay[] {
  return [
    ...result.footholds.map(({ cell, feet, verdict }) => ({ type: 'foothold', cell, feet, verdict }) as const),
    ...routeOverlays(result, trace),
    ...result.targets.map(({ cell, kind, verdict }) => ({ type: 'target', cell, kind, verdict }) as const),
    ...result.findings.map(
      ({ cells, severity, message }, index) =>
        ({ type: 'finding', number: index + 1, cells, severity, message }) as const,
    ),
  ];
}

/** The place to look at for a finding. Where a target is cut off, that is the ledge that is missed. */
export function placeOf({ cells, shortfall }: Pick<Finding, 'cells' | 'shortfall'>): Cell | undefined {
  return shortfall?.at ?? cells[0];
}
