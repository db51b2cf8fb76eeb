import type { Game, Placement } from '../game/game.js';
import { type Input, NO_INPUT } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import { checkKinds } from '../level/check-kinds.js';
import type { Level, Point } from '../level/level.js';
import { type LevelState, withReturns } from '../level/level-state.js';
import { ActorObservation } from './actor/actor-observation.js';
import { type ActorState, copyState, freshState } from './actor/actor-state.js';
import { Character, type WorldContext, type WorldOptions } from './actor/character.js';
import { abilitiesOf, CompiledProfile } from './actor/compiled-profile.js';
import type { WorldEvent } from './actor/events.js';
import { act, followWithRope, react } from './controller.js';
import { dropCrates } from './crates.js';
import { isWithin } from './geometry/queries.js';
import { enter, place } from './place.js';
import type { Profile } from './profile/profile.js';
import { validateProfile } from './profile/validate-profile.js';
import { LevelGeometry } from './things/level-geometry.js';

/** One moment of a world, as plain data. Restoring it goes on bit for bit like the run that it was taken from. */
export interface Snapshot {
  readonly tick: number;
  /** @internal */
  readonly level: LevelState;
  readonly actors: readonly Readonly<ActorState>[];
}

export interface ActorOptions {
  /** The middle of its feet. The level's start if absent. */
  readonly at?: Point;
  /** Whether it takes keys and collectibles, and works switches. */
  readonly interacts?: boolean;
}

const validated = new WeakSet<Profile>();

/** A level in play. Its actors do not collide with each other, and all step at the first one's tick length. */
export class World implements WorldContext, Game<Snapshot> {
  /** @internal */
  readonly geometry: LevelGeometry;
  readonly actors: Character[] = [];
  /** The first actor. */
  readonly player: Character;
  /** Told of what the controller accepted, such as `jumpStart` and `landed`, and of what the level did. */
  onEvent: ((event: WorldEvent) => void) | undefined = undefined;
  /** Called in every tick in which a living actor overlaps a goal, collectible, checkpoint, key or pickup. */
  onTarget: ((thing: number, character: Character) => void) | undefined = undefined;
  private readonly builds = new Map<Profile, CompiledProfile>();

  constructor(
    readonly level: Level,
    profile: Profile,
    readonly options: WorldOptions = {},
  ) {
    checkKinds(level.things);
    this.geometry = new LevelGeometry(level, profile.tick);
    this.player = this.addActor(profile);
  }

  /** The ticks played so far. */
  get tick(): number {
    return this.geometry.tick;
  }

  /** Throws an `InputError` if the physics cannot honour the profile, or the body does not fit there. */
  addActor(profile: Profile, { at = this.level.start, interacts = true }: ActorOptions = {}): Character {
    if (!this.options.unchecked && !validated.has(profile)) validated.add(validateProfile(profile));
    const compiled = this.builds.get(profile) ?? new CompiledProfile(profile, this.geometry);
    this.builds.set(profile, compiled);
    const state = freshState(at[0], at[1], abilitiesOf(profile), profile.health.max);
    const character = new Character(this.actors.length, this, compiled, state, interacts);
    if (!this.options.standIn) enter(character, at);
    this.actors.push(character);
    return character;
  }

  /** Plays one tick with the player's input, or with one input for each actor. */
  step(inputs: Readonly<Input> | readonly Readonly<Input>[] = NO_INPUT): void {
    const { actors, geometry } = this;
    for (let i = 0; i < actors.length; i++) {
      const input = Array.isArray(inputs) ? inputs[i] : i === 0 ? inputs : undefined;
      act(actors[i] as Character, input ?? NO_INPUT);
    }
    if (geometry.crates.length > 0) dropCrates(this, this.player.profile.gravity);
    geometry.tick++;
    for (let i = 0; i < actors.length; i++) react(actors[i] as Character);
    if (geometry.state.waiting.length > 0 || geometry.state.crumbling.length > 0) {
      geometry.state = withReturns(geometry.state, geometry.tick, (thing) => this.isOccupied(thing));
    }
    for (let i = 0; i < actors.length; i++) followWithRope(actors[i] as Character);
  }

  /** A paused actor refuses movement and dashes. Gravity and the level go on. */
  pause(character: Character, paused = true): void {
    character.state.paused = paused;
  }

  /** This moment, to `restore` later in this world or in another with the same level and actors. */
  snapshot(): Snapshot {
    const actors = this.actors.map((character) => copyState(character.state));
    return { tick: this.geometry.tick, level: this.geometry.state, actors };
  }

  save(): Snapshot {
    return this.snapshot();
  }

  /** The player as a pilot sees it: now, which holds until the next step, or in a snapshot. */
  observe(saved?: Snapshot): Observation {
    const { player } = this;
    if (!saved) return player.observe();
    return new ActorObservation(saved.actors[0] as ActorState, saved.tick, saved.level, player.compiled.ticks.charge);
  }

  /** Puts the player, and the level's clock, in a state that no inputs need have led to. */
  place(at: Placement): void {
    place(this.player, at);
  }

  restore(snapshot: Snapshot): void {
    const { actors, geometry } = this;
    if (snapshot.actors.length !== actors.length) {
      throw new Error(`The snapshot has ${snapshot.actors.length} actors, but this world has ${actors.length}.`);
    }
    geometry.tick = snapshot.tick;
    geometry.state = snapshot.level;
    for (let i = 0; i < actors.length; i++)
      (actors[i] as Character).state = copyState(snapshot.actors[i] as ActorState);
  }

  private isOccupied(thing: number): boolean {
    return this.actors.some(({ state: { x, y }, compiled: { hull } }) =>
      this.geometry
        .search(x - hull.maxX - 1, y - hull.maxY - 1, x + hull.maxX + 1, y + hull.maxY + 1)
        .some((collider) => {
          if (collider.thingIndex !== thing || collider.role !== 'solid') return false;
          this.geometry.bringUpToDate(collider);
          return isWithin(hull, x, y, collider, 0.01);
        }),
    );
  }
}
