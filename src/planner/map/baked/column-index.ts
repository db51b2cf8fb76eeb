import type { Bounds } from '../../ground/box-index.js';

/** In tiles. An item that spans more columns than `WIDE`, as the level's floor may, is looked at every time. */
const [COLUMN, WIDE] = [8, 64];

/** Items that are found by rectangle, in their order. It does for a `BoxIndex` at a twentieth of the code. */
export class ColumnIndex<Item> {
  private readonly columns = new Map<number, number[]>();
  private readonly wide: number[] = [];
  private readonly bounds: Bounds[];

  constructor(
    private readonly items: readonly Item[],
    boundsOf: (item: Item) => Bounds,
  ) {
    this.bounds = items.map(boundsOf);
    this.bounds.forEach(([minX, , maxX], id) => {
      if (maxX - minX > COLUMN * WIDE) this.wide.push(id);
      else
        for (let col = Math.floor(minX / COLUMN); col * COLUMN <= maxX; col++)
          if (!this.columns.get(col)?.push(id)) this.columns.set(col, [id]);
    });
  }

  within(minX: number, minY: number, maxX: number, maxY: number): Item[] {
    const near = new Set(this.wide);
    for (let col = Math.floor(minX / COLUMN); col * COLUMN <= maxX; col++)
      for (const id of this.columns.get(col) ?? []) near.add(id);
    return [...near]
      .filter((id) => {
        const box = this.bounds[id] as Bounds;
        return box[0] <= maxX && box[2] >= minX && box[1] <= maxY && box[3] >= minY;
      })
      .sort((a, b) => a - b)
      .map((id) => this.items[id] as Item);
  }
}
