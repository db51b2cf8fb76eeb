import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { plainText } from '../report/escape.js';
import type { Terminal } from '../report/terminal-map.js';

const PIPED_COLUMNS = 100;
const LEAST_COLUMNS = 30;

/** The width and colour of standard output. Pipes get no colour unless FORCE_COLOR asks, and NO_COLOR always wins. */
export function terminalOf(stream: NodeJS.WriteStream = process.stdout): Terminal {
  const { NO_COLOR, FORCE_COLOR, TERM, COLUMNS } = process.env;
  const wanted = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : Boolean(stream.isTTY) && TERM !== 'dumb';
  const columns = (stream.isTTY && stream.columns) || Number.parseInt(COLUMNS ?? '', 10) || PIPED_COLUMNS;
  return { columns: Math.max(LEAST_COLUMNS, columns), colour: wanted && !NO_COLOR };
}

/** Writes to standard output, and waits while its reader is behind. */
export async function print(text: string): Promise<void> {
  // Node does not notice when a full disk cuts a write to a file short. It does notice that the next one fails.
  const parts = text.endsWith('\n') && fstatSync(1).isFile() ? [text.slice(0, -1), '\n'] : [text];
  for (const part of parts) if (!process.stdout.write(part)) await once(process.stdout, 'drain');
}

/** Takes the user and password out of any address, such as one in a mistyped option. */
export function withoutPasswords(text: string): string {
  return text.replace(/(\w:\/\/).*@/g, '$1');
}

/** One line on standard error. */
export function say(message: string): void {
  process.stderr.write(`${plainText(message)}\n`);
}

/** An error on standard error. A trace, where one was asked for, keeps its lines. */
export function complain(message: string): void {
  const lines = process.env.FOOTHOLD_DEBUG ? message.split('\n') : [message];
  for (const line of lines) say(withoutPasswords(line));
}
