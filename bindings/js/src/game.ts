import { Body } from './body.js';
import { EventList, type EventType, eventTypes } from './events.js';
import type { LoadOptions } from './files.js';
import * as abi from './generated/abi.js';
import { type Input, inputAt } from './input.js';
import { withLevel } from './level.js';
import { type Mode, beginStep, endStep, giveModes } from './modes.js';
import { c, check, slot, tagged, textFrom, wordFrom } from './module.js';
import { Resource } from './resource.js';
import { Sensors, sensorRoles } from './sensors.js';
import { type CameraSettings, cameraSettingsFrom } from './settings.js';
import type { Snapshot } from './snapshot.js';
import { Solids } from './solids.js';
import { type Transform, type Vec3, vec3At } from './values.js';

const roles = [...sensorRoles, 'checkpoint', 'solid', 'ladder', 'water'] as const;

export interface GameOptions extends LoadOptions {
  /** Where the player's feet start, in place of the level's own. */
  readonly spawn?: Vec3;
  /** Your own movement modes. A character of the level has those that its `modes` names, or else all. */
  readonly modes?: readonly Mode[];
}

class DrawnPose extends abi.Pose {
  /** The fraction of the last tick that it is for. */
  fraction = 1;
  /** For a first-person camera. */
  stepped = 0;
}

/** Where to draw the player. */
export type Pose = Readonly<abi.Pose> & { readonly fraction?: number; readonly stepped?: number };
/** What a recording keeps of each tick. Two machines that play alike have the same, so it detects a desync. */
export type Hash = Readonly<abi.Hash>;

const spareObject = new abi.GameObject();
const spareTarget = new abi.CameraTarget();

/** One of a level's objects. */
export class GameObject {
  /** Its index in the level, which is also the `tag` of its colliders. */
  readonly index: number;
  /** Empty if the level gives it none. */
  readonly name: string;
  readonly role: (typeof roles)[number];
  readonly #game: Resource;
  readonly #state = new abi.GameObject();

