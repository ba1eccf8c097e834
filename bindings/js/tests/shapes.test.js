// The box body, shapes and filters in queries, convex and removable sensors, and debug drawing.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Camera, Character, DebugDrawing, Game, Mesh, Sensors, Watcher, colorOf, debugKinds, init } from 'surefoot';

import { assertNear, at, dt, floorWorld, refusal, stepFor } from './support.js';

await init();

const run = { move: at(1, 0, 0) };
const box = (size, center = at(0, 0, 0)) => ({ type: 'box', size, center });
const cube = box(at(1, 1, 1), at(0, 1, 0));

/** Their near faces are at x = 2, 4 and 6. The filter leaves only the last. */
function walledWorld() {
  const { world, floor } = floorWorld();
  const walls = [2.5, 4.5, 6.5].map((x) => world.add(box(at(1, 4, 8), at(x, 2, 0))));
  return { world, floor, walls, filter: { ignored: [walls[0]], accepts: (collider) => collider !== walls[1] } };
}

test('a box body meets a wall with its front, unless it is held to a heading', () => {
  const { world, walls } = walledWorld();
  for (const [heading, x] of [
    [null, 1],
    [180, 1.6],
  ]) {
    const horse = new Character(world, { body: 'box', radius: 0.4, front: 1, heading });
    stepFor(horse, run, 64);
    assertNear(horse.position.x, x, 0.01);
    const { settings } = horse;
    assert.deepEqual([settings.body, settings.mover, settings.heading], ['box', 'capsule', heading]);
    assert.deepEqual(new Character(world, settings).settings, settings);
    assert.deepEqual([horse.whyStopped().collider, horse.whyStopped().reason], [walls[0], 'wall']);
  }
  const probing = new Character(world, { mover: 'probes' });
  assert.equal(new Character(world, { ...probing.settings, mover: 'capsule' }).settings.body, 'capsule');
  assert.throws(() => new Character(world, { body: 'egg' }), refusal('value', /^body: must be capsule, box/));
  assert.throws(() => new Character(world, { body: 'box', heading: 400 }), refusal('value', /^heading: /));
});

test('a body gives the pitch of its ground, and says why it stopped', () => {
  const { world } = floorWorld();
  world.add(Mesh.ramp(at(2, 5, 20)), { position: at(0, 0, 12) });
  world.add(box(at(2, 0.5, 2), at(4, 0.25, 0)));
  const [climber, walker] = [0, 1].map(() => new Character(world, { body: 'box', stepHeight: 0.25 }));
  assert.equal(walker.whyStopped(), null);
  stepFor(climber, { move: at(0, 0, 1) }, 96);
  assertNear(climber.groundPitch(), (Math.atan(0.25) * 180) / Math.PI, 1e-3);
  stepFor(walker, run, 64);
  const { reason, measured, limit, description } = walker.whyStopped();
  assert.deepEqual([reason, limit, description], ['high_step', 0.25, 'a step of 0.5, and stepHeight is 0.25']);
  assertNear(measured, 0.5, 1e-6);
});

test('a character whose up is Z falls out along Z', () => {
  const hero = new Character(floorWorld().world, { position: at(0, -50, 0), up: at(0, 0, 1), killY: -1 });
  assertNear(hero.killAxis, at(0, 0, 1));
  assert.deepEqual(stepFor(hero, {}, 8), []);
  assert.deepEqual(
    stepFor(hero, {}, 16).map(({ type }) => type),
    ['respawn'],
  );
  hero.setKillAxis(at(2, 0, 0));
  assertNear(hero.killAxis, at(1, 0, 0));
  assert.deepEqual(stepFor(hero, {}, 64), []);
});

