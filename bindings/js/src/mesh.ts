import { SurefootError } from './errors.js';
import { type LoadOptions, withFiles } from './files.js';
import * as abi from './generated/abi.js';
import { doubles } from './memory.js';
import { allocate, c, check, copyIn, flagFrom, slot, textFrom, withCopy, wordFrom } from './module.js';
import { Resource } from './resource.js';
import { type Triangle, checkedText } from './values.js';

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

  /** All that collides in a .glb, .gltf or .obj file that is not compressed. */
  static load(source: string | URL, options: LoadOptions = {}): Promise<Mesh> {
    return withFiles(source, options, async (files, name) => {
      await files.fetchWithBuffers(name);
      return new Mesh(wordFrom(withCopy(name, (path) => c.surefoot_mesh_load_from(files.handle, path, slot.out))));
    });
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
