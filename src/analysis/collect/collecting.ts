import { counted } from '../../formats/wording.js';
import { ticksOf } from '../../game/input.js';
import type { Thing } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { Node } from '../../planner/search/node.js';
import { clustersOf } from '../clusters.js';
import { inputsBetween } from '../explore/pilots.js';
import { type Inquiry, thingsOf } from '../inquiry.js';
import type { Finding, Tour } from '../result.js';
import type { Homeward } from '../softlocks/homeward.js';
import { byCell, cellOfIndex } from '../words.js';
import { exclusiveFindings } from './exclusive.js';
import { Legs, type Stop } from './legs.js';
import { planTour, type TourPlan } from './plan-tour.js';
import { soonestFirst } from './soonest-first.js';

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
function tourTo(inquiry: Inquiry, end: Node): Tour {
  const takes = new Set<number>();
  let wins = false;
  const inputs = inquiry.playThrough(inputsBetween(undefined, end), (thing) => {
    const kind = inquiry.level.things[thing]?.kind;
    if (kind === 'collectible') takes.add(thing);
    wins ||= kind === 'goal';
    return wins;
  });
  return { takes: [...takes], wins, ticks: ticksOf(inputs), inputs };
}

const cellsOf = ({ level }: Inquiry, things: readonly number[]) =>
  things.map((thing) => cellOfIndex(level, thing)).sort(byCell);

function groupsOf({ level }: Inquiry, things: readonly number[]): number[][] {
  return clustersOf(things, (thing) => sweptBoundsOf(level.things[thing] as Thing), NEAR, NEAR);
}

const subjectOf = (group: readonly number[]) =>
  group.length > 1 ? `These ${counted(group.length, 'collectible')}` : 'This collectible';

/** A failed search alone is no reason to call a collectible fatal: the bound must show that the run was lost. */
function fatalFindings(inquiry: Inquiry, homeward: Homeward, missed: TourPlan['missed']): Finding[] {
  const touchOf = (thing: number): Node => {
    const leg = missed.get(thing);
    return leg?.status === 'lost' ? leg.touch : (inquiry.atlas.touches.get(thing) as Node);
  };
  const runsTo = (thing: number) => [touchOf(thing), inquiry.atlas.touches.get(thing) as Node];
  const fatal = [...missed.keys()].filter((thing) =>
    runsTo(thing).every(({ snapshot }) => homeward.proofOfLoss(snapshot)),
  );
  return groupsOf(inquiry, fatal).map((group) => {
    const proved = group.every((thing) => !inquiry.goals.some((goal) => inquiry.boundAfter(thing).mayTouch(goal)));
    const touch = touchOf(group[0] as number);
    const price = homeward.proofOfLoss(touch.snapshot)?.mayDie ? 'by dying' : 'by getting stuck for good';
    const claim = `${subjectOf(group)} can be had only ${price}`;
    return {
      kind: 'fatal-collectible',
      severity: proved ? 'warning' : 'info',
      cells: cellsOf(inquiry, group),
      message: proved
        ? `${claim}: no way leads on to the goal.`
        : `Suspected, not proved: ${claim.toLowerCase()}. Each way there that we found is lost.`,
      proved,
      inputs: inquiry.routes.to(touch).inputs,
    };
  });
}

function lateFindings(inquiry: Inquiry, legs: Legs, missed: TourPlan['missed']): Finding[] {
  const start = inquiry.firstNode();
  const touchOf = (thing: number) => inquiry.atlas.touches.get(thing) as Node;
  const isLate = (thing: number, touch: Node) => !legs.stopAt(start, touch).takes.includes(thing);
  const late = [...missed].flatMap(([thing, leg]) =>
    isLate(thing, touchOf(thing)) && (leg.status === 'not-found' || isLate(thing, leg.touch)) ? [thing] : [],
  );
  return groupsOf(inquiry, late).map((group) => ({
    kind: 'late-collectible',
    severity: 'info',
    cells: cellsOf(inquiry, group),
    message: `${subjectOf(group)} could be reached only by way of a goal, which ends the run.`,
    proved: false,
    inputs: inquiry.routes.to(touchOf(group[0] as number)).inputs,
  }));
}

/** What is known of an earlier tour and still holds: its first stops, and its end if all of them do. */
export type KnownTour = Pick<Collecting, 'stops'> & { readonly end?: Node };

/** One tour, and what keeps it from taking everything. `homeward` is for a level that can be won. */
export function collect(inquiry: Inquiry, homeward: Homeward | undefined, known?: KnownTour): Collecting | undefined {
  const { atlas, level } = inquiry;
  const collectibles = soonestFirst(
    atlas,
    thingsOf(level, 'collectible').filter((thing) => atlas.touches.has(thing)),
  );
  if (collectibles.length === 0) return undefined;

  const legs = new Legs(inquiry, homeward);
  const { stops, missed } = planTour(inquiry, legs, collectibles, known?.stops ?? []);
  const { node: last, wins } = stops.at(-1) as Stop;
  const knownEnd = last === known?.stops.at(-1)?.node ? known.end : undefined;
  const end = knownEnd ?? (homeward && !wins ? legs.finish(last) : undefined) ?? last;
  const tour = tourTo(inquiry, end);
  const taken = new Set(tour.takes);
  const left = new Map([...missed].filter(([thing]) => !taken.has(thing)));
  const lost = homeward ? [...fatalFindings(inquiry, homeward, left), ...lateFindings(inquiry, legs, left)] : [];
  const rest = collectibles.filter((thing) => !taken.has(thing) && !left.has(thing));
  const findings = [...exclusiveFindings(inquiry, tour.takes, rest), ...lost];
  return { tour, findings, stops: stops.slice(1), end };
}
