import type { GamePlay } from '../analysis/result.js';
import { Button } from '../game/input.js';
import { Rng } from '../game/rng.js';
import type { Cell } from '../level/level.js';
import { cellAt } from '../level/places.js';
import type { Route } from '../planner/route.js';
import type { Attempt } from '../playtest/attempts.js';
import type { Persona } from '../playtest/persona.js';
import type { RunRecord } from '../playtest/play-run.js';
import type { PlaytestResult, RunSummary } from '../playtest/result.js';
import { Tally } from '../playtest/tally.js';
import type { Profile } from '../sim/profile/profile.js';
import { buttonNotes } from './describe-player.js';
import type { GameLevel } from './game-level.js';
import type { Copy, Moment } from './link/copy.js';
import type { GameState } from './link/protocol.js';
import type { Session } from './link/session.js';
import type { Work } from './link/work.js';
import { measuredProfile } from './measure/measured-profile.js';
import type { Field } from './model/guide.js';
import { type Course, Follower, type Go } from './playtest/follower.js';
import { segmentsOf } from './playtest/segments.js';
import { prove } from './prove.js';
import { nodesTo, routeOf } from './route-of.js';
import type { GameSearch } from './search/game-search.js';
import { isAlive, type Node } from './search/tracker.js';
import { GAME_BUDGETS, seekGoal } from './seek-targets.js';
import { type GameOptions, startSearch } from './start-search.js';

export interface GamePlaytestOptions extends GameOptions {
  readonly persona: Persona;
  readonly runs: number;
  readonly seed: number;
}

export interface GamePlaytest {
  readonly result: PlaytestResult;
  readonly profile: Profile;
  readonly notes: readonly string[];
  readonly gameLevel: GameLevel;
  readonly spent: number;
  /** Whether a route won, and won again in a new copy. */
  readonly isProved: boolean;
  lastLifeOf(run: number): { summary: RunSummary; last: GameState; route: Route; inGame: GamePlay };
}

/** Runs are played this many at a time, in as many copies as there may be. */
const BATCH = 8;
/** A landing this many tiles below its aim has missed it. */
const MISSED = 0.9;

function courseOf(search: GameSearch, persona: Persona, goals: readonly number[], best: Node): Course {
  const { tracker, improviser } = search;
  const { guide } = tracker;
  const { ticksASecond, run } = guide.manoeuvres.predictor.handling;
  const segments = segmentsOf(nodesTo(tracker, best.moment), ticksASecond, run);
  const fields = new Map<string, Field>();
  function fieldFor(context: string): Field {
    const own = segments.filter(({ from }) => from.context === context);
    // What the model could not have found is where the route is needed. From elsewhere the goal's own field leads on.
    const needed = own.some(({ to, isPlain }) => to.context !== context || !isPlain);
    if (!needed) return search.fieldTo(goals);
    const sources = new Map(
      own.map(({ from }) => [guide.nodeOf(from.body), 1.5 * (best.moment.tick - from.moment.tick)]),
    );
    const field = fields.get(context) ?? guide.flood(new Set(), undefined, sources);
    fields.set(context, field);
    return field;
  }
  return { tracker, improviser, persona, segments, fieldFor };
}

function attemptOf(gameLevel: GameLevel, { from, aim, script, nodes }: Go): Attempt[] {
  const end = nodes.at(-1) as Node;
  const isDead = end.moment.state.status === 'dead';
  const hasFlown = nodes.some(({ body }) => body.airborne > 0);
  if (from.body.airborne > 0 || !(isDead || hasFlown)) return [];
  const move = script.some(({ buttons }) => buttons & Button.jump) ? 'jump' : hasFlown ? 'fall' : 'walk';
  const [start, to] = [gameLevel.cellOf(from.moment.state), cellAt(gameLevel.level.grid, aim.x, aim.y + 0.1)];
  const result = isDead ? 'died' : isAlive(end) && end.body.y < aim.y - MISSED ? 'missed' : 'made';
  return [{ moves: [move], from: start, to, key: `${Math.floor(to[0] / 4)} ${to[1]}`, result }];
}