test('a turned box, a sphere and a capsule are cast and overlapped', () => {
  const { world } = walledWorld();
  const diamond = { ...cube, rotation: { x: 0, y: Math.sin(Math.PI / 8), z: 0, w: Math.cos(Math.PI / 8) } };
  assertNear(world.cast(diamond, at(9, 0, 0)).distance, 2 - Math.SQRT1_2, 1e-6);
  assertNear(world.castAll(diamond, at(9, 0, 0))[2].distance, 6 - Math.SQRT1_2, 1e-6);
  assertNear(world.overlap({ ...diamond, center: at(1.5, 1, 0) })[0].distance, 0.5 - Math.SQRT1_2, 1e-6);
  assertNear(world.cast({ type: 'sphere', radius: 0.5, center: at(0, 1, 0) }, at(9, 0, 0)).distance, 1.5, 1e-6);
  assertNear(
    world.cast({ type: 'capsule', a: at(0, 1, 0), b: at(1, 1, 0), radius: 0.5 }, at(9, 0, 0)).distance,
    0.5,
    1e-6,
  );
  assert.throws(() => world.cast(Mesh.cylinder(1, 1), at(1, 0, 0)), refusal('value', /a box, a sphere or a capsule/));
});

const everyQuery = (world, filter) => [
  () => [world.castRay(at(0, 1, 0), at(9, 0, 0), filter)],
  () => world.castRayAll(at(0, 1, 0), at(9, 0, 0), filter),
  () => [world.cast(cube, at(9, 0, 0), filter)],
  () => world.castAll(cube, at(9, 0, 0), filter),
  () => world.overlap(box(at(20, 1, 1), at(0, 1, 0)), filter),
  () => [world.closestPoint(at(3.5, 3, 0), 2.9, filter)],
  () => [2.5, 4.5, 6.5].map((x) => ({ collider: world.colliderAt(at(x, 1, 0), filter) })).filter((hit) => hit.collider),
];

test('every query keeps to a list and a callback, even one that makes long queries of its own', () => {
  const { world, walls, filter } = walledWorld();
  const forest = floorWorld().world;
  for (let tree = 0; tree < 300; tree++) forest.add(cube, { position: at(2 * tree, 0, 0) });
  const busy = (collider) =>
    forest.castRayAll(at(-5, 1, 0), at(999, 0, 0), { accepts: () => true }).length === 300 && filter.accepts(collider);
  const plain = everyQuery(world, { ignore: walls[0], ignored: [walls[1]] }).map((query) => query());
  for (const hits of plain) assert.ok(hits.length === 1 && hits[0].collider === walls[2]);
  assert.deepEqual(
    everyQuery(world, { ...filter, accepts: busy }).map((query) => query()),
    plain,
  );
  assert.throws(() => forest.overlap(cube, filter), refusal('stale', /^ignored: /));
  assert.throws(() => world.overlap(cube, { ignored: walls[0] }), refusal('value', /^ignored: /));
  assert.throws(() => world.overlap(cube, { accepts: true }), refusal('value', /^accepts: /));
});

test("a character's filter holds from its start, and through new settings", () => {
  const { world, walls, filter } = walledWorld();
  const hero = new Character(world, { position: at(2.5, 0, 0), filter });
  assert.equal(hero.position.x, 2.5);
  filter.ignored.push(walls[2]);
  hero.configure({ runSpeed: 6 });
  stepFor(hero, run, 64);
  assertNear(hero.position.x, 5.7, 0.01);
  assert.deepEqual(hero.settings.filter, { layers: 2 ** 32 - 1, ignore: null, ...filter, ignored: [walls[0]] });

  hero.configure({ filter: {} });
  stepFor(hero, { move: at(-1, 0, 0) }, 32);
  assertNear(hero.position.x, 5.3, 0.01);

  const other = walledWorld();
  hero.configure({ filter: { ...filter, accepts: (collider) => collider !== other.walls[0] } });
  hero.place({}, other.world);
  stepFor(hero, run, 64);
  assertNear(hero.position.x, 3.7, 0.01);
});

test("a camera's filter lets its boom through", () => {
  const { world, filter } = walledWorld();
  const camera = new Camera({ filter });
  camera.configure({ distance: 5 });
  camera.cut(at(-1, 0, 0), 0);
  assertNear(camera.follow(world, { position: at(0, 0, 0), height: 1.8 }, 0).eye.x, 5);
});

