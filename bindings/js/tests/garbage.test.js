import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { GCProfiler, getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

import { Character, Game, Sensors, Watcher, init } from 'surefoot';

import { at, floorWorld, root } from './support.js';

// Code that is not yet optimised boxes its numbers, and a busy machine must not decide when that ends.
setFlagsFromString('--no-concurrent-recompilation');
await init();

const youngBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;

/** A collection counts as endless. */
function bytesPerCall(call) {
  const calls = 5000;
  const profiler = new GCProfiler();
  profiler.start();
  const before = youngBytes();
  for (let made = 0; made < calls; made++) call(made);
  const grown = youngBytes() - before;
  return profiler.stop().statistics.length > 0 ? Infinity : grown / calls;
}

/** Events are rare, so their code is optimised late. Under a byte is what measuring itself takes. */
function settlesToNoGarbage(call) {
  for (let run = 0; run < 60; run++) if (bytesPerCall(call) < 1) return true;
  return false;
}

const input = { move: at(0.5, 0.5, 0.5), jump: false };

function steer(tick) {
  input.move.x = Math.cos(tick / 9);
  input.move.z = Math.sin(tick / 9);
  input.jump = tick % 50 < 5;
}

test('the measure sees one small object for each call', () => {
  const kept = [];
  assert.ok(!settlesToNoGarbage((made) => (kept[0] = { made })));
});

test('a step and a sweep make no garbage, even with events', () => {
  const hero = new Character(floorWorld().world);
  const sensors = new Sensors();
  sensors.add({ type: 'box', size: at(99, 1, 99) }, { position: at(0, 2.5, 0) });
  const watcher = new Watcher(sensors);
  let [events, sensed] = [0, 0];
  const settles = settlesToNoGarbage((tick) => {
    steer(tick);
    events += hero.step(input, 1 / 60).length;
    watcher.sweep(hero);
    while (watcher.next()) sensed++;
  });
  assert.ok(settles);
  assert.ok(events > 100 && sensed > 100);
});

test('nor does a step with abilities, buttons and an aim', () => {
  const hero = new Character(floorWorld().world, { airJumps: 1, sprintSpeed: 8, dash: { distance: 1 } });
  const whole = { ...input, sprint: true, dash: false, buttons: [true, false], aim: at(0.5, 0.5, 0.5) };
  let dashes = 0;
  const settles = settlesToNoGarbage((tick) => {
    steer(tick);
    whole.jump = input.jump;
    whole.dash = tick % 100 === 0;
    if (hero.step(whole, 1 / 60)[0]?.type === 'dashed') dashes++;
  });
  assert.ok(settles);
  assert.ok(dashes > 10);
});

test("a game's tick makes no garbage", async () => {
  const game = await Game.load(join(root, 'examples/ferry.level.json'));
  let events = 0;
  const settles = settlesToNoGarbage((tick) => {
    steer(tick);
    events += game.tick(input).length;
  });
  assert.ok(settles);
  assert.ok(events > 100);
});
