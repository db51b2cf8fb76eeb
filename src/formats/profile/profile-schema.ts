import { ABILITIES } from '../../level/level.js';
import { PROFILES } from '../../sim/profile/built-in.js';
import type { Figure } from '../../sim/profile/figures.js';
import { numberText } from '../../sim/profile/validate-profile.js';
import { ENGINES, TIME_UNITS } from './engines.js';
import { PROFILE_FORMAT, PROFILE_VERSION } from './profile-file.js';
import { SETTABLE } from './settings.js';

type Schema = Record<string, unknown>;

function schemaOf(figure: Figure): Schema {
  const { description } = figure;
  if (figure.type === 'boolean') return { description, type: 'boolean', default: figure.default };
  if (figure.type === 'choice') return { description, enum: figure.choices, default: figure.default };
  const { type, unit, min, max, nullable, axis } = figure;
  return {
    description: `${description} Unit: ${unit}. Range: ${numberText(min)} to ${numberText(max)}.`,
    type: nullable ? [type, 'null'] : type,
    ...(figure.default !== null || nullable ? { default: figure.default } : {}),
    'x-unit': unit,
    'x-range': [min, max],
    ...(axis && { 'x-axis': axis }),
    // A length may be in pixels and a time in frames, which leaves only the sign for an editor to check.
    ...(axis || unit === 's' ? min >= 0 && { minimum: 0 } : { minimum: min, maximum: max }),
  };
}

function figureSchemas(): Schema {
  const schemas: Record<string, Schema> = {};
  for (const [key, figure] of SETTABLE) {
    const [group = key, name] = key.split('.');
    const properties = { ...(schemas[group]?.properties as Schema | undefined), [name ?? key]: schemaOf(figure) };
    schemas[group] = name ? { type: 'object', additionalProperties: false, properties } : schemaOf(figure);
  }
  return schemas;
}

/** The JSON Schema of profile files, for editors. */
export function profileSchema(): Schema {
  const size = { type: 'number', exclusiveMinimum: 0 };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Foothold profile',
    description: 'The figures of a player. Defaults are those of the basic profile, and ranges are in tiles.',
    type: 'object',
    allowComments: true,
    allowTrailingCommas: true,
    additionalProperties: false,
    properties: {
      $schema: { type: 'string' },
      format: { const: PROFILE_FORMAT },
      version: { const: PROFILE_VERSION },
      name: { description: "What reports call the player. Default: the file's name.", type: 'string' },
      extends: {
        description: 'The profile whose figures this one changes: a built-in name, or a path from this file.',
        type: 'string',
        default: 'basic',
        examples: Object.keys(PROFILES),
      },
      engine: { description: "Sets that engine's usual conventions.", enum: Object.keys(ENGINES) },
      timeUnit: {
        description:
          'With frames, times count ticks, and speeds and accelerations are by the tick. tick stays in seconds.',
        enum: TIME_UNITS,
      },
      tileSize: {
        description: 'Pixels to a tile, or [width, height]. With it, lengths, speeds and accelerations are in pixels.',
        anyOf: [size, { type: 'array', items: size, minItems: 2, maxItems: 2 }],
      },
      without: {
        description: 'Abilities that are taken away for good.',
        type: 'array',
        items: { enum: ABILITIES },
      },
      ...figureSchemas(),
    },
  };
}
