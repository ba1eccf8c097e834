// Times a character's step in Surefoot, Rapier and Jolt. The libraries take turns, a second of play each, so that a
// change in the machine's speed falls on all alike.

import { cpus } from 'node:os';
import { parseArgs } from 'node:util';

import { joltRunner } from './jolt.js';
import { rapierRunner } from './rapier.js';
import type { Runner } from './runner.js';
import { type Scene, building, hills, randomFrom } from './scenes.js';
import { surefootRunner } from './surefoot.js';

const ticksPerRound = 60;
/** Long enough for the engine to have optimised every library's code. */
const warmingRounds = 2;

/** Time on the processor, which other programs add little to. */
function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

class Entrant {
  readonly positions: { x: number; y: number; z: number }[];
  readonly microseconds: number[] = [];
  distance = 0;

  constructor(
    readonly name: string,
    readonly runner: Runner,
    scene: Scene,
  ) {
    this.positions = scene.starts.map((start) => ({ ...start }));
  }

  play(directions: { x: number; y: number; z: number }[]): void {
    const before = this.positions.map((position) => ({ ...position }));
    const start = cpuMilliseconds();
    for (let tick = 0; tick < ticksPerRound; tick++) {
      for (let at = 0; at < directions.length; at++) this.runner.step(at, directions[at], this.positions[at]);
    }
    this.microseconds.push((1000 * (cpuMilliseconds() - start)) / (ticksPerRound * directions.length));
    this.positions.forEach(({ x, z }, at) => (this.distance += Math.hypot(x - before[at].x, z - before[at].z)));
  }

  get median(): number {
    const sorted = this.microseconds.slice(warmingRounds).sort((a, b) => a - b);
    return sorted[sorted.length >> 1];
  }
}

async function compare(scene: Scene, rounds: number): Promise<void> {
  const entrants = [
    new Entrant('Surefoot', await surefootRunner(scene), scene),
    new Entrant('Rapier', await rapierRunner(scene), scene),
    new Entrant('Jolt', await joltRunner(scene), scene),
  ];
  const random = randomFrom(3);
  for (let round = 0; round < warmingRounds + rounds; round++) {
    const angles = scene.starts.map(() => 2 * Math.PI * random());
    const directions = angles.map((angle) => ({ x: Math.cos(angle), y: 0, z: Math.sin(angle) }));
    for (const entrant of entrants) entrant.play(directions);
  }
  const [ours] = entrants;
  for (const { name, median, distance, positions, runner } of entrants) {
    const speed = distance / scene.starts.length / (warmingRounds + rounds);
    const cells = [scene.name, name, median.toFixed(2), (median / ours.median).toFixed(1), speed.toFixed(2)];
    console.log(`| ${cells.join(' | ')} |`);
    // A library that is stuck, or has fallen out of the level, has not done the same work.
    if (Math.abs(distance / ours.distance - 1) > 0.15 || positions.some(({ y }) => !(y > -10))) {
      console.error(`${name} did not walk ${scene.name} as Surefoot did`);
      process.exitCode = 1;
    }
    runner.dispose();
  }
}

const { values } = parseArgs({
  options: { characters: { type: 'string', default: '200' }, rounds: { type: 'string', default: '9' } },
});
const [characters, rounds] = [Number(values.characters), Number(values.rounds)];
if (![characters, rounds].every((count) => Number.isInteger(count) && count > 0)) {
  console.error('--characters and --rounds must be whole numbers above 0');
  process.exit(2);
}
console.log(`${cpus()[0].model}, Node ${process.versions.node}, ${characters} characters\n`);
console.log('| scene | library | µs a step | times as long | m gone a second |\n| --- | --- | --- | --- | --- |');
for (const make of [hills, building]) await compare(make(characters), rounds);
