import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Character, Mesh, Terrain, World, init } from 'surefoot';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';

import { assertNear, at, floorWorld, refusal } from './support.js';

await init();

const down = at(0, -100, 0);

test('hulls, cylinders, ramps and stairs are solid, and every hit is listed in order', () => {
  const world = new World();
  const hull = Mesh.hull([-1, 0, -1, 1, 0, -1, 0, 0, 2, 0, 2, 0]);
  const meshes = [hull, Mesh.cylinder(1, 2), Mesh.ramp(at(2, 2, 2)), Mesh.stairs(at(2, 2, 2), 3)];
  const colliders = meshes.map((mesh, index) => world.add(mesh, { position: at(5 * index, 0, 0) }));
  const from = at(0, 0.3, 0);
  const ball = { a: from, b: from, radius: 0.1 };
  for (const hits of [world.castRayAll(from, at(50, 0, 0)), world.castAll(ball, at(50, 0, 0))]) {
    assert.deepEqual(
      hits.map((hit) => colliders.indexOf(hit.collider)),
      [0, 1, 2, 3],
    );
    assert.equal(hits[0].distance, 0);
  }
  assert.throws(() => Mesh.hull([0, 0, 0]), /at least 4/);
  assert.throws(() => Mesh.stairs(at(1, 1, 1), 2.5), /steps/);
});

test('a mesh is made of interleaved buffers that are wound clockwise', () => {
  const positions = new Float32Array([9, 0, 0, 0, 9, 6, 0, 0, 9, 0, 1, 0, 9, 0, 0, 1]).subarray(1);
  const indices = new Uint16Array([0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2]);
  for (const clockwise of [false, true]) {
    const world = new World();
    const materials = { names: ['tin'], ofTriangle: [0, 0, 0, 0] };
    world.add(Mesh.fromBuffers({ positions, stride: 4, indices, clockwise }, materials));
    assert.equal(world.colliderAt(at(0.5, 0.2, 0.2)) !== null, clockwise);
    assert.equal(world.material(world.castRay(at(1, 9, 0.2), down)), 'tin');
  }
  assert.throws(() => Mesh.fromBuffers({ positions: [0, 0, 0], indices }), /Float32Array/);
});

test('queries name the collider, and keep to the filter', () => {
  const { world, floor } = floorWorld();
  const ball = world.add({ type: 'sphere', radius: 1 }, { position: at(0, 3, 0) }, { layers: 2 ** 31, tag: 2 ** 40 });
  assert.equal(world.castRay(at(0, 9, 0), down).collider, ball);
  assert.equal(world.castRay(at(0, 9, 0), down, { layers: 1 }).distance, 9);
  assert.equal(world.castRay(at(0, 9, 0), down, { ignore: ball }).collider, floor);
  assert.equal(world.castRay(at(50, 9, 0), down), null);
  const capsule = { a: at(0, 0.2, 0), b: at(0, 2, 0), radius: 0.5 };
  assert.equal(world.overlap(capsule).length, 2);
  assertNear(world.cast({ a: at(5, 2, 0), b: at(5, 3, 0), radius: 0.5 }, down).distance, 1.5);
  assertNear(world.closestPoint(at(0, 6, 0)).point, at(0, 4, 0));
  assert.equal(world.colliderAt(at(0, 3.5, 0)), ball);
  ball.configure({ oneWay: true });
  assert.deepEqual(ball.options, { layers: 2 ** 31, hollow: false, oneWay: true, unprobed: false, tag: 2 ** 40 });
  ball.remove();
  assert.notEqual(world.add({ type: 'capsule', ...capsule }), ball);
  assert.throws(() => ball.setTransform({}), refusal('stale', /names nothing/));
});

test('a terrain collides as its triangles say, once the collider is given it again', () => {
  const terrain = new Terrain({ columns: 9, rows: 9, spacing: 1 }, new Float32Array(81));
  const world = new World();
  const ground = world.add(terrain);
  terrain.apply({ brush: 'raise', position: at(4, 0, 4), radius: 3, strength: 2 });
  assert.equal(world.castRay(at(4, 9, 4), down).point.y, 0);
  ground.setShape(terrain);
  assertNear(world.castRay(at(4, 9, 4), down).point.y, 2);
  assert.equal(Math.max(...terrain.triangles().filter((_, place) => place % 3 === 1)), 2);
});

