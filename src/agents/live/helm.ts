import type { Input } from '../../game/input.js';
import type { Progress } from '../../game/pilot.js';
import { RETHINK, STAKES } from '../../tuning/live.js';
import type { Navigator } from '../navigator.js';
import type { Lookout } from './lookout.js';
import { type Attempt, NEVER } from './manoeuvre.js';
import { Outlook, type Wish } from './outlook.js';
import { type Choice, Tactician } from './tactician.js';

/** Steers a bot by manoeuvres, and thinks again every few steps. */
export class Helm {
  private readonly tactician: Tactician;
  private choice: Choice | undefined;
  private wish: Wish | undefined;
  /** The steps since it chose, and the frame in which it last steered. */
  private age = 0;
  private frame = -1;
  private readonly pilot = { steer: (_: unknown, input: Input): Progress => this.steer(input) };

  constructor(
    private readonly lookout: Lookout,
    private readonly navigator: Navigator,
  ) {
    this.tactician = new Tactician(lookout.body, navigator.observer.map.budget);
  }

  get isSteering(): boolean {
    return this.navigator.follower.pilot === this.pilot;
  }

  /** Whether it has begun something that cannot be left half done. */
  get isCommitted(): boolean {
    const { body } = this.lookout;
    const isAtTheHelm = this.navigator.observer.map.budget.frame <= this.frame + 1;
    const isAtRest = () => Math.abs(body.vx) < 1 || this.tactician.canStop(body);
    return isAtTheHelm && (!body.grounded || body.isJumping || !isAtRest());
  }

  /** What is under way. One that was broken off, by a death say, is not taken up again. */
  private get attempt(): Attempt | undefined {
    return this.navigator.observer.map.budget.frame <= this.frame + 1 ? this.choice?.attempt : undefined;
  }

  /** Takes the actor over, unless the best that it can think of is as dangerous as `limit`. */
  take(wish: Wish, limit = Infinity): void {
    const { lookout, navigator, tactician } = this;
    const { observer } = navigator;
    const { body } = lookout;
    const { attempt } = this;
    const isOver = attempt?.fork().next(body) === undefined;
    const { budget } = observer.map;
    if (!budget.urgently(() => budget.hasRoom)) {
      // With no room to think, it does what it meant to, or else keeps still.
      const blind = isOver || !this.choice ? tactician.keepStill(body) : this.choice;
      if (limit === Infinity) this.begin(blind, wish);
      return;
    }
    const outlook = new Outlook(lookout, observer, wish);
    // A jump that has been pressed for cannot be called off, and one that is going well is left to end.
    const kept =
      attempt && !isOver && (!body.grounded || body.isJumping)
        ? tactician.weigh(outlook, attempt, Infinity)
        : undefined;
    const choice =
      kept && (body.grounded || kept.risk === 0)
        ? kept
        : budget.urgently(() => tactician.choose(outlook, isOver ? undefined : attempt));
    if (choice.risk < limit) this.begin(choice, wish);
  }

  private begin(choice: Choice, wish: Wish): void {
    const { navigator } = this;
    const { follower, observer } = navigator;
    const { body } = this.lookout;
    [this.choice, this.wish, this.age, this.frame] = [choice, wish, 0, observer.map.budget.frame];
    follower.abandon();
    navigator.errands.drop();
    const move = this.moveOf(choice);
    const [from, to] = [
      { x: body.x, y: body.y },
      { x: choice.x, y: choice.y },
    ];
    follower.legs = [{ move, from, to, leeway: Infinity, isOptional: true, start: () => this.pilot }];
    follower.takeLeg();
  }

  private moveOf({ attempt, x, y }: Choice): string {
    const { jumpAt, dashAt, drops, climbsTo } = attempt.manoeuvre;
    const { body, deck } = this.lookout;
    if (dashAt !== NEVER) return 'dash';
    if (jumpAt !== NEVER) return 'jump';
    if (drops) return 'drop';
    if (climbsTo !== undefined) return 'climb';
    if (deck) return 'ride';
    return !body.grounded || y < body.y - 0.5 ? 'fall' : Math.abs(x - body.x) < 0.3 ? 'wait' : 'walk';
  }

  private steer(input: Input): Progress {
    const { choice, lookout, tactician, age } = this;
    if (
      !choice ||
      (age > 0 && (age >= RETHINK.choose || (tactician.hasMore && lookout.body.grounded) || this.hasSoured(choice)))
    )
      return 'done';
    const buttons = choice.attempt.next(lookout.body);
    if (buttons === undefined) this.choice = undefined;
    if (buttons === undefined && age > 0) return 'done';
    input.buttons = buttons ?? 0;
    this.age++;
    this.frame = this.navigator.observer.map.budget.frame;
    return 'running';
  }

  private hasSoured({ attempt, risk }: Choice): boolean {
    const { lookout, wish, age } = this;
    const { observer } = this.navigator;
    if (!wish || age % RETHINK.check > 0 || !observer.map.budget.hasRoom) return false;
    const now = this.tactician.weigh(new Outlook(lookout, observer, wish), attempt, Infinity);
    return (now?.risk ?? 0) > risk + STAKES.closeShave;
  }
}
