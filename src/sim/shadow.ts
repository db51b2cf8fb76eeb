import type { Input } from '../game/input.js';
import { type LevelState, UNTOUCHED } from '../level/level-state.js';
import { ActorObservation } from './actor/actor-observation.js';
import { type ActorState, copyState, freshState, NO_COLLIDER } from './actor/actor-state.js';
import type { Character } from './actor/character.js';
import { abilitiesOf } from './actor/compiled-profile.js';
import { leaveGround } from './actor/ground.js';
import { setDown } from './place.js';
import type { Collider } from './things/collider.js';
import type { LevelGeometry } from './things/level-geometry.js';
import type { Snapshot, World } from './world.js';

/** Another engine's ground may be this far above or below ours. */
const GROUND_SLACK = 0.12;
/** And it may let a body hang this much farther over an edge. */
const OVERHANGS = [0, -0.04, 0.04, -0.15, 0.15];
/** Some engines still report ground in the step in which a jump begins. */
const LEAVING = 2;
/** A rope's pin lies this near to its piece. */
const PIN_SLACK = 0.1;

/** A body in another engine. `x` and `y` are the middle of its feet, and `climbing` is absent where that is not told. */
export interface SeenBody {
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  readonly grounded: boolean;
  readonly climbing: boolean | undefined;
}

/**
 * Makes one of our characters agree with a body in another engine: its place, its speed and whether it stands.
 * What the host does not report, such as the timers of a dash, is left as our controller has it.
 */
export function matchTo(character: Character, seen: SeenBody): void {
  const { state, compiled, profile } = character;
  const y = seen.y + compiled.halfHeight;
  state.vx = seen.vx;
  state.climbing = seen.climbing ?? (state.climbing && Math.abs(seen.vy) <= 1.3 * profile.climb.speed);
  state.health = profile.health.max;
  state.dead = 0;
  leaveGround(character);
  if (seen.grounded && !(seen.climbing ?? (state.climbing && seen.vy !== 0)) && seen.vy < LEAVING + Math.abs(seen.vx)) {
    const { dropping } = state;
    state.climbing = false;
    for (let i = 0; i < OVERHANGS.length && state.support === NO_COLLIDER; i++) {
      state.dropping = NO_COLLIDER;
      state.vy = 0;
      setDown(character, seen.x + (OVERHANGS[i] as number), y + GROUND_SLACK, 2 * GROUND_SLACK);
    }
    if (state.support !== NO_COLLIDER) return;
    state.dropping = dropping;
  }
  state.x = seen.x;
  state.y = y;
  state.vx = seen.vx;
  state.vy = seen.vy;
}

/** An actor's state in a level whose tiles have changed. Its rope holds if all that it touches is still there. */
export function carriedOver(state: ActorState, from: LevelGeometry, to: LevelGeometry): ActorState {
  const pins = state.rope?.pins.map((pin) => {
    const was = from.colliders[pin.piece] as Collider;
    const isLike = ({ thing, role, isFixed }: Collider) =>
      role === was.role && (was.isFixed ? isFixed : thing === was.thing);
    const piece = to.search(pin.x - PIN_SLACK, pin.y - PIN_SLACK, pin.x + PIN_SLACK, pin.y + PIN_SLACK).find(isLike);
    return { ...pin, piece: piece?.id ?? NO_COLLIDER };
  });
  const rope = state.rope && pins?.every(({ piece }) => piece !== NO_COLLIDER) ? { ...state.rope, pins } : null;
  const arrow = state.arrow?.anchor ? null : state.arrow;
  return copyState({ ...state, support: NO_COLLIDER, dropping: NO_COLLIDER, rope, arrow, inside: [] });
}

/** Our controller, given the buttons of an actor in another engine and then put where that is. Many share one world. */
export class Shadow {
  readonly view: ActorObservation;
  private readonly state: ActorState;

  /** `before` is its shadow in an earlier version of the level, whose colliders are gone. */
  constructor(
    private readonly world: World,
    before?: Shadow,
  ) {
    const { profile, compiled } = world.player;
    const [x, y] = world.level.start;
    const state = before?.state ?? freshState(x, y, abilitiesOf(profile), profile.health.max);
    this.state = before ? carriedOver(state, before.world.geometry, world.geometry) : state;
    this.view = new ActorObservation(this.state, 0, UNTOUCHED, compiled.ticks.charge);
  }

  get moment(): Snapshot {
    return { tick: this.view.tick, level: this.view.level, actors: [copyState(this.state)] };
  }

  /** Follows the step that ended at `tick`. Only the host knows of deaths and pickups: `own` is one of ours that tells. */
  follow(input: Readonly<Input>, seen: SeenBody, tick: number, level: LevelState, own?: Character): void {
    const { world, state, view } = this;
    const { player, geometry } = world;
    const borrowed = player.state;
    player.state = state;
    geometry.tick = Math.max(0, tick - 1);
    geometry.state = level;
    world.step(input);
    view.tick = geometry.tick = tick;
    view.level = geometry.state = level;
    state.deaths = own?.state.deaths ?? 0;
    state.hits = 0;
    state.abilities = own?.state.abilities ?? state.abilities;
    matchTo(player, seen);
    player.state = borrowed;
  }
}
