import type { HeldInput, Input } from '../../game/input.js';
import type { Box, Level, Point } from '../../level/level.js';
import type { Profile } from '../../sim/profile/profile.js';
import { actorMarks, moverMarks } from '../drawing/actor-marks.js';
import type { Mark } from '../drawing/mark.js';
import type { Recorded } from './page-data.js';
import { isUnbroken, Run } from './run.js';

/** After a hitch, play goes on from where it was instead of racing to catch up. In seconds. */
const LONGEST_FRAME = 0.1;
/** The ticks that a whole crowd may play in one frame, so that a far seek takes several frames and freezes none. */
const CROWD_TICKS = 3000;

/** A share of the view's height. */
const LOOK_UP_THE_ROPE = 0.22;

export interface ShowOptions {
  readonly title: string;
  /** The run that the camera follows and the timeline shows. */
  readonly inputs?: readonly HeldInput[];
  readonly inGame?: Recorded;
  /** Asked for each new tick once the inputs have run out, until a goal is reached. */
  readonly steer?: () => Readonly<Input>;
}

/** What is being watched or played: a run, perhaps a crowd of others, and the clock that they share. */
export class Show {
  readonly title: string;
  readonly lead: Run;
  readonly crowd: Run[] = [];
  isPlaying = true;
  speed = 1;
  /** In ticks, with a fraction. */
  private time = 0;
  private isCrowdBehind = false;
  private steer: ShowOptions['steer'];

  constructor(
    readonly level: Level,
    readonly profile: Profile,
    options: ShowOptions,
  ) {
    this.steer = options.steer;
    this.title = options.title;
    this.lead = new Run(level, profile, options.inputs, options.inGame);
    this.lead.seek(Infinity);
    this.lead.seek(0);
  }

  get isLive(): boolean {
    return this.steer !== undefined;
  }

  /** Whether there is nothing more to play. */
  get isOver(): boolean {
    return this.time >= this.length && (!this.isLive || this.lead.wonAt !== undefined);
  }

  get tick(): number {
    return Math.ceil(this.time);
  }

  get length(): number {
    return this.crowd.reduce((longest, run) => Math.max(longest, run.length), this.lead.length);
  }

  /** Where the lead's body is drawn: between the last tick and this one. */
  get centre(): Point {
    return this.centreOf(this.lead);
  }

  /** What a camera should look at: the lead, and on a rope some of the way up it, so that the anchor is in sight. */
  focus(viewHeight: number): Point {
    const [x, y] = this.centre;
    const pin = this.lead.state.rope?.pins.at(-1);
    const [toX, toY] = (pin && this.lead.world.geometry.colliders[pin.piece]?.toWorld(pin.x, pin.y)) ?? [x, y];
    const share = Math.min(0.5, (LOOK_UP_THE_ROPE * viewHeight) / Math.hypot(toX - x, toY - y));
    return [x + (toX - x) * share, y + (toY - y) * share];
  }

  addToCrowd(inputs: readonly HeldInput[]): void {
    this.crowd.push(new Run(this.level, this.profile, inputs));
    this.isCrowdBehind = true;
  }

  seek(time: number): void {
    const { steer, lead } = this;
    while (steer && lead.length < time && lead.wonAt === undefined) {
      lead.add(steer());
      lead.seek(lead.length);
    }
    this.time = Math.max(0, Math.min(this.length, time));
    lead.seek(this.tick);
    const most = Math.ceil(CROWD_TICKS / this.crowd.length);
    this.isCrowdBehind = this.crowd.filter((run) => !run.seek(this.tick, most)).length > 0;
  }

  /** Lets some seconds pass. Says whether the picture has changed. */
  advance(seconds: number): boolean {
    if (!this.isPlaying && !this.isCrowdBehind) return false;
    const ticks = this.isPlaying ? (Math.min(seconds, LONGEST_FRAME) * this.speed) / this.profile.tick : 0;
    this.seek(this.time + ticks);
    if (this.isOver) this.isPlaying = false;
    return true;
  }

  toggle(): void {
    if (!this.isPlaying && this.isOver) this.seek(0);
    this.isPlaying = !this.isPlaying;
  }

  /** Back to the start. One who is playing sets out at once. */
  rewind(): void {
    this.seek(0);
    this.isPlaying ||= this.isLive;
  }

  /** Makes a run that was being played one to be watched. */
  stopSteering(): void {
    this.steer = undefined;
    this.step(0);
  }

  step(ticks: number): void {
    this.isPlaying = false;
    this.seek(this.tick + ticks);
  }

  /** The movers within a box, and every actor. */
  marks(view: Box): Mark[] {
    const { lead, crowd, profile } = this;
    const { geometry } = ([lead, ...crowd].find((run) => run.world.tick === this.tick) ?? lead).world;
    const bodyOf = (run: Run, role: 'player' | 'crowd') =>
      actorMarks(run.world.geometry, profile, run.state, role, this.centreOf(run));
    return [
      ...moverMarks(geometry, view, (this.tick - this.time) * profile.tick),
      ...crowd.flatMap((run) => bodyOf(run, 'crowd')),
      ...bodyOf(lead, 'player'),
    ];
  }

  private centreOf({ trace, world }: Run): Point {
    const now = trace[world.tick] as Point;
    const before = trace[world.tick - 1] ?? now;
    const lag = world.tick === this.tick && isUnbroken(before, now) ? this.tick - this.time : 0;
    return [now[0] + (before[0] - now[0]) * lag, now[1] + (before[1] - now[1]) * lag];
  }
}
