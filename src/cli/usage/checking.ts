import { type Command, Option } from 'commander';
import { SEVERITIES } from '../../analysis/result.js';
import { addBatchOptions, addGameOptions, addLevelOptions, addPlayerOptions, numberFrom, toPath } from '../options.js';
import { type Finish, JSON_LINES, LEVELS, usesGame } from './shared.js';

const failOn = (what: string) =>
  new Option('--fail-on <severity>', `the mildest ${what} that makes the exit status 1`)
    .choices([...SEVERITIES, 'never'])
    .default('error');

export function addCheckingCommands(program: Command, finish: Finish): void {
  const check = program
    .command('check')
    .description('report what can be reached, and what is wrong')
    .argument('[level...]', LEVELS)
    .option('--json', JSON_LINES)
    .option('--out <dir>', 'write index.html, the other reports and the replays here', toPath)
    .option('--fixes', 'find and verify the smallest fix for what is out of reach (on with --effort deep)')
    .option('--abilities', 'find which abilities each target needs, and what they skip (on with --effort deep)')
    .option('--unneeded', 'name each lift, spring, key or pickup without which everything can still be had')
    .option('--watch', 'check again whenever a level, its config or its profile is saved')
    .optionsGroup('For CI:')
    .addOption(failOn('finding'))
    .option('--junit <file>', 'write the findings and expectations as JUnit XML', toPath)
    .option('--github', 'print the findings as GitHub annotations, on standard error')
    .action(async (levels, options, command) => {
      const run = usesGame(levels, 'level', command)
        ? (await import('../game/check.js')).check
        : (await import('../commands/check.js')).check;
      finish(await run(levels, options));
    });
  addGameOptions(addBatchOptions(addPlayerOptions(addLevelOptions(check))));

  const route = program
    .command('route')
    .description('find only the route to the goal, as moves and timed inputs')
    .argument('[level...]', LEVELS)
    .option('--json', JSON_LINES)
    .option('--human', 'find one that a person can play: no input under 4 ticks, and room to be early or late')
    .option('--out <file>', 'save the replay; for many levels, name a folder', toPath)
    .action(async (levels, options, command) => {
      const run = usesGame(levels, 'level', command)
        ? (await import('../game/check.js')).route
        : (await import('../commands/route.js')).route;
      finish(await run(levels, options));
    });
  addGameOptions(addBatchOptions(addPlayerOptions(addLevelOptions(route))));

  const explain = program
    .command('explain')
    .description('for levels that are known to be winnable: find what the description of the game lacks')
    .argument('<level...>', 'files, folders and globs of one game')
    .option('--json', 'print one JSON object for all the levels')
    .option('--write', 'save an explanation in the config')
    .option('--choose <number>', 'the one to save (default: the first)', numberFrom(1, 99))
    .action(async (levels, options) => finish(await (await import('../commands/explain.js')).explain(levels, options)));
  addPlayerOptions(addLevelOptions(explain));

  const diff = program
    .command('diff')
    .description('tell what an edit to a level or a profile made reachable, unreachable or harder')
    .argument('<old>', 'the level before the edit; with --on, the profile')
    .argument('<new>', 'the same after it')
    .option('--on <level>', 'compare two profiles, each a name or a file, on this level', toPath)
    .option('--json', 'print one JSON object')
    .addOption(failOn('change'))
    .action(async (before, after, options) =>
      finish(await (await import('../commands/diff.js')).diff(before, after, options)),
    );
  addPlayerOptions(addLevelOptions(diff));
}
