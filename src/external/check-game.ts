import { preferring } from '../analysis/human-route.js';
import {
  bestGoalOf,
  type CheckResult,
  type Finding,
  type FootholdResult,
  SEVERITIES,
  type TargetResult,
} from '../analysis/result.js';
import { type Cell, isTargetKind, type Level, type Thing } from '../level/level.js';
import { cellAt, cellOfThing } from '../level/places.js';
import { buttonNotes } from './describe-player.js';
import { type Claim, endAtFirstReach } from './first-reach.js';
import type { GameLevel, Target } from './game-level.js';
import { humanRouteIn } from './human-route.js';
import { type Session, StrayError } from './link/session.js';
import type { Work } from './link/work.js';
import { measuredProfile } from './measure/measured-profile.js';
import { unknownFindings } from './opinion.js';
import { prove } from './prove.js';
import { routeOf } from './route-of.js';
import type { GameSearch } from './search/game-search.js';
import { GAME_BUDGETS, seekGoal, seekOthers } from './seek-targets.js';
import { type GameOptions, startSearch } from './start-search.js';
import { tidied } from './tidy.js';

export interface GameCheck {
  readonly result: CheckResult;
  readonly notes: readonly string[];
  readonly gameLevel: GameLevel;
}

const SLIPPED = 'the game did not go on from "restore" as it had before. Does "save" keep its whole state?';

/** The share of the budget for a person's route in a report that was not asked for one. */
const GLANCE = 0.1;

const NO_GOAL: Finding = {
  kind: 'no-goal',
  severity: 'error',
  cells: [],
  message: 'The game names no goal, and was never won. Add one to "targets" in its hello, or say --goal none.',
};

function footholdsOf({ tracker: { guide }, archive, gameLevel: { level } }: GameSearch): FootholdResult[] {
  const { grid } = guide;
  return guide.stands.flatMap((stand): FootholdResult[] => {
    const [x, y] = [grid.xOf(stand) + 0.5, grid.yOf(stand)];
    const [col, row] = cellAt(level.grid, x, y + 0.5);
    const isReached = archive.seen[stand] === 2;
    const isInside = col >= 0 && col < level.grid.cols && row >= 0;
    return isReached || isInside
      ? [{ cell: [col, row], feet: [x, y], verdict: isReached ? 'reachable' : 'unknown' }]
      : [];
  });
}

function nearestOf(footholds: readonly FootholdResult[], start: Cell, [col, row]: Cell): Cell {
  const gapTo = (cell: Cell) => Math.hypot(cell[0] - col, cell[1] - row);
  return footholds.reduce(
    (best, { cell, verdict }) => (verdict === 'reachable' && gapTo(cell) < gapTo(best) ? cell : best),
    start,
  );
}

/** The targets to report, each with the moment that reaches it. A win where the game names no goal makes one. */
function claimsOf(search: GameSearch, isWhole: boolean): { level: Level; claims: Claim[] } {
  const { gameLevel, reached, win } = search;
  const { level, targets } = gameLevel;
  const claims = targets.flatMap((target, index): Claim[] => {
    const moment = reached.get(index)?.moment;
    return isTargetKind(target.kind)
      ? [[target, moment && gameLevel.reaches(moment.state, target) ? moment : undefined]]
      : [];
  });
  const goals = claims.filter(([{ kind }]) => kind === 'goal');
  if (goals.length > 0 || !win)
    return {
      level,
      claims: isWhole
        ? claims
        : [goals.find(([, moment]) => moment) ?? goals[0] ?? []].filter((claim): claim is Claim => claim.length > 0),
    };
  const goal = { kind: 'goal', box: gameLevel.boxOf(win.moment.state.box) } as const;
  return {
    level: { ...level, things: [...level.things, goal] },
    claims: [[{ ...goal, thing: level.things.length }, win.moment], ...(isWhole ? claims : [])],
  };
}

