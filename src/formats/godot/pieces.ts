import type { Box, Point } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import type { PropertyValue } from '../legend/legend.js';
import { checkThingCount } from '../limits.js';
import { frameOfBox, mapContour, UNIT_SQUARE } from '../scene/contours.js';
import {
  type Contour,
  isPropertyValue,
  type Layer,
  NO_PROPERTIES,
  type Piece,
  remembered,
  type TileBlock,
} from '../scene/scene.js';
import { quote } from '../wording.js';
import type { CellLayer } from './cells.js';
import { BELT, BLOCKS, type Facts, ONE_WAY } from './guess-roles.js';
import { itemsOf, textOf } from './item.js';
import { Animator } from './motion.js';
import type { OpenScene } from './open-scene.js';
import { Call, type Value } from './parse.js';
import { isCharacter, namesOf, type Player } from './player.js';
import { codeOf, functionOf } from './script-text.js';
import { type Collider, collidersOf, slabOf } from './shapes.js';
import type { Tile } from './tile-sets.js';
import { apply, compose, type Transform, translation } from './transform.js';
import type { SceneNode } from './tree.js';

export const isBody = ({ type }: SceneNode) => type.endsWith('Body2D');
export const isMarker = ({ type }: SceneNode) => type === 'Marker2D' || type === 'Position2D';

/** Godot 3 has a mode for it, of which the first and the third feel forces. */
const isFrozen = (body: SceneNode) => body.flag('freeze') || body.number('mode', 0) % 2 === 1;

/** How far an endless floor or wall is drawn beyond all else, in cells. */
const BOUNDARY_MARGIN = 4;

export const boundsOfContours = (contours: readonly Contour[]): Box =>
  boundsOf({ polygon: contours.flatMap(({ points }) => points) });

/** Makes pieces of a scene's tiles, bodies, areas and markers, and keeps what each one's role is guessed from. */
export class PieceMaker {
  readonly facts = new Map<Piece, Facts>();
  readonly animator: Animator;
  /** The root, and each node that holds tiles: their names are those of places, and not of things. */
  private readonly places: ReadonlySet<SceneNode>;

  private readonly plainCode = remembered((text: string) => codeOf(text).join('\n'));
  private readonly layerOf = remembered((parent: SceneNode): Layer => {
    const [groups, name] = [parent.path.slice(0, -1), parent.name];
    return { name, groups, class: '', properties: NO_PROPERTIES, holds: 'objects', visible: true, parallax: false };
  });

  constructor(
    private readonly scene: OpenScene,
    private readonly player: Player | undefined,
    private readonly notes: Set<string>,
  ) {
    this.animator = new Animator(scene, notes);
    this.places = new Set([scene.root, ...scene.layers.flatMap(({ node }) => node.line.slice(1))]);
  }

  collidersOf(node: SceneNode): Collider[] {
    const { scene, animator } = this;
    const mayComeOn = (shape: SceneNode) => node !== this.player?.node && animator.isSwitched(shape);
    return collidersOf(node, scene.project, scene.isGodot3, (child) => animator.placeOf(child), mayComeOn);
  }

