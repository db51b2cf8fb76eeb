import { basename } from 'node:path';
import type { SingleBar } from 'cli-progress';
import type { Running } from '../batch/job.js';
import { plainText } from '../report/escape.js';

const REDRAW_MILLISECONDS = 200;
/** A log gets a line this often, and so none from a short run. */
const LOG_MILLISECONDS = 15_000;
/** A level is named once it has taken this long. */
const SLOW_SECONDS = 2;

function timeText(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

/** `skipped` of those that are done took no time, and say nothing of how long the rest will take. */
export function progressText(done: number, total: number | undefined, seconds: number, skipped = 0): string {
  const worked = done - skipped;
  const rate = `${(worked / seconds).toFixed(1)} a second`;
  if (total === undefined) return `${done} done, ${rate}`;
  const left = worked > 0 ? `, ${timeText(((total - done) * seconds) / worked)} left` : '';
  return `${done} of ${total}, ${rate}${left}`;
}

/** A bar on a terminal that stays below the results, or a line now and then in a log. */
export class Progress {
  /** Gives the level that has been under way for longest. */
  slowest: () => Running | undefined = () => undefined;
  private done = 0;
  private skipped = 0;
  private logged = 0;
  private readonly began = performance.now();
  private readonly timer: NodeJS.Timeout;

  static async start(total: number | undefined, stream: NodeJS.WriteStream = process.stderr): Promise<Progress> {
    if (!stream.isTTY || process.env.TERM === 'dumb') return new Progress(total, stream);
    const { SingleBar } = (await import('cli-progress')).default;
    const format = (total ?? 0) > 1 ? '[{bar}] {text}' : '{text}';
    return new Progress(
      total,
      stream,
      new SingleBar({ stream, format, barsize: 16, linewrap: true, clearOnComplete: true }),
    );
  }

  private constructor(
    private readonly total: number | undefined,
    private readonly stream: NodeJS.WriteStream,
    private readonly bar?: SingleBar,
  ) {
    this.timer = setInterval(
      () => (bar ? this.draw(bar) : this.log()),
      bar ? REDRAW_MILLISECONDS : LOG_MILLISECONDS,
    ).unref();
  }

  advance(count = 1): void {
    this.done += count;
  }

  skip(): void {
    this.done++;
    this.skipped++;
  }

  /** Takes the bar off the screen, to make way for other text. It comes back by itself. */
  clear(): void {
    this.bar?.stop();
  }

  stop(): void {
    clearInterval(this.timer);
    this.clear();
  }

  private text(): string {
    const { done, total, skipped } = this;
    const count = total === 1 ? [] : [progressText(done, total, (performance.now() - this.began) / 1000, skipped)];
    const level = this.slowest();
    const isSlow = level && level.seconds >= SLOW_SECONDS;
    const within = isSlow ? [`${basename(level.label)}: ${level.stage}, ${timeText(level.seconds)} so far`] : [];
    return plainText([...count, ...within].join('; '));
  }

  private draw(bar: SingleBar): void {
    const payload = { text: this.text() };
    if (bar.isActive) bar.update(this.done, payload);
    else if (payload.text) bar.start(this.total ?? 1, this.done, payload);
  }

  private log(): void {
    const text = this.done > this.logged || this.slowest() ? this.text() : '';
    if (text) this.stream.write(`${text}\n`);
    this.logged = this.done;
  }
}
