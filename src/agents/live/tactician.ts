import type { Budget } from '../../planner/map/budget.js';
import { FORESIGHT, STAKES } from '../../tuning/live.js';
import type { Sighting } from '../sighting.js';
import { Mover } from './block.js';
import { Attempt, type Manoeuvre, NEVER, runTo } from './manoeuvre.js';
import { type Menace, Peril } from './peril.js';
import { play } from './rehearsal.js';
import { leapsTo } from './repertoire.js';
import { type Setting, Sketch } from './sketch.js';

/** A place to make for: an x, which with `on` counts from the middle of that mover. */
export interface Aim {
  readonly x: number;
  readonly on?: object;
  /** How far above the body it is, and about what `worthOf` would say there. */
  readonly rise: number;
  /** Whether it is on a ladder. */
  readonly isRung?: boolean;
  readonly worth: number;
}

/** What a bot is up against at this moment, and what it wants. */
export interface Predicament {
  readonly body: Sketch;
  /** The futures to allow for, the likeliest first. */
  readonly settings: readonly Setting[];
  readonly menaces: readonly Menace[];
  /** Something to touch on the way. */
  readonly prize: Sighting | undefined;
  aims(): Aim[];
  /** The ticks from where a body stands to the goal, less those from where the bot is. */
  worthOf(body: Sketch): number;
  /** The span of x in which a body stays on what it stands on. */
  spanOf(body: Sketch): readonly [number, number];
}

export interface Choice {
  readonly attempt: Attempt;
  /** In the terms of `STAKES`: all that it costs, and how much of that is danger. */
  readonly cost: number;
  readonly risk: number;
  readonly x: number;
  readonly y: number;
}

const PRIZE = 400;
/** What is tried after a manoeuvre goes as far as a run does in this many seconds. */
const GETAWAY = 0.8;
/** It must work for a weaker body that jumps so many steps late, or a bot would always wait for its last chance. */
const LATE = 4;

/** Chooses the next second's steering by trying manoeuvres in a sketch. */
export class Tactician {
  private readonly trial: Sketch;
  private readonly sequel: Sketch;
  private readonly peril = new Peril();
  private readonly laterPeril = new Peril();
  /** How many leaps the last search got through, if the budget cut it short. The next goes on from there. */
  private tried = 0;

  constructor(
    { profile, steering, setting }: Sketch,
    private readonly budget: Budget,
  ) {
    this.trial = new Sketch(profile, steering, setting);
    this.sequel = new Sketch(profile, steering, setting);
  }

  /** Whether the last search was cut short. */
  get hasMore(): boolean {
    return this.tried > 0;
  }

  /** The best that there is room to find. What is under way, or else keeping still, is always weighed. */
  choose(now: Predicament, current: Attempt | undefined): Choice {
    const { body } = now;
    const kept = current && this.weigh(now, current, Infinity);
    let best = kept ?? (this.weigh(now, new Attempt(this.stayOf(body)), Infinity) as Choice);
    let bar = best.cost - (kept ? STAKES.change : 0);
    const consider = (manoeuvre: Manoeuvre): void => {
      const choice = this.weigh(now, new Attempt(manoeuvre), bar);
      if (choice) [best, bar] = [choice, choice.cost];
    };
    if (kept && kept.risk > 0) consider(this.stayOf(body));
    const aims = this.budget.hasRoom ? now.aims().sort((one, other) => one.worth - other.worth) : [];
    for (const { x, on, rise, isRung, worth } of aims)
      if (worth < bar && this.budget.hasRoom)
        consider({ ...runTo(x, on), climbsTo: isRung ? body.y + rise : undefined });
    let count = 0;
    for (const { x, on, rise, isRung, worth } of aims) {
      if (worth + STAKES.jump >= bar) break;
      if (isRung) continue;
      for (const leap of leapsTo(body, this.trial, x, on, rise, best.risk > STAKES.closeShave)) {
        if (++count < this.tried) continue;
        if (!this.budget.hasRoom) {
          this.tried = count;
          return best;
        }
        consider(leap);
      }
    }
    this.tried = aims.length > 0 ? 0 : this.tried || 1;
    return best;
  }

