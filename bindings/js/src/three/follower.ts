import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';

import type { Collider, Sensor } from '../index.js';
import { worldMatrixOf } from './poses.js';

const [position, unused] = [new Vector3(), new Vector3()];
const rotation = new Quaternion();

/** A pose in world space. */
const newPose = () => ({ position: new Vector3(), rotation: new Quaternion() });

/** Moves a collider or a sensor after an object, so that it carries, pushes and sweeps. It keeps its scale. */
export class Follower {
  readonly #object: Object3D;
  readonly #moved: Collider | Sensor;
  /** The pose of what is moved, in the object's own space. */
  readonly #offset = newPose();
  /** Where it began and ended the last tick, and where the object last asked it to be. */
  readonly #from = newPose();
  readonly #to = newPose();
  readonly #goal = newPose();
  readonly #seen = new Matrix4();
  /** The object has moved between frames, and so its move is shared among the ticks of this frame. */
  #isShared = false;

  constructor(object: Object3D, moved: Collider | Sensor) {
    this.#object = object;
    this.#moved = moved;
    const start = moved.transform;
    for (const pose of [this.#from, this.#to, this.#goal]) {
      pose.position.copy(start.position);
      pose.rotation.copy(start.rotation).normalize();
    }
    this.#seen.copy(worldMatrixOf(object)).decompose(unused, rotation, unused);
    this.#offset.position.copy(start.position).applyMatrix4(this.#seen.clone().invert());
    this.#offset.rotation.multiplyQuaternions(rotation.normalize().invert(), this.#to.rotation);
  }

  /** Returns whether the object has moved since it was last looked at. One that is scaled to nothing has no pose. */
  #look(): boolean {
    const now = worldMatrixOf(this.#object);
    if (now.equals(this.#seen) || now.determinant() === 0) return false;
    this.#seen.copy(now).decompose(unused, rotation, unused);
    this.#goal.position.copy(this.#offset.position).applyMatrix4(now);
    this.#goal.rotation.multiplyQuaternions(rotation.normalize(), this.#offset.rotation);
    return true;
  }

  /** Goes before the ticks of a frame. */
  beginFrame(): void {
    this.#isShared = this.#look();
  }

  /** `share` is this tick's part of the time from the last tick to the frame. */
  tick(share: number): void {
    // A move that a tick's own listener has made belongs wholly to that tick.
    if (this.#look()) this.#isShared = false;
    const from = this.#from;
    const to = this.#to;
    const goal = this.#goal;
    from.position.copy(to.position);
    from.rotation.copy(to.rotation);
    if (to.position.equals(goal.position) && to.rotation.equals(goal.rotation)) return;
    if (this.#isShared) {
      to.position.lerp(goal.position, share);
      if (!to.rotation.equals(goal.rotation)) to.rotation.slerp(goal.rotation, share);
    } else {
      to.position.copy(goal.position);
      to.rotation.copy(goal.rotation);
    }
    this.#moved.moveTo(to);
  }

  /** A rider is drawn at a fraction of the last tick, but the object where it is now. This takes a point along. */
  carryToObject(point: Vector3, fraction: number): void {
    const now = worldMatrixOf(this.#object);
    if (now.determinant() === 0) return;
    point.sub(position.lerpVectors(this.#from.position, this.#to.position, fraction));
    point.applyQuaternion(rotation.slerpQuaternions(this.#from.rotation, this.#to.rotation, fraction).invert());
    now.decompose(unused, rotation, unused);
    point.applyQuaternion(rotation.normalize().multiply(this.#offset.rotation));
    point.add(position.copy(this.#offset.position).applyMatrix4(now));
  }
}
