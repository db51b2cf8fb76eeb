// The hello's tiles and targets, from a scene's tilemap layers and static bodies.

const ROWS_OF_SKY = 4;

export const boxOf = ({ x, y, width, height }) => [x, y, width, height];

/** A game object, a group or a list of those, as a list of game objects. */
export const listOf = (things) => [things ?? []].flat().flatMap((thing) => thing.getChildren?.() ?? thing);

export class SceneMap {
  constructor(scene, player, targets, hazards, tileSize) {
    const { world } = scene.physics;
    const layers = scene.children.list.filter((object) => object.tilemap && object.layer);
    const solids = layers.flatMap((layer) => layer.filterTiles((tile) => tile.collides)).map(tilePart);
    const others = new Set([...targets.map((target) => target.object), ...hazards]);
    const isFixed = (body) => !body.moves || (body.immovable && !body.allowGravity && body.velocity.length() === 0);
    for (const body of [...world.staticBodies.values(), ...world.bodies.values()]) {
      const { up, down } = body.checkCollision;
      if (body === player || !body.enable || !isFixed(body)) continue;
      if (hazards.includes(body.gameObject)) solids.push({ box: boxOf(body), char: '^' });
      else if (up && !others.has(body.gameObject)) solids.push({ box: boxOf(body), char: down ? '#' : '=' });
    }
    const boxes = targets.map(({ object }) => boxOf(object.body ?? object.getBounds()));
    this.tileSize = tileSize ?? (layers[0] ? layers[0].tilemap.tileWidth * layers[0].scaleX : 16);

    // With no tiles, the grid is laid along the widest floor.
    const floors = solids.map(({ box }) => box).filter(([, top]) => top >= player.y);
    const [x, y] = floors.reduce((widest, box) => (box[2] > widest[2] ? box : widest), [0, 0, 0]);
    const walls = player.collideWorldBounds ? [boxOf(world.bounds)] : [];
    if (walls[0] && world.checkCollision.down) {
      solids.push({ box: [world.bounds.x, world.bounds.bottom, world.bounds.width, this.tileSize], char: '#' });
    }
    this.#frame([...solids.map((solid) => solid.box), ...boxes, ...walls, boxOf(player)], layers[0] ?? { x, y });
    this.tiles = this.#draw(solids);
    this.targets = targets.map(({ id, kind }, i) => ({ id, kind, box: this.place(boxes[i]) }));
  }

  /** A box of the scene, from the top left of the tiles. */
  place([x, y, width, height]) {
    return [x - this.left, y - this.top, width, height];
  }

  #frame(boxes, grid) {
    const size = this.tileSize;
    const least = (value) => boxes.reduce((best, box) => Math.min(best, value(box)), Infinity);
    this.left = grid.x + Math.floor(least(([x]) => x - grid.x) / size) * size;
    this.top = grid.y + (Math.floor(least(([, y]) => y - grid.y) / size) - ROWS_OF_SKY) * size;
    this.cols = Math.ceil(-least(([x, , width]) => this.left - x - width) / size);
    this.height = Math.ceil(-least(([, y, , height]) => this.top - y - height) / size) * size;
  }

  #draw(solids) {
    const size = this.tileSize;
    const rows = Array.from({ length: Math.round(this.height / size) }, () => Array(this.cols).fill('.'));
    // The cells whose middles it covers, and at least one.
    const span = (from, length) => {
      const first = Math.min(Math.round(from / size), Math.floor((from + length / 2) / size));
      return [first, Math.max(first + 1, Math.round((from + length) / size))];
    };
    for (const { box, char } of solids) {
      const [x, y, width, height] = this.place(box);
      for (const row of rows.slice(...span(y, char === '=' ? 1 : height))) row.fill(char, ...span(x, width));
    }
    return rows.map((row) => row.join(''));
  }
}

function tilePart(tile) {
  const box = [tile.getLeft(), tile.getTop(), tile.getRight() - tile.getLeft(), tile.getBottom() - tile.getTop()];
  return { box, char: tile.collideDown ? '#' : '=' };
}
