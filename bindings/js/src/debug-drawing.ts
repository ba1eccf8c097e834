// What the library sees, as typed arrays for a game's own renderer.

import type { Body } from './body.js';
import { checkedLayers } from './collider.js';
import { numberOf } from './errors.js';
import * as abi from './generated/abi.js';
import { doubles, words } from './memory.js';
import { c, check, roomFor, slot } from './module.js';
import type { Sensors } from './sensors.js';
import type { Solids } from './solids.js';
import { type Vec3, requireOnly, setVec3 } from './values.js';

/** More may be added at the end. */
export const debugKinds = [
  'solid',
  'one_way',
  'ladder',
  'water',
  'trigger',
  'pickup',
  'hazard',
  'goal',
  'body',
  'ground_contact',
  'wall_contact',
  'ground_path',
  'air_path',
  'free_sweep',
  'blocked_sweep',
  'undone_sweep',
] as const;

/** What a line or a triangle is a part of. */
export type DebugKind = (typeof debugKinds)[number];

/** A colour that tells the kinds apart, as 0xRRGGBB in sRGB. */
export function colorOf(kind: DebugKind): number {
  return c.surefoot_debug_color(numberOf(kind, debugKinds, 'kind'));
}

/** What to draw. Everything is drawn where it ends this tick. */
export interface DebugScene {
  readonly world?: Solids;
  readonly sensors?: Sensors;
  /** Each is drawn with the contacts, the path and any sweeps of its last tick. See `keepSweeps`. */
  readonly bodies?: readonly Body[];
  /** Only the colliders, sensors and triangles near this AABB are drawn. A three.js `Box3` is one. */
  readonly region?: { readonly min: Vec3; readonly max: Vec3 } | null;
  /** Only the colliders and sensors on any of these. Without it, all. */
  readonly layers?: number;
}

export interface DebugDrawingOptions {
  /** Without it, only lines are made. */
  readonly triangles?: boolean;
  /** Gives linear colours, as three.js wants of a vertex. Without it, they are in sRGB. */
  readonly linear?: boolean;
}

/** The corners of lines or triangles. The arrays may be longer than what is in use, and are replaced only to grow. */
export class DebugVertices {
  /** How many vertices are in use: two for each line, or three for each triangle. */
  count = 0;
  /** X, Y and Z for each vertex, in world space. */
  positions = new Float32Array(0);
  /** Red, green and blue for each vertex, from 0 to 1. */
  colors = new Float32Array(0);
  /** For each vertex, an index in `debugKinds`. */
  kinds = new Uint8Array(0);

  /** @internal Each of the C API's items is its corners, and then its kind. */
  read(at: number, items: number, itemSize: number, corners: number, palette: readonly number[]): void {
    const count = items * corners;
    if (count > this.kinds.length) {
      const room = Math.ceil(1.5 * items) * corners;
      this.positions = new Float32Array(3 * room);
      this.colors = new Float32Array(3 * room);
      this.kinds = new Uint8Array(room);
    }
    this.count = count;
    for (let item = 0; item < items; item++) {
      const start = at + item * itemSize;
      const kind = words[(start + corners * abi.sizeOfVec3) >> 2];
      for (let corner = 0; corner < corners; corner++) this.kinds[item * corners + corner] = kind;
      for (let part = 0; part < 3 * corners; part++) {
        this.positions[3 * corners * item + part] = doubles[(start >> 3) + part];
        this.colors[3 * corners * item + part] = palette[3 * kind + (part % 3)];
      }
    }
  }
}

const sceneFields = ['world', 'sensors', 'bodies', 'region', 'layers'];
const noBodies: readonly Body[] = [];
const spareScene = new abi.DebugScene();

const linearOf = (srgb: number): number => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

/** Lines and triangles for solids, sensors, bodies, contacts and sweeps. Keep one from frame to frame. It needs no disposal. */
export class DebugDrawing {
  readonly lines = new DebugVertices();
  /** Counter-clockwise from outside, unless their collider is mirrored. */
  readonly triangles = new DebugVertices();
  readonly #hasTriangles: boolean;
  readonly #palette: number[];
  /** How many of each there is room for in the module. */
  #lineRoom = 0;
  #triangleRoom = 0;

  constructor(options: DebugDrawingOptions = {}) {
    requireOnly(options, ['triangles', 'linear'], 'options');
    this.#hasTriangles = options.triangles ?? false;
    const srgb = debugKinds.map(colorOf).flatMap((color) => [16, 8, 0].map((shift) => ((color >> shift) & 255) / 255));
    this.#palette = options.linear ? srgb.map(linearOf) : srgb;
  }

  /** Fills `lines` and `triangles` anew. */
  update(scene: DebugScene): void {
    requireOnly(scene, sceneFields, 'scene');
    const { world, sensors, bodies = noBodies, region, layers = -1 } = scene;
    spareScene.layers = checkedLayers(layers, 'layers');
    spareScene.world = world?.handle ?? 0;
    spareScene.sensors = sensors?.handle ?? 0;
    spareScene.hasRegion = Boolean(region);
    if (region) setVec3(spareScene.low, region.min, 'region.min');
    if (region) setVec3(spareScene.high, region.max, 'region.max');

    const lineBytes = this.#lineRoom * abi.sizeOfDebugLine;
    const triangleBytes = this.#triangleRoom * abi.sizeOfDebugTriangle;
    const linesAt = roomFor(lineBytes + triangleBytes + 4 * bodies.length);
    const trianglesAt = linesAt + lineBytes;
    spareScene.characters = trianglesAt + triangleBytes;
    spareScene.characterCount = bodies.length;
    for (let index = 0; index < bodies.length; index++)
      words[(spareScene.characters >> 2) + index] = bodies[index].handle;

    const described = abi.writeDebugScene(slot.a, spareScene);
    const triangleCountAt = this.#hasTriangles ? slot.b : 0;
    check(
      c.surefoot_debug_draw(
        described,
        linesAt,
        this.#lineRoom,
        slot.out,
        trianglesAt,
        this.#triangleRoom,
        triangleCountAt,
      ),
    );
    const lineCount = words[slot.out >> 2];
    const triangleCount = this.#hasTriangles ? words[triangleCountAt >> 2] : 0;
    if (lineCount > this.#lineRoom || triangleCount > this.#triangleRoom) {
      this.#makeRoom(Math.ceil(1.25 * lineCount), Math.ceil(1.25 * triangleCount));
      return this.update(scene);
    }
    this.lines.read(linesAt, lineCount, abi.sizeOfDebugLine, 2, this.#palette);
    this.triangles.read(trianglesAt, triangleCount, abi.sizeOfDebugTriangle, 3, this.#palette);
  }

  /** If there is not enough memory, it throws and keeps the room that it had. */
  #makeRoom(lines: number, triangles: number): void {
    roomFor(lines * abi.sizeOfDebugLine + triangles * abi.sizeOfDebugTriangle);
    this.#lineRoom = lines;
    this.#triangleRoom = triangles;
  }
}
