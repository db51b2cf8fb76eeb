import type { Input } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import type { Level } from '../level/level.js';
import { type LevelState, UNTOUCHED } from '../level/level-state.js';
import type { Layer } from '../planner/map/edge.js';
import type { Graph } from '../planner/map/graph.js';
import type { PlanMap } from '../planner/map/plan-map.js';
import { Character } from '../sim/actor/character.js';
import { fingerprintOf } from '../sim/fingerprint.js';
import { momentOf } from '../sim/forge.js';
import { Shadow } from '../sim/shadow.js';
import type { Snapshot, World } from '../sim/world.js';
import type { Actor } from './actor.js';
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
  state: Observation;
  /** Of the last look. A character's own observation moves on whenever anyone asks for it. */
  tick = 0;
  graph: Graph;
  /** Whether the planner's world does just what the actor's does. */
  isExact = false;
  /** Whether the actor takes keys and works switches. A host's game tells the map of its doors with `setTile`. */
  readonly interacts: boolean;
  readonly sighting = new Sighting();
  private readonly character: Character | undefined;
  private sharesLevel = false;
  private shadow: Shadow;

  constructor(
    private readonly actor: Actor | Character,
    readonly map: PlanMap,
  ) {
    this.character = actor instanceof Character ? actor : undefined;
    this.interacts = this.character?.interacts ?? false;
    this.graph = map.graph;
    this.shadow = new Shadow(this.graph.scratch);
    this.state = this.shadow.view;
    this.compareWorlds();
  }

  get feet(): number {
    return this.state.y - this.graph.planning.compiled.halfHeight;
  }

  get level(): LevelState {
    return this.state.level;
  }

  get isPaused(): boolean {
    return this.character?.state.paused ?? false;
  }

  /** The layer for its doors, switches and abilities. */
  get layer(): Layer {
    return this.graph.layers.of(this.state);
  }

  get moment(): Snapshot {
    return this.character && this.isExact ? momentOf(this.character) : this.shadow.moment;
  }

  /** A private world whose player can stand in for this actor. */
  get standIn(): World {
    return this.interacts ? this.graph.planning.world : this.graph.scratch;
  }

  /** Looks again, after a step with `input`. Says whether the actor is there to be driven. */
  look(input: Readonly<Input>): boolean {
    const { character, map } = this;
    if (this.graph !== map.graph) {
      this.graph = map.graph;
      this.shadow = new Shadow(this.graph.scratch, this.shadow);
      this.compareWorlds();
    }
    if (character && this.isExact) {
      this.state = character.observe();
      this.tick = this.state.tick;
      return true;
    }
    if (this.sighting.take(this.actor, map.units) !== 'seen') return false;
    const level = character && this.sharesLevel ? character.geometry.state : UNTOUCHED;
    this.shadow.follow(input, this.sighting, character?.geometry.tick ?? map.tick, level, character);
    this.state = this.shadow.view;
    this.tick = this.state.tick;
    return true;
  }

  private compareWorlds(): void {
    const { character, map } = this;
    if (!character) return;
    this.sharesLevel = playsOn(character, this.graph.level);
    this.isExact =
      this.sharesLevel && isSame(character.profile, map.profile) && character.geometry.tickLength === map.profile.tick;
  }
}