function* judge(session: Session, options: GameOptions, isWhole: boolean): Work<GameCheck> {
  const { effort = 'normal', goal } = options;
  const budget = GAME_BUDGETS[effort];
  const search = yield* startSearch(session, options);
  const { gameLevel } = search;
  const indicesOf = (isWanted: (target: Target) => boolean) =>
    gameLevel.targets.flatMap((target, index) => (isWanted(target) ? index : []));
  session.stage = 'looking for the goal';
  if (goal !== 'none')
    yield* seekGoal(
      search,
      indicesOf(({ kind }) => kind === 'goal'),
      budget,
    );
  session.stage = 'looking for the other targets';
  if (isWhole) yield* search.tryButtons();
  if (isWhole)
    yield* seekOthers(
      search,
      indicesOf(({ kind }) => isTargetKind(kind)),
      budget,
    );

  session.stage = 'playing the routes again in new copies';
  const { level, claims } = claimsOf(search, isWhole);
  for (const claim of claims) {
    const [target, moment] = claim;
    if (moment && target.kind === 'goal')
      claim[1] = yield* tidied(search, moment, ({ state }) => gameLevel.reaches(state, target));
  }
  yield* endAtFirstReach(session.first, gameLevel, claims);
  const moments = claims.flatMap(([, moment]) => moment ?? []);
  // What was not found in a game that does not repeat itself says nothing either.
  yield* prove(session, moments.length > 0 ? moments : [search.nearest.moment]);

  const { spent } = session;
  const targets = claims.map(([{ kind, thing }, moment]): TargetResult => {
    const common = {
      kind: kind as TargetResult['kind'],
      thing,
      cell: cellOfThing(level.grid, level.things[thing] as Thing),
    };
    return moment
      ? { ...common, verdict: 'reachable', ...routeOf(search.tracker, session.names, moment) }
      : { ...common, verdict: 'unknown', spent };
  });
  const verdicts = targets.flatMap(({ kind, verdict }) => (kind === 'goal' ? verdict : []));
  const verdict = verdicts.includes('reachable') ? 'reachable' : (verdicts[0] ?? 'no-goal');
  const profile = measuredProfile(search.measured.handling);
  const footholds = footholdsOf(search);
  const nearestTo = ({ cell }: TargetResult) => nearestOf(footholds, gameLevel.cellOf(search.root.state), cell);
  const findings = [
    ...(verdict === 'no-goal' && goal !== 'none' ? [NO_GOAL] : []),
    ...unknownFindings(level, options.profile ?? profile, { targets, spent, isDeep: effort === 'deep', nearestTo }),
  ].sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
  const best = bestGoalOf({ targets });
  const [won, known] = claims.find(([{ thing }]) => thing === best?.thing) ?? [];
  session.stage = 'looking for a route that a person can play';
  const allowed = isWhole ? GLANCE * budget : budget;
  const human = options.human && won && known ? yield* humanRouteIn(search, won, known, allowed) : undefined;
  const rest = isWhole ? { footholds, findings, ...(human && { human }) } : { footholds: [], findings: [] };
  const result: CheckResult = {
    level,
    profile,
    provedIn: 'game',
    verdict,
    targets,
    ...rest,
    areas: [],
    spent: { ticks: session.spent, budget },
  };
  return {
    result: human && !isWhole ? preferring(result, human) : result,
    notes: [
      ...gameLevel.notes,
      ...buttonNotes(search),
      ...(session.slips.length > 0 ? [`Now and then, ${SLIPPED}`] : []),
      ...(isWhole ? [] : findings.map(({ message }) => message)),
    ],
    gameLevel,
  };
}

/** Verdicts that are proved in a game: on every target if `isWhole`, else on the goal alone. */
export function* checkGame(session: Session, options: GameOptions, isWhole: boolean): Work<GameCheck> {
  try {
    return yield* judge(session, options, isWhole);
  } catch (error) {
    if (!(error instanceof StrayError && session.snapshots)) throw error;
  }
  // The fault may be in the saved states alone. If it is not, the game strays again.
  session.forgoSnapshots();
  const checked = yield* judge(session, options, isWhole);
  const note = `Its snapshots were not used, since ${SLIPPED}`;
  return { ...checked, notes: [...checked.notes, note] };
}
