import { Button, buttonToward, directionOf } from '../game/input.js';
import { InputError } from '../level/input-error.js';
import { type Foothold, footholdNear } from '../planner/ground/foothold.js';
import type { Landing } from '../planner/landing/predict-landing.js';
import { BotMap } from '../planner/map/bot-map.js';
import type { Vec } from '../planner/map/units.js';
import type { Character } from '../sim/actor/character.js';
import type { Profile } from '../sim/profile/profile.js';
import type { Actor } from './actor.js';
import type { Faculties } from './bot.js';
import type { EdgeFollower } from './edge-follower.js';
import type { Errands } from './errands.js';
import { holding, SECOND_LOOK } from './legs.js';
import { PlainObserver } from './plain-observer.js';

const LONGEST_FLIGHT = 4;

/** A flight by gravity alone, with a direction held, that walls and roofs stop. */
function flightOf(
  map: BotMap,
  from: Vec & { vx: number; vy: number },
  side: number,
  profile: Profile = map.profile,
): Landing {
  const { planning } = map.graph;
  const { gravity, fall, drag, body } = profile;
  const { tick } = map.profile;
  const air = planning.steering.handling(false, false);
  let { x, y, vx, vy } = from;
  const path = [{ x, y }];
  let floor: Foothold | undefined;
  while (!floor && path.length * tick < LONGEST_FLIGHT && y > planning.level.killY) {
    if (side * vx < air.top) vx = air.next(vx, side);
    vy = Math.max(
      -(fall.maxSpeed ?? Infinity),
      (vy - gravity * tick * (vy < 0 ? fall.gravityScale : 1)) / (1 + drag * tick),
    );
    const isBlocked = (across: number, up: number): boolean =>
      planning.geometry
        .search(x + across, y + up, x + across, y + up)
        .some(({ role, isBox, moves }) => role === 'solid' && isBox && !moves);
    if (isBlocked(vx * tick + (Math.sign(vx) * body.width) / 2, 0.1)) vx = 0;
    if (vy > 0 && isBlocked(0, body.height + vy * tick)) vy = 0;
    x += vx * tick;
    const below =
      vy < 0
        ? planning.footholds
            .within(x, y + vy * tick, x, y)
            .find(({ kind, collider }) => kind !== 'ladder' && !collider.moves)
        : undefined;
    floor = below && footholdNear(below, x);
    y = floor ? floor.y : y + vy * tick;
    path.push({ x, y });
  }
  map.budget.spent += path.length;
  const ticks = path.length - 1;
  return { outcome: floor ? 'lands' : 'airborne', x, y, ticks, seconds: ticks * tick, path, ifReleased: false };
}

/** With no physics to search in, what the map does not know is hopeless. */
function makeDo(observer: PlainObserver, follower: EdgeFollower): Errands {
  const nothing = () => undefined;
  let tried: string | undefined;
  function hold(buttons: number, ticks: number): void {
    follower.legs = [holding(buttons, ticks, { x: observer.state.x, y: observer.feet })];
    follower.takeLeg();
  }
  return {
    drop: nothing,
    carryOver: nothing,
    deadEndOf: nothing,
    pass: nothing,
    goOn: () => false,
    waitFor: () => 'planning',
    seekFromAfar: () => 'hopeless',
    // What hangs over the actor's head is worth one jump.
    seek({ name, objective }) {
      if (objective.things?.length !== 1 || name === tried) return 'hopeless';
      tried = name;
      hold(Button.jump, 4 * SECOND_LOOK);
      return 'moving';
    },
    recover(heading, costOf) {
      const { map, state, feet, graph } = observer;
      const from = { x: state.x, y: feet, vx: state.vx, vy: state.vy };
      let [best, least] = [heading, Infinity];
      for (const side of state.supported || !map.budget.hasRoom ? [] : [0, heading, -heading]) {
        const landing = flightOf(map, from, side);
        const foothold = landing.outcome === 'lands' && graph.lookup.at(landing);
        const cost = foothold ? Math.min(1e6, costOf(foothold)) + landing.ticks : Infinity;
        if (cost < least) [best, least] = [side, cost];
      }
      hold(buttonToward(best) | (state.rising ? Button.jump : 0), SECOND_LOOK);
    },
  };
}

/** What a bot on a baked map has in place of the physics. */
export function plainFaculties(actor: Actor | Character, map: BotMap): Faculties {
  if (!(map instanceof BotMap))
    throw new InputError('That is not a map of the entry that this Bot is from. Make one with its BakedMap.');
  const observer = new PlainObserver(actor, map);
  return {
    observer,
    errandsFor: (follower) => makeDo(observer, follower),
    foresee(target, seen, predicts) {
      const { vx, buttons, grounded, climbing = false } = seen;
      const side = buttons === undefined ? Math.sign(Math.trunc(vx)) : directionOf(buttons);
      const isFlying = predicts && !grounded && !climbing && map.budget.urgently(() => map.budget.hasRoom);
      return { climbing, landing: isFlying ? flightOf(map, seen, side, target.profile) : undefined };
    },
  };
}
