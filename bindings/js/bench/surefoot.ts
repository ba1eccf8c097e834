import { Character, type Input, Mesh, World, init } from 'surefoot';

import { type Runner, body, dt } from './runner.js';
import type { Scene } from './scenes.js';

export async function surefootRunner(scene: Scene): Promise<Runner> {
  await init();
  const world = new World();
  const mesh = Mesh.build(scene.coordinates, scene.indices);
  world.add(mesh);
  for (const box of scene.boxes) world.add({ type: 'box', ...box });
  world.optimize();
  const characters = scene.starts.map((position) => new Character(world, { ...body, runUpTime: 0, position }));
  const input: Input = {};
  return {
    step(index, direction, position) {
      const character = characters[index];
      input.move = direction;
      character.step(input, dt);
      position.x = character.position.x;
      position.y = character.position.y;
      position.z = character.position.z;
    },
    dispose: () => [...characters, mesh, world].forEach((resource) => resource.dispose()),
  };
}
