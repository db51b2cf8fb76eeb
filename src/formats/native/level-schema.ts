import { z } from 'zod';
import { THING_KINDS } from '../../level/level.js';
import { LIMITS } from '../limits.js';
import {
  cell,
  coordinate,
  edges,
  pathFields,
  point,
  seconds,
  shapeFields,
  speed,
  strictObject,
  traitFields,
  versionField,
} from '../thing-schema.js';
import { LEVEL_FORMAT, LEVEL_VERSION } from './write-level.js';

const wholeCoordinate = z.int().min(-LIMITS.coordinate).max(LIMITS.coordinate);
const pixelLength = z.number().positive();

const thing = strictObject({
  kind: z.enum(THING_KINDS),
  name: z.string().optional(),
  ...shapeFields,
  cell: cell.optional().describe('The cell that reports name, where that is not the middle of the shape.'),
  path: strictObject({
    points: z.array(point).min(1).max(LIMITS.polygonPoints).optional(),
    around: point.optional().describe('In place of points: its middle orbits this place.'),
    speed,
    pause: seconds.optional().describe('The seconds that it waits at each end.'),
    ...pathFields,
  })
    .optional()
    .describe('The bottom left corner heads for the first point, then shuttles along them, in tiles a second.'),
  ...traitFields,
  outside: z.boolean().optional().describe('It fills space that belongs to no room of the level.'),
});

export const levelSchema = strictObject({
  $schema: z.string().optional(),
  format: z.literal(LEVEL_FORMAT),
  version: versionField(LEVEL_VERSION),
  name: z.string().optional().describe("The file's name if absent."),
  profile: z.string().optional().describe("The name of the level's own profile, or its path from this file."),
  start: point.optional().describe('The middle of the feet.'),
  goal: z.literal('none').optional().describe('Says that the level is meant to have no goal.'),
  killY: coordinate.optional().describe('Feet below this have fallen out. 2 below the grid if absent.'),
  grid: strictObject({ x: wholeCoordinate, y: wholeCoordinate, cols: z.int().min(1), rows: z.int().min(1) })
    .optional()
    .describe('The whole tiles around the start and all things if absent.'),
  edges: edges.optional(),
  pixels: strictObject({ tile: z.tuple([pixelLength, pixelLength]), origin: z.tuple([z.number(), z.number()]) })
    .optional()
    .describe("For a level from an editor: a cell's size there, and the grid's top left corner."),
  things: z.array(thing),
}).meta({ title: 'Foothold level', description: 'One unit is one tile, and y is up.' });
