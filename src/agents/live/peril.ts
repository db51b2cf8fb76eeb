import { FORESIGHT, STAKES } from '../../tuning/live.js';
import type { Mover } from './block.js';
import type { Sketch } from './sketch.js';
import type { Threat } from './threat.js';

/** A threat as one bot sees it now. */
export interface Menace {
  readonly threat: Threat;
  /** Where it goes if it takes no notice of the bot. */
  readonly course: Mover;
  /** How likely it is to be after the bot, from 0 to 1. */
  readonly hunts: number;
  /** How fast it would come, in tiles a step. */
  readonly speed: number;
}

/** A hunter is credited with this much more speed than it has shown. */
const HEADROOM = 1.1;
/** What a hunter that has been seen to jump is credited with, in tiles and tiles a second. */
const JUMP = { across: 3, up: 4, speed: 7 };

/** Follows the threats beside a sketch, each both on its course and in pursuit, and keeps the worst that came of it. */
export class Peril {
  /** In the terms of `STAKES`. */
  worst = 0;
  private menaces: readonly Menace[] = [];
  /** The x and y of each in pursuit. */
  private readonly places: number[] = [];

  begin(menaces: readonly Menace[]): this {
    this.menaces = menaces;
    this.worst = 0;
    for (let i = 0; i < menaces.length; i++) {
      const { course } = menaces[i] as Menace;
      this.places[2 * i] = course.xAt(0);
      this.places[2 * i + 1] = course.yAt(0);
    }
    return this;
  }

  /** Goes on from where another has got to, with a clean slate. */
  continueFrom(other: Peril): this {
    this.begin(other.menaces);
    for (let i = 0; i < 2 * this.menaces.length; i++) this.places[i] = other.places[i] as number;
    return this;
  }

  /** Call it after each of the body's steps. */
  feel(body: Sketch): void {
    const { menaces, places } = this;
    for (let i = 0; i < menaces.length; i++) {
      const { threat, course, hunts, speed } = menaces[i] as Menace;
      const onCourse = course.yAt(body.step);
      this.weigh(body, course, course.xAt(body.step), onCourse, Math.min(1, 1.3 - hunts));
      if (hunts === 0) continue;
      let x = places[2 * i] as number;
      let y = places[2 * i + 1] as number;
      const across = body.x - x;
      const up = threat.walks ? 0 : body.y + (body.profile.body.height - course.height) / 2 - y;
      const share = Math.min(1, (HEADROOM * speed) / (Math.sqrt(across * across + up * up) + 1e-9));
      x = threat.walks ? Math.max(threat.span[0], Math.min(threat.span[1], x + across * share)) : x + across * share;
      if (!threat.walks) y += up * share;
      else {
        // One that jumps comes up or down to where the body stands, but is not taken to leap at it in passing.
        const follows = threat.jumps && body.grounded && Math.abs(across) < JUMP.across && body.y - onCourse < JUMP.up;
        const most = follows ? JUMP.speed * body.profile.tick : 1;
        y += Math.max(-most, Math.min(most, (follows ? body.y : onCourse) - y));
      }
      places[2 * i] = x;
      places[2 * i + 1] = y;
      this.weigh(body, course, x, y, hunts);
    }
  }

  private weigh(body: Sketch, { halfWidth, height }: Mover, x: number, y: number, likelihood: number): void {
    const { tick, body: size } = body.profile;
    const gap = Math.max(
      Math.abs(x - body.x) - halfWidth - body.halfWidth,
      y - body.y - size.height,
      body.y - y - height,
    );
    if (gap >= STAKES.room) return;
    // A hit that is far off may yet be got out of, and a graze may be no hit at all.
    const nearness = 1 - (body.step * tick) / FORESIGHT.all;
    const stake =
      gap < 0.05
        ? STAKES.hit * Math.max(0.2, nearness) * Math.min(1, 0.5 - gap)
        : STAKES.closeShave * (1 - gap / STAKES.room) ** 2;
    this.worst = Math.max(this.worst, likelihood * stake);
  }
}
