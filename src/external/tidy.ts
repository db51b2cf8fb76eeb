import { chainTo, type Moment } from './link/copy.js';
import type { Work } from './link/work.js';
import type { GameSearch } from './search/game-search.js';

/** A trial may have tapped a button all along the way for nothing. Each that the route can do without is taken out. */
export function* tidied(
  { improviser, session, root }: GameSearch,
  last: Moment,
  reaches: (moment: Moment) => boolean,
): Work<Moment> {
  let best = last;
  for (const button of improviser.quiet) {
    const inputs = chainTo(best).map(({ input }) => input);
    if (!inputs.some(({ buttons }) => buttons & button)) continue;
    const played = yield* session.first.play(
      root,
      inputs.map((input) => ({ ...input, buttons: input.buttons & ~button })),
    );
    best = played.find((moment) => reaches(moment) && (last.state.hurt || !moment.state.hurt)) ?? best;
  }
  return best;
}
