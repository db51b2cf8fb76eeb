// Runs the common commands of the built command line, whose folder is the argument, and keeps what V8 compiled for them.

import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import v8 from 'node:v8';

const CLI = process.argv[2];
const built = (name) => pathToFileURL(join(CLI, name)).href;
const COMMANDS = [
  'route levels/first-steps.txt',
  'route levels/hook-points.json',
  'check levels/trouble.txt --profile runner',
  'playtest levels/first-steps.txt --runs 1',
];

// Code is kept for the flags that a command starts with, so none may change them here.
v8.setFlagsFromString = () => {};
syncBuiltinESMExports();

for (const [at, command] of COMMANDS.entries()) {
  process.argv.splice(2, Infinity, ...command.split(' '), '--no-config');
  await import(`${built('main.js')}?${at}`);
  if (process.exitCode > 1) process.exit();
}
(await import(built('load-part.js'))).saveCompiledCode();
process.exitCode = 0;
