import FlatQueue from 'flatqueue';
import { Button, directionOf, type HeldInput, type Input, NO_INPUT, ticksOf } from '../../game/input.js';
import { RETRACE, RETRACE_STYLES } from '../../tuning/retrace.js';
import { type Beat, inPieces, type Playing } from './beat.js';
import { Guide } from './guide.js';
import { type Hold, holdAfter, holdsTo, isLanding, isSameInput } from './hold.js';
import { leewayOf } from './leeway.js';

/** In ticks: the shortest input and the narrowest window that a person is asked for, and a window that is wide. */
export const HUMAN = { input: 4, window: 4, wide: 7 };

export interface RetraceRequest<Moment> {
  readonly start: Beat<Moment>;
  /** The known route. */
  readonly inputs: readonly HeldInput[];

  /** Whether anything moves by itself, so that waiting can be of use. */
  readonly keepsTime: boolean;
  /** The ticks that may be played. */
  readonly budget: number;
  /** Whether all of them go to the first style. */
  readonly isBrief?: boolean;
}

/** The holds from the start to the target; or the furthest footing that was got to, and the landing that was not. */
export type Retraced<Moment> =
  { readonly holds: readonly Hold<Moment>[] } | { readonly from: Beat<unknown>; readonly to: Beat<unknown> };

interface Entry<Moment> {
  readonly hold: Hold<Moment>;
  /** The index of the next choice of buttons to try, or -1 before the hold is first looked at. */
  readonly choice: number;
  readonly isMeasured: boolean;
  /** The tries in its patch when it was queued. */
  readonly tries: number;
}

/** Tries are counted by patches of the level, and on the ground apart from in the air. */
const patchOf = ({ beat: { x, y, stands } }: Hold<unknown>) =>
  2 * (4096 * Math.floor(x / RETRACE.patch) + Math.floor(y / RETRACE.patch)) + Number(stands);

/** A weighted A* over long holds of buttons, with a known route as its heuristic. */
class Retracer<Moment> {
  private readonly open = new FlatQueue<Entry<Moment>>();
  private readonly seen = new Set<string>();
  private readonly tries = new Map<number, number>();

  constructor(
    private readonly request: RetraceRequest<Moment>,
    private readonly guide: Guide,
    private readonly weight: number,
    /** The furthest footing so far. */
    public furthest: Hold<Moment>,
  ) {
    this.queue(furthest);
  }

  *run(): Playing<Moment, Hold<Moment> | undefined> {
    for (let entry = this.open.pop(); entry; entry = this.open.pop()) {
      const { hold, choice, isMeasured, tries } = entry;
      if (this.triesAt(hold) > tries + RETRACE.stale) this.queue(hold, choice, isMeasured);
      else if (choice >= 0) yield* this.tryChoice(hold, choice);
      else if (this.seen.has(this.cellOf(hold))) continue;
      else if (!isMeasured && isLanding(hold)) yield* this.measure(hold);
      else if (hold.beat.fate === 'there') return hold;
      else {
        this.seen.add(this.cellOf(hold));
        if (hold.beat.stands && hold.left < this.furthest.left) this.furthest = hold;
        if (hold.held < HUMAN.input) yield* this.press(hold, hold);
        else yield* this.tryChoice(hold, 0);
      }
    }
    return undefined;
  }

  private triesAt(hold: Hold<Moment>): number {
    return this.tries.get(patchOf(hold)) ?? 0;
  }

  private queue(hold: Hold<Moment>, choice = -1, isMeasured = false): void {
    const left = hold.beat.fate === 'there' ? -hold.cost : this.weight * this.guide.ticksPerTile * hold.left;
    const tries = this.triesAt(hold);
    const doubt = hold.beat.stands ? RETRACE.tried * tries : RETRACE.inAir + RETRACE.triedInAir * tries;
    this.open.push(
      { hold, choice, isMeasured, tries },
      hold.cost + left + doubt + RETRACE.nextChoice * Math.max(0, choice),
    );
  }

  private cellOf({ beat, parent, buttons, held }: Hold<Moment>): string {
    const before = parent?.beat ?? beat;
    const per = Math.max(1, beat.tick - before.tick) * RETRACE.speed;
    const figures = [
      beat.x / RETRACE.cell,
      beat.y / RETRACE.cell,
      (beat.x - before.x) / per,
      (beat.y - before.y) / per,
    ];
    const time = this.request.keepsTime ? beat.tick >> 3 : 0;
    return `${figures.map(Math.round)} ${held < HUMAN.input ? -buttons - 1 : buttons & Button.jump} ${time} ${beat.key}`;
  }

