import { availableParallelism } from 'node:os';
import type { GameSource } from '../../external/link/session.js';
import { runLater, type Work } from '../../external/link/work.js';
import { GameProcess } from './game-process.js';

export interface GameCommand extends Omit<GameSource, 'open'> {
  /** A shell command that starts one copy of the game. */
  readonly command: string;
  /** The seconds that the game gets for its hello, and for each answer. */
  readonly patience?: number;
  /** The seconds that all the work may take. */
  readonly timeout?: number;
}

const PATIENCE = 20;
const MOST_COPIES = 4;

/** Does some work with copies of a game, and ends them all, whatever comes of it. */
export async function withGame<Result>(game: GameCommand, work: (source: GameSource) => Work<Result>): Promise<Result> {
  const { command, timeout, patience = PATIENCE, copies = Math.min(MOST_COPIES, availableParallelism()) } = game;
  const started: GameProcess[] = [];
  let isOver = false;
  function open(): Promise<GameProcess> {
    // Work beside some that has failed may still be going on.
    if (isOver) return new Promise(() => {});
    const copy = new GameProcess(command, patience);
    started.push(copy);
    return copy.start();
  }
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    const giveUp = () =>
      reject(
        (started[0] as GameProcess).fault(`It was given up after ${timeout} s: raise --timeout, or lower --effort.`),
      );
    if (timeout !== undefined) timer = setTimeout(giveUp, 1000 * timeout);
  });
  try {
    return await Promise.race([runLater(work({ ...game, open, copies })), late]);
  } finally {
    clearTimeout(timer);
    isOver = true;
    await Promise.all(started.map((copy) => copy.close()));
  }
}