  /** @internal */
  constructor(game: Resource, index: number) {
    this.#game = game;
    this.index = index;
    this.name = textFrom((...text) => c.surefoot_game_get_object_name(game.handle, index, ...text));
    this.role = roles[this.#read(1).role];
  }

  #read(fraction: number, into = this.#state): abi.GameObject {
    check(c.surefoot_game_get_object(this.#game.handle, this.index, fraction, tagged(slot.out, abi.sizeOfGameObject)));
    return abi.readGameObject(slot.out, into);
  }

  /** It is a pickup that has been taken. */
  get held(): boolean {
    return this.#read(1, spareObject).held;
  }

  /** Where it is at a fraction of the last tick, in an object that is used again. */
  pose(fraction = 1): Required<Transform> {
    return this.#read(fraction).transform;
  }
}

export class GameEvent {
  type: EventType = 'jumped';
  /** When it happened, as a fraction of the tick. */
  fraction = 0;
  /** The sensor, or what was used, landed on or bumped, or the solid that crushes. */
  object: GameObject | null = null;
  /** That object's name, "object/trigger" for a trigger in a model, or for a swap the new character's name. */
  name = '';
  /** For a near miss, the least gap of the pass. */
  clearance = 0;
  /** For a landing, how fast the player came down. */
  speed = 0;
}

/** A level being played, with its moving platforms, sensors and rules. */
export class Game extends Resource {
  /** These three go with the game, and only it changes them. A sensor's `userData` starts as its `GameObject`. */
  readonly world: Solids;
  readonly sensors: Sensors;
  readonly player: Body;
  readonly objects: readonly GameObject[];
  readonly #state = new abi.GameState();
  readonly #pose = new DrawnPose();
  readonly #events = new EventList(
    () => new GameEvent(),
    (item, event) => {
      item.type = eventTypes[event.type];
      item.fraction = event.fraction;
      item.object = event.index < this.objects.length ? this.objects[event.index] : null;
      item.clearance = event.clearance;
    },
  );

  private constructor(handle: number) {
    super(handle, c.surefoot_game_destroy);
    this.#readState();
    this.world = new Solids(this.#state.world);
    this.player = new Body(this.#state.player, this.world);
    this.sensors = new Sensors(wordFrom(c.surefoot_game_get_sensors(handle, slot.out)));
    this.world.hasOwner = this.sensors.hasOwner = this.player.hasOwner = true;
    this.objects = Array.from({ length: this.#state.objectCount }, (_, index) => new GameObject(this, index));
    for (const sensor of this.sensors.all) {
      const index = wordFrom(c.surefoot_game_get_sensor_object(handle, sensor.idIn(this.sensors), slot.out));
      sensor.userData = this.objects[index];
    }
  }

  /** Starts a level document, or a model taken as a level. The models that it names are found from its folder. */
  static load(source: string | URL, options: GameOptions = {}): Promise<Game> {
    return withLevel(source, options, (level) => {
      if (options.spawn) check(c.surefoot_level_set_spawn(level, vec3At(slot.a, options.spawn, 'spawn')));
      if (options.modes) giveModes(options.modes, (...list) => c.surefoot_level_set_modes(level, ...list));
      return new Game(wordFrom(c.surefoot_game_start(level, slot.out)));
    });
  }

  #readState(): void {
    check(c.surefoot_game_get_state(this.handle, tagged(slot.out, abi.sizeOfGameState)));
    abi.readGameState(slot.out, this.#state);
  }

  /**
   * Plays one tick. If a mode throws, so does this, and nothing has changed. It makes no garbage itself: the next uses
   * the events again.
   */
  tick(input: Input): readonly Readonly<GameEvent>[] {
    const asked = inputAt(slot.a, input);
    beginStep(this.player);
    endStep(c.surefoot_game_tick(this.handle, asked));
    this.#readState();
    this.player.refresh();
    const events = this.#events.read(this.player.handle, this.player.state.eventCount);
    for (let index = 0; index < events.length; index++) {
      const { type, object } = events[index];
      // Reading a text makes garbage, so it is done only where the name is not the object's own.
      const isFromModel = (type === 'enter' || type === 'exit') && object?.role === 'solid';
      events[index].name = isFromModel || type === 'swap' ? this.#eventName(index) : (object?.name ?? '');
    }
    return events;
  }

  #eventName(index: number): string {
    return textFrom((...text) => c.surefoot_game_get_event_name(this.handle, index, ...text));
  }

  /** Has each tick keep the player's sweeps and probes for a `DebugDrawing`. That is slower, and changes no result. */
  keepSweeps(on: boolean): void {
    check(c.surefoot_game_keep_sweeps(this.handle, on ? 1 : 0));
  }

  /** How many have been played. */
  get ticks(): number {
    return this.#state.ticks;
  }

  /** Ticks a second. */
  get tickRate(): number {
    return this.#state.tickRate;
  }

  get score(): number {
    return this.#state.score;
  }

  get hasReachedGoal(): boolean {
    return this.#state.hasReachedGoal;
  }

  /** The name of the character that the player is now. */
  get character(): string {
    return textFrom((...text) => c.surefoot_game_get_character_name(this.handle, ...text));
  }

  /** That character's. */
  get cameraSettings(): CameraSettings {
    return cameraSettingsFrom((at) => c.surefoot_game_get_camera_settings(this.handle, at));
  }

  find(name: string): GameObject | undefined {
    return name === '' ? undefined : this.objects.find((object) => object.name === name);
  }

  /** Where to draw the player at a fraction of the last tick, in an object that is used again. */
  pose(fraction = 1): Pose {
    check(c.surefoot_game_get_camera_target(this.handle, fraction, tagged(slot.out, abi.sizeOfCameraTarget)));
    this.#pose.stepped = abi.readCameraTarget(slot.out, spareTarget).stepped;
    check(c.surefoot_game_get_pose(this.handle, fraction, slot.out));
    this.#pose.fraction = fraction;
    return abi.readPose(slot.out, this.#pose);
  }

  /** It covers the last tick's events, of which there are none after a restore. */
  hash(): Hash {
    check(c.surefoot_game_get_hash(this.handle, slot.out));
    return abi.readHash(slot.out, new abi.Hash());
  }

  /** Another game of the same level at the same tick. */
  clone(): Game {
    return new Game(wordFrom(c.surefoot_game_clone(this.handle, slot.out)));
  }

  save(snapshot: Snapshot): void {
    check(c.surefoot_game_save(this.handle, snapshot.handle));
  }

  /** Takes a snapshot of any game of the same level. */
  restore(snapshot: Snapshot): void {
    check(c.surefoot_game_restore(this.handle, snapshot.handle));
    this.#readState();
    this.player.refresh();
  }

  override dispose(): void {
    super.dispose();
    this.world.forget();
    this.sensors.forget();
    this.player.forget();
  }
}
