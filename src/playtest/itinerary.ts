import type { Observation } from '../game/observation.js';
import { thingsOf } from '../level/level.js';
import type { Foothold } from '../planner/ground/foothold.js';
import { topSpeed } from '../sim/abilities/run.js';
import type { Character } from '../sim/actor/character.js';
import { Can } from '../sim/actor/compiled-profile.js';
import { HORIZON, MENDING } from '../tuning/playtests.js';
import type { Destination } from './pathfinder.js';
import type { Waypoint, Waypoints } from './waypoints.js';

/** On the same platform and within so many tiles, it is at a stop. */
const CLOSE = 5;
/** Any of so many stops beyond that will do, in case one is hard to stand on just now. */
const CHOICE = 5;

const apart = (one: { x: number; y: number }, other: { x: number; y: number }) =>
  Math.abs(one.x - other.x) + Math.abs(one.y - other.y);

/** One player's place in a guide: where it has got to, which errands are done, and so where to head for. */
export class Itinerary {
  /** Grows whenever the player gets further than it has been in this life. */
  advances = 0;
  private at = 0;
  private farthest = -1;
  /** The first errand that is not done, or the end. Errands are done in order. */
  private errand = -1;

  constructor(
    private readonly guide: Waypoints,
    private readonly character: Character,
  ) {
    this.passErrand();
  }

  /** Call it in every tick. `here` is where the player stands. */
  watch(here: Foothold | undefined): void {
    for (let stop = this.guide.stops[this.errand]; stop && this.isDone(stop, here); ) {
      this.passErrand();
      this.advances++;
      stop = this.guide.stops[this.errand];
      // A switch that is still being stood in has not been worked a second time.
      if (stop?.kind === 'touch' && this.character.state.inside.includes(stop.thing)) return;
    }
  }

  /** Gives up the errand that it is on, if that is only a wish. Says whether it was. */
  dropWish(): boolean {
    const stop = this.guide.stops[this.errand];
    if (!stop || stop.kind === 'pass' || stop.isNeeded || this.horizon() < this.errand) return false;
    this.passErrand();
    return true;
  }

  startAgain(): void {
    this.farthest = -1;
    this.at = this.nearestStop(0, this.errand, () => true) ?? 0;
  }

  /** Where to go next, in turn. Nothing at the end of a guide that stops short of the goal. */
  destinations(state: Observation, here: Foothold | undefined): Destination[] {
    const { stops, reachesGoal } = this.guide;
    if (here) this.findPlace(here);
    const ahead = this.horizon(here);
    const stop = stops[ahead];
    const { rope, arrow, supported } = state;
    // In the air it thinks only of coming down somewhere along its way.
    const landings = here || rope || arrow || supported ? [] : this.landings(ahead);
    if (stop?.kind === 'pass') {
      const footholds = this.placesFrom(ahead);
      return [{ footholds, near: [...footholds, ...landings], by: here && stop.by }];
    }
    if (stop?.kind === 'see') return [{ footholds: [stop.foothold] }];
    if (stop) {
      const after = stops.findIndex((other, index) => index > ahead && other.kind === 'pass');
      return [
        { things: [stop.thing] },
        after < 0 ? this.goals : { footholds: this.placesFrom(after), near: this.placesFrom(after) },
      ];
    }
    if (reachesGoal) return [{ ...this.goals, near: landings }];
    const last = stops.at(-1);
    return last?.kind === 'pass' && last.foothold !== here ? [{ footholds: [last.foothold] }] : [];
  }

  private get goals(): Destination {
    return { things: thingsOf(this.character.geometry.level, 'goal') };
  }

  private passErrand(): void {
    const { stops } = this.guide;
    do this.errand++;
    while (stops[this.errand]?.kind === 'pass');
  }

  private isDone(stop: Waypoint, here: Foothold | undefined): boolean {
    if (stop.kind !== 'touch') return here?.platform === stop.foothold.platform && apart(here, stop.foothold) < 1.5;
    const { state, geometry } = this.character;
    const { collected, spent, unlocked } = geometry.state;
    const { kind, lock = '', grants } = geometry.level.things[stop.thing] ?? {};
    if (kind === 'key') return unlocked.includes(lock);
    if (kind === 'checkpoint') return state.checkpoint >= stop.thing;
    if (grants) return (state.abilities & Can[grants]) !== 0;
    return collected.includes(stop.thing) || spent.includes(stop.thing) || state.inside.includes(stop.thing);
  }

  /** Of two that are as near, the later: a way out and back to an errand that is done is then left out. */
  private nearestStop(from: number, to: number, accepts: (foothold: Foothold) => boolean, here?: Foothold) {
    const place = here ?? { x: this.character.state.x, y: this.character.feet };
    let [nearest, least]: [number | undefined, number] = [undefined, Infinity];
    for (let index = from; index < to; index++) {
      const stop = this.guide.stops[index] as Waypoint;
      if (stop.kind === 'touch' || !accepts(stop.foothold) || apart(stop.foothold, place) > least) continue;
      [nearest, least] = [index, apart(stop.foothold, place)];
    }
    return nearest;
  }

  private findPlace(here: Foothold): void {
    const isClose = (other: Foothold) => other.platform === here.platform && apart(other, here) < CLOSE;
    this.at =
      this.nearestStop(0, this.errand, isClose, here) ??
      this.nearestStop(this.at, this.horizon(), () => true, here) ??
      this.at;
    if (this.at <= this.farthest) return;
    this.farthest = this.at;
    this.advances++;
  }

  /** The stop to plan for: some way ahead, and never past an errand, nor over a rope until it stands where that begins. */
  private horizon(here?: Foothold): number {
    const reach = Math.max(HORIZON.tiles, HORIZON.seconds * topSpeed(this.character.profile, true, false));
    let [index, gone]: [number, number] = [this.at, 0];
    for (let last: Foothold | undefined; index < this.errand; index++) {
      const stop = this.guide.stops[index] as Waypoint;
      if (stop.kind !== 'pass') continue;
      if (stop.by && last && gone > 0 && !(here?.platform === last.platform && apart(here, last) < MENDING.reach))
        return this.guide.stops[index - 1]?.kind === 'pass' ? index - 1 : index;
      if (stop.by && last) break;
      gone += last ? apart(last, stop.foothold) : 0;
      last = stop.foothold;
      if (gone >= reach) break;
    }
    return index;
  }

  private landings(ahead: number): Foothold[] {
    return this.guide.stops.slice(this.at + 1, ahead).flatMap((stop) => (stop.kind === 'pass' ? [stop.foothold] : []));
  }

  private placesFrom(first: number): Foothold[] {
    const next = this.guide.stops.slice(first, first + CHOICE);
    const end = next.findIndex((stop, index) =>
      stop.kind === 'pass' ? stop.by && index > 0 : first + index >= this.errand,
    );
    return next.slice(0, end < 0 ? undefined : end).flatMap((stop) => (stop.kind === 'pass' ? [stop.foothold] : []));
  }
}
