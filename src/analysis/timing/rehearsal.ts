import { buttonToward, type Input, SIDEWAYS } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import { type Progress, pressing } from '../../game/pilot.js';
import { simulate } from '../../game/simulate.js';
import type { Level, Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { footholdNear, isBouncy, type Platform } from '../../planner/ground/foothold.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { movedTo } from '../../sim/forge.js';
import { type Snapshot, World } from '../../sim/world.js';
import type { CheckContext } from '../check-context.js';

/** How a move is flown. Ticks count from the take-off. */
export interface Script {
  inputAt(tick: number): Readonly<Input>;
  /** In the air, left and right are chosen so as to be at an x in so many ticks. As in `inputAt` if absent. */
  aimAt?(tick: number): readonly [x: number, ticks: number];
  /** Whether it jumps in its first tick, and whether it only holds what the run-up held. */
  readonly leapsAtOnce?: boolean;
  readonly goesOn?: boolean;
}

/** Where a move must end: on a platform, or touching a goal. */
export interface Destination {
  readonly to: Platform | number;
  /** A good x to end at, before any move of the platform. */
  readonly x: number;
  /** About how long the flight takes. */
  readonly ticks: number;
  /** Where a flight is one arc: the height of the body's centre there. One that falls below it has missed. */
  readonly floor?: number;
}

/** In ticks: a take-off that is held up on the ground by now, or a run-up or a flight this much overdue, has failed. */
const PATIENCE = { ground: 40, runUp: 240, air: 120 };

const MISSED = 0.05;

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

  constructor(
    private readonly checking: CheckContext,
    keepsEnemies: boolean,
  ) {
    const { level, profile, planning } = checking;
    const calm = keepsEnemies ? level : withoutEnemies(level);
    this.world = calm === level ? planning.world : new World(calm, profile, { keepCollectibles: true });
  }

  /** The same moment, but `later` by some ticks, perhaps `atRest`, and with its centre at `x` on a platform. */
  placed(from: Snapshot, platform: Platform, x: number, atRest = false, later = 0): Snapshot | undefined {
    const tick = from.tick + later;
    if (tick < 0) return undefined;
    const [shiftX, shiftY] = this.checking.planning.geometry.shiftOf(platform.collider, from.level, tick);
    return movedTo(this.world, from, [x + shiftX, heightOn(platform, x) + shiftY], tick, atRest);
  }

  /** The moments of holding some buttons, for as long as `goesOn` says. The first is `from`. */
  run(from: Snapshot, buttons: number, goesOn: (state: Observation, ticks: number) => boolean): Snapshot[] {
    const { world } = this;
    const moments: Snapshot[] = [];
    const pilot = pressing((state, ticks) => {
      if (ticks > 0 && !goesOn(state, ticks)) return undefined;
      moments.push(world.save());
      return buttons;
    });
    this.checking.spent += simulate(world, { from, pilot }).ticks;
    return moments;
  }

  /** Whether a script, begun at a moment, gets to its destination unhurt without landing anywhere else. */
  works(from: Snapshot, script: Script, { to, ticks, floor = -Infinity }: Destination): boolean {
    const { world, checking } = this;
    const { steering, geometry } = checking.planning;
    const mover = typeof to !== 'number' && to.collider.moves ? to.collider : undefined;
    let groundTicks = 0;
    let [tick, hasFlown, lastX] = [0, false, Number.NaN];
    const steer = (state: Observation, input: Input): Progress => {
      const scripted = script.inputAt(tick);
      input.buttons = scripted.buttons;
      input.aim = scripted.aim;
      if (script.aimAt && (hasFlown || !state.supported)) {
        const shift = mover ? geometry.shiftOf(mover, from.level, state.tick)[0] : 0;
        const aim = script.aimAt(tick);
        const direction = buttonToward(steering.toward(state, aim[0] + shift, aim[1]));
        input.buttons = (input.buttons & ~SIDEWAYS) | direction;
      }
      groundTicks += Number(!hasFlown);
      return tick++ < ticks + PATIENCE.air + Math.min(groundTicks, PATIENCE.runUp) ? 'running' : 'failed';
    };
    const watch = (state: Observation): Progress => {
      if (typeof to === 'number' ? state.touched.some((thing) => checking.goals.includes(thing)) : this.isOn(state, to))
        return 'done';
      if (state.vy < 0 && state.y < floor - MISSED && !state.supported && !(state.ready & Can.jump)) return 'failed';
      const { support } = world.player;
      if (!support || isBouncy(support) || state.rope) hasFlown = true;
      else if (hasFlown || (tick > ticks + PATIENCE.ground && state.x === lastX)) return 'failed';
      lastX = state.x;
      return 'running';
    };
    const outcome = simulate(world, { from, pilot: { steer }, watch });
    checking.spent += outcome.ticks;
    return typeof outcome.end !== 'string';
  }

  private isOn(state: Observation, platform: Platform): boolean {
    const { world } = this;
    const { footholds, compiled } = this.checking.planning;
    const feet = state.y - compiled.halfHeight;
    if (state.climbing) return footholds.rungAt(state.x, feet)?.platform === platform;
    const collider = state.rope ? undefined : world.player.support;
    if (!collider || collider.moves) return collider?.thingIndex === platform.collider.thingIndex;
    if (state.x < platform.minX - 1 || state.x > platform.maxX + 1) return false;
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
