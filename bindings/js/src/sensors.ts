import { checkedLayers } from './collider.js';
import { SurefootError, numberOf } from './errors.js';
import * as abi from './generated/abi.js';
import { words } from './memory.js';
import { c, check, listFrom, slot, withCopy, wordFrom } from './module.js';
import { Resource } from './resource.js';
import { type QueryShape, type SensorShape, queryShapeAt, shapeAt } from './shapes.js';
import { type Movement, type Transform, type Vec3, movementAt, overlay, transformAt, vec3At } from './values.js';
import type { Watcher } from './watcher.js';

export const sensorRoles = ['trigger', 'pickup', 'hazard', 'goal'] as const;

export interface SensorOptions {
  /** A trigger is entered and left, a pickup is taken once, a hazard is hit or nearly missed, and a goal is reached. */
  role?: (typeof sensorRoles)[number];
  /** For a hazard, the gap under which a pass is a near miss. */
  nearMiss?: number;
  /** One bit for each of the 32 layers that it is on. Without it, layer 0. */
  layers?: number;
}

/** Where a ray enters a sensor. */
export interface SensorHit extends Readonly<Omit<abi.SensorHit, 'sensor'>> {
  readonly sensor: Sensor;
}

const noSensor = 0xffffffff;

function describe(shape: SensorShape, transform: Transform, options: SensorOptions): [number, number, number] {
  const { role, nearMiss, layers } = overlay<Required<SensorOptions>>(
    { role: 'trigger', nearMiss: 0, layers: 1 },
    options,
  );
  const optionsAt = abi.writeSensorOptions(slot.c, {
    role: numberOf(role, sensorRoles, 'role'),
    nearMiss,
    hasLayers: true,
    layers: checkedLayers(layers, 'layers'),
  });
  return [shapeAt(slot.a, shape), transformAt(slot.b, transform), optionsAt];
}

const spareTransform = new abi.Transform();

/** One of some `Sensors`. It goes with them. */
export class Sensor {
  /** Anything of your own. */
  userData: unknown;
  readonly #owner: Sensors;
  readonly #id: number;

  /** @internal */
  constructor(owner: Sensors, id: number) {
    this.#owner = owner;
    this.#id = id;
  }

