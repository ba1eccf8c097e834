import { SurefootError } from './errors.js';
import { type LoadOptions, withFiles } from './files.js';
import * as abi from './generated/abi.js';
import { doubles } from './memory.js';
import { allocate, c, check, copyIn, flagFrom, slot, textFrom, withCopy, wordFrom } from './module.js';
import { Resource } from './resource.js';
import { type Triangle, type Vec3, checkedText, vec3At } from './values.js';

/** Nine coordinates for each triangle. */
export function trianglesFrom(call: (at: number, capacity: number, count: number) => number): Float64Array {
  const count = wordFrom(call(0, 0, slot.out));
  const at = allocate(count * abi.sizeOfTriangle);
  try {
    check(call(at, count, slot.out));
    return doubles.slice(at >> 3, (at + count * abi.sizeOfTriangle) >> 3);
  } finally {
    c.free(at);
  }
}

/** `call` looks one triangle up. */
export function triangleFrom(
  index: number,
  call: (index: number, at: number, found: number) => number,
): Triangle | null {
  if (index >>> 0 !== index) throw new SurefootError('value', 'index: must be a whole number from 0');
  return flagFrom(call(index, slot.a, slot.out)) ? abi.readTriangle(slot.a, new abi.Triangle()) : null;
}

function inThrees(numbers: ArrayLike<number>, argument: string): number {
  if (numbers.length % 3 !== 0) throw new SurefootError('value', `${argument}: the length must be a multiple of 3`);
  return numbers.length / 3;
}

function checkedIndex(index: number, position: number): number {
  if (index >>> 0 !== index) throw new SurefootError('value', `indices[${position}]: must be a whole number from 0`);
  return index;
}

/** A material for each triangle of a mesh, as for footsteps. */
export interface MeshMaterials {
  readonly names: readonly string[];
  /** For each triangle, the index of its material in `names`. */
  readonly ofTriangle: ArrayLike<number>;
}

/** Gives `use` the address of the materials in the module's memory. */
function withMaterials(
  { names, ofTriangle }: MeshMaterials,
  triangleCount: number,
  use: (at: number) => number,
): number {
  if (ofTriangle.length !== triangleCount)
    throw new SurefootError('value', 'ofTriangle: must have one entry for each triangle');
  const indices = Uint16Array.from(ofTriangle);
  const wrong = indices.findIndex((index, at) => index !== ofTriangle[at]);
  if (wrong >= 0) throw new SurefootError('value', `ofTriangle[${wrong}]: must be a whole number from 0 to 65535`);
  const texts: number[] = [];
  try {
    for (const name of names) texts.push(copyIn(checkedText(name, 'names')));
    return withCopy(Uint32Array.from(texts), (namesAt) =>
      withCopy(indices, (indicesAt) =>
        use(abi.writeMeshMaterials(slot.a, { names: namesAt, nameCount: texts.length, ofTriangle: indicesAt })),
      ),
    );
  } finally {
    for (const text of texts) c.free(text);
  }
}

/** A mesh as a renderer holds it. */
export interface MeshBuffers {
  /** It starts with the X of the first vertex. For another offset, give a `subarray`. */
  readonly positions: Float32Array;
  /** How many numbers there are from one vertex to the next. From 3, which is the default. */
  readonly stride?: number;
  /** Three for each triangle. */
  readonly indices: Uint16Array | Uint32Array;
  /** The fronts of the triangles are wound clockwise, as in a left-handed engine such as Babylon.js. */
  readonly clockwise?: boolean;
  /** Makes every query look inside it, if it is closed. */
  readonly solid?: boolean;
}

/** A volume that a model's file marks as a trigger. */
export interface ModelTrigger {
  /** That of its node, or of the nearest one above it that has a name. */
  readonly name: string;
  /** Convex, and in the model's space, so it can be the shape of a sensor. Dispose of it as of any mesh. */
  readonly hull: Mesh;
}

/** Triangles with a BVH. Many colliders may share one, and they keep their shape when it is disposed. */
export class Mesh extends Resource {
  private constructor(handle: number) {
    super(handle, c.surefoot_mesh_destroy);
  }

  /** Three coordinates for each vertex and three indices for each triangle. Without indices, they are taken in order. */
  static build(coordinates: ArrayLike<number>, indices?: ArrayLike<number>, materials?: MeshMaterials): Mesh {
    const vertexCount = inThrees(coordinates, 'coordinates');
    const corners = indices ? Uint32Array.from(indices, checkedIndex) : new Uint32Array(vertexCount).map((_, at) => at);
    const triangleCount = inThrees(corners, 'indices');
    const status = withCopy(new Float64Array(coordinates), (vertices) =>
      withCopy(corners, (triangles) =>
        materials
          ? withMaterials(materials, triangleCount, (at) =>
              c.surefoot_mesh_create_with_materials(vertices, vertexCount, triangles, triangleCount, at, slot.out),
            )
          : c.surefoot_mesh_create_from_doubles(vertices, vertexCount, triangles, triangleCount, slot.out),
      ),
    );
    return new Mesh(wordFrom(status));
  }

