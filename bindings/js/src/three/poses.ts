// Poses in world space, and how they get to and from an `Object3D`.

import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';

import type { Vec3 } from '../index.js';

const matrix = new Matrix4();
const [x, y, z, unused] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const parentRotation = new Quaternion();

/** Its world matrix as the renderer would have it now. Without the flag, three.js misses a matrix set by hand. */
export function worldMatrixOf(object: Object3D): Matrix4 {
  for (let above: Object3D | null = object; above; above = above.parent) above.matrixWorldNeedsUpdate = true;
  object.updateWorldMatrix(true, false);
  return object.matrixWorld;
}

/** The rotation that turns +Y to `up` and +Z to `forward`. */
export function setUpright(rotation: Quaternion, up: Vec3, forward: Vec3): Quaternion {
  x.crossVectors(y.copy(up), z.copy(forward)).normalize();
  return rotation.setFromRotationMatrix(matrix.makeBasis(x, y, z.crossVectors(x, y)));
}

/** Puts an object at a pose in world space, whatever its parents do. It keeps its scale. */
export function placeInWorld(object: Object3D, position: Vec3, rotation: Quaternion): void {
  object.position.copy(position);
  object.quaternion.copy(rotation);
  if (!object.parent) return;
  const above = worldMatrixOf(object.parent);
  above.decompose(unused, parentRotation, unused);
  object.position.applyMatrix4(matrix.copy(above).invert());
  object.quaternion.premultiply(parentRotation.invert());
}
