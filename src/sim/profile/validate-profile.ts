import { InputError } from '../../level/input-error.js';
import { ABILITIES } from '../../level/level.js';
import { FIGURE_BY_KEY, valueAt } from './figure-keys.js';
import type { Figure, NumberFigure } from './figures.js';
import type { Profile } from './profile.js';
import { MOST_TILES_A_TICK, ROUNDING, topSpeedsOf } from './speeds.js';

/** Why the physics cannot honour a profile, and the keys that have a part in that, the likeliest first. */
export interface ProfileFault {
  readonly keys: readonly string[];
  readonly problem: string;
}

export function numberText(value: number): string {
  return String(Number(value.toPrecision(6)));
}

export function valueText(value: unknown): string {
  if (typeof value === 'number') return numberText(value);
  const text = value === undefined ? 'missing' : JSON.stringify(value);
  return text.length > 40 ? `${text.slice(0, 39)}…` : text;
}

/** The unit to write after a number. Shares, factors and counts have none. */
function unitText(figure: NumberFigure, inPixels: boolean): string {
  if (figure.axis) return ` ${inPixels ? figure.unit.replace('tiles', 'px') : figure.unit}`;
  return ['s', '1/s', 'frames', '1/frame', 'degrees'].includes(figure.unit) ? ` ${figure.unit}` : '';
}

function numberFault(key: string, figure: NumberFigure, value: unknown, tile: number): string | undefined {
  if (value === null && figure.nullable) return undefined;
  const unit = unitText(figure, tile !== 1);
  const range = `from ${numberText(figure.min * tile)} to ${numberText(figure.max * tile)}${unit}`;
  const isWhole = figure.type === 'integer';
  if (typeof value !== 'number' || !Number.isFinite(value) || (isWhole && !Number.isInteger(value))) {
    const orNull = figure.nullable ? ', or null' : '';
    return `${key} is ${valueText(value)}, but must be a ${isWhole ? 'whole ' : ''}number ${range}${orNull}.`;
  }
  const slack = ROUNDING * Math.abs(value / tile);
  if (value / tile >= figure.min - slack && value / tile <= figure.max + slack) return undefined;
  const hint = value < 0 && figure.min >= 0 && figure.axis ? ' Give its size alone, without a sign.' : '';
  return `${key} is ${numberText(value)}, but must be ${range}.${hint}`;
}

/** What is wrong with one value, if anything. `tile` is the pixels to a tile where the value is in pixels. */
export function figureFault(key: string, figure: Figure, value: unknown, tile = 1): string | undefined {
  if (figure.type === 'boolean')
    return typeof value === 'boolean' ? undefined : `${key} is ${valueText(value)}, but must be true or false.`;
  if (figure.type !== 'choice') return numberFault(key, figure, value, tile);
  if (figure.choices.includes(value as string)) return undefined;
  return `${key} is ${valueText(value)}, but must be ${figure.choices.map(valueText).join(' or ')}.`;
}

/** The first fault of a profile, if it has any. */
export function profileFault(profile: Profile): ProfileFault | undefined {
  for (const [key, figure] of FIGURE_BY_KEY) {
    const problem = figureFault(key, figure, valueAt(profile, key));
    if (problem) return { keys: [key], problem };
  }
  if (typeof profile.name !== 'string')
    return { keys: ['name'], problem: `name is ${valueText(profile.name)}, but must be text.` };
  if (!Array.isArray(profile.without) || profile.without.some((ability) => !ABILITIES.includes(ability)))
    return { keys: ['without'], problem: `without must be a list of abilities: ${ABILITIES.join(', ')}.` };

  const tooFast = topSpeedsOf(profile).find(({ speed }) => speed * profile.tick > MOST_TILES_A_TICK + ROUNDING);
  if (!tooFast) return undefined;
  const limit = `At a tick of ${numberText(profile.tick)} s the limit is ${numberText(MOST_TILES_A_TICK / profile.tick)} tiles/s`;
  return {
    keys: [...tooFast.keys, 'tick'],
    problem: `${tooFast.name} is ${numberText(tooFast.speed)} tiles/s, which passes more than ${MOST_TILES_A_TICK} tiles in a tick. ${limit}: lower it, or shorten tick.`,
  };
}

/** Returns the profile, or throws an `InputError` that names the figure which the physics cannot honour. */
export function validateProfile(profile: Profile): Profile {
  const fault = profileFault(profile);
  if (fault) throw new InputError(fault.problem);
  return profile;
}
