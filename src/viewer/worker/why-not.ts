import { checkRoute } from '../../analysis/check-route.js';
import type { Answer } from '../../analysis/result.js';
import type { Observation } from '../../game/observation.js';
import { simulate } from '../../game/simulate.js';
import { InputError } from '../../level/input-error.js';
import type { Box, Cell, Level, Point, Thing } from '../../level/level.js';
import { boundsOf, cellAt, cellOfThing } from '../../level/places.js';
import { budgetOf, type Effort } from '../../planner/effort.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import type { Graph } from '../../planner/map/graph.js';
import { PlanMap } from '../../planner/map/plan-map.js';
import type { PlanAction } from '../../planner/plan-action.js';
import { PlanningContext } from '../../planner/planning-context.js';
import { routeTo } from '../../planner/route.js';
import type { Node } from '../../planner/search/node.js';
import type { Profile } from '../../sim/profile/profile.js';
import { type Jump, JumpFan } from './jump-fan.js';
import { footholdAt, objectiveOf, placeAt } from './places.js';

export interface Question {
  readonly level: Level;
  readonly profile: Profile;
  readonly effort: Effort;
  readonly from: Point;
  readonly to: Point;
}

/** A move that was played in the physics and did not get there. `trace` is the body's centre. */
export interface Tried {
  readonly move: string;
  readonly from: Cell;
  readonly trace: readonly Point[];
  readonly why: string;
}

export interface WhyNot {
  /** The middle of the feet at the first place. */
  readonly start: Point;
  readonly from: Cell;
  readonly to: Cell;
  readonly answer: Answer;
  /** The nearest misses first. Empty if there is a route. */
  readonly tried: readonly Tried[];
  /** How many moves were played in all. */
  readonly played: number;
}

/** `worse` is how many tiles more than the best a move may miss by, and still be worth showing. */
const MOST = { shown: 6, worse: 3, retraced: 300, takeOffs: 2 };

/** A move of no more ticks than this shows nothing. */
const SHORTEST = 2;

const lengthOf = ([across, up]: Point) => Math.hypot(across, up);

/** How far a body with its centre at a point is from touching a box, across and up. */
function gapTo([x, y, width, height]: Box, { body }: Profile, [atX, atY]: Point): Point {
  const across = Math.max(0, x - atX - body.width / 2, atX - body.width / 2 - x - width);
  return [across, Math.max(0, y - atY - body.height / 2) - Math.max(0, atY - body.height / 2 - y - height)];
}

function whyOf(
  { level, profile, tiles }: PlanningContext,
  { trace, outcome }: Jump,
  goal: Box,
): { why: string; miss: number } {
  const gaps = trace.map((point) => gapTo(goal, profile, point));
  const [across, up] = gaps.reduce((best, gap) => (lengthOf(gap) < lengthOf(best) ? gap : best));
  const [x, y] = trace.at(-1) as Point;
  const { width, height } = profile.body;
  const isSolid = (atX: number, atY: number) => tiles.any('solid', ...cellAt(level.grid, atX, atY));
  const heading = Math.sign(goal[0] + goal[2] / 2 - (trace[0] as Point)[0]);
  const hitCeiling = trace.some(([atX, atY]) => isSolid(atX, atY + height / 2 + 0.05));
  const hitWall = trace.some(([atX, atY]) =>
    [0, 0.45].some((down) => isSolid(atX + heading * (width / 2 + 0.05), atY - down * height)),
  );
  const cell = `[${cellAt(level.grid, x, y - height / 2 + 0.05).join(', ')}]`;
  const ending = { landed: `ends at ${cell}`, hurt: `is hurt at ${cell}`, fell: 'falls out of the level' }[outcome];
  const events = [hitCeiling && 'hits the ceiling', hitWall && 'meets a wall', ending].filter(Boolean).join(' and ');
  const gap = [
    across >= 0.05 && `${across.toFixed(1)} short`,
    Math.abs(up) >= 0.05 && `${Math.abs(up).toFixed(1)} too ${up > 0 ? 'low' : 'high'}`,
  ];
  const nearest = gap.some(Boolean)
    ? `At its nearest it is ${gap.filter(Boolean).join(' and ')}.`
    : 'It comes within a hair.';
  return { why: `It ${events}. ${nearest}`, miss: Math.round(10 * Math.hypot(across, up)) / 10 };
}

/** Plays an action that the search played once more, to see where it went. */
function retrace(planning: PlanningContext, from: Node, action: PlanAction): Jump {
  const trace: Point[] = [[from.state.x, from.state.y]];
  const watch = ({ x, y, deaths }: Observation): undefined => {
    if (deaths === 0) trace.push([x, y]);
  };
  const { end } = simulate(planning.world, { from: from.saved, pilot: action.start(), watch });
  const isHurt = planning.world.observe().hits > from.state.hits;
  return { name: action.move, trace, outcome: isHurt ? 'hurt' : end === 'died' ? 'fell' : 'landed' };
}

