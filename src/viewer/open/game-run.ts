import { readGameReplay } from '../../external/game-replay.js';
import { memoryReader } from '../../formats/file-reader.js';
import { loadSource } from '../../formats/open/level-opener.js';
import { Button } from '../../game/input.js';
import { InputError } from '../../level/input-error.js';
import { changeProfile, DEFAULT_PROFILE } from '../../sim/profile/profile.js';
import type { ViewedLevel } from './viewed-level.js';

/** A replay of a user's own game, with the level and the run as they were seen. Nothing for a file of another format. */
export async function viewGameReplay(text: string, file: string): Promise<ViewedLevel | undefined> {
  const saved = readGameReplay(text, file);
  if (!saved) return undefined;
  const { seen, inputs, target } = saved;
  if (!seen)
    throw new InputError(
      'This replay has no "seen", so only your game can show it. Save it again with: foothold route --game COMMAND --out FILE',
      { file },
    );
  const { tick, body, trace, steps } = seen;
  const { level } = await loadSource({ file, text: seen.level }, memoryReader({}), true);
  const sideOf = (names: readonly string[]) =>
    (names.includes('left') ? Button.left : 0) | (names.includes('right') ? Button.right : 0);
  return {
    file,
    level,
    profile: changeProfile(DEFAULT_PROFILE, { name: 'the game', tick, body }),
    replay: inputs.map(({ ticks, buttons }) => ({ ticks, buttons: sideOf(buttons), aim: 0 })),
    inGame: { inputs, trace, steps, target },
  };
}
