import type { Ballistics } from './ballistics.js';
import type { End, Fall } from './packets.js';

/** An end that no body gets past if it is within one end, or within another that this is `ahead` of. */
function endForBoth(ballistics: Ballistics, { top, resources }: Fall, front: End, other: End, ahead: number): End {
  const { speedLimit } = resources;
  // What the other may gain by being faster is set against its lag first, and then what it may gain by falling slower.
  const gain = Math.max(0, speedLimit.surplus(other.age) - speedLimit.surplus(front.age));
  const age = gain > ahead ? speedLimit.ageWithSurplus(speedLimit.surplus(other.age) - ahead) : front.age;
  let { apex } = front;
  if (other.apex < apex) {
    const lag = ahead > gain ? (ahead - gain) / speedLimit.firstSpeed : 0;
    apex = Math.min(apex, top + ballistics.leastFallIn(ballistics.fallTime(other.apex, other.apex, top) + lag));
  }
  return apex === front.apex && age === front.age ? front : { apex, age };
}

/** One fall that holds two which overlap, start at the same height, and differ in their means by age at most. */
export function mergeFalls(ballistics: Ballistics, a: Fall, b: Fall): Fall {
  const [leftmost, left] = a.left <= b.left ? [a, b] : [b, a];
  const [rightmost, right] = a.right >= b.right ? [a, b] : [b, a];
  return {
    left: leftmost.left,
    right: rightmost.right,
    resources: a.resources.age <= b.resources.age ? a.resources : b.resources,
    top: a.top,
    leftEnd: endForBoth(ballistics, a, leftmost.leftEnd, left.leftEnd, left.left - leftmost.left),
    rightEnd: endForBoth(ballistics, a, rightmost.rightEnd, right.rightEnd, rightmost.right - right.right),
    lowestApex: Math.min(a.lowestApex, b.lowestApex),
    highestApex: Math.max(a.highestApex, b.highestApex),
  };
}
