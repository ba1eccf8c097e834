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

test('a rider goes and jumps alike whether or not nextTick is called', () => {
  const [careful, careless] = [true, false].map((endsTicks) => {
    const { world, floor } = floorWorld();
    const hero = new Character(world);
    for (let tick = 1; tick <= 192; tick++) {
      if (endsTicks) world.nextTick();
      if (tick <= 128) floor.moveTo({ position: at(0, -0.5, 2 * tick * dt) });
      hero.step({ jump: tick === 64 }, dt);
    }
    return hero.position;
  });
  assertNear(careful.z, 4, 0.01);
  assertNear(careless, careful);
});

for (const mover of ['capsule', 'probes']) {
  test(`a new height for the ${mover} mover scales all that was never given, as in the constructor`, () => {
    const { world } = floorWorld();
    const hero = new Character(world, { mover, runSpeed: 3 });
    hero.configure({ gravity: 9 });
    for (const height of [0.3, 12, 1.8]) {
      hero.configure({ height });
      assert.deepEqual(hero.settings, new Character(world, { mover, height, runSpeed: 3, gravity: 9 }).settings);
      for (let tick = 0; tick < 8; tick++) hero.step({}, dt);
      assert.deepEqual([hero.height, hero.grounded, hero.stuck], [height, true, false]);
    }
    assert.throws(() => hero.configure({ height: 0.3, radius: 1 }), refusal('value', /^radius: /));
    hero.configure({});
    assert.equal(hero.settings.height, 1.8);
  });
}

test("a new height scales a camera's settings too", () => {
  const camera = new Camera({ aspect: 1 });
  camera.configure({ height: 0.3 });
  assert.deepEqual(camera.settings, new Camera({ aspect: 1, height: 0.3 }).settings);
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

test('a frame time below zero counts as none', () => {
  const { world } = floorWorld();
  const hero = new Character(world);
  const [none, negative] = [0, -0.002].map((seconds) => new Camera().follow(world, hero, seconds, 30));
  assert.deepEqual(negative, none);
});

test('the camera meets a moving wall where it is drawn', () => {
  const world = new World();
  world.add({ type: 'box', size: at(8, 8, 1), center: at(0, 0, -2.5) }).moveTo({ position: at(0, 0, 1) });
  const [early, late] = [0.25, 1].map((fraction) =>
    new Camera().follow(world, { position: at(0, 0, fraction), height: 1.8, fraction }, 0),
  );
  assertNear(early.distance, late.distance);
});

test('what is no vector is called what it is', () => {
  const { world, floor } = floorWorld();
  const hero = new Character(world);
  const calls = {
    move: (vector) => hero.step({ move: vector }, dt),
    position: (vector) => new Character(world, { position: vector }),
    velocity: (vector) => hero.setVelocity(vector),
    size: (vector) => world.add({ type: 'box', size: vector }),
    scale: (vector) => floor.setTransform({ scale: vector }),
    origin: (vector) => world.castRay(vector, at(0, 1, 0)),
    'target.position': (vector) => new Camera().follow(world, { position: vector, height: 1 }, dt),
  };
  for (const [name, call] of Object.entries(calls)) {
    const fault = (words) => refusal('value', `${name}: must be an object {x, y, z}, but ${words}`);
    assert.throws(() => call([1, 0, 0]), fault('is an array'));
    assert.throws(() => call(new Float32Array(3)), fault('is an array'));
    assert.throws(() => call({ x: 1, z: 0 }), fault('has no y'));
    assert.throws(() => call(2), fault('is a number'));
  }
  assert.throws(() => floor.moveTo({ rotation: at(0, 1, 0) }), refusal('value', /^rotation: .* has no w$/));
  assert.throws(() => floor.moveTo([0, 1, 0]), refusal('value', 'transform: must be an object, but is an array'));
});

test('a bad argument is named, and changes nothing', () => {
  const { world } = floorWorld();
  const hero = new Character(world);
  const before = { ...hero.position };
  assert.throws(() => hero.step({ move: at(NaN, 0, 0) }, dt), refusal('value', /^move: must be finite/));
  assert.throws(
    () => hero.step({ jumping: true }, dt),
    refusal('value', /^input: has no field jumping; it takes move/),
  );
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

function* ordersOf(items) {
  if (items.length === 0) yield [];
  for (const first of items) {
    for (const rest of ordersOf(items.filter((item) => item !== first))) yield [first, ...rest];
  }
}

test('all may be torn down in any order, and twice', () => {
  const kept = floorWorld();
  for (const order of ordersOf(['world', 'floor', 'hero', 'camera', 'sensors', 'watcher'])) {
    const made = { ...floorWorld(), sensors: new Sensors() };
    made.hero = new Character(made.world, { filter: { ignore: made.floor } });
    made.camera = new Camera({ filter: { ignore: made.floor } });
    made.watcher = new Watcher(made.sensors);
    made.watcher.sweep(made.hero);
    for (const name of [...order, ...order]) made[name][name === 'floor' ? 'remove' : 'dispose']();
  }
  kept.floor.remove();
  const next = kept.world.add({ type: 'sphere', radius: 1 });
  kept.floor.remove();
  assert.equal(kept.world.colliderAt(at(0, 0, 0)), next);
});
