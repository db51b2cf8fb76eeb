import { listed, nearestWord, quote } from '../../formats/wording.js';
import { InputError } from '../../level/input-error.js';
import { type ButtonNames, buttonNames } from './buttons.js';
import { Copy, type Ledger, type Moment } from './copy.js';
import { type GameState, type Hello, type Link, readHello } from './protocol.js';
import { answerOf, together, type Work } from './work.js';

/** Where copies of a game come from. */
export interface GameSource {
  open(): Link | Promise<Link>;
  /** One of the game's `levels`. Else the one that it starts in. */
  readonly levelName?: string;
  /** Whether `levelName` is for a level file too, so that a game without levels may ignore it. */
  readonly isNameShared?: boolean;
  /** Buttons that are never pressed. */
  readonly without?: readonly string[];
  /** The most copies that play at once. */
  readonly copies?: number;
}

const MOST_SLIPS = 12;

/** The same inputs led somewhere else. */
export class StrayError extends InputError {}

function strayError(expected: Moment, found: GameState, link: Link): StrayError {
  const placeOf = ({ box, status }: GameState) => `${status} at [${box[0]}, ${box[1]}]`;
  const [first, second] = [expected.state, found].map(placeOf);
  const difference =
    first === second
      ? 'its actors or what the player had got differed'
      : `the player was ${first} once, and ${second} the next time`;
  const problem =
    `The game does not repeat itself, so it can have no proof: after the same ${expected.tick} ticks of input ${difference}. Take its time from the tick and its random ` +
    'numbers from a fixed seed, and have "reset" undo everything. Only playtest does without that.';
  return new StrayError(link.fault(problem).problem);
}

export function* openLevel({ open, levelName, isNameShared }: GameSource): Work<{ link: Link; hello: Hello }> {
  const link = yield* answerOf(open());
  const hello = readHello(link.hello, link);
  if (levelName === undefined || (isNameShared && !hello.levels)) return { link, hello };
  const { levels = [] } = hello;
  if (!levels.includes(levelName)) {
    const nearest = nearestWord(levelName, levels);
    const known = levels.length > 0 ? `Use one of: ${listed(levels.map(quote), 20)}.` : 'Its hello lists no "levels".';
    throw new InputError(
      `The game has no level ${quote(levelName)}. ${nearest ? `Did you mean ${quote(nearest)}?` : known}`,
    );
  }
  const [answer] = yield* answerOf(link.ask([{ op: 'level', name: levelName }]));
  return { link, hello: readHello(answer, link) };
}

/** The running copies of one level of a game. */
export class Session implements Ledger {
  names: ButtonNames;
  snapshots: boolean;
  spent = 0;
  /** What is being done, for a display of progress. */
  stage = 'starting';
  /** Whether the game may differ from run to run, and whether it has. */
  isTolerant = false;
  hasStrayed = false;
  /** Where play from a saved state has strayed. A few are let pass, since only the proof from the reset counts. */
  readonly slips: Moment[] = [];
  private copies: Copy[];

  private constructor(
    private readonly source: GameSource,
    readonly hello: Hello,
    link: Link,
  ) {
    const { without = [] } = source;
    const stray = without.find((name) => !hello.buttons.includes(name));
    if (stray !== undefined)
      throw new InputError(
        `Only buttons can be taken from a game, and ${quote(stray)} is none of ${listed(hello.buttons.map(quote), 30)}.`,
        { file: '--without' },
      );
    this.names = buttonNames(hello.buttons.filter((name) => !without.includes(name)));
    this.snapshots = hello.snapshots === true;
    this.copies = [new Copy(link, this)];
  }

  static *open(source: GameSource): Work<Session> {
    const { link, hello } = yield* openLevel(source);
    return new Session(source, hello, link);
  }

  get first(): Copy {
    return this.copies[0] as Copy;
  }

  onStray(expected: Moment, found: GameState, link: Link, isRestored = false): void {
    this.hasStrayed = true;
    if (!this.isTolerant && !(isRestored && this.slips.push(expected) <= MOST_SLIPS))
      throw strayError(expected, found, link);
  }

  /** Goes on as if the game could not save its state. */
  forgoSnapshots(): void {
    this.snapshots = false;
    this.slips.length = 0;
    this.copies = this.copies.map(({ link }) => new Copy(link, this));
  }

  /** Starts more copies, up to `count` and the most that are allowed. */
  *widen(count: number): Work<void> {
    const missing = Math.min(count, this.source.copies ?? 1) - this.copies.length;
    const opened = missing > 0 ? yield* together(Array.from({ length: missing }, () => openLevel(this.source))) : [];
    this.copies.push(...opened.map(({ link }) => new Copy(link, this)));
  }

  /** Plays trials side by side, each in the copy that can end it soonest. The results are in the trials' order. */
  *share<Trial extends { readonly from: Moment | undefined }, Result>(
    trials: readonly Trial[],
    ticksEach: number,
    play: (trial: Trial, copy: Copy) => Work<Result>,
  ): Work<Result[]> {
    const lanes = this.copies.map((copy) => ({ copy, load: 0, indices: [] as number[] }));
    for (const [index, { from }] of trials.entries()) {
      const ends = lanes.map(({ copy, load }) => load + (from && lanes.length > 1 ? copy.distanceTo(from) : 0));
      const least = Math.min(...ends);
      const lane = lanes[ends.indexOf(least)] as (typeof lanes)[number];
      lane.indices.push(index);
      lane.load = least + ticksEach;
    }
    const results: Result[] = [];
    function* playLane({ copy, indices }: (typeof lanes)[number]): Work<void> {
      for (const index of indices) results[index] = yield* play(trials[index] as Trial, copy);
    }
    yield* together(lanes.filter(({ indices }) => indices.length > 0).map(playLane));
    return results;
  }

  /** Does each piece of work in a copy that is started for it alone. */
  *inNewCopies<Item>(items: readonly Item[], use: (item: Item, copy: Copy) => Work<void>): Work<void> {
    const waiting = [...items];
    function* lane(session: Session): Work<void> {
      for (let item = waiting.shift(); item !== undefined; item = waiting.shift()) {
        const { link } = yield* openLevel(session.source);
        yield* use(item, new Copy(link, session));
        yield* answerOf(link.close());
      }
    }
    yield* together(Array.from({ length: Math.min(items.length, this.source.copies ?? 1) }, () => lane(this)));
  }
}
