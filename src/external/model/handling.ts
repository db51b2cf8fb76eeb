/** How left and right change the speed, by the rule of a profile's `run`. */
export interface Steering {
  readonly top: number;
  /** The share of the missing speed that is made up in a tick, up to `speedUp` or `slowDown`. */
  readonly control: number;
  readonly speedUp: number;
  readonly slowDown: number;
}

/** A jump as the game played it. */
export interface RecordedJump {
  /** The ticks for which the button was held. */
  readonly hold: number;
  /** The move upward in each tick. */
  readonly rises: readonly number[];
}

/** What a press in the air did, such as a dash, a second jump or a glide. It works once in a flight. */
export interface Boost {
  /** With `right` for either side. */
  readonly buttons: number;
  /** The move in each tick: forward for as long as that is not steered, and upward. */
  readonly across: readonly number[];
  readonly rises: readonly number[];
  /** Whether its last move goes on for as long as it is held. */
  readonly lasts: boolean;
}

/** What playing has shown of a game's player. Lengths are tiles, and times are the game's ticks. */
export interface Handling {
  readonly width: number;
  readonly height: number;
  readonly ticksASecond: number;
  /** The buttons that the game has, or-ed together, and those of them that make the player run faster. */
  readonly buttons: number;
  readonly run: number;
  /** The speed with nothing pressed, in a game that runs by itself. */
  readonly drift: number;
  readonly ground: Steering;
  readonly air: Steering;
  /** The highest first. None for a player who cannot jump. */
  readonly jumps: readonly RecordedJump[];
  readonly boosts: readonly Boost[];
  /** The share by which a jump at top speed is higher. */
  readonly runBonus: number;
  readonly gravity: number;
  readonly maxFall: number;
  /** The ticks after leaving a ledge in which a jump still works. Absent if no ledge was near. */
  readonly coyote: number | undefined;
  /** Whether a ceiling, a wall or an enemy cut the experiments short. */
  readonly isCramped: boolean;
}

export function steered(
  speed: number,
  direction: number,
  { top, control, speedUp, slowDown }: Steering,
  drift: number,
): number {
  const wanted = control * (drift + direction * top - speed);
  const limit = wanted * speed >= 0 ? speedUp : direction === 0 ? slowDown : Math.max(speedUp, slowDown);
  return speed + Math.max(-limit, Math.min(limit, wanted));
}

export function heightOf({ rises }: RecordedJump): number {
  return rises.reduce((sum, rise) => sum + Math.max(0, rise), 0);
}

export function topSpeedOf({ ground, drift }: Handling): number {
  return ground.top + Math.abs(drift);
}
