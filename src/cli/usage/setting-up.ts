import { type Command, InvalidArgumentError, Option } from 'commander';
import { COLUMN_ROLES, type ColumnRole } from '../../formats/recording/columns.js';
import type { Point } from '../../level/level.js';
import { addGameOptions, addLevelOptions, numberFrom, toPath } from '../options.js';
import { type Finish, JSON_LINES, LEVELS, usesGame } from './shared.js';

function toSize(text: string): Point {
  const [width = 0, height = width, more] = text.split(/[x×,]/i).map((part) => Number(part.replace(/px$/, '')));
  if (width > 0 && height > 0 && Number.isFinite(width + height) && more === undefined) return [width, height];
  throw new InvalidArgumentError('Write a size such as 16, or WIDTHxHEIGHT such as 12x28.');
}

function addColumn(text: string, columns: Partial<Record<ColumnRole, string>> = {}): typeof columns {
  const [, meaning = '', name] = /^(\w+)=(.+)$/.exec(text) ?? [];
  if (name !== undefined && COLUMN_ROLES.includes(meaning as ColumnRole)) return { ...columns, [meaning]: name };
  throw new InvalidArgumentError(`Write MEANING=NAME, such as jump=btn_a, with one of: ${COLUMN_ROLES.join(', ')}.`);
}

export function addSetUpCommands(program: Command, finish: Finish): void {
  const inspect = program
    .command('inspect')
    .description('show what was read, and why each layer or object got its role')
    .argument('<level...>', LEVELS)
    .option('--json', JSON_LINES)
    .option('--out <file>', 'save the picture of one level as SVG', toPath)
    .action(async (levels, options) => finish(await (await import('../commands/inspect.js')).inspect(levels, options)));
  // One set of options then serves every command that a script runs on a level.
  addLevelOptions(inspect).addOption(new Option('--profile <name|file>').hideHelp());

  program
    .command('init')
    .description('write a foothold.config.json with a guessed legend and a profile to fill in')
    .argument('[level]', 'the level to guess the legend from')
    .option('--level <name>', 'one level or world of a project')
    .option('--tiled', 'instead, install an extension with which Tiled checks each map that it saves')
    .option('--ldtk', 'instead, write the script for LDtk to run after it saves this project')
    .option('--workflow', 'instead, write a GitHub workflow that checks these levels in each pull request')
    .action(async (level, options) => finish(await (await import('../commands/init.js')).init(level, options)));

  const convert = program
    .command('convert')
    .description("write a level in Foothold's own format")
    .argument('<level>', 'a level in any format')
    .option('--out <file>', 'a new file to write, in place of standard output', toPath)
    .action(async (level, options) => finish(await (await import('../commands/convert.js')).convert(level, options)));
  addLevelOptions(convert);

  const fit = program
    .command('fit')
    .description('make a profile from a log of buttons and positions in your own game, or by playing it')
    .argument(
      '[recording]',
      'a CSV or JSON log with a row to each frame; with --game, the level if its hello has no tiles',
    )
    .option('--tile-size <size>', "a tile in the log's units, as 16 or 40x32", toSize)
    .option('--body <size>', "the player's hitbox in the log's units, as 12x28", toSize)
    .option(
      '--fps <rate>',
      "steps of the game's physics in a second (default: by the log's times, else 60)",
      numberFrom(15, 240, 'number'),
    )
    .option('--column <meaning=name>', 'name a column that is not found, as jump=btn_a; repeatable', addColumn)
    .option('--profile <name|file>', 'the profile that gives what a log cannot show (default: basic)')
    .option('--out <file>', 'the new profile file (default: RECORDING.profile.jsonc)', toPath)
    .option('--json', 'print the figures and the strays as JSON')
    .action(async (file, options, command) => {
      usesGame(command.args, 'recording', command);
      finish(await (await import('../commands/fit.js')).fit(file, options));
    });
  addGameOptions(fit)
    .option('--level <name>', "one of the game's levels")
    .option('--legend <name|file>', 'what the characters of the level file mean', toPath);
}
