import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, resolve } from 'node:path';
import { builtPages } from '../../batch/built-pages.js';
import type { LevelEntry } from '../../formats/open/level-opener.js';
import { labelOf } from '../../formats/replay/replay-file.js';
import type { Effort } from '../../planner/effort.js';
import { SITE_FORMAT, type SiteIndex } from '../../viewer/open/viewed-level.js';
import { Watcher } from '../watcher.js';
import { explainViewed } from './explain-viewed.js';
import { type ReadOptions, readViewed } from './read-viewed.js';

export interface ViewServer {
  readonly url: string;
  close(): Promise<void>;
}

export type SiteOptions = ReadOptions & { readonly effort?: Effort };

const LOOPBACK = '127.0.0.1';
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
};
const HEADERS = {
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Content-Security-Policy': "frame-ancestors 'none'",
};

/** The viewer's own files, by name. */
export function viewerFiles(): Map<string, string> {
  const folder = builtPages('viewer');
  return new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

function commonFolderOf([first = '', ...others]: readonly string[]): string {
  let folder = first.replace(/[^\\/]*$/, '');
  while (!others.every((file) => file.startsWith(folder))) folder = folder.replace(/[^\\/]*.$/, '');
  return folder;
}

/** What the levels are called on the page. The folders that they share say nothing, and a site should not publish them. */
export function namesOf(entries: readonly LevelEntry[]): string[] {
  const whole = entries.map((entry) => ({ ...entry, file: resolve(entry.file) }));
  const folder = commonFolderOf(whole.map(({ file }) => file));
  return whole.map((entry) => labelOf(entry).slice(folder.length));
}

export function siteIndex(entries: readonly LevelEntry[], { effort }: SiteOptions, live: boolean): string {
  const index: SiteIndex = { ...SITE_FORMAT, files: namesOf(entries), live, effort };
  return JSON.stringify(index);
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    if (port === 0 || !['EADDRINUSE', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    return listen(server, 0);
  }
  return (server.address() as AddressInfo).port;
}

/**
 * Serves the viewer and some levels on loopback, on another port if `port` is busy. No request names a file of
 * the disk: a level goes out as what was read from it, by its place in the list.
 */
export async function serveViewer(
  entries: readonly LevelEntry[],
  options: SiteOptions,
  port: number,
): Promise<ViewServer> {
  const files = viewerFiles().set('levels.json', siteIndex(entries, options, true));
  const listeners = new Set<ServerResponse>();
  const watcher = new Watcher((level) => {
    for (const listener of listeners) listener.write(`data: ${level}\n\n`);
  });

  async function contentOf(name: string, left: AbortSignal): Promise<string | undefined> {
    const [, folder, number] = /^(levels|explain)\/(\d+)\.json$/.exec(name) ?? [];
    const index = Number(number);
    const entry = entries[index];
    if (!entry) return files.get(name);
    if (folder === 'explain') return JSON.stringify(await explainViewed(entry, options, left));
    const read = await readViewed(entry, options);
    watcher.watch(index, read.files);
    return JSON.stringify(read.level);
  }

  async function answer({ method, url = '', headers }: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const begin = (status: number, type = 'text/plain') =>
      response.writeHead(status, { ...HEADERS, 'Content-Type': `${type}; charset=utf-8` });
    // A page of another site can reach loopback under its own name, but cannot send ours.
    if (!OWN_HOST.test(headers.host ?? ''))
      return begin(403).end('The viewer answers only as 127.0.0.1 or localhost.\n');
    if (method !== 'GET' && method !== 'HEAD') return begin(405).end('The viewer changes nothing.\n');
    const name = url.replace(/^\/|\?.*/g, '') || 'index.html';
    if (name === 'changes') {
      listeners.add(response.once('close', () => listeners.delete(response)));
      return begin(200, 'text/event-stream').write('retry: 1000\n\n');
    }
    const leaving = new AbortController();
    response.once('close', () => leaving.abort());
    const content = await contentOf(name, leaving.signal);
    return content === undefined
      ? begin(404).end('There is no such page.\n')
      : begin(200, TYPES[extname(name)]).end(content);
  }

  const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()));
  const url = `http://${LOOPBACK}:${await listen(server, port)}/`;
  return {
    url,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      watcher.close();
      await closed;
    },
  };
}
