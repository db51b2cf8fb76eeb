import type { Effort } from '../planner/effort.js';
import type { Profile } from '../sim/profile/profile.js';
import { GameLevel, type LevelHints } from './game-level.js';
import type { Session } from './link/session.js';
import type { Work } from './link/work.js';
import { GameSearch } from './search/game-search.js';

export interface GameOptions extends LevelHints {
  /** What reports call the level. */
  readonly name?: string;
  readonly effort?: Effort;
  /** Also look for a route that a person can play. For a route alone, it takes the place of the first found. */
  readonly human?: boolean;
  /** The player that the model's opinion is of, in place of the measured one. */
  readonly profile?: Profile;
}

/** Resets a game, reads its level and measures its player. */
export function* startSearch(session: Session, options: GameOptions): Work<GameSearch> {
  session.stage = 'measuring the player';
  const root = yield* session.first.reset();
  if (root.state.status === 'dead')
    throw session.first.link.fault('The player is dead right after "reset", which must start the level anew.');
  return yield* GameSearch.start(
    session,
    new GameLevel(session.hello, root.state, options.name ?? 'game', options),
    root,
  );
}
