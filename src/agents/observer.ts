import type { Input } from '../game/input.js';
import type { Level } from '../level/level.js';
import { type LevelState, UNTOUCHED } from '../level/level-state.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { ActionGraph } from '../planner/map/action-graph.js';
import type { LevelVersion, MapCore } from '../planner/map/map-core.js';
import type { PlanningContext } from '../planner/planning-context.js';
import { type ActorState, copyState, freshState } from '../sim/actor/actor-state.js';
import { Character } from '../sim/actor/character.js';
import { abilitiesOf } from '../sim/actor/compiled-profile.js';
import { fingerprintOf } from '../sim/fingerprint.js';
import type { Snapshot } from '../sim/world.js';
import type { Actor } from './actor.js';
import { matchTo } from './shadow.js';
import { Sighting } from './sighting.js';

const fingerprints = new WeakMap<object, string>();

function isSame(one: object, other: object): boolean {
  if (one === other) return true;
  for (const each of [one, other]) if (!fingerprints.has(each)) fingerprints.set(each, fingerprintOf(each));
  return fingerprints.get(one) === fingerprints.get(other);
}

function playsOn({ geometry }: Character, level: Level): boolean {
  return isSame(geometry.level.things, level.things) && isSame(geometry.level.edges, level.edges);
}

/**
 * What a bot knows of its own actor, as the state that pilots steer by. One of our characters on the map's own level and
 * profile is read as it is. Any other has a shadow: our controller, given the same buttons and then put where the actor is.
 */
export class Observer {
  state: ActorState;
  tick = 0;
  level: LevelState = UNTOUCHED;
  version: LevelVersion;
  /** Whether the planner's world does just what the actor's does. */
  isExact = false;
  /** Whether the actor takes keys and works switches. A host's game tells the map of its doors with `setTile`. */
  readonly interacts: boolean;
  readonly sighting = new Sighting();
  private readonly character: Character | undefined;
  private sharesLevel = false;

  constructor(
    private readonly actor: Actor | Character,
    readonly core: MapCore,
  ) {
    this.character = actor instanceof Character ? actor : undefined;
    this.interacts = this.character?.interacts ?? false;
    this.version = core.version;
    this.state = this.freshShadow();
    this.compareWorlds();
  }

  get feet(): number {
    return this.state.y - this.version.planning.compiled.halfHeight;
  }

  /** The graph for its doors, switches and abilities. */
  get graph(): ActionGraph {
    return this.core.graphFor(this.level, this.state.abilities);
  }

  get moment(): Snapshot {
    return { tick: this.tick, level: this.level, actors: [copyState(this.state)] };
  }

  /** Looks again, after a step with `input`. Says whether the actor is there to be driven. */
  look(input: Readonly<Input>): boolean {
    const { character, core } = this;
    if (this.version !== core.version) {
      this.version = core.version;
      this.state = { ...copyState(this.state), support: -1, dropping: -1, rope: null, arrow: null, inside: [] };
      this.compareWorlds();
    }
    if (character && this.isExact) {
      this.state = character.state;
      this.tick = character.geometry.tick;
      this.level = character.geometry.state;
      return true;
    }
    if (this.sighting.take(this.actor, core.units) !== 'seen') return false;
    this.tick = character?.geometry.tick ?? core.tick;
    this.level = character && this.sharesLevel ? character.geometry.state : UNTOUCHED;
    this.moveShadow(input);
    return true;
  }

  /** The terrain, with the player of its world made to stand in for this actor. */
  borrowTerrain(): PlanningContext {
    const { planning } = this.version;
    planning.world.player.interacts = this.interacts;
    planning.world.onEvent = planning.world.onTarget = undefined;
    return planning;
  }

  /** The foothold that the actor is on. */
  locate(): Foothold | undefined {
    const { world, footholds } = this.version.planning;
    world.geometry.tick = this.tick;
    world.geometry.state = this.level;
    return footholds.locate(this.state);
  }

  private moveShadow(input: Readonly<Input>): void {
    const { scratch } = this.version;
    const { player, geometry } = scratch;
    const { state } = this;
    const borrowed = player.state;
    player.state = state;
    geometry.tick = Math.max(0, this.tick - 1);
    geometry.state = this.level;
    scratch.step(input);
    geometry.tick = this.tick;
    geometry.state = this.level;
    // Only the host knows of deaths and hits.
    state.deaths = this.character?.state.deaths ?? 0;
    state.hits = 0;
    state.abilities = this.character?.state.abilities ?? state.abilities;
    matchTo(player, this.sighting);
    player.state = borrowed;
  }

  private freshShadow(): ActorState {
    const { profile } = this.core;
    const { x, y } = this.version.planning.start.actors[0] as ActorState;
    return freshState(x, y, abilitiesOf(profile), profile.health.max);
  }

  private compareWorlds(): void {
    const { character, core } = this;
    if (!character) return;
    this.sharesLevel = playsOn(character, this.version.level);
    this.isExact =
      this.sharesLevel &&
      isSame(character.profile, core.profile) &&
      character.geometry.tickLength === core.profile.tick;
  }
}
