import FlatQueue from 'flatqueue';
import type { Rng } from '../../game/rng.js';
import type { Guide } from '../model/guide.js';
import type { Body } from '../model/predict.js';
import type { Node } from './tracker.js';

/** A count of the trials that began somewhere and found nothing. */
export interface Waste {
  tries: number;
}

/** One setting of the game's key and of the keys and switches that have been reached. */
export interface Context extends Waste {
  /** How many new contexts in a row led to it. */
  readonly depth: number;
  /** How many trials have been sent from it to the targets. */
  runs: number;
  readonly places: Place[];
  readonly byKey: Map<number, Place>;
  readonly regions: Map<number, Waste>;
}

/** The states that the search takes for one: the same cell and context, and in the air the same phase of a flight. */
export interface Place extends Waste {
  readonly cell: number;
  readonly isAir: boolean;
  readonly isHurt: boolean;
  /** The best arrival, then a few others, since what moves by itself makes one arrival unlike another. */
  readonly nodes: Node[];
  /** How often each of the model's manoeuvres has been tried from here to no gain, by its id. */
  readonly failures: number[];
  /** The waste of its region in this context, of its region and its cell in all, and of its context. */
  readonly region: Waste;
  readonly wholeRegion: Waste;
  readonly spot: Waste;
  readonly context: Context;
  /** How many runs for the targets have passed it. */
  runs: number;
}

/** From the most to the least: ground that was never stood on, a context, a place in one, or a better arrival. */
export const Novelty = { ground: 4, context: 3, place: 2, better: 1, none: 0 } as const;

const MOST_NODES = 4;
/** The side of a region, in tiles. */
const REGION = 4;
/** An arrival this much sooner after the context changed is a better one, since what changed may change back. */
const SOONER = { seconds: 0.15, share: 0.04 };

const LATE = { share: 1.5, seconds: 8 };

function wasteIn<Key>(counts: Map<Key, Waste>, key: Key): Waste {
  const waste = counts.get(key) ?? { tries: 0 };
  counts.set(key, waste);
  return waste;
}

/** Every place that the game has been seen in. */
export class Archive {
  readonly places: Place[] = [];
  /** 1 for each cell that the feet have been in, and 2 for each that they have stood in. */
  readonly seen: Uint8Array;
  /** For each cell, the buttons that have been pressed while standing in it. */
  readonly pressed: Int32Array;
  private readonly regions = new Map<number, Waste>();
  readonly contexts: Context[] = [];
  private readonly byName = new Map<string, Context>();
  private readonly spots = new Map<number, Waste>();

  constructor(private readonly guide: Guide) {
    this.pressed = new Int32Array(guide.grid.tiles.length);
    this.seen = new Uint8Array(guide.grid.tiles.length);
  }

  private regionOf(cell: number): number {
    const { cols } = this.guide.grid;
    return Math.floor(cell / cols / REGION) * cols + Math.floor((cell % cols) / REGION);
  }

  /** What tells places apart within a context. */
  keyOf(node: Node, body: Body = node.body): number {
    const phase = body.airborne === 0 ? 0 : (body.vy > 0 ? 1 : 2) + (node.used ? 2 : 0);
    return this.guide.cellOf(body) * 16 + 2 * phase + Number(node.moment.state.hurt);
  }

  /** The place of a node, or of another body in its context. */
  placeOf(node: Node, body?: Body): Place | undefined {
    return this.byName.get(node.context)?.byKey.get(this.keyOf(node, body));
  }

  noveltyOf(node: Node): number {
    const best = this.placeOf(node)?.nodes[0];
    if (best) return this.isBetter(node, best) ? Novelty.better : Novelty.none;
    if (node.body.airborne === 0 && this.seen[this.guide.cellOf(node.body)] !== 2) return Novelty.ground;
    return this.byName.has(node.context) ? Novelty.place : Novelty.context;
  }

  add(node: Node, rng: Rng): Place {
    const depth = (this.byName.get(node.lastContext)?.depth ?? 0) + 1;
    const context: Context = this.byName.get(node.context) ?? {
      tries: 0,
      depth,
      runs: 0,
      places: [],
      byKey: new Map(),
      regions: new Map(),
    };
    if (context.places.length === 0) this.contexts.push(context);
    this.byName.set(node.context, context);
    const key = this.keyOf(node);
    const known = context.byKey.get(key);
    const { input, parent } = node.moment;
    if (node.body.airborne === 0)
      (this.pressed[this.guide.cellOf(node.body)] as number) |= input.buttons & ~(parent?.input.buttons ?? 0);
    if (known) {
      const { nodes } = known;
      if (this.isBetter(node, nodes[0] as Node)) nodes[0] = node;
      else if (this.isLate(node, nodes[0] as Node)) return known;
      else if (nodes.length < MOST_NODES) nodes.push(node);
      else if (rng.share() < 0.3) nodes[1 + Math.floor(rng.share() * (MOST_NODES - 1))] = node;
      return known;
    }
    const [cell, isAir] = [this.guide.cellOf(node.body), node.body.airborne > 0];
    const place: Place = {
      cell,
      isAir,
      isHurt: node.moment.state.hurt === true,
      nodes: [node],
      tries: 0,
      runs: 0,
      failures: [],
      region: wasteIn(context.regions, this.regionOf(cell)),
      wholeRegion: wasteIn(this.regions, this.regionOf(cell)),
      spot: wasteIn(this.spots, key),
      context,
    };
    context.byKey.set(key, place);
    context.places.push(place);
    this.places.push(place);
    this.seen[cell] = Math.max(this.seen[cell] as number, isAir ? 1 : 2);
    return place;
  }

  waste(place: Place, tries: number): void {
    for (const count of [place, place.region, place.wholeRegion, place.spot, place.context]) count.tries += tries;
  }

  /** Long ways round would make routes long, and without snapshots every trial from them dear. */
  private isLate({ moment }: Node, best: Node): boolean {
    return (
      moment.tick > LATE.share * best.moment.tick + LATE.seconds * this.guide.manoeuvres.predictor.handling.ticksASecond
    );
  }

  private isBetter(node: Node, best: Node): boolean {
    if (node.taken.length !== best.taken.length) return node.taken.length > best.taken.length;
    if (this.isLate(node, best)) return false;
    const [mine, theirs] = [node, best].map(({ moment, changedAt }) => moment.tick - changedAt) as [number, number];
    return mine < theirs * (1 - SOONER.share) - SOONER.seconds * this.guide.manoeuvres.predictor.handling.ticksASecond;
  }
}

/** The archive's places, lowest rank first. A rank may grow, and is worked out again when its place comes to the front. */
export class Ranking {
  private readonly queue = new FlatQueue<Place>();
  private known = 0;

  constructor(
    private readonly archive: Archive,
    private readonly admits: (place: Place) => boolean,
    private readonly rankOf: (place: Place) => number,
  ) {}

  first(): Place | undefined {
    const { queue, archive } = this;
    for (; this.known < archive.places.length; this.known++) {
      const place = archive.places[this.known] as Place;
      if (this.admits(place)) queue.push(place, this.rankOf(place));
    }
    for (let place = queue.peek(); place; place = queue.peek()) {
      const rank = this.rankOf(place);
      if (rank <= (queue.peekValue() as number)) return place;
      queue.pop();
      queue.push(place, rank);
    }
    return undefined;
  }
}
