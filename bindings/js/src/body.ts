import type { Collider } from './collider.js';
import * as abi from './generated/abi.js';
import { doubles } from './memory.js';
import { type Mode, stateOfMode } from './modes.js';
import { c, check, inCamelCase, listFrom, slot, tagged, textFrom } from './module.js';
import type { TimedMove } from './requests.js';
import { Resource } from './resource.js';
import { type CharacterSettings, characterSettingsFrom } from './settings.js';
import type { Solids } from './solids.js';
import type { Vec3 } from './values.js';

/** What holds a body up. */
export interface Ground extends Readonly<Omit<abi.Ground, 'object'>> {
  readonly collider: Collider;
}

/** A surface too steep to stand on, which a body has run into and still touches. */
export interface Wall extends Readonly<Omit<abi.Wall, 'object'>> {
  readonly collider: Collider;
}

/** A surface that a body ran into or stands on. */
export interface Contact extends Readonly<Omit<abi.Contact, 'object'>> {
  readonly collider: Collider;
}

/** A piece of the path of a body's position, between two fractions of the tick. */
export interface Leg extends Readonly<abi.Leg> {
  /** From the middle of the straight line to the middle of the path, which is a parabola. */
  readonly bulge: Vec3;
}

const stopReasons = ['wall', 'high_step', 'steep_slope', 'low_ceiling', 'probe'] as const;

/** What is in a body's way. */
export interface Stop extends Readonly<Omit<abi.Stop, 'object' | 'reason'>> {
  readonly collider: Collider;
  /** More may be added. */
  readonly reason: (typeof stopReasons)[number];
  /** Such as "a step of 0.297, and stepHeight is 0.272". */
  readonly description: string;
}

class Footing extends abi.Ground {
  collider: Collider | null = null;
}

class TouchedWall extends abi.Wall {
  collider: Collider | null = null;
}

/** A `Character`, or a game's player. Its vectors are changed in place by each tick: copy those that you keep. */
export class Body extends Resource {
  /** @internal */
  readonly state = new abi.CharacterState();
  /** @internal */
  solids: Solids;
  readonly #footing = new Footing();
  readonly #wall = new TouchedWall();

  /** @internal */
  constructor(handle: number, world: Solids) {
    super(handle, c.surefoot_character_destroy);
    this.solids = world;
    this.state.ground = this.#footing;
    this.state.wall = this.#wall;
    this.refresh();
  }

  /** @internal */
  refresh(): void {
    check(c.surefoot_character_get_state(this.handle, tagged(slot.out, abi.sizeOfCharacterState)));
    abi.readCharacterState(slot.out, this.state);
  }

  get world(): Solids {
    return this.solids;
  }

  /** The lowest point of the body. */
  get position(): Vec3 {
    return this.state.position;
  }

  get velocity(): Vec3 {
    return this.state.velocity;
  }

  get up(): Vec3 {
    return this.state.up;
  }

  get forward(): Vec3 {
    return this.state.forward;
  }

  /** Degrees about the up direction. With +Y up, 0 is +Z and 90 is +X. */
  get facing(): number {
    return this.state.facing;
  }

  /** Less than the setting while it crouches. */
  get height(): number {
    return this.state.height;
  }

  get grounded(): boolean {
    return this.state.grounded;
  }

  /** It overlaps a solid, and there is no short way out. */
  get stuck(): boolean {
    return this.state.stuck;
  }

  /** A moving solid has squeezed into it. */
  get crushed(): boolean {
    return this.state.crushed;
  }

  /** The last tick ran out of collide-and-slide iterations, and stopped early at a safe place. */
  get cutShort(): boolean {
    return this.state.cutShort;
  }

  /** Null in the air. */
  get ground(): Ground | null {
    this.#footing.collider = this.solids.colliderOf(this.#footing.object);
    return this.#footing.collider && (this.#footing as Ground);
  }

