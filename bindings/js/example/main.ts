import { Camera, Character, Sensors, Watcher, World, init } from 'surefoot';
import { MathUtils, type Object3D, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { endTick, isDown, look } from './controls.js';
import { lens, makeCoin, makeFigure, renderer, scene, show } from './stage.js';

const [, level] = await Promise.all([init(), new GLTFLoader().loadAsync('terrace.gltf')]);

const world = new World();
world.addObject3D(show(level.scene));

const coins = new Sensors();
for (const marker of level.scene.children.filter((child) => child.userData.coin)) {
  const coin = coins.add({ type: 'sphere', radius: 0.35 }, { position: marker.position }, { role: 'pickup' });
  coin.userData = show(makeCoin(0.35), marker);
}

const height = 1.8;
const hero = new Character(world, { height, position: { x: 0, y: 0, z: 6 }, facing: 180, killY: -10 });
const purse = new Watcher(coins);
const figure = show(makeFigure(height, hero.settings.radius));
const camera = new Camera({ height });
camera.cut(hero.forward);

const dt = 1 / 60;
const input = { move: new Vector3(), jump: false, crouch: false };
const sideways = new Vector3();
const before = new Vector3().copy(hero.position);
let view = camera.follow(world, hero, 0);
let score = 0;

function tick(): void {
  const ahead = Number(isDown('KeyW', 'ArrowUp')) - Number(isDown('KeyS', 'ArrowDown'));
  const aside = Number(isDown('KeyD', 'ArrowRight')) - Number(isDown('KeyA', 'ArrowLeft'));
  input.move.copy(view.heading).multiplyScalar(ahead).add(sideways.copy(view.right).multiplyScalar(aside));
  input.jump = isDown('Space');
  input.crouch = isDown('KeyC');
  endTick();

  before.copy(hero.position);
  for (const event of hero.step(input, dt)) {
    if (event.type === 'respawn') before.copy(hero.position);
  }
  purse.sweep(hero);
  for (let event = purse.next(); event; event = purse.next()) {
    (event.sensor.userData as Object3D).visible = false;
    score++;
  }
}

/** `share` is how much of the last tick to show, so that motion is smooth at any frame rate. */
function draw(seconds: number, share: number): void {
  figure.position.copy(before).lerp(hero.position, share);
  figure.rotation.y = MathUtils.degToRad(hero.facing);
  figure.scale.y = hero.height / height;
  for (const coin of coins.all) (coin.userData as Object3D).rotation.y += 2 * seconds;

  view = camera.follow(world, { position: figure.position, height: hero.height }, seconds, look.yaw, look.pitch);
  look.yaw = look.pitch = 0;
  lens.position.copy(view.eye);
  lens.lookAt(lens.position.clone().add(view.forward));
  lens.near = view.nearDistance;
  lens.updateProjectionMatrix();
  renderer.render(scene, lens);

  const place = [hero.position.x, hero.position.y, hero.position.z].map((part) => part.toFixed(1)).join(', ');
  status.value = `${score} of ${coins.all.length} coins. ${hero.grounded ? 'Standing' : 'In the air'} at ${place}`;
}

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.configure({ aspect: MathUtils.clamp(innerWidth / innerHeight || 1, 0.01, 100) });
  ({ aspect: lens.aspect, fieldOfView: lens.fov } = camera.settings);
}

const status = document.querySelector('output') as HTMLOutputElement;
addEventListener('resize', resize);
resize();

let last = performance.now();
let owed = 0;
renderer.setAnimationLoop((now) => {
  // After a pause, as in a hidden tab, the game goes on from where it was.
  const seconds = MathUtils.clamp((now - last) / 1000, 0, 0.25);
  last = now;
  for (owed += seconds; owed >= dt; owed -= dt) tick();
  draw(seconds, owed / dt);
});
