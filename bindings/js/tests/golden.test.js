import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { Game } from 'surefoot';

import { root } from './support.js';

const folder = join(root, 'tests/replay/golden');
const recordings = readdirSync(folder).filter((name) => name.endsWith('.recording'));
assert.ok(recordings.length > 0);

function rowsOf(table) {
  const [names, ...lines] = table
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return lines.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
}

function inputOf(row) {
  const vector = (name) => Object.fromEntries([...'xyz'].map((axis) => [axis, Number(row[`${name}_${axis}`] ?? 0)]));
  const isDown = (name) => row[name] === '1';
  return {
    ...Object.fromEntries(['jump', 'crouch', 'walk', 'sprint', 'dash', 'use'].map((name) => [name, isDown(name)])),
    move: vector('move'),
    aim: vector('aim'),
    buttons: Array.from({ length: 8 }, (_, index) => isDown(`button${index}`)),
    facing: row.facing ? Number(row.facing) : undefined,
  };
}

for (const name of recordings) {
  test(`${name} gives the hashes that it does natively`, async () => {
    const [head, inputs, hashes] = readFileSync(join(folder, name), 'utf8').split(/^\[\w+\]$/m);
    const changes = new Map(rowsOf(inputs).map((row) => [Number(row.tick), inputOf(row)]));
    const game = await Game.load(join(folder, head.match(/^level (.*)$/m)[1]));
    let input = {};
    for (const { tick, ...recorded } of rowsOf(hashes)) {
      if (tick !== '0') game.tick((input = changes.get(Number(tick)) ?? input));
      const hexadecimal = Object.entries(game.hash()).map(([part, hash]) => [part, hash.toString(16).padStart(8, '0')]);
      assert.deepEqual(Object.fromEntries(hexadecimal), recorded, `at tick ${tick}`);
    }
    assert.equal(game.ticks, Number(head.match(/^ticks (.*)$/m)[1]));
    game.dispose();
  });
}