  /** The pieces of a body, an area or a marker. `bounds` and `cell` say how much of an endless boundary is needed. */
  ofNode(node: SceneNode, bounds: Box, cell: Point): Piece[] {
    const { project } = this.scene;
    const [layer, mask] = [node.number('collision_layer', 1), node.number('collision_mask', 1)];
    const isPlayer = node === this.player?.node;
    const blocks = isBody(node) && !isPlayer && this.blocks(layer, mask);
    const holders = node.line.slice(1).filter((each) => !this.places.has(each));
    const own = namesOf(node, project);
    const around = holders.flatMap((each) => namesOf(each, project));
    const physics = isMarker(node) ? [] : this.namesOfBits(layer);
    const colliders = this.collidersOf(node);
    const facts: Facts = {
      is: isPlayer ? 'player' : isMarker(node) ? 'marker' : isBody(node) ? 'body' : 'area',
      node,
      own,
      around,
      physics,
      walks: !isPlayer && [node, ...holders].some(isCharacter),
      script: this.codeOf(node),
      isEndless: colliders.some(({ boundary }) => boundary && boundary.normal[1] < -0.9),
    };
    const common = {
      layer: this.layerOf(node.parent ?? node),
      name: node.name,
      classes: [...new Set([...own, ...around, node.type, ...physics])],
    };
    // What a scene exports is set on its root, which may be above the body.
    const owner = node.scenes.length > 0 ? undefined : holders.find((each) => each.scenes.length > 0);
    const properties = this.propertiesOf([...(owner?.values ?? []), ...node.values]);
    const make = (contours: readonly Contour[], oneWay: Collider['oneWay'], shapes: readonly SceneNode[]) => {
      const [, , , , x, y] = this.animator.placeOf(node);
      const box: Box = contours.length > 0 ? boundsOfContours(contours) : [x, y, 0, 0];
      const frame = frameOfBox(box);
      const motion = isPlayer ? undefined : this.animator.motionOf(shapes[0] ?? node, frame([0.5, 0.5]));
      const belt = node.point('constant_linear_velocity')[0];
      const all = new Map([...properties, ...this.flagsOf(node.name, blocks, oneWay, belt)]);
      const isDriven =
        node.type === 'RigidBody2D' ? !isFrozen(node) : isCharacter(node) && node.values.has('script') && !motion;
      const changes = {
        ...this.animator.changesOf(shapes, this.player?.node),
        ...(blocks && isDriven && { scripted: 'place' as const }),
      };
      return this.keep({ ...common, ...changes, properties: all, frame, contours, ...(motion && { motion }) }, facts);
    };
    if (isMarker(node)) return [make([], false, [])];

    const margin = isBody(node) ? BOUNDARY_MARGIN * cell[0] : 0;
    const span: Box = [bounds[0] - margin, bounds[1] - margin, bounds[2] + 2 * margin, bounds[3] + 2 * margin];
    const contoursOf = ({ boundary, contours }: Collider) => (boundary ? [slabOf(boundary, span, cell[1])] : contours);
    const shapes = colliders.map((each) => each.node ?? node);
    // The shapes of a body may differ in kind, and each spins about its own middle. An area is one target.
    if (blocks) return colliders.map((each) => make(contoursOf(each), each.oneWay, [each.node ?? node]));
    return shapes.length > 0 ? [make(colliders.flatMap(contoursOf), false, shapes)] : [];
  }

  /** Its own script, and the functions elsewhere that its signals call. */
  private codeOf(node: SceneNode): string {
    const textOf = (each: SceneNode) => this.scene.project.scriptOf(each) ?? '';
    const called = node.handlers.flatMap((to) => (to.node === node ? [] : functionOf(textOf(to.node), to.method)));
    return [this.plainCode(textOf(node)), ...called].join('\n');
  }

  /** A layer as a block, or cell by cell where it is turned, mirrored or moving. */
  ofLayer(cells: CellLayer, [left, top]: Box): { blocks: TileBlock[]; objects: Piece[] } {
    const { node, size } = cells;
    const place = this.animator.placeOf(node);
    const [across, b, c, down] = place;
    const turn: Transform = [across, b, c, down, 0, 0];
    const path = node.parent ? node.path : [node.name];
    const layer: Layer = {
      name: cells.name || node.name,
      groups: cells.name ? path : path.slice(0, -1),
      class: node.type,
      properties: this.propertiesOf([...node.values].filter(([key]) => key.startsWith('metadata/'))),
      holds: 'tiles',
      visible: node.isVisible,
      parallax: false,
    };
    const tiles = this.scene.tiles.of(cells);
    const piecesOf = remembered((code: number) => {
      const tile = tiles[code - 1];
      return tile && !tile.scene ? this.ofTile(tile, code - 1, cells, layer, turn) : [];
    });
    const motion = this.animator.motionOf(node, apply(place, [0, 0]));
    if (!motion && across > 0 && down > 0 && Math.abs(b) + Math.abs(c) < 1e-6) {
      const forEachRun: TileBlock['forEachRun'] = (visit) => {
        for (const { col, row, tile } of cells.cells) visit(tile + 1, col - left, row - top, 1);
      };
      const topLeft = apply(place, [left * size[0], top * size[1]]);
      return { blocks: [{ topLeft, cell: [size[0] * across, size[1] * down], forEachRun, piecesOf }], objects: [] };
    }
    checkThingCount(cells.cells.length, { file: this.scene.file });
    const objects = cells.cells.flatMap(({ col, row, tile }) => {
      const corner = apply(place, [col * size[0], row * size[1]]);
      const shift = (point: Point) => apply(translation(corner), point);
      return piecesOf(tile + 1).map((piece) => {
        const frame = (point: Point) => shift(piece.frame(point));
        const own = motion?.spin ? this.animator.motionOf(node, frame([0.5, 0.5])) : motion;
        const contours = piece.contours.map((contour) => mapContour(contour, shift));
        return this.keep({ ...piece, frame, contours, ...(own && { motion: own }) }, this.facts.get(piece) as Facts);
      });
    });
    return { blocks: [], objects };
  }

