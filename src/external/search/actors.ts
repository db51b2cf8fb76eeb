import type { Box } from '../../level/level.js';
import type { Proposal } from '../model/manoeuvres.js';
import type { Node, Tracker } from './tracker.js';

/** Kinds of actor that are there to be stood on, pushed or taken. Any other is given room. */
const HARMLESS = /crate|box|block|platform|lift|mover|gate|door|switch|coin|item|key|spring|collect|pickup/i;
/** How far off an actor counts, and how far it may have moved since the last look, in tiles. */
const REACH = { actor: 9, match: 1.5 };
/** The seconds for which an actor is expected to go straight on, and for which the player runs on after a manoeuvre. */
const AHEAD = { most: 1, after: 0.12 };
const ROOM = 0.1;

/** Gives a test of how a manoeuvre would meet one of the game's actors, if any is near. */
export function meetingOf(
  { gameLevel, guide }: Tracker,
  { moment, body }: Node,
): ((proposal: Proposal) => 'bump' | 'stomp' | undefined) | undefined {
  const boxesOf = (state = moment.state) =>
    (state.actors ?? []).filter(({ kind }) => !HARMLESS.test(kind)).map(({ box }) => gameLevel.boxOf(box));
  const near = boxesOf().filter(([x, y]) => Math.abs(x - body.x) < REACH.actor && Math.abs(y - body.y) < REACH.actor);
  if (near.length === 0) return undefined;
  const before = moment.parent ? boxesOf(moment.parent.state) : [];
  const actors = near.map((box) => {
    const gapTo = ([x, y]: Box) => Math.hypot(box[0] - x, box[1] - y);
    const [was = box] = before
      .filter((other) => gapTo(other) < REACH.match)
      .sort((one, other) => gapTo(one) - gapTo(other));
    return { box, vx: (box[0] - was[0]) / Math.max(1, moment.input.ticks) };
  });
  const { predictor } = guide.manoeuvres;
  const { width, height, ticksASecond } = predictor.handling;
  return ({ script }) => {
    const player = body.copy();
    let tick = 0;
    for (const [index, { buttons, ticks }] of script.entries()) {
      for (let left = ticks + (index === script.length - 1 ? AHEAD.after * ticksASecond : 0); left > 0; left--) {
        const feet = player.y;
        predictor.step(player, buttons);
        if (++tick > AHEAD.most * ticksASecond) return undefined;
        for (const {
          box: [x, y, across, up],
          vx,
        } of actors) {
          const isIn =
            Math.abs(player.x - x - across / 2 - vx * tick) < (width + across) / 2 + ROOM &&
            player.y < y + up &&
            player.y + height > y;
          if (isIn) return feet < y + 0.7 * up ? 'bump' : 'stomp';
        }
      }
    }
    return undefined;
  };
}
