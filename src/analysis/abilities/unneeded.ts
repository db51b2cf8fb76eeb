import { isTerrain } from '../../level/kinds.js';
import { isMoving, type Level, type Thing } from '../../level/level.js';
import { cellOfThing } from '../../level/places.js';
import { playInputs } from '../../sim/play.js';
import type { CheckContext } from '../check-context.js';
import { seekAny } from '../check-route.js';
import { cover } from '../explore/cover.js';
import type { Finding, TargetResult } from '../result.js';

/** What a thing is called, if it is there to open a way. */
function nounOf(thing: Thing): string | undefined {
  if (thing.kind === 'spring' || thing.kind === 'key' || thing.kind === 'pickup') return thing.kind;
  return isMoving(thing) && isTerrain(thing) && thing.kind !== 'enemy' ? 'lift' : undefined;
}

/** Switched off for good, so that the other things keep their indices. */
function without(level: Level, index: number): Level {
  const { path: _path, spin: _spin, toggledBy: _toggledBy, ...thing } = level.things[index] as Thing;
  return { ...level, things: level.things.with(index, { ...thing, on: false }) };
}

function findingOn(checking: CheckContext, piece: number, noun: string, targets: readonly TargetResult[]): Finding[] {
  const { level, profile, goals } = checking;
  const wanted = targets.flatMap(({ thing, verdict }) => (verdict === 'reachable' && thing !== piece ? thing : []));
  const other = checking.variant(without(level, piece), profile);
  if (wanted.length === 0 || !wanted.every((thing) => other.bound.mayTouch(thing))) return [];
  const shown = wanted.find((thing) => goals.includes(thing)) ?? (wanted.at(-1) as number);
  seekAny(other, [shown]);
  if (other.reach.touches.has(shown)) cover(other, { things: wanted, footholds: [] });
  checking.spent += other.spent;
  const touch = other.reach.touches.get(shown);
  const isAsWell = (thing: number) => {
    const [before, after] = [checking, other].map(({ reach }) => reach.touches.get(thing)?.state.hits);
    return after !== undefined && (after === 0 || before !== 0);
  };
  if (!touch || !wanted.every(isAsWell)) return [];
  const { inputs, steps } = other.routes.to(touch);
  // Where the piece is in that route's way, the route plays only once it is gone.
  const plays = playInputs(level, profile, inputs, shown).reached;
  const moves = [...new Set(steps.flatMap((step) => step.moves))].join(', ');
  const way = `The route to the ${level.things[shown]?.kind} is then by ${moves}${plays ? '' : ', through its place'}.`;
  return [
    {
      kind: 'unneeded',
      severity: 'info',
      cells: [cellOfThing(level.grid, level.things[piece] as Thing)],
      message: `Without this ${noun}, all that can be had with it can still be had. ${way}`,
      proved: true,
      ...(plays && { inputs }),
    },
  ];
}

/** Each lift, spring, key and pickup that could be taken out, alone, with no target lost. */
export function findUnneeded(checking: CheckContext, targets: readonly TargetResult[]): Finding[] {
  return checking.level.things.flatMap((thing, index) => {
    const noun = nounOf(thing);
    return noun ? findingOn(checking, index, noun, targets) : [];
  });
}
