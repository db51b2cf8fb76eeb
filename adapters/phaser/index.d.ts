/** A game object, a group, or a list of those. */
type Things = object | readonly object[] | undefined;

export interface ConnectOptions<Scene> {
  /** The key of the scene to play, and what its `init` is given. The game's first scene by default. */
  scene?: string;
  data?: object;
  /** Each level's own scene or data, by its name. */
  levels?: Record<string, { scene?: string; data?: object }>;
  /** Names in Phaser's `KeyCodes`, by button. `{ left: 'LEFT', right: 'RIGHT', jump: 'UP' }` by default. */
  keys?: Record<string, string>;
  /** The game object that has the player's Arcade body. */
  player(scene: Scene): object | undefined;
  goal(scene: Scene): Things;
  /** One is taken once it is destroyed or disabled. */
  collectibles?(scene: Scene): Things;
  hazards?(scene: Scene): Things;
  /** By default, when the player overlaps a goal. */
  won?(scene: Scene): boolean;
  /** By default, when the player overlaps a hazard. A fall from the map and the scene's end always count. */
  dead?(scene: Scene): boolean;
  /** Anything that changes when a gate opens or the like. */
  key?(scene: Scene): unknown;
  /** Puts back what the game keeps outside its scene and the registry. */
  reset?(game: object): void;
  /** In pixels. By default the tilemap's, or else 16. */
  tileSize?: number;
}

/** Lets Foothold play the game, if it is Foothold that opened the page. */
export function connect<Scene>(phaser: object, game: object, options: ConnectOptions<Scene>): void;
