import type { Body } from './body.js';
import { type Collider, type VolumeKind, requireOwn, volumeNumberOf } from './collider.js';
import { SurefootError, numberOf } from './errors.js';
import { eventTypes } from './events.js';
import * as abi from './generated/abi.js';
import { type Input, ownButtonCount } from './input.js';
import { readText } from './memory.js';
import { c, check, listFrom, slot } from './module.js';
import { type DriveRequest, type TimedMove, driveFrom, setDrive, setTimedMove } from './requests.js';
import type { Solids } from './solids.js';
import { type Vec3, setVec3, vec3At } from './values.js';

const namedButtons = ['jump', 'crouch', 'walk', 'sprint', 'dash'] as const;
const modeEvents = ['jumped', 'dashed'] as const;

/** A number is an index in an input's `buttons`. */
export type Button = (typeof namedButtons)[number] | number;

/** A ladder or water where it is as the tick begins. */
export interface VolumeBox extends Readonly<Omit<abi.VolumeBox, 'object'>> {
  readonly collider: Collider;
}

/** What the modes ask for in one tick. They all write to the same one, in order of priority. */
export class ModeRequest {
  /** These four start as the settings' own, and change how the body walks and falls in this tick. */
  runSpeed = 0;
  gravity = 0;
  maxFallSpeed = 0;
  airControl = 0;
  /** Multiplies the speeds of running, walking and crouching. From 0. */
  speedScale = 1;
  /** Takes the place of walking and falling. An input's `facing` comes before its `forward`. */
  drive: DriveRequest | null = null;
  /** These three are as a character's `launch`, `jump` and `startMove`, but leave the active mode as it is. */
  launch: Vec3 | null = null;
  jumpHeight: number | null = null;
  timedMove: TimedMove | null = null;
  /** It is reported as the tick begins. */
  event: (typeof modeEvents)[number] | null = null;
}

function readRequest(from: abi.ModeRequest, into: ModeRequest, world: Solids): void {
  into.runSpeed = from.runSpeed;
  into.gravity = from.gravity;
  into.maxFallSpeed = from.maxFallSpeed;
  into.airControl = from.airControl;
  into.speedScale = from.speedScale;
  into.drive = from.hasDrive ? driveFrom(from.drive, world) : null;
  into.launch = from.hasLaunch ? { ...from.launch } : null;
  into.jumpHeight = from.hasJumpHeight ? from.jumpHeight : null;
  into.timedMove = from.hasTimedMove ? { velocity: { ...from.timedMove.velocity }, time: from.timedMove.time } : null;
  into.event = from.hasEvent ? (eventTypes[from.event] as ModeRequest['event']) : null;
}

function writeRequest(from: ModeRequest, into: abi.ModeRequest, world: Solids): void {
  into.runSpeed = from.runSpeed;
  into.gravity = from.gravity;
  into.maxFallSpeed = from.maxFallSpeed;
  into.airControl = from.airControl;
  into.speedScale = from.speedScale;
  into.hasDrive = Boolean(from.drive);
  if (from.drive) setDrive(into.drive, from.drive, world);
  into.hasLaunch = Boolean(from.launch);
  if (from.launch) setVec3(into.launch, from.launch, 'launch');
  into.hasJumpHeight = from.jumpHeight !== null;
  into.jumpHeight = from.jumpHeight ?? 0;
  into.hasTimedMove = Boolean(from.timedMove);
  if (from.timedMove) setTimedMove(into.timedMove, from.timedMove);
  into.hasEvent = Boolean(from.event);
  if (from.event) into.event = eventTypes.indexOf(modeEvents[numberOf(from.event, modeEvents, 'event')]);
}

