import { type HeldInput, ticksOf } from '../../game/input.js';
import { playback } from '../../game/pilot.js';
import { InputError } from '../../level/input-error.js';
import type { Cell, Level, Point, Thing } from '../../level/level.js';
import { cellOfThing } from '../../level/places.js';
import { budgetOf, type Effort } from '../../planner/effort.js';
import { PlanMap } from '../../planner/map/plan-map.js';
import { routeTo } from '../../planner/route.js';
import type { Profile } from '../../sim/profile/profile.js';
import { objectiveOf, placeAt } from './places.js';

export interface Errand {
  readonly level: Level;
  readonly profile: Profile;
  readonly effort: Effort;
  readonly to: Point;
  /** What the bot has done so far. */
  readonly after: readonly HeldInput[];
}

/** `inputs` lead from the start, and the new ones begin at `from`. They are absent if no route was found. */
export interface Sent {
  readonly cell: Cell;
  readonly inputs?: readonly HeldInput[];
  readonly from: number;
}

/** A route to a place from where the bot is, or if none is soon found, from the start. */
export function* send({ level, profile, effort, to, after }: Errand): Generator<Sent> {
  const { graph } = new PlanMap(level, profile);
  const { planning } = graph;
  const place = placeAt(planning, to);
  if (place === undefined) throw new InputError('There is nowhere to stand near there.');
  const cell = typeof place === 'number' ? cellOfThing(level.grid, level.things[place] as Thing) : place.cell;
  for (const before of after.length > 0 ? [after, []] : [after]) {
    const from = graph.play(graph.start, playback(before), undefined, Infinity) ?? graph.start;
    const found = graph.findPath({
      ...objectiveOf(place),
      from,
      budget: budgetOf(planning, before.length > 0 ? 'quick' : effort),
    });
    if (!found) continue;
    yield { cell, inputs: [...before, ...routeTo(planning, found, from).inputs], from: ticksOf(before) };
    return;
  }
  yield { cell, from: 0 };
}
