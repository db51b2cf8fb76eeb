import type { Point } from '../../level/level.js';
import type { Fields } from '../fields.js';
import type { PropertyValue } from '../legend/legend.js';
import { between } from '../lines.js';
import { isRecord } from '../parse-json.js';
import { frameOfBox, mapContour, pixelFeetOf, UNIT_SQUARE } from '../scene/contours.js';
import { type Destination, type Frame, isPropertyValue, type Layer, type Piece } from '../scene/scene.js';
import { quote } from '../wording.js';

/** An entity whose fields have not yet been followed. */
export interface Entity {
  readonly fields: Fields;
  readonly piece: Piece;
  readonly definition: Fields | undefined;
  /** Where its pivot is, in the world's pixels. */
  readonly position: Point;
  /** Where the editor starts a path through its points. */
  readonly pathOrigin: Point;
  /** A cell of its layer. */
  cellAt(col: number, row: number): Frame;
}

const CENTRE: Point = [0.5, 0.5];

/** `definitions` are by name. Files before LDtk 0.8 keep an entity's size and pivot only there. */
export function readEntity(
  written: Fields,
  layer: Layer,
  [left, top]: Point,
  cell: number,
  definitions: ReadonlyMap<string, Fields>,
): Entity {
  const name = written.text('__identifier');
  const fields = written.called(`entity ${quote(name)} on ${written.subject}`);
  const definition = definitions.get(name);
  const [width, height] = [
    fields.number('width', definition?.number('width', cell)),
    fields.number('height', definition?.number('height', cell)),
  ];
  const [pivotX, pivotY] = fields.point('__pivot', [
    definition?.number('pivotX', 0) ?? 0,
    definition?.number('pivotY', 0) ?? 0,
  ]);
  const [x, y] = fields.point('px');
  const frame = frameOfBox([left + x - pivotX * width, top + y - pivotY * height, width, height]);
  const properties = new Map<string, PropertyValue[]>();
  for (const field of fields.children('fieldInstances')) {
    const values = [field.raw.__value].flat().filter(isPropertyValue);
    if (values.length > 0) properties.set(field.text('__identifier'), values);
  }
  // The editor takes the entity's centre or, along an axis that cannot be resized, that of the cell with the pivot.
  const origin = (resizable: string, at: number, pivot: number, size: number) =>
    definition?.flag(resizable, true) === false
      ? (Math.trunc((pivot === 1 ? at - 1 : at) / cell) + 0.5) * cell
      : at + (0.5 - pivot) * size;
  const classes = [name, ...fields.items('__tags').filter((tag) => typeof tag === 'string')];
  return {
    fields,
    piece: {
      layer,
      name,
      id: fields.text('iid') || undefined,
      classes,
      properties,
      frame,
      contours: [mapContour(UNIT_SQUARE, frame)],
    },
    definition,
    position: [left + x, top + y],
    pathOrigin: [left + origin('resizableX', x, pivotX, width), top + origin('resizableY', y, pivotY, height)],
    cellAt: (col, row) => frameOfBox([left + col * cell, top + row * cell, cell, cell]),
  };
}

/** The entities' pieces, with the places that their points and references lead to, as the editor draws the way. `unread` are the other levels' ids. */
export function linkEntities(entities: readonly Entity[], unread: ReadonlySet<unknown>): Piece[] {
  const byIid = new Map(entities.map((entity) => [entity.fields.text('iid'), entity]));
  const stopOf = (from: Entity, value: unknown, display: string | undefined) => {
    if (!isRecord(value)) return [];
    if (typeof value.cx === 'number' && typeof value.cy === 'number') {
      const frame = from.cellAt(value.cx, value.cy);
      return { offset: between(from.pathOrigin, frame(CENTRE)), feet: pixelFeetOf({ frame }) };
    }
    const to = typeof value.entityIid === 'string' ? byIid.get(value.entityIid) : undefined;
    const endOf = (entity: Entity) =>
      display === 'RefLinkBetweenPivots' ? entity.position : entity.piece.frame(CENTRE);
    return to ? { offset: between(endOf(from), endOf(to)), feet: pixelFeetOf(to.piece) } : [];
  };
  return entities.map((entity) => {
    const links = new Map<string, Destination>();
    for (const field of entity.fields.children('fieldInstances')) {
      const name = field.text('__identifier');
      const defined = entity.definition?.children('fieldDefs').find((each) => each.text('identifier') === name);
      const display = defined?.text('editorDisplayMode');
      const stops = [field.raw.__value].flat().flatMap((value) => stopOf(entity, value, display));
      const offsets: Point[] = [[0, 0], ...stops.map(({ offset }) => offset)];
      if (display === 'PointPathLoop' && stops.length > 1) offsets.push([0, 0]);
      if (stops[0]) links.set(name, { offsets, feet: stops[0].feet });
    }
    const hasLostLink = entity.fields
      .children('fieldInstances')
      .flatMap(({ raw }) => raw.__value)
      .some(
        (value) =>
          isRecord(value) &&
          typeof value.entityIid === 'string' &&
          !byIid.has(value.entityIid) &&
          !unread.has(value.levelIid),
      );
    return { ...entity.piece, links, ...(hasLostLink && { hasLostLink }) };
  });
}
