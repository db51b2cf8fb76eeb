import type { Steps } from '../../game/steps.js';
import { beltOf, isFixed, type Kind, kindOf, mayVanish } from '../../level/kinds.js';
import { type Box, isMoving, type Level, type Point, type Thing } from '../../level/level.js';
import { topSpeedOf } from '../../level/path.js';
import { boundsOf, outlineOf } from '../../level/places.js';
import { Convex, convexParts } from '../geometry/convex.js';
import { lengthOf } from '../geometry/trig.js';

type ColliderRole = Kind['body'];

/** Farther than any body gets, and near enough to keep planck precise. */
const ENDLESS = 10_000;
const EDGE_THICKNESS = 8;
/** An enemy's damage sensor ends this far under its top, so that standing on it is safe. */
const ENEMY_CROWN = 0.1;

export const DEFAULT_FRICTION = 0.2;

/** A head this near an underside has hit it. */
export const BUMP_REACH = 0.03;
/** What is struck may lie this far above the underside of its block. */
const DEEPEST_IN_BLOCK = 0.75;

/** One convex part of a thing, where it is at the tick that it was last posed for. */
export class Collider extends Convex {
  /** Its thing's row of the table, kept at hand for the hot loops. */
  readonly kind: Kind;
  readonly isFixed: boolean;
  readonly moves: boolean;
  /** Whether it moves, and nothing in play can stop it or take it away. */
  readonly alwaysMoves: boolean;
  /** No part of it moves faster than this. */
  readonly topSpeed: number;
  /** Its thing's traits that every tick on the ground reads. Things come in many shapes, which are slow to read. */
  readonly belt: number;
  readonly traction: number;
  readonly friction: number;
  /** What it turns about, before any move. */
  readonly pivot: Point;
  /** The tick of its own clock that its corners are for. */
  clock = 0;
  /** Whether it was switched off when it was posed. */
  isHalted = false;
  shiftX = 0;
  shiftY = 0;
  sin = 0;
  cos = 1;
  /** Over the coming tick, in tiles and radians a second. */
  vx = 0;
  vy = 0;
  spin = 0;

  constructor(
    readonly id: number,
    /** -1 for an edge of the level. */
    readonly thingIndex: number,
    readonly thing: Thing,
    readonly role: ColliderRole,
    readonly restCorners: readonly Point[],
  ) {
    super(restCorners);
    this.kind = kindOf(thing);
    this.isFixed = isFixed(thing);
    this.moves = isMoving(thing);
    this.alwaysMoves = this.moves && !thing.pushable && !thing.toggledBy && thing.on !== false && !mayVanish(thing);
    this.belt = beltOf(thing);
    this.traction = thing.traction ?? 1;
    this.friction = thing.friction ?? DEFAULT_FRICTION;
    const bounds = boundsOf(thing);
    this.pivot = [bounds[0] + bounds[2] / 2, bounds[1] + bounds[3] / 2];
    const turning = (Math.abs(thing.spin ?? 0) * Math.PI) / 180;
    this.topSpeed = topSpeedOf(thing.path) + (turning * lengthOf(bounds[2], bounds[3])) / 2;
    if (this.moves) this.clock = -1;
  }

  get isEdge(): boolean {
    return this.thingIndex < 0;
  }

  /** Where a point that was at (x, y) before any move is now. */
  toWorld(x: number, y: number): Point {
    return [this.worldX(x, y), this.worldY(x, y)];
  }

  worldX(x: number, y: number): number {
    if (this.sin === 0 && this.cos === 1) return x + this.shiftX;
    const { pivot } = this;
    return pivot[0] + this.shiftX + (x - pivot[0]) * this.cos - (y - pivot[1]) * this.sin;
  }

  worldY(x: number, y: number): number {
    if (this.sin === 0 && this.cos === 1) return y + this.shiftY;
    const { pivot } = this;
    return pivot[1] + this.shiftY + (x - pivot[0]) * this.sin + (y - pivot[1]) * this.cos;
  }

  toRest(x: number, y: number): Point {
    if (this.sin === 0 && this.cos === 1) return [x - this.shiftX, y - this.shiftY];
    const [pivotX, pivotY] = this.pivot;
    const across = x - this.shiftX - pivotX;
    const up = y - this.shiftY - pivotY;
    return [pivotX + across * this.cos + up * this.sin, pivotY - across * this.sin + up * this.cos];
  }