  /** It is on the ground, or in a mode that holds it up, as a ladder or water does. */
  get supported(): boolean {
    return this.state.supported;
  }

  /** The part of `velocity` that comes from a moving platform or a belt. In the air it is that of the last ground. */
  get groundVelocity(): Vec3 {
    return this.state.groundVelocity;
  }

  get wall(): Wall | null {
    this.#wall.collider = this.solids.colliderOf(this.#wall.object);
    return this.#wall.collider && (this.#wall as Wall);
  }

  /** The moving solid that pushed it in the last tick. */
  get pushedBy(): Collider | null {
    return this.solids.colliderOf(this.state.pushedBy);
  }

  /** How much of the last tick's rise was a step up, or down if it is negative. Slopes, jumps and lifts add nothing. */
  get stepRise(): number {
    return this.state.stepRise;
  }

  /** The sum of `stepRise` since it was placed. A first-person camera smooths it. */
  get stepped(): number {
    return this.state.stepped;
  }

  /** The direction along which `killY` is measured. It starts as `up`, which it does not follow. */
  get killAxis(): Vec3 {
    return this.state.killAxis;
  }

  /** @internal Makes a call that queries the world with the body's filter, and writes to `slot.out`. */
  measure(call: (character: number, world: number, result: number) => number): void {
    check(call(this.handle, this.solids.handle, slot.out));
  }

  /** How the ground rises from its back to its front, in degrees, for drawing a long body. It is 0 in the air. */
  groundPitch(): number {
    this.measure(c.surefoot_character_get_ground_pitch);
    return doubles[slot.out >> 3];
  }

  /** What blocked the last tick's move. A body that slides along a wall is blocked by it too. */
  whyStopped(): Stop | null {
    this.measure(c.surefoot_character_why_stopped);
    const stop = abi.readStop(slot.out, new abi.Stop());
    const { object, reason, ...measures } = stop;
    const collider = this.solids.colliderOf(object);
    if (!collider) return null;
    const description = inCamelCase(
      textFrom((...text) => c.surefoot_stop_describe(abi.writeStop(slot.a, stop), ...text)),
    );
    return { collider, reason: stopReasons[reason], ...measures, description };
  }

  /** What is left of it. */
  get timedMove(): TimedMove | null {
    return this.state.timedMove.time > 0 ? this.state.timedMove : null;
  }

  /** The name of the active movement mode, such as "ladder" or "swim", or else "ground" or "air". */
  get mode(): string {
    return textFrom((...text) => c.surefoot_character_get_mode_name(this.handle, ...text));
  }

  /** A copy of the state of one of its own modes, as for drawing a fuel gauge. */
  modeState<State extends Record<keyof State, number | boolean>>(mode: Mode<State>): State {
    return stateOfMode(this.handle, mode) as State;
  }

  /** A copy. */
  get settings(): CharacterSettings {
    return characterSettingsFrom((at) => c.surefoot_character_get_settings(this.handle, at), this.solids);
  }

  /** Those of the last tick, in order of time, as new objects. */
  contacts(): Contact[] {
    return listFrom(
      abi.sizeOfContact,
      (...list) => c.surefoot_character_get_contacts(this.handle, ...list),
      (at) => {
        const { object, ...contact } = abi.readContact(at, new abi.Contact());
        return { collider: this.solids.colliderOf(object) as Collider, ...contact };
      },
    );
  }

  /** The path of the last tick, as new objects. */
  legs(): Leg[] {
    const bulges = listFrom(
      abi.sizeOfVec3,
      (...list) => c.surefoot_character_get_leg_bulges(this.handle, ...list),
      (at) => abi.readVec3(at, new abi.Vec3()),
    );
    return listFrom(
      abi.sizeOfLeg,
      (...list) => c.surefoot_character_get_legs(this.handle, ...list),
      (at) => abi.readLeg(at, new abi.Leg()),
    ).map((leg, index) => ({ ...leg, bulge: bulges[index] }));
  }
}