test('a callback that throws, or that tries to change something, changes nothing', () => {
  const { world, walls } = walledWorld();
  let fault = () => undefined;
  const filter = { accepts: () => fault() ?? true };
  const [hero, twin] = [0, 1].map(() => new Character(world, { filter }));
  const camera = new Camera({ filter });
  for (const body of [hero, twin]) stepFor(body, run, 8);
  const calls = [
    ...everyQuery(world, filter),
    () => hero.step(run, dt),
    () => hero.move(at(1, 0, 0), dt),
    () => hero.teleport(at(-5, 0, 0)),
    () => hero.place({}),
    () => hero.groundPitch(),
    () => camera.follow(world, hero, dt, 90),
  ];
  const broken = new Error('broken');
  const faults = [
    [() => assert.fail(broken), broken],
    ...[() => walls[0].remove(), () => world.dispose(), () => hero.dispose(), () => hero.step(run, dt)].map(
      (change) => [change, refusal('read_only', /inside a mode or a filter/)],
    ),
  ];
  // An error that unwound through the module would leak some of its stack each time.
  for (let round = 0; round < 20; round++) {
    for (const [thrower, error] of faults) {
      fault = thrower;
      for (const call of calls) assert.throws(call, error);
    }
  }
  fault = () => undefined;
  for (const body of [hero, twin]) stepFor(body, run, 8);
  assert.deepEqual([hero.position, hero.velocity], [twin.position, twin.velocity]);
  assertNear(camera.follow(world, hero, dt).heading, new Camera().follow(world, hero, dt).heading);
});

function sensing() {
  const sensors = new Sensors();
  const [hero, watcher] = [new Character(floorWorld().world), new Watcher(sensors)];
  const sensed = () => {
    hero.step({}, dt);
    watcher.sweep(hero);
    const events = [];
    for (let event = watcher.next(); event; event = watcher.next())
      events.push(`${event.type} ${event.sensor.userData}`);
    return events;
  };
  return { sensors, watcher, sensed };
}

test('sensors are added and removed without end, and a removed one is left', () => {
  const { sensors, watcher, sensed } = sensing();
  const kept = sensors.add(cube, { position: at(9, 0, 0) });
  let last = Object.assign(sensors.add(cube), { userData: 0 });
  assert.deepEqual(sensed(), ['enter 0']);
  // This goes through every id that one place has, the largest of which need all 32 bits.
  for (let round = 1; round < 1100; round++) {
    last.remove();
    const next = Object.assign(sensors.add(cube), { userData: round });
    last.remove();
    assert.deepEqual(sensed().sort(), [`enter ${round}`, `exit ${round - 1}`]);
    assert.throws(() => watcher.isInside(last), refusal('stale', /names no sensor/));
    assert.ok(sensors.overlap(cube)[0] === next && sensors.castRay(at(-5, 1, 0), at(9, 0, 0)).sensor === next);
    last = next;
  }
  assert.ok(sensors.all.length === 2 && sensors.all[0] === kept && sensors.all[1] === last);
  sensors.dispose();
  last.remove();
});

test('sensors may be convex meshes, and keep to layers', () => {
  const { sensors, watcher, sensed } = sensing();
  sensors.add(Mesh.cylinder(1, 4), {}, { layers: 2 }).userData = 'pool';
  sensors.add(cube, { position: at(5, 0, 0) }).userData = 'door';
  const hits = sensors.castRayAll(at(9, 1, 0), at(-9, 0, 0));
  assert.deepEqual(
    hits.map(({ sensor, distance }) => `${sensor.userData} ${distance.toFixed(1)}`),
    ['door 3.5', 'pool 8.0'],
  );
  assert.equal(sensors.castRay(at(9, 1, 0), at(-9, 0, 0), 4), null);
  assert.deepEqual([sensors.overlap(cube, 1).length, sensors.overlap(cube, 2).length], [0, 1]);
  assert.deepEqual(sensed(), ['enter pool']);
  watcher.setLayers(1);
  assert.deepEqual(sensed(), ['exit pool']);
  assert.throws(() => sensors.add(Mesh.stairs(at(1, 1, 1), 3)), refusal('value', /hull/));
});

