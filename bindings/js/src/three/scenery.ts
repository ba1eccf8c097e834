// Colliders and sensors that belong to an `Object3D`.

import { type Object3D, Quaternion, Vector3 } from 'three';

import type {
  Collider,
  EventType,
  Object3DOptions,
  Sensor,
  SensorOptions,
  SensorShape,
  Sensors,
  World,
} from '../index.js';
import type { Actor } from './actor.js';
import { Attachment } from './attachment.js';
import { Follower } from './follower.js';
import { worldMatrixOf } from './poses.js';

/** Those of one simulation, by what they move. */
export type Followers = Map<Collider | Sensor, Follower>;

export interface AttachedSolidOptions extends Object3DOptions<Object3D> {
  /** Moves each collider after its mesh, so that it carries and pushes characters. */
  follow?: boolean;
}

/** The colliders of the meshes under an object. */
export class AttachedSolid extends Attachment {
  readonly colliders: readonly Collider[];
  readonly #followers: Followers;

  /** @internal */
  constructor(world: World, followers: Followers, object: Object3D, { follow, ...options }: AttachedSolidOptions) {
    super();
    this.#followers = followers;
    this.colliders = world.addObject3D(object, options);
    if (!follow) return;
    for (const collider of this.colliders)
      followers.set(collider, new Follower(collider.userData as Object3D, collider));
  }

  protected release(): void {
    for (const collider of this.colliders) {
      collider.remove();
      this.#followers.delete(collider);
    }
  }
}

/** An actor has entered, left, picked up, hit, nearly missed or reached a sensor. */
export interface SensorContact {
  readonly type: EventType;
  readonly actor: Actor;
  readonly sensor: Sensor;
  /** When it happened, as a fraction of the tick. */
  readonly fraction: number;
  /** For a near miss, the least gap of the pass. */
  readonly clearance: number;
}

export interface AttachedSensorOptions extends SensorOptions {
  /** Moves the sensor after the object. */
  follow?: boolean;
  /** It is called once all actors have been stepped, and may add and dispose of anything. */
  onEvent?: (event: SensorContact) => void;
}

/** A scale that was taken out of a matrix is off by up to this fraction. */
const scaleRounding = 1e-6;

/** A sensor whose shape is in an object's own space. Its `userData` is the object. */
export class AttachedSensor extends Attachment {
  readonly sensor: Sensor;
  onEvent: AttachedSensorOptions['onEvent'];
  readonly #followers: Followers;
  readonly #bySensor: Map<Sensor, AttachedSensor>;

  /** @internal */
  constructor(
    sensors: Sensors,
    followers: Followers,
    bySensor: Map<Sensor, AttachedSensor>,
    object: Object3D,
    shape: SensorShape,
    { follow, onEvent, ...options }: AttachedSensorOptions,
  ) {
    super();
    const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
    worldMatrixOf(object).decompose(position, rotation, scale);
    // A round shape takes only a scale that is the same along each axis.
    if (Math.abs(scale.y - scale.x) + Math.abs(scale.z - scale.x) <= scaleRounding * scale.x) scale.setScalar(scale.x);
    this.sensor = Object.assign(sensors.add(shape, { position, rotation, scale }, options), { userData: object });
    this.onEvent = onEvent;
    this.#followers = followers;
    this.#bySensor = bySensor.set(this.sensor, this);
    if (follow) followers.set(this.sensor, new Follower(object, this.sensor));
  }

  protected release(): void {
    this.sensor.remove();
    this.#followers.delete(this.sensor);
    this.#bySensor.delete(this.sensor);
  }
}
