import { SLICE } from '../../tuning/map.js';
import { type Answer, listen, type Port, type Request } from './baked/messages.js';
import { type Crossing, findCrossings, keepCrossings } from './crossings.js';
import { checkMap, type PlanMap } from './plan-map.js';
import { storeChart } from './store-chart.js';

/** The searches for ropes, rides and the like cannot be broken off, so they wait for a lull of so many milliseconds. */
const LULL = 1500;

/** In a worker: plans a map for the `WorkerMap` at the other end of `port`, which is `self`, or in Node `parentPort`. */
export function serveMap(map: PlanMap, port: Port): void {
  checkMap(map);
  let [edits, isServing] = [0, false];
  let crossings: Crossing[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const answer = (message: Answer): void => port.postMessage(message);

  function send(isThorough: boolean): void {
    const graph = (isThorough ? map.build() : map).settle();
    map.budget.waive((budget) => {
      graph.rest.complete(graph.layers.first, budget);
      crossings = keepCrossings(graph, crossings);
      if (isThorough) crossings = findCrossings(graph, crossings);
    });
    const { lists, ...head } = storeChart(graph, crossings);
    const inPieces = (list: readonly unknown[]): string[] =>
      Array.from({ length: Math.ceil(list.length / SLICE.items) }, (_, at) =>
        JSON.stringify(list.slice(at * SLICE.items, (at + 1) * SLICE.items)),
      );
    const texts = Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, inPieces(list)]));
    answer({ foothold: 'chart', edits, head, texts });
  }

  /** A timer lets all the changes that are waiting be taken in first. */
  function sendLater(isThorough: boolean, delay: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      try {
        send(isThorough);
        if (!isThorough) sendLater(true, LULL);
      } catch (error) {
        answer({ foothold: 'fault', problem: String(error) });
      }
    }, delay);
  }

  listen<Request | undefined>(port, 'message', (request) => {
    if (request?.foothold !== 'request' || (isServing && !request.tile)) return;
    if (request.tile) map.setTile(...request.tile);
    if (request.tile) edits++;
    sendLater(!isServing, 0);
    isServing = true;
  });
  answer({ foothold: 'ready' });
}
