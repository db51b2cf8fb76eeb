import { finish, type Steps } from '../../../game/steps.js';
import type { TileKind } from '../../../level/tile-kind.js';
import { MENDING_SHARE } from '../../../tuning/map.js';
import { isTile, type MapOptions } from '../bot-map.js';
import { BakedChart } from './baked-chart.js';
import { ProvedMap } from './baked-map.js';
import type { StoredChart } from './format.js';
import { type Answer, listen, type Port, type Request } from './messages.js';

type Sent = Extract<Answer, { foothold: 'chart' }>;

const CHARACTERS_PER_TICK = 200;

function* unpack({ head, texts }: Sent): Steps<StoredChart> {
  const lists: Record<string, unknown[]> = {};
  for (const [name, pieces] of Object.entries(texts)) {
    lists[name] = [];
    for (const text of pieces) {
      lists[name].push(...JSON.parse(text));
      yield text.length / CHARACTERS_PER_TICK;
    }
  }
  return { ...head, lists } as unknown as StoredChart;
}

/** A map that a worker plans, and plans again where a tile changes. The worker calls `serveMap`. */
export class WorkerMap extends ProvedMap {
  /** What stopped the worker, if anything has. The map then stays as it last was. */
  error: Error | undefined;
  private latest: Sent | undefined;
  private reading: Steps | undefined;
  /** How many changes of tiles it has been told of, and how many its chart has. */
  private asked = 0;
  private has = 0;

  private constructor(
    private readonly worker: Port,
    first: Sent,
    options: MapOptions,
  ) {
    super(finish(unpack(first)), options);
    this.asked = this.has = first.edits;
  }

  /** Resolves once the worker has proved enough for bots to set off. */
  static open(worker: Port, options: MapOptions = {}): Promise<WorkerMap> {
    return new Promise((resolve, reject) => {
      let map: WorkerMap | undefined;
      const fail = (problem: unknown): void => {
        const error = new Error(`The map's worker has stopped: ${problem}`);
        if (map) map.error ??= error;
        reject(error);
      };
      const ask = () => worker.postMessage({ foothold: 'request' } satisfies Request);
      listen<Partial<Error>>(worker, 'error', ({ message }) => fail(message ?? 'it could not be loaded.'));
      listen(worker, 'exit', () => fail('it has exited.'));
      listen<Answer | undefined>(worker, 'message', (answer) => {
        try {
          if (answer?.foothold === 'ready') ask();
          if (answer?.foothold === 'fault') fail(answer.problem);
          if (answer?.foothold !== 'chart') return;
          if (map) map.latest = answer;
          map ??= new WorkerMap(worker, answer, options);
          resolve(map);
        } catch (error) {
          reject(error);
        }
      });
      ask();
    });
  }

  /** As `PlanMap.setTile`. Bots steer by the map as it was until the worker has answered. */
  override setTile(col: number, row: number, kind: TileKind): boolean {
    if (!isTile(this.level, col, row, kind)) return false;
    this.asked++;
    this.worker.postMessage({ foothold: 'request', tile: [col, row, kind] } satisfies Request);
    return true;
  }

  /** @internal */
  override get isBehind(): boolean {
    return this.has < this.asked && !this.error;
  }

  /** @internal */
  protected override catchUp(): void {
    if (!this.reading && this.latest) [this.reading, this.latest] = [this.read(this.latest), undefined];
    const { budget, reading } = this;
    if (reading && budget.share(() => budget.advance(reading), MENDING_SHARE)) this.reading = undefined;
  }

  private *read(sent: Sent): Steps {
    this.chart = yield* BakedChart.read(yield* unpack(sent));
    this.has = sent.edits;
  }
}
