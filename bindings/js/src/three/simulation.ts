/// <reference lib="esnext.disposable" preserve="true" />

import type { Object3D, PerspectiveCamera } from 'three';

import {
  type CameraOptions,
  type CharacterEvent,
  type Sensor,
  type SensorShape,
  Sensors,
  SurefootError,
  World,
} from '../index.js';
import { Actor, type ActorOptions } from './actor.js';
import type { Attachment } from './attachment.js';
import { CameraRig } from './camera-rig.js';
import { Controls, type ControlsOptions } from './controls.js';
import { DebugView, type DebugViewOptions } from './debug-view.js';
import {
  AttachedSensor,
  type AttachedSensorOptions,
  AttachedSolid,
  type AttachedSolidOptions,
  type Followers,
  type SensorContact,
} from './scenery.js';

export interface SimulationOptions {
  /** Ticks a second. Without it, 60. */
  tickRate?: number;
  /** The most seconds that one frame plays. After a longer pause, the game goes on from where it was. Without it, 0.25. */
  maxFrameTime?: number;
  /** A world of your own, as from `World.load`. You dispose of it. Without it, a new one that goes with the simulation. */
  world?: World;
}

type TickListener = (dt: number) => void;

function positive(number: number, argument: string): number {
  if (!Number.isFinite(number) || number <= 0)
    throw new SurefootError('value', `${argument}: must be finite and above 0`);
  return number;
}

/** A frame this much of a tick short still plays it, so that rounding does not skip one at the tick rate itself. */
const tickRounding = 1e-9;

/** Plays fixed ticks at any frame rate, and shows them smoothly in a three.js scene. Await `init()` before making one. */
export class Simulation {
  readonly world: World;
  readonly sensors: Sensors;
  /** The seconds of one tick. */
  readonly dt: number;

  readonly #maxFrameTime: number;
  readonly #ownsWorld: boolean;
  readonly #solids = new Set<AttachedSolid>();
  readonly #sensorList = new Set<AttachedSensor>();
  readonly #actors = new Set<Actor>();
  readonly #rigs = new Set<CameraRig>();
  readonly #controls = new Set<Controls>();
  readonly #debugViews = new Set<DebugView>();
  readonly #followers: Followers = new Map();
  readonly #attachedSensors = new Map<Sensor, AttachedSensor>();
  readonly #beforeTick = new Set<TickListener>();
  readonly #afterTick = new Set<TickListener>();
  #ticks = 0;
  /** The seconds that have passed and not yet been played. */
  #owed = 0;
  #lastTime: number | null = null;
  #keepsSweeps = false;

  constructor({ tickRate = 60, maxFrameTime = 0.25, world }: SimulationOptions = {}) {
    this.dt = 1 / positive(tickRate, 'tickRate');
    this.#maxFrameTime = positive(maxFrameTime, 'maxFrameTime');
    this.#ownsWorld = !world;
    this.world = world ?? new World();
    this.sensors = new Sensors();
  }

  /** How many have been played. */
  get ticks(): number {
    return this.#ticks;
  }

