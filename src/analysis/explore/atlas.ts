import { type Foothold, isBouncy, type Platform } from '../../planner/ground/foothold.js';
import type { PlanningContext } from '../../planner/planning-context.js';
import { type Context, covers } from '../../planner/search/context.js';
import type { Node } from '../../planner/search/node.js';

/** One platform, with one set of keys, abilities and switches. */
export interface Place {
  readonly platform: Platform;
  readonly context: Context;
  /** The first arrival. */
  readonly node: Node;
  readonly waysOut: Way[];
  readonly waysIn: Way[];
  /** Whether proved ways lead from here to a goal, or in a level with none, back to the start. */
  leadsHome: boolean;
  /** The way out that first showed it. */
  wayHome?: Way;
}

/** Proved inputs from one place to the next: those of the nodes after `start`, up to `end`. */
export interface Way {
  readonly from: Place;
  /** The index of a goal among the level's things, or a place. */
  readonly to: Place | number;
  readonly start: Node;
  readonly end: Node;
}

/** The foothold of a node, unless it is one that nobody stays on: a spring, or an enemy's back. */
export function footingOf({ foothold }: Node): Foothold | undefined {
  const collider = foothold?.platform.collider;
  return collider && !isBouncy(collider) && collider.thing.kind !== 'enemy' ? foothold : undefined;
}

/** The last node with a footing, up to and including this one. */
export function lastFooting(last: Node | undefined): Node | undefined {
  let node = last;
  while (node && !footingOf(node)) node = node.parent;
  return node;
}

/** Health is left out: it changes how far a run gets, not what kind of place it is in. */
export function isSameContext(one: Context, other: Context): boolean {
  return one === other || (one.gains === other.gains && one.signals === other.signals);
}

function isAsGood(one: Context, other: Context): boolean {
  return one === other || covers({ ...one, health: other.health }, other);
}

/** All that the searches of one level have proved. Every node in it has a chain of parents back to the start. */
export class Atlas {
  /** In the order of their finding. */
  readonly places: Place[] = [];
  /** The first node at each foothold, by its id. */
  readonly firstAt: (Node | undefined)[];
  /** The first node that touched each target. */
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
    return platform && this.placesOn(platform).find(({ context }) => isSameContext(context, node.context));
  }

  /** Whether a platform is known to lead home for a run that has this context, or a poorer one. */
  leadsHome(platform: Platform, context: Context): boolean {
    return this.placesOn(platform).some((place) => place.leadsHome && isAsGood(context, place.context));
  }

  /** Whether `add` would learn anything from a node. */
  isNews(node: Node): boolean {
    const foothold = footingOf(node);
    if (!foothold) return false;
    const to = this.placeOf(node);
    if (!to || !this.firstAt[foothold.id]) return true;
    const start = lastFooting(node.parent);
    const from = this.placeOf(start);
    return start !== undefined && from !== to && !from?.waysOut.some((way) => way.to === to);
  }

  /** Notes a node, and those before it as far back as they are news. */
  add(last: Node): void {
    const news: Node[] = [];
    for (let node = lastFooting(last); node && this.isNews(node); node = lastFooting(node.parent)) news.push(node);
    for (const node of news.reverse()) this.addOne(node);
  }

  /** Notes a node and all those before it, back to `since` or to the start. */
  addChain(last: Node, since?: Node): void {
    const chain: Node[] = [];
    for (let node: Node | undefined = last; node; node = node === since ? undefined : node.parent) chain.push(node);
    for (const node of chain.reverse()) if (footingOf(node)) this.addOne(node);
  }

  touch(thing: number, end: Node): void {
    if (!this.touches.has(thing)) this.touches.set(thing, end);
    if (end.parent) this.add(end.parent);
    const start = lastFooting(end.parent);
    const from = this.placeOf(start);
    if (start && from && this.planning.level.things[thing]?.kind === 'goal') this.link({ from, to: thing, start, end });
  }

  /** Marks a place, and all that are known to lead to it. */
  markHome(home: Place): void {
    const due = [home];
    for (let place = due.pop(); place; place = due.pop()) {
      if (place.leadsHome) continue;
      place.leadsHome = true;
      const { context } = place;
      for (const way of place.waysIn) {
        if (!way.from.leadsHome) way.from.wayHome ??= way;
        due.push(way.from);
      }
      for (const other of this.placesOn(place.platform)) if (isAsGood(other.context, context)) due.push(other);
    }
  }

  private addOne(end: Node): void {
    const { id, platform } = end.foothold as Foothold;
    this.firstAt[id] ??= end;
    let to = this.placeOf(end);
    if (!to) {
      const { context } = end;
      to = { platform, context, node: end, waysOut: [], waysIn: [], leadsHome: this.leadsHome(platform, context) };
      this.places.push(to);
      this.byPlatform[platform.id] = [...this.placesOn(platform), to];
    }
    const start = lastFooting(end.parent);
    const from = this.placeOf(start);
    if (start && from && from !== to) this.link({ from, to, start, end });
  }

  private link(way: Way): void {
    const { from, to } = way;
    if (from.waysOut.some((other) => other.to === to)) return;
    from.waysOut.push(way);
    if (typeof to !== 'number') to.waysIn.push(way);
    if (from.leadsHome || (typeof to !== 'number' && !to.leadsHome)) return;
    from.wayHome = way;
    this.markHome(from);
  }
}
