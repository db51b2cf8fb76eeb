import type { Thing } from '../level/level.js';
import type { ConfigSpace } from './config-space.js';
import { Cover } from './cover.js';
import { Encounter } from './encounter.js';
import { harms } from './hazards.js';
import type { Zone } from './zones.js';

/** When a flood may end before it is complete. */
export interface StopCondition {
  /** Stop as soon as any of these things may be touched. */
  readonly until?: readonly number[];
}

/** What a flood has met so far. */
export class Reached {
  /** Holds every place that a body may be in. */
  readonly cover: Cover;
  /** Only where the ends of packets were, without the corners that `cover` adds. It is for hints. */
  readonly envelope: Cover;
  /** By zone. */
  readonly met: Uint8Array;
  /** The things whose sensors were met. */
  readonly touched = new Set<number>();
  private readonly encounters = new Map<Zone, Encounter>();
  mayDie = false;
  /** Whether the caller has what it asked for. */
  isEnough = false;
  private readonly wanted: ReadonlySet<number>;

  constructor(
    readonly space: ConfigSpace,
    stop: StopCondition,
  ) {
    this.cover = new Cover(space.bands);
    this.envelope = new Cover(space.bands);
    this.met = new Uint8Array(space.zones.length);
    this.wanted = new Set(stop.until);
  }

  /** Notes a zone, and says whether it is new. */
  meet(zone: Zone): boolean {
    if (this.met[zone.id]) return false;
    this.met[zone.id] = 1;
    // A moving solid can crush the body against something else.
    if (zone.isSolid) this.die();
    if (zone.kind !== 'sensor') return true;
    this.touched.add(zone.thing);
    if (harms(this.space.model.level.things[zone.thing] as Thing)) this.die();
    this.isEnough ||= this.wanted.has(zone.thing);
    return true;
  }

  encounterAt(zone: Zone): Encounter {
    let encounter = this.encounters.get(zone);
    if (!encounter) {
      encounter = new Encounter();
      this.encounters.set(zone, encounter);
    }
    return encounter;
  }

  encountersWith(thing: number): Encounter[] {
    return [...this.encounters].flatMap(([zone, encounter]) => (zone.thing === thing ? [encounter] : []));
  }

  die(): void {
    this.mayDie = true;
  }
}
