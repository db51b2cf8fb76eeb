import type { Box, Thing } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import { endOf, type Platform } from '../../planner/ground/foothold.js';
import type { CheckContext } from '../check-context.js';
import { clustersOf } from '../clusters.js';
import type { TargetResult } from '../result.js';

/** What is this near above a floor belongs to it. */
const ROOM = 3;

export type Missed = Exclude<TargetResult, { verdict: 'reachable' }>;

/** Targets that one thing keeps the player from. */
export interface Cause {
  readonly targets: readonly Missed[];
  /** The platforms that are missed with them. */
  readonly platforms: readonly Platform[];
}

function boxOfPlatform(platform: Platform): Box {
  const [first, last] = [endOf(platform, -1).y, endOf(platform, 1).y];
  if (platform.collider.moves) return sweptBoundsOf(platform.collider.thing);
  return [platform.minX, Math.min(first, last), platform.maxX - platform.minX, Math.abs(last - first)];
}

function reasonOf(target: Missed): string {
  return target.verdict === 'unknown' ? 'unknown' : target.shortfall.reason;
}

/** Targets go together if they are missed for the same reason, and jumps between missed platforms would link them. */
export function causesOf(checking: CheckContext, missed: readonly Missed[]): Cause[] {
  const { planning, reach, level } = checking;
  const { across, up } = planning.arcs.range;
  const lasting = new Set(planning.footholds.lasting.map(({ platform }) => platform));
  const platforms = [...lasting].filter((platform) => reach.placesOn(platform).length === 0);
  const boxOf = (item: Missed | Platform) =>
    'thing' in item ? sweptBoundsOf(level.things[item.thing] as Thing) : boxOfPlatform(item);
  return [...new Set(missed.map(reasonOf))].flatMap((reason) => {
    const targets = missed.filter((target) => reasonOf(target) === reason);
    const [wide, high] = reason === 'walled-in' ? [1, ROOM] : [Math.max(ROOM, across), Math.max(ROOM, up)];
    const clusters = clustersOf<Missed | Platform>([...targets, ...platforms], boxOf, wide, high);
    return clusters
      .map((items) => ({
        targets: items.filter((item) => 'thing' in item),
        platforms: items.filter((item): item is Platform => !('thing' in item)),
      }))
      .filter((cause) => cause.targets.length > 0);
  });
}