test("a model's triggers can be made sensors, and a game names them", async () => {
  const files = {
    'porch.gltf': JSON.stringify({
      asset: { version: '2.0' },
      scenes: [{ nodes: [0, 1] }],
      extensions: { OMI_physics_shape: { shapes: [{ type: 'box', box: { size: [2, 2, 2] } }] } },
      nodes: [
        { name: 'Porch', translation: [4, 1, 0], extensions: { OMI_physics_body: { trigger: { shape: 0 } } } },
        { translation: [4, 1, 9], extensions: { OMI_physics_body: { collider: { shape: 0 } } } },
      ],
    }),
    'house.level.json': JSON.stringify({
      format: 1,
      player: { position: [0, 0, 0] },
      objects: [
        { shape: { type: 'box', size: [40, 1, 40] }, position: [0, -0.5, 0] },
        { name: 'coin', role: 'pickup', shape: { type: 'sphere', radius: 0.2 }, position: [1, 1, 0] },
        { name: 'house', shape: { type: 'model', file: 'porch.gltf' } },
      ],
    }),
  };
  const [{ name, hull }] = (await Mesh.load('porch.gltf', { files })).triggers();
  const sensors = new Sensors();
  sensors.add(hull);
  assert.equal(name, 'Porch');
  assertNear(sensors.castRay(at(0, 1, 0), at(9, 0, 0)).distance, 3, 1e-6);

  const game = await Game.load('house.level.json', { files });
  game.keepSweeps(true);
  const events = Array.from({ length: 90 }, () => game.tick(run).map((event) => `${event.type} ${event.name}`)).flat();
  assert.deepEqual(events, ['pickup coin', 'enter house/Porch', 'exit house/Porch']);
  assert.ok(kindsIn({ bodies: [game.player] }).includes('free_sweep'));
});

function kindsIn(scene, drawing = new DebugDrawing()) {
  drawing.update(scene);
  return [...new Set(drawing.lines.kinds.subarray(0, drawing.lines.count))].map((kind) => debugKinds[kind]);
}

test('a debug drawing has corners and colours, in arrays that are used again', () => {
  const { world } = floorWorld();
  const sensors = new Sensors();
  sensors.add(cube, {}, { role: 'hazard' });
  const drawing = new DebugDrawing({ triangles: true });
  assert.deepEqual(kindsIn({ world, sensors }, drawing), ['solid', 'hazard']);
  const { positions, colors } = drawing.lines;
  assert.deepEqual([drawing.lines.count, drawing.triangles.count], [48, 72]);

  assert.deepEqual(kindsIn({ world, sensors, region: { min: at(0, 1, 0), max: at(1, 2, 1) } }, drawing), ['hazard']);
  assert.ok(drawing.lines.positions === positions && drawing.lines.colors === colors);
  for (const vertices of [drawing.lines, drawing.triangles]) {
    const heights = vertices.positions.subarray(0, 3 * vertices.count).filter((_, place) => place % 3 === 1);
    assert.deepEqual(new Set(heights), new Set([0.5, 1.5]));
    assert.deepEqual(
      [...vertices.colors.subarray(3, 6)].map((part) => Math.round(255 * part)),
      [0xff, 0x30, 0x20],
    );
  }
  assert.equal(colorOf('hazard'), 0xff3020);
  assert.deepEqual(kindsIn({ world, layers: 2 }, drawing), []);

  const hero = new Character(world);
  hero.step(run, dt);
  assert.deepEqual(kindsIn({ bodies: [hero] }, drawing), ['body', 'ground_contact', 'ground_path']);
  hero.keepSweeps(true);
  hero.step(run, dt);
  assert.ok(kindsIn({ bodies: [hero] }, drawing).includes('free_sweep'));
  hero.dispose();
  assert.throws(() => drawing.update({ bodies: [hero] }), refusal('stale', /has been disposed/));
});
