import type { Observation } from '../../game/observation.js';
import { isTargetKind } from '../../level/level.js';
import type { Context } from '../context.js';
import type { Foothold, Platform } from '../ground/foothold.js';
import type { PlanningContext } from '../planning-context.js';
import { footingOf, type Node } from '../search/node.js';
import type { Edge } from './edge.js';
/** One platform in one setting of keys, abilities and switches. */
export interface Place {
  readonly platform: Platform;
  readonly context: Context;
  /** The first arrival. */
  readonly node: Node;
  /** One to each place that it is known to lead to. */
  readonly exits: Link[];
}

/** An edge of a run from the level's start that leaves its place: for another, or to touch the goal of that index. */
export interface Link extends Edge {
  readonly origin: Place;
  readonly destination: Place | number;
  readonly start: Node;
  readonly end: Node;
}

/** Whether one run is better evidence than another: no death beats a death, and then no hit beats a hit. */
function isBetter(one: Observation, other: Observation): boolean {
  return one.deaths !== other.deaths ? one.deaths < other.deaths : one.hits === 0 && other.hits > 0;
}

/** An index of a graph's runs from the level's start: what they have reached, and its edges from place to place. */
export class Reach {
  /** These two are in the order of their finding. */
  readonly places: Place[] = [];
  readonly links: Link[] = [];
  /** The first node at each foothold, by its id. */
  readonly firstAt: (Node | undefined)[];
  /** For each target, a run that ends as it first touches that. */
  readonly touches = new Map<number, Node>();
  private readonly byPlatform: (Place[] | undefined)[];

  constructor(private readonly planning: PlanningContext) {
    this.firstAt = new Array(planning.footholds.all.length).fill(undefined);
    this.byPlatform = new Array(planning.footholds.platforms.length).fill(undefined);
  }

  placesOn(platform: Platform): readonly Place[] {
    return this.byPlatform[platform.id] ?? [];
  }

  placeOf(node: Node | undefined): Place | undefined {
    const platform = node && footingOf(node)?.platform;
    return platform && this.placesOn(platform).find(({ context }) => context.setting === node.context.setting);
  }

  /** Whether a touch would be the best evidence yet for a target. Runs only get worse, so it is then its run's first. */
  wants(thing: number, state: Observation): boolean {
    const known = this.touches.get(thing);
    const kind = this.planning.level.things[thing]?.kind;
    return known ? isBetter(state, known.state) : kind !== undefined && isTargetKind(kind);
  }

  /** Whether no link is known yet between the places of two nodes. */
  lacksLink(start: Node, destination: Place | number | undefined): boolean {
    const origin = this.placeOf(start);
    return !origin || (origin !== destination && !origin.exits.some((link) => link.destination === destination));
  }

  addNode(node: Node): Place {
    const { id, platform } = node.foothold as Foothold;
    this.firstAt[id] ??= node;
    const known = this.placeOf(node);
    if (known) return known;
    const place = { platform, context: node.context, node, exits: [] };
    this.places.push(place);
    this.byPlatform[platform.id] = [...this.placesOn(platform), place];
    return place;
  }

  addLink(edge: Edge, destination: Place | number): void {
    const origin = this.placeOf(edge.start) as Place;
    const link = Object.assign(edge, { origin, destination }) as Link;
    origin.exits.push(link);
    this.links.push(link);
  }
}