  /** The same from a renderer's buffers, with no copy in doubles. */
  static fromBuffers(
    { positions, stride = 3, indices, clockwise = false, solid = false }: MeshBuffers,
    materials?: MeshMaterials,
  ): Mesh {
    if (!(positions instanceof Float32Array)) throw new SurefootError('value', 'positions: must be a Float32Array');
    if (!(indices instanceof Uint16Array || indices instanceof Uint32Array))
      throw new SurefootError('value', 'indices: must be a Uint16Array or a Uint32Array');
    if (!Number.isInteger(stride) || stride < 3 || stride > 1024)
      throw new SurefootError('value', 'stride: must be a whole number from 3 to 1024');
    const buffers = Object.assign(new abi.MeshBuffers(), {
      indexSize: indices.BYTES_PER_ELEMENT,
      vertexCount: Math.floor((positions.length + stride - 3) / stride),
      stride: stride * positions.BYTES_PER_ELEMENT,
      triangleCount: inThrees(indices, 'indices'),
      clockwise,
      solid,
    });
    const status = withCopy(positions, (positionsAt) =>
      withCopy(indices, (indicesAt) => {
        const at = abi.writeMeshBuffers(slot.b, { ...buffers, positions: positionsAt, indices: indicesAt });
        const create = (named: number): number => c.surefoot_mesh_create_from_buffers(at, named, slot.out);
        return materials ? withMaterials(materials, buffers.triangleCount, create) : create(0);
      }),
    );
    return new Mesh(wordFrom(status));
  }

  /** The convex hull of at least 4 points, with three coordinates each. It and the next three are solid to every query. */
  static hull(coordinates: ArrayLike<number>): Mesh {
    const count = inThrees(coordinates, 'coordinates');
    return new Mesh(
      wordFrom(withCopy(new Float64Array(coordinates), (at) => c.surefoot_mesh_create_hull(at, count, slot.out))),
    );
  }

  /** Along Y, about the origin. */
  static cylinder(radius: number, height: number): Mesh {
    return new Mesh(wordFrom(c.surefoot_mesh_create_cylinder(radius, height, slot.out)));
  }

  /** The origin is the middle of its base, and it rises towards +Z. */
  static ramp(size: Vec3): Mesh {
    return new Mesh(wordFrom(c.surefoot_mesh_create_ramp(vec3At(slot.a, size, 'size'), slot.out)));
  }

  /** They are placed as a ramp is. */
  static stairs(size: Vec3, steps: number): Mesh {
    if (steps >>> 0 !== steps) throw new SurefootError('value', 'steps: must be a whole number from 1');
    return new Mesh(wordFrom(c.surefoot_mesh_create_stairs(vec3At(slot.a, size, 'size'), steps, slot.out)));
  }

  /** All that collides in a .glb, .gltf or .obj file that is not compressed. */
  static load(source: string | URL, options: LoadOptions = {}): Promise<Mesh> {
    return withFiles(source, options, async (files, name) => {
      await files.fetchWithBuffers(name);
      return new Mesh(wordFrom(withCopy(name, (path) => c.surefoot_mesh_load_from(files.handle, path, slot.out))));
    });
  }

  /** Those of a mesh that was loaded from a model, as new meshes. */
  triggers(): ModelTrigger[] {
    return Array.from({ length: wordFrom(c.surefoot_mesh_get_trigger_count(this.handle, slot.out)) }, (_, index) => ({
      name: textFrom((...text) => c.surefoot_mesh_get_trigger_name(this.handle, index, ...text)),
      hull: new Mesh(wordFrom(c.surefoot_mesh_create_from_trigger(this.handle, index, slot.out))),
    }));
  }

  /** Nine coordinates for each triangle that was kept, exactly as it collides. To look up a hit, use `triangle`. */
  triangles(): Float64Array {
    return trianglesFrom((...list) => c.surefoot_mesh_get_triangles(this.handle, ...list));
  }

  /** The one that a hit names: that at `index` among those given to `build`. Null if it was dropped for having no area. */
  triangle(index: number): Triangle | null {
    return triangleFrom(index, (...rest) => c.surefoot_mesh_get_triangle(this.handle, ...rest));
  }

  /** The name of that triangle's material, or an empty one. */
  material(index: number): string {
    return textFrom((...text) => c.surefoot_mesh_get_material(this.handle, index, ...text));
  }
}
