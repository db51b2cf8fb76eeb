import { randomBytes } from 'node:crypto';
import { excerpt, type Link, type Request } from '../../external/link/protocol.js';
import { isRecord } from '../../formats/parse-json.js';
import { InputError } from '../../level/input-error.js';
import { LONGEST_LINE, readLines } from './lines.js';
import { type Channel, openPort } from './port.js';
import { ProcessGroup } from './process-group.js';

const LOG = { lines: 8, width: 200 };
/** The milliseconds in which the last words of a game that has gone may still come in. */
const LAST_WORDS = 200;
/** The milliseconds that a page gets to connect, after the command that opened it has ended well. */
const LAUNCHED = 5000;
/**
 * A socket without TCP_NODELAY holds each answer back until the one before it is acknowledged, which takes 40 ms.
 * After so many such waits running, requests are sent one at a time, since each of them carries the acknowledgement.
 */
const STALL = { milliseconds: 30, times: 4 };

interface Waiting {
  readonly requests: readonly Request[];
  readonly answers: unknown[];
  resolve(answers: unknown[]): void;
  reject(error: InputError): void;
}

function objectIn(line: string): Record<string, unknown> | undefined {
  const text = line.trim();
  if (!text.startsWith('{')) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** One copy of a game in another process, on whichever channel it says hello. */
export class GameProcess implements Link {
  hello: unknown;
  private readonly token = randomBytes(16).toString('hex');
  private readonly log: string[] = [];
  private group: ProcessGroup | undefined;
  private port: { close(): void } | undefined;
  private channel: Channel | undefined;
  private waiting: Waiting | undefined;
  private timer: NodeJS.Timeout | undefined;
  private failure: InputError | undefined;
  private closing: Promise<void> | undefined;
  private ending = 'closed its channel';
  private answeredAt = 0;
  private stalls = 0;
  private sent = 0;

  /** `patience` is the seconds that the game gets for its hello, and for each answer. */
  constructor(
    private readonly command: string,
    private readonly patience: number,
  ) {}

  async start(): Promise<this> {
    const port = await openPort({ onLine: (...line) => this.onLine(...line), onEnd: (channel) => this.onEnd(channel) });
    this.port = port;
    if (this.closing) {
      port.close();
      throw this.fault('The game was stopped.');
    }
    this.group = new ProcessGroup(this.command, { FOOTHOLD_PORT: String(port.port), FOOTHOLD_TOKEN: this.token });
    const { child } = this.group;
    const pipes: Channel = { isSocket: false, send: (messages) => child.stdin.write(`${messages.join('\n')}\n`) };
    readLines(child.stdout, LONGEST_LINE, (line, isCut) => this.onLine(pipes, line, isCut));
    readLines(child.stderr, LONGEST_LINE, (line) => this.note(line));
    child.stdin.on('error', () => this.onEnd(pipes));
    child.stdout.on('end', () => this.onEnd(pipes));
    child.on('error', (error) => this.fail(`The game could not be started: ${error.message}.`));
    child.on('exit', (status, signal) => this.onExit(status, signal));
    this.timer = setTimeout(() => this.fail(this.lateText()), 1000 * this.patience);
    [this.hello] = await new Promise<unknown[]>((resolve, reject) => {
      this.waiting = { requests: [], answers: [], resolve, reject };
    });
    return this;
  }

  ask(requests: readonly Request[]): Promise<unknown[]> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      if (requests.length === 0) return resolve([]);
      this.waiting = { requests, answers: [], resolve, reject };
      this.timer?.refresh();
      this.sent = 0;
      this.send(this.stalls < STALL.times ? requests : requests.slice(0, 1));
    });
  }

  fault(problem: string): InputError {
    return new InputError(
      `${problem} ${this.log.length > 0 ? `The end of its log: ${this.log.join(' | ')}` : 'Its log is empty.'}`,
    );
  }

  close(): Promise<void> {
    this.closing ??= this.shut();
    return this.closing;
  }

  private async shut(): Promise<void> {
    clearTimeout(this.timer);
    this.port?.close();
    this.group?.child.stdin.end();
    await this.group?.end();
  }

  private send(requests: readonly Request[]): void {
    this.sent += requests.length;
    this.channel?.send(requests.map((request) => JSON.stringify(request)));
  }

  private note(line: string): void {
    if (line.trim() !== '' && this.log.push(excerpt(line.trim(), LOG.width)) > LOG.lines) this.log.shift();
  }

  private onLine(channel: Channel, line: string, isCut: boolean): void {
    const isHeard = channel === (this.channel ?? channel);
    const message = isHeard && !isCut ? objectIn(line) : undefined;
    if (isHeard && isCut)
      this.fail(`The game sent a line of over ${LONGEST_LINE / 2 ** 20} MB. Each message ends with a line break.`);
    else if (message && this.channel) this.onAnswer(message);
    else if (message && (channel.isSocket || 'format' in message || 'buttons' in message))
      this.onHello(channel, message);
    else if (!channel.isSocket) this.note(line);
    else if (isHeard && line.trim() !== '') this.fail(`The game sent what is not a JSON object: ${excerpt(line)}.`);
  }

  private onHello(channel: Channel, hello: Record<string, unknown>): void {
    if (!channel.isSocket || hello.token === this.token) {
      this.channel = channel;
      this.onAnswer(hello);
    } else
      this.fail(
        `The game's hello has ${hello.token ? 'the wrong' : 'no'} "token". It must be the value of FOOTHOLD_TOKEN.`,
      );
  }

  private onAnswer(answer: unknown): void {
    const { waiting } = this;
    if (!waiting) {
      this.fail(
        `The game sent ${excerpt(JSON.stringify(answer))} unasked. Each request gets one answer, and no line of its log may be a JSON object.`,
      );
      return;
    }
    this.timer?.refresh();
    const count = waiting.answers.push(answer);
    if (this.channel?.isSocket && this.stalls < STALL.times && waiting.requests.length > 1) {
      const now = performance.now();
      if (count === 1) this.answeredAt = now;
      if (count === 2)
        this.stalls = now - this.answeredAt > STALL.milliseconds ? this.stalls + 1 : Math.max(0, this.stalls - 0.25);
    }
    if (count < waiting.requests.length) {
      if (count === this.sent) this.send(waiting.requests.slice(count, count + 1));
      return;
    }
    this.waiting = undefined;
    waiting.resolve(waiting.answers);
  }

  private onEnd(channel: Channel): void {
    if (channel === this.channel) this.failSoon(LAST_WORDS);
  }

  private onExit(status: number | null, signal: string | null): void {
    this.ending = signal ? `was ended by ${signal}` : `exited with status ${status}`;
    // A command may start the game in the background, or open it in a browser, and then end.
    if (status !== 0) this.failSoon(LAST_WORDS);
    else if (!this.channel && !this.group?.signal(0)) this.failSoon(LAUNCHED, () => !this.channel);
  }

  private failSoon(milliseconds: number, isDue = () => true): void {
    const fail = () => isDue() && this.fail(`The game ${this.ending} before ${this.awaited() ?? 'it was done with'}.`);
    setTimeout(fail, milliseconds).unref();
  }

  private awaited(): string | undefined {
    const request = this.waiting?.requests[this.waiting.answers.length];
    return this.channel ? request && `its answer to "${request.op}"` : 'its hello';
  }

  private lateText(): string | undefined {
    const advice = 'It must end each message with a line break and flush it. If it is only slow, raise --game-timeout.';
    return this.waiting && `The game did not send ${this.awaited()} within ${this.patience} s. ${advice}`;
  }

  private fail(problem: string | undefined): void {
    if (problem === undefined || this.closing || this.group?.isInterrupted) return;
    this.failure ??= this.fault(problem);
    this.waiting?.reject(this.failure);
    this.waiting = undefined;
  }
}
