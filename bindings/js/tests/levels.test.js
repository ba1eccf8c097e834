import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { Game, Mesh, Snapshot, World } from 'surefoot';

import { assertNear, at, refusal, root, serve } from './support.js';

const ferry = join(root, 'examples/ferry.level.json');
const slab = 'v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n';
const levelOf = (...models) =>
  JSON.stringify({ format: 1, objects: models.map((file) => ({ shape: { type: 'model', file } })) });

/** A glTF whose buffer is a file of its own. */
function splitModel(uri) {
  const model = JSON.parse(readFileSync(join(root, 'bindings/js/example/public/terrace.gltf'), 'utf8'));
  const buffer = Buffer.from(model.buffers[0].uri.split(',')[1], 'base64');
  model.buffers[0].uri = uri;
  return [JSON.stringify(model), buffer];
}

test('a ray finds the object that a sensor of a game belongs to', async () => {
  const game = await Game.load(ferry);
  const hit = game.sensors.castRay(at(0, 1, 0), at(3, 0, 0));
  assertNear(hit.distance, 1.65);
  assert.equal(hit.sensor.userData, game.find('carrot'));
  assert.throws(() => hit.sensor.remove(), /only the game changes it/);
  game.dispose();
  assert.ok(game.sensors.isDisposed);
});

test('a game takes a pickup, and a clone that is restored plays alike', async () => {
  const game = await Game.load(ferry);
  const snapshot = new Snapshot();
  game.save(snapshot);
  const play = (played) =>
    Array.from({ length: 64 }, () =>
      played.tick({ move: at(1, 0, 0) }).map(({ type, object }) => [type, object?.name]),
    );
  const events = play(game);
  assert.deepEqual(
    events.flat().find(([type]) => type === 'pickup'),
    ['pickup', 'carrot'],
  );
  assert.deepEqual([game.find('carrot').held, game.find('carrot').role, game.character], [true, 'pickup', 'runner']);
  assert.equal(game.objects[game.player.ground.collider.options.tag].name, 'meadow');
  assertNear(game.pose().position, game.player.position);
  assertNear(game.pose(-0.01).position, { ...game.pose(0).position });
  assertNear(game.find('rock').pose().position, at(9, 0.6, 1.3));

  const clone = game.clone();
  clone.restore(snapshot);
  assert.deepEqual([clone.ticks, clone.player.position.x, game.ticks], [0, 0, 64]);
  assert.deepEqual(play(clone), events);
  assert.deepEqual(clone.hash(), game.hash());

  for (const part of [game.world, game.player]) part.dispose();
  assert.ok(game.world.closestPoint(game.player.position));
  const { collider } = game.player.ground;
  assert.throws(() => collider.remove(), { code: 'read_only' });
  game.dispose();
  collider.remove();
  assert.throws(() => game.world.castRay(at(0, 1, 0), at(0, -2, 0)), { code: 'stale' });
});

test('a level is fetched with its models and their buffers, each once', async (t) => {
  const [model, buffer] = splitModel('corners%201.data');
  const files = {
    '/levels/a.level.json': levelOf('../art/caf\u00e9 #1.obj', 'keep/keep.gltf'),
    '/art/caf\u00e9 #1.obj': slab,
    '/levels/keep/keep.gltf': model,
    '/levels/keep/corners 1.data': buffer,
  };
  const asked = [];
  const server = await serve(t, (request, response) => {
    asked.push(decodeURIComponent(request.url.replace(/\?.*/, '')));
    if (asked.at(-1) === '/a.level.json') return response.writeHead(302, { location: '/levels/a.level.json' }).end();
    response.writeHead(asked.at(-1) in files ? 200 : 404).end(files[asked.at(-1)]);
  });
  const world = await World.load(`${server}/a.level.json?version=2`);
  assertNear(world.castRay(at(0, 4, -7), at(0, -9, 0)).point.y, 2);
  assert.deepEqual(asked.sort(), ['/a.level.json', ...Object.keys(files)].sort());
});

test('files may come from memory, and the spawn from the caller', async () => {
  const files = { 'a.level.json': levelOf('slab.obj'), 'slab.obj': new TextEncoder().encode(slab).buffer };
  const game = await Game.load('a.level.json', { files, spawn: at(2, 0, 3) });
  assertNear(game.player.position, at(2, 0, 3), 0.01);
  assert.equal((await Mesh.load('slab.obj', { files })).triangles().length, 18);
});

