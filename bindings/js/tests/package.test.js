// Uses the tarball as a stranger would, in a project of its own.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { chromium } from 'playwright-core';
import { Character, World, init, version } from 'surefoot';
import { build, createServer } from 'vite';

import { root, serve, temporaryFolder } from './support.js';

const ours = join(root, 'bindings/js');

function newProject(t) {
  assert.ok(process.env.SUREFOOT_TARBALL, 'scripts/javascript test names the tarball');
  const folder = temporaryFolder(t);
  const run = (command, ...words) => execFileSync(command, words, { cwd: folder, encoding: 'utf8' });
  writeFileSync(join(folder, 'package.json'), '{"private": true, "type": "module"}');
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', process.env.SUREFOOT_TARBALL);
  mkdirSync(join(folder, 'node_modules/@types'));
  for (const name of ['three', '@types/three']) {
    symlinkSync(join(ours, 'node_modules', name), join(folder, 'node_modules', name));
  }
  return { folder, run };
}

function serveFolder(t, folder) {
  const types = { '.html': 'text/html', '.js': 'text/javascript' };
  return serve(t, ({ url }, response) => {
    const file = join(folder, url === '/' ? 'index.html' : url);
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': types[extname(file)] ?? 'text/plain' }).end(readFileSync(file));
  });
}

async function openPage(t, address) {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  const faults = [];
  t.after(() => browser.close().then(() => assert.deepEqual(faults, [])));
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => faults.push(error.message));
  await page.goto(address);
  return page;
}

const shown = (page, words) => page.locator('output', { hasText: words }).waitFor();

test('the module is under 260 kB gzipped, and its version is that of the library', async () => {
  const size = gzipSync(readFileSync(join(ours, 'dist/index.js'))).length;
  assert.ok(size < 260_000, `${size} bytes`);
  assert.doesNotMatch(readFileSync(join(ours, 'dist/index.js'), 'utf8'), /(from|import)\W*three/);
  await init();
  assert.equal(version(), JSON.parse(readFileSync(join(ours, 'package.json'), 'utf8')).version);
});

test("the manual's samples pass the type checker, and print what the manual says", (t) => {
  const { folder, run } = newProject(t);
  cpSync(join(root, 'examples'), join(folder, 'examples'), { recursive: true });
  const pages = [
    'docs/start-javascript.md',
    'docs/reference-javascript.md',
    'docs/three.md',
    'bindings/js/README.md',
    'README.md',
  ];
  const samples = pages.flatMap((page) => [
    ...readFileSync(join(root, page), 'utf8').matchAll(/^```ts\n([^]*?)^```\n(?:\n```text\n([^]*?)^```)?/gm),
  ]);
  assert.ok(samples.length >= 4);
  const names = samples.map((_, place) => `sample${place}`);
  samples.forEach(([, code], place) => writeFileSync(join(folder, `${names[place]}.ts`), code));
  const options = ['--strict', '--target', 'es2022', '--module', 'nodenext', '--pretty', 'false'];
  run(join(ours, 'node_modules/.bin/tsc'), ...options, ...names.map((name) => `${name}.ts`));
  samples.forEach(([, , printed], place) => assert.equal(run(process.execPath, `${names[place]}.js`), printed ?? ''));
});

test('a page with no bundler walks a level, and walks a model to the same bits as a server', async (t) => {
  const { folder } = newProject(t);
  cpSync(join(root, 'examples/ferry.level.json'), join(folder, 'ferry.level.json'));
  const script = `import { Game } from './node_modules/surefoot/dist/index.js';
    const game = await Game.load('ferry.level.json');
    while (!game.find('carrot').held && game.ticks < 99) game.tick({ move: { x: 1, y: 0, z: 0 } });
    document.querySelector('output').value = 'carrot held: ' + game.find('carrot').held;`;
  const imports = { three: './node_modules/three/build/three.module.js' };
  const head = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  writeFileSync(join(folder, 'index.html'), `${head}<output></output><script type="module">${script}</script>`);
  const page = await openPage(t, await serveFolder(t, folder));
  await shown(page, 'carrot held: true');

  // Twenty seconds of uneven frames, up the stairs and down again.
  cpSync(join(ours, 'example/public/terrace.gltf'), join(folder, 'terrace.gltf'));
  const start = { position: { x: 0, y: 0, z: 3 }, facing: 0 };
  const ticks = await page.evaluate(async (placement) => {
    const { World } = await import('/node_modules/surefoot/dist/index.js');
    const { Simulation } = await import('/node_modules/surefoot/dist/three/index.js');
    const game = new Simulation({ world: await World.load('terrace.gltf') });
    const hero = game.addActor(new (await import('three')).Group(), placement);
    const played = [];
    game.afterTick(() => played.push([JSON.stringify(hero.input), JSON.stringify(hero.body.position)]));
    for (let frame = 0; frame < 1000; frame++) {
      hero.setInput({
        move: { x: Math.cos(frame / 11) / 2, y: 0, z: -Math.cos(frame / 91) },
        jump: frame % 70 > 60,
      });
      game.update(0.01 + (frame % 7) / 300);
    }
    return played;
  }, start);
  const copy = new Character(await World.load(join(folder, 'terrace.gltf')), start);
  for (const [input, position] of ticks) {
    copy.step(JSON.parse(input), 1 / 60);
    assert.equal(JSON.stringify(copy.position), position);
  }
  assert.ok(ticks.length > 1190 && ticks.some(([, position]) => JSON.parse(position).y > 2));
});

test('the three.js example is played with the keyboard, under Vite with no configuration', async (t) => {
  const { folder } = newProject(t);
  cpSync(join(ours, 'example'), folder, { recursive: true });
  const server = await createServer({ root: folder, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  await server.listen();
  t.after(() => server.close());
  const page = await openPage(t, server.resolvedUrls.local[0]);
  await shown(page, '0 of 4 coins. Standing at 0.0, 0.0, 6.0');

  // Ahead lie a coin, the stairs, a second coin at the height of a standing body's chest, and then the wall.
  await page.keyboard.down('KeyW');
  await shown(page, /2 of 4 coins. Standing at -?0.0, 2.0, -13.2/);
  await page.keyboard.up('KeyW');
  await page.keyboard.down('Space');
  await shown(page, 'In the air');
  await page.keyboard.up('Space');
  await page.keyboard.press('KeyG');
  await page.keyboard.down('KeyD');
  await shown(page, 'Standing at 11.2, 0.0, -13.2');
});

test('the three.js example is built by Vite with no configuration and no warning', async (t) => {
  const { folder } = newProject(t);
  cpSync(join(ours, 'example'), folder, { recursive: true });
  const warnings = [];
  const ignore = () => undefined;
  const warn = (text) => /chunks are larger/.test(text) || warnings.push(text); // That one is about three.js.
  await build({ root: folder, customLogger: { info: ignore, clearScreen: ignore, warn, warnOnce: warn, error: warn } });
  assert.deepEqual(warnings, []);
  await shown(await openPage(t, await serveFolder(t, join(folder, 'dist'))), 'Standing at 0.0, 0.0, 6.0');
});
