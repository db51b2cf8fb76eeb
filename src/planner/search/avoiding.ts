import type { Observation } from '../../game/observation.js';
import type { Box } from '../../level/level.js';
import type { PlanningContext } from '../planning-context.js';
import type { SearchRequest } from './search.js';
/** A search's cost function that forbids touching any of some boxes. */
export function avoiding({ compiled: { hull } }: PlanningContext, boxes: readonly Box[]): SearchRequest['costOf'] {
  const isIn = ({ x, y }: Observation, [left, bottom, width, height]: Box) =>
    Math.abs(x - left - width / 2) <= width / 2 + hull.maxX + 0.02 &&
    Math.abs(y - bottom - height / 2) <= height / 2 + hull.maxY + 0.02;
  return boxes.length > 0 ? (state) => (boxes.some((box) => isIn(state, box)) ? Infinity : 0) : undefined;
}
