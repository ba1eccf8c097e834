import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { World } from 'surefoot';

const { Event, EventTarget } = globalThis;

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const dt = 1 / 64;
export const at = (x, y, z) => ({ x, y, z });

export function assertNear(actual, expected, within = 1e-9) {
  if (typeof expected === 'number') assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected}`);
  else for (const axis of 'xyz') assertNear(actual[axis], expected[axis], within);
}

export function refusal(code, message) {
  return { name: 'SurefootError', code, message };
}

export function floorWorld() {
  const world = new World();
  const floor = world.add({ type: 'box', size: at(40, 1, 40) }, { position: at(0, -0.5, 0) });
  return { world, floor };
}

/** Gives copies of the events. */
export function stepFor(character, input, ticks) {
  return Array.from({ length: ticks }, () => character.step(input, dt).map((event) => ({ ...event }))).flat();
}

export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-'));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Gives the address of a server that lasts as long as the test. */
export async function serve(test, answer) {
  const server = createServer(answer);
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Stands for a canvas in its page. `press` sends the page a key's event. */
export function fakePage() {
  const page = new EventTarget();
  const ownerDocument = { defaultView: page };
  const press = (type, code) => page.dispatchEvent(Object.assign(new Event(type), { code }));
  return { page, press, canvas: Object.assign(new EventTarget(), { ownerDocument }) };
}
