import { SurefootError } from './errors.js';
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
  /** It needs a `sprintSpeed`. */
  sprint?: boolean;
  /** A dash starts when this goes from false to true, if the settings have one. */
  dash?: boolean;
  /** Only for your own modes: up to 8 more buttons. */
  buttons?: readonly boolean[];
  /** Only for your own modes: a direction in world axes, such as the way that the camera looks. */
  aim?: Vec3;
}

export const ownButtonCount = 8;

const spare = new abi.Input();
const inputFields = ['move', 'jump', 'crouch', 'walk', 'use', 'facing', 'sprint', 'dash', 'buttons', 'aim'];

function bitsOf(buttons: readonly boolean[]): number {
  if (!Array.isArray(buttons) || buttons.length > ownButtonCount)
    throw new SurefootError('value', `buttons: must be an array of at most ${ownButtonCount}`);
  let bits = 0;
  for (let index = 0; index < buttons.length; index++) if (buttons[index]) bits |= 1 << index;
  return bits;
}

function setAim(aim: Vec3): void {
  const { x, y, z } = aim;
  if (x === undefined || y === undefined || z === undefined) throw notAVector(aim, 'aim');
  spare.aim.x = x;
  spare.aim.y = y;
  spare.aim.z = z;
}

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
  spare.sprint = input.sprint ?? false;
  spare.dash = input.dash ?? false;
  spare.buttons = input.buttons ? bitsOf(input.buttons) : 0;
  if (input.aim) setAim(input.aim);
  else spare.aim.x = spare.aim.y = spare.aim.z = 0;
  spare.hasFacing = input.facing !== undefined && input.facing !== null;
  if (spare.hasFacing) spare.facing = input.facing as number;
  return abi.writeInput(at, spare);
}
