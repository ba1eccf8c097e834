import * as abi from './generated/abi.js';
import { type Vec3, notAVector, requireOnly, zero } from './values.js';

/** What the player asks for during one tick. */
export interface Input {
  /** In world axes, as a fraction of the speed. It is made perpendicular to up and clamped to length 1. */
  move?: Vec3;
  /** A jump starts when this goes from false to true, and is cut short when it goes back. */
  jump?: boolean;
  crouch?: boolean;
  walk?: boolean;
  /** Only for a game: uses the nearest thing in reach when it goes from false to true. */
  use?: boolean;
  /** Degrees: with +Y up, 0 is +Z and 90 is +X. Without it, the body faces the way that it moves. */
  facing?: number;
}

const spare = new abi.Input();
const inputFields = ['move', 'jump', 'crouch', 'walk', 'use', 'facing'];

export function inputAt(at: number, input: Input): number {
  requireOnly(input, inputFields, 'input');
  // Not through `setVec3`: code that has met many kinds of object allocates for each number that it reads.
  const move = input.move ?? zero;
  const { x, y, z } = move;
  if (x === undefined || y === undefined || z === undefined) throw notAVector(move, 'move');
  spare.move.x = x;
  spare.move.y = y;
  spare.move.z = z;
  spare.jump = input.jump ?? false;
  spare.crouch = input.crouch ?? false;
  spare.walk = input.walk ?? false;
  spare.use = input.use ?? false;
  spare.hasFacing = input.facing !== undefined && input.facing !== null;
  if (spare.hasFacing) spare.facing = input.facing as number;
  return abi.writeInput(at, spare);
}
