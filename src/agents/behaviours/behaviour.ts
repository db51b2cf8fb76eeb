import type { Vec } from '../../planner/map/units.js';
import type { BotStatus } from '../actor.js';
import type { Quarry } from '../guide-hook.js';
import type { Navigator } from '../navigator.js';
import type { Observer } from '../observer.js';

/** What a bot has been told to do. */
export interface Behaviour {
  /** The places that it was given, in tiles. */
  readonly points?: readonly Vec[];
  /** What is wrong with the order itself. */
  readonly problem?: string | undefined;
  /** Whom it goes after, who may be riding something that the map does not have. */
  readonly quarry?: Quarry;
  /** Asked between actions. It may have the navigator begin one. */
  decide(navigator: Navigator): BotStatus;
  /** Called in every tick. A status that it gives goes before that of the action under way. */
  watch?(observer: Observer): BotStatus | undefined;
}
