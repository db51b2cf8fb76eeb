import type { Observation } from '../game/observation.js';
import { playback } from '../game/pilot.js';
import { type Arrival, simulate } from '../game/simulate.js';
import { type Beat, type Play, played } from '../planner/retrace/beat.js';
import { type Hold, inputsAlong, isLanding, isSameInput } from '../planner/retrace/hold.js';
import { HUMAN, type Retraced, retrace } from '../planner/retrace/retrace.js';
import { steadySearch } from '../planner/retrace/steady-search.js';
import { cellOfFeet, confirmRoute, type Route, routeTo } from '../planner/route.js';
import { nodeAfter } from '../planner/search/node.js';
import { Search } from '../planner/search/search.js';
import type { Snapshot } from '../sim/world.js';
import { RETRACE_BUDGET, RETRACE_STYLES } from '../tuning/retrace.js';
import { type CheckContext, SCALES } from './check-context.js';
import type { CheckResult, HumanRoute } from './result.js';

/** A `glance` is a short search, for a report that was not asked for such a route. */
export type HumanSearch = 'glance' | 'whole';

function beatOf(moment: Snapshot, state: Observation, fate: Beat<Snapshot>['fate']): Beat<Snapshot> {
  const { tick, x, y, level, abilities } = state;
  const key = `${level.signals} ${level.unlocked.length} ${abilities} ${state.key}`;
  const isFooted = state.supported || state.climbing;
  const clings = !isFooted && (state.rope !== null || (state.wall !== 0 && state.vy <= 0));
  return { moment, tick, x, y, stands: isFooted || clings, clings, key, fate };
}

/** Plays inputs as far as a thing, with no more harm than a known route takes. */
function playerOf(checking: CheckContext, route: Route, thing: number) {
  const { world } = checking.planning;
  return ({ from, inputs }: Play<Snapshot>): Beat<Snapshot>[] => {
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
}

/** Moves whose inputs cannot be copied from a known route, as they depend on the moment and the very place. */
const INTRICATE = ['grapple', 'ride', 'wallJump'];

function sought(checking: CheckContext, route: Route, thing: number, use: HumanSearch): Retraced<Snapshot> {
  const { planning, graph } = checking;
  const play = playerOf(checking, route, thing);
  const start = beatOf(graph.start.saved, graph.start.state, 'playing');
  const perTick = use === 'whole' ? RETRACE_BUDGET.whole * SCALES[checking.effort] : RETRACE_BUDGET.glance;
  const budget = perTick * Math.max(RETRACE_BUDGET.least, route.ticks);
  const { inputs } = route;
  const steadily = (): Retraced<Snapshot> => {
    const search = new Search(planning, { from: graph.start, until: 'any', things: [thing], moves: graph.moves });
    if (route.hurt) search.allowDamage();
    const until = checking.spent + (use === 'whole' ? RETRACE_BUDGET.steadyShare : 1) * budget;
    const spend = (ticks: number): boolean => {
      checking.spent += ticks;
      return checking.spent < until;
    };
    return steadySearch({ game: planning.world, search, start, inputs, play, spend });
  };
  const isIntricate = route.steps.some(({ moves }) => moves.some((move) => INTRICATE.includes(move)));
  const { keepsTime } = planning;
  // Where retracing is unlikely to serve, it gets one style only.
  const ticks = isIntricate ? RETRACE_STYLES.share * budget : budget;
  const along = () =>
    played(retrace({ start, inputs, keepsTime, budget: ticks, isBrief: isIntricate || use === 'glance' }), play);
  const [first, second] = isIntricate ? [steadily, along] : [along, steadily];
  const found = first();
  if ('holds' in found || use === 'glance') return found;
  const other = second();
  return 'holds' in other ? other : found;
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
  const found = sought(checking, route, thing, use);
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