/** What a mode sees of one tick. It is used again, so copy what you keep. */
export class ModeTick {
  /** Sealed, so that a misspelt field is an error. */
  readonly request: ModeRequest = Object.seal(new ModeRequest());
  readonly #tick = new abi.ModeTick();
  readonly #rawInput = new abi.Input();
  readonly #buttons = new Array<boolean>(ownButtonCount).fill(false);
  readonly #input = {
    move: this.#rawInput.move,
    jump: false,
    crouch: false,
    walk: false,
    sprint: false,
    dash: false,
    facing: undefined as number | undefined,
    buttons: this.#buttons,
    aim: this.#rawInput.aim,
  };
  readonly #bodyState = new abi.CharacterState();
  #body: Body | null = null;
  /** Where the C API's tick is. */
  #at = 0;

  /** @internal */
  begin(at: number, body: Body): abi.ModeTick {
    this.#at = at;
    this.#body = body;
    const tick = abi.readModeTick(at, this.#tick);
    abi.readCharacterState(tick.body, this.#bodyState);
    readRequest(tick.request, this.request, body.world);
    const raw = abi.readInput(tick.input, this.#rawInput);
    for (const name of namedButtons) this.#input[name] = raw[name];
    for (let index = 0; index < ownButtonCount; index++) this.#buttons[index] = ((raw.buttons >> index) & 1) !== 0;
    this.#input.facing = raw.hasFacing ? raw.facing : undefined;
    return tick;
  }

  /** @internal Hands the request to the C API. */
  commit(): void {
    writeRequest(this.request, this.#tick.request, this.world);
    abi.writeModeTick(this.#at, this.#tick);
  }

  /** @internal Makes the step fail, and so change nothing. */
  abort(): void {
    this.#tick.request.gravity = NaN;
    abi.writeModeTick(this.#at, this.#tick);
  }

  /** @internal */
  end(): void {
    this.#body = null;
  }

  /** The character or the player that is being stepped, as the last tick left it. */
  get body(): Body {
    if (this.#body === null) throw new SurefootError('stale', 'tick: can be used only while its mode is being called');
    return this.#body;
  }

  /** Queries see moving colliders where they end this tick. See `carried`. */
  get world(): Solids {
    return this.body.world;
  }

  get input(): Readonly<Required<Omit<Input, 'facing' | 'use'>> & Pick<Input, 'facing'>> {
    return this.#input;
  }

  /** The up direction for this tick. In a level that turns it, the body's own is that of the last. */
  get up(): Vec3 {
    return this.#bodyState.up;
  }

  /** In seconds. */
  get dt(): number {
    return this.#tick.dt;
  }

  /** The input's `move`, laid across the up direction and clamped to length 1. */
  get stick(): Vec3 {
    return this.#tick.stick;
  }

  /** The way that the input says to face, or else the way that the body does. */
  get forward(): Vec3 {
    return this.#tick.forward;
  }

  /** The mode that is being called was the active one in the last tick. */
  get wasActive(): boolean {
    return this.#tick.wasActive;
  }

  /** A launch or a jump has just taken the body off an anchor. A mode that takes hold should not enter meanwhile. */
  get wasReleased(): boolean {
    return this.#tick.wasReleased;
  }

  /** The name of the mode that has become active in this tick so far. */
  get activeMode(): string | null {
    return this.#body && this.#tick.activeMode !== 0 ? readText(this.#tick.activeMode) : null;
  }

  /** Jump has gone down in this tick, or within `jumpBufferTime` with nothing come of it. */
  get wantsJump(): boolean {
    return this.#tick.wantsJump;
  }

  /** Walking would jump now: the body is on the ground, or within `coyoteTime` of it. */
  get canJumpFromGround(): boolean {
    return this.#tick.canJumpFromGround;
  }

  /** Whether a button has gone down in this tick. */
  pressed(button: Button): boolean {
    if (typeof button !== 'number') return ((this.#tick.pressed >> numberOf(button, namedButtons, 'button')) & 1) !== 0;
    if (!(button in this.#buttons)) throw new SurefootError('value', `button: must be from 0 to ${ownButtonCount - 1}`);
    return ((this.#tick.pressed >> (namedButtons.length + button)) & 1) !== 0;
  }

  /** Uses the press up, so that neither walking nor a later mode acts on it. */
  consumeJump(): void {
    this.#tick.consumeJump = true;
    this.#tick.wantsJump = false;
    this.#tick.pressed &= ~1;
  }

  /** Where a point that is fixed to a collider as the tick begins will be when it ends. */
  carried(collider: Collider, point: Vec3): Vec3 {
    requireOwn(collider, this.world, 'collider');
    const id = abi.writeObjectId(slot.b, collider.id);
    check(c.surefoot_mode_tick_get_carried(this.#at, id, vec3At(slot.a, point, 'point'), slot.out));
    return abi.readVec3(slot.out, new abi.Vec3());
  }

  /** The volumes of one kind that the body touches, or is within `margin` of. */
  touched(kind: VolumeKind, margin = 0): VolumeBox[] {
    const { world } = this;
    return listFrom(
      abi.sizeOfVolumeBox,
      (...list) => c.surefoot_mode_tick_get_touched(this.#at, volumeNumberOf(kind), margin, ...list),
      (at) => {
        const { object, ...box } = abi.readVolumeBox(at, new abi.VolumeBox());
        return { collider: world.colliderOf(object) as Collider, ...box };
      },
    );
  }
}
