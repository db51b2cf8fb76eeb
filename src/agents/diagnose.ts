import type { BotMap } from '../planner/map/bot-map.js';
import type { Vec } from '../planner/map/units.js';
import { numberText } from '../sim/profile/validate-profile.js';
import type { Sighting } from './sighting.js';

/** A crouch or a squash changes a body's size by less than this factor. */
const SIZE_SLACK = 1.6;
/** A body that goes this many times as fast as it says gives its velocity per step. */
const PER_STEP = { least: 20, most: 300 };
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
  if (seen.error !== undefined) return `${who} threw: ${String(seen.error)}`;
  if (!Number.isFinite(seen.width + seen.height)) return `${who}'s bounds() needs width and height as numbers.`;
  return Number.isFinite(seen.vx + seen.vy) ? undefined : `${who}'s velocity() needs x and y as numbers.`;
}

/** What looks wrong with a host's actor, as it was last seen. */
export function actorProblem(map: BotMap, seen: Sighting): string | undefined {
  const { body, tick } = map.profile;
  const garble = garbleOf('The actor', seen);
  if (garble) return garble;
  const isOff = (size: number, planned: number): boolean => Math.max(size / planned, planned / size) > SIZE_SLACK;
  if (isOff(seen.width, body.width) && isOff(seen.height, body.height)) {
    const sizes = `${sizeText(seen.width, seen.height)} tiles, but its profile says ${sizeText(body.width, body.height)}`;
    return `The actor is ${sizes}. Check the map's units.`;
  }
  const isInLevel = seen.grounded || !Number.isFinite(seen.x + seen.y);
  const misplaced = isInLevel ? placeProblem(map, "The middle of the actor's feet", seen) : undefined;
  if (misplaced) return `${misplaced} ${UNITS}`;
  const heuristicWeight = seen.stride / tick / seen.vx;
  return heuristicWeight > PER_STEP.least && heuristicWeight < PER_STEP.most
    ? `The actor moves ${Math.round(heuristicWeight)} times as fast as its velocity() says. Give that per second.`
    : undefined;
}

/** What is wrong with a target, or with the points that a bot was sent to. */
export function goalProblem(map: BotMap, target: Sighting | undefined, points: readonly Vec[]): string | undefined {
  if (target) return garbleOf('The target', target) ?? placeProblem(map, 'The target', target);
  const problems = points.map((point, at) => placeProblem(map, points.length > 1 ? `Point ${at}` : 'The goal', point));
  return problems.find(Boolean);
}
