import type { Bound } from '../../bound/bound.js';
import { hasAllOf } from '../../planner/context.js';
import type { Platform } from '../../planner/ground/foothold.js';
import type { Link, Place } from '../../planner/map/reach.js';
import { amendMoves, doubted } from '../../planner/moves/amend.js';
import { footingOf, type Node } from '../../planner/search/node.js';
import type { SearchStatus } from '../../planner/search/search.js';
import type { Snapshot } from '../../sim/world.js';
import { WAY_HOME } from '../../tuning/analysis.js';
import { type CheckContext, mayHold } from '../check-context.js';

/** `stuck`: the search ran out of new places. `open`: it was still finding them when its budget ended. */
export type Prospect = 'home' | 'stuck' | 'open';

/** Looks for ways home: to a goal, or in a level with none, back to the start. */
export class GoalReachability {
  private readonly start: Platform | undefined;

  /** The places that are known to lead home, each with the link that first showed it, if one did. */
  private readonly homeward = new Map<Place, Link | undefined>();
  private readonly waysIn = new Map<Place, Link[]>();
  private readonly seen = { places: 0, links: 0 };

  constructor(private readonly checking: CheckContext) {
    const first = checking.goals.length === 0 ? checking.reach.places[0] : undefined;
    if (first) this.markHome(first);
    this.start = first?.platform;
  }

  /** Whether a platform is known to lead home for a run that has this context, or a poorer one. */
  leadsHome({ platform, context }: Pick<Place, 'platform' | 'context'>): boolean {
    this.catchUp();
    return this.checking.reach
      .placesOn(platform)
      .some((place) => this.homeward.has(place) && hasAllOf(context, place.context));
  }

  isHome(node: Node): boolean {
    const platform = footingOf(node)?.platform;
    return platform !== undefined && this.leadsHome({ platform, context: node.context });
  }

  isWayHome(link: Link): boolean {
    return this.homeward.get(link.origin) === link;
  }

  /** The links from a place to a goal, if the graph has them all. */
  wayHome(from: Place): Link[] | undefined {
    const links: Link[] = [];
    for (let link = this.homeward.get(from); link; link = this.homeward.get(link.destination as Place)) {
      links.push(link);
      if (typeof link.destination === 'number') return links;
    }
    return undefined;
  }

  /** Marks a place, and all that are known to lead to it. */
  markHome(home: Place, by?: Link): void {
    const due: [Place, Link | undefined][] = [[home, by]];
    for (const [place, link] of due) {
      if (this.homeward.has(place)) continue;
      this.homeward.set(place, link);
      for (const way of this.waysIn.get(place) ?? []) due.push([way.origin, way]);
      for (const other of this.checking.reach.placesOn(place.platform))
        if (hasAllOf(other.context, place.context)) due.push([other, undefined]);
    }
  }

  /** Takes in what the searches have added to the graph. */
  private catchUp(): void {
    const { seen, homeward, waysIn } = this;
    const { places, links } = this.checking.reach;
    if (seen.places === places.length && seen.links === links.length) return;
    const [newPlaces, newLinks] = [places.slice(seen.places), links.slice(seen.links)];
    [seen.places, seen.links] = [places.length, links.length];
    for (const link of newLinks) {
      const { origin, destination } = link;
      if (typeof destination === 'number' || homeward.has(destination)) this.markHome(origin, link);
      else waysIn.set(destination, [...(waysIn.get(destination) ?? []), link]);
    }
    for (const place of newPlaces) if (this.leadsHome(place)) this.markHome(place);
  }

  /** The bound from a state, if it proves that there is no way home: in this life, or with `respawns` in any. */
  proofOfLoss(from: Snapshot, respawns = false): Bound | undefined {
    const { checking, start } = this;
    const bound = checking.boundFrom(from, checking.goals, respawns);
    const mayReturn = start?.footholds.some((foothold) => mayHold(bound, foothold));
    return mayReturn || checking.goals.some((goal) => bound.mayTouch(goal)) ? undefined : bound;
  }

  /** A short look around from a node with a footing. It settles nearly every place. */
  glance(from: Node): void {
    const { checking } = this;
    const { graph, goals } = checking;
    const moves = amendMoves((action, { foothold }) => {
      const to = action.to?.platform;
      const isHomeward = to
        ? to === foothold?.platform || this.leadsHome({ platform: to, context: from.context })
        : action.thing !== undefined;
      return isHomeward ? action : doubted(action, WAY_HOME.astray);
    }, checking.thriftyMoves);
    const search = graph.search({ until: 'all', things: [...goals, -1], from, moves, rawInputs: false });
    while (!this.isHome(from) && search.spent < checking.allowance(WAY_HOME.glance.ticks))
      if (graph.run(search, WAY_HOME.glance.slice) !== 'paused') return;
  }

  /** A search with all the planner's means for a goal, or for any foothold that is known to lead home. */
  search(from: Node): Prospect {
    const { checking } = this;
    const { graph, goals, planning } = checking;
    const homes = planning.footholds.platforms.filter((platform) =>
      this.leadsHome({ platform, context: from.context }),
    );
    const footholds = homes.flatMap((platform) => platform.footholds);
    const search = graph.search({ until: 'any', things: goals, footholds, from });
    let [status, seen]: [SearchStatus, number] = ['paused', 0];
    for (let round = 1; round <= WAY_HOME.search.rounds && status !== 'met' && !this.isHome(from); round++) {
      seen = search.placesSeen;
      if (round === 2) search.allowDamage();
      status = graph.run(search, checking.allowance(WAY_HOME.search.ticks));
    }
    if (status === 'met' || this.isHome(from)) return 'home';
    return status === 'exhausted' || search.placesSeen === seen ? 'stuck' : 'open';
  }
}
