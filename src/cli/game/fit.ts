import { fitGame } from '../../external/fit-game.js';
import { Session } from '../../external/link/session.js';
import { withGame } from '../../node/game/with-game.js';
import type { Profile } from '../../sim/profile/profile.js';
import type { GameFlags } from '../options.js';
import { hintsOf } from './run-game.js';

/** Fits a profile by playing a game. `file` is a level, for a game whose hello has no tiles. */
export async function fitInGame(
  file: string | undefined,
  options: GameFlags & { readonly level?: string; readonly legend?: string },
  base: Profile,
) {
  const { game: command = '', gameTimeout: patience, level, legend } = options;
  const hints = await hintsOf(file === undefined ? [] : [file], { level, legend });
  return withGame(
    { command, patience, levelName: level, isNameShared: file !== undefined, copies: 1 },
    function* (source) {
      return yield* fitGame(yield* Session.open(source), hints, base);
    },
  );
}
