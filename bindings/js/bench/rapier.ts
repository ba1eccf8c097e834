import Rapier from '@dimforge/rapier3d-compat';

import { type Runner, body, dt } from './runner.js';
import type { Scene } from './scenes.js';

export async function rapierRunner(scene: Scene): Promise<Runner> {
  await Rapier.init();
  const { ColliderDesc } = Rapier;
  const world = new Rapier.World({ x: 0, y: 0, z: 0 });
  world.createCollider(ColliderDesc.trimesh(scene.coordinates, scene.indices));
  for (const { center, size } of scene.boxes) {
    world.createCollider(
      ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2).setTranslation(center.x, center.y, center.z),
    );
  }
  // This builds the tree that queries use. Nothing else moves, so the world is not stepped again, and the characters,
  // which are added after it, are not in that tree.
  world.step();

  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(body.stepHeight, 0.1, false);
  controller.enableSnapToGround(body.stepHeight);
  controller.setMaxSlopeClimbAngle((body.maxSlope * Math.PI) / 180);
  controller.setMinSlopeSlideAngle((body.maxSlope * Math.PI) / 180);
  const characters = scene.starts.map(({ x, y, z }) => ({
    collider: world.createCollider(
      ColliderDesc.capsule(body.height / 2 - body.radius, body.radius).setTranslation(x, y + body.height / 2, z),
    ),
    center: { x, y: y + body.height / 2, z },
    fall: 0,
  }));
  const wish = { x: 0, y: 0, z: 0 };
  return {
    step(index, direction, position) {
      const character = characters[index];
      const { collider, center } = character;
      character.fall += body.gravity * dt;
      wish.x = direction.x * body.runSpeed * dt;
      wish.y = -character.fall * dt;
      wish.z = direction.z * body.runSpeed * dt;
      controller.computeColliderMovement(collider, wish);
      if (controller.computedGrounded()) character.fall = 0;
      const moved = controller.computedMovement();
      position.x = center.x += moved.x;
      position.y = (center.y += moved.y) - body.height / 2;
      position.z = center.z += moved.z;
      collider.setTranslation(center);
    },
    dispose: () => world.free(),
  };
}