test('an error names the file, the place and the cause', async (t) => {
  const load = (text, others) => Game.load('a.level.json', { files: { 'a.level.json': text, ...others } });
  await assert.rejects(Game.load('nowhere.level.json'), refusal('file', 'nowhere.level.json: no such file'));
  await assert.rejects(load(''), refusal('file', /^a\.level\.json: line 1, column 1: the file is empty/));
  await assert.rejects(load('{"format": 1,\n "tick_rate": }'), refusal('file', /^a\.level\.json: line 2, column 15/));
  await assert.rejects(load('{"format": 1, "tick_rate": 0.25}'), refusal('file', /line 1: tick_rate: .*but is 0.25$/));
  await assert.rejects(load(levelOf('gone.obj')), refusal('file', /gone\.obj: no such file/));
  await assert.rejects(load(levelOf('b.obj'), { 'b.obj': 'v 1 2\n' }), refusal('file', /b\.obj: line 1/));
  await assert.rejects(load(levelOf('b.gltf'), { 'b.gltf': splitModel('gone.bin')[0] }), refusal('file', /gone\.bin/));
  const server = await serve(t, (_, response) => response.writeHead(500).end());
  await assert.rejects(Mesh.load(`${server}/9%.glb`), refusal('file', /^9%\.glb: cannot be read: .* answered 500/));
});

test('an error has a reason for a program to act on', async () => {
  const cases = [
    [levelOf('gone.obj'), 'not_found'],
    ['{', 'bad_format'],
    ['{"format": 99}', 'unsupported'],
    ['['.repeat(300), 'over_limit'],
    ['{"format": 1, "tick_rate": 0.25}', 'invalid_value'],
  ];
  for (const [text, reason] of cases) {
    await assert.rejects(Game.load('a.json', { files: { 'a.json': text } }), { code: 'file', reason });
  }
});

test('numbers in messages are written as the native library writes them', async () => {
  for (const written of ['-1e-07', '-0.001', '-1e+05', '-123456', '1e+30', '-1.5e-300']) {
    const files = { 'a.json': `{"format": 1, "tick_rate": ${written}}` };
    await assert.rejects(Game.load('a.json', { files }), ({ message }) => message.endsWith(`but is ${written}`));
  }
});

test('a height map is fetched, and a buffer is tried under each spelling of its name', async (t) => {
  const [model, buffer] = splitModel('a%20b.bin');
  const level = JSON.parse(levelOf('keep.gltf'));
  const image = { file: 'hill.raw', high: 7 };
  level.objects.push({ shape: { type: 'terrain', columns: 2, rows: 2, spacing: 1, image }, position: [99, 0, 0] });
  const files = {
    '/a.json': JSON.stringify(level),
    '/keep.gltf': model,
    '/a%20b.bin': buffer,
    '/hill.raw': Buffer.alloc(8, 255),
  };
  const asked = [];
  const server = await serve(t, (request, response) => {
    asked.push(decodeURIComponent(request.url));
    response.writeHead(asked.at(-1) in files ? 200 : 404).end(files[asked.at(-1)]);
  });
  const world = await World.load(`${server}/a.json`);
  assertNear(world.castRay(at(99.5, 9, 0.4), at(0, -9, 0)).point.y, 7, 1e-3);
  assert.deepEqual(asked.sort(), ['/a b.bin', ...Object.keys(files)].sort());
});

test('a failed fetch matters only if the file is needed, and loads do not mix their files', async (t) => {
  const [model, buffer] = splitModel('corners.bin');
  const animated = JSON.parse(model);
  animated.buffers.push({ uri: 'animations.bin', byteLength: 4 });
  const files = { 'a.gltf': JSON.stringify(animated) };
  const server = await serve(t, (_, response) => response.writeHead(500).end());
  const [whole, lacking] = await Promise.allSettled([
    Mesh.load(`${server}/a.gltf`, { files: { ...files, 'corners.bin': buffer } }),
    Mesh.load(`${server}/a.gltf`, { files }),
  ]);
  assert.ok(whole.value.triangles().length > 0);
  assert.equal(lacking.reason.reason, 'cannot_read');
  assert.match(lacking.reason.message, /^corners\.bin: cannot be read: .* answered 500/);
});
