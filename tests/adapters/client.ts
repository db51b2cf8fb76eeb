import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';

/** Starts a game that connects to a port, to be asked one thing at a time. */
export async function connectTo(channel: 'tcp' | 'websocket', program: string, words: string[]) {
  const at = { port: 0, host: '127.0.0.1' };
  const server = channel === 'tcp' ? createServer({ noDelay: true }).listen(at) : new WebSocketServer(at);
  await once(server, 'listening');
  const env = { ...process.env, FOOTHOLD_PORT: server.address().port, FOOTHOLD_TOKEN: 'secret' };
  const child = spawn(program, words, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  onTestFinished(() => void [child.kill(), server.close()]);
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const exited = once(child, 'close').then(([status]) => status);
  const orExit = (awaited) => Promise.race([awaited, exited.then(() => Promise.reject(new Error(log)))]);
  const [socket] = await orExit(once(server, 'connection'));
  const messages = channel === 'tcp' ? on(createInterface(socket), 'line') : on(socket, 'message');
  const next = async () => JSON.parse((await orExit(messages.next())).value[0]);
  const ask = (request) => {
    socket[channel === 'tcp' ? 'write' : 'send'](`${JSON.stringify(request)}\n`);
    return next();
  };
  /** Plays inputs such as "12 right jump, 5" from a reset, and gives the last state. */
  async function play(inputs: string) {
    let state = await ask({ op: 'reset' });
    for (const [ticks, ...buttons] of inputs.split(', ').map((input) => input.split(' ')))
      state = await ask({ op: 'step', ticks: Number(ticks), buttons });
    return state;
  }
  const close = () => {
    socket[channel === 'tcp' ? 'end' : 'close']();
    return exited;
  };
  return { hello: await next(), ask, play, close };
}
