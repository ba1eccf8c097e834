// Runs the manual's recipe for React Three Fiber, as it is written there.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { advance, createRoot, extend } from '@react-three/fiber';
import { Activity, StrictMode, act, createElement } from 'react';
import { init } from 'surefoot';
import * as THREE from 'three';

import { assertNear, at, fakePage, root, temporaryFolder } from './support.js';

const ours = join(root, 'bindings/js');
globalThis.IS_REACT_ACT_ENVIRONMENT = true;
extend(THREE);

/** Counts the handles that the module makes and destroys, and lists its calls that fail. */
function watchModule(t) {
  const { WebAssembly } = globalThis;
  const { instantiate } = WebAssembly;
  const seen = { worlds: 0, live: 0, failures: [] };
  const watched =
    (name, call) =>
    (...given) => {
      const status = call(...given);
      // All characters share one scratch, which is never destroyed.
      if (/_create/.test(name) && !/scratch/.test(name)) seen.live++;
      if (/_destroy/.test(name)) seen.live--;
      if (name === 'surefoot_world_create') seen.worlds++;
      if (status !== 0) seen.failures.push(name);
      return status;
    };
  t.mock.method(WebAssembly, 'instantiate', async (...given) => {
    const made = await instantiate(...given);
    // The decoder that unpacks the module is WebAssembly too.
    if (!made.instance?.exports.surefoot_version) return made;
    const entries = Object.entries(made.instance.exports);
    const all = entries.map(([name, value]) => [name, name.startsWith('surefoot_') ? watched(name, value) : value]);
    return { instance: { exports: Object.fromEntries(all) } };
  });
  return seen;
}

function importRecipe(t) {
  const folder = temporaryFolder(t);
  const [, code] = readFileSync(join(root, 'docs/three.md'), 'utf8').match(/^```tsx\n([^]*?)^```/m);
  writeFileSync(join(folder, 'recipe.tsx'), code);
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ours, join(folder, 'node_modules/surefoot'));
  for (const name of ['@react-three', '@types', 'react', 'three']) {
    symlinkSync(join(ours, 'node_modules', name), join(folder, 'node_modules', name));
  }
  const options = '--strict --skipLibCheck --types react --jsx react-jsx --target es2022 --module preserve'.split(' ');
  execFileSync(join(ours, 'node_modules/.bin/tsc'), [...options, 'recipe.tsx'], { cwd: folder, encoding: 'utf8' });
  return import(pathToFileURL(join(folder, 'recipe.js')));
}

test('the recipe for React Three Fiber plays under StrictMode, and neither leaks nor uses what is gone', async (t) => {
  const seen = watchModule(t);
  const { Game } = await importRecipe(t);
  const { page, canvas, press } = fakePage();
  const gl = { domElement: canvas, render: () => undefined, setSize: () => undefined, setPixelRatio: () => undefined };
  const fiber = await createRoot(canvas).configure({
    gl,
    frameloop: 'never',
    size: { width: 640, height: 360, top: 0, left: 0 },
  });
  let [store, time] = [null, 0];
  const show = (mode) =>
    act(async () => {
      store = fiber.render(
        createElement(StrictMode, null, mode && createElement(Activity, { mode }, createElement(Game))),
      );
    });
  const play = (frames) => Array.from({ length: frames }, () => advance((time += 1 / 60), true, store.getState()));
  const inUse = () => ({ handles: seen.live, listeners: getEventListeners(page, 'keydown').length });

  // The first mount waits for the module.
  await show('visible');
  await act(init);
  for (const away of [null, 'hidden', null]) {
    // A world, sensors, a character, a watcher and a camera.
    assert.deepEqual(inUse(), { handles: 5, listeners: 1 });
    play(60);
    press('keydown', 'KeyW');
    play(60);
    assertNear(store.getState().scene.getObjectByName('player').position, at(0, 0, 4.6), 0.1);

    await show(away);
    play(1);
    assert.deepEqual(inUse(), { handles: 0, listeners: 0 });
    const worldsBefore = seen.worlds;
    await show('visible');
    assert.equal(seen.worlds - worldsBefore, 2, 'StrictMode mounts twice');
  }
  await show(null);
  assert.deepEqual([inUse(), seen.failures], [{ handles: 0, listeners: 0 }, []]);
});