test('a mesh outlives its handle, and memory that grows', () => {
  const corners = [0, 1, 0, 0, 1, 9, 9, 1, 0];
  const mesh = Mesh.build(corners);
  assert.deepEqual([...mesh.triangles()], corners);
  const world = new World();
  world.add(mesh);
  mesh.dispose();
  new Terrain({ columns: 3000, rows: 3000, spacing: 1 }, new Float32Array(9e6)).dispose();
  assertNear(world.castRay(at(1, 9, 1), down).point.y, 1);
  assert.throws(() => world.add(mesh), refusal('stale', 'mesh: has been disposed'));
});

test('a hit leads to its triangle, though others were dropped', () => {
  const mesh = Mesh.build([0, 1, 0, 0, 1, 9, 9, 1, 0], [0, 0, 1, 2, 2, 2, 0, 1, 2]);
  const world = new World();
  world.add(mesh, { position: at(0, 2, 0) });
  const { collider, triangle } = world.castRay(at(1, 9, 1), down);
  assert.equal(triangle, 2);
  assertNear(mesh.triangle(triangle).b, at(0, 1, 9));
  assertNear(collider.triangle(triangle).b, at(0, 3, 9));
  assert.deepEqual([mesh.triangle(0), collider.triangle(3)], [null, null]);
  assert.throws(() => mesh.triangle(-1), refusal('value', /^index: /));
  const terrain = new Terrain({ columns: 2, rows: 2, spacing: 1 }, [4, 4, 4, 4]);
  assert.deepEqual([terrain.triangle(1).a.y, terrain.triangle(2)], [4, null]);
});

test('bad shapes are refused', () => {
  const world = new World();
  assert.throws(() => Mesh.build([0, 0]), refusal('value', /multiple of 3/));
  assert.throws(() => Mesh.build([0, 0, 0], [0, 0, 0.5]), refusal('value', /^indices\[2\]/));
  assert.throws(() => Mesh.build([0, 0, 0], [0, 0, 1]), refusal('value', /1/));
  assert.throws(() => new Terrain({ columns: 3, rows: 3, spacing: 1 }, [0]), refusal('value', /^heights/));
  assert.throws(() => world.add({ type: 'cone' }), refusal('value', /^type: /));
  assert.throws(() => world.add({ type: 'sphere', radius: 1 }, at(1, 2, 3)), refusal('value', /^transform: has no/));
  assert.throws(() => world.add({ type: 'sphere', radius: 1, position: down }), refusal('value', /no field position/));
  assert.throws(() => world.add({ type: 'sphere' }), refusal('value', /^radius: /));
  assert.throws(() => world.add({ type: 'sphere', radius: 1 }, { scale: at(0, 0, 0) }), refusal('value', /^scale/));
});

/** Holds the colliders to three.js's own ray caster, from every side. */
function assertCollidesAsDrawn(root) {
  const world = new World();
  const colliders = world.addObject3D(root);
  let top = root;
  while (top.parent) top = top.parent;
  top.updateMatrixWorld(true);
  let hits = 0;
  for (let ray = 0; ray < 600; ray++) {
    const origin = new THREE.Vector3().setFromSphericalCoords(30, Math.acos(1 - (ray + 0.5) / 300), 2.4 * ray);
    const way = new THREE.Vector3(2 * Math.sin(ray), Math.cos(3 * ray), 2 * Math.sin(7 * ray))
      .sub(origin)
      .setLength(60);
    const [drawn] = new THREE.Raycaster(origin, way.clone().normalize()).intersectObject(root);
    const found = world.castRay(origin, way);
    assert.equal(found?.collider.userData, drawn?.object);
    if (!drawn) continue;
    assertNear(found.point, drawn.point, 1e-4);
    assert.equal(found.triangle, drawn.faceIndex);
    hits++;
  }
  assert.ok(hits > 30);
  return { world, colliders };
}

const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const cube = () => new THREE.Mesh(new THREE.BoxGeometry(2, 1, 3), material);

