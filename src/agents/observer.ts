import type { Input } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import type { LevelState } from '../level/level-state.js';
import type { BotMap } from '../planner/map/bot-map.js';
import type { Chart } from '../planner/map/chart.js';
import type { Layer } from '../planner/map/edge.js';
import type { Character } from '../sim/actor/character.js';
import type { Collider } from '../sim/things/collider.js';
import type { Actor } from './actor.js';
import { isCharacter, Sighting } from './sighting.js';

/** What a bot knows of its own actor, as the state that pilots steer by. */
export abstract class Observer {
  abstract readonly map: BotMap;
  abstract graph: Chart;
  abstract state: Observation;
  /** Of the last look. A character's own observation moves on whenever anyone asks for it. */
  tick = 0;
  /** Whether the planner's world does just what the actor's does. */
  isExact = false;
  /** Whether the actor takes keys and works switches. A host's game tells the map of its doors with `setTile`. */
  readonly interacts: boolean;
  readonly sighting = new Sighting();
  protected readonly character: Character | undefined;

  constructor(protected readonly actor: Actor | Character) {
    this.character = isCharacter(actor) ? actor : undefined;
    this.interacts = this.character?.interacts ?? false;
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

  /** The hazards, enemies and targets that the body touches. */
  abstract get touching(): readonly Collider[];

  /** Looks again, after a step with `input`. Says whether the actor is there to be driven. */
  abstract look(input: Readonly<Input>): boolean;
}
