import { type HeldInput, record } from '../../game/input.js';
import { type ButtonNames, gameInput } from './buttons.js';
import { type GameState, type Link, type Request, readState, refuseError } from './protocol.js';
import { answerOf, type Work } from './work.js';

/** A state that the game has been in, and the input that led to it. The chain of parents is a route from the reset. */
export interface Moment {
  readonly parent: Moment | undefined;
  readonly input: HeldInput;
  readonly tick: number;
  readonly state: GameState;
}

/** What all the copies of a game share. */
export interface Ledger {
  names: ButtonNames;
  snapshots: boolean;
  /** The ticks that have been played in all. */
  spent: number;
  /** Told when inputs that are played again lead somewhere else. If it returns, play goes on from there. */
  onStray(expected: Moment, found: GameState, link: Link, isRestored: boolean): void;
}

/** The most states that one copy keeps. In a game that saves by forking, each is a process. */
const MOST_SAVED = 300;
/** A state is saved when getting back to it would take this many ticks. */
const WORTH_SAVING = 24;
/** In pixels. */
const ROUNDING = 1e-6;

/** The actors may come in any order. */
const actorSum = ({ actors = [] }: GameState) => actors.reduce((sum, { box }) => sum + box[0] + 3 * box[1], 0);

export function isSameState(one: GameState, other: GameState): boolean {
  const isSameBox = one.box.every((value, at) => Math.abs(value - (other.box[at] as number)) <= ROUNDING);
  return (
    isSameBox &&
    one.status === other.status &&
    (one.ticks === 0 || Math.abs(actorSum(one) - actorSum(other)) <= 100 * ROUNDING)
  );
}

/** The moments after `from`, or after the reset, up to `last`. */
export function chainTo(last: Moment, from?: Moment): Moment[] {
  const chain: Moment[] = [];
  for (let moment = last; moment.parent && moment !== from; moment = moment.parent) chain.push(moment);
  return chain.reverse();
}

export function inputsOf(chain: readonly Moment[]): HeldInput[] {
  const inputs: HeldInput[] = [];
  for (const { input } of chain) if (input.ticks > 0) record(inputs, input, input.ticks);
  return inputs;
}

/** One copy of a game, which can be put back to any moment: from a saved state if it has one, else from the reset. */
export class Copy {
  private at: Moment | undefined;
  /** States are freed by GreedyDual: `worth` is the clock when one was last used, plus the ticks that it spares. */
  private readonly saved = new Map<Moment, { readonly id: number; readonly spares: number; worth: number }>();
  private clock = 0;
  private ids = 0;
  /** Requests that need no answer yet, and go ahead of the next that does. */
  private queued: Request[] = [];

  constructor(
    readonly link: Link,
    private readonly ledger: Ledger,
  ) {}

  *reset(): Work<Moment> {
    const [state] = (yield* this.send([{ op: 'reset' }])) as [GameState];
    this.at = { parent: undefined, input: { buttons: 0, aim: 0, ticks: 0 }, tick: 0, state };
    return this.at;
  }

  /** The ticks that it would take to get back to a moment. */
  distanceTo(moment: Moment): number {
    return moment.tick - this.baseOf(moment, this.at).tick;
  }

  /** Plays inputs from a moment, and gives the moment after each, up to a death or a win. */
  *play(from: Moment, inputs: readonly HeldInput[]): Work<Moment[]> {
    const way = this.wayTo(from);
    const states = yield* this.send([...way, ...inputs.map((input) => this.stepOf(input))]);
    const replayed = way.filter(({ op }) => op === 'step' || op === 'reset').length;
    const arrival = states[Math.min(replayed, states.length) - 1];
    let last = from;
    const moments: Moment[] = [];
    if (arrival && !isSameState(arrival, from.state)) {
      this.ledger.onStray(from, arrival, this.link, way[0]?.op === 'restore');
      last = { ...from, state: arrival };
      if (arrival.status !== 'alive') moments.push(last);
    }
    for (const [index, state] of states.slice(replayed).entries()) {
      const input = { ...(inputs[index] as HeldInput), ticks: state.ticks };
      last = { parent: last, input, tick: last.tick + state.ticks, state };
      moments.push(last);
    }
    this.at = last.state.status === 'alive' ? last : undefined;
    return moments;
  }

  /** Saves the present moment, if the game can and it is far from the last that was saved. */
  keep(): void {
    if (this.at && this.ledger.snapshots) this.queued.push(...this.save(this.at, WORTH_SAVING));
  }

  private baseOf(moment: Moment, present?: Moment): Moment {
    let base = moment;
    while (base.parent && base !== present && !this.saved.has(base)) base = base.parent;
    return base;
  }

  private wayTo(moment: Moment): Request[] {
    if (moment === this.at) return [];
    const base = this.baseOf(moment, this.at);
    const saved = this.saved.get(base);
    if (saved) saved.worth = this.clock + saved.spares;
    const way: Request[] = base === this.at ? [] : [saved ? { op: 'restore', id: saved.id } : { op: 'reset' }];
    const chain = chainTo(moment, base);
    if (!this.ledger.snapshots) return way.concat(inputsOf(chain).map((input) => this.stepOf(input)));
    // A search backs up from where it is stuck, so states are saved ever closer together toward the end.
    let from = 0;
    for (const [index, stop] of chain.entries()) {
      const since = stop.tick - (chain[from - 1] ?? base).tick;
      if (stop !== moment && since < Math.max(WORTH_SAVING, moment.tick - stop.tick)) continue;
      way.push(...inputsOf(chain.slice(from, index + 1)).map((input) => this.stepOf(input)));
      way.push(...this.save(stop, WORTH_SAVING / 2));
      from = index + 1;
    }
    return moment.parent ? way : way.concat(this.save(moment, 0));
  }

  private save(moment: Moment, least: number): Request[] {
    const spares = moment.tick - this.baseOf(moment).tick;
    if (spares < least || this.saved.has(moment)) return [];
    const requests: Request[] = [];
    if (this.saved.size >= MOST_SAVED) {
      const [oldest, { id, worth }] = [...this.saved].reduce((one, other) =>
        other[1].worth < one[1].worth ? other : one,
      );
      this.saved.delete(oldest);
      this.clock = worth;
      requests.push({ op: 'free', id });
    }
    this.saved.set(moment, { id: ++this.ids, spares, worth: this.clock + spares });
    return [...requests, { op: 'save', id: this.ids }];
  }

  private stepOf(input: HeldInput): Request {
    return { op: 'step', ...gameInput(input, this.ledger.names) };
  }

  /** The state after each reset and step. What was sent ahead of a death or a win is not read. */
  private *send(wanted: readonly Request[]): Work<GameState[]> {
    const requests = this.queued.concat(wanted);
    this.queued = [];
    const answers = yield* answerOf(this.link.ask(requests));
    const states: GameState[] = [];
    for (const [index, request] of requests.entries()) {
      if (request.op !== 'step' && request.op !== 'reset') refuseError(answers[index], request.op, this.link);
      else if ((states.at(-1)?.status ?? 'alive') === 'alive')
        states.push(readState(answers[index], request, this.link));
    }
    for (const { ticks } of states) this.ledger.spent += ticks;
    return states;
  }
}
