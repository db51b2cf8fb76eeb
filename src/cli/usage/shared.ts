import type { Command } from 'commander';
import type { Status } from '../../batch/job.js';

/** Takes a command's exit status. */
export type Finish = (status: Status) => void;

export const LEVELS = 'files, folders and globs, or - for JSON lines on standard input';
/** Only a game can stand in for a command's argument. Says whether one does. */
export function usesGame(given: readonly unknown[], name: string, command: Command): boolean {
  if (command.opts().game !== undefined) return true;
  return given.length === 0 && command.error(`error: missing required argument '${name}'`);
}

export const JSON_LINES = 'print one JSON object a line, one for each level';
