import type { Command } from 'commander';
import { PERSONA_NAMES } from '../../playtest/persona.js';
import {
  addBatchOptions,
  addGameOptions,
  addLevelOptions,
  addPlayerOptions,
  addThreadOptions,
  numberFrom,
  toPath,
} from '../options.js';
import { type Finish, JSON_LINES, LEVELS, usesGame } from './shared.js';

const MOST_RUNS = 100_000;

const gatherRuns = (text: string, earlier: readonly number[] = []) => [
  ...earlier,
  ...text.split(',').map((run) => numberFrom(0, MOST_RUNS - 1)(run.trim())),
];

export function addManyRunCommands(program: Command, finish: Finish): void {
  const playtest = program
    .command('playtest')
    .description('play many runs with imperfect bots, and report wins, deaths and where they happen')
    .argument('[level...]', LEVELS)
    .option('--persona <name|file>', `${PERSONA_NAMES.join(', ')}, or a persona file`, toPath, 'average')
    .option('--runs <count>', 'how many runs', numberFrom(1, MOST_RUNS), 100)
    .option('--seed <number>', 'the same seed gives the same playtest', numberFrom(0, 2 ** 32 - 1), 1)
    .option('--lives <count>', "in place of the persona's", numberFrom(1, 100))
    .option('--min-wins <percent>', 'exit with 1 if fewer runs than this are won', numberFrom(0, 100, 'number'))
    .option('--json', JSON_LINES)
    .option('--out <dir>', 'write index.html, the heat map and some replays here', toPath)
    .option('--save <run,run>', 'with --out, save these runs as replays too', gatherRuns)
    .action(async (levels, options, command) => {
      const run = usesGame(levels, 'level', command)
        ? (await import('../game/playtest.js')).playtest
        : (await import('../commands/playtest.js')).playtest;
      finish(await run(levels, options));
    });
  addGameOptions(addBatchOptions(addPlayerOptions(addLevelOptions(playtest))));

  const worker = program
    .command('worker')
    .description('do the levels that check, route and playtest hand out with --queue')
    .requiredOption('--queue <redis://…>', 'the Redis that holds the queue')
    .option('--lease <seconds>', "how soon a lost worker's levels go to another", numberFrom(1, 3600), 20)
    .action(async (options) => finish(await (await import('../commands/worker.js')).worker(options)));
  addThreadOptions(worker);
}
