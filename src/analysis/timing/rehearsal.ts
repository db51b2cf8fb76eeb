import { buttonToward, type Input } from '../../game/input.js';
import type { Level, Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { footholdNear, isBouncy, type Platform } from '../../planner/ground/foothold.js';
import { type ActorState, NO_COLLIDER } from '../../sim/actor/actor-state.js';
import { findRoom, relocate } from '../../sim/life.js';
import { type Snapshot, World } from '../../sim/world.js';
import type { CheckContext } from '../check-context.js';

/** How a move is flown. Ticks count from the take-off. */
export interface Script {
  inputAt(tick: number): Readonly<Input>;
  /** In the air, left and right are chosen so as to be at an x in so many ticks. As in `inputAt` if absent. */
  aimAt?(tick: number): readonly [x: number, ticks: number];
}

/** Where a move must end: on a platform, or touching a goal. */
export interface Destination {
  readonly to: Platform | number;
  /** A good x to end at, before any move of the platform. */
  readonly x: number;
  /** About how long the flight takes. */
  readonly ticks: number;
}

/** A take-off that has not left the ground by now, and a flight that is this much overdue, have failed. */
const PATIENCE = { ground: 40, air: 120 };

/** Enemies can be waited out, so they are left out of timing. Things keep their indices. */
function withoutEnemies(level: Level): Level {
  const isEnemy = ({ kind, creature }: Thing) => kind === 'enemy' || creature;
  const calmed = (thing: Thing): Thing =>
    isEnemy(thing) ? { kind: 'ladder', box: boundsOf(thing), on: false } : thing;
  return level.things.some(isEnemy) ? { ...level, things: level.things.map(calmed) } : level;
}

/** A world for trying moves from places that no recorded run has stood in. It measures, and proves nothing. */
export class Rehearsal {
  private readonly world: World;
  private readonly input: Input = { buttons: 0, aim: 0 };

  constructor(
    private readonly checking: CheckContext,
    keepsEnemies: boolean,
  ) {
    const { level, profile, planning } = checking;
    const calm = keepsEnemies ? level : withoutEnemies(level);
    this.world = calm === level ? planning.world : new World(calm, profile, { keepCollectibles: true });
  }

  /** The same moment, but `later` by some ticks, with some changes to the body, and with its centre at `x` on a platform. */
  placed(
    from: Snapshot,
    platform: Platform,
    x: number,
    changes: Partial<ActorState> = {},
    later = 0,
  ): Snapshot | undefined {
    const { world } = this;
    const { planning } = this.checking;
    const tick = from.tick + later;
    if (tick < 0) return undefined;
    const body = { ...(from.actors[0] as ActorState), ...changes, support: NO_COLLIDER, dropping: NO_COLLIDER };
    world.onEvent = world.onTarget = undefined;
    world.restore({ ...from, tick, actors: [body] });
    const [shiftX, shiftY] = planning.shiftOf(platform.collider, from.level, tick);
    const room = findRoom(world.player, [x + shiftX, heightOn(platform, x) + shiftY]);
    if (!room) return undefined;
    relocate(world.player, room);
    return world.snapshot();
  }

  /** The moments of holding some buttons, for as long as `goesOn` says. The first is `from`. */
  run(from: Snapshot, buttons: number, goesOn: (state: Readonly<ActorState>, ticks: number) => boolean): Snapshot[] {
    const { world } = this;
    world.onEvent = world.onTarget = undefined;
    world.restore(from);
    const { state } = world.player;
    const { hits, deaths } = state;
    const moments = [from];
    for (let ticks = 1; ; ticks++) {
      world.step({ buttons, aim: 0 });
      this.checking.spent++;
      if (state.hits > hits || state.deaths > deaths || !goesOn(state, ticks)) return moments;
      moments.push(world.snapshot());
    }
  }

  /** Whether a script, begun at a moment, gets to its destination unhurt without landing anywhere else. */
  works(from: Snapshot, script: Script, { to, ticks }: Destination): boolean {
    const { world, input, checking } = this;
    const { planning } = checking;
    let hasWon = false;
    world.onEvent = undefined;
    world.onTarget = (thing) => {
      hasWon ||= checking.level.things[thing]?.kind === 'goal';
    };
    world.restore(from);
    const { state } = world.player;
    const { hits, deaths } = state;
    let hasFlown = false;
    for (let tick = 0; tick < ticks + PATIENCE.air; tick++) {
      Object.assign(input, script.inputAt(tick));
      if (script.aimAt && (hasFlown || state.support < 0)) {
        const shift = typeof to === 'number' ? 0 : planning.shiftOf(to.collider, from.level, world.tick)[0];
        const [x, within] = script.aimAt(tick);
        const direction = planning.steering.toward(state, x + shift, within);
        input.buttons = (input.buttons & ~(buttonToward(1) | buttonToward(-1))) | buttonToward(direction);
      }
      world.step(input);
      checking.spent++;
      if (state.hits > hits || state.deaths > deaths) return false;
      if (typeof to === 'number' ? hasWon : this.isOn(to)) return true;
      const support = world.geometry.colliders[state.support];
      if (!support || isBouncy(support) || state.rope) hasFlown = true;
      else if (hasFlown || tick > ticks + PATIENCE.ground) return false;
    }
    return false;
  }

  private isOn(platform: Platform): boolean {
    const { world } = this;
    const { footholds, compiled } = this.checking.planning;
    const { state } = world.player;
    const feet = state.y - compiled.halfHeight;
    if (state.climbing) return footholds.rungAt(state.x, feet)?.platform === platform;
    const collider = state.rope ? undefined : world.geometry.colliders[state.support];
    if (!collider || collider.moves) return collider?.thingIndex === platform.collider.thingIndex;
    return footholds.groundAt(state.x, feet, (other) => other === platform) !== undefined;
  }
}

/** The height of the feet on a flat or sloping platform, or just above it. */
function heightOn(platform: Platform, x: number): number {
  const near = footholdNear(platform, x);
  if (platform.kind === 'flat') return near.y;
  const other = platform.footholds[near.index + 1] ?? platform.footholds[near.index - 1];
  return near.y + (other ? ((other.y - near.y) / (other.x - near.x)) * (x - near.x) : 0);
}
