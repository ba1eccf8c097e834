import { SurefootError } from './errors.js';
import * as abi from './generated/abi.js';
import { triangleFrom } from './mesh.js';
import { c, check, checkUnlessStale, slot, tagged } from './module.js';
import type { Resource } from './resource.js';
import { type Shape, shapeAt } from './shapes.js';
import {
  type Movement,
  type Transform,
  type Triangle,
  movementAt,
  overlay,
  requireOnly,
  transformAt,
} from './values.js';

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
}

/** Which colliders are met. */
export interface Filter {
  /** One is met if it is on any of these. Without it, all. */
  readonly layers?: number;
  readonly ignore?: Collider | null;
}

export function checkedLayers(layers: number, argument: string): number {
  if (layers >>> 0 !== layers && (layers | 0) !== layers)
    throw new SurefootError('value', `${argument}: must be 32 bits`);
  return layers;
}

const usualOptions = { layers: 1, hollow: false, oneWay: false, unprobed: false, tag: 0 };

export function optionsAt(
  at: number,
  changes: ColliderOptions,
  base: Required<ColliderOptions> = usualOptions,
): number {
  const { tag, ...options } = overlay({ ...base }, changes);
  if (!Number.isSafeInteger(tag)) throw new SurefootError('value', 'tag: must be a whole number');
  return abi.writeObjectOptions(at, { ...options, layers: checkedLayers(options.layers, 'layers'), userData: tag });
}

const nothing = new abi.ObjectId();
const filterFields = ['layers', 'ignore'];
const spareTransform = new abi.Transform();

/** In another world, its id would name some other solid. */
export function requireOwn(ignored: Collider | null | undefined, world: Resource): void {
  if (ignored && ignored.world !== world) throw new SurefootError('stale', 'ignore: is not a collider of this world');
}

export function setFilter(into: abi.Filter, filter: Filter): abi.Filter {
  requireOnly(filter, filterFields, 'filter');
  into.layers = checkedLayers(filter.layers ?? -1, 'layers');
  into.ignore = filter.ignore?.id ?? nothing;
  return into;
}

/** One solid of a world. It goes with the world. */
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

  /** A copy. */
  get options(): Required<ColliderOptions> {
    const at = this.#call(c.surefoot_world_get_options, tagged(slot.a, abi.sizeOfObjectOptions));
    const { userData, ...options } = abi.readObjectOptions(at, new abi.ObjectOptions());
    return { ...options, tag: userData };
  }

  /** Changes the options that are given. */
  configure(changes: ColliderOptions): void {
    this.#call(c.surefoot_world_set_options, optionsAt(slot.a, changes, this.options));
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
