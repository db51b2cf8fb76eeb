import { type Area, convexHullOf, overlap } from '../outline.js';
import { between, type Phase, rangeOf } from './phase.js';

/** Swarms that differ by less than this are joined. */
const GRAIN = 1e-4;

/** Bodies as a tick ends. They share their upward speed, and each may be at any of the heights. */
export interface Swarm extends Area {
  readonly phase: Phase;
}

export function swarmOf(phase: Phase, bottom: number, top: number): Swarm {
  const [left, right] = rangeOf(phase);
  return { left, right, bottom, top, phase };
}

/** What is left of a swarm outside an area. */
export function outside(swarm: Swarm, area: Area): Swarm[] {
  if (!overlap(swarm, area)) return [swarm];
  const { phase, bottom, top } = swarm;
  const [low, high] = [Math.max(bottom, area.bottom), Math.min(top, area.top)];
  return [
    swarmOf(phase, bottom, area.bottom),
    swarmOf(phase, area.top, top),
    swarmOf(between(phase, -Infinity, area.left), low, high),
    swarmOf(between(phase, area.right, Infinity), low, high),
  ].filter((part) => part.phase.length > 0 && part.bottom <= part.top);
}

/** Whether the rectangle round two swarms holds no more than they do. */
function fit(a: Area, b: Area): boolean {
  if (a.left > b.right || b.left > a.right || a.bottom > b.top + GRAIN || b.bottom > a.top + GRAIN) return false;
  const isAsWide = (one: Area, other: Area) => one.left < other.left + GRAIN && one.right > other.right - GRAIN;
  const isAsTall = (one: Area, other: Area) => one.bottom < other.bottom + GRAIN && one.top > other.top - GRAIN;
  return (isAsWide(a, b) || isAsTall(b, a)) && (isAsWide(b, a) || isAsTall(a, b));
}

/** Fewer swarms that hold the same bodies. */
export function joinedSwarms(swarms: Swarm[]): Swarm[] {
  const kept: Swarm[] = [];
  let open: number[] = [];
  for (const swarm of swarms.sort((a, b) => a.bottom - b.bottom || b.top - a.top || a.left - b.left)) {
    open = open.filter((at) => (kept[at] as Swarm).top + GRAIN >= swarm.bottom);
    const at = open.find((one) => fit(kept[one] as Swarm, swarm));
    const other = kept[at ?? -1];
    if (at === undefined || !other) open.push(kept.push(swarm) - 1);
    else
      kept[at] = swarmOf(convexHullOf([...other.phase, ...swarm.phase]), other.bottom, Math.max(other.top, swarm.top));
  }
  return kept;
}
