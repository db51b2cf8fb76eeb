import type { Foothold } from '../ground/foothold.js';
import type { PlanAction } from '../plan-action.js';
import type { Vec } from './units.js';

/** One action of a plan. Its places are the middle of the feet, in the map's units. */
export interface PlanStep {
  /** `walk`, `jump`, `fall`, `drop`, `climb`, `dash`, `grapple`, `ride`, `wait`, or the name of your own move. */
  readonly move: string;
  readonly from: Vec;
  readonly to: Vec;
}

/**
 * A `sure` edge works from a little to each side, and for a body that is a little weaker or stronger. A `tight` one
 * needs the profile's own figures, and a `fragile` one the very middle of its foothold too.
 */
export const GRADES = ['proposed', 'sure', 'tight', 'fragile', 'failed'] as const;
export type Grade = (typeof GRADES)[number];

export type Extent = [minX: number, minY: number, maxX: number, maxY: number];

export function emptyExtent(): Extent {
  return [Infinity, Infinity, -Infinity, -Infinity];
}

export function overlaps(one: Readonly<Extent>, other: Readonly<Extent>): boolean {
  return one[0] <= other[2] && one[2] >= other[0] && one[1] <= other[3] && one[3] >= other[1];
}

/** What is known of an edge, as plain data that outlives its terrain. Its action can be proposed again from it. */
export type EdgeFacts = Pick<Edge, 'proposal' | 'way' | 'signature' | 'move' | 'grade' | 'cost' | 'swept'>;

/** A way from one foothold to another for an actor at rest. It is a guess until it has been played. */
export class Edge {
  /** Names its proposal among those of its foothold. */
  readonly proposal: number;
  /** Which of that proposal's ways it takes, and that way's signature. */
  way: number;
  signature: number;
  move: string;
  grade: Grade;
  /** In weighted ticks. */
  cost: number;
  /** All that its trials came near. A change elsewhere leaves them true. */
  readonly swept: Extent;
  /** Whether it passes something that moves or crumbles, so that it works only at some times. */
  isTimed = false;
  /** These are made when they are first needed. */
  action: PlanAction | undefined = undefined;
  step: PlanStep | undefined = undefined;

  constructor(
    readonly from: Foothold,
    public to: Foothold,
    findings: EdgeFacts,
  ) {
    this.proposal = findings.proposal;
    this.way = findings.way;
    this.signature = findings.signature;
    this.move = findings.move;
    this.grade = findings.grade;
    this.cost = findings.cost;
    this.swept = [...findings.swept];
  }
}

/** @internal Whether a shared map can use a foothold: it stays where it is, and an actor can rest on it. */
export function isStill({ platform: { collider } }: Foothold): boolean {
  return !collider.moves && !collider.kind.isRestless && !collider.kind.drifts;
}

/** Whether two footholds are as good as one place, as the foot of a ladder and the ground there are. */
export function isBeside(one: Foothold, other: Foothold): boolean {
  return Math.abs(one.x - other.x) < 1.1 && Math.abs(one.y - other.y) < 1.1;
}
