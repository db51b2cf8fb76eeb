import type { Observation } from '../game/observation.js';
import { playback } from '../game/pilot.js';
import { type Arrival, simulate } from '../game/simulate.js';
import type { Beat, Play } from '../planner/retrace/beat.js';
import { type Hold, inputsAlong, isLanding, isSameInput } from '../planner/retrace/hold.js';
import { HUMAN, type Retraced, retrace } from '../planner/retrace/retrace.js';
import { cellOfFeet, confirmRoute, type Route, routeTo } from '../planner/route.js';
import { nodeAfter } from '../planner/search/node.js';
import type { Snapshot } from '../sim/world.js';
import { RETRACE_BUDGET } from '../tuning/retrace.js';
import { type CheckContext, SCALES } from './check-context.js';
import type { CheckResult, HumanRoute } from './result.js';

/** A `glance` is a short search, for a report that was not asked for such a route. */
export type HumanSearch = 'glance' | 'whole';

function beatOf(moment: Snapshot, state: Observation, fate: Beat<Snapshot>['fate']): Beat<Snapshot> {
  const { tick, x, y, level, abilities } = state;
  const key = `${level.signals} ${level.unlocked.length} ${abilities} ${state.key}`;
  return { moment, tick, x, y, stands: state.supported || state.climbing, key, fate };
}

function retraced(checking: CheckContext, route: Route, thing: number, use: HumanSearch): Retraced<Snapshot> {
  const { world, keepsTime } = checking.planning;
  const play = ({ from, inputs }: Play<Snapshot>): Beat<Snapshot>[] => {
    const beats: Beat<Snapshot>[] = [];
    let fate: Beat<Snapshot>['fate'] = 'playing';
    const watch = ({ touched }: Observation) => {
      if (touched.includes(thing)) fate = 'there';
      return fate === 'there' ? 'done' : 'running';
    };
    world.restore(from.moment);
    for (const input of inputs) {
      const { end, ticks } = simulate(world, { pilot: playback([input]), mayHurt: route.hurt, watch });
      const last = beats.at(-1) ?? from;
      checking.spent += ticks;
      if (typeof end === 'string') return [...beats, { ...last, tick: last.tick + ticks, fate: 'lost' }];
      beats.push(beatOf(end.saved, end.state, fate));
      if (fate !== 'playing') break;
    }
    return beats;
  };
  const { saved, state } = checking.graph.start;
  const perTick = use === 'whole' ? RETRACE_BUDGET.whole * SCALES[checking.effort] : RETRACE_BUDGET.glance;
  const budget = perTick * Math.max(RETRACE_BUDGET.least, route.ticks);
  const work = retrace({
    start: beatOf(saved, state, 'playing'),
    inputs: route.inputs,
    keepsTime,
    budget,
    share: use === 'whole' ? undefined : budget,
  });
  let turn = work.next([]);
  while (!turn.done) turn = work.next(play(turn.value));
  return turn.value;
}

/** A step ends at each landing, and wherever the buttons change on the ground. */
function provedRoute({ planning, graph }: CheckContext, holds: readonly Hold<Snapshot>[], thing: number): Route {
  let [node, since] = [graph.start, 0];
  for (const [at, hold] of holds.entries()) {
    const next = holds[at + 1];
    if (at === 0 || !(isLanding(hold) || (hold.beat.stands && next && !(next.beat.stands && isSameInput(hold, next)))))
      continue;
    const pilot = playback(inputsAlong(holds.slice(since, at + 1)));
    const { end } = simulate(planning.world, { from: node.saved, pilot, mayHurt: true, limit: Infinity });
    [node, since] = [nodeAfter(planning, node, end as Arrival<Snapshot>), at];
  }
  const route = routeTo(planning, node);
  confirmRoute(planning, route, thing);
  return route;
}

/** A route that a person could play, along one that is known. */
export function humanRoute(checking: CheckContext, route: Route, thing: number, use: HumanSearch): HumanRoute {
  const found = retraced(checking, route, thing, use);
  if ('holds' in found)
    return { found: true, route: provedRoute(checking, found.holds, thing), window: found.holds.at(-1)?.window ?? 0 };
  const { planning } = checking;
  return { found: false, from: cellOfFeet(planning, found.from), to: cellOfFeet(planning, found.to) };
}

/** The result of a search for the goal alone, with a person's route in place of the fastest, or a finding that has the hard spot. */
export function preferring(result: CheckResult, human: HumanRoute): CheckResult {
  if (human.found) {
    const { route, inGame } = human;
    const targets = result.targets.map((target) =>
      target.verdict === 'reachable' ? { ...target, route, inGame } : target,
    );
    return { ...result, targets, human };
  }
  const [from, to] = [human.from, human.to].map((cell) => `[${cell.join(', ')}]`);
  const message = `No route was found with every input held for ${HUMAN.input} ticks and every window ${HUMAN.window} ticks wide. The hard spot is from ${from} to ${to}.`;
  return {
    ...result,
    human,
    findings: [{ kind: 'no-human-route', severity: 'error', cells: [human.from, human.to], message }],
  };
}
