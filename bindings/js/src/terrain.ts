import { SurefootError, numberOf } from './errors.js';
import * as abi from './generated/abi.js';
import { triangleFrom, trianglesFrom } from './mesh.js';
import { c, check, slot, withCopy, wordFrom } from './module.js';
import { Resource } from './resource.js';
import { type Triangle, type Vec3, requireOnly, setVec3, zero } from './values.js';

const brushes = ['raise', 'lower', 'smooth', 'flatten', 'ramp', 'cut', 'fill'] as const;
const strokeFields = ['brush', 'position', 'end', 'radius', 'strength', 'hardness'];

/** Where the samples lie: the one in column c and row r is at x = c * spacing, z = r * spacing. */
export interface Grid {
  readonly columns: number;
  readonly rows: number;
  readonly spacing: number;
}

/** One use of a round brush, in the terrain's own space. */
export interface Stroke {
  readonly brush: (typeof brushes)[number];
  /** Its y is the height that flattening levels to, and that a ramp starts at. */
  readonly position: Vec3;
  /** Stretches the brush along a line to here. A ramp needs it. */
  readonly end?: Vec3;
  readonly radius: number;
  /** To raise or lower, a length. For the others, a fraction of the way from 0 to 1. Without it, 1. */
  readonly strength?: number;
  /** The fraction of the radius that gets the whole strength. Without it, a half. */
  readonly hardness?: number;
}

function create({ columns, rows, spacing }: Grid, heights: ArrayLike<number>): number {
  if (columns >>> 0 !== columns || rows >>> 0 !== rows || heights.length !== columns * rows) {
    throw new SurefootError('value', `heights: there are ${heights.length}, for ${columns} columns and ${rows} rows`);
  }
  return wordFrom(
    withCopy(new Float32Array(heights), (at) => c.surefoot_terrain_create(columns, rows, spacing, at, slot.out)),
  );
}

/** A grid of heights with holes. Colliders keep their shape when it is changed or disposed. */
export class Terrain extends Resource {
  /** One height for each sample, row after row. */
  constructor(grid: Grid, heights: ArrayLike<number>) {
    super(create(grid, heights), c.surefoot_terrain_destroy);
  }

  /** A collider sees the change once `setShape` has given it the terrain again. */
  apply(given: Stroke): void {
    requireOnly(given, strokeFields, 'stroke');
    const { brush, position, end, radius, strength = 1, hardness = 0.5 } = given;
    const stroke = Object.assign(new abi.Stroke(), { hasEnd: end !== undefined, radius, strength, hardness });
    stroke.brush = numberOf(brush, brushes, 'brush');
    setVec3(stroke.position, position, 'position');
    setVec3(stroke.end, end ?? zero, 'end');
    check(c.surefoot_terrain_apply(this.handle, abi.writeStroke(slot.a, stroke)));
  }

  /** Nine coordinates for each triangle, exactly as it collides. */
  triangles(): Float64Array {
    return trianglesFrom((...list) => c.surefoot_terrain_get_triangles(this.handle, ...list));
  }

  /** The one that a hit names, in the terrain's own space. Null in a hole and beyond the grid. */
  triangle(index: number): Triangle | null {
    return triangleFrom(index, (...rest) => c.surefoot_terrain_get_triangle(this.handle, ...rest));
  }
}