for (const [claim, scale] of [
  ['turned', [2, 2, 2]],
  ['mirrored', [-2, 2, 2]],
  ['sheared', [3, 1, 1]],
  ['sheared and mirrored', [3, -1, 1]],
]) {
  test(`a three.js mesh that is ${claim} by its parent collides as drawn, and is solid inside`, () => {
    for (const turn of [
      [0.3, 0.5, 0.7],
      [3, 0.2, 0],
      [0.2, 3, 0],
      [0, 0.2, 3],
    ]) {
      const child = cube();
      child.rotation.set(...turn);
      const parent = new THREE.Group().add(child);
      parent.scale.set(...scale);
      parent.position.set(0.5, 0, 0);
      const { world, colliders } = assertCollidesAsDrawn(parent);
      assert.equal(world.colliderAt(at(0.5, 0.1, 0)), colliders[0]);
    }
  });
}

test("a collider follows its mesh's own position, rotation and scale, and keeps what is left out", () => {
  for (let turn = 0; turn < 100; turn++) {
    const mesh = cube();
    mesh.rotation.set(turn, turn / 3, 0);
    mesh.scale.set(
      ...[
        [1, 1, 1],
        [2, 0.3, 5],
        [1, 1, -1],
        [-1, -2, 3],
      ][turn % 4],
    );
    const world = new World();
    const [collider] = world.addObject3D(mesh);
    const nearest = () => world.closestPoint(at(9, 7, 5)).point;
    const before = nearest();
    collider.moveTo({ position: mesh.position, rotation: mesh.quaternion, scale: mesh.scale });
    assertNear(nearest(), before, 1e-6);
    collider.moveTo({ position: mesh.position });
    assertNear(nearest(), before, 1e-6);
  }
});

test('a mesh that is drawn from inside is a room', () => {
  const world = new World();
  world.addObject3D(
    new THREE.Mesh(new THREE.BoxGeometry(10, 4, 10), new THREE.MeshBasicMaterial({ side: THREE.BackSide })),
  );
  const hero = new Character(world);
  for (let tick = 0; tick < 64; tick++) hero.step({}, 1 / 64);
  assertNear(hero.position.y, -2, 0.01);
});

test('each instance is a collider, but for those that are scaled to nothing', () => {
  const row = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, 4);
  for (const place of [0, 1, 2]) {
    row.setMatrixAt(place, new THREE.Matrix4().makeRotationY(place).setPosition(2 * place - 2, 0, 0));
  }
  row.setMatrixAt(3, new THREE.Matrix4().makeScale(0, 0, 0));
  row.rotation.z = 0.3;
  assert.equal(assertCollidesAsDrawn(row).colliders.length, 3);
});

test('quantised, interleaved and partly drawn geometry is read as three.js reads it', () => {
  const corners = new THREE.OctahedronGeometry().attributes.position;
  const packed = Int16Array.from({ length: 4 * corners.count }, (_, place) =>
    place % 4 === 0 ? 7 : 32767 * corners.getComponent(place >> 2, (place % 4) - 1),
  );
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute(
    'position',
    new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(packed, 4), 3, 1, true),
  );
  geometry.setDrawRange(3, 15);
  const mesh = new THREE.Mesh(geometry, material);
  mesh.scale.setScalar(3);
  assertCollidesAsDrawn(mesh);
});

test('lines, empty meshes and what the filter refuses are left out, and an error adds nothing', () => {
  const [kept, leaves] = [cube(), Object.assign(cube().add(cube()), { name: 'leaves' })];
  const scene = new THREE.Scene().add(kept, leaves, new THREE.Mesh(), new THREE.Line(kept.geometry));
  const colliders = new World().addObject3D(scene, { filter: ({ name }) => name !== 'leaves', layers: 4 });
  assert.deepEqual(
    colliders.map(({ userData, options }) => [userData, options.layers]),
    [[kept, 4]],
  );

  leaves.geometry.attributes.position.setX(0, NaN);
  const world = new World();
  assert.throws(() => world.addObject3D(scene), refusal('value', /^"leaves": /));
  assert.equal(world.closestPoint(at(0, 0, 0)), null);
});

const meshesOf = (root, options) => new World().addObject3D(root, options).map(({ userData }) => userData);

test('what a shader puts elsewhere is left out', () => {
  const line = new Line2(new LineGeometry().setPositions([5, 0, 0, 9, 0, 0]));
  const blade = new THREE.InstancedBufferGeometry().copy(new THREE.BoxGeometry());
  const row = new THREE.InstancedMesh(blade, material, 1);
  assert.deepEqual(meshesOf(new THREE.Group().add(line, new THREE.Mesh(blade, material), row)), [row]);
});

