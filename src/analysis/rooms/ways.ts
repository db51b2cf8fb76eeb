import { type Bound, computeBound } from '../../bound/bound.js';
import { type Level, type Point, thingsOf } from '../../level/level.js';
import { withKey, withSignals } from '../../level/level-state.js';
import type { Graph } from '../../planner/map/graph.js';
import { PlanMap } from '../../planner/map/plan-map.js';
import { type Route, routeTo } from '../../planner/route.js';
import type { Node } from '../../planner/search/node.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { arrivedAt, withChanges } from '../../sim/forge.js';
import { hasAbility } from '../../sim/profile/profile.js';
import type { Snapshot } from '../../sim/world.js';
import { ROOM_WAY } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';
import type { Need, Way } from '../result.js';
import { clearOfScripted } from '../scripted.js';

/** What came of one try at some exits, each by its index. */
interface Attempt {
  readonly routes: ReadonlyMap<number, Route>;
  readonly ruledOut: ReadonlySet<number>;
}

/** The abilities that a game gives out, and that the player does not begin with. */
export function abilitiesGiven({ level, profile }: CheckContext) {
  const given = new Set(level.things.flatMap(({ grants }) => grants ?? []));
  return [...given].filter((ability) => !hasAbility(profile, ability) && !profile.without.includes(ability));
}

/** What a player may bring into a room that makes a difference there. */
function needsIn(checking: CheckContext, room: Level): Need[] {
  const sent = (level: Level, signal: string) => level.things.filter(({ signals }) => signals?.includes(signal)).length;
  const locks = new Set(thingsOf(room, 'door').map((door) => room.things[door]?.lock ?? ''));
  const signals = [...new Set(room.things.flatMap(({ toggledBy = [] }) => toggledBy))];
  return [
    ...signals.filter((signal) => sent(checking.level, signal) > sent(room, signal)).map((signal) => ({ signal })),
    ...abilitiesGiven(checking).map((ability) => ({ ability })),
    ...[...locks].map((key) => ({ key })),
  ];
}

/** Finds the ways through one room, whose level has its exits as its first things. */
export class WayFinder {
  private readonly graph: Graph;
  private readonly needs: readonly Need[];

  constructor(
    private readonly checking: CheckContext,
    private readonly room: Level,
  ) {
    this.graph = new PlanMap(clearOfScripted(room), checking.profile, { moves: checking.moves }).graph;
    this.needs = needsIn(checking, room);
  }

  /** A way to each exit, from rest at an entrance. There are none if the body does not fit there. */
  from(feet: Point): Way[] | undefined {
    const { needs } = this;
    const start = arrivedAt(this.graph.planning.world, feet);
    if (!start) return undefined;
    const exits = thingsOf(this.room, 'goal');
    const plain = this.attempt(start, [], exits);
    const missed = exits.filter((exit) => !plain.routes.has(exit));
    const tried = new Map([['[]', plain]]);
    const attempt = (held: readonly Need[]) => {
      const key = JSON.stringify(held);
      return tried.get(key) ?? (tried.set(key, this.attempt(start, held, missed)).get(key) as Attempt);
    };
    return exits.map((exit): Way => {
      const direct = plain.routes.get(exit);
      let [held, route, proved] = [needs, direct ?? attempt(needs).routes.get(exit), true];
      if (direct) return { verdict: 'reachable', route: direct, needs: [], proved };
      // More keys and abilities never shut a way, but a signal may.
      if (!route) {
        const isShut = attempt(needs).ruledOut.has(exit) && !needs.some((need) => 'signal' in need);
        return { verdict: isShut ? 'unreachable' : 'unknown' };
      }
      for (const need of needs) {
        const fewer = held.filter((other) => other !== need);
        const { routes, ruledOut } = attempt(fewer);
        if (routes.has(exit)) [held, route] = [fewer, routes.get(exit) as Route];
        else proved &&= ruledOut.has(exit);
      }
      return { verdict: 'reachable', route, needs: held, proved };
    });
  }

  private attempt(start: Snapshot, held: readonly Need[], exits: readonly number[]): Attempt {
    const { graph, checking, room } = this;
    const from = held.reduce((moment, need) => {
      if ('ability' in need) return withChanges(moment, {}, Can[need.ability]);
      return withChanges(
        moment,
        'key' in need ? withKey(moment.level, need.key) : withSignals(moment.level, room, [need.signal], 0),
      );
    }, start);
    const [node, before] = [graph.nodeAt(from), graph.budget.spent];
    const routes = new Map<number, Route>();
    const ruledOut = new Set<number>();
    let bound: Bound | undefined;
    for (const exit of exits) {
      const search = graph.search({
        until: 'any',
        things: [exit],
        from: node,
        budget: checking.allowance(ROOM_WAY.ticks),
      });
      // Most ways are found at once, and then the bound is never computed.
      if (!bound && graph.run(search, ROOM_WAY.glance) !== 'met')
        bound = computeBound(room, checking.profile, { from });
      if (!search.found && !bound?.mayTouch(exit)) ruledOut.add(exit);
      else if (search.found || graph.run(search) === 'met')
        routes.set(exit, routeTo(graph.planning, search.found as Node));
    }
    checking.spent += graph.budget.spent - before;
    return { routes, ruledOut };
  }
}
