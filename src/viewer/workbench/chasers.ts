import { InputError } from '../../level/input-error.js';
import type { Point } from '../../level/level.js';
import type { Show } from '../../report/player/show.js';
import { World } from '../../sim/world.js';
import type { ChaseFrame } from '../worker/chase.js';
import { WorkerClient } from '../worker/worker-client.js';
import type { Session } from './session.js';

/** Bots that hunt the lead of a show. They think in a worker, and what they did is kept, so the timeline can go back. */
export class Chasers {
  /** Where each was put. */
  places: readonly Point[] = [];
  private frames: ChaseFrame[] = [];
  /** Where they are to begin again from, at the next chance. */
  private restart: readonly Point[] | undefined;
  /** A show that is wound back to before this tick has a new chase. */
  private begunAt = 0;
  private isTouching = false;
  private readonly client: WorkerClient;

  constructor(
    private readonly session: Session,
    private readonly onFrame: () => void,
  ) {
    this.client = new WorkerClient(session.worker, 0);
  }

  frameAt(tick: number): ChaseFrame | undefined {
    return this.frames.findLast((frame) => frame.tick <= tick);
  }

  /** The others go on from where they are. */
  add(feet: Point, show: Show): void {
    if (!this.fits(feet, show)) {
      this.session.say('A chaser does not fit there.');
      return;
    }
    const present = this.frameAt(show.tick)?.chasers.map(({ x, y }): Point => [x, y - show.profile.body.height / 2]);
    this.restart = [...(this.restart ?? present ?? this.places), feet];
    this.begunAt = show.tick;
    this.places = [...this.places, feet];
  }

  /** Sends them back to where they were put, for a new show. */
  reset(places = this.places): void {
    this.frames = [];
    this.begunAt = 0;
    this.places = this.restart = places;
  }

  /** Lets them catch up with the show, unless they are still thinking. */
  follow(show: Show): void {
    if (show.tick < this.begunAt) this.reset();
    const { restart, client } = this;
    if (this.places.length === 0 || client.isBusy || (!restart && show.tick <= (this.frames.at(-1)?.tick ?? -1)))
      return;
    const { level, profile, lead } = show;
    const begin = restart && { level, profile, places: restart.filter((feet) => this.fits(feet, show)) };
    if (restart) this.frames = this.frames.filter(({ tick }) => tick < show.tick);
    if (restart) this.begunAt = this.frames[0]?.tick ?? show.tick;
    this.restart = undefined;
    const { frames } = this;
    const take = (frame: ChaseFrame) => {
      frames.push(frame);
      if (frames === this.frames) this.notice(frame, show);
    };
    const done = (error?: string) => {
      if (!error) return;
      this.reset([]);
      this.session.say(error);
    };
    client.ask('chase', { begin, moment: lead.world.snapshot() }, { take, done });
  }

  close(): void {
    this.client.close();
  }

  private notice({ tick, chasers }: ChaseFrame, { lead, profile }: Show): void {
    const [x, y] = lead.trace[tick] ?? [Infinity, Infinity];
    const { width, height } = profile.body;
    const isTouching = chasers.some((chaser) => Math.abs(chaser.x - x) < width && Math.abs(chaser.y - y) < height);
    if (isTouching && !this.isTouching) this.session.say(`Caught after ${(tick * profile.tick).toFixed(1)} s.`);
    this.isTouching = isTouching;
    this.onFrame();
  }

  private fits(at: Point, { level, profile }: Show): boolean {
    try {
      new World(level, profile).addActor(profile, { at });
      return true;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }
}