  private ofTile(tile: Tile, index: number, { node, size, tiles }: CellLayer, layer: Layer, turn: Transform): Piece[] {
    const { source = 0, atlas = [0, 0], alternative = 0 } = tiles[index] ?? {};
    const parent = node.flag('collision_use_parent') ? node.parent : undefined;
    const collides = node.flag('collision_enabled', true) && (!parent || isBody(parent));
    const changes = this.animator.changesOf([node], this.player?.node);
    const own = [tile.name, ...node.groups].filter(Boolean);
    const around = [layer.name, node.name, ...(parent ? namesOf(parent, this.scene.project) : [])];
    const data = this.propertiesOf([...tile.data, ['atlas', atlas.join(':')], ['alternative', alternative]]);
    const frame = (point: Point) => apply(compose(turn, [size[0], 0, 0, size[1], 0, 0]), point);
    const make = (contours: readonly Contour[], shaped: boolean, physics: string[], flags: Piece['properties']) => {
      const classes = [...new Set([...own, ...around.slice(2), ...physics])];
      const properties = new Map([...data, ...flags]);
      const piece = { ...changes, layer, name: tile.name, classes, properties, frame, contours, shaped };
      const facts: Facts = { is: 'tile', node, own, around, physics, walks: false, script: '' };
      return this.keep({ ...piece, tile: { tileset: tile.sheet, id: source } }, facts);
    };
    const shaped = tile.bodies.flatMap(({ layer: bits, mask, belt, colliders }) =>
      [false, true, 'aslant' as const].flatMap((oneWay) => {
        const contours = colliders.filter((each) => each.oneWay === oneWay).flatMap((each) => each.contours);
        if (contours.length === 0) return [];
        const way = oneWay && turn[3] < Math.abs(turn[2]) ? 'aslant' : oneWay;
        const flags = this.flagsOf(layer.name, collides && this.blocks(bits, mask), way, belt);
        const turned = contours.map((contour) => mapContour(contour, (point) => apply(turn, point)));
        return make(turned, true, this.namesOfBits(bits), flags);
      }),
    );
    return shaped.length > 0 ? shaped : [make([mapContour(UNIT_SQUARE, frame)], false, [], NO_PROPERTIES)];
  }

  /** Godot 3 also lets the obstacle's mask find the player's layer. With no player known, any layer blocks. */
  private blocks(layer: number, mask: number): boolean {
    const player = this.player?.node;
    if (!player) return layer !== 0;
    const isSeen = this.scene.isGodot3 && (mask & player.number('collision_layer', 1)) !== 0;
    return isSeen || (layer & player.number('collision_mask', 1)) !== 0;
  }

  private flagsOf(name: string, blocks: boolean, oneWay: Collider['oneWay'], belt: number): Piece['properties'] {
    if (!blocks) return NO_PROPERTIES;
    if (oneWay === 'aslant') {
      this.notes.add(`A one-way shape of ${quote(name)} faces sideways or down, so it is read as open.`);
      return NO_PROPERTIES;
    }
    const flags = new Map<string, PropertyValue[]>([[BLOCKS, [true]]]);
    if (oneWay) flags.set(ONE_WAY, [true]);
    else if (belt !== 0) flags.set(BELT, [belt]);
    return flags;
  }

  private namesOfBits(bits: number): string[] {
    const names: string[] = [];
    for (let bit = 0; bit < 32; bit++)
      if (bits & (1 << bit)) names.push(this.scene.project.settings.text(`layer_names/2d_physics/layer_${bit + 1}`));
    return names.filter(Boolean);
  }

  /** Metadata goes by its own name, and a scene or a node path by its text. */
  private propertiesOf(values: Iterable<readonly [string, Value]>): Map<string, PropertyValue[]> {
    const properties = new Map<string, PropertyValue[]>();
    for (const [key, value] of values) {
      const isText = value instanceof Call && value.type === 'NodePath';
      const path = key === 'script' ? undefined : this.scene.project.pathOf(value);
      const plain = [path ?? (isText ? textOf(value) : value), ...(Array.isArray(value) ? itemsOf(value) : [])];
      const kept = plain.filter(isPropertyValue);
      if (kept.length > 0) properties.set(key.replace(/^metadata\//, ''), kept);
    }
    return properties;
  }

  private keep(piece: Piece, facts: Facts): Piece {
    this.facts.set(piece, facts);
    return piece;
  }
}
