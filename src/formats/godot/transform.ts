import type { Point } from '../../level/level.js';

/** The x axis, the y axis and the origin, in the order of Godot's `Transform2D`. */
export type Transform = readonly [xx: number, xy: number, yx: number, yy: number, x: number, y: number];

export const IDENTITY: Transform = [1, 0, 0, 1, 0, 0];

export function translation([x, y]: Point): Transform {
  return [1, 0, 0, 1, x, y];
}

export function apply([a, b, c, d, e, f]: Transform, [x, y]: Point): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** The last is applied first. */
export function compose(...transforms: Transform[]): Transform {
  return transforms.reduce((outer, [a, b, c, d, x, y]) => {
    const turn: Transform = [outer[0], outer[1], outer[2], outer[3], 0, 0];
    return [...apply(turn, [a, b]), ...apply(turn, [c, d]), ...apply(outer, [x, y])];
  });
}

export function placement([x, y]: Point, rotation: number, [across, down]: Point, skew = 0): Transform {
  const [cos, sin] = [Math.cos, Math.sin];
  return [
    cos(rotation) * across,
    sin(rotation) * across,
    -sin(rotation + skew) * down,
    cos(rotation + skew) * down,
    x,
    y,
  ];
}

/** A tile's bits: 1 flips across, 2 flips down, and 4 swaps the axes before either. */
export function flipping(bits: number): Transform {
  const [across, down] = [bits & 1 ? -1 : 1, bits & 2 ? -1 : 1];
  return bits & 4 ? [0, down, across, 0, 0, 0] : [across, 0, 0, down, 0, 0];
}

/** Whether what is down within it is within 45° of down. */
export function pointsDown([, , across, down]: Transform): boolean {
  return down >= Math.abs(across) - 1e-6;
}
