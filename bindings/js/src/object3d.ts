// Reads a three.js scene by its shape alone, so that the package depends on no version of three.js.

import { SurefootError } from './errors.js';
import { type Matrix, determinant, product, transformOf, transformed } from './matrices.js';
import { Mesh, type MeshMaterials } from './mesh.js';
import {
  type Geometry,
  type Material,
  type Skin,
  coordinatesOf,
  drawCallsOf,
  indicesOf,
  materialsOf,
} from './object3d-geometry.js';
import type { Transform, Vec3 } from './values.js';

/** What is read of a three.js `Object3D`. */
export interface SceneNode {
  readonly name: string;
  readonly children: readonly SceneNode[];
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

interface Node3D extends SceneNode {
  parent?: Node3D | null;
  matrixWorldNeedsUpdate?: boolean;
  isMesh?: boolean;
  isLOD?: boolean;
  levels?: { object: SceneNode }[];
}

interface MeshNode extends Node3D, Skin {
  isBatchedMesh?: boolean;
  geometry: Geometry;
  material: Material | Material[];
  scale: Vec3;
  skeleton?: { bones: (Node3D | undefined)[] };
  updateMatrixWorld(force: boolean): void;
  morphTargetInfluences?: number[];
  instanceMatrix?: { array: Float32Array; count: number };
  count: number;
  morphTexture?: object | null;
  getMorphAt(instance: number, into: { morphTargetInfluences: number[] }): void;
}

type Add = (object: SceneNode, mesh: Mesh, transform: Transform, isSeenFromInside: boolean) => void;

/** For each geometry, a mesh for each choice of its faces and their materials' names. */
type SharedMeshes = Map<Geometry, Map<string, Mesh>>;

const backSide = 1;

/** Brings world matrices up to date as the renderer does. Without the flag, three.js misses a matrix set by hand. */
function updateMatrices(node: Node3D, withChildren: boolean): void {
  for (let above: Node3D | null | undefined = node; above; above = above.parent) above.matrixWorldNeedsUpdate = true;
  node.updateWorldMatrix(true, withChildren);
}

/** Its bones may be anywhere in the scene. */
function posedSkinOf(node: MeshNode): Skin | undefined {
  if (!node.skeleton) return undefined;
  for (const bone of node.skeleton.bones) if (bone) updateMatrices(bone, false);
  // Only this call updates the inverse of the bind matrix.
  node.updateMatrixWorld(true);
  return node;
}

function placesOf({ matrixWorld, instanceMatrix, count }: MeshNode): Matrix[] {
  if (instanceMatrix === undefined) return [matrixWorld.elements];
  return Array.from({ length: Math.min(count, instanceMatrix.count) }, (_, at) =>
    product(matrixWorld.elements, instanceMatrix.array.subarray(16 * at)),
  );
}

function morphWeightsOf(node: MeshNode, instance: number): number[] {
  const targets = node.geometry.morphAttributes?.position ?? [];
  const morphTargetInfluences = targets.map((_, at) => node.morphTargetInfluences?.[at] ?? 0);
  if (node.morphTexture) node.getMorphAt(instance, { morphTargetInfluences });
  return morphTargetInfluences;
}

function sharedMesh(shared: SharedMeshes, geometry: Geometry, faces: string, build: () => Mesh): Mesh {
  const meshes = shared.get(geometry) ?? new Map<string, Mesh>();
  const mesh = meshes.get(faces) ?? build();
  shared.set(geometry, meshes.set(faces, mesh));
  return mesh;
}

/** For a matrix that no transform can stand for. */
function meshInWorldSpace(
  matrix: Matrix,
  coordinates: Float64Array,
  corners: Uint32Array,
  materials?: MeshMaterials,
): Mesh {
  // A mirror would turn a closed mesh inside out.
  if (determinant(matrix) < 0) for (let at = 0; at < corners.length; at += 3) corners.subarray(at, at + 3).reverse();
  return Mesh.build(transformed(matrix, coordinates), corners, materials);
}

function addMesh(node: MeshNode, shared: SharedMeshes, add: Add): void {
  if (node.isBatchedMesh) throw new SurefootError('value', 'a BatchedMesh cannot be read; leave it out with `filter`');
  const { geometry } = node;
  // Its vertices are only a template, which a shader puts elsewhere. That is how `Line2` and grass are drawn.
  if (geometry.isInstancedBufferGeometry && node.instanceMatrix === undefined) return;
  const calls = drawCallsOf(geometry, node.material);
  if (calls.length === 0) return;
  const faces = JSON.stringify(calls.map(({ start, end, material }) => [start, end, material?.name ?? '']));
  const isSeenFromInside = calls.every(({ material }) => material?.side === backSide);
  const skin = posedSkinOf(node);
  placesOf(node).forEach((matrix, instance) => {
    // A scale of zero is how an instance is hidden.
    if ([0, 1, 2, 4, 5, 6, 8, 9, 10].every((at) => matrix[at] === 0)) return;
    const transform = transformOf(matrix, node.scale);
    const weights = morphWeightsOf(node, instance);
    const parts = () => {
      const corners = indicesOf(geometry, calls);
      return [coordinatesOf(geometry, weights, skin), corners, materialsOf(calls, corners.length / 3)] as const;
    };
    const build = (): Mesh => (transform ? Mesh.build(...parts()) : meshInWorldSpace(matrix, ...parts()));
    const canShare = transform !== null && !skin && weights.every((weight) => weight === 0);
    const mesh = canShare ? sharedMesh(shared, geometry, faces, build) : build();
    try {
      add(node, mesh, transform ?? {}, isSeenFromInside);
    } finally {
      if (!canShare) mesh.dispose();
    }
  });
}

/** Those that pass the filter. Of the levels of a `LOD`, that is only the nearest that does. */
function chosenChildren(node: Node3D, passes: (child: SceneNode) => boolean): SceneNode[] {
  const levels = node.isLOD ? (node.levels ?? []).map(({ object }) => object) : [];
  const nearest = levels.find(passes);
  return node.children.filter((child) => (levels.includes(child) ? child === nearest : passes(child)));
}

/** Objects that share a geometry share a mesh. It lasts only for the call of `add`. */
export function forEachSolid<Node extends SceneNode>(
  root: Node,
  filter: ((object: Node) => boolean) | undefined,
  add: Add,
): void {
  const shared: SharedMeshes = new Map();
  const passes = (node: SceneNode): boolean => !filter || filter(node as Node);
  const visit = (node: Node3D): void => {
    try {
      if (node.isMesh) addMesh(node as MeshNode, shared, add);
    } catch (error) {
      throw error instanceof SurefootError ? new SurefootError(error.code, `"${node.name}": ${error.message}`) : error;
    }
    chosenChildren(node, passes).forEach(visit);
  };
  updateMatrices(root, true);
  try {
    if (passes(root)) visit(root);
  } finally {
    for (const meshes of shared.values()) for (const mesh of meshes.values()) mesh.dispose();
  }
}
