import { type Input, NO_INPUT } from '../game/input.js';
import { InputError } from '../level/input-error.js';
import type { Level, Point } from '../level/level.js';
import { cellAt } from '../level/places.js';
import { type ActorState, copyState, freshState } from './actor-state.js';
import { abilitiesOf, Build } from './build.js';
import { Character, type Stage, type WorldOptions } from './character.js';
import { act, followWithRope, react } from './controller.js';
import type { WorldEvent } from './events.js';
import { isWithin } from './geometry/queries.js';
import { findRoom, relocate } from './life.js';
import type { Profile } from './profile/profile.js';
import { validateProfile } from './profile/validate-profile.js';
import { type LevelState, withReturns } from './things/level-state.js';
import { Scenery } from './things/scenery.js';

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
export class World implements Stage {
  /** @internal */
  readonly scenery: Scenery;
  readonly actors: Character[] = [];
  /** The first actor. */
  readonly player: Character;
  /** Told of what the controller accepted, such as `jumpStart` and `landed`, and of what the level did. */
  onEvent: ((event: WorldEvent) => void) | undefined = undefined;
  /** Called in every tick in which a living actor overlaps a goal, collectible, checkpoint, key or pickup. */
  onTarget: ((thing: number, character: Character) => void) | undefined = undefined;
  private readonly builds = new Map<Profile, Build>();

  constructor(
    readonly level: Level,
    profile: Profile,
    readonly options: WorldOptions = {},
  ) {
    this.scenery = new Scenery(level, profile.tick);
    this.player = this.addActor(profile);
  }

  /** The ticks played so far. */
  get tick(): number {
    return this.scenery.tick;
  }

  /** Throws an `InputError` if the physics cannot honour the profile, or the body does not fit there. */
  addActor(profile: Profile, { at = this.level.start, interacts = true }: ActorOptions = {}): Character {
    if (!this.options.unchecked && !validated.has(profile)) validated.add(validateProfile(profile));
    const build = this.builds.get(profile) ?? new Build(profile, this.scenery);
    this.builds.set(profile, build);
    const state = freshState(at[0], at[1], abilitiesOf(profile), profile.health.max);
    const character = new Character(this.actors.length, this, build, state, interacts);
    const room = findRoom(character, at);
    if (!room) {
      const cell = cellAt(this.level.grid, at[0], at[1] + 0.01).join(',');
      const size = `${+profile.body.width.toFixed(3)} × ${+profile.body.height.toFixed(3)}`;
      throw new InputError(
        `A body of ${size} does not fit at the start, cell ${cell}: it would be inside a wall. ` +
          'Move the start, try --start COL,ROW, or make the body smaller.',
      );
    }
    relocate(character, room);
    this.actors.push(character);
    return character;
  }

  /** Plays one tick with the player's input, or with one input for each actor. */
  step(inputs: Readonly<Input> | readonly Readonly<Input>[] = NO_INPUT): void {
    const { actors, scenery } = this;
    for (let i = 0; i < actors.length; i++) {
      const input = Array.isArray(inputs) ? inputs[i] : i === 0 ? inputs : undefined;
      act(actors[i] as Character, input ?? NO_INPUT);
    }
    scenery.tick++;
    for (let i = 0; i < actors.length; i++) react(actors[i] as Character);
    if (scenery.state.waiting.length > 0 || scenery.state.crumbling.length > 0) {
      scenery.state = withReturns(scenery.state, scenery.tick, (thing) => this.isOccupied(thing));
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
    return { tick: this.scenery.tick, level: this.scenery.state, actors };
  }

  restore(snapshot: Snapshot): void {
    const { actors, scenery } = this;
    if (snapshot.actors.length !== actors.length) {
      throw new Error(`The snapshot has ${snapshot.actors.length} actors, but this world has ${actors.length}.`);
    }
    scenery.tick = snapshot.tick;
    scenery.state = snapshot.level;
    for (let i = 0; i < actors.length; i++)
      (actors[i] as Character).state = copyState(snapshot.actors[i] as ActorState);
  }

  private isOccupied(thing: number): boolean {
    return this.actors.some(({ state: { x, y }, build: { hull } }) =>
      this.scenery.search(x - hull.maxX - 1, y - hull.maxY - 1, x + hull.maxX + 1, y + hull.maxY + 1).some((piece) => {
        if (piece.thingIndex !== thing || piece.role !== 'solid') return false;
        this.scenery.bringUpToDate(piece);
        return isWithin(hull, x, y, piece, 0.01);
      }),
    );
  }
}
