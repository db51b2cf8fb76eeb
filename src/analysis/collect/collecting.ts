import { counted } from '../../formats/wording.js';
import type { Observation } from '../../game/observation.js';
import { playback } from '../../game/pilot.js';
import { simulate } from '../../game/simulate.js';
import { type Thing, thingsOf } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import { inputsTo, type Node } from '../../planner/search/node.js';
import { World } from '../../sim/world.js';
import type { CheckContext } from '../check-context.js';
import { clustersOf } from '../clusters.js';
import type { Finding, Tour } from '../result.js';
import type { GoalReachability } from '../softlocks/goal-reachability.js';
import { byCell, cellOfIndex } from '../words.js';
import { exclusiveFindings } from './exclusive.js';
import { planTour, type TourPlan } from './plan-tour.js';
import { soonestFirst } from './soonest-first.js';
import { type Stop, TourLegs, takenIn } from './tour-legs.js';

/** Collectibles this near each other share a cause. */
const NEAR = 4;

export interface Collecting {
  readonly tour: Tour;
  readonly findings: readonly Finding[];
  /** The tour's stops, and its last node. */
  readonly stops: readonly Stop[];
  readonly end: Node;
}

/** Plays the whole tour from tick 0, and counts only what that run takes. */
function tourTo(checking: CheckContext, end: Node): Tour {
  const { level, profile, goals } = checking;
  const watch = ({ touched }: Observation) => (touched.some((thing) => goals.includes(thing)) ? 'done' : undefined);
  const world = new World(level, profile, { keepCollectibles: true });
  const trial = { pilot: playback(inputsTo(end)), limit: Infinity, mayHurt: true, watch };
  const { end: last, ticks } = simulate(world, trial);
  if (typeof last === 'string') throw new Error(`The tour of ${level.name} did not replay.`);
  checking.spent += ticks;
  return { ...takenIn(level, last.touched), ticks, inputs: last.inputs };
}

const cellsOf = ({ level }: CheckContext, things: readonly number[]) =>
  things.map((thing) => cellOfIndex(level, thing)).sort(byCell);

function groupsOf({ level }: CheckContext, things: readonly number[]): number[][] {
  return clustersOf(things, (thing) => sweptBoundsOf(level.things[thing] as Thing), NEAR, NEAR);
}

const subjectOf = (group: readonly number[]) =>
  group.length > 1 ? `These ${counted(group.length, 'collectible')}` : 'This collectible';

/** A failed search alone is no reason to call a collectible fatal: the bound must show that the run was lost. */
function fatalFindings(checking: CheckContext, reachability: GoalReachability, missed: TourPlan['missed']): Finding[] {
  const touchOf = (thing: number): Node => {
    const leg = missed.get(thing);
    return leg?.status === 'lost' ? leg.touch : (checking.reach.touches.get(thing) as Node);
  };
  const runsTo = (thing: number) => [touchOf(thing), checking.reach.touches.get(thing) as Node];
  const fatal = [...missed.keys()].filter((thing) =>
    runsTo(thing).every(({ saved }) => reachability.proofOfLoss(saved)),
  );
  return groupsOf(checking, fatal).map((group) => {
    const proved = group.every((thing) => !checking.goals.some((goal) => checking.boundAfter(thing).mayTouch(goal)));
    const touch = touchOf(group[0] as number);
    const price = reachability.proofOfLoss(touch.saved)?.mayDie ? 'by dying' : 'by getting stuck for good';
    const claim = `${subjectOf(group)} can be had only ${price}`;
    return {
      kind: 'fatal-collectible',
      severity: proved ? 'warning' : 'info',
      cells: cellsOf(checking, group),
      message: proved
        ? `${claim}: no way leads on to the goal.`
        : `Suspected, not proved: ${claim.toLowerCase()}. Each way there that we found is lost.`,
      proved,
      inputs: checking.routes.to(touch).inputs,
    };
  });
}

function lateFindings(checking: CheckContext, legs: TourLegs, missed: TourPlan['missed']): Finding[] {
  const start = checking.graph.start;
  const touchOf = (thing: number) => checking.reach.touches.get(thing) as Node;
  const isLate = (thing: number, touch: Node) => !legs.stopAt(start, touch).takes.includes(thing);
  const late = [...missed].flatMap(([thing, leg]) =>
    isLate(thing, touchOf(thing)) && (leg.status === 'not-found' || isLate(thing, leg.touch)) ? [thing] : [],
  );
  return groupsOf(checking, late).map((group) => ({
    kind: 'late-collectible',
    severity: 'info',
    cells: cellsOf(checking, group),
    message: `${subjectOf(group)} could be reached only by way of a goal, which ends the run.`,
    proved: false,
    inputs: checking.routes.to(touchOf(group[0] as number)).inputs,
  }));
}

/** What is known of an earlier tour and still holds: its first stops, and its end if all of them do. */
export type KnownTour = Pick<Collecting, 'stops'> & { readonly end?: Node };

/** One tour, and what keeps it from taking everything. `reachability` is for a level that can be won. */
export function collect(
  checking: CheckContext,
  reachability: GoalReachability | undefined,
  known?: KnownTour,
): Collecting | undefined {
  const { reach, level } = checking;
  const collectibles = soonestFirst(
    reach,
    thingsOf(level, 'collectible').filter((thing) => reach.touches.get(thing)?.state.deaths === 0),
  );
  if (collectibles.length === 0) return undefined;

  const legs = new TourLegs(checking, reachability);
  // An edit may have turned a stop into a trap.
  const begun = known?.stops ?? [];
  const lostAt = begun.findIndex(({ node, wins }) => !wins && reachability?.isHome(node) === false);
  const { stops, missed } = planTour(checking, legs, collectibles, begun.slice(0, lostAt < 0 ? undefined : lostAt));
  const { node: last, wins } = stops.at(-1) as Stop;
  const knownEnd = last === known?.stops.at(-1)?.node ? known.end : undefined;
  const end = knownEnd ?? (reachability && !wins ? legs.finish(last) : undefined) ?? last;
  const tour = tourTo(checking, end);
  const taken = new Set(tour.takes);
  const left = new Map([...missed].filter(([thing]) => !taken.has(thing)));
  const lost = reachability
    ? [...fatalFindings(checking, reachability, left), ...lateFindings(checking, legs, left)]
    : [];
  const rest = collectibles.filter((thing) => !taken.has(thing) && !left.has(thing));
  const findings = [...exclusiveFindings(checking, tour.takes, rest), ...lost];
  return { tour, findings, stops: stops.slice(1), end };
}
