import type { Body } from './body.js';
import { checkedLayers } from './collider.js';
import { type EventType, eventTypes } from './events.js';
import * as abi from './generated/abi.js';
import { c, check, flagFrom, slot, wordFrom } from './module.js';
import { Resource } from './resource.js';
import type { Sensor, Sensors } from './sensors.js';
import type { Snapshot } from './snapshot.js';
import { type Capsule, capsuleAt } from './values.js';

export class SensorEvent {
  type: EventType = 'enter';
  /** When it happened, as a fraction of the tick. */
  fraction = 0;
  /** For a near miss, the least gap of the pass. */
  clearance = 0;

  constructor(public sensor: Sensor) {}
}

const spare = new abi.Event();

/** Follows one body among some sensors, and remembers what it holds and is inside. */
export class Watcher extends Resource {
  #event: SensorEvent | undefined;
  /** The sensors that were removed while it was inside them, until it has reported that. */
  readonly #removed = new Map<number, Sensor>();
  /** Whether a sweep has begun since the last of those was removed. */
  #hasSwept = false;

  constructor(readonly sensors: Sensors) {
    super(wordFrom(c.surefoot_watcher_create(sensors.handle, slot.out)), c.surefoot_watcher_destroy);
    sensors.watchers.add(this);
  }

  /** From its next sweep, it meets only the sensors on any of these, and leaves any other trigger. At first it meets all. */
  setLayers(layers: number): void {
    check(c.surefoot_watcher_set_layers(this.handle, checkedLayers(layers, 'layers')));
  }

  /** @internal */
  expectExit(id: number, sensor: Sensor): void {
    this.#removed.set(id, sensor);
    this.#hasSwept = false;
  }

  /** Begins to judge the path of the body's last tick. `hitShape` is measured from the feet, with +Y up. */
  sweep(body: Body, hitShape?: Capsule): void {
    check(c.surefoot_watcher_sweep(this.handle, body.handle, hitShape ? capsuleAt(slot.a, hitShape) : 0));
    this.#hasSwept = true;
  }

  /** That path's next event, in an object that is used again. It throws if the sensors have changed since the sweep. */
  next(): Readonly<SensorEvent> | null {
    if (!flagFrom(c.surefoot_watcher_next(this.handle, slot.a, slot.out))) {
      if (this.#hasSwept && this.#removed.size > 0) this.#removed.clear();
      return null;
    }
    const id = abi.readEvent(slot.a, spare).index;
    const sensor = this.#removed.get(id) ?? this.sensors.sensorOf(id);
    const event = (this.#event ??= new SensorEvent(sensor));
    event.sensor = sensor;
    event.type = eventTypes[spare.type];
    event.fraction = spare.fraction;
    event.clearance = spare.clearance;
    return event;
  }

  isInside(sensor: Sensor): boolean {
    return flagFrom(c.surefoot_watcher_is_inside(this.handle, sensor.idIn(this.sensors), slot.out));
  }

  holds(pickup: Sensor): boolean {
    return flagFrom(c.surefoot_watcher_holds(this.handle, pickup.idIn(this.sensors), slot.out));
  }

  isOn(sensor: Sensor): boolean {
    return flagFrom(c.surefoot_watcher_is_on(this.handle, sensor.idIn(this.sensors), slot.out));
  }

  /** Gives a pickup, or puts it back. */
  setHeld(pickup: Sensor, held: boolean): void {
    check(c.surefoot_watcher_set_held(this.handle, pickup.idIn(this.sensors), held ? 1 : 0));
  }

  setOn(sensor: Sensor, on: boolean): void {
    check(c.surefoot_watcher_set_on(this.handle, sensor.idIn(this.sensors), on ? 1 : 0));
  }

  /** Makes one sensor as new: on, not held and not met. It ends a sweep. */
  reset(sensor: Sensor): void {
    check(c.surefoot_watcher_forget(this.handle, sensor.idIn(this.sensors)));
  }

  /** Call it after a teleport, so that leaping away from a hazard earns no near miss. It ends a sweep. */
  cancelPasses(): void {
    check(c.surefoot_watcher_cancel_passes(this.handle));
  }

  save(snapshot: Snapshot): void {
    check(c.surefoot_watcher_save(this.handle, snapshot.handle));
  }

  restore(snapshot: Snapshot): void {
    check(c.surefoot_watcher_restore(this.handle, snapshot.handle));
  }

  override dispose(): void {
    super.dispose();
    this.sensors.watchers.delete(this);
  }
}
