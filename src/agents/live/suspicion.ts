import type { Sighting } from '../sighting.js';
import type { Menace } from './peril.js';
import type { Threat } from './threat.js';

/** How soon it follows what is seen: the share a step. */
const LEARNING = 0.06;
/** What it believes of a threat that has only ever come straight on, as a shot does. */
const MAY_HUNT = 0.25;
/** One that has never moved may yet wake, and come at this share of the bot's own speed. */
const ASLEEP = { hunts: 0.05, pace: 0.4 };
/** Cosines: it heads for the bot above the first, and has turned below the second. */
const TOWARD = 0.7;
const TURNED = 0.98;
/** In seconds: going its own way for so long shows that it has other business, which is remembered for so long. */
const IGNORING = { shows: 0.5, lasts: 8 };

/** How likely one threat is to be hunting one bot: it is if it keeps heading for it, and has turned to. */
export class Suspicion {
  private hunts = MAY_HUNT;
  /** The direction in which it was first seen to go. */
  private first: readonly [number, number] | undefined;
  private hasTurned = false;
  private awayFor = 0;
  private sinceIgnored = Infinity;
  private leaps = 0;

  constructor(
    private readonly threat: Threat,
    private readonly tick: number,
  ) {}

  /** Call it in each step. `pace` is the bot's top speed, in tiles a step. */
  update(bot: Sighting, pace: number): Pick<Menace, 'hunts' | 'speed'> {
    const { track, walks, speed: topSpeed, sighting } = this.threat;
    if (topSpeed === 0) return { hunts: ASLEEP.hunts, speed: ASLEEP.pace * pace };
    // What has been put somewhere else is as good as another.
    if (track.leaps !== this.leaps) [this.leaps, this.first, this.hasTurned] = [track.leaps, undefined, false];
    const [across, up] = [bot.x - track.x, walks ? 0 : bot.y + (bot.height - sighting.height) / 2 - track.y];
    const [vx, vy] = [track.vx, walks ? 0 : track.vy];
    const [apart, speed] = [Math.hypot(across, up), Math.hypot(vx, vy)];
    this.sinceIgnored += this.tick;
    // No shot stands still, so one that sets off again has a mind of its own.
    if (speed === 0 && this.first) this.first = [0, 0];
    if (speed > 0.3 * topSpeed && apart > 0.3) {
      const isToward = (across * vx + up * vy) / apart / speed > TOWARD;
      this.first ??= [vx / speed, vy / speed];
      this.hasTurned ||= isToward && (this.first[0] * vx + this.first[1] * vy) / speed < TURNED;
      this.awayFor = isToward ? 0 : this.awayFor + this.tick;
      if (this.awayFor > IGNORING.shows) this.sinceIgnored = 0;
      this.hunts += LEARNING * ((isToward ? (this.hasTurned ? 1 : MAY_HUNT) : 0) - this.hunts);
    }
    const keepsToItsRound = track.isSure && this.sinceIgnored < IGNORING.lasts;
    // Nothing helps against a perfect hunter that is the faster, so the bot bets on its overshooting.
    const hunts = topSpeed > pace ? Math.min(MAY_HUNT, this.hunts) : this.hunts;
    return { hunts: keepsToItsRound || hunts < 0.02 ? 0 : hunts, speed: topSpeed };
  }
}
