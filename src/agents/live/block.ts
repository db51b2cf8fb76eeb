import { LEAP } from './track.js';

/** `odd` is what a sketch has no rule for, such as a spring or water, and so keeps clear of. */
export type BlockKind = 'solid' | 'ledge' | 'ladder' | 'harm' | 'odd';

/** A box of a sketched level, in tiles. */
export class Block {
  /** How far it moved in the step that it is posed for. */
  dx = 0;
  dy = 0;

  constructor(
    readonly kind: BlockKind,
    public minX: number,
    public minY: number,
    public maxX: number,
    public maxY: number,
    /** Whether it is one strip of a slope, which is walked on to whatever its height. */
    readonly isSlope = false,
  ) {}
}

/** A block with one future: the middle of its bottom in each step from now. */
export class Mover extends Block {
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  halfWidth = 0;
  height = 0;
  /** Whether a body may aim at where this future has it. If not, it can only go by how it moves at the time. */
  isSure = true;
  /** Whether it has come, gone or been put somewhere else in the step that it is posed for. */
  hasLeapt = false;

  /** `owner` is the same for all the futures of one thing. */
  constructor(
    kind: BlockKind,
    steps: number,
    readonly owner: object,
  ) {
    super(kind, 0, 0, 0, 0);
    this.xs = new Float64Array(steps);
    this.ys = new Float64Array(steps);
  }

  xAt(step: number): number {
    return this.xs[Math.min(step, this.xs.length - 1)] as number;
  }

  yAt(step: number): number {
    return this.ys[Math.min(step, this.ys.length - 1)] as number;
  }

  pose(step: number): this {
    const x = this.xAt(step);
    const y = this.yAt(step);
    this.dx = step && x - this.xAt(step - 1);
    this.dy = step && y - this.yAt(step - 1);
    this.hasLeapt = Math.abs(this.dx) + Math.abs(this.dy) > LEAP;
    if (this.hasLeapt) this.dx = this.dy = 0;
    this.minX = x - this.halfWidth;
    this.maxX = x + this.halfWidth;
    this.minY = y;
    this.maxY = y + this.height;
    return this;
  }
}
