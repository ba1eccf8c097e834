import type { Vec3 } from 'surefoot';

/** The body that every library moves. The peers' locomotion is the least that a game needs: run, and fall. */
export const body = { height: 1.8, radius: 0.3, stepHeight: 0.35, maxSlope: 45, runSpeed: 5, gravity: 20 };
export const dt = 1 / 60;

/** One library's characters in one scene. They do not meet one another. */
export interface Runner {
  /** Runs along a level direction of length 1 for a tick, and reads the new position into `position`. */
  step(character: number, direction: Vec3, position: { x: number; y: number; z: number }): void;
  dispose(): void;
}
