import type { HeldInput } from '../../game/input.js';
import { MoveFlags } from '../../game/move-flags.js';
import type { Observation } from '../../game/observation.js';
import type { Context } from '../context.js';
import { type Foothold, isRestful } from '../ground/foothold.js';
import type { PlanAction } from '../plan-action.js';
import { inputsTo, type Node } from '../search/node.js';
import type { Vec } from './units.js';

/**
 * A `sure` edge works from a little to each side, and for a body that is a little weaker or stronger. A `tight` one
 * needs the profile's own figures, and a `fragile` one the very middle of its foothold too. An `exact` one was proved
 * from one state of one run, and serves another actor only after it is proved again.
 */
export const GRADES = ['proposed', 'sure', 'tight', 'fragile', 'failed', 'exact'] as const;
export type Grade = (typeof GRADES)[number];

export type Extent = [minX: number, minY: number, maxX: number, maxY: number];

export function emptyExtent(): Extent {
  return [Infinity, Infinity, -Infinity, -Infinity];
}

export function overlaps(one: Readonly<Extent>, other: Readonly<Extent>): boolean {
  return one[0] <= other[2] && one[2] >= other[0] && one[1] <= other[3] && one[3] >= other[1];
}

/** What is known of an edge, as plain data that outlives its terrain. Its action can be proposed again from it. */
export type EdgeFacts = Pick<Edge, 'proposal' | 'way' | 'signature' | 'move' | 'did' | 'grade' | 'cost' | 'swept'>;

/** A way from one foothold to another. One from rest is a guess until it has been played; a search adds the others. */
export class Edge {
  /** Names its proposal among those of its foothold. */
  readonly proposal: number;
  /** Which of that proposal's ways it takes, and that way's signature. */
  way: number;
  signature: number;
  move: string;
  /** What the player does on it, as `MoveFlags`. */
  did: number;
  grade: Grade;
  /** In weighted ticks. */
  cost: number;
  /** All that its trials came near. A change elsewhere leaves them true. */
  readonly swept: Extent;
  /** Whether it passes something that moves, crumbles or is switched, so that it works only at some times. */
  isTimed = false;
  /** Whether it plays inputs, so that what throws the body about on the way is meant to. */
  isScripted = false;
  /** The layer that it ends in: another than its own if it takes a key or works a switch. */
  toLayer: Layer;
  /** For an `exact` edge: how fast and when it was begun, and the nodes that it was proved between, unless it was baked. */
  speedClass = 0;
  phase = 0;
  start: Node | undefined = undefined;
  end: Node | undefined = undefined;
  baked: readonly HeldInput[] | undefined = undefined;
  /** These are made when they are first needed. */
  action: PlanAction | undefined = undefined;
  step: PlanStep | undefined = undefined;

  constructor(
    readonly layer: Layer,
    readonly from: Foothold,
    public to: Foothold,
    facts: EdgeFacts,
  ) {
    this.proposal = facts.proposal;
    this.way = facts.way;
    this.signature = facts.signature;
    this.move = facts.move;
    this.did = facts.did;
    this.toLayer = layer;
    this.grade = facts.grade;
    this.cost = facts.cost;
    // Only a proof widens it, so the copies of a proved edge can share one.
    this.swept = facts.grade === 'proposed' ? [...facts.swept] : facts.swept;
  }

  /** Those that proved an exact edge. */
  get inputs(): readonly HeldInput[] {
    return this.end ? inputsTo(this.end, this.start) : (this.baked ?? []);
  }
}

/** The open doors, switches and abilities that a layer is for. */
export type Setting = Pick<Observation, 'level' | 'abilities'>;

/** The nodes of a graph for one setting, with their edges. Each list is by foothold id. */
export interface Layer {
  readonly setting: Setting;
  readonly context: Context;
  /** The edges that failed are among the outgoing ones only. */
  readonly outgoing: (Edge[] | undefined)[];
  readonly incoming: (Edge[] | undefined)[];
  /** The first run from the level's start to each foothold. */
  readonly firstAt: (Node | undefined)[];
  /** The other layers that its edges lead to. */
  readonly next: Set<Layer>;
  /** How many of its edges have not failed. */
  size: number;
}

/** Whether edges from rest can use a foothold: it stays where it is, and an actor can rest on it. */
export function isStill(foothold: Foothold): boolean {
  const { moves, kind } = foothold.platform.collider;
  return !moves && !kind.drifts && isRestful(foothold);
}

/** Whether two footholds are as good as one place, as the foot of a ladder and the ground there are. */
export function isBeside(one: Foothold, other: Foothold): boolean {
  return Math.abs(one.x - other.x) < 1.1 && Math.abs(one.y - other.y) < 1.1;
}

/** The name of an edge in a plan: a jump that needs the dash or the rope is called by that. */
export function moveOf({ move, did }: Pick<Edge, 'move' | 'did'>): string {
  return did & MoveFlags.grapple ? 'grapple' : did & MoveFlags.dash && move in MoveFlags ? 'dash' : move;
}

/** One action of a plan. Its places are the middle of the feet, in the map's units. */
export interface PlanStep {
  /** `walk`, `jump`, `fall`, `drop`, `climb`, `dash`, `grapple`, `ride`, `wait`, or the name of your own move. */
  readonly move: string;
  readonly from: Vec;
  readonly to: Vec;
}
