import { init } from 'surefoot';
import { Simulation } from 'surefoot/three';

import { lens, loadLevel, makeCoin, makeFigure, render, renderer, scene, show } from './stage.js';

const [level] = await Promise.all([loadLevel('terrace.gltf'), init()]);
const game = new Simulation();
game.addSolid(level);

const coins = level.children.filter((child) => child.userData.coin).map((marker) => show(makeCoin(0.35), marker));
for (const coin of coins) {
  game.addSensor(coin, { type: 'sphere', radius: 0.35 }, { role: 'pickup', onEvent: () => (coin.visible = false) });
}

const hero = game.addActor(show(makeFigure(1.8, 0.3)), { position: { x: 0, y: 0, z: 6 }, facing: 180, killY: -10 });
game.addControls(game.addCamera(lens, hero), renderer.domElement);

const debug = game.addDebugView(scene, { visible: false, sweeps: true, throughWalls: true });
addEventListener('keydown', ({ code }) => code === 'KeyG' && (debug.visible = !debug.visible));

renderer.setAnimationLoop((now) => {
  game.updateTo(now);
  hero.object.scale.y = hero.pose.height / 1.8;
  render(now, coins, hero.body);
});
