import assert from 'node:assert/strict';
import { test } from 'node:test';

import { World, init } from 'surefoot';
import { Simulation } from 'surefoot/three';
import { BoxGeometry, Group, Mesh, PerspectiveCamera, Vector3 } from 'three';

import { assertNear, at, fakePage, refusal } from './support.js';

await init();

function stage(solid = {}, settings = {}) {
  const game = new Simulation();
  const floor = new Mesh(new BoxGeometry(40, 1, 40).translate(0, -0.5, 0));
  game.addSolid(floor, solid);
  const events = [];
  const hero = game.addActor(new Group(), { runUpTime: 0, onEvent: ({ type }) => events.push(type), ...settings });
  return { game, floor, hero, events };
}

function play(game, frames, seconds = 1 / 60) {
  for (let frame = 0; frame < frames; frame++) game.update(seconds);
}

test('an actor is drawn at a steady speed at any frame rate, under any parent', () => {
  for (const rate of [24, 60, 144]) {
    const { game, hero } = stage();
    const parent = new Group().add(hero.object).translateY(3).rotateY(1);
    parent.scale.setScalar(2);
    hero.setInput({ move: at(1, 0, 0) });
    play(game, rate, 1 / rate);
    assert.equal(game.ticks, 60);
    for (let frame = 0; frame < 10; frame++) {
      const drawn = hero.object.getWorldPosition(new Vector3());
      assertNear(drawn, at(5 * (1 + frame / rate - 1 / 60), 0, 0), 1e-3);
      game.update(1 / rate);
    }
    assertNear(hero.object.getWorldDirection(new Vector3()), at(1, 0, 0));
  }
});

test('a long pause is cut short, and a teleport or a respawn is not blended', () => {
  const { game, hero, events } = stage({}, { killY: -1 });
  game.updateTo(5000);
  game.updateTo(99000);
  assert.equal(game.ticks, 15);
  hero.body.teleport(at(30, 0, 0));
  game.update(0.005);
  assert.equal(hero.object.position.x, 30);
  while (events.length === 0) game.update(1 / 60);
  assert.deepEqual([events, hero.object.position.x], [['respawn'], 0]);
  assert.throws(() => game.update(NaN), refusal('value', /^seconds: /));
  assert.throws(() => hero.setInput({ jmup: true }), refusal('value', /has no field jmup/));
});

test('a tap between two ticks counts, and so does pressing again', () => {
  const { game, hero, events } = stage({}, { airJumps: 1 });
  const seen = [];
  game.afterTick(() => seen.push(Number(hero.input.jump)));
  for (const presses of [[true, false], [], [true], [false, true], [], []]) {
    for (const jump of presses) hero.setInput({ jump });
    game.update(1 / 60);
  }
  assert.deepEqual(seen, [1, 0, 1, 0, 1, 1]);
  assert.deepEqual(events, ['jumped', 'jumped']);
});

test('a solid that follows its mesh carries a rider steadily, who is drawn on it', () => {
  for (const rate of [24, 144]) {
    const { game, floor, hero } = stage({ follow: true }, { position: at(2, 0, 0) });
    game.afterTick(() => assertNear(hero.body.velocity.y, 3, 1e-6));
    for (let frame = 1; frame <= rate; frame++) {
      floor.position.y = (3 * frame) / rate;
      floor.rotation.y = ((Math.PI / 2) * frame) / rate;
      game.update(1 / rate);
      assertNear(hero.object.position, floor.localToWorld(new Vector3(2, 0, 0)), 2e-3);
    }
    assertNear(hero.body.position, at(0, 3, -2), 0.01);
  }
});

test('a mesh that is moved in a tick is followed in that tick', () => {
  const { game, floor, hero } = stage({ follow: true });
  game.beforeTick(() => (floor.position.x += 0.125));
  play(game, 10, 0.04);
  assertNear(hero.body.position.x, game.ticks / 8, 1e-6);
});

test('a sensor that follows its object is swept, and may be disposed of by its own event', () => {
  const { game, hero, events } = stage();
  const shot = new Group().translateX(-50).translateY(1).rotateY(1);
  const hits = [];
  const onEvent = ({ actor, sensor }) => (hits.push(actor === hero, sensor.userData === shot), attached.dispose());
  const attached = game.addSensor(shot, { type: 'sphere', radius: 0.1 }, { role: 'hazard', follow: true, onEvent });
  game.update(1 / 60);
  shot.position.x = 50;
  play(game, 2);
  assert.deepEqual([events, hits, game.sensors.all], [['hit'], [true, true], []]);
});

test("the rig moves three's camera, and the keys steer as that sees it", () => {
  const { game, hero, events } = stage();
  const { canvas, press } = fakePage();
  const lens = new PerspectiveCamera(40, 2);
  const rig = game.addCamera(lens, hero);
  const controls = game.addControls(rig, canvas);
  rig.turn(90, 0);
  game.update(0);
  assertNear(lens.position, rig.view.eye);
  assertNear(lens.getWorldDirection(new Vector3()), rig.view.forward);
  assertNear(rig.view.heading, at(1, 0, 0));
  const { aspect, fieldOfView } = rig.camera.settings;
  assert.deepEqual([aspect, Math.round(fieldOfView), lens.near], [2, 40, rig.view.nearDistance]);

  press('keydown', 'KeyW');
  play(game, 60);
  assertNear(hero.body.position, at(5, 0, 0), 1e-2);
  press('keydown', 'Space');
  press('keyup', 'Space');
  play(game, 60);
  assert.deepEqual(events, ['jumped', 'landed']);
  hero.setInput({ crouch: true });
  play(game, 2);
  assert.ok(hero.input.crouch, 'the keys leave alone what they do not change');
  controls.dispose();
  play(game, 2);
  assertNear(hero.body.velocity, at(0, 0, 0));
});

test('a debug view draws only while it is shown', () => {
  const game = new Simulation();
  const scene = new Group();
  const view = game.addDebugView(scene, { filled: true, visible: false });
  const counts = () => view.object.children.map(({ geometry }) => geometry.drawRange.count);
  game.world.add({ type: 'box', size: at(1, 1, 1) });
  view.visible = true;
  game.update(0);
  assert.deepEqual(counts(), [36, 24]);
  view.visible = false;
  game.world.add({ type: 'box', size: at(2, 2, 2) });
  game.update(0);
  assert.deepEqual(counts(), [36, 24]);
  game.dispose();
  assert.deepEqual(scene.children, []);
});

test('a simulation may be disposed of in the midst of a tick, and leaves a given world as it was', () => {
  const world = new World();
  const game = new Simulation({ world });
  game.addSolid(new Mesh(new BoxGeometry()), { follow: true });
  const hero = game.addActor(new Group(), { position: at(0, 0.6, 0), onEvent: () => game.dispose() });
  game.addCamera(new PerspectiveCamera(), hero);
  play(game, 3, 0.25);
  assert.ok(game.isDisposed && hero.isDisposed && hero.body.isDisposed && game.ticks < 15);
  assert.equal(world.closestPoint(at(0, 0, 0)), null);
  assert.throws(() => game.addActor(new Group()), refusal('stale', /has been disposed/));
});
