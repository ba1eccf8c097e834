import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Camera, Character, Sensors, Snapshot, Watcher, World, init } from 'surefoot';

import { assertNear, at, dt, floorWorld, refusal } from './support.js';

assert.throws(() => new World(), refusal('not_ready', /await init\(\)/));
await init();

const run = { move: at(1, 0, 0) };

for (const mover of ['capsule', 'probes']) {
  test(`the ${mover} mover jumps, lands and stops at a wall`, () => {
    const { world, floor } = floorWorld();
    world.add({ type: 'box', size: at(1, 4, 8) }, { position: at(1.5, 0, 0) });
    const hero = new Character(world, { mover, height: 0.3 });
    const seen = [];
    for (let tick = 0; tick < 192; tick++) {
      for (const { type, collider } of hero.step({ ...run, jump: tick < 30 }, dt)) seen.push([type, collider]);
    }
    assert.deepEqual(
      seen.map(([type]) => type),
      ['jumped', 'landed'],
    );
    assert.equal(seen[1][1], floor);
    assert.equal(hero.ground.collider, floor);
    assertNear(hero.position.x, 0.9, 0.1);
    assertNear(hero.facing, 90);
    assert.equal(hero.settings.mover, mover);
  });
}

test('a move reports its path and what it met', () => {
  const { world } = floorWorld();
  const wall = world.add({ type: 'box', size: at(1, 4, 8) }, { position: at(2.5, 0, 0) });
  const hero = new Character(world);
  hero.move(at(500, 0, 0), dt);
  assertNear(hero.position.x, 1.7, 0.01);
  assertNear(hero.contacts().find(({ collider }) => collider === wall).normal, at(-1, 0, 0));
  assert.deepEqual(hero.legs().at(-1).to, hero.position);
});

test('the leg of a jump is a parabola', () => {
  const hero = new Character(floorWorld().world, { gravity: 20 });
  hero.step({ jump: true }, 0.1);
  assertNear(hero.legs()[0].bulge, at(0, (20 * 0.1 ** 2) / 8, 0));
});

test('a moving collider carries a character', () => {
  const { world, floor } = floorWorld();
  const hero = new Character(world);
  for (let tick = 1; tick <= 64; tick++) {
    world.nextTick();
    floor.moveTo({ position: at(0, -0.5, 2 * tick * dt) });
    hero.step({}, dt);
  }
  assertNear(hero.position.z, 2);
});

test('a launched character leaves the ground, and one that falls goes back to its spawn', () => {
  const { world, floor } = floorWorld();
  const hero = new Character(world, { killY: -1, position: at(3, 0, 0) });
  hero.setVelocity(at(0, 5, 0));
  hero.step({}, dt);
  assert.equal(hero.ground, null);
  hero.setSpawn(at(7, 0, 0));
  hero.configure({ filter: { ignore: floor } });
  assert.equal(hero.settings.filter.ignore, floor);
  assert.ok(Array.from({ length: 64 }).some(() => hero.step({}, dt)[0]?.type === 'respawn'));
  assert.equal(hero.position.x, 7);
});

test('sensors are judged in order along one fast step, and a snapshot takes all back', () => {
  const { world } = floorWorld();
  const sensors = new Sensors();
  const ball = { type: 'sphere', radius: 0.2 };
  const goal = sensors.add(ball, { position: at(9, 1, 0) }, { role: 'goal' });
  const key = sensors.add(ball, { position: at(3, 1, 0) }, { role: 'pickup' });
  const rock = sensors.add(ball, { position: at(6, 1, 0.7) }, { role: 'hazard', nearMiss: 0.5 });
  goal.setNeeds([key]);
  const [hero, watcher, camera, snapshot] = [new Character(world), new Watcher(sensors), new Camera(), new Snapshot()];
  for (const part of [hero, watcher, camera]) part.save(snapshot);
  const play = () => {
    hero.move(at(12, 0, 0), dt);
    watcher.sweep(hero);
    const seen = [];
    for (let event = watcher.next(); event; event = watcher.next()) seen.push({ ...event });
    return { seen, eye: { ...camera.follow(world, hero, dt, 30).eye } };
  };
  const first = play();
  assert.deepEqual(
    first.seen.map(({ type }) => type),
    ['pickup', 'near_miss', 'goal'],
  );
  assert.equal(first.seen[1].sensor, rock);
  assertNear(first.seen[1].clearance, 0.2, 1e-3);
  assert.ok(watcher.holds(key));
  for (const part of [hero, watcher, camera]) part.restore(snapshot);
  assert.ok(!watcher.holds(key));
  assert.deepEqual(play(), first);
  assert.throws(() => new Watcher(new Sensors()).holds(key), refusal('stale', /other sensors/));
});

test('the camera stays on this side of a wall', () => {
  const { world } = floorWorld();
  world.add({ type: 'box', size: at(8, 8, 1) }, { position: at(0, 0, -2.5) });
  const view = new Camera().follow(world, new Character(world), 0);
  assert.ok(view.eye.z < -1.5 && view.eye.z > -2);
});

test('a bad argument is named, and changes nothing', () => {
  const { world } = floorWorld();
  const hero = new Character(world);
  const before = { ...hero.position };
  assert.throws(() => hero.step({ move: at(NaN, 0, 0) }, dt), refusal('value', /^move: must be finite/));
  assert.throws(() => hero.step({ move: [1, 0, 0] }, dt), refusal('value', /^move: must be finite/));
  assert.throws(() => hero.step(run), refusal('value', /^dt: /));
  assert.throws(() => hero.configure({ stepHeight: 9 }), refusal('value', /^stepHeight: must be/));
  assert.throws(
    () => new Character(world, { jumpheight: 1 }),
    refusal('value', 'jumpheight: there is no such setting'),
  );
  assert.throws(() => new Character(world, { mover: 'box' }), refusal('value', /capsule, probes, and not box/));
  assert.throws(() => hero.place(at(1, 2, 3)), refusal('value', /^placement: has no field x/));
  assert.throws(() => hero.configure({ gravity: null }), refusal('value', /^gravity: /));
  assert.throws(() => hero.configure({ filter: { layers: NaN } }), refusal('value', /^layers: /));
  assert.throws(() => hero.configure({ filter: { ignore: floorWorld().floor } }), refusal('stale', /^ignore: /));
  hero.step({}, dt);
  assert.deepEqual({ ...hero.position }, before);
});

test('what was disposed of cannot be used', () => {
  const { world, floor } = floorWorld();
  const hero = new Character(world, { filter: { ignore: floor } });
  world[Symbol.dispose]();
  world.dispose();
  assert.throws(() => hero.step(run, dt), refusal('stale', 'world: has been disposed'));
  assert.throws(() => floor.transform, refusal('stale', 'world: has been disposed'));
  hero.place({ position: at(1, 0, 0) }, floorWorld().world);
  assert.ok(hero.grounded);
});
