import { numberOf } from './errors.js';
import * as abi from './generated/abi.js';
import { Mesh } from './mesh.js';
import { Terrain } from './terrain.js';
import {
  type Capsule,
  type Rotation,
  type Vec3,
  requireOnly,
  setCapsule,
  setRotation,
  setVec3,
  zero,
} from './values.js';

export interface BoxShape {
  readonly type: 'box';
  /** Whole edge lengths, not halves. */
  readonly size: Vec3;
  readonly center?: Vec3;
  readonly rotation?: Rotation;
}

export interface SphereShape {
  readonly type: 'sphere';
  readonly radius: number;
  readonly center?: Vec3;
}

export interface CapsuleShape extends Capsule {
  readonly type: 'capsule';
}

/** An obstacle on part of the wall of a tunnel. The tunnel's axis is Z, and the middle of the arc is on its -Y side. */
export interface ArcShape extends Readonly<abi.Arc> {
  readonly type: 'arc';
}

export type Shape = BoxShape | SphereShape | CapsuleShape | Mesh | Terrain;
/** A mesh must be a hull, a cylinder or a ramp. */
export type SensorShape = BoxShape | SphereShape | CapsuleShape | ArcShape | Mesh;
/** A capsule needs no `type`. */
export type QueryShape = BoxShape | SphereShape | CapsuleShape | Capsule;

const kinds = ['box', 'sphere', 'capsule', 'mesh', 'terrain', 'arc'] as const;
const fields = {
  box: ['type', 'size', 'center', 'rotation'],
  sphere: ['type', 'radius', 'center'],
  capsule: ['type', 'a', 'b', 'radius'],
  arc: ['type', 'tunnelRadius', 'span', 'tube', 'clearance'],
};
const spare = new abi.Shape();

function fill(shape: Shape | SensorShape): (typeof kinds)[number] {
  spare.mesh = shape instanceof Mesh ? shape.handle : 0;
  spare.terrain = shape instanceof Terrain ? shape.handle : 0;
  if (shape instanceof Mesh) return 'mesh';
  if (shape instanceof Terrain) return 'terrain';
  numberOf(shape.type, Object.keys(fields), 'type');
  requireOnly(shape, fields[shape.type], shape.type);
  if (shape.type === 'box') {
    setVec3(spare.box.size, shape.size, 'size');
    setVec3(spare.box.center, shape.center ?? zero, 'center');
    setRotation(spare.box.rotation, shape.rotation);
  } else if (shape.type === 'sphere') {
    setVec3(spare.sphere.center, shape.center ?? zero, 'center');
    spare.sphere.radius = shape.radius;
  } else if (shape.type === 'capsule') {
    setCapsule(spare.capsule, shape);
  } else {
    const { tunnelRadius, span, tube, clearance } = shape;
    Object.assign(spare.arc, { tunnelRadius, span, tube, clearance });
  }
  return shape.type;
}

export function boxAt(at: number, box: Omit<BoxShape, 'type'> | BoxShape): number {
  if ('type' in box) numberOf(box.type, ['box'], 'type');
  fill({ ...box, type: 'box' });
  return abi.writeBox(at, spare.box);
}

export function shapeAt(at: number, shape: Shape | SensorShape): number {
  spare.kind = kinds.indexOf(fill(shape));
  return abi.writeShape(at, spare);
}

export function queryShapeAt(at: number, shape: QueryShape): number {
  if (!('a' in shape)) return shapeAt(at, shape);
  setCapsule(spare.capsule, shape);
  spare.kind = kinds.indexOf('capsule');
  return abi.writeShape(at, spare);
}
