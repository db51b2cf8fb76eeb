// Debian's seahorse-adventures, a game that none of us wrote, through the Python adapter at the normal effort.
import { existsSync } from 'node:fs';
import { checkGame } from '../src/external/check-game.js';
import { Session } from '../src/external/link/session.js';
import { withGame } from '../src/node/game/with-game.js';
import { atMost } from './support/timing.js';

const command = '/usr/bin/python3 bench/seahorse/launch.py';

export async function run(): Promise<boolean> {
  if (!existsSync('/usr/share/games/seahorse-adventures')) {
    console.log('Not measured: install the Debian package seahorse-adventures.');
    return true;
  }
  const { levels = [] } = (await withGame({ command }, Session.open)).hello;
  let lost = 0;
  for (const levelName of levels) {
    const { result } = await withGame({ command, levelName, copies: 1 }, function* (source) {
      return yield* checkGame(yield* Session.open(source), {}, false);
    });
    console.log(
      `${levelName.padEnd(10)} ${result.verdict.padEnd(10)} ${String(result.spent.ticks).padStart(8)} ticks spent`,
    );
    lost += Number(result.verdict !== 'reachable');
  }
  return atMost(`levels that are not won, of ${levels.length}`, lost, 4, 'levels');
}
