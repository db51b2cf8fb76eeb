import type { Game } from './game.js';
import { type HeldInput, type Input, record } from './input.js';
import { MoveFlags } from './move-flags.js';
import type { Observation } from './observation.js';
import type { Pilot, Progress } from './pilot.js';
/** A question for a game: from this state, with these inputs, until when. */
export interface Trial<S> {
  /** Where the game already is, if absent. */
  readonly from?: S;
  readonly pilot: Pilot;
  /** It fails after so many ticks, at a hit unless it `mayHurt`, and at a death beyond so many `deaths`. */
  readonly limit?: number;
  readonly mayHurt?: boolean;
  readonly deaths?: number;
  /** Whether to keep the moment at which a thing is first touched. */
  wants?(thing: number, state: Observation): boolean;
  /** Sees the player after every tick, the one of a death too, and may end the trial. */
  watch?(state: Observation): Progress | undefined;
}

/** A moment of a trial, and how it was got to from the first. */
export interface Arrival<S> {
  readonly saved: S;
  readonly state: Observation;
  readonly inputs: readonly HeldInput[];
  /** All that was done on the way, as `MoveFlags`, and each thing that was touched, in order. */
  readonly did: number;
  readonly touched: readonly number[];
}

export type Failure = 'failed' | 'died' | 'hurt';

export interface Outcome<S> {
  readonly end: Arrival<S> | Failure;
  readonly ticks: number;
  /** The wanted things that it touched, however it ended. */
  readonly touches: readonly (readonly [thing: number, Arrival<S>])[];
}

/** A search, or any other work that needs a game: it yields trials, and is resumed with their outcomes. */
export type Trials<S, Result> = Generator<readonly Trial<S>[], Result, readonly Outcome<S>[]>;

/** A pilot that never ends is a fault in its move, and must not hang anything. */
const LONGEST_TRIAL = 20_000;
const NONE: readonly never[] = [];

/** One trial under way. Whoever owns the game steps it, so that a game may answer late. */
export class TrialRun<S> {
  readonly input: Input = { buttons: 0, aim: 0 };
  ticks = 0;
  progress: Progress | Failure = 'running';
  private readonly inputs: HeldInput[] = [];
  private readonly held: Input = { buttons: 0, aim: 0 };
  private heldFor = 0;
  private did: number;
  private touched: readonly number[] = NONE;
  private wanted: readonly number[] = NONE;
  private touches: Outcome<S>['touches'] = NONE;
  private readonly mostDeaths: number;
  private readonly hits: number;

  constructor(
    private readonly trial: Trial<S>,
    first: Observation,
  ) {
    this.did = (first.rope ? MoveFlags.grapple : 0) | (first.climbing ? MoveFlags.climb : 0);
    this.mostDeaths = first.deaths + (trial.deaths ?? 0);
    this.hits = first.hits;
  }

  /** Chooses the `input` for the next tick. False once the trial is over. */
  steer(state: Observation): boolean {
    const { input, held, trial } = this;
    if (this.progress !== 'running') return false;
    input.buttons = input.aim = 0;
    this.progress = this.ticks > (trial.limit ?? LONGEST_TRIAL) ? 'failed' : trial.pilot.steer(state, input);
    if (this.progress !== 'running') return false;
    if (input.buttons !== held.buttons || input.aim !== held.aim) this.flush();
    held.buttons = input.buttons;
    held.aim = input.aim;
    this.heldFor++;
    this.ticks++;
    return true;
  }

  /** Takes in the tick that was played. If it says so, save the game and pass that to `keep`. */
  note(state: Observation): boolean {
    const { trial } = this;
    this.progress = trial.watch?.(state) ?? 'running';
    if (state.deaths > this.mostDeaths) this.progress = 'died';
    else if (state.hits > this.hits && !trial.mayHurt) this.progress = 'hurt';
    if (this.progress !== 'running' && this.progress !== 'done') return false;
    this.did |= state.did;
    for (let i = 0; i < state.touched.length; i++) {
      const thing = state.touched[i] as number;
      if (this.touched.includes(thing)) continue;
      this.touched = [...this.touched, thing];
      if (trial.wants?.(thing, state)) this.wanted = [...this.wanted, thing];
    }
    return this.wanted.length > 0;
  }

  keep(saved: S, state: Observation): void {
    this.flush();
    const arrival = { saved, state, inputs: [...this.inputs], did: this.did, touched: this.touched };
    this.touches = [...this.touches, ...this.wanted.map((thing) => [thing, arrival] as const)];
    this.wanted = NONE;
  }

  /** A trial whose `progress` is `done` needs the game saved as it was left. */
  outcome(saved?: S, state?: Observation): Outcome<S> {
    const { ticks, touches, inputs, did, touched } = this;
    if (!state) return { end: this.progress as Failure, ticks, touches };
    this.flush();
    return { end: { saved: saved as S, state, inputs, did, touched }, ticks, touches };
  }

  private flush(): void {
    if (this.heldFor > 0) record(this.inputs, this.held, this.heldFor);
    this.heldFor = 0;
  }
}

/** Plays one trial in a game, and leaves the game where it ended. */
export function simulate<S>(game: Game<S>, trial: Trial<S>): Outcome<S> {
  if (trial.from !== undefined) game.restore(trial.from);
  let state = game.observe();
  const run = new TrialRun(trial, state);
  while (run.steer(state)) {
    game.step(run.input);
    state = game.observe();
    if (!run.note(state)) continue;
    const saved = game.save();
    run.keep(saved, game.observe(saved));
  }
  if (run.progress !== 'done') return run.outcome();
  const saved = game.save();
  return run.outcome(saved, game.observe(saved));
}

/** Answers every trial of some work at once, in a game in this process. */
export function playTrials<S, Result>(game: Game<S>, work: Trials<S, Result>): Result {
  let turn = work.next();
  while (!turn.done) turn = work.next(turn.value.map((trial) => simulate(game, trial)));
  return turn.value;
}
