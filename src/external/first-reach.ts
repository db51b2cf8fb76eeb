import { type GameLevel, overlaps, type Target } from './game-level.js';
import { type Copy, chainTo, type Moment } from './link/copy.js';
import type { Work } from './link/work.js';

/** A target, with the moment that reaches it if one does. */
export type Claim = [Target, Moment | undefined];

/** In tiles: how far an arc may bulge out between two looks. */
const BULGE = 1;

function passesBy(gameLevel: GameLevel, { parent, state }: Moment, { box: [x, y, width, height] }: Target): boolean {
  const [from, to] = [gameLevel.boxOf((parent?.state ?? state).box), gameLevel.boxOf(state.box)];
  const [left, bottom] = [Math.min(from[0], to[0]), Math.min(from[1], to[1])];
  return overlaps(
    [left, bottom, Math.abs(to[0] - from[0]) + to[2], Math.abs(to[1] - from[1]) + to[3]],
    [x - BULGE, y - BULGE, width + 2 * BULGE, height + 2 * BULGE],
  );
}

/** A search looks only every few ticks. This ends each route at the very tick that reaches its target, as a replay does. */
export function* endAtFirstReach(copy: Copy, gameLevel: GameLevel, claims: readonly Claim[]): Work<void> {
  // The game itself stops at a win.
  let open = claims
    .filter((claim): claim is [Target, Moment] => !!claim[1]?.parent && gameLevel.evidenceFor(claim[0]) !== 'won')
    .sort(([, one], [, other]) => other.tick - one.tick);
  while (open[0]) {
    const chain = chainTo(open[0][1]);
    const onChain = new Set(chain);
    const along = open.filter(([, moment]) => onChain.has(moment));
    open = open.filter(([, moment]) => !onChain.has(moment));
    const isNear = chain.map((moment) =>
      along.some(
        ([target, end]) =>
          moment === end ||
          (moment.tick < end.tick && gameLevel.evidenceFor(target) === 'touch' && passesBy(gameLevel, moment, target)),
      ),
    );
    const first = isNear.indexOf(true);
    const inputs = chain
      .slice(first)
      .flatMap(({ input }, at) =>
        isNear[first + at] ? Array.from({ length: input.ticks }, () => ({ ...input, ticks: 1 })) : input,
      );
    const played = yield* copy.play(chain[first]?.parent as Moment, inputs);
    for (const claim of along) claim[1] = played.find(({ state }) => gameLevel.reaches(state, claim[0])) ?? claim[1];
  }
}
