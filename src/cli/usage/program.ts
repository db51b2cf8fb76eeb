import { Command, CommanderError } from 'commander';
import { explain } from '../../batch/failure.js';
import { Status } from '../../batch/job.js';
import { VERSION } from '../../batch/version.js';
import { plainText } from '../../report/escape.js';
import { complain, withoutPasswords } from '../output.js';
import { addCheckingCommands } from './checking.js';
import { addManyRunCommands } from './many-runs.js';
import { addSetUpCommands } from './setting-up.js';
import { addWatchingCommands } from './watching.js';

/** These only declare commands. Each one's code is loaded when it is run, which keeps start-up short. */
const COMMAND_GROUPS = [addCheckingCommands, addWatchingCommands, addSetUpCommands, addManyRunCommands];

/** Runs a command line, without the program's name, and gives its exit status. It never throws. */
export async function runCommand(words: readonly string[]): Promise<Status> {
  let status: Status = Status.passed;
  const program = new Command('foothold')
    .description('Plans and plays routes through platformer levels, and proves each one in the physics.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('(add --help for usage)')
    .configureOutput({
      outputError: (text, write) => write(withoutPasswords(text).split('\n').map(plainText).join('\n')),
    });
  const finish = (given: Status): void => {
    status = given;
  };
  for (const addCommands of COMMAND_GROUPS) addCommands(program, finish);
  try {
    await program.parseAsync(words, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? Status.passed : Status.badInput;
    const explained = explain(error);
    complain(explained.message);
    return explained.status;
  }
}
