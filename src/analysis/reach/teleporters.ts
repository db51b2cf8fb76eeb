import { computeBound } from '../../bound/bound.js';
import { type Level, type Point, type Thing, thingsOf } from '../../level/level.js';
import { cellAt } from '../../level/places.js';
import { findRoom } from '../../sim/life.js';
import type { CheckContext } from '../check-context.js';
import type { Finding } from '../result.js';
import { capital, cellOfIndex, cellText, thingText } from '../words.js';

/** Ground this near an exit, in tiles, is where it was most likely meant to be. */
const NEAR_EXIT = 4;

const exitOf = ({ things }: Level, index: number): Point => (things[index] as Thing).to as Point;

/** The teleporters that the player may enter, but that do nothing since the body does not fit at their exit. */
function blockedTeleporters(checking: CheckContext): number[] {
  const { planning, level, graph } = checking;
  return thingsOf(level, 'teleporter').filter((index) => {
    const to = exitOf(level, index);
    // Doors and switched things may be gone by the time that it is used.
    const isAlwaysBlocked =
      !graph.lookup.isOpen(to[0], to[1]) || !planning.changesWithin(to[0] - 2, to[1] - 1, to[0] + 2, to[1] + 3);
    planning.world.restore(graph.start.saved);
    return isAlwaysBlocked && !findRoom(planning.world.player, to) && checking.bound.mayTouch(index);
  });
}

function blockedText({ level }: CheckContext, index: number): string {
  const [x, y] = exitOf(level, index);
  return `${thingText(level, index)} leads into a wall at ${cellText(cellAt(level.grid, x, y + 0.05))}`;
}

export function blockedTeleporterFindings(checking: CheckContext): Finding[] {
  return blockedTeleporters(checking).map((index) => ({
    kind: 'blocked-teleporter',
    severity: 'warning',
    cells: [cellOfIndex(checking.level, index)],
    message: `${capital(blockedText(checking, index))}, so it does nothing. Move its exit to where the body fits.`,
  }));
}

/** The words for a blocked teleporter from near whose exit any of some things may be reached. */
export function blockedWayTo(checking: CheckContext, things: readonly number[]): string | undefined {
  const { level, profile, planning } = checking;
  const culprit = blockedTeleporters(checking).find((index) => {
    const [x, y] = exitOf(level, index);
    const near = planning.footholds.lasting.filter(
      (one) => Math.abs(one.x - x) <= NEAR_EXIT && Math.abs(one.y - y) <= 2 * NEAR_EXIT,
    );
    const bound = computeBound(level, profile, { from: near.map((one): Point => [one.x, one.y]), until: things });
    return near.length > 0 && things.some((thing) => bound.mayTouch(thing));
  });
  return culprit === undefined ? undefined : blockedText(checking, culprit);
}
