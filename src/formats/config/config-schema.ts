import { z } from 'zod';
import { ABILITIES } from '../../level/level.js';
import { GOAL_EDGES } from '../legend/legend.js';
import { legendSchema } from '../legend/legend-schema.js';
import { cell, strictObject, versionField } from '../thing-schema.js';

export const CONFIG_FORMAT = 'foothold-config';
export const CONFIG_VERSION = 1;

const named = z.string().min(1).describe('A built-in name, or the path of a file from this one.');

const link = strictObject({
  from: cell.describe('Whoever presses up in this cell…'),
  to: cell.describe('…is put in this one.'),
  both: z.boolean().optional().describe('Whether it also leads back.'),
  forced: z.boolean().optional().describe('Whether it takes whoever enters, with no press.'),
});

const subject = z.union([cell, z.string().min(1)]);
const SUBJECT = 'A cell, the name of a target or a section, "goal", or a kind such as "collectibles".';
const CLAIMS = ['reachable', 'unreachable', 'unskippable', 'minWindow'] as const;

const expectation = strictObject({
  reachable: subject.optional().describe(`This must be reachable. ${SUBJECT}`),
  unreachable: subject.optional().describe(`This must be out of reach. ${SUBJECT}`),
  unskippable: subject.optional().describe(`No route to the goal may pass this by. ${SUBJECT}`),
  minWindow: z.int().min(1).max(120).optional().describe('No timing window may be under this many ticks.'),
  without: z.array(z.enum(ABILITIES)).optional().describe('Abilities that the player lacks for this expectation.'),
}).refine((given) => CLAIMS.filter((claim) => given[claim] !== undefined).length === 1, {
  message: `Give exactly one of ${CLAIMS.join(', ')}.`,
});

export type Expectation = z.infer<typeof expectation>;

const settings = {
  start: cell.optional().describe("[col, row] from the top left. It replaces the level's own start."),
  goal: z
    .union([cell, z.enum([...GOAL_EDGES, 'none'])])
    .optional()
    .describe("A cell, an edge, or none for a level that is meant to have no goal. It replaces the level's own goals."),
  level: z.string().optional().describe('One level or world of a project, or * for each level alone.'),
  links: z.array(link).optional().describe('Ways that the game provides and the map does not show, such as pipes.'),
  sections: z
    .record(z.string(), z.tuple([cell, cell]))
    .optional()
    .describe('Named parts of a level, each by two opposite corners. Skips and expectations speak of them.'),
  expect: z.array(expectation).optional().describe('What must hold. Those under "files" add to the shared ones.'),
};

export const configSchema = strictObject({
  $schema: z.string().optional(),
  format: z.literal(CONFIG_FORMAT).optional(),
  version: versionField(CONFIG_VERSION).optional(),
  legend: z.union([named, legendSchema]).optional(),
  // A profile's keys are checked where profiles are read.
  profile: z.union([named, z.looseObject({}).describe('What a profile file would hold.')]).optional(),
  set: z
    .array(z.string())
    .optional()
    .describe('KEY=VALUE, as for --set: it changes whichever player a level gets, its own too.'),
  ...settings,
  files: z
    .record(z.string(), strictObject({ legend: named.optional(), profile: named.optional(), ...settings }))
    .optional()
    .describe(
      'Settings for some levels only, by file name or by path from this file. * stands for any text, and FILE#LEVEL is one level of a project.',
    ),
}).meta({ title: 'Foothold config' });
