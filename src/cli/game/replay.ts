import { Status } from '../../batch/job.js';
import {
  type GamePlayback,
  type GameReplay,
  playGameReplay,
  readGameReplay,
  replayOfModel,
} from '../../external/game-replay.js';
import type { Hello } from '../../external/link/protocol.js';
import { openLevel } from '../../external/link/session.js';
import { decodeText } from '../../formats/decode-text.js';
import { counted } from '../../formats/wording.js';
import { withGame } from '../../node/game/with-game.js';
import { readFromDisk } from '../../node/read-file.js';
import { jsonLine, plainText } from '../../report/escape.js';
import { outcomeWord, traceText } from '../../report/replay-report.js';
import { openReplay } from '../open-replay.js';
import type { GameFlags } from '../options.js';
import { print, say, terminalOf } from '../output.js';

interface Options extends GameFlags {
  readonly level?: string;
  readonly json?: boolean;
  readonly trace?: boolean;
}

function outcomeText(
  { target }: GameReplay,
  { reached, ticks, hurt, died, last }: GamePlayback,
  { tick, tileSize }: Hello,
): string {
  const aim = `The ${target.kind === 'finding' ? 'end of the run' : target.kind} at [${target.cell.join(', ')}]`;
  const time = `${(ticks * tick).toFixed(2)} s (${counted(ticks, 'tick')})`;
  if (reached && target.kind === 'finding')
    return `The run ends as it was recorded, at [${target.cell.join(', ')}] in ${time}${died ? ', with a death' : ''}.`;
  if (reached) return `${aim} is reached in ${time}${hurt ? ', but not unhurt' : ''}.`;
  const [x, y, width, height] = last.box;
  const cell = [x + width / 2, y + height / 2].map((pixels) => Math.floor(pixels / tileSize));
  return `${aim} is missed: the ${died ? 'player dies' : 'inputs end'} at [${cell.join(', ')}] after ${time}.`;
}

/** Plays a replay in a new copy of a game: one of the game's own, or one that was found in the model. */
export async function replayInGame(file: string, options: Options): Promise<Status> {
  const own = readGameReplay(decodeText(readFromDisk(file), file), file);
  const model = own ? undefined : await openReplay(file);
  const levelName = options.level ?? own?.game.level;
  const game = {
    command: options.game ?? '',
    levelName,
    isNameShared: options.level === undefined,
    patience: options.gameTimeout,
  };
  const { replay, played, hello } = await withGame(game, function* (source) {
    const { link, hello } = yield* openLevel(source);
    const replay = model ? replayOfModel(model.saved, model.level, hello) : (own as GameReplay);
    return { replay, hello, played: yield* playGameReplay(link, hello, replay) };
  });
  const { reached, ticks, hurt, died, changed, trace } = played;
  if (changed.length > 0)
    say("The game's level has changed since this replay was recorded. It is played as it is now.");
  if (options.json) {
    const json = {
      file,
      provedIn: 'game',
      reached,
      ticks,
      hurt,
      died,
      changed,
      level: { name: levelName },
      target: replay.target,
    };
    await print(jsonLine(options.trace ? { ...json, trace } : json));
  } else {
    const word = outcomeWord(reached, replay.target, terminalOf());
    await print(`${word} ${plainText(outcomeText(replay, played, hello))}\n${options.trace ? traceText(trace) : ''}`);
  }
  return reached ? Status.passed : Status.failed;
}