test('of the levels of a LOD, only the nearest that the filter passes collides', () => {
  const [fine, coarse, sign] = [cube(), cube(), cube()];
  const lod = new THREE.LOD().addLevel(coarse, 50).addLevel(fine, 0).add(sign);
  const uuids = (meshes) => meshes.map(({ uuid }) => uuid);
  assert.deepEqual(uuids(meshesOf(lod)), uuids([fine, sign]));
  assert.deepEqual(uuids(meshesOf(lod, { filter: (object) => object !== fine })), uuids([coarse, sign]));
});

test('with a list of materials, only the groups that have one collide', () => {
  const geometry = new THREE.BoxGeometry(2, 3, 3);
  geometry.groups.splice(1, 2);
  const [open, whole] = [new THREE.Mesh(geometry, Array(6).fill(material)), new THREE.Mesh(geometry, material)];
  open.position.x = -1.1;
  whole.position.x = 1.1;
  const { world } = assertCollidesAsDrawn(new THREE.Group().add(open, whole));
  assert.equal(world.colliderAt(open.position), null);
  assert.equal(world.colliderAt(whole.position).userData, whole);

  const [lid] = new World().addObject3D(new THREE.Mesh(new THREE.BoxGeometry(), [null, undefined, material]));
  const faces = Array.from({ length: 12 }, (_, face) => face);
  assert.deepEqual(
    faces.filter((face) => lid.triangle(face)),
    [4, 5],
  );
});

test('a mesh with no material collides, as a hidden one does', () => {
  const bare = new THREE.Mesh(new THREE.BoxGeometry(), null);
  assert.deepEqual(meshesOf(bare), [bare]);
});

test('a matrix that was set by hand counts, on the mesh or above it', () => {
  const mesh = cube();
  const parent = new THREE.Group().add(mesh);
  for (const object of [mesh, parent]) {
    object.matrixAutoUpdate = false;
    object.matrix.makeRotationZ(0.4).setPosition(0.5, 0.2, 0);
  }
  assertCollidesAsDrawn(mesh);
});

test('a skin collides in its pose, wherever its bones are', () => {
  const geometry = new THREE.BoxGeometry(2, 4, 2, 1, 4, 1);
  const { count } = geometry.attributes.position;
  const shares = Array.from({ length: count }, (_, vertex) => geometry.attributes.position.getY(vertex) / 4 + 0.5);
  const joints = shares.flatMap(() => [0, 1, 0, 0]);
  const weights = shares.flatMap((share) => [1 - share, share, 0, 0]);
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(joints, 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
  for (const bindMode of [THREE.AttachedBindMode, THREE.DetachedBindMode]) {
    const skin = Object.assign(new THREE.SkinnedMesh(geometry, material), { bindMode });
    const [hip, spine] = [new THREE.Bone(), new THREE.Bone()];
    new THREE.Scene().add(skin, hip.add(spine));
    skin.bind(new THREE.Skeleton([hip, spine]));
    skin.position.z = 1;
    hip.position.x = 0.5;
    spine.rotation.z = 0.6;
    assertCollidesAsDrawn(skin);
  }
});

test('a morphed mesh collides in its shape, and so does each morphed instance', () => {
  for (const isRelative of [true, false]) {
    const geometry = Object.assign(new THREE.BoxGeometry(2, 2, 2), { morphTargetsRelative: isRelative });
    geometry.morphAttributes.position = [new THREE.BoxGeometry(1, 5, 1).attributes.position];
    const [morphed, plain] = [new THREE.Mesh(geometry, material), new THREE.Mesh(geometry, material)];
    morphed.morphTargetInfluences[0] = 0.5;
    plain.position.x = 2.6;
    assertCollidesAsDrawn(new THREE.Group().add(morphed, plain));

    const pair = new THREE.InstancedMesh(geometry, material, 2);
    pair.setMorphAt(0, plain);
    pair.setMorphAt(1, morphed);
    const tops = new World().addObject3D(pair).map((collider) => collider.triangle(4).a.y);
    assert.deepEqual(tops, [1, isRelative ? 2.25 : 1.75]);
  }
});
