import FlatQueue from 'flatqueue';
import { endOf, type Foothold, footholdNear, type Platform } from '../../planner/ground/foothold.js';
import type { Footholds } from '../../planner/ground/footholds.js';
import type { Budget } from '../../planner/map/budget.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { RUNNING } from '../../tuning/bots.js';
import { flightStep, type Guess, guessFlights, type Launch, type Style, type Target, targetsFrom } from './flights.js';
import type { Gait } from './gait.js';
import { LONGEST_STOP, type Rehearsal } from './rehearsal.js';
import { Sketch } from './sketch.js';
import { nameOf, type Step } from './step-pilot.js';
import type { TimeLeft } from './time-left.js';

/** Where some steps lead. */
export interface Stage {
  readonly before: Stage | undefined;
  readonly step: Step | undefined;
  readonly body: Sketch;
  readonly foothold: Foothold;
  readonly ticks: number;
  /** The weighted ticks so far, with those for turns and presses, and the guess at those to the goal. */
  readonly cost: number;
  readonly left: number;
  /** A weaker and a stronger body after the same steps. */
  others: readonly Sketch[];
  /** Whether the body could stop from here. */
  isSafe: boolean;
}

/** Flights to one target that have not been tried yet. */
interface Idea {
  readonly from: Stage;
  readonly launch: Launch;
  readonly target: Target;
  readonly guesses: readonly Guess[];
  tries: number;
  doubt: number;
}

const JUMP: Launch = { move: 'jump', direction: 0 };
const DROP: Launch = { move: 'drop', direction: 0 };
/** In tiles: the length of a step on the ground or a ladder, and how far from an edge a run or a landing keeps. */
const PACE = 0.5;
const BRINK = 0.1;

/**
 * A short search for the steps that take a running body furthest along a flow. It plays them on sketches, and keeps
 * only those that also work for a weaker and a stronger body, and that end where it could stop.
 */
export class LookAhead {
  private readonly open = new FlatQueue<Stage | Idea>();
  private readonly seen = new Map<number, number>();
  private readonly targets = new Map<Platform, Target[]>();
  private readonly gait: Gait;
  private readonly spare: Sketch;

  constructor(
    private readonly rehearsal: Rehearsal,
    private readonly timeLeft: TimeLeft,
    private readonly footholds: Footholds,
    private readonly budget: Budget,
  ) {
    this.gait = rehearsal.gait;
    this.spare = new Sketch(this.gait);
  }

  /** The last stage of the best run that it finds, if that gets anywhere. */
  search(body: Sketch, foothold: Foothold): Stage | undefined {
    const { open, budget } = this;
    const others = this.rehearsal.othersLike(body);
    const left = this.leftFrom(body, foothold);
    const root = { before: undefined, step: undefined, body, foothold, ticks: 0, cost: 0, left, others, isSafe: true };
    let best: Stage | undefined;
    this.expand(root);
    for (let turn = 1, charged = 0; open.length > 0 && this.rehearsal.work < RUNNING.mostWork; turn++) {
      budget.spent += (this.rehearsal.work - charged) / RUNNING.workPerTick;
      charged = this.rehearsal.work;
      if (turn > 1 && !budget.hasRoom) break;
      const next = open.pop() as Stage | Idea;
      if ('guesses' in next) this.tryOut(next);
      else if (this.holds(next)) {
        if (next.isSafe && (next.ticks >= RUNNING.horizon || this.isAtStop(next)) && next.left < left) return next;
        // A walk that leads to nothing is left to the stride, which brakes for the edge that follows.
        const isWalk = !next.step?.flight && next.step?.move !== 'climb';
        if (next.isSafe && !isWalk && next.left < (best?.left ?? left - RUNNING.leastGain)) best = next;
        this.expand(next);
      }
    }
    return best;
  }

