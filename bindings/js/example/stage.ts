// What the example draws. None of it is Surefoot's.

import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export const scene = new THREE.Scene();
export const lens = new THREE.PerspectiveCamera(60);
export const renderer = new THREE.WebGLRenderer({ antialias: true });

scene.background = new THREE.Color('#a9d3f0');
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  lens.aspect = innerWidth / innerHeight;
}
addEventListener('resize', resize);
resize();

const sun = new THREE.DirectionalLight('#fff4e0', 2.4);
sun.position.set(12, 20, 9);
sun.castShadow = true;
sun.shadow.mapSize.set(1024, 1024);
sun.shadow.normalBias = 0.05;
Object.assign(sun.shadow.camera, { left: -20, right: 20, top: 20, bottom: -20 });
scene.add(sun, new THREE.HemisphereLight('#dcecff', '#6b6048', 1.4));

export function show<Shown extends THREE.Object3D>(object: Shown, parent: THREE.Object3D = scene): Shown {
  object.traverse((part) => (part.castShadow = part.receiveShadow = true));
  parent.add(object);
  return object;
}

export const loadLevel = async (file: string): Promise<THREE.Object3D> =>
  show((await new GLTFLoader().loadAsync(file)).scene);

const painted = (geometry: THREE.BufferGeometry, color: string): THREE.Mesh =>
  new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color }));

/** Its origin is at its feet, and it looks along +Z. */
export function makeFigure(height: number, radius: number): THREE.Object3D {
  const body = painted(new THREE.CapsuleGeometry(radius, height - 2 * radius).translate(0, height / 2, 0), '#2f6fd0');
  const visor = new THREE.BoxGeometry(1.3 * radius, radius / 2, radius).translate(0, height - radius, 0.6 * radius);
  return body.add(painted(visor, '#f4f4f4'));
}

export function makeCoin(radius: number): THREE.Object3D {
  return painted(new THREE.CylinderGeometry(radius, radius, radius / 4).rotateX(Math.PI / 2), '#ffc820');
}

const status = document.querySelector('output') as HTMLOutputElement;

export function render(
  now: number,
  coins: THREE.Object3D[],
  hero: { position: THREE.Vector3Like; grounded: boolean },
): void {
  for (const coin of coins) coin.rotation.y = now / 500;
  renderer.render(scene, lens);
  const score = coins.filter((coin) => !coin.visible).length;
  const place = [hero.position.x, hero.position.y, hero.position.z].map((part) => part.toFixed(1)).join(', ');
  status.value = `${score} of ${coins.length} coins. ${hero.grounded ? 'Standing' : 'In the air'} at ${place}`;
}
