import { SurefootError, numberOf } from './errors.js';
import * as abi from './generated/abi.js';
import { c, check, slot, withCopy, wordFrom } from './module.js';
import { Resource } from './resource.js';
import { type SensorShape, shapeAt } from './shapes.js';
import { type Movement, type Transform, movementAt, overlay, transformAt } from './values.js';

export const sensorRoles = ['trigger', 'pickup', 'hazard', 'goal'] as const;

export interface SensorOptions {
  /** A trigger is entered and left, a pickup is taken once, a hazard is hit or nearly missed, and a goal is reached. */
  role?: (typeof sensorRoles)[number];
  /** For a hazard, the gap under which a pass is a near miss. */
  nearMiss?: number;
}

function describe(shape: SensorShape, transform: Transform, options: SensorOptions): [number, number, number] {
  const { role, nearMiss } = overlay<Required<SensorOptions>>({ role: 'trigger', nearMiss: 0 }, options);
  const optionsAt = abi.writeSensorOptions(slot.c, { role: numberOf(role, sensorRoles, 'role'), nearMiss });
  return [shapeAt(slot.a, shape), transformAt(slot.b, transform), optionsAt];
}

const spareTransform = new abi.Transform();

/** One of some `Sensors`. It goes with them. */
export class Sensor {
  /** Anything of your own. */
  userData: unknown;
  readonly #owner: Sensors;
  readonly #index: number;

  /** @internal */
  constructor(owner: Sensors, index: number) {
    this.#owner = owner;
    this.#index = index;
  }

  /** @internal */
  indexIn(sensors: Sensors): number {
    if (sensors !== this.#owner) throw new SurefootError('stale', 'sensor: is one of other sensors');
    return this.#index;
  }

  #present(into = spareTransform): abi.Transform {
    check(c.surefoot_sensors_get_transform(this.#owner.handle, this.#index, slot.a));
    return abi.readTransform(slot.a, into);
  }

  /** A copy of where it ends this tick. */
  get transform(): Required<Transform> {
    return this.#present(new abi.Transform());
  }

  /** Makes it another, as an endless level does with what it has left behind. See `Watcher.reset`. */
  replace(shape: SensorShape, transform: Transform = {}, options: SensorOptions = {}): void {
    check(c.surefoot_sensors_replace(this.#owner.handle, this.#index, ...describe(shape, transform, options)));
  }

  /** Keeps it off for a watcher until that holds all these pickups. */
  setNeeds(pickups: readonly Sensor[]): void {
    const indices = Uint32Array.from(pickups, (pickup) => pickup.indexIn(this.#owner));
    check(withCopy(indices, (at) => c.surefoot_sensors_set_needs(this.#owner.handle, this.#index, at, indices.length)));
  }

  /** Puts it somewhere else at once. Nothing between the two places is swept. */
  setTransform(transform: Transform): void {
    const at = transformAt(slot.a, transform, this.#present());
    check(c.surefoot_sensors_set_transform(this.#owner.handle, this.#index, at));
  }

  /** Moves it during this tick. */
  moveTo(transform: Transform): void {
    const at = transformAt(slot.a, transform, this.#present());
    check(c.surefoot_sensors_move_to(this.#owner.handle, this.#index, at));
  }

  setMovement(movement: Movement): void {
    const at = movementAt(slot.a, movement, this.#present());
    check(c.surefoot_sensors_set_movement(this.#owner.handle, this.#index, at));
  }
}

/** Triggers, pickups, hazards and goals. A `Watcher` judges a body's path against them. */
export class Sensors extends Resource {
  readonly #all: Sensor[] = [];

  constructor() {
    super(wordFrom(c.surefoot_sensors_create(slot.out)), c.surefoot_sensors_destroy);
  }

  /** In the order in which they were added. */
  get all(): readonly Sensor[] {
    return this.#all;
  }

  add(shape: SensorShape, transform: Transform = {}, options: SensorOptions = {}): Sensor {
    const index = wordFrom(c.surefoot_sensors_add(this.handle, ...describe(shape, transform, options), slot.out));
    return (this.#all[index] = new Sensor(this, index));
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