  /** What the rest of an attempt would cost, unless that is `bar` or more. */
  weigh(now: Predicament, attempt: Attempt, bar: number): Choice | undefined {
    const { trial } = this;
    const { jumpAt, againAt, dashAt } = attempt.manoeuvre;
    const first = this.rehearse(now, attempt, 0, bar);
    const { x, y, step } = trial;
    const presses = [jumpAt, againAt, dashAt].filter((at) => attempt.age <= at && at < NEVER).length;
    const plain = first.worth + STAKES.tick * step + STAKES.jump * presses;
    let { risk } = first;
    if (plain + risk >= bar) return undefined;
    if (risk < STAKES.fall) risk += STAKES.afterwards * this.afterwards(now, (bar - plain - risk) / STAKES.afterwards);
    // Last comes the likeliest future once more, for a weaker body.
    const doubts = now.settings.length - (first.hasFlown ? 0 : 1);
    let doubt = 0;
    for (let which = 1; which <= doubts && plain + risk + doubt < bar; which++) {
      const other = this.rehearse(now, attempt, which, Infinity);
      const later = other.risk < STAKES.fall && other.hasFlown ? this.afterwards(now, Infinity, false) : 0;
      const loss = other.risk + later - first.risk + Math.max(0, other.worth - first.worth - STAKES.brink);
      doubt = Math.max(doubt, STAKES.unlikely * Math.min(loss, STAKES.hit));
    }
    risk += doubt;
    return plain + risk < bar ? { attempt, cost: plain + risk, risk, x, y } : undefined;
  }

  /** A choice that takes no thought. */
  keepStill(body: Sketch): Choice {
    return { attempt: new Attempt(this.stayOf(body)), cost: 0, risk: 0, x: body.x, y: body.y };
  }

  /** Whether the body could come to a stop on what it stands on. */
  canStop(body: Sketch): boolean {
    const attempt = new Attempt(this.stayOf(body));
    return play(this.trial.copy(body), attempt, this.budget) && !attempt.hasFlown;
  }

  /** Leaves `trial` where an attempt ends in one of the futures. */
  private rehearse(now: Predicament, attempt: Attempt, which: number, bar: number) {
    const { body, settings, menaces, prize } = now;
    const { trial, peril } = this;
    const { width, height } = body.profile.body;
    const go = attempt.fork();
    let gain = 0;
    const each = ({ x, y }: Sketch): void => {
      if (prize?.touches(x, y + height / 4, width / 2, height / 2)) gain = PRIZE;
    };
    trial.copy(body, settings[which] ?? settings[0]).isWeak = which === settings.length;
    const isWhole = play(trial, go, this.budget, {
      peril: peril.begin(menaces),
      worst: bar + PRIZE,
      each: prize && each,
    });
    // Of two ways to be lost, the slower leaves more time for something to turn up.
    if (!isWhole) return { worth: 0, risk: STAKES.fall + STAKES.hit / (1 + trial.step), hasFlown: go.hasFlown };
    const [from, to] = now.spanOf(trial);
    const brink = trial.x < from || trial.x > to ? STAKES.brink : 0;
    return { worth: now.worthOf(trial) + brink - gain, risk: peril.worst, hasFlown: go.hasFlown };
  }

  /** The least danger that there need be in the moments after `trial`'s. */
  private afterwards(now: Predicament, bar: number, mindsThreats = true): number {
    const { trial, sequel, laterPeril, budget } = this;
    const sequels = [this.stayOf(trial)];
    if (mindsThreats && now.menaces.length > 0) {
      const [from, to] = now.spanOf(trial);
      const far = GETAWAY * trial.topSpeed;
      const { aim, on } = sequels[0] as Manoeuvre;
      const runs = [Math.max(from - trial.x, -far), Math.min(to - trial.x, far)].map((by) => runTo(aim + by, on));
      if (!trial.climbing) sequels.push(...runs, ...runs.map((run) => ({ ...run, jumpAt: LATE })));
      else
        for (const by of [-far, far])
          sequels.push({ ...runTo(aim), climbsTo: trial.y + by }, { ...runTo(aim + by), jumpAt: 0 });
    }
    let least: number = STAKES.fall;
    for (const manoeuvre of sequels) {
      const peril = mindsThreats ? laterPeril.continueFrom(this.peril) : undefined;
      const watch = { peril, worst: Math.min(least, bar), least: FORESIGHT.afterwards };
      sequel.copy(trial).isWeak = manoeuvre !== sequels[0];
      if (play(sequel, new Attempt(manoeuvre), budget, watch)) least = Math.min(least, peril?.worst ?? 0);
      if (least === 0) break;
    }
    return least;
  }

  private stayOf({ support, x, step }: Sketch): Manoeuvre {
    return support instanceof Mover ? runTo(x - support.xAt(step), support.owner) : runTo(x);
  }
}
