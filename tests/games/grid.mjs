// Boxes on a grid of characters, in pixels with y down. A body is { x, y, w, h }.

export const boxOf = ({ x, y, w, h }) => [x, y, w, h];
export const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
export const axis = (held, less, more) => Number(held.includes(more)) - Number(held.includes(less));

export class Grid {
  constructor(rows, size) {
    this.cols = Math.max(...rows.map((row) => row.length));
    this.rows = rows.map((row) => row.padEnd(this.cols, '.'));
    this.size = size;
  }

  /** Every cell that holds one of the characters, as a body with its `char` and a number for `id`. */
  find(chars) {
    const { size, cols } = this;
    return this.rows.flatMap((line, row) =>
      [...line].flatMap((char, col) =>
        chars.includes(char) ? [{ char, id: row * cols + col, x: col * size, y: row * size, w: size, h: size }] : [],
      ),
    );
  }

  /** Whether `test(char, id, top)` holds for a cell under the body. Beyond each side is a wall of '#'. */
  some({ x, y, w, h }, test) {
    const { size, cols } = this;
    for (let row = Math.floor(y / size); row * size < y + h; row++) {
      for (let col = Math.floor(x / size); col * size < x + w; col++) {
        const char = col < 0 || col >= cols ? '#' : (this.rows[row]?.[col] ?? '.');
        if (test(char, row * cols + col, row * size)) return true;
      }
    }
    return false;
  }

  /** A body of that size, standing in the middle of a cell. */
  standing(cell, w, h) {
    return { x: cell.x + (this.size - w) / 2, y: cell.y + this.size - h, w, h, vx: 0, vy: 0 };
  }

  fellOut(body) {
    return body.y > (this.rows.length + 1) * this.size;
  }

  /** The terrain for a hello. What `shown` does not name is empty. */
  tiles(shown) {
    return this.rows.map((row) => [...row].map((char) => shown[char] ?? '.').join(''));
  }
}

/** Moves along 'x' or 'y' until `blocked()`, and says whether it was. Obstacles lie on whole pixels. */
export function slide(body, along, distance, blocked) {
  const sign = Math.sign(distance);
  const end = body[along] + distance;
  let stride = 4;
  while (body[along] !== end) {
    const from = body[along];
    const next = sign * (Math.floor(sign * from) + stride);
    body[along] = sign * next < sign * end ? next : end;
    if (!blocked()) continue;
    body[along] = from;
    if (stride === 1) return true;
    stride = 1;
  }
  return false;
}

/** The targets of a hello: the goal, and a collectible for each 'o'. */
export function targetsOf(grid, goal) {
  const coins = grid.find('o').map((cell, i) => ({ ...cell, id: `coin${i + 1}`, kind: 'collectible' }));
  return [{ ...goal, id: 'exit', kind: 'goal' }, ...coins];
}

/** Takes the targets that the player touches. */
export function collect(level, state) {
  for (const target of level.targets) {
    if (!overlap(state.player, target)) continue;
    if (target.kind === 'goal') state.status = 'won';
    else if (!state.got.includes(target.id)) state.got.push(target.id);
  }
}
