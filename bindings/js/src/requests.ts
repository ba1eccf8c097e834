// What a game or a mode may ask of a body, and how that gets to and from the C API's structs.

import { type Collider, requireOwn } from './collider.js';
import { numberOf } from './errors.js';
import * as abi from './generated/abi.js';
import type { Solids } from './solids.js';
import { type Vec3, requireOnly, setVec3, zero } from './values.js';

const frames = ['ground', 'world'] as const;
const snaps = ['automatic', 'always', 'never'] as const;

/** One tick's move, for a game or a mode that owns the velocity. */
export interface DriveRequest {
  /** In world axes, per second. Without it, zero. */
  velocity?: Vec3;
  /**
   * With `ground`, the default, moving ground and belts carry the body as well, and in the air the velocity of the last
   * ground is added. With `world` nothing is added, though moving solids still push.
   */
  relativeTo?: (typeof frames)[number];
  /** An acceleration that acts while the body is in the air. Without it, 0. */
  gravity?: number;
  /**
   * With `automatic`, the default, the body follows the ground down slopes and steps, and leaves it by rising more than
   * a small bob does. With `always` no rise leaves it. With `never` any rise does, and it is not followed down.
   */
  snap?: (typeof snaps)[number];
  /**
   * From `crouchHeight` to the whole height. The body grows only where there is room. Without it, it stays as it is.
   */
  height?: number;
  /** The way to face, in world axes. Without it, the body faces the way that it moves. */
  forward?: Vec3;
  /** It carries the body in place of its ground, as a ladder does. `velocity` is then relative to it. */
  anchor?: Collider | null;
}

/**
 * A move that lies on top of the active mode for a time, with no gravity and no steering, such as a dash or a shove. It
 * ends at the velocity that the stick or the mode then asks for.
 */
export interface TimedMove {
  /** In world axes, relative to the ground. */
  readonly velocity: Vec3;
  /** In seconds. */
  readonly time: number;
}

const driveFields = ['velocity', 'relativeTo', 'gravity', 'snap', 'height', 'forward', 'anchor'];
const timedMoveFields = ['velocity', 'time'];
const noAnchor = new abi.ObjectId();

export function setDrive(into: abi.DriveRequest, request: DriveRequest, world: Solids): abi.DriveRequest {
  requireOnly(request, driveFields, 'drive');
  requireOwn(request.anchor, world, 'anchor');
  setVec3(into.velocity, request.velocity ?? zero, 'velocity');
  into.relativeTo = numberOf(request.relativeTo ?? 'ground', frames, 'relativeTo');
  into.gravity = request.gravity ?? 0;
  into.snap = numberOf(request.snap ?? 'automatic', snaps, 'snap');
  into.hasHeight = request.height !== undefined;
  into.height = request.height ?? 0;
  setVec3(into.forward, request.forward ?? zero, 'forward');
  const anchor = request.anchor?.id ?? noAnchor;
  into.anchor.index = anchor.index;
  into.anchor.generation = anchor.generation;
  return into;
}

export function driveFrom(request: abi.DriveRequest, world: Solids): DriveRequest {
  return {
    velocity: { ...request.velocity },
    relativeTo: frames[request.relativeTo],
    gravity: request.gravity,
    snap: snaps[request.snap],
    height: request.hasHeight ? request.height : undefined,
    forward: { ...request.forward },
    anchor: world.colliderOf(request.anchor),
  };
}

export function setTimedMove(into: abi.TimedMove, move: TimedMove): abi.TimedMove {
  requireOnly(move, timedMoveFields, 'timedMove');
  setVec3(into.velocity, move.velocity, 'velocity');
  into.time = move.time;
  return into;
}
