import { kindOf } from '../../level/kinds.js';
import { type Level, SIDES, type Thing } from '../../level/level.js';
import { clockOf, isPresent, type LevelState } from '../../level/level-state.js';
import { boundsOf, sweptBoundsOf } from '../../level/places.js';
import { clipToBand } from '../../level/polygon.js';
import type { Budget } from '../../planner/map/budget.js';
import type { Profile } from '../../sim/profile/profile.js';
import { Travel } from '../../sim/things/travel.js';
import { Block, type BlockKind, Mover } from './block.js';

const PATCH = 2;
const STRIP = 0.25;
const FAR = 1e4;
const THINGS_PER_TICK = 60;

function blockKindOf(thing: Thing): BlockKind | undefined {
  const kind = kindOf(thing);
  if (kind.harms) return 'harm';
  if (kind.bounces || kind.isMedium || thing.spin || (thing.to && thing.forced !== false)) return 'odd';
  return kind.isClimbed ? 'ladder' : kind.body === 'sensor' || thing.hidden ? undefined : kind.body;
}

function blocksOf(thing: Thing, kind: BlockKind): Block[] {
  const [x, y, width, height] = thing.spin ? sweptBoundsOf(thing) : boundsOf(thing);
  const { polygon } = thing;
  const top = y + height;
  if (kind === 'ladder') return [new Block(kind, x, y, x + width, top), new Block('ledge', x, top, x + width, top)];
  if (!polygon || thing.spin) return [new Block(kind, x, y, x + width, y + height)];
  return Array.from({ length: Math.ceil(width / STRIP) }, (_, strip) => {
    const from = x + strip * STRIP;
    const [left, bottom, across, up] = boundsOf({ polygon: clipToBand(polygon, 0, from, from + STRIP) });
    return new Block(kind, left, bottom, left + across, bottom + up, true);
  });
}

function edgesOf({ grid: { x, y, cols, rows }, edges }: Level): Block[] {
  const walls = {
    left: new Block('solid', x - FAR, -FAR, x, FAR),
    right: new Block('solid', x + cols, -FAR, x + cols + FAR, FAR),
    bottom: new Block('solid', -FAR, y - FAR, FAR, y),
    top: new Block('solid', -FAR, y + rows, FAR, y + rows + FAR),
  };
  return SIDES.filter((side) => edges[side] === 'wall').map((side) => walls[side]);
}

/** A level as plain boxes, gathered patch by patch as sketches come near. */
export class Terrain {
  private readonly patches = new Map<number, Block[]>();
  private key = 1 << 29;
  private patch: readonly Block[] = [];
  private readonly travellers: { index: number; thing: Thing; travel: Travel; mover: Mover; tick: number }[] = [];

  constructor(
    readonly level: Level,
    readonly state: LevelState,
    private readonly profile: Profile,
    steps: number,
    private readonly budget: Budget,
  ) {
    level.things.forEach((thing, index) => {
      const kind = thing.path && blockKindOf(thing);
      if (!kind || kind === 'ladder') return;
      const mover = new Mover(kind, steps, thing);
      this.travellers.push({ index, thing, travel: new Travel(thing), mover, tick: -1 });
    });
  }

  /** All that a body with its feet here could meet in one step. */
  near(x: number, y: number): readonly Block[] {
    const col = Math.floor(x / PATCH);
    const row = Math.floor(y / PATCH);
    const key = col * 0x8000 + row;
    if (key !== this.key) this.patch = this.patches.get(key) ?? this.survey(key, col * PATCH, row * PATCH);
    this.key = key;
    return this.patch;
  }

  /** The top of the highest still ground that is under some feet, and within a step of them. */
  floorAt(x: number, y: number): number {
    let floor = -Infinity;
    for (const { kind, minX, maxX, maxY } of this.near(x, y))
      if ((kind === 'solid' || kind === 'ledge') && minX <= x && x <= maxX && maxY < y + STRIP)
        floor = Math.max(floor, maxY);
    return floor;
  }

  /** The level's own things on paths that pass within `reach` of a place, foreseen from a tick. */
  moversNear(x: number, y: number, reach: number, tick: number): Mover[] {
    return this.travellers.flatMap((each) => {
      const { thing, index, travel, mover } = each;
      const [left, bottom, across, up] = sweptBoundsOf(thing);
      const gap = Math.max(left - x, x - left - across, bottom - y, y - bottom - up);
      if (gap > reach || !isPresent(this.state, thing, index, tick)) return [];
      if (each.tick === tick) return mover;
      each.tick = tick;
      const [restX, restY, width, height] = boundsOf(thing);
      [mover.halfWidth, mover.height] = [width / 2, height];
      for (let step = 0; step < mover.xs.length; step++) {
        travel.moveTo(clockOf(this.state, thing, index, tick + step) * this.profile.tick);
        mover.xs[step] = restX + width / 2 + travel.shiftX;
        mover.ys[step] = restY + travel.shiftY;
      }
      this.budget.spent += mover.xs.length / THINGS_PER_TICK;
      return mover;
    });
  }

  private survey(key: number, x: number, y: number): Block[] {
    const { level, state } = this;
    const { width, height } = this.profile.body;
    const [minX, maxX] = [x - width / 2 - 1, x + PATCH + width / 2 + 1];
    const [minY, maxY] = [y - 1.5, y + PATCH + height + 1];
    const found = edgesOf(level);
    level.things.forEach((thing, index) => {
      const [left, bottom, across, up] = thing.spin ? sweptBoundsOf(thing) : boundsOf(thing);
      if (left > maxX || left + across < minX || bottom > maxY || bottom + up < minY || thing.path) return;
      const kind = blockKindOf(thing);
      if (kind && isPresent(state, thing, index, Infinity)) found.push(...blocksOf(thing, kind));
    });
    const blocks = found.filter((each) => each.minX < maxX && each.maxX > minX && each.minY < maxY && each.maxY > minY);
    this.budget.spent += level.things.length / THINGS_PER_TICK;
    this.patches.set(key, blocks);
    return blocks;
  }
}
