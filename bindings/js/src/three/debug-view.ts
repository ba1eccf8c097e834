import {
  type Box3,
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
} from 'three';

import { DebugDrawing, type DebugScene, type DebugVertices } from '../index.js';
import { Attachment } from './attachment.js';

export interface DebugViewOptions {
  /** Without it, true. */
  visible?: boolean;
  /** Tints the surfaces too. */
  filled?: boolean;
  /** Draws the lines over what would hide them. */
  throughWalls?: boolean;
  /** Draws each actor's sweeps too. Its steps are slower meanwhile. */
  sweeps?: boolean;
  /** Only what is near it is drawn, which a large level needs. It is read in each frame. */
  region?: Box3;
  /** Only the colliders and sensors on any of these. */
  layers?: number;
}

function upload(drawn: LineSegments | Mesh, { positions, colors, count }: DebugVertices): void {
  if (drawn.geometry.attributes.position?.array !== positions) {
    // A renderer's buffer cannot grow.
    drawn.geometry.dispose();
    drawn.geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3).setUsage(DynamicDrawUsage))
      .setAttribute('color', new BufferAttribute(colors, 3).setUsage(DynamicDrawUsage));
  }
  const { position, color } = drawn.geometry.attributes;
  position.needsUpdate = color.needsUpdate = true;
  drawn.geometry.setDrawRange(0, count);
  drawn.visible = count > 0;
}

/** Shows the solids, sensors, bodies, contacts and sweeps as the last tick left them. While hidden, it costs nothing. */
export class DebugView extends Attachment {
  /** Its vertices are in world space, whatever its parents do. */
  readonly object = new Group();
  readonly #options: DebugViewOptions;
  readonly #drawing: DebugDrawing;
  readonly #lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, toneMapped: false }),
  );
  readonly #surfaces = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({
      vertexColors: true,
      toneMapped: false,
      transparent: true,
      opacity: 0.2,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -1,
    }),
  );

  /** @internal */
  constructor(parent: Object3D, options: DebugViewOptions) {
    super();
    this.#options = { ...options };
    this.#drawing = new DebugDrawing({ triangles: options.filled, linear: true });
    this.visible = options.visible ?? true;
    // What is transparent is drawn last.
    if (options.throughWalls) Object.assign(this.#lines.material, { depthTest: false, transparent: true });
    for (const drawn of [this.#surfaces, this.#lines]) {
      Object.assign(drawn, { frustumCulled: false, matrixWorldAutoUpdate: false, raycast: () => undefined });
      this.object.add(drawn);
    }
    parent.add(this.object);
  }

  get visible(): boolean {
    return this.object.visible;
  }

  set visible(visible: boolean) {
    this.object.visible = visible;
  }

  /** @internal */
  get wantsSweeps(): boolean {
    return this.visible && Boolean(this.#options.sweeps);
  }

  /** @internal */
  draw(scene: DebugScene): void {
    this.#drawing.update({ ...scene, region: this.#options.region, layers: this.#options.layers });
    upload(this.#lines, this.#drawing.lines);
    upload(this.#surfaces, this.#drawing.triangles);
  }

  protected release(): void {
    this.object.removeFromParent();
    for (const { geometry, material } of [this.#surfaces, this.#lines]) {
      geometry.dispose();
      material.dispose();
    }
  }
}
