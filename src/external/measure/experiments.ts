import type { GameLevel } from '../game-level.js';
import type { Moment } from '../link/copy.js';
import type { Session } from '../link/session.js';
import type { Work } from '../link/work.js';
import { hold } from '../model/manoeuvres.js';

/** One tick of an experiment: what was pressed, and the move that came of it, in tiles. */
export interface Sample {
  readonly buttons: number;
  readonly dx: number;
  readonly dy: number;
  readonly wasGrounded: boolean;
  readonly moment: Moment;
}

export type Trace = readonly Sample[];

/** Less than this many tiles is no move. */
export const STILL = 0.002;
/** Ticks are sent in batches of this many seconds, and what to press next is chosen between them. */
const BATCH = 0.07;

export const total = (trace: Trace, axis: 'dx' | 'dy') => trace.reduce((sum, sample) => sum + sample[axis], 0);
export const hasLanded = (trace: Trace) =>
  trace.some(({ wasGrounded, moment }) => !wasGrounded && moment.state.grounded);

/** Plays short experiments in a game, a tick at a time. */
export class Experiments {
  constructor(
    readonly session: Session,
    readonly gameLevel: GameLevel,
  ) {}

  ticksIn(seconds: number): number {
    return Math.max(1, Math.round(seconds / this.session.hello.tick));
  }

  /** Presses what `choose` says for each tick, until it says nothing, the time is up or the run is over. */
  *play(from: Moment, seconds: number, choose: (tick: number, sofar: Trace) => number | undefined): Work<Trace> {
    const trace: Sample[] = [];
    const most = this.ticksIn(seconds);
    for (let last = from; trace.length < most && from.state.status === 'alive'; ) {
      const inputs = [];
      for (let tick = trace.length; tick < Math.min(most, trace.length + Math.max(2, this.ticksIn(BATCH))); tick++) {
        const buttons = choose(tick, trace);
        if (buttons === undefined) break;
        inputs.push(hold(buttons, 1));
      }
      if (inputs.length === 0) break;
      for (const moment of yield* this.session.first.play(last, inputs)) {
        if (moment.state.status !== 'alive') return trace;
        const before = (moment.parent ?? last).state;
        const [[x, y], [toX, toY]] = [this.gameLevel.feetOf(before), this.gameLevel.feetOf(moment.state)];
        trace.push({ buttons: moment.input.buttons, dx: toX - x, dy: toY - y, wasGrounded: before.grounded, moment });
        last = moment;
      }
    }
    return trace;
  }

  holding(from: Moment, seconds: number, buttons: number): Work<Trace> {
    return this.play(from, seconds, () => buttons);
  }

  /** Waits until the player stands still, or at least stands. */
  *settle(from: Moment): Work<Moment> {
    const isSteady = (trace: Trace) => {
      const [before, last] = [trace.at(-2), trace.at(-1)];
      return (
        before?.wasGrounded && last?.moment.state.grounded && Math.abs(last.dx - before.dx) + Math.abs(last.dy) < STILL
      );
    };
    const trace = yield* this.play(from, 3, (_, sofar) => (isSteady(sofar) ? undefined : 0));
    return trace.findLast(({ moment }) => moment.state.grounded)?.moment ?? from;
  }
}

/** A run up to where a wall stopped it. */
export function beforeWall(trace: Trace): Trace {
  const last = trace.findLastIndex(({ dx }) => Math.abs(dx) > STILL);
  return last < trace.length - 2 ? trace.slice(0, Math.max(0, last)) : trace;
}
