import { requireOwn } from './collider.js';
import * as abi from './generated/abi.js';
import { c, check, slot, tagged, wordFrom } from './module.js';
import { Resource } from './resource.js';
import { type CameraSettings, cameraSettingsAt, cameraSettingsFrom } from './settings.js';
import type { Snapshot } from './snapshot.js';
import type { Solids } from './solids.js';
import { type Vec3, overlay, setVec3, vec3At, zero } from './values.js';

/** A body as it is drawn in this frame. A `Character` is one, and so is a game's pose. */
export interface CameraTarget {
  /** Its lowest point. */
  readonly position: Vec3;
  /** Without it, +Y. */
  readonly up?: Vec3;
  readonly height: number;
}

/** What to draw a frame with. */
export type View = Readonly<abi.View>;

const sparePose = new abi.Pose();

/** A third-person boom that keeps its near plane out of the world. */
export class Camera extends Resource {
  #settings: CameraSettings;
  readonly #view = new abi.View();

  /** Settings that are not given are in proportion to `height`, which is the body's. */
  constructor({ height = 1.8, ...given }: Partial<CameraSettings> & { height?: number } = {}) {
    const settings = overlay(
      cameraSettingsFrom((at) => c.surefoot_camera_settings_for_height(height, at)),
      given,
    );
    super(wordFrom(c.surefoot_camera_create(cameraSettingsAt(slot.a, settings), slot.out)), c.surefoot_camera_destroy);
    this.#settings = settings;
  }

  /** A copy. */
  get settings(): CameraSettings {
    return { ...this.#settings };
  }

  /** Changes the settings that are given, and no others. */
  configure(changes: Partial<CameraSettings>): void {
    const settings = overlay(this.settings, changes);
    check(c.surefoot_camera_set_settings(this.handle, cameraSettingsAt(slot.a, settings)));
    this.#settings = settings;
  }

  /** Moves on by a frame, in which the player turned it `yaw` degrees left and `pitch` down. The view is used again. */
  follow(world: Solids, target: CameraTarget, seconds: number, yaw = 0, pitch = 0): View {
    requireOwn(this.#settings.filter.ignore, world);
    setVec3(sparePose.position, target.position);
    setVec3(sparePose.up, target.up ?? zero);
    sparePose.height = target.height;
    const view = tagged(slot.out, abi.sizeOfView);
    check(
      c.surefoot_camera_follow(this.handle, world.handle, abi.writePose(slot.a, sparePose), yaw, pitch, seconds, view),
    );
    return abi.readView(view, this.#view);
  }

  /** Faces along `heading` and looks `pitch` degrees down, with no easing from where it was. Call it after a teleport. */
  cut(heading: Vec3, pitch = 15): void {
    check(c.surefoot_camera_cut(this.handle, vec3At(slot.a, heading), pitch));
  }

  save(snapshot: Snapshot): void {
    check(c.surefoot_camera_save(this.handle, snapshot.handle));
  }

  restore(snapshot: Snapshot): void {
    check(c.surefoot_camera_restore(this.handle, snapshot.handle));
  }
}
