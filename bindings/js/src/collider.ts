import { SurefootError, numberOf } from './errors.js';
import * as abi from './generated/abi.js';
import { triangleFrom } from './mesh.js';
import { c, check, checkUnlessStale, slot, tagged, textFrom, withCopy, wordFrom } from './module.js';
import type { Resource } from './resource.js';
import { type Shape, shapeAt } from './shapes.js';
import {
  type Movement,
  type Transform,
  type Triangle,
  type Vec3,
  checkedText,
  movementAt,
  overlay,
  setVec3,
  transformAt,
} from './values.js';

/** What a solid is like to stand on. */
export interface Surface {
  /**
   * Multiplies how hard a body speeds up and brakes on it. From 0, and 1 at first. Below 1, a body also slides down any
   * slope whose tangent is more than this.
   */
  grip?: number;
  /** Multiplies the speed at which a body walks and runs on it, as mud does. From 0, and 1 at first. */
  speedScale?: number;
  /** Makes it a conveyor belt. In world axes. Only the part that lies along the ground counts. */
  velocity?: Vec3;
  /** A name of your own, as for footsteps. Unless it is empty, it hides a mesh's own materials. */
  material?: string;
}

const volumeKinds = ['ladder', 'water'] as const;

/** A volume is a box that blocks nothing, and in which a character moves in another way. More may be added. */
export type VolumeKind = (typeof volumeKinds)[number];

/** The C API's `surefoot_volume`, in which 0 stands for a solid. */
export const volumeNumberOf = (kind: VolumeKind): number => 1 + numberOf(kind, volumeKinds, 'kind');

export interface ColliderOptions {
  /** One bit for each of the 32 layers that it is on. Without it, layer 0. */
  layers?: number;
  /** Makes a closed mesh a shell that a body may be inside. */
  hollow?: boolean;
  /** Characters pass through it from below and from the side, and stand on it from above. */
  oneWay?: boolean;
  /** Makes probe locomotion ignore a box wholly. */
  unprobed?: boolean;
  /** A whole number of your own. In a level's world, it is the object's index in the level. */
  tag?: number;
  /** The fields that are left out stay as they are. */
  surface?: Surface;
}

type PlainOptions = Omit<ColliderOptions, 'surface'>;

export function checkedLayers(layers: number, argument: string): number {
  if (layers >>> 0 !== layers && (layers | 0) !== layers)
    throw new SurefootError('value', `${argument}: must be 32 bits`);
  return layers;
}

const usualOptions = { layers: 1, hollow: false, oneWay: false, unprobed: false, tag: 0 };

export function optionsAt(at: number, changes: PlainOptions, base: Required<PlainOptions> = usualOptions): number {
  const { tag, ...options } = overlay({ ...base }, changes);
  if (!Number.isSafeInteger(tag)) throw new SurefootError('value', 'tag: must be a whole number');
  return abi.writeObjectOptions(at, { ...options, layers: checkedLayers(options.layers, 'layers'), userData: tag });
}

const noTriangle = 0xffffffff;
const spareTransform = new abi.Transform();

/** In another world, its id would name some other solid. */
export function requireOwn(collider: Collider | null | undefined, world: Resource, argument = 'ignore'): void {
  if (collider && collider.world !== world)
    throw new SurefootError('stale', `${argument}: is not a collider of this world`);
}

/** One solid or volume of a world. It goes with the world. */
export class Collider {
  /** Anything of your own. `addObject3D` puts the three.js mesh here. */
  userData: unknown;
  /** @internal */
  readonly id = new abi.ObjectId();
  /** @internal */
  readonly world: Resource;

  /** @internal */
  constructor(world: Resource, id: abi.ObjectId) {
    this.world = world;
    Object.assign(this.id, id);
  }

  #call(action: (world: number, object: number, argument: number) => number, argument: number): number {
    check(action(this.world.handle, abi.writeObjectId(slot.b, this.id), argument));
    return argument;
  }

  #present(into = spareTransform): abi.Transform {
    return abi.readTransform(this.#call(c.surefoot_world_get_transform, slot.a), into);
  }

  /** A copy of where it ends this tick. */
  get transform(): Required<Transform> {
    return this.#present(new abi.Transform());
  }

  /** A copy of all but the surface. */
  get options(): Required<PlainOptions> {
    const at = this.#call(c.surefoot_world_get_options, tagged(slot.a, abi.sizeOfObjectOptions));
    const { userData, ...options } = abi.readObjectOptions(at, new abi.ObjectOptions());
    return { ...options, tag: userData };
  }

  /** A copy. */
  get surface(): Required<Surface> {
    const at = this.#call(c.surefoot_world_get_surface, tagged(slot.a, abi.sizeOfSurface));
    return { ...abi.readSurface(at, new abi.Surface()), material: this.materialOf(noTriangle) };
  }

  /** Null for a solid. */
  get volume(): VolumeKind | null {
    const id = abi.writeObjectId(slot.b, this.id);
    return volumeKinds[wordFrom(c.surefoot_world_get_volume_kind(this.world.handle, id, slot.out)) - 1] ?? null;
  }

  /** @internal */
  materialOf(triangle: number): string {
    const id = abi.writeObjectId(slot.b, this.id);
    return textFrom((...text) => c.surefoot_world_get_material(this.world.handle, id, triangle, ...text));
  }

  #setSurface(changes: Surface): void {
    const { material, velocity, ...factors } = overlay(this.surface, changes);
    checkedText(material, 'material');
    const surface = { ...factors, velocity: setVec3(new abi.Vec3(), velocity, 'velocity') };
    this.#call(c.surefoot_world_set_surface, abi.writeSurface(slot.a, surface));
    withCopy(material, (name) => this.#call(c.surefoot_world_set_material, name));
  }

  /** Changes the options that are given. */
  configure({ surface, ...changes }: ColliderOptions): void {
    // These are checked first and set last, so that an error in either part changes nothing.
    const options = optionsAt(slot.c, changes, this.options);
    if (surface) this.#setSurface(surface);
    this.#call(c.surefoot_world_set_options, options);
  }

  /** Puts it somewhere else at once. It carries and pushes nothing. */
  setTransform(transform: Transform): void {
    this.#call(c.surefoot_world_set_transform, transformAt(slot.a, transform, this.#present()));
  }

  /** Moves it during this tick, so that it carries and pushes the characters that are stepped after. */
  moveTo(transform: Transform): void {
    this.#call(c.surefoot_world_move_to, transformAt(slot.a, transform, this.#present()));
  }

  setMovement(movement: Movement): void {
    this.#call(c.surefoot_world_set_movement, movementAt(slot.a, movement, this.#present()));
  }

  setShape(shape: Shape): void {
    this.#call(c.surefoot_world_set_shape, shapeAt(slot.a, shape));
  }

  /** The one that a hit, a contact or a ground names, in world space. Null for a sphere or a capsule. */
  triangle(index: number): Triangle | null {
    const id = abi.writeObjectId(slot.b, this.id);
    return triangleFrom(index, (...rest) => c.surefoot_world_get_triangle(this.world.handle, id, ...rest));
  }

  /** It does nothing if the collider has been removed already, or its world disposed of. */
  remove(): void {
    checkUnlessStale(c.surefoot_world_remove(this.world.handle, abi.writeObjectId(slot.b, this.id)));
  }
}
