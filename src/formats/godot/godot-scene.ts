import { InputError } from '../../level/input-error.js';
import type { Box, Point } from '../../level/level.js';
import { boundsOf, outlineOf } from '../../level/places.js';
import { checkCellCount } from '../limits.js';
import { stemOf } from '../paths.js';
import { ignoredReading, type Scene } from '../scene/scene.js';
import { tidy } from '../tidy.js';
import { quote } from '../wording.js';
import type { CellLayer } from './cells.js';
import { RoleGuesser } from './guess-roles.js';
import type { OpenScene } from './open-scene.js';
import { boundsOfContours, isBody, isMarker, PieceMaker } from './pieces.js';
import { findPlayer, type Player } from './player.js';
import { collidersOf } from './shapes.js';
import { apply, type Transform } from './transform.js';
import type { SceneNode } from './tree.js';

const USUAL_CELL = 32;
/** `process_mode` when it takes a node's shapes out of the physics. */
const DISABLED = 4;

/** The cells that a layer uses: the left, top, columns and rows. */
function usedBox({ cells }: CellLayer): Box {
  const [left, top, width, height] = boundsOf({ polygon: cells.map(({ col, row }) => [col, row]) });
  return [left, top, width + 1, height + 1];
}

/** The bounds of the player's shapes, as they are scaled in its scene. */
export function bodyOf({ node, scene }: Player): { box: Box; isRound: boolean } | undefined {
  const colliders = collidersOf(node, scene.project, scene.isGodot3).filter(({ contours }) => contours.length > 0);
  const box = boundsOfContours(colliders.flatMap(({ contours }) => contours));
  return colliders.length > 0 ? { box, isRound: colliders.every(({ isRound }) => isRound) } : undefined;
}

/** With no tiles to go by, a cell is the power of two that is nearest to the player's height. */
function cellFor(player: Player | undefined): Point {
  const height = (player && bodyOf(player)?.box[3]) || USUAL_CELL;
  const side = 2 ** Math.max(2, Math.round(Math.log2(height)));
  return [side, side];
}

function isInPlay(node: SceneNode): boolean {
  const mode = node.line.map((each) => each.number('process_mode', 0)).find(Boolean);
  return !node.isBackdrop && (mode !== DISABLED || node.number('disable_mode', 0) !== 0);
}

export function godotScene(open: OpenScene): Scene {
  const { file, nodes, tiles } = open;
  const notes = new Set<string>();
  const player = findPlayer(open);
  const maker = new PieceMaker(open, player, notes);
  const layers = open.layers.filter(({ node, enabled }) => enabled && !node.isBackdrop);
  const isOfPlayer = (node: SceneNode) => node.line.slice(1).some((each) => each === player?.node);
  const things = nodes.filter(
    (node) => (isBody(node) || node.type === 'Area2D' || isMarker(node)) && isInPlay(node) && !isOfPlayer(node),
  );

  // The grid is that of the layer with most cells that collide.
  const weightOf = (layer: CellLayer) => {
    const collides = tiles.of(layer).map((tile) => tile?.bodies.some(({ colliders }) => colliders.length > 0));
    return layer.cells.reduce((sum, { tile }) => sum + (collides[tile] ? 1 : 1e-7), 0);
  };
  const [main] = layers.map((layer) => [layer, weightOf(layer)] as const).sort((a, b) => b[1] - a[1])[0] ?? [];
  const [a, b, c, d, ...origin]: Transform = main ? maker.animator.placeOf(main.node) : [1, 0, 0, 1, 0, 0];
  const cell: Point = main
    ? [tidy(main.size[0] * Math.hypot(a, b)), tidy(main.size[1] * Math.hypot(c, d))]
    : cellFor(player);
  if (main && !cell.every((side) => side >= 0.01 && side < 1e6))
    throw main.node.fault('the scale leaves the cells no usable size');

  const corners = [
    ...layers.flatMap((layer) => {
      const [box, place] = [usedBox(layer), maker.animator.placeOf(layer.node)];
      checkCellCount(`The layer ${quote(layer.name || layer.node.name)}`, box[2], box[3], layer.node.place);
      return outlineOf({ box }).map(([col, row]) => apply(place, [col * layer.size[0], row * layer.size[1]]));
    }),
    ...(main ? [] : things.filter(isBody))
      .flatMap((node) => maker.collidersOf(node))
      .flatMap(({ contours }) => contours.flatMap(({ points }) => points)),
  ];
  const bounds = snapped(boundsOf({ polygon: corners.length > 0 ? corners : [[0, 0]] }), cell, origin);
  if (!bounds.every(Number.isFinite))
    throw new InputError('Something is too far away or too large. Move it.', { file });
  // An endless floor must lie under all that stands on it, also beyond the tiles.
  const outlying = things.flatMap((node) =>
    isMarker(node)
      ? [apply(node.global, [0, 0])]
      : maker.collidersOf(node).flatMap(({ contours }) => contours.flatMap(({ points }) => points)),
  );
  const reach = snapped(boundsOf({ polygon: [...outlineOf({ box: bounds }), ...outlying] }), cell, origin);
  const made = layers.map((layer) => maker.ofLayer(layer, usedBox(layer)));
  const objects = [
    ...made.flatMap(({ objects }) => objects),
    ...things.flatMap((node) => maker.ofNode(node, reach, cell)),
  ];

  if (!main) notes.add(`The scene has no tiles, so a cell is taken to be ${cell[0]} pixels.`);
  if (!player)
    notes.add("No player is found in the scene or its project, so every collision layer is read as the player's.");
  const guesser = new RoleGuesser(maker.facts, cell, player?.why ?? '');
  return {
    file,
    name: stemOf(file),
    cell,
    bounds,
    endless: true,
    edges: { left: 'open', right: 'open' },
    blocks: made.flatMap(({ blocks }) => blocks),
    objects,
    guess: (pieces, known) => guesser.rulesFor(pieces, known),
    ignored: open.layers.flatMap((layer) => {
      const subject = `layer ${quote([...layer.node.path, layer.name].filter(Boolean).join('/'))}`;
      if (!layers.includes(layer))
        return ignoredReading(
          subject,
          layer.enabled ? 'it scrolls, as scenery does' : 'it is disabled',
          layer.cells.length,
          'cell',
        );
      const lacking = layer.cells.filter(({ tile }) => !tiles.of(layer)[tile]).length;
      return lacking > 0
        ? ignoredReading(`undefined tiles on ${subject}`, 'the tile set lacks them', lacking, 'cell')
        : [];
    }),
    notes: [...notes],
  };
}

/** The whole cells that hold a box. */
function snapped([x, y, width, height]: Box, cell: Point, origin: Point): Box {
  const edge = (at: number, axis: 0 | 1, round: (cells: number) => number) =>
    origin[axis] + round(tidy((at - origin[axis]) / cell[axis])) * cell[axis];
  const [left, top] = [edge(x, 0, Math.floor), edge(y, 1, Math.floor)];
  const [right, bottom] = [edge(x + width, 0, Math.ceil), edge(y + height, 1, Math.ceil)];
  return [left, top, Math.max(cell[0], right - left), Math.max(cell[1], bottom - top)];
}
