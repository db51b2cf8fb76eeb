import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { Button } from '../../src/game/input.js';
import type { Box, Level, Point, Side, Thing, ThingTraits } from '../../src/level/level.js';
import { mirrorLevel, mirrorPoint } from '../../src/level/mirror.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import type { WorldEvent } from '../../src/sim/actor/events.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';

export const BOTH_WAYS = [
  { way: 'as drawn', mirrored: false },
  { way: 'mirrored', mirrored: true },
] as const;

export const solid = (box: Box, traits: Partial<ThingTraits> = {}): Thing => ({ kind: 'solid', box, ...traits });
export const polygon = (...corners: Point[]): Thing => ({ kind: 'solid', polygon: corners });
export const shuttle = (speed: number, ...points: Point[]): Pick<Thing, 'path'> => ({ path: { points, speed } });

/** A wide floor whose top is at y = 0. */
export const FLOOR = solid([-60, -1, 120, 1]);

/** Things in open space, with the start at the origin unless told. The mirror is the line x = 0. */
export function levelOf(things: readonly Thing[], start: Point = [0, 0]): Level {
  const edges: Record<Side, 'open'> = { left: 'open', right: 'open', top: 'open', bottom: 'open' };
  return { name: 'scene', grid: { x: -60, y: -10, cols: 120, rows: 70 }, edges, start, killY: -10, things };
}

export const drawn = (...rows: string[]): Level => parseTextLevel(rows.join('\n'));

/** A world under test. When it is mirrored, buttons, aims and readings are too, so a test is written once. */
export class Scene {
  readonly world: World;
  readonly events: WorldEvent[] = [];
  /** The highest that the feet have been. */
  peak = -Infinity;

  constructor(
    level: Level,
    profile: Profile,
    private readonly mirrored = false,
  ) {
    this.world = new World(mirrored ? mirrorLevel(level) : level, profile);
    this.world.onEvent = (event) => this.events.push(event);
    if (mirrored) this.state.facing = -1;
  }

  get state(): ActorState {
    return this.world.player.state;
  }

  get x(): number {
    return this.unmirror([this.state.x, 0])[0];
  }

  get vx(): number {
    return this.mirrored ? 0 - this.state.vx : this.state.vx;
  }

  get feet(): number {
    return this.world.player.feet;
  }

  get log(): WorldEvent['type'][] {
    return this.events.map((event) => event.type);
  }

  count(type: WorldEvent['type']): number {
    return this.log.filter((each) => each === type).length;
  }

  unmirror(point: Point): Point {
    return this.mirrored ? mirrorPoint(this.world.level.grid, point) : point;
  }

  hold(buttons: number, ticks = 1, aim = 0): this {
    const swapped =
      (buttons & ~3) | (buttons & Button.left ? Button.right : 0) | (buttons & Button.right ? Button.left : 0);
    const input = this.mirrored ? { buttons: swapped, aim: 180 - aim } : { buttons, aim };
    for (let tick = 0; tick < ticks; tick++) {
      this.world.step(input);
      this.peak = Math.max(this.peak, this.feet);
    }
    return this;
  }

  wait(ticks = 1): this {
    return this.hold(0, ticks);
  }

  /** Holds buttons for at least a tick, until an event comes or a condition holds. Returns the ticks it took. */
  until(buttons: number, end: WorldEvent['type'] | (() => unknown), limit = 1500): number {
    const before = typeof end === 'string' ? this.count(end) : 0;
    for (let ticks = 1; ticks <= limit; ticks++) {
      this.hold(buttons);
      if (typeof end === 'string' ? this.count(end) > before : end()) return ticks;
    }
    throw new Error(`No ${end} in ${limit} ticks. The feet are at ${this.x}, ${this.feet}, after: ${this.log}.`);
  }

  /** One reading after each tick. */
  watch<Reading>(buttons: number, ticks: number, read: () => Reading): Reading[] {
    return Array.from({ length: ticks }, () => {
      this.hold(buttons);
      return read();
    });
  }
}
