// How a bot's trip compares with the route that the planner finds for it, and how often it turns for nothing.
import { Bot, type PlanMap, type Vec } from '../../src/agents/index.js';
import { directionOf } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import type { Foothold } from '../../src/planner/ground/foothold.js';
import { planRoute } from '../../src/planner/plan-route.js';
import { Random } from '../../tests/support/random.js';
import { type Engine, stageFor } from './stages.js';

export interface Errand {
  readonly from: Vec;
  readonly to: Vec;
  /** The ticks of the planner's route, until the body touches the cell at `to`. */
  readonly planned: number;
  /** Whether the map has no sure way, so that a bot must search for a rope, a wall jump or a jump by a hair. */
  readonly isHard?: boolean;
}

export interface Trip {
  /** Until the body touches that cell, as the route's are, and until the bot stands there. */
  readonly ticks: number;
  readonly ticksToRest: number;
  readonly hasArrived: boolean;
  readonly turns: number;
  readonly needlessTurns: number;
  readonly misses: number;
  readonly problem: string | undefined;
}

const SHORTEST = 45;

/** The level's terrain alone, so that a route ends at nothing but its own goal. */
export function bare(level: Level): Level {
  return { ...level, things: level.things.filter(({ kind }) => !['goal', 'collectible', 'checkpoint'].includes(kind)) };
}

export function errandBetween({ level, profile }: PlanMap, from: Vec, to: Vec): Errand | undefined {
  const goal = { kind: 'goal', box: [to.x - 0.5, to.y, 1, 1] } as const;
  const found = planRoute({ ...level, start: [from.x, from.y], things: [...level.things, goal] }, profile, {
    effort: 'quick',
  });
  return found.status === 'found' && !found.route.hurt && !found.route.deaths
    ? { from, to, planned: found.route.ticks }
    : undefined;
}

/** Whether the map has a way on which no move is made by a hair. Only such a one can be asked of another engine. */
function isSure({ graph, budget }: PlanMap, from: Foothold, to: Foothold): boolean {
  const flow = graph.flow(graph.layers.first, to, 'inward');
  let answer = 'pending';
  budget.waive((endless) => {
    answer = flow.confirm(from, endless);
  });
  return answer === 'yes' && flow.wayOf(from).every(({ grade }) => grade === 'sure');
}

/** Random pairs of places between which the planner finds a route of some length. */
export function errandsOn(engine: Engine, map: PlanMap, count: number, seed: number): Errand[] {
  const random = new Random(seed);
  const grounds = map.graph.planning.footholds.lasting.filter(
    ({ platform, x }) => platform.kind === 'flat' && x % 1 === 0.5,
  );
  const errands: Errand[] = [];
  for (let tries = 0; errands.length < count && tries < 8 * count; tries++) {
    const [from, to] = [random.pick(grounds), random.pick(grounds)];
    if (Math.hypot(from.x - to.x, from.y - to.y) <= 8) continue;
    const isHard = !isSure(map, from, to);
    const errand =
      (engine === 'world' || !isHard) && errandBetween(map, { x: from.x, y: from.y }, { x: to.x, y: to.y });
    if (errand && errand.planned >= SHORTEST) errands.push({ ...errand, isHard });
  }
  return errands;
}

/**
 * A turn is a change between left and right. It is needless unless, before the next one, the body goes half a tile the
 * new way or sheds a third of its top speed: a real turn or a real skid, and no tap.
 */
function turnsOf(
  sides: readonly number[],
  xs: readonly number[],
  topStep: number,
): Pick<Trip, 'turns' | 'needlessTurns'> {
  const starts: number[] = [];
  for (const [tick, side] of sides.entries()) if (side !== 0 && side !== sides[starts.at(-1) ?? -1]) starts.push(tick);
  const needless = starts.slice(1).filter((start, index) => {
    const side = sides[start] as number;
    const path = xs.slice(start - 1, (starts[index + 2] ?? sides.length) + 1).map((x) => x * side);
    const steps = path.slice(1).map((x, at) => x - (path[at] as number));
    const shed = Math.min(0, Math.max(...steps)) - (steps[0] as number);
    return (path.at(-1) as number) - Math.min(...path) < 0.5 && shed < topStep / 3;
  });
  return { turns: Math.max(0, starts.length - 1), needlessTurns: needless.length };
}

export function makeTrip(
  engine: Engine,
  map: PlanMap,
  { from, to, planned }: Errand,
  watch?: (bot: Bot, feet: Vec, buttons: number) => void,
): Trip {
  const stage = stageFor(engine, map);
  const player = stage.add(from);
  const bot = new Bot(player.actor, map);
  const { body, run, tick } = map.profile;
  const [sides, xs] = [[] as number[], [from.x]];
  let ticks = Infinity;
  let problem: string | undefined;
  bot.goTo(stage.toGame(to));
  while (bot.status !== 'arrived' && sides.length < 1200 + 6 * planned) {
    const input = bot.update();
    watch?.(bot, player.feet(), input.buttons);
    stage.step([input]);
    const { x, y } = player.feet();
    sides.push(directionOf(input.buttons));
    xs.push(x);
    problem ??= bot.problem;
    if (Math.abs(x - to.x) < (1 + body.width) / 2 && y < to.y + 1 && y + body.height > to.y)
      ticks = Math.min(ticks, sides.length);
  }
  const feet = player.feet();
  const hasArrived =
    bot.status === 'arrived' && player.deaths() === 0 && Math.hypot(feet.x - to.x, feet.y - to.y) < 0.5;
  const { misses } = bot;
  return { ticks, ticksToRest: sides.length, hasArrived, ...turnsOf(sides, xs, run.speed * tick), misses, problem };
}