  /** @internal */
  idIn(sensors: Sensors): number {
    if (sensors !== this.#owner) throw new SurefootError('stale', 'sensor: is one of other sensors');
    return this.#id;
  }

  #present(into = spareTransform): abi.Transform {
    check(c.surefoot_sensors_get_transform(this.#owner.handle, this.#id, slot.a));
    return abi.readTransform(slot.a, into);
  }

  /** A copy of where it ends this tick. */
  get transform(): Required<Transform> {
    return this.#present(new abi.Transform());
  }

  /** Makes it another, as an endless level does with what it has left behind. See `Watcher.reset`. */
  replace(shape: SensorShape, transform: Transform = {}, options: SensorOptions = {}): void {
    check(c.surefoot_sensors_replace(this.#owner.handle, this.#id, ...describe(shape, transform, options)));
  }

  /** Keeps it off for a watcher until that holds all these pickups. */
  setNeeds(pickups: readonly Sensor[]): void {
    const ids = Uint32Array.from(pickups, (pickup) => pickup.idIn(this.#owner));
    check(withCopy(ids, (at) => c.surefoot_sensors_set_needs(this.#owner.handle, this.#id, at, ids.length)));
  }

  /** Puts it somewhere else at once. Nothing between the two places is swept. */
  setTransform(transform: Transform): void {
    const at = transformAt(slot.a, transform, this.#present());
    check(c.surefoot_sensors_set_transform(this.#owner.handle, this.#id, at));
  }

  /** Moves it during this tick. */
  moveTo(transform: Transform): void {
    const at = transformAt(slot.a, transform, this.#present());
    check(c.surefoot_sensors_move_to(this.#owner.handle, this.#id, at));
  }

  setMovement(movement: Movement): void {
    const at = movementAt(slot.a, movement, this.#present());
    check(c.surefoot_sensors_set_movement(this.#owner.handle, this.#id, at));
  }

  /**
   * A watcher that is inside it reports an exit in its next sweep. It does nothing if the sensor has been removed
   * already, or its sensors disposed of.
   */
  remove(): void {
    this.#owner.removeSensor(this.#id);
  }
}

/** Triggers, pickups, hazards and goals. A `Watcher` judges a body's path against them. */
export class Sensors extends Resource {
  /** @internal Those that have not been disposed of. */
  readonly watchers = new Set<Watcher>();
  readonly #byId = new Map<number, Sensor>();
  /** Null until it is asked for, and again after a removal. */
  #all: Sensor[] | null = null;

  constructor();
  /** @internal A game's, which has its sensors already. */
  constructor(handle: number); // eslint-disable-line @typescript-eslint/unified-signatures -- This one is not public.
  constructor(handle = wordFrom(c.surefoot_sensors_create(slot.out))) {
    super(handle, c.surefoot_sensors_destroy);
    const ids = listFrom(
      Uint32Array.BYTES_PER_ELEMENT,
      (...list) => c.surefoot_sensors_get_ids(handle, ...list),
      (at) => words[at >> 2],
    );
    for (const id of ids) this.#byId.set(id, new Sensor(this, id));
  }

  /** In the order in which they were added. */
  get all(): readonly Sensor[] {
    return (this.#all ??= [...this.#byId.values()]);
  }

  add(shape: SensorShape, transform: Transform = {}, options: SensorOptions = {}): Sensor {
    const id = wordFrom(c.surefoot_sensors_add(this.handle, ...describe(shape, transform, options), slot.out));
    const sensor = new Sensor(this, id);
    this.#byId.set(id, sensor);
    this.#all?.push(sensor);
    return sensor;
  }

  /** @internal An id from before a removal, as in a snapshot, gets a stand-in that has been removed too. */
  sensorOf(id: number): Sensor {
    return this.#byId.get(id) ?? new Sensor(this, id);
  }

  /** @internal */
  removeSensor(id: number): void {
    const sensor = this.#byId.get(id);
    if (!sensor || this.isDisposed) return;
    const inside = [...this.watchers].filter((watcher) => watcher.isInside(sensor));
    check(c.surefoot_sensors_remove(this.handle, id));
    for (const watcher of inside) watcher.expectExit(id, sensor);
    this.#byId.delete(id);
    this.#all = null;
  }

  #hitAt(at: number): SensorHit | null {
    const hit = abi.readSensorHit(at, new abi.SensorHit());
    return hit.sensor === noSensor ? null : { ...hit, sensor: this.sensorOf(hit.sensor) };
  }

  /**
   * The first sensor on any of `layers` that a ray enters. It and the next two meet sensors where they end this tick,
   * whatever any watcher holds or has turned off. They never meet an arc.
   */
  castRay(origin: Vec3, displacement: Vec3, layers = -1): SensorHit | null {
    const from = vec3At(slot.a, origin, 'origin');
    const way = vec3At(slot.b, displacement, 'displacement');
    check(c.surefoot_sensors_cast_ray(this.handle, from, way, checkedLayers(layers, 'layers'), slot.out));
    return this.#hitAt(slot.out);
  }

  /** Where a ray enters each sensor, in order. */
  castRayAll(origin: Vec3, displacement: Vec3, layers = -1): SensorHit[] {
    const from = vec3At(slot.a, origin, 'origin');
    const way = vec3At(slot.b, displacement, 'displacement');
    return listFrom(
      abi.sizeOfSensorHit,
      (...list) => c.surefoot_sensors_cast_ray_all(this.handle, from, way, checkedLayers(layers, 'layers'), ...list),
      (at) => this.#hitAt(at) as SensorHit,
    );
  }

  overlap(shape: QueryShape, layers = -1): Sensor[] {
    const placed = queryShapeAt(slot.a, shape);
    return listFrom(
      Uint32Array.BYTES_PER_ELEMENT,
      (...list) => c.surefoot_sensors_overlap(this.handle, placed, checkedLayers(layers, 'layers'), ...list),
      (at) => this.sensorOf(words[at >> 2]),
    );
  }

  /** Starts a new tick, in which every sensor is still until it is moved. */
  nextTick(): void {
    check(c.surefoot_sensors_next_tick(this.handle));
  }

  /** Makes sweeps quicker after many sensors were added. It changes no result. */
  optimize(): void {
    check(c.surefoot_sensors_optimize(this.handle));
  }
}
