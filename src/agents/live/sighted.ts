import { InputError } from '../../level/input-error.js';
import type { UnitConverter } from '../../planner/map/units.js';
import type { Target } from '../actor.js';
import type { BaseBot } from '../bot.js';
import { Sighting } from '../sighting.js';
import type { Bounded } from './reported.js';

const STILL = { x: 0, y: 0 };
const GARBLED = 'A bounds() needs x, y, width and height as numbers, and a point or a velocity() needs x and y.';

/** One thing of the game's, as it was last seen. Nothing that the game's code throws gets out. */
export class Sighted {
  readonly sighting = new Sighting();
  isThere = false;
  private readonly visible: Parameters<Sighting['take']>[0];

  constructor(
    source: Bounded | Target,
    private readonly units: UnitConverter,
  ) {
    const hasOnlyBounds = 'bounds' in source && !('velocity' in source);
    this.visible = hasOnlyBounds ? { bounds: () => source.bounds(), velocity: () => STILL } : (source as Target);
  }

  look(): boolean {
    const sight = this.sighting.take(this.visible, this.units);
    if (sight === 'garbled') this.sighting.error ??= new InputError(GARBLED);
    this.isThere = sight === 'seen';
    return this.isThere;
  }
}

/** Calls a game's code, and keeps what that throws. */
export function ask<Answer>(keeper: { error: unknown }, question: () => Answer): Answer | undefined {
  try {
    return question();
  } catch (error) {
    keeper.error = error;
    return undefined;
  }
}

export function applies(keeper: { error: unknown }, to: { appliesTo?(bot: BaseBot): boolean }, bot: BaseBot): boolean {
  return !to.appliesTo || Boolean(ask(keeper, () => to.appliesTo?.(bot)));
}