  velocityXAt(y: number): number {
    return this.spin === 0 ? this.vx : this.vx - this.spin * (y - this.pivot[1] - this.shiftY);
  }

  velocityYAt(x: number): number {
    return this.spin === 0 ? this.vy : this.vy + this.spin * (x - this.pivot[0] - this.shiftX);
  }
}

function edgeBoxes({ grid, edges }: Level): Box[] {
  const boxes = {
    left: [grid.x - EDGE_THICKNESS, -ENDLESS, EDGE_THICKNESS, 2 * ENDLESS + grid.rows],
    right: [grid.x + grid.cols, -ENDLESS, EDGE_THICKNESS, 2 * ENDLESS + grid.rows],
    bottom: [-ENDLESS, grid.y - EDGE_THICKNESS, 2 * ENDLESS + grid.cols, EDGE_THICKNESS],
    top: [-ENDLESS, grid.y + grid.rows, 2 * ENDLESS + grid.cols, EDGE_THICKNESS],
  } as const;
  return (['left', 'right', 'bottom', 'top'] as const).filter((side) => edges[side] === 'wall').map((s) => boxes[s]);
}

/** The stretches of a ladder's top that no other ladder goes on from. */
function ladderTops(ladder: Thing, ladders: readonly Thing[]): Box[] {
  const [x, y, width, height] = boundsOf(ladder);
  const top = y + height;
  let stretches: (readonly [number, number])[] = [[x, x + width]];
  for (const other of ladders) {
    const [left, bottom, across, up] = boundsOf(other);
    if (bottom > top + 0.01 || bottom + up < top + 0.01 || left >= x + width || left + across <= x) continue;
    stretches = stretches
      .flatMap(([from, to]) => [[from, Math.min(to, left)] as const, [Math.max(from, left + across), to] as const])
      .filter(([from, to]) => to - from > 0.01);
  }
  const thickness = Math.min(height, 0.25);
  return stretches.map(([from, to]) => [from, top - thickness, to - from, thickness]);
}

/** Where a head is felt to hit a thing from below: at its own underside, or at that of the block that holds it. */
function undersideOf(thing: Thing, things: readonly Thing[]): Box {
  const [x, y, width, height] = boundsOf(thing);
  let bottom = y;
  for (const other of thing.struck ? things : []) {
    const [left, low, across, up] = boundsOf(other);
    if (low >= bottom || low < y - DEEPEST_IN_BLOCK || low + up <= y || kindOf(other).body !== 'solid') continue;
    if (left < x + width / 2 && x + width / 2 < left + across) bottom = low;
  }
  return [x, bottom - BUMP_REACH, width, BUMP_REACH + Math.min(height, 1) / 2];
}

export function* collidersOf(level: Level): Steps<Collider[]> {
  const colliders: Collider[] = [];
  const add = (index: number, thing: Thing, role: ColliderRole, corners: readonly Point[]): void => {
    colliders.push(new Collider(colliders.length, index, thing, role, corners));
  };
  const ladders = level.things.filter((thing) => kindOf(thing).isClimbed);
  for (const [index, thing] of level.things.entries()) {
    if (index % 16 === 15) yield 16;
    const parts = thing.polygon ? convexParts(thing.polygon) : [outlineOf(thing)];
    if (!thing.struck) for (const corners of parts) add(index, thing, kindOf(thing).body, corners);
    if (thing.struck || thing.breaks?.includes('bump'))
      add(index, thing, 'sensor', outlineOf({ box: undersideOf(thing, level.things) }));
    if (kindOf(thing).isClimbed) {
      for (const box of ladderTops(thing, ladders)) add(index, thing, 'ledge', outlineOf({ box }));
    } else if (kindOf(thing).harms && kindOf(thing).body === 'ledge') {
      const [x, y, width, height] = boundsOf(thing);
      add(index, thing, 'sensor', outlineOf({ box: [x, y, width, Math.max(height / 2, height - ENEMY_CROWN)] }));
    }
  }
  for (const box of edgeBoxes(level)) add(-1, { kind: 'solid', box, hook: [] }, 'solid', outlineOf({ box }));
  return colliders;
}
