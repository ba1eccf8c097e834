import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

import { Character, Game, Mesh, Snapshot, init } from 'surefoot';

import { assertNear, at, dt, floorWorld, refusal, root, stepFor } from './support.js';

await init();

/** It rises at 2 m/s while the first own button is held and its fuel lasts. */
class Jet {
  name = 'jet_pack';
  holdsBodyUp = true;
  initialState = { fuel: 0.5, used: false };
  /** What else it does when it moves. */
  also = () => undefined;

  isActive(tick, state) {
    return tick.input.buttons[0] && state.fuel > 0;
  }

  move(tick, state) {
    state.fuel -= tick.dt;
    state.used = true;
    tick.request.drive = { velocity: at(0, 2, 0) };
    this.also(tick, state);
  }
}

const thrust = { buttons: [true] };
const ferry = join(root, 'examples/ferry.level.json');

function jetHero() {
  const { world, floor } = floorWorld();
  const jet = new Jet();
  return { world, floor, jet, hero: new Character(world, { modes: [jet] }) };
}

test('a mode moves a character, and its state is in the snapshot', () => {
  const { world, jet, hero } = jetHero();
  const other = new Character(world, { modes: [jet] });
  stepFor(hero, thrust, 16);
  hero.configure({ runSpeed: 3 });
  assert.deepEqual([hero.mode, hero.supported], ['jet_pack', true]);
  assertNear(hero.position.y, 0.5, 0.01);
  assert.deepEqual(other.modeState(jet), { fuel: 0.5, used: false });

  const snapshot = new Snapshot();
  hero.save(snapshot);
  stepFor(hero, thrust, 32);
  const end = { ...hero.position };
  assert.equal(hero.mode, 'air');
  hero.restore(snapshot);
  assert.deepEqual(hero.modeState(jet), { fuel: 0.25, used: true });
  stepFor(hero, thrust, 32);
  assert.deepEqual({ ...hero.position }, end);
});

test("a mode moves a game's player, and a clone's after the game has gone", async () => {
  const jet = new Jet();
  const game = await Game.load(ferry, { modes: [jet] });
  const clone = game.clone();
  const snapshot = new Snapshot();
  const hashes = [game, clone].map((played) => {
    jet.also = (tick) => assert.ok(tick.body === played.player && tick.world === played.world);
    played.save(snapshot);
    for (let tick = 0; tick < 8; tick++) played.tick(thrust);
    assert.equal(played.player.mode, 'jet_pack');
    const hash = played.hash();
    played.restore(snapshot);
    assert.deepEqual(played.player.modeState(jet), jet.initialState);
    played.dispose();
    return hash;
  });
  assert.deepEqual(hashes[0], hashes[1]);
});

test('a mode that throws or asks for NaN changes nothing, and all goes on after', async () => {
  const { jet, hero } = jetHero();
  const game = await Game.load(ferry, { modes: [jet] });
  const broken = new Error('broken');
  const faults = [
    [() => assert.fail(broken), broken],
    [(tick) => (tick.request.drive.velocity.x = NaN), refusal('value', /^mode "jet_pack": request.drive.velocity: /)],
    [(tick) => (tick.request.runSpeed = NaN), refusal('value', /^mode "jet_pack": request.runSpeed: /)],
    [(tick) => (tick.request.event = 'landed'), refusal('value', /^event: /)],
    [(_, state) => (state.fuel = NaN), refusal('value', /^mode "jet_pack": state.fuel: /)],
    [(_, state) => (state.petrol = 1), TypeError],
    [(tick) => (tick.request.gravitation = 1), TypeError],
    [() => hero.step({}, dt), refusal('read_only', /inside a mode/)],
    [() => hero.dispose(), refusal('read_only', /inside a mode/)],
    [() => game.dispose(), refusal('read_only', /inside a mode/)],
    [() => hero.setModes([]), refusal('read_only', /inside a mode/)],
  ];
  const shown = () => [hero.modeState(jet), hero.mode, game.player.modeState(jet), game.hash()];
  const before = shown();
  // An error that unwound through the module would leak some of its stack each time.
  for (let round = 0; round < 50; round++) {
    for (const [fault, error] of faults) {
      jet.also = fault;
      assert.throws(() => hero.step(thrust, dt), error);
      assert.throws(() => game.tick(thrust), error);
    }
  }
  assert.deepEqual(shown(), before);
  jet.also = () => undefined;
  hero.step(thrust, dt);
  game.tick(thrust);
  assertNear(hero.position.y, 2 * dt, 0.005);
  assert.deepEqual([game.ticks, game.player.mode], [1, 'jet_pack']);
});

