import { InputError } from '../../level/input-error.js';
import type { Grid, Path, Point, Thing } from '../../level/level.js';
import { boundsOf, outlineOf, sweptBoundsOf } from '../../level/places.js';
import { checkJson } from '../check-json.js';
import { mixFault, pathFault, polygonFault, traitFault } from '../check-thing.js';
import { checkVersion } from '../check-version.js';
import type { Draft } from '../draft/draft.js';
import { movedBy, orbitOf } from '../draft/movement.js';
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
    const refuse = (fault: string) => new InputError(`things[${index}] ${fault}`, document.placeOf(['things', index]));
    const fault =
      (thing.box === undefined) === (thing.polygon === undefined)
        ? 'needs either "box" or "polygon", and not both.'
        : (traitFault(thing as Thing, thing.kind) ??
          mixFault(thing as Thing, [thing.kind]) ??
          (thing.polygon && polygonFault(thing.polygon)));
    if (fault) throw refuse(fault);
    return thing.path ? withPath(thing as Thing, thing.path, refuse) : (thing as Thing);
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

type WrittenPath = Omit<Path, 'points'> & { points?: readonly Point[]; around?: Point; clockwise?: boolean };

/** An orbit is kept as a loop of points. */
function withPath(thing: Thing, written: WrittenPath, refuse: (fault: string) => InputError): Thing {
  const { points, around, clockwise, ...timing } = written;
  if (!points === !around) throw refuse('needs either "points" or "around" in its path, and not both.');
  const fault = pathFault({ ...timing, points: [] });
  if (fault) throw refuse(fault);
  if (!around) return { ...thing, path: { points: points ?? [], ...timing } };
  const [x, y, width, height] = boundsOf(thing);
  const centre: Point = [around[0] - x - width / 2, around[1] - y - height / 2];
  if (centre.every((offset) => offset === 0))
    throw refuse('orbits its own middle. Move it off "around", or give it a "spin".');
  const { path, ...still } = thing;
  return movedBy(still, orbitOf(centre, clockwise), { ...timing, loop: true });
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
