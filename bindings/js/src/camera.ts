import { KeptFilter, requireOwnFilter, withOwnList } from './filter.js';
import * as abi from './generated/abi.js';
import { c, check, slot, tagged, wordFrom } from './module.js';
import { Resource } from './resource.js';
import { type CameraSettings, cameraSettingsAt, cameraSettingsFrom } from './settings.js';
import type { Snapshot } from './snapshot.js';
import type { Solids } from './solids.js';
import { type Vec3, overlay, setVec3, vec3At, withChanges, zero } from './values.js';

/** A body as it is drawn in this frame. A `Character` is one, and so is a game's pose. */
export interface CameraTarget {
  /** Its lowest point. */
  readonly position: Vec3;
  /** Without it, +Y. */
  readonly up?: Vec3;
  readonly height: number;
  /** The fraction of the last tick at which the frame is drawn. Moving colliders are met there. Without it, 1. */
  readonly fraction?: number;
  /** The body's `stepped`, interpolated as the position is. A first-person camera needs it to be smooth on stairs. */
  readonly stepped?: number;
}

/** What to draw a frame with. */
export type View = Readonly<abi.View>;

/**
 * Settings that are not given are in proportion to `height`, which is the body's. With `firstPerson`, they are those of
 * an eye in its head.
 */
export type CameraOptions = Partial<CameraSettings> & { height?: number; firstPerson?: boolean };

function settingsFor({ height = 1.8, firstPerson, ...given }: CameraOptions): CameraSettings {
  const defaults = firstPerson ? c.surefoot_camera_settings_first_person : c.surefoot_camera_settings_for_height;
  return overlay(
    cameraSettingsFrom((at) => defaults(height, at)),
    given,
  );
}

const spareTarget = new abi.CameraTarget();

/** A third-person boom or a first-person eye. It keeps its near plane out of the world. */
export class Camera extends Resource {
  #given: CameraOptions;
  #settings: CameraSettings;
  readonly #filter = new KeptFilter(this.handle, {
    setFilter: c.surefoot_camera_set_filter,
    save: c.surefoot_camera_save,
    restore: c.surefoot_camera_restore,
  });
  readonly #view = new abi.View();

  constructor(options: CameraOptions = {}) {
    const given = withOwnList(withChanges({}, options));
    const settings = settingsFor(given);
    super(wordFrom(c.surefoot_camera_create(cameraSettingsAt(slot.a, settings), slot.out)), c.surefoot_camera_destroy);
    this.#given = given;
    this.#settings = settings;
    if (options.filter) this.#filter.set(options.filter);
  }

  /** A copy. */
  get settings(): CameraSettings {
    return withOwnList({ ...this.#settings });
  }

  /** Changes the settings that are given. Those that you have never given stay in proportion to `height`. */
  configure(changes: CameraOptions): void {
    const given = withOwnList(withChanges(this.#given, changes));
    const settings = settingsFor(given);
    check(c.surefoot_camera_set_settings(this.handle, cameraSettingsAt(slot.a, settings)));
    if (changes.filter) this.#filter.set(changes.filter);
    this.#given = given;
    this.#settings = settings;
  }

  /**
   * Moves on by a frame, in which the player turned it `yaw` degrees left and `pitch` down. A negative time counts as 0.
   * The view is used again.
   */
  follow(world: Solids, target: CameraTarget, seconds: number, yaw = 0, pitch = 0): View {
    requireOwnFilter(this.#settings.filter, world);
    this.#filter.begin(world);
    setVec3(spareTarget.position, target.position, 'target.position');
    setVec3(spareTarget.up, target.up ?? zero, 'target.up');
    spareTarget.height = target.height;
    spareTarget.fraction = target.fraction ?? 1;
    spareTarget.stepped = target.stepped ?? 0;
    const view = tagged(slot.out, abi.sizeOfView);
    const body = abi.writeCameraTarget(slot.a, spareTarget);
    const status = c.surefoot_camera_follow_target(this.handle, world.handle, body, yaw, pitch, seconds, view);
    this.#filter.end();
    check(status);
    return abi.readView(view, this.#view);
  }

  /** Faces along `heading` and looks `pitch` degrees down, with no easing from where it was. Call it after a teleport. */
  cut(heading: Vec3, pitch = 15): void {
    check(c.surefoot_camera_cut(this.handle, vec3At(slot.a, heading, 'heading'), pitch));
  }

  save(snapshot: Snapshot): void {
    check(c.surefoot_camera_save(this.handle, snapshot.handle));
  }

  restore(snapshot: Snapshot): void {
    check(c.surefoot_camera_restore(this.handle, snapshot.handle));
  }

  override dispose(): void {
    super.dispose();
    this.#filter.release();
  }
}