  private *measure(hold: Hold<Moment>): Playing<Moment, void> {
    const window = yield* leewayOf(hold, HUMAN.window, HUMAN.wide, this.guide);
    const cost = hold.cost + RETRACE.narrow * (HUMAN.wide - window);
    if (window >= HUMAN.window) this.queue({ ...hold, cost, window: Math.min(window, hold.window) }, -1, true);
  }

  private *tryChoice(hold: Hold<Moment>, choice: number): Playing<Moment, void> {
    const choices = this.guide.choicesAt(hold.at);
    if (choice + 1 < choices.length) this.queue(hold, choice + 1);
    yield* this.press(hold, choices[choice] ?? NO_INPUT);
  }

  /** Holds buttons until a landing. A new jump's button is let go once it no longer rises. */
  private *press(from: Hold<Moment>, { buttons, aim }: Readonly<Input>): Playing<Moment, void> {
    if (!isSameInput(from, { buttons, aim })) this.tries.set(patchOf(from), this.triesAt(from) + 1);
    const isJump = (buttons & ~from.buttons & Button.jump) !== 0;
    const isTurn = directionOf(buttons) * directionOf(from.buttons) < 0;
    let extra = isSameInput(from, { buttons, aim })
      ? 0
      : RETRACE.change +
        (isJump ? RETRACE.jump : 0) +
        (isTurn ? RETRACE.turn : 0) +
        (from.beat.stands ? 0 : RETRACE.inAir);
    for (let hold = from; hold.beat.tick - from.beat.tick < RETRACE.longest; ) {
      if (isJump && hold !== from && hold.beat.y <= (hold.parent?.beat.y ?? 0)) buttons &= ~Button.jump;
      const input = { buttons, aim, ticks: RETRACE.grain };
      for (const beat of yield { from: hold.beat, inputs: Array<HeldInput>(RETRACE.grains).fill(input) }) {
        const ticks = beat.tick - hold.beat.tick;
        const cost = hold.cost + extra + ticks * (buttons === 0 && beat.stands ? RETRACE.waiting : 1);
        if (beat.fate === 'lost') return;
        hold = holdAfter(hold, input, beat, this.guide.bearingOf(beat, hold.at), cost);
        if (beat.fate === 'there' && hold.held < HUMAN.input) return;
        extra = 0;
        if (hold.held >= HUMAN.input || isLanding(hold)) this.queue(hold);
        if (isLanding(hold)) return;
      }
      const isStill = hold.beat.x === hold.parent?.beat.x && hold.beat.y === hold.parent.beat.y;
      if ((isStill && !this.request.keepsTime) || (hold.beat.stands && hold.left > from.left + RETRACE.back)) return;
    }
  }
}

/** Gives up on some work once it has had so many ticks, or the game plays no more. Says how many it had. */
function* within<Moment, Result>(
  most: number,
  work: Playing<Moment, Result>,
): Playing<Moment, [Result | undefined, number]> {
  let [turn, ticks] = [work.next([]), 0];
  while (!turn.done) {
    const beats = yield turn.value;
    ticks += (beats.at(-1)?.tick ?? Infinity) - turn.value.from.tick;
    if (ticks > most) return [undefined, ticks];
    turn = work.next(beats);
  }
  return [turn.value, ticks];
}

/** Finds inputs of at least 4 ticks each, with few changes and leeway for each, that go about where a known route goes. */
export function* retrace<Moment>(request: RetraceRequest<Moment>): Playing<Moment, Retraced<Moment>> {
  const { start, budget, isBrief } = request;
  const share = isBrief ? budget : RETRACE_STYLES.share * budget;
  let left = budget;
  const inputs = inPieces(request.inputs, RETRACE.grain);
  const known = yield { from: start, inputs };
  const ticksTo = (hold: Hold<Moment> | undefined) => hold?.beat.tick ?? Infinity;
  let [best, stuck, furthest]: [Hold<Moment> | undefined, Retraced<Moment>, number] = [
    undefined,
    { from: start, to: start },
    -1,
  ];
  for (const { weight, astray } of RETRACE_STYLES.each) {
    const guide = new Guide(start, known, inputs, astray);
    const first = { ...NO_INPUT, ...guide.bearingOf(start, 0), beat: start, parent: undefined, cost: 0 };
    const retracer = new Retracer(request, guide, weight, { ...first, held: Infinity, window: HUMAN.wide });
    const [found, ticks] = yield* within(Math.min(share, left), retracer.run());
    left -= ticks;
    if (ticksTo(found) < ticksTo(best)) best = found;
    if (ticksTo(best) <= RETRACE_STYLES.slower * ticksOf(inputs)) break;
    const { at, beat } = retracer.furthest;
    if (at > furthest) [stuck, furthest] = [{ from: beat, to: guide.landingAfter(at) }, at];
    if (isBrief || left <= 0) break;
  }
  return best ? { holds: holdsTo(best) } : stuck;
}