/** A game has no respawn that Foothold can ask for, so each life begins with a reset. */
function* playRun(
  course: Course,
  goals: readonly number[],
  copy: Copy,
  run: number,
  seed: number,
): Work<[RunRecord, Moment]> {
  const { tracker, persona } = course;
  const { gameLevel } = tracker;
  const rng = new Rng(seed, run);
  const patience = persona.patience / gameLevel.hello.tick;
  const [diedAt, attempts, visited]: [Cell[], Attempt[], Set<number>] = [[], [], new Set()];
  const isWon = ({ moment, taken }: Node) =>
    goals.length > 0 ? goals.some((goal) => taken.includes(goal)) : moment.state.status === 'won';
  for (let ticks = 0; ; ) {
    const follower = new Follower(course, rng);
    const seen = new Set<string>();
    let [node, foundAt] = [tracker.first(yield* copy.reset()), 0];
    while (isAlive(node) && !isWon(node) && node.moment.tick - foundAt < patience && node.moment.tick < 20 * patience) {
      const go = yield* follower.go(copy, node);
      attempts.push(...attemptOf(gameLevel, go));
      node = go.nodes.at(-1) as Node;
      for (const { moment } of go.nodes) {
        const [col, row] = gameLevel.cellOf(moment.state);
        visited.add(row * gameLevel.level.grid.cols + col);
        if (moment.state.grounded && seen.size < seen.add(`${col} ${row} ${moment.state.key}`).size)
          foundAt = moment.tick;
      }
    }
    const { state } = node.moment;
    const end = gameLevel.cellOf(state);
    ticks += node.moment.tick;
    const isDead = state.status === 'dead' && !isWon(node);
    if (isDead && diedAt.push(end) < persona.lives) continue;
    const collected = node.taken.filter((index) => gameLevel.targets[index]?.kind === 'collectible').length;
    const outcome = isDead ? 'died' : isWon(node) ? 'won' : 'stuck';
    return [
      {
        run,
        outcome,
        ticks,
        deaths: diedAt.length,
        collected,
        end,
        hasRoute: false,
        diedAt,
        visited: [...visited],
        attempts,
      },
      node.moment,
    ];
  }
}

/** Finds a route, and has a persona steer along it in the game again and again. The game need not repeat itself. */
export function* playtestGame(session: Session, options: GamePlaytestOptions): Work<GamePlaytest> {
  const { persona, runs, seed, effort = 'normal' } = options;
  session.isTolerant = true;
  const search = yield* startSearch(session, options);
  const { gameLevel } = search;
  const goals = gameLevel.targets.flatMap(({ kind }, index) => (kind === 'goal' ? index : []));
  session.stage = 'looking for the goal';
  yield* seekGoal(search, goals, GAME_BUDGETS[effort]);
  const win =
    goals.map((goal) => search.reached.get(goal)).find(Boolean) ?? (goals.length > 0 ? undefined : search.win);
  if (win) yield* prove(session, [win.moment]);
  const course = courseOf(search, persona, goals, win ?? search.nearest);

  const tally = new Tally(gameLevel.level.grid, gameLevel.hello.tick);
  const lasts: Moment[] = [];
  yield* session.widen(Math.ceil(runs / BATCH));
  for (let first = 0; first < runs; first += BATCH) {
    session.stage = `run ${first + 1} of ${runs}`;
    const batch = Array.from({ length: Math.min(BATCH, runs - first) }, (_, index) => ({
      from: undefined,
      run: first + index,
    }));
    for (const [record, last] of yield* session.share(batch, 1, ({ run }, copy) =>
      playRun(course, goals, copy, run, seed),
    )) {
      tally.add({ ...record, hasRoute: win !== undefined });
      lasts.push(last);
    }
  }
  const result = tally.result(persona, seed);
  const notes = [
    ...gameLevel.notes,
    ...buttonNotes(search),
    ...(session.hasStrayed
      ? ['The game does not repeat itself, so these counts vary, and its replays may not play as they went.']
      : []),
    ...(persona.collects + persona.explores > 0 ? ['In a game, a persona makes straight for the goal.'] : []),
  ];
  return {
    result,
    profile: measuredProfile(search.measured.handling),
    notes,
    gameLevel,
    spent: session.spent,
    isProved: win !== undefined && !session.hasStrayed,
    lastLifeOf: (run) => ({
      summary: result.each[run] as RunSummary,
      last: (lasts[run] as Moment).state,
      ...routeOf(search.tracker, session.names, lasts[run] as Moment),
    }),
  };
}
