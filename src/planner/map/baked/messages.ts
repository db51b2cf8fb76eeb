import { InputError } from '../../../level/input-error.js';
import type { TileKind } from '../../../level/tile-kind.js';
import type { StoredChart } from './format.js';

/** A browser's `Worker` or a worker's `self`; or from Node, a `Worker` or `parentPort`; or a `MessagePort` of either. */
export type Port = { postMessage(message: unknown): void } & (
  | { on(type: string, listener: (value: unknown) => void): unknown }
  | { addEventListener(type: string, listener: (event: unknown) => void): unknown; start?(): void }
);

/** To the worker. Without a `tile` it asks for the map. */
export interface Request {
  readonly foothold: 'request';
  readonly tile?: readonly [col: number, row: number, kind: TileKind];
}

/** From the worker: `ready` says that it listens. Lists come as texts of a few items each, to be read within the budget. */
export type Answer =
  | { readonly foothold: 'ready' }
  | { readonly foothold: 'fault'; readonly problem: string }
  | {
      readonly foothold: 'chart';
      /** How many changes of tiles it has. */
      readonly edits: number;
      readonly head: Omit<StoredChart, 'lists'>;
      readonly texts: Readonly<Record<string, readonly string[]>>;
    };

/** Node hands a listener the message or the error itself, and a browser an event that has it. */
export function listen<Value>(port: Port, type: string, listener: (value: Value) => void): void {
  if (typeof port?.postMessage !== 'function') throw new InputError('That is not a Worker or a port to one.');
  if ('on' in port) port.on(type, listener as (value: unknown) => void);
  else {
    port.addEventListener(type, (event) => listener((event as { data?: Value }).data ?? (event as Value)));
    port.start?.();
  }
}