  /** Whether all that is left is to pull up. */
  isAtStop({ body, foothold }: Pick<Stage, 'body' | 'foothold'>): boolean {
    const { timeLeft, gait } = this;
    const { ahead, isStop } = timeLeft.from(foothold);
    if (body.climbing) return isStop;
    const end = footholdNear(foothold.platform, foothold.x + ahead);
    const room = timeLeft.xOf(end) - body.x;
    const stopping = gait.steering.handling(true, false).brakingDistance(Math.abs(body.vx), LONGEST_STOP);
    const isWalk = isStop || (timeLeft.from(end).isStop && timeLeft.flow.edges[foothold.id]?.move === 'walk');
    const spare = body.vx === 0 ? Math.abs(room) : room * Math.sign(body.vx) - stopping;
    const overrun = gait.steering.hasMomentum ? RUNNING.pullUp.past : RUNNING.pullUp.short;
    return isWalk && !body.isHurtling && spare < RUNNING.pullUp.short && spare > -overrun;
  }

  private leftFrom(body: Sketch, { platform }: Foothold): number {
    const { timeLeft, gait } = this;
    let left = timeLeft.at(
      platform,
      body.x,
      body.y - gait.build.halfHeight,
      body.dashing ? body.side * gait.top : body.vx,
      body.side,
    );
    if (body.abilities & Can.sprint && !body.sprinting) left += RUNNING.noSprint;
    // A dash under way is ground still to be gained, and the wait for the next is ground to be lost.
    if (gait.cruise > gait.top)
      left +=
        (body.cooldown * (gait.cruise - gait.top) - body.dash * (gait.profile.dash.speed - gait.top)) / gait.cruise;
    return left;
  }

  private follow(before: Stage, step: Step): Foothold | undefined {
    const { rehearsal, gait } = this;
    const body = this.spare.copy(before.body);
    const ticks = rehearsal.play(body, step);
    const foothold = ticks > 0 ? rehearsal.locate(body, step.flight?.onto ?? before.foothold.platform) : undefined;
    if (!foothold) return undefined;
    const { platform } = foothold;
    let cost = before.cost + RUNNING.turn * (body.turns - before.body.turns);
    if (step.flight) {
      const { dash, airJumps } = step.flight.recipe;
      const inside = platform.kind === 'flat' ? Math.min(body.x - platform.minX, platform.maxX - body.x) : Infinity;
      // By a wall there is no brink.
      const brink = Math.abs(body.x - foothold.x) < 0.2 ? 0 : Math.max(0, RUNNING.brink.tiles - inside);
      if (brink > RUNNING.brink.tiles - BRINK) return undefined;
      cost += RUNNING.brink.ticks * brink + RUNNING.leap * (1 + airJumps.length + (dash >= 0 ? 1 : 0));
    } else if (step.move === 'dash' || step.press !== step.direction) cost += RUNNING.leap / 3;
    cost += ticks * (this.timeLeft.weights[before.body.dashing ? 'dash' : nameOf(step)] ?? 1);
    const left = this.leftFrom(body, foothold);
    rehearsal.work += RUNNING.workOfThought;
    const state = Math.round((4 * body.vx) / gait.top) + 32 * (body.dash + 16 * (body.cooldown >> 3));
    const key = (Math.round(4 * (body.climbing ? body.y : body.x)) * 8191 + platform.id) * 8191 + state;
    if (left < Infinity && cost < (this.seen.get(key) ?? Infinity)) {
      this.seen.set(key, cost);
      const { others } = before;
      const stage = {
        before,
        step,
        body: body.clone(),
        foothold,
        ticks: before.ticks + ticks,
        cost,
        left,
        others,
        isSafe: false,
      };
      this.open.push(stage, cost + RUNNING.greed * left);
    }
    return foothold;
  }

  private tryOut(idea: Idea): void {
    const { from, launch, target, guesses } = idea;
    const { timeLeft, gait } = this;
    if (idea.doubt < target.doubt) idea.doubt = target.doubt;
    else {
      const guess = guesses[Math.floor(idea.tries / target.styles.length)] as Guess;
      const step = flightStep(
        from.body,
        from.foothold.platform,
        launch,
        target.best,
        guess,
        target.styles[idea.tries % target.styles.length] as Style,
        timeLeft,
        gait,
      );
      if (this.follow(from, step)?.platform !== target.best.platform) target.doubt += RUNNING.doubt;
      idea.tries++;
    }
    this.offer(idea);
  }

