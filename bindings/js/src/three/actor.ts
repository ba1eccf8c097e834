import { MathUtils, type Object3D, Quaternion, Vector3 } from 'three';

import {
  Character,
  type CharacterEvent,
  type CharacterOptions,
  type Input,
  type Sensors,
  type Solids,
  SurefootError,
  Watcher,
} from '../index.js';
import { Attachment } from './attachment.js';
import { Latch } from './latch.js';
import { placeInWorld, setUpright, worldMatrixOf } from './poses.js';
import type { Followers, SensorContact } from './scenery.js';

export interface ActorOptions extends CharacterOptions {
  /** For the events of its steps, and of its sensors. It is called once all actors have been stepped. */
  onEvent?: (event: Readonly<CharacterEvent> | SensorContact) => void;
}

const buttonNames = ['jump', 'crouch', 'walk', 'sprint', 'dash'] as const;
const inputFields: readonly string[] = [...buttonNames, 'move', 'aim', 'facing', 'buttons'];

/** A body at one moment. */
class BodyPose {
  readonly position = new Vector3();
  readonly up = new Vector3();
  readonly rotation = new Quaternion();
  height = 0;
  footDrop = 0;
  stepped = 0;
  /** The fraction of the last tick that it is for. */
  fraction = 1;

  read(body: Character): void {
    this.position.copy(body.position);
    this.up.copy(body.up);
    setUpright(this.rotation, body.up, body.forward);
    this.height = body.height;
    this.footDrop = body.ground?.footDrop ?? 0;
    this.stepped = body.stepped;
  }

  blend(from: BodyPose, to: BodyPose, fraction: number): void {
    this.position.lerpVectors(from.position, to.position, fraction);
    this.rotation.slerpQuaternions(from.rotation, to.rotation, fraction);
    this.up.set(0, 1, 0).applyQuaternion(this.rotation);
    this.height = MathUtils.lerp(from.height, to.height, fraction);
    this.footDrop = MathUtils.lerp(from.footDrop, to.footDrop, fraction);
    this.stepped = MathUtils.lerp(from.stepped, to.stepped, fraction);
    this.fraction = fraction;
  }
}

const feet = new Vector3();

/** A character that a simulation steps, and the object that shows it. That has its feet at its origin, and looks along +Z. */
export class Actor extends Attachment {
  readonly object: Object3D;
  readonly body: Character;
  /** Follows the body among the simulation's sensors. */
  readonly watcher: Watcher;
  onEvent: ActorOptions['onEvent'];

  readonly #input = {
    move: new Vector3(),
    aim: new Vector3(),
    facing: undefined as number | undefined,
    buttons: [] as boolean[],
    jump: false,
    crouch: false,
    walk: false,
    sprint: false,
    dash: false,
  };
  readonly #latches = buttonNames.map(() => new Latch());
  readonly #ownLatches: Latch[] = [];
  readonly #before = new BodyPose();
  readonly #after = new BodyPose();
  readonly #drawn = new BodyPose();

  /** @internal */
  constructor(world: Solids, sensors: Sensors, object: Object3D, { onEvent, ...options }: ActorOptions) {
    super();
    const matrix = worldMatrixOf(object);
    const ahead = new Vector3().setFromMatrixColumn(matrix, 2);
    const position = options.position ?? new Vector3().setFromMatrixPosition(matrix);
    const facing = options.facing ?? (options.up ? 0 : MathUtils.radToDeg(Math.atan2(ahead.x, ahead.z)));
    this.object = object;
    this.onEvent = onEvent;
    this.body = new Character(world, { ...options, position, facing });
    this.watcher = new Watcher(sensors);
    this.#before.read(this.body);
    this.#after.read(this.body);
  }

  /** What its last step was given, if read in `afterTick`. It is used again, so copy what you keep. */
  get input(): Readonly<Input> {
    return this.#input;
  }

  /** The body as it is drawn in this frame, in world space. It is used again. */
  get pose(): Readonly<Pick<BodyPose, 'position' | 'rotation' | 'up' | 'height' | 'stepped' | 'fraction'>> {
    return this.#drawn;
  }

  /**
   * Changes the fields that are given, for all ticks from now on. A button that goes down is seen by at least one
   * tick, however soon it is let go.
   */
  setInput(changes: Omit<Input, 'use'>): void {
    for (const name in changes) {
      if (!inputFields.includes(name))
        throw new SurefootError('value', `input: has no field ${name}; it takes ${inputFields.join(', ')}`);
    }
    if (changes.move) this.#input.move.copy(changes.move);
    if (changes.aim) this.#input.aim.copy(changes.aim);
    if ('facing' in changes) this.#input.facing = changes.facing;
    buttonNames.forEach((name, index) => name in changes && this.#latches[index].set(Boolean(changes[name])));
    changes.buttons?.forEach((isDown, index) => (this.#ownLatches[index] ??= new Latch()).set(isDown));
  }

  /** @internal Adds the tick's events to `events`. */
  step(dt: number, events: [Actor, Readonly<CharacterEvent> | SensorContact][]): void {
    const input = this.#input;
    for (let index = 0; index < buttonNames.length; index++) input[buttonNames[index]] = this.#latches[index].take();
    for (let index = 0; index < this.#ownLatches.length; index++)
      input.buttons[index] = this.#ownLatches[index]?.take();
    this.#before.read(this.body);
    for (const event of this.body.step(input, dt)) {
      if (event.type === 'respawn') this.#before.read(this.body);
      events.push([this, { ...event }]);
    }
    this.#after.read(this.body);
    this.watcher.sweep(this.body);
    for (let event = this.watcher.next(); event; event = this.watcher.next())
      events.push([this, { ...event, actor: this }]);
  }

  /** @internal */
  draw(fraction: number, followers: Followers): void {
    // A teleport since the last tick is not blended.
    if (!this.#after.position.equals(this.body.position)) {
      this.#before.read(this.body);
      this.#after.read(this.body);
    }
    const drawn = this.#drawn;
    drawn.blend(this.#before, this.#after, fraction);
    const { ground } = this.body;
    if (ground) followers.get(ground.collider)?.carryToObject(drawn.position, fraction);
    placeInWorld(this.object, feet.copy(drawn.position).addScaledVector(drawn.up, -drawn.footDrop), drawn.rotation);
  }

  protected release(): void {
    this.body.dispose();
    this.watcher.dispose();
  }
}
