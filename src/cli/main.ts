#!/usr/bin/env node
import { explain } from '../batch/failure.js';
import { refusalOf } from '../node/read-file.js';
import { complain } from './output.js';
import { runCommand } from './usage/program.js';

function crash(error: unknown): never {
  const { message, status } = explain(error);
  complain(message);
  process.exit(status);
}

process.on('uncaughtException', crash);
// A reader such as `head` has seen enough. The status is the shell's own for a closed pipe, so it never reads as a pass.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  error.code === 'EPIPE' ? process.exit(141) : crash(refusalOf(error, 'Standard output', 'written')),
);
process.stderr.on('error', () => {});

process.exitCode = await runCommand(process.argv.slice(2));
