import { type HeldInput, ticksOf } from '../../game/input.js';
import { InputError } from '../../level/input-error.js';
import type { Cell, Level, Point, Thing } from '../../level/level.js';
import { cellOfThing } from '../../level/places.js';
import { budgetOf, type Effort, runWithin } from '../../planner/effort.js';
import { PlanningContext } from '../../planner/planning-context.js';
import { routeTo } from '../../planner/route.js';
import { Search } from '../../planner/search/search.js';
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
  const planning = new PlanningContext(level, profile);
  const place = placeAt(planning, to);
  if (place === undefined) throw new InputError('There is nowhere to stand near there.');
  const cell = typeof place === 'number' ? cellOfThing(level.grid, level.things[place] as Thing) : place.cell;
  for (const before of after.length > 0 ? [after, []] : [after]) {
    const { world } = planning;
    world.onEvent = world.onTarget = undefined;
    world.restore(planning.start);
    for (const input of before) for (let tick = 0; tick < input.ticks; tick++) world.step(input);
    const search = new Search(planning, objectiveOf(place), { from: world.snapshot() });
    runWithin(search, budgetOf(planning, before.length > 0 ? 'quick' : effort));
    if (!search.goals.found) continue;
    yield { cell, inputs: [...before, ...routeTo(planning, search.goals.found).inputs], from: ticksOf(before) };
    return;
  }
  yield { cell, from: 0 };
}
