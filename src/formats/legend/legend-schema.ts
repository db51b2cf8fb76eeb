import { z } from 'zod';
import { THINNEST } from '../check-thing.js';
import {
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
import { GOAL_EDGES, ROLES } from './legend.js';

const LEGEND_FORMAT = 'foothold-legend';
export const LEGEND_VERSION = 1;

function oneOrMore<Item extends z.ZodType>(item: Item) {
  return z.union([item, z.array(item).min(1)]);
}

const roles = oneOrMore(z.enum(ROLES));
const names = oneOrMore(z.string()).optional();
const length = z.number().min(THINNEST).max(1000);

const orProperty = (figure: z.ZodNumber) => z.union([figure, z.string()]);
const ids = oneOrMore(z.union([z.int().min(0), z.string()])).optional();

const move = strictObject({
  through: z
    .union([z.array(point).min(1), z.string()])
    .optional()
    .describe('Offsets in tiles with y up, or a property that holds points, or that refers to or names an object.'),
  along: z.string().optional().describe('The name of a polyline.'),
  by: z
    .tuple([orProperty(coordinate), orProperty(coordinate)])
    .optional()
    .describe('The offset of its other end: tiles with y up, or properties with y down.'),
  rail: z
    .boolean()
    .optional()
    .describe("The object's rectangle or line is the track, and the thing has the rule's size."),
  around: z
    .union([point, z.string()])
    .optional()
    .describe(
      'The centre of its orbit: an offset in tiles with y up, or a property that refers to or names an object.',
    ),
  radius: orProperty(length).optional().describe('It orbits the place of its mark: tiles, or a property.'),
  speed: orProperty(speed).optional().describe('Tiles a second, or a property in pixels a second.'),
  seconds: orProperty(seconds.min(0.01))
    .optional()
    .describe('In place of speed: the time from end to end, or once round.'),
  pause: orProperty(seconds).optional().describe('The seconds that it waits at each end.'),
  unit: z
    .enum(['pixels', 'tiles'])
    .optional()
    .describe('Of the lengths and speeds that properties hold. Pixels if absent.'),
  ...pathFields,
});

const meaningFields = {
  role: roles.describe('What it is. A list makes it several things at once, such as solid and a hazard.'),
  box: shapeFields.box.describe(
    'The part that counts: [x, y, width, height] from the bottom left, where the whole is 1 × 1.',
  ),
  polygon: shapeFields.polygon.describe('The part that counts, where the whole is 1 × 1 and y is up.'),
  size: z
    .tuple([length, length])
    .optional()
    .describe("In tiles, around a point or on the middle of an object's bottom."),
  patrol: z.boolean().optional().describe('It stands on the ground below its mark and walks to and fro there.'),
  move: move.optional(),
  ...traitFields,
  to: z
    .union([point, z.string(), strictObject({ property: z.string(), matches: z.string() })])
    .optional()
    .describe(
      'Where a teleporter leads: world units, a property that refers to the place, or the object whose property `matches` holds what its own `property` does.',
    ),
  lock: z
    .union([z.string(), strictObject({ property: z.string() })])
    .optional()
    .describe('A door opens for the keys with the same lock, which a property may hold.'),
};

const meaning = strictObject(meaningFields);

const rule = strictObject({
  layer: names.describe("A layer's or group's name. Names ignore letter case, and * stands for any text."),
  name: names.describe("An object's or entity's name, with or without a number at its end."),
  class: names.describe('The class or type of an object, tile or layer, or the name or tag of an entity.'),
  property: names.describe(
    'A property, field or enum tag that is set and not false. A member of a class is outer.inner.',
  ),
  equals: oneOrMore(z.union([z.string(), z.number(), z.boolean()]))
    .optional()
    .describe('The value that `property` must have, or hold among its flags or items.'),
  tileset: names,
  tile: ids.describe('Tile ids within their tileset, as the editor shows them, and ranges such as "26-77".'),
  id: ids.describe('The ids of objects and ranges of them, or the iids of entities.'),
  value: oneOrMore(z.union([z.int(), z.string()]))
    .optional()
    .describe('IntGrid values, by number or name.'),
  shaped: z.boolean().optional().describe('Whether the tile has collision shapes of its own.'),
  ...meaningFields,
});

export const legendSchema = strictObject({
  $schema: z.string().optional(),
  format: z.literal(LEGEND_FORMAT).optional(),
  version: versionField(LEGEND_VERSION).optional(),
  extends: z.string().optional().describe('A built-in legend, or the path of a legend file from this one.'),
  characters: z
    .record(z.string(), z.union([roles, meaning]))
    .optional()
    .describe('For text levels. Each character of a key gets the meaning.'),
  rules: z.array(rule).optional().describe('For Tiled and LDtk. The first rule whose conditions all hold decides.'),
  guess: z.boolean().optional().describe('Guess what no rule fits. True if there are no rules.'),
  edges: edges.optional(),
  killDepth: z
    .number()
    .min(0)
    .max(1000)
    .optional()
    .describe('How many tiles below the grid a fall kills. 2 if absent.'),
  climbThrough: z
    .number()
    .min(0)
    .max(1000)
    .optional()
    .describe('Ladders lead through solid floors up to this many tiles thick.'),
  goal: z.enum(GOAL_EDGES).optional().describe('The goal of a level that marks none.'),
}).meta({ title: 'Foothold legend' });

export type WrittenMeaning = z.infer<typeof meaning>;
export type WrittenRule = z.infer<typeof rule>;
