import { Button, buttonToward, type HeldInput, type Input, SIDEWAYS } from '../../game/input.js';
import { GUIDE } from '../../tuning/retrace.js';
import type { Beat } from './beat.js';

interface Waypoint {
  readonly beat: Beat<unknown>;
  /** The length of the route up to here. */
  readonly come: number;
  /** What was pressed from here to the next, apart from left, right and jump. */
  readonly extras: Input[];
}

/** The waypoint to make for, and the tiles that are left by way of it. */
export interface Bearing {
  readonly at: number;
  readonly left: number;
}

/** A known route as a heuristic: it tells how far is left, and which buttons are of use near a place. */
export class Guide {
  readonly ticksPerTile: number;
  private readonly points: Waypoint[];
  private readonly keys: ReadonlySet<string>;
  private readonly length: number;
  private readonly choices: Input[][] = [];

  /** `beats` are those after each of the `inputs`. */
  constructor(
    start: Beat<unknown>,
    beats: readonly Beat<unknown>[],
    inputs: readonly HeldInput[],
    private readonly astray: number,
  ) {
    let [last, moving]: [Waypoint, number] = [{ beat: start, come: 0, extras: [] }, 0];
    this.points = [last];
    for (const [index, beat] of beats.entries()) {
      const { buttons, aim } = inputs[index] as HeldInput;
      last.extras.push({ buttons: buttons & ~(SIDEWAYS | Button.jump), aim });
      const gap = Math.hypot(beat.x - last.beat.x, beat.y - last.beat.y);
      const isAlike = beat.key === last.beat.key && beat.stands === last.beat.stands && beat.fate === 'playing';
      if (gap < GUIDE.spacing && isAlike) continue;
      // Neither a wait nor a teleport says how fast the player goes.
      moving += Math.min(8, beat.tick - last.beat.tick);
      last = { beat, come: last.come + Math.min(2, gap), extras: [] };
      this.points.push(last);
    }
    this.keys = new Set(this.points.map(({ beat }) => beat.key));
    this.length = last.come;
    this.ticksPerTile = moving / Math.max(GUIDE.spacing, last.come);
  }

  /** Only waypoints near the last one count, so that a route that doubles back is followed in its order. */
  bearingOf({ x, y, key }: Beat<unknown>, from: number): Bearing {
    const { points } = this;
    const wanted = this.keys.has(key) ? key : points[from]?.beat.key;
    const offOf = ({ beat }: Waypoint) => {
      const rise = beat.y - y;
      return GUIDE.beside * Math.abs(beat.x - x) + (rise > 0 ? GUIDE.below * rise : -GUIDE.above * rise);
    };
    let [at, least] = [from, Infinity];
    for (let i = Math.max(0, from - GUIDE.behind); i < Math.min(points.length, from + GUIDE.ahead); i++) {
      const point = points[i] as Waypoint;
      const off = offOf(point);
      // What is far off may lie behind a wall.
      if (point.beat.key !== wanted || (i > from && off > GUIDE.sight)) continue;
      if (off - GUIDE.onward * point.come < least) [at, least] = [i, off - GUIDE.onward * point.come];
    }
    const point = points[at] as Waypoint;
    return { at, left: this.length - point.come + this.astray * offOf(point) };
  }

  /** The likeliest first. */
  choicesAt(at: number): readonly Input[] {
    this.choices[at] ??= this.findChoices(at);
    return this.choices[at];
  }

  /** Where the route next comes down from the air. */
  landingAfter(at: number): Beat<unknown> {
    const { points } = this;
    const landing = points.find(({ beat }, i) => i > at && beat.stands && !points[i - 1]?.beat.stands);
    return (landing ?? (points.at(-1) as Waypoint)).beat;
  }

  private findChoices(at: number): Input[] {
    const ahead = this.points.slice(at, at + GUIDE.behind);
    const near = [...ahead, ...this.points.slice(Math.max(0, at - GUIDE.behind), at)];
    const extras = new Map(near.flatMap((point) => point.extras).map((one) => [`${one.buttons} ${one.aim}`, one]));
    const heading = Math.sign((ahead.slice(0, 6).at(-1)?.beat.x ?? 0) - (ahead[0]?.beat.x ?? 0)) || 1;
    return [heading, 0, -heading].flatMap((direction) =>
      [...extras.values()].flatMap(({ buttons, aim }) =>
        [0, Button.jump].map((jump) => ({ buttons: buttons | jump | buttonToward(direction), aim })),
      ),
    );
  }
}
