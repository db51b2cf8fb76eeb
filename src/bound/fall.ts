import type { Band } from './bands.js';
import type { Flood } from './flood.js';
import { meetZones } from './meet.js';
import { useAirMoves } from './moves.js';
import type { End, Fall } from './packets.js';
import type { SpeedLimit } from './speed-limit.js';
import { firstFrom, partsWithin } from './stretches.js';

/** The part of a fall between two x's. Any of its bodies may be at an end that is cut. */
function partOf(fall: Fall, left: number, right: number): Fall {
  if (left === fall.left && right === fall.right) return fall;
  const { resources, top, lowestApex, highestApex } = fall;
  const cut = { apex: lowestApex, age: resources.age };
  const leftEnd = left > fall.left ? cut : fall.leftEnd;
  const rightEnd = right < fall.right ? cut : fall.rightEnd;
  return { left, right, resources, top, leftEnd, rightEnd, lowestApex, highestApex };
}

function enterBelow(flood: Flood, band: Band, fall: Fall): void {
  const { open } = band;
  for (let at = firstFrom(open, fall.left); at < open.length && (open[at] as number) <= fall.right; at += 2) {
    flood.fall(
      band,
      partOf(fall, Math.max(fall.left, open[at] as number), Math.min(fall.right, open[at + 1] as number)),
    );
  }
}

function leastTime(
  { ballistics, space }: Flood,
  { top, lowestApex, highestApex, resources }: Fall,
  bottom: number,
): number {
  const { speedLimits, step } = space.powers;
  if (resources.speedLimit === speedLimits.steady) return 0;
  const from = Math.min(top, lowestApex);
  return Math.max(
    ballistics.leastFallTime(highestApex, from, bottom),
    ((from - bottom) / step) * space.model.profile.tick,
  );
}

function older(end: End, seconds: number, { settlesAt }: SpeedLimit): End {
  const age = Math.min(end.age + seconds, settlesAt);
  return age === end.age ? end : { apex: end.apex, age };
}

/** Takes a packet from its height to the bottom of its band, and hands it to the band below. */
export function fallThrough(flood: Flood, band: Band, fall: Fall): void {
  const { ballistics } = flood;
  const { top, lowestApex, highestApex, resources, leftEnd, rightEnd } = fall;
  const { open, bottom } = band;
  const at = firstFrom(open, fall.left);
  const leftTime = ballistics.fallTime(leftEnd.apex, top, bottom);
  const rightTime = ballistics.fallTime(rightEnd.apex, top, bottom);
  const leftmost = flood.advance(fall.left, -1, resources.speedLimit, leftEnd.age, leftTime);
  const rightmost = flood.advance(fall.right, 1, resources.speedLimit, rightEnd.age, rightTime);
  const left = Math.max(leftmost, open[at] as number);
  const right = Math.min(rightmost, open[at + 1] as number);

  const passage = { left, right, resources, bottom, top, highestApex };
  meetZones(flood, band, passage, undefined);
  useAirMoves(flood, band, passage);

  const below = flood.space.bands.all[band.index - 1];
  if (!below) return;
  const later = flood.aged(resources, leastTime(flood, fall, bottom));
  const unwalled: Fall = {
    left: leftmost,
    right: rightmost,
    resources: later,
    top: bottom,
    leftEnd: older(leftEnd, leftTime, later.speedLimit),
    rightEnd: older(rightEnd, rightTime, later.speedLimit),
    lowestApex,
    highestApex,
  };
  if (!band.exits) enterBelow(flood, below, partOf(unwalled, left, right));
  else for (const exit of partsWithin(band.exits, left, right)) enterBelow(flood, below, partOf(unwalled, ...exit));
}
