import type { BotMap } from '../planner/map/bot-map.js';
import type { Vec } from '../planner/map/units.js';
import { numberText } from '../sim/profile/validate-profile.js';
import type { Sighting } from './sighting.js';
import type { WiringWatch } from './wiring-watch.js';

/** A crouch or a squash changes a body's size by less than this factor. */
const SIZE_SLACK = 1.6;
/** A body that goes this many times as fast as it says gives its velocity per step, or in other units. */
const PER_STEP = 6;
/** Physics may let a body sink into the ground for so many steps. */
const SUNK_FOR = 30;
/** The steps a second that games and screens usually have. */
const RATES = [20, 25, 30, 50, 60, 75, 90, 100, 120, 144, 165, 240];
const UNITS = "Check the map's units, and that bounds() gives the corner where x and y are least.";

const sizeText = (width: number, height: number): string => `${numberText(width)} × ${numberText(height)}`;

function placeProblem(map: BotMap, what: string, point: Vec): string | undefined {
  const { x, y } = point;
  if (!Number.isFinite(x + y)) return `${what} needs x and y as numbers.`;
  if (map.graph.lookup.isOpen(x, y)) return undefined;
  const given = map.units.toGame(point);
  return `${what}, at ${numberText(given.x)}, ${numberText(given.y)}, is in a wall or outside the level.`;
}

function garbleOf(who: string, seen: Sighting): string | undefined {
  if (seen.hasThrown) return `${who} threw: ${String(seen.error)}`;
  if (!Number.isFinite(seen.width + seen.height)) return `${who}'s bounds() needs width and height as numbers.`;
  return Number.isFinite(seen.vx + seen.vy) ? undefined : `${who}'s velocity() needs x and y as numbers.`;
}

/** What looks wrong with a host's actor, as it was last seen. */
export function actorProblem(map: BotMap, seen: Sighting, watch: WiringWatch): string | undefined {
  const { body, tick } = map.profile;
  const garble = garbleOf('The actor', seen);
  if (garble) return garble;
  const isOff = (size: number, planned: number): boolean => Math.max(size / planned, planned / size) > SIZE_SLACK;
  if (isOff(seen.width, body.width) && isOff(seen.height, body.height)) {
    const sizes = `${sizeText(seen.width, seen.height)} tiles, but its profile says ${sizeText(body.width, body.height)}`;
    return `The actor is ${sizes}. Check the map's units.`;
  }
  const isAdrift = (seen.grounded && watch.adriftFor > SUNK_FOR) || !Number.isFinite(seen.x + seen.y);
  const misplaced = isAdrift ? placeProblem(map, "The middle of the actor's feet", seen) : undefined;
  if (misplaced) return `${misplaced} ${UNITS}`;
  return watch.problem ?? paceProblem(watch.across.factor, watch.up.factor, tick);
}

/** For an actor that goes some factors farther in a step, across and up, than its velocity says. */
function paceProblem(across: number | undefined, up: number | undefined, tick: number): string | undefined {
  const factor = across ?? up;
  if (factor === undefined) return undefined;
  if (factor < 0)
    return `The actor moves against its velocity().${across === undefined ? 'y' : 'x'}. Give that in the map's units, with the same sign as in bounds().`;
  if (factor > PER_STEP)
    return `The actor moves ${Math.round(factor)} times as fast as its velocity() says. Give that per second, in the map's units.`;
  if (factor < 1 / PER_STEP)
    return `The actor's velocity() says ${Math.round(1 / factor)} times as much as it moves. Give that in the map's units.`;
  const rate = 1 / (tick * factor);
  const likely = RATES.find((each) => Math.abs(each / rate - 1) < 0.06) ?? Math.round(rate);
  return `The actor moves as if update() were called ${likely} times a second, but the profile's tick is for ${numberText(1 / tick)}. Call it once in each step of the physics, whose length is tick.`;
}

/** What is wrong with a target, or with the points that a bot was sent to. */
export function goalProblem(map: BotMap, target: Sighting | undefined, points: readonly Vec[]): string | undefined {
  if (target) return garbleOf('The target', target) ?? placeProblem(map, 'The target', target);
  const problems = points.map((point, at) => placeProblem(map, points.length > 1 ? `Point ${at}` : 'The goal', point));
  return problems.find(Boolean);
}
