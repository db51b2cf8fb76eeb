import { type Thing, thingsOf } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { findRoom } from '../../sim/life.js';
import { EXPLORING } from '../../tuning/map.js';
import { budgetOf } from '../effort.js';
import type { Foothold } from '../ground/foothold.js';
import { thrifty } from '../moves/thrifty.js';
import type { Graph, GraphRequest } from './graph.js';

function runPatiently(graph: Graph, request: GraphRequest): void {
  const { planning, level } = graph;
  const isRoped = planning.profile.grapple.enabled || level.things.some(({ grants }) => grants === 'grapple');
  const search = graph.search({ ...request, budget: budgetOf(planning, 'normal') });
  for (let seen = -1; seen < search.placesSeen; graph.run(search, isRoped ? EXPLORING.roped : EXPLORING.ticks))
    seen = search.placesSeen;
}

/** The foothold that the player first stands on, if the body fits at the start. */
function firstFoothold(graph: Graph): Foothold | undefined {
  const { level, lookup, planning } = graph;
  return findRoom(planning.world.player, level.start) && lookup.under(...level.start);
}

/** Searches from the start for a foothold that no known edges lead to. That adds the edges that rest cannot give. */
export function seek(graph: Graph, goal: Foothold): void {
  const [first, flow] = [firstFoothold(graph), graph.flow(graph.layers.first, goal, 'changing')];
  if (!first) return;
  graph.budget.waive((budget) => {
    if (graph.enclosures.areApart(first, goal, budget) || flow.confirm(first, budget) === 'yes') return;
    runPatiently(graph, { until: 'any', footholds: [goal] });
  });
}

/** Seeks the ground under each goal, and then all other ground, for as long as that keeps finding any. */
export function explore(graph: Graph): void {
  const { level, lookup, planning } = graph;
  const first = firstFoothold(graph);
  if (!first) return;
  for (const goal of thingsOf(level, 'goal')) {
    const [x, y, width, height] = boundsOf(level.things[goal] as Thing);
    const under = lookup.under(x + width / 2, y + height / 2);
    if (under) seek(graph, under);
  }
  const flow = graph.flow(graph.layers.first, first, 'outward');
  graph.budget.waive((budget) => {
    graph.rest.completeFlow(flow, budget);
    const isMissed = (one: Foothold) => flow.costs[one.id] === Infinity && !graph.reach.firstAt[one.id];
    const footholds = planning.footholds.lasting.filter(
      (one) => isMissed(one) && !graph.enclosures.areApart(first, one, budget),
    );
    if (footholds.length > 0)
      runPatiently(graph, { until: 'all', footholds, moves: thrifty(graph.moves), rawInputs: false });
  });
}
