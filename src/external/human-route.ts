import type { HumanRoute } from '../analysis/result.js';
import type { Beat } from '../planner/retrace/beat.js';
import { retrace } from '../planner/retrace/retrace.js';
import type { Target } from './game-level.js';
import { chainTo, inputsOf, type Moment } from './link/copy.js';
import type { Work } from './link/work.js';
import { prove } from './prove.js';
import { routeOf } from './route-of.js';
import type { GameSearch } from './search/game-search.js';
import { isAlive, type Node } from './search/tracker.js';

/** A route that a person could play in a game, along the known way to a moment that reaches a goal. */
export function* humanRouteIn(search: GameSearch, goal: Target, known: Moment, budget: number): Work<HumanRoute> {
  const { session, tracker, gameLevel, root } = search;
  const isNamed = gameLevel.targets.includes(goal);
  const beatOf = (node: Node): Beat<Node> => {
    const { moment, body, context } = node;
    const { state, tick } = moment;
    const isThere = isNamed ? gameLevel.reaches(state, goal) : state.status === 'won';
    const isLost = !isAlive(node) || (state.hurt && !known.state.hurt) || body.y < tracker.guide.grid.bottom - 4;
    const fate = isThere && (known.state.hurt || !state.hurt) ? 'there' : isLost ? 'lost' : 'playing';
    return { moment: node, tick, x: body.x, y: body.y, stands: body.airborne === 0, key: context, fate };
  };
  const chain = chainTo(known);
  const work = retrace({
    start: beatOf(tracker.first(root)),
    inputs: inputsOf(chain),

    keepsTime: chain.some(({ state }) => state.actors?.length),
    budget,
  });
  let turn = work.next([]);
  for (const until = session.spent + budget; !turn.done; ) {
    let node = turn.value.from.moment;
    const beats: Beat<Node>[] = [];
    // Getting back to a moment costs ticks too. Once they are spent, no beat comes, which ends the search.
    for (const moment of session.spent < until ? yield* session.first.play(node.moment, turn.value.inputs) : []) {
      node = tracker.after(node, moment);
      beats.push(beatOf(node));
      if (beats.at(-1)?.fate !== 'playing') break;
    }
    session.first.keep();
    turn = work.next(beats);
  }
  if (!('holds' in turn.value)) {
    const cellOf = ({ moment }: Beat<unknown>) => gameLevel.cellOf((moment as Node).moment.state);
    return { found: false, from: cellOf(turn.value.from), to: cellOf(turn.value.to) };
  }
  const { beat, window } = turn.value.holds.at(-1) as (typeof turn.value.holds)[number];
  yield* prove(session, [beat.moment.moment]);
  return { found: true, window, ...routeOf(tracker, session.names, beat.moment.moment) };
}
