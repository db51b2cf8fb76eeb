import { writeLevel } from '../../formats/native/write-level.js';
import type { Drop } from '../open/dropped.js';
import type { Suggestion } from '../open/viewed-level.js';
import { WorkerClient } from '../worker/worker-client.js';
import { profileText } from './saving.js';
import type { Session } from './session.js';

/** Where the open level's own files are: dropped on the page, or behind an address that explains them. */
export type LevelFiles = Drop | ((signal: AbortSignal) => Promise<readonly Suggestion[]>);

/** What `explain` says of the level as it was opened. */
export class Suggestions {
  /** Without them, only the player can be suspected. */
  files: LevelFiles | undefined;
  found: readonly Suggestion[] | undefined;
  private asking: AbortController | undefined;
  private readonly client: WorkerClient;

  constructor(private readonly session: Session) {
    this.client = new WorkerClient(session.worker, 0);
    session.on(['open'], () => this.close());
  }

  get isAsking(): boolean {
    return this.asking !== undefined;
  }

  async ask(): Promise<void> {
    const { session, files } = this;
    this.close();
    const asking = new AbortController();
    this.asking = asking;
    session.emit('suggestions');
    const found = await (typeof files === 'function' ? files(asking.signal) : this.inWorker(files)).catch(
      (error: Error) => void (asking.signal.aborted || session.say(error.message)),
    );
    if (asking.signal.aborted) return;
    [this.found, this.asking] = [found, undefined];
    session.emit('suggestions');
  }

  close(): void {
    this.asking?.abort();
    this.client.close();
    this.found = this.asking = undefined;
  }

  private async inWorker(dropped: Drop | undefined): Promise<readonly Suggestion[]> {
    const { opened, effort } = this.session;
    const texts = () => [
      ['level.json', writeLevel({ ...opened.level, profile: undefined })] as const,
      ['player.json', profileText(opened.profile)] as const,
    ];
    const drop = dropped ?? { files: new Map(texts().map(([name, text]) => [name, new TextEncoder().encode(text)])) };
    const found = await new Promise<Suggestion[]>((take, fail) =>
      this.client.ask('explain', { ...drop, effort }, { take, done: (error) => error && fail(new Error(error)) }),
    );
    return dropped
      ? found
      : found.map((one) => ({ ...one, level: { ...opened.level, ...one.level }, config: undefined }));
  }
}
