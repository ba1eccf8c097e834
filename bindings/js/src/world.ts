import {
  type Collider,
  type ColliderOptions,
  type Surface,
  type VolumeKind,
  optionsAt,
  volumeNumberOf,
} from './collider.js';
import type { LoadOptions } from './files.js';
import * as abi from './generated/abi.js';
import { withLevel } from './level.js';
import { c, check, slot, wordFrom } from './module.js';
import { type BoxShape, type Shape, boxAt, shapeAt } from './shapes.js';
import { Solids } from './solids.js';
import { type SceneNode, forEachSolid } from './object3d.js';
import { type Transform, transformAt } from './values.js';

export interface Object3DOptions<Node> extends ColliderOptions {
  /** Return false to leave an object out, with its children. Without it all are taken, even those that are not visible. */
  filter?: (object: Node) => boolean;
}

/** The solids that characters move among. */
export class World extends Solids {
  constructor();
  /** @internal */
  constructor(handle: number); // eslint-disable-line @typescript-eslint/unified-signatures -- This one is not public.
  constructor(handle = wordFrom(c.surefoot_world_create(slot.out))) {
    super(handle);
  }

  /** The solids and volumes of a level document as they are at tick 0, or those of a model. */
  static load(source: string | URL, options: LoadOptions = {}): Promise<World> {
    return withLevel(source, options, (level) => new World(wordFrom(c.surefoot_level_build_world(level, slot.out))));
  }

  /** Takes the status of a call that has added an object. */
  #added(status: number, surface?: Surface): Collider {
    check(status);
    const collider = this.colliderOf(abi.readObjectId(slot.out, new abi.ObjectId())) as Collider;
    try {
      if (surface) collider.configure({ surface });
    } catch (error) {
      collider.remove();
      throw error;
    }
    return collider;
  }

  add(shape: Shape, transform: Transform = {}, { surface, ...options }: ColliderOptions = {}): Collider {
    const pose = transformAt(slot.b, transform);
    return this.#added(
      c.surefoot_world_add(this.handle, shapeAt(slot.a, shape), pose, optionsAt(slot.c, options), slot.out),
      surface,
    );
  }

  /**
   * Adds a ladder or water. It is moved and removed as a solid is, but no query meets it. A ladder rises along the
   * box's Y axis, and is climbed by pushing towards its -Z side.
   */
  addVolume(
    kind: VolumeKind,
    box: Omit<BoxShape, 'type'> | BoxShape,
    transform: Transform = {},
    { surface, ...options }: ColliderOptions = {},
  ): Collider {
    const [shape, pose, chosen] = [boxAt(slot.a, box), transformAt(slot.b, transform), optionsAt(slot.c, options)];
    return this.#added(
      c.surefoot_world_add_volume(this.handle, volumeNumberOf(kind), shape, pose, chosen, slot.out),
      surface,
    );
  }

  /**
   * Adds a collider for each mesh and instance in a three.js `Object3D`, where it would be drawn now. Each has its
   * mesh as `userData`. After an error none has been added.
   */
  addObject3D<Node extends SceneNode>(root: Node, { filter, ...options }: Object3DOptions<Node> = {}): Collider[] {
    const colliders: Collider[] = [];
    try {
      forEachSolid(root, filter, (object, mesh, transform, hollow) => {
        colliders.push(Object.assign(this.add(mesh, transform, { hollow, ...options }), { userData: object }));
      });
    } catch (error) {
      for (const collider of colliders) collider.remove();
      throw error;
    }
    this.optimize();
    return colliders;
  }

  /** Starts a new tick, in which every collider is still until it is moved. Leaving it out does no harm. */
  nextTick(): void {
    check(c.surefoot_world_next_tick(this.handle));
  }

  /** Makes queries and steps quicker after many colliders were added. It changes no result. */
  optimize(): void {
    check(c.surefoot_world_optimize(this.handle));
  }
}
