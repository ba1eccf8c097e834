import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Camera, Character, Game, Mesh, World, init } from 'surefoot';
import * as three from 'three';

import { assertNear, at, dt, floorWorld, refusal, stepFor } from './support.js';

await init();

test('abilities are off at first, follow the height, and are turned off with null', () => {
  const { world } = floorWorld();
  const optional = ({ settings: { brakingTime, airDrag, dash, wallJump } }) => [brakingTime, airDrag, dash, wallJump];
  const hero = new Character(world, { height: 0.9 });
  assert.deepEqual(optional(hero), [null, null, null, null]);
  hero.configure({ brakingTime: 0, airDrag: 0.5, dash: { cooldown: 3 }, wallJump: {} });
  assert.deepEqual(optional(hero), [0, 0.5, { distance: 2, time: 0.2, cooldown: 3 }, { speed: 2.5, slideSpeed: 1 }]);
  assert.deepEqual(new Character(world, hero.settings).settings, hero.settings);
  hero.configure({ brakingTime: null, airDrag: null, dash: null, wallJump: null });
  assert.deepEqual(optional(hero), [null, null, null, null]);

  for (const [wrong, message] of [
    [{ airJumps: 1.5 }, /^airJumps: /],
    [{ brakingTime: 'soon' }, /^brakingTime: /],
    [{ dash: true }, /^dash: /],
    [{ dash: { length: 1 } }, /^dash.length: there is no such setting/],
    [{ wallJump: { slideSpeed: -1 } }, /^wallJump.slideSpeed: /],
    [{ hasDash: true }, /^hasDash: there is no such setting/],
  ])
    assert.throws(() => hero.configure(wrong), refusal('value', message));
  assert.throws(() => hero.step({ buttons: 1 }, dt), refusal('value', /^buttons: /));
});

test('a character sprints, dashes, jumps twice and tells how fast it landed', () => {
  const hero = new Character(floorWorld().world, { sprintSpeed: 7, airJumps: 1, dash: {}, gravity: 20, jumpHeight: 1 });
  stepFor(hero, { move: at(1, 0, 0), sprint: true }, 32);
  assertNear(hero.velocity.x, 7);
  assert.equal(hero.step({ dash: true }, dt)[0].type, 'dashed');
  assertNear(hero.timedMove.time, 0.2 - dt);
  stepFor(hero, {}, 32);
  assert.equal(hero.timedMove, null);

  const events = [...stepFor(hero, { jump: true }, 20), ...stepFor(hero, {}, 1), ...stepFor(hero, { jump: true }, 99)];
  assert.deepEqual(
    events.map(({ type }) => type),
    ['jumped', 'jumped', 'landed'],
  );
  assertNear(events[2].speed, Math.sqrt(2 * 20 * 2), 0.1);
});

test('a character is driven, shoved, launched and teleported', () => {
  const { world, floor } = floorWorld();
  floor.configure({ surface: { velocity: at(0, 0, 1) } });
  const hero = new Character(world);
  hero.drive({ velocity: at(2, 0, 0), relativeTo: 'world', height: 1.2, forward: at(-1, 0, 0) }, 0.5);
  assertNear(hero.position, at(1, 0, 0), 0.01);
  assert.deepEqual([hero.height, hero.facing], [1.2, -90]);
  hero.drive({}, 0.5);
  assertNear(hero.position, at(1, 0, 0.5), 0.01);
  assertNear(hero.groundVelocity, at(0, 0, 1));
  assert.throws(() => hero.drive({ snap: 'often' }, dt), refusal('value', /^snap: /));
  assert.throws(() => hero.drive({ anchor: floorWorld().floor }, dt), refusal('stale', /^anchor: /));

  hero.startMove({ velocity: at(8, 0, 0), time: 0.25 });
  stepFor(hero, {}, 16);
  assertNear(hero.position.x, 3);
  hero.launch(at(0, 6, 0));
  hero.step({}, dt);
  assert.deepEqual([hero.mode, hero.supported], ['air', false]);
  hero.teleport(at(0, 5, 0));
  hero.jump(2);
  do hero.step({}, dt);
  while (hero.velocity.y > 0);
  assertNear(hero.position.y, 7, 0.01);
});

test('a body names its wall and what pushed it', () => {
  const { world } = floorWorld();
  const ram = world.add({ type: 'box', size: at(1, 4, 4) }, { position: at(-1, 2, 0) });
  const hero = new Character(world);
  assert.deepEqual([hero.wall, hero.pushedBy], [null, null]);
  stepFor(hero, { move: at(-1, 0, 0) }, 32);
  assert.equal(hero.wall.collider, ram);
  assertNear(hero.wall.normal, at(1, 0, 0));
  ram.moveTo({ position: at(-0.5, 2, 0) });
  hero.step({}, dt);
  assert.equal(hero.pushedBy, ram);
});

