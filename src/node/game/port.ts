import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { WebSocketServer } from 'ws';
import { LONGEST_LINE, readLines } from './lines.js';

/** One way to a game: its standard input and output, a TCP connection or a WebSocket. */
export interface Channel {
  readonly isSocket: boolean;
  send(messages: readonly string[]): void;
}

export interface ChannelEvents {
  onLine(channel: Channel, line: string, isCut: boolean): void;
  onEnd(channel: Channel): void;
}

/** Listens on loopback for a game that speaks in lines, or for a page's WebSocket. */
export async function openPort({ onLine, onEnd }: ChannelEvents): Promise<{ port: number; close(): void }> {
  const pages = createHttpServer((_, response) => response.writeHead(426).end());
  new WebSocketServer({ server: pages, maxPayload: LONGEST_LINE }).on('connection', (page) => {
    const channel = {
      isSocket: true,
      send: (messages: readonly string[]) => messages.forEach((text) => void page.send(text)),
    };
    page.on('message', (data) => onLine(channel, String(data), false));
    page.on(
      'error',
      (error: NodeJS.ErrnoException) => error.code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH' && onLine(channel, '', true),
    );
    page.on('close', () => onEnd(channel));
  });

  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    const channel = { isSocket: true, send: (messages: readonly string[]) => socket.write(`${messages.join('\n')}\n`) };
    socket.on('error', () => {}).on('close', () => onEnd(channel));
    socket.once('data', (first) => {
      socket.pause().unshift(first);
      // A WebSocket begins with GET.
      if (first[0] === 'G'.charCodeAt(0)) pages.emit('connection', socket);
      else readLines(socket, LONGEST_LINE, (line, isCut) => onLine(channel, line, isCut));
      socket.resume();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
