import type { Box, Point, Room } from '../../level/level.js';
import { boundsOf, cellAt } from '../../level/places.js';
import { isInRoom, roomAt } from '../../level/rooms.js';
import type { PlanningContext } from '../../planner/planning-context.js';

/** A way out of one room and into another: a door, or an opening in their border. Rooms are given by index. */
export interface Passage {
  readonly from: number;
  readonly to: number;
  /** The teleporter, for a door. */
  readonly thing?: number;
  /** What a body touches as it leaves. */
  readonly box: Box;
  /** A point within the room that it leaves. */
  readonly mouth: Point;
  /** Where the feet are once it is passed. An opening in a floor has that only if there is footing beside it. */
  readonly arrival?: Point;
}

/** In tiles: how far beyond a border a body has crossed it, and how far from a hole in the floor it may land. */
const BEYOND = 0.5;
const BESIDE = 3;

const middleOf = ([x, y, width, height]: Box): Point => [x + width / 2, y + height / 2];

function doorsOf({ level }: PlanningContext): Passage[] {
  return level.things.flatMap((each, thing) => {
    if (each.kind !== 'teleporter' || !each.to) return [];
    const box = boundsOf(each);
    const [x, y, width, height] = box;
    // A door at a room's edge may lie mostly outside it.
    const corners: Point[] = [middleOf(box), [x - 0.01, y], [x + width, y], [x, y + height], [x + width, y - 0.01]];
    const mouth = corners.find((point) => roomAt(level, point) >= 0) ?? middleOf(box);
    const [from, to] = [roomAt(level, mouth), roomAt(level, [each.to[0], each.to[1] + 0.01])];
    return from >= 0 && to >= 0 && from !== to ? { from, to, thing, box, mouth, arrival: each.to } : [];
  });
}

function openingsOf(planning: PlanningContext, from: number, to: number): Passage[] {
  const { level, tiles, profile } = planning;
  const [one, other] = [level.rooms?.[from], level.rooms?.[to]] as [Room, Room];
  const isOpen = (point: Point) => !tiles.any('filled', ...cellAt(level.grid, ...point));
  return ([0, 1] as const).flatMap((axis) => {
    const side = axis === 0 ? 1 : 0;
    const endOf = ({ box }: Room, of: 0 | 1) => box[of] + box[of === 0 ? 2 : 3];
    const way =
      Math.abs(endOf(one, axis) - other.box[axis]) < 1e-6
        ? 1
        : Math.abs(one.box[axis] - endOf(other, axis)) < 1e-6
          ? -1
          : 0;
    if (way === 0) return [];
    const border = way > 0 ? endOf(one, axis) : one.box[axis];
    const at = (beyond: number, along: number): Point =>
      axis === 0 ? [border + way * beyond, along] : [along, border + way * beyond];
    const runs: [first: number, end: number][] = [];
    for (
      let along = Math.max(one.box[side], other.box[side]);
      along + 0.5 < Math.min(endOf(one, side), endOf(other, side));
      along++
    ) {
      if (!isOpen(at(-0.5, along + 0.5)) || !isOpen(at(0.5, along + 0.5))) continue;
      const run = runs.at(-1);
      if (run?.[1] === along) run[1]++;
      else runs.push([along, along + 1]);
    }
    return runs.map(([first, end]): Passage => {
      const box = boundsOf({ polygon: [at(BEYOND, first), at(BEYOND + 0.25, end)] });
      const middle = Math.floor((end - first) / 2) + first + 0.5;
      if (axis === 0)
        return {
          from,
          to,
          box,
          mouth: at(-0.5, first + 0.5),
          arrival: at(Math.max(0.5, profile.body.width / 2), first),
        };
      const arrival =
        way < 0
          ? at(profile.body.height + 0.05, middle)
          : footingNear(planning, other, at(0, middle), (end - first) / 2);
      return { from, to, box, mouth: at(-0.5, middle), arrival };
    });
  });
}

function footingNear({ footholds }: PlanningContext, room: Room, [x, y]: Point, half: number): Point | undefined {
  const distanceTo = (feet: Point) => Math.hypot(Math.max(0, Math.abs(feet[0] - x) - half), feet[1] - y);
  return footholds
    .within(x - half - BESIDE, y, x + half + BESIDE, y + BESIDE)
    .flatMap((platform) => (platform.collider.isFixed ? platform.footholds.map((each): Point => [each.x, each.y]) : []))
    .filter((feet) => isInRoom(room, [feet[0], feet[1] + 0.01]) && distanceTo(feet) <= BESIDE)
    .sort((a, b) => distanceTo(a) - distanceTo(b))[0];
}

export function passagesOf(planning: PlanningContext): Passage[] {
  const indices = planning.level.rooms?.map((_, index) => index) ?? [];
  return [
    ...doorsOf(planning),
    ...indices.flatMap((from) => indices.flatMap((to) => (from === to ? [] : openingsOf(planning, from, to)))),
  ];
}
