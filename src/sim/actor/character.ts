import type { Observation } from '../../game/observation.js';
import { UNTOUCHED } from '../../level/level-state.js';
import type { Profile } from '../profile/profile.js';
import type { Collider } from '../things/collider.js';
import type { LevelGeometry } from '../things/level-geometry.js';
import { ActorObservation } from './actor-observation.js';
import type { ActorState } from './actor-state.js';
import type { CompiledProfile } from './compiled-profile.js';
import { type ActorEventType, FLAG_OF_EVENT, type ThingEventType, type WorldEvent } from './events.js';
import type { Forces } from './solver.js';

/** What a character needs of its world. */
export interface WorldContext {
  /** @internal */
  readonly geometry: LevelGeometry;
  readonly options: WorldOptions;
  readonly actors: readonly Character[];
  readonly onEvent: ((event: WorldEvent) => void) | undefined;
  readonly onTarget: ((thing: number, character: Character) => void) | undefined;
}

export interface WorldOptions {
  /** Leaves collectibles where they are. They move nothing, so a search need not keep track of them. */
  readonly keepCollectibles?: boolean;
  /** @internal Calls planck in open air too. It is slower, and the result is the same to the bit. */
  readonly alwaysSolve?: boolean;
  /** @internal For solving and fitting, whose trial figures may stray past the limits. */
  readonly unchecked?: boolean;
  /** @internal The player is put in place before each use, so it need not fit at the start. */
  readonly standIn?: boolean;
}

/**
 * One actor in a world: its state, and what the abilities hand to each other within a tick.
 * A figure that begins as 0.5 is set before it is read. V8 would compile anew when a whole number first became a fraction.
 */
export class Character {
  readonly profile: Profile;
  /** @internal */
  readonly standing: CompiledProfile;
  /** @internal */
  readonly geometry: LevelGeometry;
  /** @internal The buttons that count in this tick, and those of them that are newly down. */
  buttons = 0;
  /** @internal */
  pressed = 0;
  /** @internal */
  aim = 0.5;
  /** @internal */
  readonly forces: Forces = { gravityScale: 0.5, drag: 0.5, tether: null };
  /** @internal Where the body was when the tick began. */
  fromX = 0.5;
  /** @internal */
  fromY = 0.5;
  /** @internal How far down the ground is followed at the end of this tick. */
  cling = 0.5;
  /** @internal How far it was raised in this tick to get over a lip. */
  steppedUp = 0.5;
  /** @internal Whether it may have met something in this tick. */
  collided = false;
  /** @internal The horizontal speed that it had before meeting anything. */
  freeVx = 0.5;
  /** @internal Whether it set out upward in this tick, whatever it then met. */
  isRising = false;
  /** @internal The speed at which wind carries it to the right in this tick. */
  wind = 0;
  /** @internal It gathers what the actor does and touches in this tick. */
  readonly view: ActorObservation;

  /** @internal */
  constructor(
    /** Its place among the world's actors, and in its events. */
    readonly index: number,
    /** @internal */
    readonly context: WorldContext,
    /** @internal Within a tick of a crouch, that of the crouched body. */
    public compiled: CompiledProfile,
    public state: ActorState,
    /** Whether it takes keys and collectibles, and works switches. A chaser does not. */
    public interacts: boolean,
  ) {
    this.profile = compiled.profile;
    this.standing = compiled;
    this.geometry = context.geometry;
    this.view = new ActorObservation(state, 0, UNTOUCHED, compiled.ticks.charge);
  }

  /** The actor as a pilot sees it. It holds until the next step. */
  observe(): Observation {
    const { view, geometry } = this;
    view.state = this.state;
    view.tick = geometry.tick;
    view.level = geometry.state;
    return view;
  }

  get feet(): number {
    return this.state.y - this.compiled.halfHeight;
  }

  /** @internal The collider that it rests on, as it is now. */
  get support(): Collider | undefined {
    return this.state.support < 0 ? undefined : this.geometry.colliders[this.state.support];
  }

  /** @internal Gives the body another height, with its feet where they are. */
  resize(to: CompiledProfile): void {
    if (to === this.compiled) return;
    const rise = to.halfHeight - this.compiled.halfHeight;
    this.state.y += rise;
    this.fromY += rise;
    this.compiled = to;
    to.surroundings.lookAround(this.state.x, this.state.y);
  }

  /** @internal */
  emit(type: ActorEventType): void {
    this.view.did |= FLAG_OF_EVENT[type] ?? 0;
    this.context.onEvent?.({ type, tick: this.geometry.tick, actor: this.index });
  }

  /** @internal */
  touch(thing: number): void {
    this.view.touched = [...this.view.touched, thing];
  }

  /** @internal */
  emitAbout(type: ThingEventType, thing: number): void {
    this.view.did |= FLAG_OF_EVENT[type] ?? 0;
    if (type !== 'hurt' && type !== 'push' && type !== 'grappleHook') this.touch(thing);
    this.context.onEvent?.({ type, tick: this.geometry.tick, actor: this.index, thing });
  }
}