test('a ladder is climbed and water is swum in', () => {
  const { world, floor } = floorWorld();
  const ladder = world.addVolume('ladder', { size: at(1, 6, 0.4) }, { position: at(0, 3, -0.4) });
  const pool = world.addVolume('water', { size: at(4, 6, 4) }, { position: at(9, 0, 0) });
  assert.deepEqual(world.volumes(), [ladder, pool]);
  assert.deepEqual([ladder.volume, pool.volume, floor.volume], ['ladder', 'water', null]);
  assert.throws(() => world.addVolume('lava', { size: at(1, 1, 1) }), refusal('value', /^kind: /));
  const hero = new Character(world);
  stepFor(hero, { move: at(0, 0, -1) }, 64);
  assert.deepEqual([hero.mode, hero.supported, hero.grounded], ['ladder', true, false]);
  hero.teleport(at(9, 0.5, 0));
  stepFor(hero, {}, 8);
  assert.equal(hero.mode, 'swim');
});

test('a surface keeps what is not given, and a bad one changes nothing', () => {
  const world = new World();
  const box = { type: 'box', size: at(1, 1, 1) };
  assert.throws(() => world.add(box, {}, { surface: { speedScale: -1 } }), refusal('value', /^speedScale: /));
  assert.equal(world.colliderAt(at(0, 0, 0)), null);
  const ice = world.add(box, {}, { surface: { grip: 0.1, material: 'ice' } });
  ice.configure({ layers: 2, surface: { speedScale: 0.5 } });
  assert.throws(() => ice.configure({ layers: 4, surface: { grip: NaN } }), refusal('value', /^grip: /));
  const { grip, speedScale, material } = ice.surface;
  assert.deepEqual([grip, speedScale, material, ice.options.layers], [0.1, 0.5, 'ice', 2]);
});

test('a material is that of the collider, or else of the triangle', () => {
  const corners = [0, 0, 0, 0, 0, 4, 4, 0, 0, 4, 0, 4];
  const build = (ofTriangle) => Mesh.build(corners, [0, 1, 2, 2, 1, 3], { names: ['grass', 'stone'], ofTriangle });
  for (const wrong of [[0], [0, 2], [0, 65536]])
    assert.throws(() => build(wrong), refusal('value', /^(ofTriangle|materials)/));
  const mesh = build([0, 1]);
  const world = new World();
  const lawn = world.add(mesh);
  const hero = new Character(world, { position: at(1, 0, 1) });
  const hit = world.castRay(at(3, 1, 3), at(0, -2, 0));
  assert.deepEqual(
    [mesh.material(1), world.material(hero.ground), world.material(hit), world.material(null)],
    ['stone', 'grass', 'stone', ''],
  );
  lawn.configure({ surface: { material: 'snow' } });
  assert.equal(world.material(hit), 'snow');
});

test('three.js materials give their names, though meshes share a geometry', () => {
  const named = (name) => new three.MeshBasicMaterial({ name });
  const geometry = new three.BoxGeometry();
  const crate = new three.Mesh(geometry, named('wood'));
  const block = new three.Mesh(geometry, ['soil', 'soil', 'turf', 'soil', 'soil', 'soil'].map(named));
  block.position.x = 3;
  const world = new World();
  world.addObject3D(new three.Group().add(crate, block));
  const seen = (from, way) => world.material(world.castRay(from, way));
  assert.deepEqual(
    [seen(at(0, 2, 0), at(0, -2, 0)), seen(at(3, 2, 0), at(0, -2, 0)), seen(at(3, -2, 0), at(0, 2, 0))],
    ['wood', 'turf', 'soil'],
  );
});

test("a first-person eye trails a step, for a character and for a game's pose", async () => {
  const box = (size, position, role) => ({ shape: { type: 'box', size }, position, role });
  const objects = [box([40, 1, 40], [0, -0.5, 0]), box([20, 0.5, 4], [11, 0, 0]), box([1, 1, 1], [0, 0, 9], 'water')];
  const files = { 'kerb.level.json': JSON.stringify({ format: 1, player: { position: [0, 0, 0] }, objects }) };
  const game = await Game.load('kerb.level.json', { files });
  assert.equal(game.objects[2].role, 'water');
  const hero = new Character(game.world);
  const run = { move: at(1, 0, 0) };
  for (const advance of [() => (hero.step(run, dt), hero), () => (game.tick(run), game.pose())]) {
    const camera = new Camera({ firstPerson: true });
    const lags = Array.from({ length: 96 }, () => {
      const target = advance();
      return target.position.y + 0.9 * target.height - camera.follow(game.world, target, dt).eye.y;
    });
    assert.ok(Math.max(...lags) > 0.05);
    assertNear(lags.at(-1), 0, 0.001);
  }
  assertNear(hero.stepped, 0.25, 0.05);
});
