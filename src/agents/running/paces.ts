import type { Foothold } from '../../planner/ground/foothold.js';
import type { Layer, PlanStep } from '../../planner/map/edge.js';
import type { Flow } from '../../planner/map/flow.js';
import { RUNNING } from '../../tuning/bots.js';
import type { Gait } from './gait.js';
import type { Stage } from './look-ahead.js';
import type { Motion, Sketch } from './sketch.js';
import type { Step } from './step-pilot.js';

/** One step of a run that a look-ahead found, with all that follow it. Any bot that comes by at its speed may take it. */
export interface Pace {
  readonly step: Step;
  readonly from: Sketch;
  readonly to: Sketch;
  readonly foothold: Foothold;
  /** Whether the body could stop at its end. */
  readonly isSafe: boolean;
  readonly next: Pace | undefined;
  /** From its start to the run's end: the ticks, and what they gained in the flow that the run was made for. */
  readonly ticks: number;
  readonly gain: number;
  readonly end: Foothold;
  /** That flow's root, if the run ends by slowing for it or for an edge from rest. */
  readonly stopsFor: Foothold | undefined;
  shown?: PlanStep;
}

const KEPT_PER_FOOTHOLD = 8;
const byLayer = new WeakMap<Layer, Map<Foothold, Pace[]>>();

/** The first pace of the run that ends in a stage. All of them are kept for other bots. */
export function keepRun(last: Stage, flow: Flow, isFinal: boolean): Pace {
  const kept = byLayer.get(flow.layer) ?? new Map<Foothold, Pace[]>();
  byLayer.set(flow.layer, kept);
  const end = last.foothold;
  let next: Pace | undefined;
  for (let stage = last; stage.before; stage = stage.before) {
    const { before, body, foothold, isSafe } = stage;
    const gain = (flow.costs[before.foothold.id] as number) - (flow.costs[end.id] as number);
    const [ticks, stopsFor] = [last.ticks - before.ticks, isFinal ? flow.root : undefined];
    next = {
      step: stage.step as Step,
      from: before.body,
      to: body,
      foothold,
      isSafe,
      next,
      ticks,
      gain,
      end,
      stopsFor,
    };
    if (!isLongEnough(next, flow)) continue;
    const list = kept.get(before.foothold) ?? [];
    if (list.unshift(next) > KEPT_PER_FOOTHOLD) list.pop();
    kept.set(before.foothold, list);
  }
  return next as Pace;
}

export function isLongEnough({ ticks, stopsFor }: Pace, flow: Flow): boolean {
  return stopsFor === flow.root || ticks >= RUNNING.horizon / 2;
}

/** Whether a run from a foothold gains as much in a flow as in its own, so that its end is still on the way. */
export function serves({ gain, end }: Pace, here: Foothold, { costs }: Flow): boolean {
  return (costs[here.id] as number) - (costs[end.id] as number) >= gain - RUNNING.lessGain * Math.abs(gain) - 1;
}

/** Whether a body is so nearly where a pace begins, or so far along its walk, that the pace is worth trying. */
export function fits({ from, step }: Pace, state: Motion, { top, profile }: Gait): boolean {
  if (state.climbing !== from.climbing || state.dashing !== from.dashing || state.sprinting !== from.sprinting)
    return false;
  if (state.abilities !== from.abilities) return false;
  if (Math.abs(state.vx - from.vx) > RUNNING.astray.speed * top) return false;
  const slack = RUNNING.astray.tiles + Math.abs(from.vx) * profile.tick;
  if (state.climbing) return Math.abs(state.y - from.y) < slack && Math.abs(state.x - from.x) < slack;
  if (step.move === 'walk' && (step.line - state.x) * step.direction <= Math.abs(state.vx) * profile.tick) return false;
  const isUnderWay = step.move === 'walk' && (state.x - from.x) * step.direction > 0;
  return isUnderWay || Math.abs(state.x - from.x) < slack;
}

export function pacesAt(layer: Layer, foothold: Foothold): readonly Pace[] {
  return byLayer.get(layer)?.get(foothold) ?? [];
}
