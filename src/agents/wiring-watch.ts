import type { Observer } from './observer.js';

/** A stretch is long enough to measure after so many tiles and steps, or fewer tiles if it is `wild` times out. */
const STRETCH = { tiles: 1.5, steps: 4, wild: 8, wildTiles: 0.3 };
/** A body that stays put for longer than this is against a wall, whatever velocity it reports. */
const MOST_IDLE = 5;
/** Stretches agree within this factor, and one that is within it of 1 is right. */
const AGREEING = 1.15;
const KEPT = 5;

/** Holds how far a body goes along one axis against how far its velocity says, over stretches of steady motion. */
class Odometer {
  private last = Number.NaN;
  private gone = 0;
  private said = 0;
  private steps = 0;
  private idle = 0;
  private readonly ratios: number[] = [];

  /** The factor by which it goes farther than it says, if the last few stretches agree on one. The nearer to 1, the more must. */
  get factor(): number | undefined {
    const last = this.ratios.at(-1) ?? 1;
    const off = Math.max(Math.abs(last), 1 / Math.abs(last));
    const needed = off > STRETCH.wild ? 2 : off > 1.7 || last < 0 ? 3 : KEPT;
    const recent = this.ratios.slice(-needed);
    const mean = recent.reduce((sum, ratio) => sum + ratio, 0) / recent.length;
    const isNear = (ratio: number, to: number) => ratio / to < AGREEING && ratio / to > 1 / AGREEING;
    return recent.length === needed && !isNear(mean, 1) && recent.every((ratio) => isNear(ratio, mean))
      ? mean
      : undefined;
  }

  /** `step` is how far the velocity says that it has gone: 0 for a step that is no evidence. */
  note(place: number, step: number): void {
    const moved = place - this.last;
    this.last = place;
    this.idle = moved === 0 ? this.idle + 1 : 0;
    if (step !== 0 && step * this.said >= 0 && this.idle <= MOST_IDLE && Number.isFinite(moved)) {
      this.gone += moved;
      this.said += step;
      const ratio = this.gone / this.said;
      const enough = Math.abs(ratio) > STRETCH.wild ? STRETCH.wildTiles : STRETCH.tiles;
      if (++this.steps < STRETCH.steps || Math.abs(this.gone) < enough) return;
      if (this.ratios.push(ratio) > KEPT) this.ratios.shift();
    }
    this.gone = this.said = this.steps = 0;
  }
}

/** Gathers evidence on how a host's actor is wired up. One odd step is none: bodies are pushed, carried and put elsewhere. */
export class WiringWatch {
  readonly across = new Odometer();
  readonly up = new Odometer();
  /** The steps for which the actor has stood where the level has no ground. Infinity if it has never stood on any. */
  adriftFor = Infinity;
  /** What a closer watch than this one has found. */
  declare problem: string | undefined;
  private isWindy: boolean | undefined = undefined;

  note({ sighting: seen, state, graph }: Observer): void {
    const { geometry, profile, level } = graph.planning;
    const tickLength = profile.tick;
    const ground = geometry.colliders[state.support];
    this.isWindy ??= level.things.some(({ kind }) => kind === 'wind');
    const isCarried =
      seen.grounded && (!state.supported || ground?.moves || ground?.kind.drifts || state.normalX !== 0);
    const isFree = !isCarried && !this.isWindy;
    if (seen.grounded) this.adriftFor = state.supported ? 0 : this.adriftFor + 1;
    this.across.note(seen.x, isFree ? seen.vx * tickLength : 0);
    this.up.note(seen.y, isFree && !seen.grounded ? seen.vy * tickLength : 0);
  }
}
