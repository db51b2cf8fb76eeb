import type { Command } from 'commander';
import { addGameOptions, addLevelOptions, addPlayerOptions, numberFrom, toPath } from '../options.js';
import type { Finish } from './shared.js';

const VIEWER_PORT = 4668;

export function addWatchingCommands(program: Command, finish: Finish): void {
  const view = program
    .command('view')
    .description('open the viewer in a browser')
    .argument('[level...]', "files, folders and globs, or a replay (default: Foothold's own levels)")
    .option(
      '--port <port>',
      'the port on 127.0.0.1; another is taken if it is busy',
      numberFrom(0, 65_535),
      VIEWER_PORT,
    )
    .option('--no-open', 'only print the address')
    .option('--out <dir>', 'write the viewer and the levels as a static site, and serve nothing', toPath)
    .action(async (levels, options) => finish(await (await import('../commands/view.js')).view(levels, options)));
  addPlayerOptions(addLevelOptions(view));

  const replay = program
    .command('replay')
    .description('play saved inputs from the start in a new world, with no planner')
    .argument('<file...>', 'replays from `route --out` or `check --out`')
    .option('--json', 'print one JSON object for each')
    .option('--trace', "add the body's centre before the first tick and after each")
    .action(async (files, options) => finish(await (await import('../commands/replay.js')).replay(files, options)));
  addGameOptions(replay).option('--level <name>', "the game's level, in place of the replay's own");
}
