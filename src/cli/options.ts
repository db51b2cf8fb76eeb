import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Severity } from '../analysis/result.js';
import { DEFAULT_LIMITS } from '../batch/check-levels.js';
import type { LevelOptions, PlayerOptions } from '../formats/open/level-opener.js';
import { ABILITIES, type Cell } from '../level/level.js';
import { EFFORTS } from '../planner/effort.js';

export interface ThreadOptions {
  readonly jobs?: number;
  readonly timeout?: number;
  readonly memory?: number;
}

/** Where many levels are done, and where their results go. */
export interface BatchOptions extends ThreadOptions {
  readonly json?: boolean;
  readonly details?: boolean;
  readonly out?: string;
  readonly csv?: string;
  readonly resume?: string;
  readonly queue?: string;
}

export interface GameFlags {
  /** The shell command that starts a user's game. It comes from the command line alone. */
  readonly game?: string;
  readonly gameTimeout?: number;
}

export interface CheckOptions extends LevelOptions, PlayerOptions, BatchOptions, GameFlags {
  readonly effort: (typeof EFFORTS)[number];
  readonly human?: boolean;
}

export interface CheckFlags extends CheckOptions {
  readonly fixes?: boolean;
  readonly abilities?: boolean;
  readonly unneeded?: boolean;
  readonly failOn?: Severity | 'never';
  readonly junit?: string;
  readonly github?: boolean;
  readonly watch?: boolean;
}

function toCell(text: string, orElse = ''): Cell {
  const [, col, row] = /^\s*\[?\s*(\d+)\s*,\s*(\d+)\s*\]?\s*$/.exec(text) ?? [];
  if (col === undefined) throw new InvalidArgumentError(`Write COL,ROW from the top left, such as 3,10${orElse}.`);
  return [Number(col), Number(row)];
}

function toGoal(text: string): LevelOptions['goal'] {
  const word = (['left', 'right', 'top', 'none'] as const).find((one) => one === text.trim().toLowerCase());
  return word ?? toCell(text, ', or left, right, top or none');
}

/** A parser for a number option. */
export function numberFrom(least: number, most: number, kind: 'whole number' | 'number' = 'whole number') {
  return (text: string): number => {
    const value = /^\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most && (kind === 'number' || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${kind} from ${least} to ${most}.`);
  };
}

/** An empty path is most often a shell variable that was never set. */
export function toPath(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It is empty.');
  return text;
}

const gather = (text: string, earlier: readonly string[] = []) => [...earlier, text];
const gatherList = (text: string, earlier: readonly string[] = []) => [
  ...earlier,
  ...text.split(/[,\s]+/).filter(Boolean),
];

export function addLevelOptions(command: Command): Command {
  return command
    .optionsGroup('The level:')
    .option('--legend <name|file>', 'what characters, layers and objects mean; built in: mario-ai, vglc-smb', toPath)
    .option('--start <col,row>', 'start in this cell', (text) => toCell(text))
    .option(
      '--goal <col,row|left|right|top|none>',
      'put the goal in this cell or along this edge, or say that there is none',
      toGoal,
    )
    .option('--level <name>', "one level or world of a project, or '*' for each level alone")
    .option('--config <file>', 'use this config, not the nearest foothold.config.json above the level', toPath)
    .option('--no-config', 'use no config')
    .option('--without <a,b>', `leave out enemies, or abilities: ${ABILITIES.join(', ')}`, gatherList);
}

export function addPlayerOptions(command: Command): Command {
  return command
    .optionsGroup('The player:')
    .option('--profile <name|file>', 'basic, runner, climber, archer, archer-rod, or a profile file', toPath)
    .option('--set <key=value>', 'override one figure of the profile; repeatable', gather)
    .addOption(new Option('--effort <effort>', 'the search budget').choices(EFFORTS).default('normal'));
}

export function addGameOptions(command: Command): Command {
  return command
    .optionsGroup('Your own game:')
    .option(
      '--game <command>',
      'play in the game that this shell command starts; it needs no level file or profile',
      toPath,
    )
    .option(
      '--game-timeout <seconds>',
      'how long the game may take to say hello, or to answer (default: 20)',
      numberFrom(0.1, 3600, 'number'),
    );
}

export function addThreadOptions(command: Command): Command {
  const { seconds, megabytes } = DEFAULT_LIMITS;
  return command
    .option('-j, --jobs <count>', 'threads (default: one for each core)', numberFrom(1, 256))
    .option(
      '--timeout <seconds>',
      `give a level up after this long (default: ${seconds})`,
      numberFrom(0.001, 1e6, 'number'),
    )
    .option('--memory <megabytes>', `give a level up at this much heap (default: ${megabytes})`, numberFrom(32, 1e6));
}

export function addBatchOptions(command: Command): Command {
  return addThreadOptions(command.optionsGroup('Many levels:'))
    .option('--details', 'print the whole report of every level, not one line each')
    .option('--csv <file>', 'write a summary with a row for each level', toPath)
    .option('--resume <file>', 'keep finished levels in this file, and skip those that it holds', toPath)
    .option('--queue <redis://…>', 'hand the levels to `foothold worker` processes');
}