  private offer(idea: Idea): void {
    const guess = idea.guesses[Math.floor(idea.tries / idea.target.styles.length)];
    if (guess) this.open.push(idea, idea.from.cost + guess.score + idea.doubt + RUNNING.retry * idea.tries);
  }

  /** Plays a stage's step for the other bodies too, and has the map prove the way on from it. */
  private holds(stage: Stage): boolean {
    const { timeLeft, budget, rehearsal } = this;
    const { foothold, body } = stage;
    stage.others = stage.others.map((other) => other.clone());
    if (!stage.others.every((other) => rehearsal.reaches(other, stage.step as Step, foothold.platform))) return false;
    const { spent } = budget;
    if (timeLeft.flow.confirm(foothold, budget) !== 'yes') return false;
    if (budget.spent !== spent) timeLeft.forget();
    if (stage.step?.flight && this.leftFrom(body, foothold) > stage.left + RUNNING.worse) return false;
    stage.isSafe = rehearsal.canStop(body) && stage.others.every((other) => rehearsal.canStop(other));
    return true;
  }

  private expand(stage: Stage): void {
    const { body, foothold } = stage;
    const { gait, timeLeft } = this;
    const launches: Launch[] = [];
    if (body.climbing ? gait.profile.climb.jumpOff : body.grounded) launches.push(JUMP);
    for (const direction of [-1, 1]) {
      if (body.climbing || !this.runOn(stage, direction)) launches.push({ move: 'fall', direction });
      const climbs = (to: Foothold) => (to.y - foothold.y) * direction >= 0 && to.platform.kind === 'ladder';
      const ladder = body.climbing
        ? foothold
        : timeLeft.flow.layer.outgoing[foothold.id]?.find(({ move, to }) => move === 'climb' && climbs(to))?.to;
      if (ladder && ladder.platform.minX < body.x && body.x < ladder.platform.maxX)
        this.follow(stage, {
          move: 'climb',
          direction,
          press: direction,
          line: body.y + direction * PACE,
          x: ladder.x,
          flight: undefined,
        });
    }
    if (foothold.platform.hasLedge && body.supported && body.abilities & Can.drop) launches.push(DROP);
    let targets = this.targets.get(foothold.platform);
    if (!targets) {
      targets = targetsFrom(foothold, timeLeft, gait);
      this.targets.set(foothold.platform, targets);
      this.rehearsal.work += 10 * RUNNING.workOfThought;
    }
    for (const target of targets) {
      for (const launch of launches) {
        const guesses = guessFlights(body, launch, target.best, timeLeft, gait);
        this.rehearsal.work += 2 + 3 * guesses.length + (launch === JUMP ? gait.jumps : gait.falls).length;
        this.offer({ from: stage, launch, target, guesses, tries: 0, doubt: target.doubt });
      }
    }
  }

  /** Tries a pace along the ground: plain, with a dash, and slowing. Says whether there is ground left that way. */
  private runOn(stage: Stage, direction: number): boolean {
    const { body, foothold } = stage;
    const { gait, footholds } = this;
    const { platform } = foothold;
    const { profile } = gait;
    const stride = Math.max(0, body.vx * direction) * profile.tick;
    let line = body.x + direction * Math.max(PACE, 3.5 * stride);
    const brink = BRINK + (profile.ground.ray === null ? 0 : profile.body.width / 2);
    const edge = direction > 0 ? platform.maxX - brink : platform.minX + brink;
    if ((line - edge) * direction > 0 && !footholds.next(endOf(platform, direction), direction)) line = edge;
    if ((line - body.x) * direction < Math.max(0.02, stride)) return false;
    const pace = (move: 'walk' | 'dash', press: number) =>
      this.follow(stage, { move, direction, press, line, x: line, flight: undefined });
    pace('walk', direction);
    if (body.abilities & Can.dash && body.cooldown + body.dash === 0) pace('dash', direction);
    if (gait.steering.hasMomentum && !body.dashing && body.vx * direction > gait.top / 4) {
      pace('walk', 0);
      pace('walk', -direction);
    }
    return true;
  }
}