/** The search's own failures, and since it never plays what plainly falls short, plain jumps from the nearest places. */
function triedMoves(graph: Graph, thing: number, goal: Box): Pick<WhyNot, 'tried' | 'played'> {
  const { planning } = graph;
  const { level, profile, footholds } = planning;
  const distance = (x: number, y: number) => Math.hypot(...gapTo(goal, profile, [x, y]));
  const failures: [Node, PlanAction][] = [];
  let played = 0;
  const onTrial = (from: Node, action: PlanAction, outcome: unknown) => {
    played++;
    if (typeof outcome === 'string') failures.push([from, action]);
  };
  const search = graph.search({ ...objectiveOf(thing), rawInputs: false, onTrial });
  graph.run(search, budgetOf(planning, 'quick'));

  const reached = footholds.lasting.filter(
    (foothold) => search.nodeAt(foothold) && foothold.platform.kind !== 'ladder',
  );
  reached.sort((a, b) => distance(a.x, a.y) - distance(b.x, b.y));
  const takeOffs = reached
    .slice(0, 100)
    .filter((foothold, at) => reached.findIndex(({ platform }) => platform === foothold.platform) === at);
  const fan = new JumpFan(level, profile);
  const jumpsFrom = ({ x, y, minX, maxX }: Foothold) => {
    const direction = goal[0] + goal[2] / 2 < x ? -1 : 1;
    const fromEdge = fan.from([direction > 0 ? maxX - 0.05 : minX + 0.05, y], [direction]);
    // Beside spikes, the very edge may hurt before the jump has begun.
    const jumps = fromEdge.some(({ trace }) => trace.length <= SHORTEST) ? fan.from([x, y], [direction]) : fromEdge;
    return jumps.map((jump) => ({ jump, from: cellAt(level.grid, x, y + 0.05) }));
  };
  const plain = takeOffs.slice(0, MOST.takeOffs).flatMap(jumpsFrom);
  const searched = failures
    .sort(([, a], [, b]) => distance(a.x, a.y) - distance(b.x, b.y))
    .slice(0, MOST.retraced)
    .map(([from, action]) => ({
      jump: retrace(planning, from, action),
      from: from.foothold?.cell ?? cellAt(level.grid, from.state.x, from.state.y),
    }));

  const judged = [...plain, ...searched]
    .filter(({ jump }) => jump.trace.length > SHORTEST)
    .map(({ jump, from }) => ({ move: jump.name, from, trace: jump.trace, ...whyOf(planning, jump, goal) }))
    .sort((a, b) => a.miss - b.miss);
  const distinct = judged.filter((one, at) => judged.findIndex(({ why }) => why === one.why) === at);
  return {
    tried: distinct.filter(({ miss }) => miss <= (distinct[0]?.miss ?? 0) + MOST.worse).slice(0, MOST.shown),
    played: played + plain.length,
  };
}

/** To touch the place of a foothold is not yet to stand on it. Footholds are numbered alike wherever the start is. */
function standAt(graph: Graph, { id }: Foothold, effort: Effort): Answer {
  const { planning } = graph;
  const found = graph.findPath({
    ...objectiveOf(planning.footholds.all[id] as Foothold),
    budget: budgetOf(planning, effort),
  });
  return found
    ? { verdict: 'reachable', route: routeTo(planning, found) }
    : { verdict: 'unknown', spent: graph.budget.spent };
}

/** Whether one place can be reached from another, and if not, what was tried. */
export function* whyNot({ level: whole, profile, effort, from, to }: Question): Generator<WhyNot> {
  const survey = new PlanningContext(whole, profile);
  const [first, place] = [footholdAt(survey, from), placeAt(survey, to)];
  if (!first || place === undefined) throw new InputError('There is nowhere to stand near there.');
  const start: Point = [first.x, first.y];
  // Whoever stands on a foothold touches a goal at the height of the head, and little else does.
  const goal: Thing =
    typeof place === 'number'
      ? { ...(whole.things[place] as Thing), kind: 'goal' }
      : { kind: 'goal', cell: place.cell, box: [place.x - 0.05, place.y + profile.body.height - 0.1, 0.1, 0.1] };
  const things = [...whole.things.filter(({ kind }) => kind !== 'goal'), goal];
  const level = { ...whole, start, things };
  const touch = checkRoute(level, profile, { effort }).targets[0] as Answer;
  const isOnlyTouched = touch.verdict === 'reachable' && typeof place !== 'number';
  const answer = isOnlyTouched ? standAt(new PlanMap({ ...whole, start }, profile).graph, place, effort) : touch;
  const moves =
    answer.verdict === 'reachable'
      ? { tried: [], played: 0 }
      : triedMoves(new PlanMap(level, profile).graph, things.length - 1, boundsOf(goal));
  yield { start, from: first.cell, to: cellOfThing(level.grid, goal), answer, ...moves };
}
