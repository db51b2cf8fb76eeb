import type { Input } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import type { Level, Thing } from '../level/level.js';
import { UNTOUCHED } from '../level/level-state.js';
import type { Graph } from '../planner/map/graph.js';
import type { PlanMap } from '../planner/map/plan-map.js';
import type { Character } from '../sim/actor/character.js';
import { fingerprintOf } from '../sim/fingerprint.js';
import { momentOf, sensorsNear } from '../sim/forge.js';
import { isWithin } from '../sim/geometry/queries.js';
import { Shadow } from '../sim/shadow.js';
import type { Collider } from '../sim/things/collider.js';
import type { Snapshot, World } from '../sim/world.js';
import type { Actor } from './actor.js';
import { Observer } from './observer.js';

const fingerprints = new WeakMap<object, string>();

function isSame(one: object, other: object): boolean {
  if (one === other) return true;
  for (const each of [one, other]) if (!fingerprints.has(each)) fingerprints.set(each, fingerprintOf(each));
  return fingerprints.get(one) === fingerprints.get(other);
}

function playsOn({ geometry }: Character, level: Level): boolean {
  const { things, edges } = geometry.level;
  if (things === level.things) return isSame(edges, level.edges);
  // Thing by thing, since after a change of tiles most are the very same, and one differs.
  return (
    things.length === level.things.length &&
    things.every((thing, at) => isSame(thing, level.things[at] as Thing)) &&
    isSame(edges, level.edges)
  );
}

/**
 * Knows the actor well enough to play its future in the physics. One of our characters on the map's own level and
 * profile is read as it is. Any other has a shadow: our controller, given the same buttons and then put where the actor is.
 */
export class ShadowObserver extends Observer {
  state: Observation;
  graph: Graph;
  private sharesLevel = false;
  private shadow: Shadow;

  constructor(
    actor: Actor | Character,
    readonly map: PlanMap,
  ) {
    super(actor);
    this.graph = map.graph;
    this.shadow = new Shadow(this.graph.scratch);
    this.state = this.shadow.view;
    this.compareWorlds();
  }

  get touching(): readonly Collider[] {
    const { graph, state } = this;
    const { hull } = graph.planning.compiled;
    return sensorsNear(graph.scratch, state).filter((collider) => isWithin(hull, state.x, state.y, collider, 0));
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
