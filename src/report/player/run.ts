import { type HeldInput, type Input, record, SIDEWAYS } from '../../game/input.js';
import { MoveFlags } from '../../game/move-flags.js';
import type { Level, Point } from '../../level/level.js';
import type { ActorState } from '../../sim/actor/actor-state.js';
import type { Profile } from '../../sim/profile/profile.js';
import { OPEN_GROUND } from '../../sim/reach.js';
import { type Snapshot, World } from '../../sim/world.js';
import type { Overlay } from '../overlay.js';
import type { Recorded } from './page-data.js';

/** Ticks in a row in which the player did one thing. */
export interface Span {
  readonly move: string;
  readonly from: number;
  to: number;
}

const KEYFRAME_TICKS = 60;
/** No body moves this far in a tick, so it was teleported or has respawned. */
const LEAP_OF_PLACE = 2.5;
const LAUNCHES: Readonly<Record<string, string>> = {
  jumpStart: 'jump',
  airJump: 'jump',
  wallJump: 'jump',
  ropeJump: 'jump',
  dropStart: 'drop',
  bounce: 'spring',
};

const SHOWN_FLAGS = ['swim', 'glide', 'push'] as const;

export const isUnbroken = (a: Point, b: Point) => Math.hypot(b[0] - a[0], b[1] - a[1]) < LEAP_OF_PLACE;

/** One player's inputs, played in the physics and rewound to any tick. Nothing is played before it is asked for. */
export class Run {
  readonly world: World;
  readonly inputs: HeldInput[] = [];
  /** The body's centre before the first tick and after each that has been played. */
  readonly trace: Point[];
  readonly spans: Span[] = [];
  /** The tick after which a goal was first touched. */
  wonAt: number | undefined;
  private readonly byTick: Readonly<Input>[] = [];
  private readonly keyframes: Snapshot[];
  private flight = 'fall';

  constructor(
    level: Level,
    profile: Profile,
    inputs: readonly HeldInput[] = [],
    readonly inGame?: Recorded,
  ) {
    // For a run in a user's game the world only keeps the time, and the way that the body faces.
    this.world = inGame ? new World(OPEN_GROUND, profile, { unchecked: true }) : new World(level, profile);
    this.keyframes = [this.world.snapshot()];
    this.trace = [inGame?.trace[0] ?? [this.state.x, this.state.y]];
    this.world.onEvent = ({ type, tick }) => {
      if (tick >= this.trace.length - 1) this.flight = LAUNCHES[type] ?? this.flight;
    };
    this.world.onTarget = (thing) => {
      if (level.things[thing]?.kind === 'goal') this.wonAt ??= this.world.tick;
    };
    for (const held of inputs) this.add(held, held.ticks);
  }

  get length(): number {
    return this.byTick.length;
  }

  get state(): Readonly<ActorState> {
    return this.world.player.state;
  }

  add({ buttons, aim }: Readonly<Input>, ticks = 1): void {
    const input = { buttons, aim };
    record(this.inputs, input, ticks);
    for (let tick = 0; tick < ticks; tick++) this.byTick.push(input);
  }

  /** The inputs from one tick up to another. */
  between(from: number, to: number): HeldInput[] {
    const inputs: HeldInput[] = [];
    for (const input of this.byTick.slice(from, to)) record(inputs, input);
    return inputs;
  }

  /** Puts the world at a tick, or as near as `most` ticks of play take it. Says whether it got there. */
  seek(wanted: number, most = Infinity): boolean {
    const { world, keyframes } = this;
    const tick = Math.max(0, Math.min(this.length, wanted));
    const keyframe = keyframes[Math.min(keyframes.length - 1, Math.floor(tick / KEYFRAME_TICKS))] as Snapshot;
    if (tick < world.tick || keyframe.tick > world.tick) world.restore(keyframe);
    for (let played = 0; world.tick < tick && played < most; played++) {
      const input = this.byTick[world.tick] as Input;
      world.step(this.inGame ? { buttons: input.buttons & SIDEWAYS, aim: 0 } : input);
      if (world.tick === this.trace.length) this.noteTick();
    }
    return world.tick === tick;
  }

  /** The way that it has gone so far, by move. */
  route(): Overlay[] {
    return this.spans.flatMap(({ move, from, to }) => {
      const points = this.trace.slice(from, to + 1);
      const broken = points.findIndex((point, index) => !isUnbroken(points[index - 1] ?? point, point));
      return move === 'dead'
        ? []
        : { type: 'route', moves: [move], points: broken < 0 ? points : points.slice(broken) };
    });
  }

  private noteTick(): void {
    const { world, state, trace, spans } = this;
    const place: Point = this.inGame?.trace[world.tick] ?? [state.x, state.y];
    const hasLeapt = !isUnbroken(trace.at(-1) as Point, place);
    trace.push(place);
    if (world.tick % KEYFRAME_TICKS === 0) this.keyframes.push(world.snapshot());
    const move = this.inGame?.steps.findLast(({ startTick }) => startTick < world.tick)?.moves[0] ?? this.move();
    const last = spans.at(-1);
    if (last?.move === move && !hasLeapt) last.to = world.tick;
    else spans.push({ move, from: world.tick - 1, to: world.tick });
  }

  private move(): string {
    const { state } = this;
    const { support } = this.world.player;
    if (state.dead > 0) return 'dead';
    if (state.dash > 0) return 'dash';
    if (state.ledge) return 'ledgeGrab';
    if (state.crouching && support) return 'crawl';
    const { did } = this.world.observe();
    const medium = SHOWN_FLAGS.find((move) => did & MoveFlags[move]);
    if (medium) return medium;
    if (!support && !state.climbing && !state.rope) return this.flight;
    if (state.windUp > 0) return 'jump';
    if (!state.dropArmed) this.flight = 'fall';
    if (state.rope) return 'grapple';
    if (state.climbing) return 'climb';
    if (support?.moves) return 'ride';
    return state.held === 0 && Math.abs(state.vx) < 0.05 ? 'wait' : 'walk';
  }
}
