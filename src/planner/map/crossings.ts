import type { HeldInput } from '../../game/input.js';
import { playback } from '../../game/pilot.js';
import { simulate } from '../../game/simulate.js';
import { finish } from '../../game/steps.js';
import { CROSSING, SURCHARGE } from '../../tuning/map.js';
import type { Foothold } from '../ground/foothold.js';
import { inputsTo } from '../search/node.js';
import type { Script } from './baked/format.js';
import { scriptPilot } from './baked/script-pilot.js';
import { type Edge, isStill, moveOf } from './edge.js';
import type { Graph } from './graph.js';
import { isFromRest } from './rest-edges.js';

/** A rope, a ride, a spring or a wall jump, proved from rest, for a bot that cannot search. */
export interface Crossing {
  readonly from: Foothold;
  readonly to: Foothold;
  readonly move: string;
  readonly grade: 'tight' | 'fragile';
  readonly cost: number;
  readonly script: Script;
}

export function standAt({ scratch, planning }: Graph, { x, y, platform }: Foothold, tick = 0, aside = 0): void {
  const isLadder = platform.kind === 'ladder';
  scratch.place({
    tick,
    x: x + aside,
    y: y + planning.compiled.halfHeight + 0.02,
    climbing: isLadder,
    drop: isLadder ? undefined : 0.3,
  });
}

/** Some inputs from rest at a foothold, with where they take the body. What waits at their start becomes a phase. */
export function scriptOf(graph: Graph, from: Foothold, held: readonly HeldInput[], period = 0): Script {
  const { scratch } = graph;
  const xs: number[] = [];
  const phase = period > 0 && held[0]?.buttons === 0 ? held[0].ticks : 0;
  const inputs = held.slice(phase > 0 ? 1 : 0);
  standAt(graph, from, phase);
  xs.push(scratch.observe().x);
  const watch = ({ x }: { x: number }) => void xs.push(Math.round(x * 100) / 100);
  simulate(scratch, { pilot: playback(inputs), watch });
  return {
    inputs: inputs.map(({ buttons, aim, ticks }) => [buttons, aim, ticks]),
    // On a rope, left and right pump and do not steer.
    xs: inputs.some(({ aim }) => aim !== 0) ? [] : xs,
    ...(period > 0 && { timing: [phase % period, period] }),
  };
}

/** Plays a script as a bot would: in two rounds of its period, and from a little to each side. */
function tryOut(graph: Graph, from: Foothold, to: Foothold, move: string, script: Script): Crossing | undefined {
  const { planning, scratch, rules } = graph;
  const [phase, period] = script.timing ?? [0, 0];
  const works = (round: number, aside: number): boolean => {
    standAt(graph, from, Math.round(phase + round * period), aside);
    const { end, ticks } = simulate(scratch, { pilot: scriptPilot(planning, from, script) });
    graph.budget.spent += ticks;
    return typeof end !== 'string' && planning.footholds.locate(end.state)?.platform === to.platform;
  };
  if (!works(0, 0) || (period > 0 && !works(1, 0))) return undefined;
  const grade = works(2, -CROSSING.aside) && works(3, CROSSING.aside) ? 'tight' : 'fragile';
  const ticks = script.inputs.reduce((sum, input) => sum + input[2], period / 2);
  return { from, to, move, grade, cost: ticks * (rules.weights[move] ?? 1) + SURCHARGE[grade], script };
}

/** Those of an earlier version of the level that still work. */
export function keepCrossings(graph: Graph, crossings: readonly Crossing[]): Crossing[] {
  return crossings.flatMap(({ from, to, move, script }) => {
    const [start, end] = [graph.lookup.at(from), graph.lookup.at(to)];
    return (start && end && tryOut(graph, start, end, move, script)) ?? [];
  });
}

/** The ticks that a script may have to keep to: none, those of each thing that moves nearby, and those of several. */
function periodsNear({ planning }: Graph, from: Foothold, to: Foothold): number[] {
  const { geometry, arcs, profile } = planning;
  const { across, up } = arcs.range;
  const near = geometry.search(
    Math.min(from.x, to.x) - across,
    Math.min(from.y, to.y) - up,
    Math.max(from.x, to.x) + across,
    Math.max(from.y, to.y) + 3 * up,
  );
  const periods = [...new Set(near.flatMap((piece) => geometry.travelOf(piece)?.period || []))];
  const multiples = periods.flatMap((period) => [1, 2, 3, 4, 5, 6].map((times) => (times * period) / profile.tick));
  return periods.length === 0 ? [0] : multiples.sort((a, b) => a - b);
}

/** Searches from rest, from farther and farther back, until it has a way that does not need the very spot. */
function cross(graph: Graph, start: Foothold, to: Foothold, move: string, budget: number): Crossing | undefined {
  const { footholds } = start.platform;
  let best: Crossing | undefined;
  for (const back of CROSSING.runUps) {
    const from = footholds[start.index + back * (to.x < start.x ? 1 : -1)];
    if (!from) continue;
    standAt(graph, from);
    const request = { until: 'any', footholds: [to], interacts: false, budget } as const;
    const { found } = finish(graph.searchInSlices(graph.scratch.save(), request));
    if (!found) break;
    let crossing: Crossing | undefined;
    for (const period of periodsNear(graph, from, to))
      crossing ??= tryOut(graph, from, to, move, scriptOf(graph, from, inputsTo(found), period));
    if (crossing?.grade === 'tight') return crossing;
    best ??= crossing;
  }
  return best;
}

/** Each stretch of a searched route from still ground to the next, by the most notable move on it. */
function* stretchesOf({ layers: { first } }: Graph): Generator<[from: Foothold, to: Foothold, move: string]> {
  const searched = ({ id }: Foothold): Edge[] =>
    first.outgoing[id]?.filter((edge) => !isFromRest(edge) && edge.toLayer === first) ?? [];
  for (const from of first.outgoing.flatMap((edges) => edges?.[0]?.from ?? []).filter(isStill)) {
    const seen = new Set(searched(from));
    for (const edge of seen) {
      if (!isStill(edge.to)) for (const next of searched(edge.to)) seen.add(next);
      else if (edge.to.platform !== from.platform) yield [from, edge.to, edge.from === from ? moveOf(edge) : 'ride'];
    }
  }
}

/** Adds crossings wherever a built graph's searches have joined what its edges from rest do not, and tries each way back. */
export function findCrossings(graph: Graph, known: readonly Crossing[] = []): Crossing[] {
  const crossings = [...known];
  const { outgoing } = graph.layers.first;
  const isJoined = (from: Foothold, to: Foothold): boolean => {
    const reached = new Set([from]);
    for (const here of reached) {
      for (const edge of outgoing[here.id] ?? [])
        if (edge.grade === 'sure' || edge.grade === 'tight' || edge.grade === 'fragile') reached.add(edge.to);
      for (const crossing of crossings) if (crossing.from === here) reached.add(crossing.to);
      if (reached.has(to)) return true;
    }
    return false;
  };
  const tried = new Set<string>();
  const attempt = (from: Foothold, to: Foothold, move: string, budget: number): void => {
    const name = `${from.platform.id} ${to.platform.id}`;
    if (tried.has(name)) return;
    tried.add(name);
    const crossing = !isJoined(from, to) && cross(graph, from, to, move, budget);
    if (crossing) crossings.push(crossing);
  };
  for (const [from, to, move] of [...stretchesOf(graph)]) attempt(from, to, move, CROSSING.ticks);
  for (const { from, to, move } of crossings.slice(known.length)) attempt(to, from, move, CROSSING.ticksBack);
  return crossings;
}