test('a mode sees buttons, volumes and moving colliders, and may query while the memory grows', () => {
  const { world, floor, jet, hero } = jetHero();
  const puddle = world.addVolume('water', { size: at(2, 0.2, 2) });
  floor.moveTo({ position: at(0, -0.5, 0.25) });
  let kept;
  jet.also = (tick) => {
    kept = tick;
    assert.deepEqual(
      [0, 1, 'crouch', 'jump'].map((button) => tick.pressed(button)),
      [true, false, true, false],
    );
    assert.throws(() => tick.pressed(8), refusal('value', /^button: /));
    assert.deepEqual([tick.activeMode, tick.wasActive, tick.canJumpFromGround], ['jet_pack', false, true]);
    assert.equal(tick.wasReleased, false);
    assertNear(tick.stick, at(1, 0, 0));
    assertNear(tick.up, at(0, 1, 0));
    assertNear(tick.carried(floor, at(1, 0, 0)), at(1, 0, 0.25));
    assert.equal(tick.touched('water')[0].collider, puddle);
    assert.equal(tick.world.castRay(at(0, 1, 0), tick.input.aim).collider, floor);
    assert.throws(() => Mesh.build(new Float64Array(9e5).fill(NaN)), refusal('value', /finite/));
  };
  hero.step({ ...thrust, crouch: true, move: at(3, 1, 0), aim: at(0, -2, 0) }, dt);
  assert.equal(hero.mode, 'jet_pack');
  assert.throws(() => kept.touched('water'), refusal('stale', /^tick: /));
});

test('modes share one request, in order of priority', () => {
  const floaty = { name: 'floaty', update: ({ request }) => (request.gravity /= 4) };
  const spring = {
    name: 'spring',
    update(tick) {
      assert.equal(tick.request.gravity, 5);
      if (!tick.wantsJump) return;
      tick.consumeJump();
      tick.request.launch = at(0, 5, 0);
      tick.request.event = 'dashed';
    },
  };
  const last = { name: 'last', update: (tick) => assert.equal(tick.wantsJump, false) };
  const hero = new Character(floorWorld().world, { gravity: 20, modes: [floaty, spring, last] });
  assert.deepEqual(
    stepFor(hero, { jump: true }, 64).map(({ type }) => type),
    ['dashed'],
  );
  assertNear(hero.position.y, 2.5, 0.01);
});

test('a bad list of modes is refused, and leaves the old one', () => {
  const { jet, hero } = jetHero();
  const withFields = (name, count) => ({ name, initialState: { ...new Array(count).fill(0) } });
  for (const [modes, message] of [
    [[{ name: 'a b' }], /^name: /],
    [[{}], /^name: /],
    [[jet, jet], /^modes: two are called "jet_pack"/],
    [[{ name: 'rope', initialState: { end: at(0, 0, 0) } }], /^mode "rope": state.end: must be a number/],
    [[withFields('large', 17)], /at most 16 fields/],
    [[withFields('one', 9), withFields('two', 8)], /^modes: /],
  ])
    assert.throws(() => hero.setModes(modes), refusal('value', message));
  assert.throws(() => hero.modeState({ name: 'rope' }), refusal('stale', /names no mode/));
  hero.step(thrust, dt);
  assert.equal(hero.mode, 'jet_pack');
});

test('a mode is let go of once nothing has it', async () => {
  const hero = new Character(floorWorld().world);
  const give = (jet) => (hero.setModes([jet]), hero.step(thrust, dt), new WeakRef(jet));
  const reference = give(new Jet());
  hero.dispose();
  await setImmediate();
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  assert.equal(reference.deref(), undefined);
});
