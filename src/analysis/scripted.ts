import { withSkin } from '../formats/tile-sheet.js';
import { listed } from '../formats/wording.js';
import { kindOf } from '../level/kinds.js';
import { isTargetKind, type Level, type Point, type Thing } from '../level/level.js';
import { HAZARD_SKIN } from '../level/tile-map.js';
import { thingText } from './words.js';

function keptClear(thing: Thing): Thing {
  const { kind, scripted, path, spin } = thing;
  if (!scripted || (kindOf(thing).harms && kind !== 'enemy')) return thing;
  if (isTargetKind(kind)) return { ...thing, on: false, toggledBy: undefined, path: undefined, spin: undefined };
  const points = path?.points.map(([x, y]): Point => [x - HAZARD_SKIN, y - HAZARD_SKIN]) ?? [];
  return { kind: 'hazard', ...withSkin(thing), ...(path && { path: { ...path, points } }), ...(spin && { spin }) };
}

/**
 * The level to look for routes in. What a script changes is deadly there, or absent if it is a target, so a route that
 * is found relies neither on its being there nor on its being gone. Things keep their indices.
 */
export function clearOfScripted(level: Level): Level {
  const things = level.things.map(keptClear);
  return things.every((thing, index) => thing === level.things[index]) ? level : { ...level, things };
}

/** What to say of a target that is left open in a level with such things, if it has any. */
export function scriptedText(level: Level): string | undefined {
  const names = level.things.flatMap(({ scripted, creature }, index) =>
    scripted && !creature ? thingText(level, index) : [],
  );
  if (names.length === 0) return undefined;
  const advice = 'Say what it does in the legend, as by "move" or "scripted": false, or play the game with --game.';
  return `The game moves or switches ${listed(names, 3)} in an unknown way. ${advice}`;
}
