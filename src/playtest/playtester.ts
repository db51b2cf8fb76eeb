import { PathFollower } from '../agents/path-follower.js';
import { Button, buttonToward, type Input, NO_INPUT } from '../game/input.js';
import { Rng } from '../game/rng.js';
import type { Cell } from '../level/level.js';
import { cellAt } from '../level/places.js';
import { type Foothold, isRestful } from '../planner/ground/foothold.js';
import type { Character } from '../sim/actor/character.js';
import type { Snapshot } from '../sim/world.js';
import { GIVING_UP, WISHES } from '../tuning/playtests.js';
import { Attempts } from './attempts.js';
import { DelayedState } from './delayed-state.js';
import { withInputNoise } from './input-noise.js';
import { heldOn, type Intent, OVERTIME } from './intent.js';
import { Itinerary } from './itinerary.js';
import { Mender } from './mend.js';
import { NoisyPilot } from './noisy-pilot.js';
import type { PlanCache } from './plan-cache.js';

/** `died` is out of lives. `stuck` has given up: it sees no way on, or has got no further for too long. */
export type PlaytesterStatus = 'playing' | 'won' | 'died' | 'stuck';

/** One run of a persona: it plans a move at a time, presses a little wrongly, and notices a little late. */
export class Playtester {
  status: PlaytesterStatus = 'playing';
  /** Where it died. For a fall, that is on the level's edge. */
  readonly deaths: Cell[] = [];
  readonly attempts: Attempts;
  private readonly rng: Rng;
  private readonly reaction: number;
  private readonly delayed: DelayedState;
  private itinerary: Itinerary;
  private readonly follower = new PathFollower();
  private readonly input: Input = { buttons: 0, aim: 0 };
  private here: Foothold | undefined;
  /** The cell of its feet when it was last alive. */
  cell: Cell = [0, 0];
  /** Whether it has noticed a slip that it has not yet thought about. */
  private isUneasy = false;
  /** The tick of the world before which it does no more thinking. */
  private busyUntil = 0;
  /** The last tick in which it had no rope, or thought of a new way on from one. */
  private freeAt = 0;
  private blanks = 0;
  private detours = 0;
  private advances = 0;
  private advancedAt: number;

  /** The character's world must be its own, and must not keep its collectibles. `run` chooses its luck. */
  constructor(
    private readonly plans: PlanCache,
    private readonly character: Character,
    run: number,
  ) {
    this.attempts = new Attempts(plans.planning);
    this.rng = new Rng(plans.seed, run);
    this.reaction = character.geometry.ticksIn(plans.persona.reactionDelay);
    this.delayed = new DelayedState(plans.planning, character, this.reaction);
    this.itinerary = new Itinerary(plans.guideFor(run), character);
    this.advancedAt = character.geometry.tick;
  }

  /** The input for the coming tick. Once the status is not `playing`, the run is over and that tick is no part of it. */
  steer(): Readonly<Input> {
    const { state, geometry } = this.character;
    if (this.status === 'playing') this.look();
    if (this.status !== 'playing' || state.dead > 0) return NO_INPUT;
    this.isUneasy = this.delayed.notice() || this.isUneasy;
    if (geometry.tick >= this.busyUntil && !this.delayed.isSlipping) this.decide();
    return this.press();
  }

  private get doing(): NoisyPilot | undefined {
    return this.follower.pilot as NoisyPilot | undefined;
  }

  private look(): void {
    const { state, geometry, feet } = this.character;
    const { grid, things } = geometry.level;
    const isNewDeath = state.deaths > this.deaths.length;
    // A fall is put where it left the grid, not where it drifted to underneath.
    if ((!isNewDeath || state.dead > 0) && feet > grid.y - 0.5) {
      const [col, row] = cellAt(grid, state.x, feet + 0.05);
      this.cell = [Math.max(0, Math.min(grid.cols - 1, col)), Math.max(0, Math.min(grid.rows - 1, row))];
    }
    if (isNewDeath) this.die();
    else if (state.dead > 0) this.advancedAt = geometry.tick;
    else if (state.inside.some((thing) => things[thing]?.kind === 'goal')) {
      this.attempts.end('made');
      this.status = 'won';
    } else {
      this.findFooting();
      this.itinerary.watch(this.here);
      this.losePatience();
    }
  }

