import { Collider, requireOwn } from './collider.js';
import { type Filter, filtered } from './filter.js';
import * as abi from './generated/abi.js';
import { c, check, listFrom, slot } from './module.js';
import { Resource } from './resource.js';
import { type QueryShape, queryShapeAt } from './shapes.js';
import { type Vec3, vec3At } from './values.js';

/** What a query found. */
export interface Hit {
  readonly collider: Collider;
  /** For `collider.triangle`. Of a mesh, its index among those that the mesh was made from. */
  readonly triangle: number;
  /** On the surface. */
  readonly point: Vec3;
  /** Of length 1, away from the surface. */
  readonly normal: Vec3;
  /** For a ray or a cast, the fraction of the displacement that is free. */
  readonly fraction: number;
  /** For a ray or a cast, the length that is free. For the others the gap, which is negative in overlap. */
  readonly distance: number;
}

/** A world that can be queried and walked in. A `World` can be changed too, and a game's cannot. */
export class Solids extends Resource {
  readonly #colliders: (Collider | undefined)[] = [];

  /** @internal */
  constructor(handle: number) {
    super(handle, c.surefoot_world_destroy);
  }

  /** @internal Always the same object for the same id. */
  colliderOf(id: abi.ObjectId): Collider | null {
    if (id.generation === 0) return null;
    const known = this.#colliders[id.index];
    if (known?.id.generation === id.generation) return known;
    // An old id, as from a snapshot, must not take the place of the collider that has its index now.
    const made = new Collider(this, id);
    if (known === undefined || known.id.generation < id.generation) this.#colliders[id.index] = made;
    return made;
  }

  #hitAt(at: number): Hit | null {
    const { object, ...hit } = abi.readHit(at, new abi.Hit());
    const collider = this.colliderOf(object);
    return collider && { collider, ...hit };
  }

  /** `query` is given the address of the filter, and writes a hit to `slot.out`. */
  #hitFrom(filter: Filter | undefined, query: (filter: number) => number): Hit | null {
    check(filtered(this, filter, query));
    return this.#hitAt(slot.out);
  }

  #hitsFrom(
    filter: Filter | undefined,
    query: (filter: number, at: number, capacity: number, count: number) => number,
  ): Hit[] {
    const read = (at: number): Hit => this.#hitAt(at) as Hit;
    return filtered(this, filter, (chosen) => listFrom(abi.sizeOfHit, (...list) => query(chosen, ...list), read));
  }

  /** The first surface between `origin` and `origin + displacement`. */
  castRay(origin: Vec3, displacement: Vec3, filter?: Filter): Hit | null {
    const from = vec3At(slot.a, origin, 'origin');
    const way = vec3At(slot.b, displacement, 'displacement');
    return this.#hitFrom(filter, (chosen) => c.surefoot_query_cast_ray(this.handle, from, way, chosen, slot.out));
  }

  /** The first surface that a moving shape meets. One that starts in overlap hits at fraction 0. */
  cast(shape: QueryShape, displacement: Vec3, filter?: Filter): Hit | null {
    const moved = queryShapeAt(slot.a, shape);
    const way = vec3At(slot.b, displacement, 'displacement');
    return this.#hitFrom(filter, (chosen) => c.surefoot_query_cast(this.handle, moved, way, chosen, slot.out));
  }

  /** Every hit along a ray, in order: where it enters a solid, and each triangle of any other mesh that it crosses. */
  castRayAll(origin: Vec3, displacement: Vec3, filter?: Filter): Hit[] {
    const from = vec3At(slot.a, origin, 'origin');
    const way = vec3At(slot.b, displacement, 'displacement');
    return this.#hitsFrom(filter, (...rest) => c.surefoot_query_cast_ray_all(this.handle, from, way, ...rest));
  }

  /** The first hit of a moving shape on each collider, in order. */
  castAll(shape: QueryShape, displacement: Vec3, filter?: Filter): Hit[] {
    const moved = queryShapeAt(slot.a, shape);
    const way = vec3At(slot.b, displacement, 'displacement');
    return this.#hitsFrom(filter, (...rest) => c.surefoot_query_cast_all(this.handle, moved, way, ...rest));
  }

  /** The deepest overlap with each collider. */
  overlap(shape: QueryShape, filter?: Filter): Hit[] {
    const placed = queryShapeAt(slot.a, shape);
    return this.#hitsFrom(filter, (...rest) => c.surefoot_query_overlap(this.handle, placed, ...rest));
  }

  /** The nearest point of any surface within `maxDistance`. */
  closestPoint(point: Vec3, maxDistance = Infinity, filter?: Filter): Hit | null {
    const from = vec3At(slot.a, point, 'point');
    return this.#hitFrom(filter, (chosen) =>
      c.surefoot_query_closest_point(this.handle, from, maxDistance, chosen, slot.out),
    );
  }

  /**
   * The material of a hit, a contact, a wall or a ground: that of the collider's surface, or else of the mesh's
   * triangle. It is empty if there is none, and for null.
   */
  material(part: { readonly collider: Collider; readonly triangle: number } | null): string {
    requireOwn(part?.collider, this, 'collider');
    return part ? part.collider.materialOf(part.triangle) : '';
  }

  /** The ladders and the water. */
  volumes(): Collider[] {
    return listFrom(
      abi.sizeOfObjectId,
      (...list) => c.surefoot_world_get_volumes(this.handle, ...list),
      (at) => this.colliderOf(abi.readObjectId(at, new abi.ObjectId())) as Collider,
    );
  }

  /** A collider that the point is inside. */
  colliderAt(point: Vec3, filter?: Filter): Collider | null {
    const place = vec3At(slot.a, point, 'point');
    check(filtered(this, filter, (chosen) => c.surefoot_query_object_at(this.handle, place, chosen, slot.out)));
    return this.colliderOf(abi.readObjectId(slot.out, new abi.ObjectId()));
  }
}
