import { basename, dirname } from 'pathe';
import { InputError } from '../../level/input-error.js';
import type { Point } from '../../level/level.js';
import type { Fields } from '../fields.js';
import type { FileReader } from '../file-reader.js';
import { isUrl, pathFrom } from '../paths.js';
import { quote } from '../wording.js';

export interface PlacedMap {
  readonly file: string;
  /** Where its own origin is in the world, in pixels. */
  readonly at: Point;
}

/** A repeat within a repeat, or many repeats, can take a pattern hours to match. */
const SLOW_PATTERN = /[*+}|][^()]*\)+[*+{]|([*+{][^*+{]*){6}/;

function matcherOf(pattern: Fields): RegExp {
  const source = pattern.text('regexp');
  const fix = 'It needs two groups of digits, for x and y, as in "map-(\\\\d+)-(\\\\d+)\\\\.tmx".';
  if (source.length > 200 || SLOW_PATTERN.test(source))
    throw pattern.fault(`the pattern ${quote(source)} has too many repeats to be matched quickly. ${fix}`);
  try {
    if (new RegExp(`${source}|`).exec('')?.length === 3) return new RegExp(source);
  } catch {
    // The message below serves for this too.
  }
  throw pattern.fault(`the pattern ${quote(source)} cannot be used. ${fix}`);
}

/** The maps of a Tiled world: those that it lists, and those beside it whose names fit its patterns. */
export function mapsOfWorld(document: Fields, read: FileReader): PlacedMap[] {
  const world = document.called('the world');
  const listed = world.children('maps').map((map): PlacedMap => {
    const named = map.text('fileName');
    if (named === '' || isUrl(named)) throw map.fault('"fileName" must be the path of a map on this disk.');
    return { file: pathFrom(world.file, named), at: [map.number('x', 0), map.number('y', 0)] };
  });
  const matched = world.children('patterns').flatMap((pattern) => {
    const matcher = matcherOf(pattern);
    return (read.list?.(dirname(world.file)) ?? []).flatMap((path): PlacedMap | [] => {
      const [, x, y] = matcher.exec(basename(path)) ?? [];
      if (x === undefined || /~$|\.(bak|orig|png)$/i.test(path)) return [];
      const along = (index: string | undefined, axis: string) =>
        (Number(index) || 0) * pattern.number(`multiplier${axis}`, 1) + pattern.number(`offset${axis}`, 0);
      return { file: pathFrom(world.file, basename(path)), at: [along(x, 'X'), along(y, 'Y')] };
    });
  });
  const maps = new Map([...listed, ...matched].reverse().map((map) => [map.file, map]));
  if (maps.size > 0) return [...listed, ...matched].filter((map) => maps.get(map.file) === map);
  throw new InputError('The world has no maps: it lists none, and no file beside it fits a pattern.', {
    file: world.file,
  });
}
