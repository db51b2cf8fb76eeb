import { InputError } from '../../level/input-error.js';
import type { Point } from '../../level/level.js';
import type { Show } from '../../report/player/show.js';
import { World } from '../../sim/world.js';
import type { ChaseFrame, Chaser } from '../worker/chase.js';
import { WorkerClient } from '../worker/worker-client.js';
import type { Session } from './session.js';

/** The ticks that are asked for at a time, and for which a new chaser's fall is followed. */
const MOST_TICKS = { asked: 60, falling: 600 };

/** Why a chaser cannot be put somewhere, if it cannot. */
function objectionTo(at: Point, { level, profile }: Show): string | undefined {
  try {
    const world = new World({ ...level, start: at }, profile);
    const { state } = world.player;
    do world.step();
    while (world.tick < MOST_TICKS.falling && !state.grounded && state.deaths === 0);
    return state.deaths > 0 ? 'A chaser would die there. Put it over safe ground.' : undefined;
  } catch (error) {
    if (error instanceof InputError) return 'A chaser does not fit there.';
    throw error;
  }
}

/** Bots that hunt the lead of a show. They think in a worker, and every tick is kept, so the timeline can go back. */
export class Chasers {
  /** Where each was put. */
  places: readonly Point[] = [];
  /** One for each tick from the first's. */
  private frames: ChaseFrame[] = [];
  /** When and where they are to set out again, at the next chance. */
  private restart: { readonly tick: number; readonly chasers: readonly Chaser[] } | undefined;
  private isTouching = false;
  private readonly client: WorkerClient;

  constructor(
    private readonly session: Session,
    private readonly onFrame: () => void,
  ) {
    this.client = new WorkerClient(session.worker, 0);
  }

  frameAt(tick: number): ChaseFrame | undefined {
    const { frames } = this;
    return frames[Math.min(frames.length - 1, tick - (frames[0]?.tick ?? 0))];
  }

  /** The others go on from where they are. Says whether it could be put there. */
  add(feet: Point, show: Show): boolean {
    const objection = objectionTo(feet, show);
    if (objection) this.session.say(objection);
    if (objection) return false;
    const frame = this.frameAt(show.tick);
    const tick = frame?.tick ?? show.tick;
    this.places = [...this.places, feet];
    this.frames = this.frames.filter((one) => one.tick < tick);
    const chasers = this.places.map((home, index) => {
      const state = frame?.chasers[index];
      const now: Point = state ? [state.x, state.y - show.profile.body.height / 2] : home;
      return { home, at: objectionTo(now, show) ? home : now };
    });
    this.restart = { tick, chasers };
    return true;
  }

  /** Sends them back to where they were put, for a chase from the first tick. Those that an edit has left no place go. */
  reset(show: Show, places = this.places): void {
    this.frames = [];
    this.isTouching = false;
    this.places = places.filter((feet) => !objectionTo(feet, show));
    this.restart = { tick: 0, chasers: this.places.map((home) => ({ home, at: home })) };
  }

  /** Lets them catch up with the show, unless they are still thinking. */
  follow(show: Show): void {
    if (this.places.length === 0) return;
    if (show.tick < (this.frames[0]?.tick ?? this.restart?.tick ?? 0)) this.reset(show);
    const { restart, client, frames } = this;
    const { level, profile, lead } = show;
    const from = restart?.tick ?? frames.at(-1)?.tick ?? 0;
    const to = Math.min(show.tick, lead.length, from + MOST_TICKS.asked);
    if (client.isBusy || (!restart && to <= from)) return;
    const begin = restart && { level, profile, chasers: restart.chasers, before: lead.between(0, from) };
    this.restart = undefined;
    const take = (more: ChaseFrame[]) => {
      if (frames !== this.frames) return;
      frames.push(...more);
      for (const frame of more) this.notice(frame, show);
      this.onFrame();
    };
    const done = (error?: string) => {
      if (!error) return;
      this.reset(show, []);
      this.session.say(error);
    };
    client.ask('chase', { begin, inputs: lead.between(from, to) }, { take, done });
  }

  close(): void {
    this.client.close();
  }

  private notice({ tick, chasers }: ChaseFrame, { lead, profile }: Show): void {
    const [x, y] = lead.trace[tick] ?? [Infinity, Infinity];
    const { width, height } = profile.body;
    const isTouching = chasers.some(
      (chaser) => chaser.dead === 0 && Math.abs(chaser.x - x) < width && Math.abs(chaser.y - y) < height,
    );
    if (isTouching && !this.isTouching) this.session.say(`Caught after ${(tick * profile.tick).toFixed(1)} s.`);
    this.isTouching = isTouching;
  }
}
