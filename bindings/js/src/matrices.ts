// Matrices as three.js keeps them: 16 numbers, column after column.

import type { Rotation, Transform, Vec3 } from './values.js';

export type Matrix = ArrayLike<number>;

const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
const over = (a: Vec3, k: number): Vec3 => ({ x: a.x / k, y: a.y / k, z: a.z / k });
const column = (m: Matrix, at: number): Vec3 => ({ x: m[4 * at], y: m[4 * at + 1], z: m[4 * at + 2] });

/** Does `first` and then `second`. */
export function product(second: Matrix, first: Matrix): Matrix {
  return Array.from({ length: 16 }, (_, at) =>
    [0, 1, 2, 3].reduce((sum, k) => sum + second[4 * k + (at % 4)] * first[at - (at % 4) + k], 0),
  );
}

export function determinant(m: Matrix): number {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);
}

export function transformed(m: Matrix, coordinates: Float64Array): Float64Array {
  return coordinates.map((_, at) => {
    const axis = at % 3;
    const x = at - axis;
    return (
      m[axis] * coordinates[x] + m[4 + axis] * coordinates[x + 1] + m[8 + axis] * coordinates[x + 2] + m[12 + axis]
    );
  });
}

// Each row is the quaternion times one of its own parts. That of the largest part loses the least.
function rotationOf(a: Vec3, b: Vec3, c: Vec3): Rotation {
  const rows = [
    [1 + a.x - b.y - c.z, a.y + b.x, a.z + c.x, b.z - c.y],
    [a.y + b.x, 1 - a.x + b.y - c.z, b.z + c.y, c.x - a.z],
    [a.z + c.x, b.z + c.y, 1 - a.x - b.y + c.z, a.y - b.x],
    [b.z - c.y, c.x - a.z, a.y - b.x, 1 + a.x + b.y + c.z],
  ];
  const diagonal = rows.map((row, at) => row[at]);
  const [x, y, z, w] = rows[diagonal.indexOf(Math.max(...diagonal))];
  return { x, y, z, w };
}

/** The cosine up to which two axes are at right angles. The matrices of instances are 32-bit floats. */
const rightAngle = 1e-6;

/** Null if the matrix shears or flattens, which no transform does. It mirrors the axes that `own` does, if it can. */
export function transformOf(m: Matrix, own: Vec3): Transform | null {
  const axes = [0, 1, 2].map((at) => column(m, at));
  const signs = [1, own.y < 0 ? -1 : 1, own.z < 0 ? -1 : 1];
  signs[0] = Math.sign(determinant(m)) * signs[1] * signs[2];
  const [x, y, z] = axes.map((axis, at) => Math.sqrt(dot(axis, axis)) * signs[at]);
  const [a, b, c] = [over(axes[0], x), over(axes[1], y), over(axes[2], z)];
  const isSquare = [dot(a, b), dot(b, c), dot(c, a)].every((cosine) => Math.abs(cosine) <= rightAngle);
  return isSquare ? { position: column(m, 3), rotation: rotationOf(a, b, c), scale: { x, y, z } } : null;
}
