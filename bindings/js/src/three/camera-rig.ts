import { MathUtils, type PerspectiveCamera, Quaternion, Vector3 } from 'three';

import { Camera, type CameraOptions, type Solids, type View } from '../index.js';
import type { Actor } from './actor.js';
import { Attachment } from './attachment.js';
import { placeInWorld, setUpright } from './poses.js';

const backward = new Vector3();
const rotation = new Quaternion();

/** Moves a three.js camera after an actor. It reads the camera's `fov`, `zoom` and `aspect`, and sets its pose and `near`. */
export class CameraRig extends Attachment {
  readonly lens: PerspectiveCamera;
  /** For its settings, and for `cut`. */
  readonly camera: Camera;
  target: Actor;
  #view!: View;
  #yaw = 0;
  #pitch = 0;
  #aspect = NaN;
  #fieldOfView = NaN;

  /** @internal */
  constructor(lens: PerspectiveCamera, target: Actor, options: Omit<CameraOptions, 'aspect' | 'fieldOfView'>) {
    super();
    this.lens = lens;
    this.target = target;
    const { settings, forward } = target.body;
    this.camera = new Camera({ height: settings.height, ...options });
    this.camera.cut(forward, options.firstPerson ? 0 : undefined);
  }

  /** That of this frame. Its `heading` and `right` are the ways to walk. */
  get view(): View {
    return this.#view;
  }

  /** Turns it so many degrees left and down, in the next frame. */
  turn(yaw: number, pitch: number): void {
    this.#yaw += yaw;
    this.#pitch += pitch;
  }

  /** The near plane is kept out of the world, so its size must be known. A canvas with no size has no aspect. */
  #readLens(): void {
    const aspect = MathUtils.clamp(this.lens.aspect || 1, 0.01, 100);
    const fieldOfView = MathUtils.clamp(this.lens.getEffectiveFOV(), 1, 170);
    if (aspect === this.#aspect && fieldOfView === this.#fieldOfView) return;
    this.camera.configure({ aspect, fieldOfView });
    this.#aspect = aspect;
    this.#fieldOfView = fieldOfView;
  }

  /** @internal */
  draw(world: Solids, seconds: number): void {
    this.#readLens();
    const yaw = this.#yaw;
    const pitch = this.#pitch;
    this.#yaw = this.#pitch = 0;
    const view = (this.#view = this.camera.follow(world, this.target.pose, seconds, yaw, pitch));
    placeInWorld(this.lens, view.eye, setUpright(rotation, view.up, backward.copy(view.forward).negate()));
    this.lens.near = view.nearDistance;
    this.lens.updateProjectionMatrix();
  }

  protected release(): void {
    this.camera.dispose();
  }
}
