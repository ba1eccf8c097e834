// The triangles that three.js draws of one mesh, in the mesh's own space.

import type { MeshMaterials } from './mesh.js';
import type { Vec3 } from './values.js';

interface Attribute {
  count: number;
  itemSize: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

export interface Geometry {
  isInstancedBufferGeometry?: boolean;
  attributes: { position?: Attribute };
  morphAttributes?: { position?: Attribute[] };
  morphTargetsRelative?: boolean;
  index: Attribute | null;
  drawRange: { start: number; count: number };
  groups: { start: number; count: number; materialIndex?: number }[];
}

export type Material = { side: number; name?: string } | null | undefined;

/** Some of a geometry's corners, from `start` to before `end`, and what they are drawn with. */
export interface DrawCall {
  start: number;
  end: number;
  material: Material;
}

export interface Skin {
  /** A `Vector3`, to work with. */
  position: { clone(): Vec3 & { fromArray(from: Float64Array, at: number): unknown } };
  applyBoneTransform(vertex: number, point: Vec3): Vec3;
}

/** Groups count only with a list of materials, and then one that has no material is not drawn. */
export function drawCallsOf(geometry: Geometry, material: Material | Material[]): DrawCall[] {
  const { attributes, index, drawRange, groups } = geometry;
  if (!attributes.position) return [];
  const first = Math.max(drawRange.start, 0);
  const last = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count);
  const calls = Array.isArray(material)
    ? groups
        .map(({ start, count, materialIndex = 0 }) => ({
          start: Math.max(start, first),
          end: Math.min(start + count, last),
          material: material[materialIndex],
        }))
        .filter((call) => call.material)
    : [{ start: first, end: last, material }];
  return calls.filter(({ start, end }) => end - start >= 3);
}

/** A face that is not drawn is left with no area, so that a hit's `triangle` is three.js's `faceIndex`. */
export function indicesOf({ index }: Geometry, calls: readonly DrawCall[]): Uint32Array {
  const last = calls.reduce((most, { end }) => Math.max(most, end), 0);
  const indices = new Uint32Array(last - (last % 3));
  for (const { start, end } of calls) {
    const whole = end - ((end - start) % 3);
    for (let at = start; at < whole; at++) indices[at - (start % 3)] = index?.getX(at) ?? at;
  }
  return indices;
}

/** Nothing if no material has a name. */
export function materialsOf(calls: readonly DrawCall[], triangleCount: number): MeshMaterials | undefined {
  const names = [...new Set(calls.map(({ material }) => material?.name ?? ''))];
  if (names.every((name) => name === '')) return undefined;
  const ofTriangle = new Uint16Array(triangleCount);
  for (const { start, end, material } of calls) {
    const first = Math.floor(start / 3);
    ofTriangle.fill(names.indexOf(material?.name ?? ''), first, first + Math.floor((end - start) / 3));
  }
  return { names, ofTriangle };
}

// The getters undo interleaving and quantisation.
function read(attribute: Attribute): Float64Array {
  const coordinates = new Float64Array(3 * attribute.count);
  for (let at = 0; at < attribute.count; at++) {
    coordinates[3 * at] = attribute.getX(at);
    coordinates[3 * at + 1] = attribute.getY(at);
    coordinates[3 * at + 2] = attribute.itemSize === 2 ? 0 : attribute.getZ(at);
  }
  return coordinates;
}

/** The vertices once they have been morphed by `weights`, and then moved by the bones. */
export function coordinatesOf(geometry: Geometry, weights: readonly number[], skin?: Skin): Float64Array {
  const rest = read(geometry.attributes.position as Attribute);
  const posed = rest.slice();
  geometry.morphAttributes?.position?.forEach((target, place) => {
    if (!weights[place]) return;
    read(target).forEach((value, at) => {
      posed[at] += weights[place] * (geometry.morphTargetsRelative ? value : value - rest[at]);
    });
  });
  if (!skin) return posed;
  const point = skin.position.clone();
  for (let at = 0; at < posed.length; at += 3) {
    point.fromArray(posed, at);
    const { x, y, z } = skin.applyBoneTransform(at / 3, point);
    posed.set([x, y, z], at);
  }
  return posed;
}
