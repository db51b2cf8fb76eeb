import { InputError } from '../../level/input-error.js';
import type { Grid, Point, Thing } from '../../level/level.js';
import { boundsOf, outlineOf, sweptBoundsOf } from '../../level/places.js';
import { checkJson } from '../check-json.js';
import { polygonFault, traitFault } from '../check-thing.js';
import { checkVersion } from '../check-version.js';
import type { Draft } from '../draft/draft.js';
import { checkCellCount, checkThingCount } from '../limits.js';
import { isRecord, type JsonDocument } from '../parse-json.js';
import { stemOf } from '../paths.js';
import { listed, quote } from '../wording.js';
import { levelSchema } from './level-schema.js';
import { LEVEL_VERSION } from './write-level.js';

const KILL_DEPTH = 2;

/** Reads our own format, keeping the file's coordinates. */
export function readNative(document: JsonDocument): Draft {
  const { file, value } = document;
  checkVersion(document, LEVEL_VERSION);
  if (isRecord(value) && Array.isArray(value.things)) checkThingCount(value.things.length, { file });
  const { name, profile, pixels, start, ...data } = checkJson(levelSchema, document);

  const things = data.things.map((thing, index) => {
    const fault =
      (thing.box === undefined) === (thing.polygon === undefined)
        ? 'needs either "box" or "polygon", and not both.'
        : (traitFault(thing, thing.kind) ?? (thing.polygon && polygonFault(thing.polygon)));
    if (fault) throw new InputError(`things[${index}] ${fault}`, document.placeOf(['things', index]));
    return thing as Thing;
  });
  const grid = data.grid ?? gridAround(things, start);
  checkCellCount('The level', grid.cols, grid.rows, { file });
  const killY = data.killY ?? grid.y - KILL_DEPTH;
  return {
    name: name ?? stemOf(file),
    grid,
    edges: { left: 'open', top: 'open', right: 'open', bottom: 'open', ...data.edges },
    killY,
    things,
    ...(profile !== undefined && { profile }),
    ...(pixels && { pixels }),
    ...(data.goal && { goal: data.goal }),
    start: start && {
      feet: start,
      // Finding a line takes a second pass over the file, so it waits for an error.
      get place() {
        return document.placeOf(['start']);
      },
    },
    patrollers: [],
    notes: unheardSignals(things),
    readings: [],
  };
}

function gridAround(things: readonly Thing[], start: Point | undefined): Grid {
  const corners = things.flatMap((thing) => outlineOf({ box: sweptBoundsOf(thing) }));
  if (start) corners.push(start, [Math.floor(start[0]) + 1, Math.floor(start[1]) + 1]);
  const [left, bottom, width, height] = boundsOf({ polygon: corners.length > 0 ? corners : [[0, 0]] });
  // Sums such as 0.1 + 2.9 must not add a column.
  const slack = 1e-9;
  const [x, y] = [Math.floor(left + slack), Math.floor(bottom + slack)];
  const [cols, rows] = [Math.ceil(left + width - slack) - x, Math.ceil(bottom + height - slack) - y];
  return { x, y, cols: Math.max(1, cols), rows: Math.max(1, rows) };
}

function unheardSignals(things: readonly Thing[]): string[] {
  const sent = new Set(things.flatMap((thing) => thing.signals ?? []));
  const unsent = new Set(things.flatMap((thing) => thing.toggledBy ?? []).filter((signal) => !sent.has(signal)));
  return unsent.size > 0 ? [`No switch sends ${listed([...unsent].map(quote))}, which toggledBy names.`] : [];
}
