import { z } from 'zod';
import { KIND_FIGURES } from '../level/kinds.js';
import { ABILITIES, BLOWS, EASINGS, SIDES } from '../level/level.js';
import { knownKeys } from './check-json.js';
import { FASTEST, THINNEST } from './check-thing.js';
import { LIMITS } from './limits.js';

/** An object that refuses unknown keys, and whose errors suggest the key that was meant. */
export function strictObject<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape, knownKeys(shape));
}

export const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
export const point = z.tuple([coordinate, coordinate]);
export const cell = z.tuple([z.int().min(0), z.int().min(0)]).describe('[col, row] from the top left, from 0.');
export const speed = z.number().min(0).max(FASTEST);
const length = z
  .number()
  .min(THINNEST)
  .max(2 * LIMITS.coordinate);
export const seconds = z.number().min(0).max(3600);
const edge = z.enum(['wall', 'open']).optional();

export const edges = strictObject({ left: edge, top: edge, right: edge, bottom: edge }).describe(
  'A wall is endless and cannot be hooked.',
);

export const shapeFields = {
  box: z
    .tuple([coordinate, coordinate, length, length])
    .optional()
    .describe('[x, y, width, height] from the bottom left.'),
  polygon: z.array(point).min(3).max(LIMITS.polygonPoints).optional().describe('May be concave, but not cross itself.'),
};

/** What both a level's `path` and a legend's `move` can have. */
export const pathFields = {
  loop: z.boolean().optional().describe('From the last point it goes on to the first, and does not turn back.'),
  ease: z.enum(EASINGS).optional().describe('How it speeds up from each end and slows to the next.'),
  clockwise: z.boolean().optional().describe('An orbit runs anticlockwise unless this is true.'),
};

/** The traits that both a level's things and a legend's meanings can have. */
export const traitFields = {
  hook: z.array(z.enum(SIDES)).optional().describe('The sides that a grapple holds on. Absent means all.'),
  spin: z.number().min(-3600).max(3600).optional().describe('Degrees a second, anticlockwise.'),
  crumble: strictObject({ after: seconds, back: seconds.optional() })
    .optional()
    .describe('Gone `after` seconds from a touch, and back `back` seconds later.'),
  friction: z.number().min(0).max(1000).optional().describe('Contact friction, 0.2 if absent.'),
  traction: z.number().min(0).max(10).optional().describe('The share of the stopping steer that works, 1 if absent.'),
  damage: z.number().min(0).optional().describe('A hazard or enemy with it hurts, and one without it kills.'),
  signals: z.array(z.string()).optional().describe('What a switch sends.'),
  once: z.boolean().optional().describe('The switch works only the first time.'),
  toggledBy: z.array(z.string()).optional().describe('Each of these signals flips `on`.'),
  on: z.boolean().optional().describe('When off, a thing that moves stands still and any other is absent.'),
  hidden: z.boolean().optional().describe('A solid that stops only a rise, until it has been struck from below.'),
  struck: z
    .boolean()
    .optional()
    .describe('A collectible, key, pickup or switch that is hit from below, and not touched.'),
  breaks: z
    .array(z.enum(BLOWS))
    .min(1)
    .optional()
    .describe('What breaks a solid for good. With a `lock`, only once that key is held.'),
  pushable: z.boolean().optional().describe('A solid box that falls, and that the player pushes by walking into it.'),
  stompable: z.boolean().optional().describe('An enemy that is gone for good once it has been landed on.'),
  lock: z.string().optional().describe('A door opens for the keys with the same lock.'),
  bounce: speed.optional().describe('The upward speed that a spring or enemy gives, in tiles a second.'),
  to: point.optional().describe('Where a teleporter puts the middle of the feet, in world units.'),
  forced: z.boolean().optional().describe('With false, a teleporter takes only those who press up in it.'),
  grants: z.enum(ABILITIES).optional().describe('The ability that a pickup gives.'),
  creature: z.boolean().optional().describe('A hazard that `--without enemies` leaves out.'),
  scripted: z
    .literal(['place', 'presence', false])
    .optional()
    .describe('What the game changes of it in a way that is not stated. No verdict then relies on it.'),
  ...(Object.fromEntries(
    KIND_FIGURES.map(([trait, { min, max, description }]) => [
      trait,
      z.number().min(min).max(max).optional().describe(description),
    ]),
  ) as object),
};

export function versionField(known: number) {
  return z.int().min(1).max(known).describe('The version of this format.');
}
