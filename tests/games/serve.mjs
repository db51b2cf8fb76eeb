// Runs a test game as a process:
//   node tests/games/GAME.mjs [LEVEL] [--channel stdio|tcp|websocket] [--no-snapshots] [--no-map] [--trace] [--place]
//                             [--bad FAULT] [--after REQUESTS] [--pids FILE]
// `--no-map` leaves `tiles` and `targets` out of the hello. `--pids` appends the id of each process to a file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Session } from './session.mjs';

const FAULTS = {
  silent: 'never says hello',
  'wrong-token': 'says hello with another token, over TCP unless a WebSocket is asked for',
  crash: 'exits with status 7',
  hang: 'stops answering',
  rubbish: 'answers with text and with objects that are no state',
  'endless-line': 'writes for ever with no line break',
  error: 'answers with an error',
  unrepeatable: 'nudges the player at random',
  stubborn: 'plays well, but has a child, and both ignore SIGTERM and the end of the channel',
};

const stayAlive = () => setInterval(() => {}, 1000);

async function openChannel(kind) {
  const port = Number(process.env.FOOTHOLD_PORT);
  if (kind === 'websocket') {
    const { WebSocket } = await import('ws');
    const socket = new WebSocket(`ws://127.0.0.1:${port}`);
    await once(socket, 'open');
    return {
      send: (text) => socket.send(text),
      sendPart: (text, done) => socket.send(text, { fin: false }, done),
      listen: (onLine, onClose) => socket.on('message', (data) => onLine(String(data))).on('close', onClose),
    };
  }
  const socket = kind === 'tcp' ? connect({ port, host: '127.0.0.1', noDelay: true }) : undefined;
  const output = socket ?? process.stdout;
  output.on('error', () => process.exit());
  return {
    send: (text) => output.write(`${text}\n`),
    sendPart: (text, done) => output.write(text, done),
    listen: (onLine, onClose) =>
      createInterface(socket ?? process.stdin)
        .on('line', onLine)
        .on('error', onClose)
        .on('close', onClose),
  };
}

/** Does what the fault does in place of an answer, and says whether it did. */
function misbehave(fault, channel) {
  if (fault === 'crash') {
    console.error('out of cheese');
    process.exit(7);
  }
  if (fault === 'rubbish') channel.send('%%% {not json\n{"box":"banana"}');
  if (fault === 'error') channel.send('{"error":"the level caught fire"}');
  if (fault === 'endless-line') {
    const more = (error) => error || channel.sendPart('x'.repeat(65536), more);
    channel.sendPart('{"box":"', more);
  }
  return ['hang', 'rubbish', 'error', 'endless-line'].includes(fault);
}

function readArguments() {
  const flag = { type: 'boolean', default: false };
  const text = { type: 'string' };
  const flags = { 'no-snapshots': flag, 'no-map': flag, trace: flag, place: flag };
  const options = { ...flags, channel: text, bad: text, after: { ...text, default: '3' }, pids: text };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.bad && !FAULTS[values.bad]) throw new Error(`--bad is one of ${Object.keys(FAULTS).join(', ')}`);
  return { channel: values.bad === 'wrong-token' ? 'tcp' : 'stdio', ...values, level: positionals[0] };
}

async function serve(game) {
  const { level, bad, after, pids, trace, place, ...flags } = readArguments();
  const notePid = (pid) => pids && appendFileSync(pids, `${pid}\n`);
  notePid(process.pid);
  console.log('loading the level');
  if (bad === 'silent') return stayAlive();
  if (bad === 'stubborn') {
    process.on('SIGTERM', () => {});
    const idle = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)";
    notePid(spawn(process.execPath, ['-e', idle], { stdio: 'ignore' }).pid);
  }
  const session = new Session(game, level, { snapshots: !flags['no-snapshots'], map: !flags['no-map'], trace, place });
  const channel = await openChannel(flags.channel);
  const token = bad === 'wrong-token' ? 'not-the-token' : process.env.FOOTHOLD_TOKEN;
  let requests = 0;
  let broken = false;
  channel.listen(
    (line) => {
      if (broken && bad === 'endless-line') return;
      broken = ++requests > Number(after) && misbehave(bad, channel);
      if (broken) return;
      const request = JSON.parse(line);
      if (bad === 'unrepeatable' && request.op === 'step') nudge(session);
      channel.send(JSON.stringify(session.answer(request)));
    },
    () => (bad === 'stubborn' || bad === 'hang' ? stayAlive() : process.stdout.write('', () => process.exit())),
  );
  channel.send(JSON.stringify({ ...session.hello, ...(flags.channel !== 'stdio' && { token }) }));
}

/** Shifts the player sideways within the columns that it is in already, so never into a wall. */
function nudge({ state: { player }, level: { grid } }) {
  const x = player.x + (Math.random() - 0.5) * 0.02 * grid.size;
  const columns = (left) => `${Math.floor(left / grid.size)},${Math.ceil((left + player.w) / grid.size)}`;
  if (columns(x) === columns(player.x)) player.x = x;
}

export function serveIfMain(url, game) {
  if (fileURLToPath(url) === process.argv[1]) serve(game);
}
