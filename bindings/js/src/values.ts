// The small values of the API, and how they get into the module's memory.

import { SurefootError } from './errors.js';
import * as abi from './generated/abi.js';

/** A point or a direction, right-handed with +Y up. A three.js `Vector3` is one. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A quaternion of any length. A three.js `Quaternion` is one. */
export interface Rotation extends Vec3 {
  readonly w: number;
}

/** Scales, then rotates, then translates. What is left out does nothing, or is left unchanged in an existing object. */
export interface Transform {
  readonly position?: Vec3;
  readonly rotation?: Rotation;
  readonly scale?: Vec3;
}

/** How something moves during one tick: its position in a straight line, while it turns steadily about that position. */
export interface Movement {
  readonly from: Transform;
  /** Its scale must be that of `from`. */
  readonly to: Transform;
  /** The whole turn: its direction is the axis and its length the angle in degrees. Without it, the shortest. */
  readonly turn?: Vec3;
}

/** Every point within `radius` of the segment from `a` to `b`. For a sphere, make both ends one. */
export interface Capsule {
  readonly a: Vec3;
  readonly b: Vec3;
  readonly radius: number;
}

export interface Triangle {
  readonly a: Vec3;
  readonly b: Vec3;
  readonly c: Vec3;
}

export const zero: Vec3 = { x: 0, y: 0, z: 0 };
const unturned: Rotation = { x: 0, y: 0, z: 0, w: 1 };
const identity: Required<Transform> = { position: zero, rotation: unturned, scale: { x: 1, y: 1, z: 1 } };

/** A field that would be ignored is a slip, such as a vector where a transform is wanted. */
export function requireOnly(value: object, names: readonly string[], argument: string): void {
  if (Array.isArray(value)) throw new SurefootError('value', `${argument}: must be an object, but is an array`);
  for (const name in value) {
    if (names.includes(name)) continue;
    throw new SurefootError('value', `${argument}: has no field ${name}; it takes ${names.join(', ')}`);
  }
}

/** For text that goes to the C API, where a zero would end it. */
export function checkedText(text: string, argument: string): string {
  if (typeof text !== 'string' || text.includes('\0'))
    throw new SurefootError('value', `${argument}: must be a string with no zero in it`);
  return text;
}

/** The error for something that lacks one of `parts`, as an array does. */
export function notAVector(value: unknown, argument: string, parts = ['x', 'y', 'z']): SurefootError {
  const missing = parts.find((part) => (value as Record<string, unknown>)[part] === undefined);
  let fault = `has no ${missing}`;
  if (typeof value !== 'object') fault = `is a ${typeof value}`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) fault = 'is an array';
  return new SurefootError('value', `${argument}: must be an object {${parts.join(', ')}}, but ${fault}`);
}

// The caller's objects are copied into ours, so that the generated code meets only one shape of each.

export function setVec3(into: abi.Vec3, vector: Vec3, argument: string): abi.Vec3 {
  const { x, y, z } = vector;
  if (x === undefined || y === undefined || z === undefined) throw notAVector(vector, argument);
  into.x = x;
  into.y = y;
  into.z = z;
  return into;
}

export function setRotation(into: abi.Rotation, rotation: Rotation = unturned): void {
  const { x, y, z, w } = rotation;
  if (x === undefined || y === undefined || z === undefined || w === undefined)
    throw notAVector(rotation, 'rotation', Object.keys(unturned));
  into.x = x;
  into.y = y;
  into.z = z;
  into.w = w;
}

export function setCapsule(into: abi.Capsule, { a, b, radius }: Capsule): abi.Capsule {
  setVec3(into.a, a, 'a');
  setVec3(into.b, b, 'b');
  into.radius = radius;
  return into;
}

const transformFields = Object.keys(identity);
const movementFields = ['from', 'to', 'turn'];

/** A scale that was taken out of a matrix of 32-bit floats is off by up to this fraction. */
export const isSameScale = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-6 * Math.abs(b);

function setTransform(into: abi.Transform, transform: Transform, present: Required<Transform>): abi.Transform {
  requireOnly(transform, transformFields, 'transform');
  setVec3(into.position, transform.position ?? present.position, 'position');
  setRotation(into.rotation, transform.rotation ?? present.rotation);
  const { scale } = into;
  setVec3(scale, transform.scale ?? present.scale, 'scale');
  // A movement must keep its scale exactly, which one that has been through a matrix does not.
  const old = present.scale;
  if (isSameScale(scale.x, old.x) && isSameScale(scale.y, old.y) && isSameScale(scale.z, old.z))
    setVec3(scale, old, 'scale');
  // C takes this for a scale that was left out.
  if (scale.x === 0 && scale.y === 0 && scale.z === 0) throw new SurefootError('value', 'scale: must not be zero');
  return into;
}

const spareVector = new abi.Vec3();
const spareCapsule = new abi.Capsule();
const spareMovement = new abi.Movement();

export const vec3At = (at: number, vector: Vec3, argument: string): number =>
  abi.writeVec3(at, setVec3(spareVector, vector, argument));

export const capsuleAt = (at: number, capsule: Capsule): number =>
  abi.writeCapsule(at, setCapsule(spareCapsule, capsule));

export const transformAt = (at: number, transform: Transform, present = identity): number =>
  abi.writeTransform(at, setTransform(spareMovement.to, transform, present));

export function movementAt(at: number, movement: Movement, present: Required<Transform>): number {
  requireOnly(movement, movementFields, 'movement');
  setTransform(spareMovement.from, movement.from, present);
  setTransform(spareMovement.to, movement.to, spareMovement.from);
  setVec3(spareMovement.turn, movement.turn ?? zero, 'turn');
  return abi.writeMovement(at, spareMovement);
}

/** The settings that the caller has named so far, with `changes` laid over them. */
export function withChanges<Given extends object>(given: Given, changes: Given): Given {
  const named = Object.entries(changes).filter(([, value]) => value !== undefined);
  const copied = named.map(([name, value]) => [name, value?.constructor === Object ? { ...value } : value]);
  return { ...given, ...Object.fromEntries(copied) };
}

/** Lays the caller's settings over whole ones. A name that is not among them is a slip, and so an error. */
export function overlay<Whole extends object>(whole: Whole, changes: Partial<Whole>, prefix = ''): Whole {
  for (const [name, value] of Object.entries(changes)) {
    if (!(name in whole)) throw new SurefootError('value', `${prefix}${name}: there is no such setting`);
    if (value === undefined) continue;
    const kind = typeof whole[name as keyof Whole];
    if (value === null || typeof value !== kind)
      throw new SurefootError('value', `${prefix}${name}: must be of the type ${kind}`);
    Object.assign(whole, { [name]: value });
  }
  return whole;
}
