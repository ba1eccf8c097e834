// The scenes, as plain data that every library is given.

import type { Vec3 } from 'surefoot';

export interface Scene {
  name: string;
  coordinates: Float32Array;
  indices: Uint32Array;
  boxes: { center: Vec3; size: Vec3 }[];
  /** A little above the ground, and clear of the boxes. */
  starts: Vec3[];
}

/** The same numbers from 0 to 1 in every run. */
export function randomFrom(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const vec3 = (x: number, y: number, z: number): Vec3 => ({ x, y, z });

function sheet(cells: number, spacing: number, heightAt: (x: number, z: number) => number) {
  const coordinates: number[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [x, z, at] = [(column - cells / 2) * spacing, (row - cells / 2) * spacing, row * (cells + 1) + column];
      coordinates.push(x, heightAt(x, z), z);
      if (row < cells && column < cells)
        indices.push(at, at + cells + 1, at + 1, at + 1, at + cells + 1, at + cells + 2);
    }
  }
  return { coordinates: new Float32Array(coordinates), indices: new Uint32Array(indices) };
}

function startsIn(boxes: Scene['boxes'], count: number, next: () => Vec3): Vec3[] {
  const starts: Vec3[] = [];
  while (starts.length < count) {
    const start = next();
    const isNear = ({ center, size }: Scene['boxes'][number]): boolean =>
      Math.abs(start.x - center.x) < size.x / 2 + 0.5 && Math.abs(start.z - center.z) < size.z / 2 + 0.5;
    if (!boxes.some(isNear)) starts.push(start);
  }
  return starts;
}

/** 524,288 triangles of rolling ground, half a metre apart, with 2,000 boxes. */
export function hills(characters: number): Scene {
  const random = randomFrom(1);
  const heightAt = (x: number, z: number): number =>
    3 * Math.sin(x / 13) * Math.cos(z / 17) + 0.5 * Math.sin(x / 3 + z / 4);
  const somewhere = (width: number, lift: number): Vec3 => {
    const [x, z] = [(random() - 0.5) * width, (random() - 0.5) * width];
    return vec3(x, heightAt(x, z) + lift, z);
  };
  const boxes = Array.from({ length: 2000 }, () => ({
    center: somewhere(250, 0),
    size: vec3(0.5 + 2 * random(), 0.3 + 3 * random(), 0.5 + 2 * random()),
  }));
  return {
    name: 'hills',
    ...sheet(512, 0.5, heightAt),
    boxes,
    starts: startsIn(boxes, characters, () => somewhere(150, 0.2)),
  };
}

/** 100 rooms on a floor of large triangles. Each has doorways, and a flight of stairs up to a landing. */
export function building(characters: number): Scene {
  const random = randomFrom(2);
  const boxes: Scene['boxes'] = [];
  for (let room = 0; room < 100; room++) {
    const [x, z] = [10 * (room % 10) - 50, 10 * Math.floor(room / 10) - 50];
    boxes.push({ center: vec3(x, 2, z), size: vec3(8, 4, 0.3) }, { center: vec3(x, 2, z), size: vec3(0.3, 4, 8) });
    for (let stair = 1; stair <= 6; stair++) {
      const depth = stair === 6 ? 2 : 0.4;
      boxes.push({ center: vec3(x + 2 + 0.4 * stair + depth / 2, stair / 10, z + 5), size: vec3(depth, stair / 5, 3) });
    }
  }
  const starts = startsIn(boxes, characters, () => vec3((random() - 0.5) * 90, 0.1, (random() - 0.5) * 90));
  return { name: 'building', ...sheet(16, 16, () => 0), boxes, starts };
}
