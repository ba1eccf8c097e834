// Reads a three.js scene by its shape alone, so that the package depends on no version of three.js.

import { SurefootError } from './errors.js';
import { type Matrix, determinant, product, transformOf, transformed } from './matrices.js';
import { Mesh } from './mesh.js';
import type { Transform, Vec3 } from './values.js';

/** What is read of a three.js `Object3D`. */
export interface SceneNode {
  readonly name: string;
  readonly children: readonly SceneNode[];
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

interface Attribute {
  count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

interface Geometry {
  attributes: { position?: Attribute };
  index: Attribute | null;
  drawRange: { start: number; count: number };
}

interface MeshNode extends SceneNode {
  isMesh?: boolean;
  isBatchedMesh?: boolean;
  geometry: Geometry;
  material: { side: number } | { side: number }[];
  scale: Vec3;
  instanceMatrix?: { array: Float32Array };
  count: number;
}

type Add = (object: SceneNode, mesh: Mesh, transform: Transform, isSeenFromInside: boolean) => void;

const backSide = 1;

// The getters undo interleaving and quantisation.
function coordinatesOf(position: Attribute): Float64Array {
  const coordinates = new Float64Array(3 * position.count);
  for (let at = 0; at < position.count; at++) {
    coordinates[3 * at] = position.getX(at);
    coordinates[3 * at + 1] = position.getY(at);
    coordinates[3 * at + 2] = position.getZ(at);
  }
  return coordinates;
}

function indicesOf({ attributes, index, drawRange }: Geometry): Uint32Array {
  const drawn = Math.min(drawRange.count, ((index ?? attributes.position)?.count ?? 0) - drawRange.start);
  const indices = new Uint32Array(Math.max(drawn - (drawn % 3), 0));
  return indices.map((_, at) => index?.getX(drawRange.start + at) ?? drawRange.start + at);
}

function placesOf({ matrixWorld, instanceMatrix, count }: MeshNode): Matrix[] {
  if (instanceMatrix === undefined) return [matrixWorld.elements];
  return Array.from({ length: count }, (_, at) =>
    product(matrixWorld.elements, instanceMatrix.array.subarray(16 * at)),
  );
}

function addMesh(node: MeshNode, shared: Map<Geometry, Mesh>, add: Add): void {
  if (node.isBatchedMesh) throw new SurefootError('value', 'a BatchedMesh cannot be read; leave it out with `filter`');
  const { geometry } = node;
  const { position } = geometry.attributes;
  let indices: Uint32Array | undefined;
  if (!position || (!shared.has(geometry) && (indices = indicesOf(geometry)).length === 0)) return;
  const isSeenFromInside = [node.material].flat().every((material) => material.side === backSide);
  for (const matrix of placesOf(node)) {
    // A scale of zero is how an instance is hidden.
    if ([0, 1, 2, 4, 5, 6, 8, 9, 10].every((at) => matrix[at] === 0)) continue;
    const transform = transformOf(matrix, node.scale);
    if (transform !== null) {
      const mesh = shared.get(geometry) ?? Mesh.build(coordinatesOf(position), indices);
      shared.set(geometry, mesh);
      add(node, mesh, transform, isSeenFromInside);
      continue;
    }
    const corners = indicesOf(geometry);
    // A mirror would turn a closed mesh inside out.
    if (determinant(matrix) < 0) for (let at = 0; at < corners.length; at += 3) corners.subarray(at, at + 3).reverse();
    const placed = Mesh.build(transformed(matrix, coordinatesOf(position)), corners);
    try {
      add(node, placed, {}, isSeenFromInside);
    } finally {
      placed.dispose();
    }
  }
}

/** Objects that share a geometry share a mesh. It lasts only for the call of `add`. */
export function forEachSolid<Node extends SceneNode>(
  root: Node,
  filter: ((object: Node) => boolean) | undefined,
  add: Add,
): void {
  const shared = new Map<Geometry, Mesh>();
  const visit = (node: SceneNode): void => {
    if (filter && !filter(node as Node)) return;
    try {
      if ((node as MeshNode).isMesh) addMesh(node as MeshNode, shared, add);
    } catch (error) {
      throw error instanceof SurefootError ? new SurefootError(error.code, `"${node.name}": ${error.message}`) : error;
    }
    node.children.forEach(visit);
  };
  root.updateWorldMatrix(true, true);
  try {
    visit(root);
  } finally {
    for (const mesh of shared.values()) mesh.dispose();
  }
}
