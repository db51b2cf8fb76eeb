import { isPresent, type LevelState } from '../../level/level-state.js';
import { rangeOf } from '../../level/places.js';
import type { Terrain } from '../../planner/ground/terrain.js';
import type { Layer } from '../../planner/map/edge.js';
import type { Collider } from '../../sim/things/collider.js';

/** A `taboo` is whatever harms, moves or changes how a body moves. A sketch that touches one has failed. */
export const Role = { solid: 0, ledge: 1, ladder: 2, taboo: 3 } as const;

/** A part of the level, grown by half the body, so that only the body's middle need be tested. */
export interface Piece {
  readonly role: number;
  readonly minX: number;
  readonly maxX: number;
  readonly minY: number;
  readonly maxY: number;
  /** For anything that is no box. */
  readonly shape: Collider | undefined;
}

/** In tiles. A cell lists all that a body could meet within a tick of being in it. */
const CELL = 2;
const REACH = 1;
const BERTH = 0.06;
/** A body fits an opening of just its own size. */
export const SNUG = 0.012;

const courses = new WeakMap<Layer, Course>();

function roleOf({ role, kind, thing, moves }: Collider): number | undefined {
  const isOdd = thing.crumble || thing.hidden || thing.breaks || thing.signals || (thing.traction ?? 1) !== 1;
  const isDoor = thing.kind === 'teleporter' && thing.forced !== false;
  if (kind.harms || kind.isMedium || kind.bounces || kind.drifts || isOdd || isDoor) return Role.taboo;
  if (role === 'sensor' && !kind.isClimbed) return undefined;
  return moves ? Role.taboo : Role[role === 'sensor' ? 'ladder' : role];
}

/** What lies still in a level with some doors open, as one size of body meets it. Cells are listed on first use. */
export class Course {
  private readonly cells = new Map<number, Piece[]>();

  private constructor(
    private readonly terrain: Terrain,
    private readonly state: LevelState,
  ) {}

  static of(terrain: Terrain, layer: Layer): Course {
    const course = courses.get(layer) ?? new Course(terrain, layer.setting.level);
    courses.set(layer, course);
    return course;
  }

  static cellOf(x: number, y: number): number {
    return (Math.floor(y / CELL) * 40_009 + Math.floor(x / CELL)) | 0;
  }

  near(x: number, y: number): readonly Piece[] {
    const key = Course.cellOf(x, y);
    const pieces = this.cells.get(key) ?? this.list(Math.floor(x / CELL) * CELL, Math.floor(y / CELL) * CELL);
    this.cells.set(key, pieces);
    return pieces;
  }

  private list(left: number, bottom: number): Piece[] {
    const { geometry, profile, level } = this.terrain;
    const [across, up] = [profile.body.width / 2, profile.body.height / 2];
    const [wide, high] = [across + REACH, up + REACH];
    const pieces: Piece[] = [];
    for (const collider of geometry.search(left - wide, bottom - high, left + CELL + wide, bottom + CELL + high)) {
      const role = roleOf(collider);
      const { thing, thingIndex, minX, maxX, minY, maxY } = collider;
      if (role === undefined || !(thing.crumble || isPresent(this.state, thing, thingIndex, 0))) continue;
      const [x, y, width, height] = collider.moves ? rangeOf(level, thing) : [minX, minY, maxX - minX, maxY - minY];
      const more = role === Role.taboo ? BERTH : 0;
      pieces.push({
        role,
        minX: x - across - more,
        maxX: x + width + across + more,
        minY: y - up - more,
        maxY: y + height + up + more,
        shape: collider.isBox ? undefined : collider,
      });
    }
    return pieces;
  }
}