  private die(): void {
    this.deaths.push(this.cell);
    this.attempts.end('died');
    this.itinerary.dropWish();
    this.delayed.forget();
    this.follower.abandon();
    this.here = undefined;
    this.advances = -1;
    this.blanks = 0;
    this.busyUntil = this.character.geometry.tick + this.character.state.dead + Math.max(1, this.reaction);
    if (this.deaths.length >= this.plans.persona.lives) this.status = 'died';
  }

  private findFooting(): void {
    const here = this.plans.planning.footholds.locate(this.character.observe());
    this.here = isRestful(here) ? here : undefined;
    if (!this.character.state.rope) this.freeAt = this.character.geometry.tick;
    if (this.here) this.attempts.stand(this.here);
    else if (this.attempts.isOnFoothold && this.doing) this.attempts.leave(this.doing.intent);
  }

  private losePatience(): void {
    const { itinerary } = this;
    const { geometry } = this.character;
    if (this.advances < 0) itinerary.startAgain();
    if (itinerary.advances !== this.advances) [this.advances, this.advancedAt] = [itinerary.advances, geometry.tick];
    const waited = ((geometry.tick - this.advancedAt) * geometry.tickLength) / this.plans.persona.patience;
    if (waited > WISHES.patience && itinerary.dropWish()) this.advancedAt = geometry.tick;
    else if (waited > 1) this.status = 'stuck';
  }

  private decide(): void {
    const { doing, delayed, plans } = this;
    const { geometry } = this.character;
    const isUnderWay = doing?.isUnderWay(this.here !== undefined, this.character.state.rope !== null);
    if (isUnderWay && !this.isUneasy) return;
    const belief = delayed.belief();
    const believed = plans.planning.world.observe(belief);
    const here = plans.planning.footholds.locate(believed);
    const footing = isRestful(here) ? here : undefined;
    // It has come down sooner than it knows.
    if (!isUnderWay && this.here && !footing && doing?.isEarly) return;
    this.isUneasy = false;
    // To wait a little longer needs no thought.
    if (isUnderWay && doing?.intent.isWaiting && (believed.rope || believed.arrow)) return;
    const crossing = believed.rope && doing?.intent.crossing;
    const intent =
      (doing && isUnderWay && plans.review(belief, doing.rest)) ||
      (crossing && plans.swingOn(belief, crossing, geometry.tick - this.freeAt)) ||
      (believed.deaths === 0 ? this.plan(belief, footing) : undefined) ||
      (crossing && new Mender(plans.planning, crossing).payOut(belief));
    if (intent) {
      if (intent.crossing !== crossing) this.freeAt = geometry.tick;
      const meant = heldOn(intent.sequence, geometry.ticksIn(OVERTIME));
      const pressed = withInputNoise(meant, believed.held, plans.persona, geometry.tickLength, this.rng);
      this.follower.pilot = new NoisyPilot(intent, meant, pressed, delayed);
      this.blanks = 0;
      return;
    }
    this.busyUntil = geometry.tick + Math.max(this.reaction, geometry.ticksIn(GIVING_UP.pause));
    // In the air, what it was doing is as good as anything.
    if (!this.here) return;
    this.follower.abandon();
    if (delayed.isRight && ++this.blanks >= GIVING_UP.mostBlanks) this.status = 'stuck';
  }

  private plan(moment: Snapshot, here: Foothold | undefined): Intent | undefined {
    const { plans } = this;
    const attempt = () => {
      const destinations = this.itinerary.destinations(plans.planning.world.observe(moment), here);
      return destinations.length > 0 ? plans.plan(moment, here, destinations) : undefined;
    };
    // Once it has found no way at rest, asking again would only give the same answer.
    let intent = this.blanks < 2 || !here ? attempt() : undefined;
    while (!intent && here && this.itinerary.dropWish()) intent = attempt();
    if (intent || !here || this.blanks !== 1 || this.detours++ >= GIVING_UP.mostDetours) return intent;
    const guide = plans.guideFrom(moment, here);
    if (!guide.reachesGoal) return undefined;
    this.itinerary = new Itinerary(guide, this.character);
    this.advances = 0;
    return attempt();
  }

  private press(): Readonly<Input> {
    const { input, follower, plans } = this;
    const state = this.character.observe();
    if (follower.steer(state, input)) return input;
    input.buttons = this.here ? buttonToward(plans.planning.steering.brake(state)) : state.held & ~Button.up;
    this.delayed.note(input, input);
    return input;
  }
}