  /** The fraction of the last tick at which the frame is drawn. */
  get fraction(): number {
    return Math.min(Math.max(this.#owed / this.dt, 0), 1);
  }

  get isDisposed(): boolean {
    return this.sensors.isDisposed;
  }

  /** `show` draws it for the first time. If that throws, nothing has been added. */
  #attach<Made extends Attachment>(list: Set<Made>, make: () => Made, show?: (made: Made) => void): Made {
    if (this.isDisposed) throw new SurefootError('stale', 'simulation: has been disposed');
    const made = make();
    made.list = list.add(made);
    try {
      show?.(made);
    } catch (error) {
      made.dispose();
      throw error;
    }
    return made;
  }

  /** Makes colliders of the meshes under an object, as `World.addObject3D` does. */
  addSolid(object: Object3D, options: AttachedSolidOptions = {}): AttachedSolid {
    return this.#attach(this.#solids, () => new AttachedSolid(this.world, this.#followers, object, options));
  }

  /** Adds a sensor whose shape is in the object's own space. */
  addSensor(object: Object3D, shape: SensorShape, options: AttachedSensorOptions = {}): AttachedSensor {
    const make = () => new AttachedSensor(this.sensors, this.#followers, this.#attachedSensors, object, shape, options);
    return this.#attach(this.#sensorList, make);
  }

  /** Adds a character that moves the object. Without a `position` or a `facing`, it starts with the object's. */
  addActor(object: Object3D, options: ActorOptions = {}): Actor {
    return this.#attach(
      this.#actors,
      () => new Actor(this.world, this.sensors, object, options),
      (actor) => {
        actor.body.keepSweeps(this.#keepsSweeps);
        actor.draw(this.fraction, this.#followers);
      },
    );
  }

  /** Has a camera follow an actor, starting behind it. Settings that are not given are in proportion to its height. */
  addCamera(
    lens: PerspectiveCamera,
    target: Actor,
    options: Omit<CameraOptions, 'aspect' | 'fieldOfView'> = {},
  ): CameraRig {
    return this.#attach(
      this.#rigs,
      () => new CameraRig(lens, target, options),
      (rig) => rig.draw(this.world, 0),
    );
  }

  /** Steers a rig's actor with the page's keyboard, and turns its camera with the pointer over `element`. */
  addControls(rig: CameraRig, element: HTMLElement, options: ControlsOptions = {}): Controls {
    return this.#attach(this.#controls, () => new Controls(rig, element, options));
  }

  /** Adds an object to `parent` that shows what the simulation sees. */
  addDebugView(parent: Object3D, options: DebugViewOptions = {}): DebugView {
    return this.#attach(this.#debugViews, () => new DebugView(parent, options));
  }

  /** Calls a listener before the actors are stepped, to set inputs and move things. Returns what stops that. */
  beforeTick(listener: TickListener): () => void {
    this.#beforeTick.add(listener);
    return () => void this.#beforeTick.delete(listener);
  }

  /** The same for the end of each tick, after its events. */
  afterTick(listener: TickListener): () => void {
    this.#afterTick.add(listener);
    return () => void this.#afterTick.delete(listener);
  }

  /** Plays the ticks that are due after a frame of `seconds`, and then moves the objects and cameras. */
  update(seconds: number): void {
    if (typeof seconds !== 'number' || Number.isNaN(seconds))
      throw new SurefootError('value', 'seconds: must be a number');
    const played = Math.min(Math.max(seconds, 0), this.#maxFrameTime);
    this.#owed += played;
    if (this.#isTickDue()) for (const follower of this.#followers.values()) follower.beginFrame();
    while (this.#isTickDue()) {
      const share = Math.min(this.dt / this.#owed, 1);
      this.#owed -= this.dt;
      this.#tick(share);
    }
    for (const actor of this.#actors) actor.draw(this.fraction, this.#followers);
    for (const rig of this.#rigs) rig.draw(this.world, played);
    for (const view of this.#debugViews) {
      if (view.visible)
        view.draw({ world: this.world, sensors: this.sensors, bodies: Array.from(this.#actors, ({ body }) => body) });
    }
  }

  /** The same for a time in milliseconds, as `setAnimationLoop` and `requestAnimationFrame` give it. */
  updateTo(milliseconds: number): void {
    if (!Number.isFinite(milliseconds)) throw new SurefootError('value', 'milliseconds: must be a finite number');
    const seconds = (milliseconds - (this.#lastTime ?? milliseconds)) / 1000;
    this.#lastTime = milliseconds;
    this.update(seconds);
  }

  #isTickDue(): boolean {
    return !this.isDisposed && this.#owed >= this.dt * (1 - tickRounding);
  }

  // Any listener may dispose of the simulation. That empties every list, so the rest of the tick does nothing.
  #tick(share: number): void {
    this.world.nextTick();
    this.sensors.nextTick();
    for (const controls of this.#controls) controls.steer();
    for (const listener of this.#beforeTick) listener(this.dt);
    for (const follower of this.#followers.values()) follower.tick(share);
    this.#keepSweepsIfShown();
    const events: [Actor, Readonly<CharacterEvent> | SensorContact][] = [];
    for (const actor of this.#actors) actor.step(this.dt, events);
    this.#ticks++;
    for (const [actor, event] of events) {
      if (!actor.isDisposed) actor.onEvent?.(event);
      if (!actor.isDisposed && 'sensor' in event) this.#attachedSensors.get(event.sensor)?.onEvent?.(event);
    }
    for (const listener of this.#afterTick) listener(this.dt);
  }

  #keepSweepsIfShown(): void {
    let wanted = false;
    for (const view of this.#debugViews) wanted ||= view.wantsSweeps;
    if (wanted === this.#keepsSweeps) return;
    this.#keepsSweeps = wanted;
    for (const actor of this.#actors) actor.body.keepSweeps(wanted);
  }

  /** Disposes of all that was added. After this, `update` does nothing. Calling it again does no harm. */
  dispose(): void {
    for (const list of [this.#debugViews, this.#controls, this.#rigs, this.#actors, this.#sensorList, this.#solids]) {
      for (const attachment of list) attachment.dispose();
    }
    this.#beforeTick.clear();
    this.#afterTick.clear();
    this.sensors.dispose();
    if (this.#ownsWorld) this.world.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
