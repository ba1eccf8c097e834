import { Body } from './body.js';
import type { Collider } from './collider.js';
import { SurefootError } from './errors.js';
import { EventList, type EventType, eventTypes } from './events.js';
import { KeptFilter, withOwnList } from './filter.js';
import * as abi from './generated/abi.js';
import { type Input, inputAt } from './input.js';
import { type Mode, beginStep, endStep, giveModes } from './modes.js';
import { c, check, slot, wordFrom } from './module.js';
import { type DriveRequest, type TimedMove, setDrive, setTimedMove } from './requests.js';
import { type CharacterSettings, characterSettingsAt } from './settings.js';
import type { Snapshot } from './snapshot.js';
import type { Solids } from './solids.js';
import { type Vec3, requireOnly, setVec3, vec3At, withChanges, zero } from './values.js';

export interface Placement {
  /** The lowest point of the body. Without it, the origin. */
  readonly position?: Vec3;
  /** Without it, +Y. */
  readonly up?: Vec3;
  /** Degrees about the up direction. With +Y up, 0 is +Z and 90 is +X. */
  readonly facing?: number;
}

export interface CharacterOptions extends Partial<CharacterSettings>, Placement {
  /** Your own movement modes, as for `setModes`. */
  readonly modes?: readonly Mode[];
}

export class CharacterEvent {
  type: EventType = 'jumped';
  /** When it happened, as a fraction of the tick. */
  fraction = 0;
  /** What was landed on or bumped, or the moving solid that crushes. */
  collider: Collider | null = null;
  /** What the body is crushed against. */
  other: Collider | null = null;
  /** For a landing, how fast the body came down, relative to what it landed on. */
  speed = 0;
}

const sparePlacement = new abi.Placement();
const spareDrive = new abi.DriveRequest();
const spareMove = new abi.TimedMove();
const placementFields = ['position', 'up', 'facing'];

function placementAt(at: number, placement: Placement): number {
  requireOnly(placement, placementFields, 'placement');
  const { position = zero, up = zero, facing = 0 } = placement;
  setVec3(sparePlacement.position, position, 'position');
  setVec3(sparePlacement.up, up, 'up');
  sparePlacement.facing = facing;
  return abi.writePlacement(at, sparePlacement);
}

/** JavaScript has one thread, so all characters share one scratch. Any beyond this many are only slower. */
const rememberedCharacters = 1024;
let scratch = 0;

function create(world: Solids, given: Partial<CharacterSettings>, placement: Placement): number {
  scratch ||= wordFrom(c.surefoot_scratch_create(rememberedCharacters, slot.out));
  const settings = characterSettingsAt(slot.a, given, world);
  return wordFrom(c.surefoot_character_create(world.handle, settings, placementAt(slot.b, placement), slot.out));
}

/** A body that you step. */
export class Character extends Body {
  /** The settings that the caller has named. The others follow from the height and the kind of body. */
  #given: Partial<CharacterSettings>;
  readonly #filter = new KeptFilter(this.handle, {
    setFilter: c.surefoot_character_set_filter,
    save: c.surefoot_character_save,
    restore: c.surefoot_character_restore,
  });
  readonly #events = new EventList(
    () => new CharacterEvent(),
    (item, event) => {
      item.type = eventTypes[event.type];
      item.fraction = event.fraction;
      item.collider = this.solids.colliderOf(event.object);
      item.other = this.solids.colliderOf(event.other);
    },
  );

  /** It starts at rest, pushed out of any overlap. Settings that are not given are in proportion to its height. */
  constructor(world: Solids, options: CharacterOptions = {}) {
    const { position, up, facing, modes, ...given } = options;
    super(create(world, given, { position, up, facing }), world);
    this.#given = withOwnList(withChanges({}, given));
    try {
      if (given.filter?.ignored || given.filter?.accepts) {
        this.#filter.set(given.filter);
        this.place({ position, up, facing });
      }
      if (modes) this.setModes(modes);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** How many degrees its ground turned it in the last step. */
  get turn(): number {
    return this.state.turn;
  }

  /** A copy. */
  override get settings(): CharacterSettings {
    const settings = super.settings;
    const { ignored, accepts } = this.#given.filter ?? {};
    return withOwnList({
      ...settings,
      filter: { ...settings.filter, ...(ignored && { ignored }), ...(accepts && { accepts }) },
    });
  }

  /** @internal */
  override measure(call: (character: number, world: number, result: number) => number): void {
    const { acceptor } = this.#filter;
    if (acceptor) acceptor.world = this.solids;
    super.measure(call);
    acceptor?.rethrow();
  }

  #readResult(): readonly Readonly<CharacterEvent>[] {
    this.refresh();
    return this.#events.read(this.handle, this.state.eventCount);
  }

  #finish(status: number): readonly Readonly<CharacterEvent>[] {
    this.#filter.end();
    check(status);
    return this.#readResult();
  }

  /**
   * Plays `dt` seconds of running, jumping, crouching and falling, and of its movement modes. If one of those throws,
   * so does this, and nothing has changed. It makes no garbage itself: the next uses the events again.
   */
  step(input: Input, dt: number): readonly Readonly<CharacterEvent>[] {
    const asked = inputAt(slot.a, input);
    // What is not a number could throw as it is passed, in the midst of the step.
    if (typeof dt !== 'number') throw new SurefootError('value', 'dt: must be a number');
    this.#filter.begin(this.solids);
    beginStep(this);
    try {
      endStep(c.surefoot_character_step(this.handle, this.solids.handle, asked, dt, scratch));
    } finally {
      this.#filter.end();
    }
    return this.#readResult();
  }

  /**
   * Plays `dt` seconds in which you own the velocity. It slides, climbs steps and rides platforms as `step` does. It
   * runs no modes, and ends the active one.
   */
  drive(request: DriveRequest, dt: number): readonly Readonly<CharacterEvent>[] {
    const asked = abi.writeDriveRequest(slot.a, setDrive(spareDrive, request, this.solids));
    this.#filter.begin(this.solids);
    return this.#finish(c.surefoot_character_drive(this.handle, this.solids.handle, asked, dt, scratch));
  }

  /** The same by a displacement, with no gravity. It is relative to the ground, and in the air to the world. */
  move(displacement: Vec3, dt: number): readonly Readonly<CharacterEvent>[] {
    const way = vec3At(slot.a, displacement, 'displacement');
    this.#filter.begin(this.solids);
    return this.#finish(c.surefoot_character_move(this.handle, this.solids.handle, way, dt, scratch));
  }

  /**
   * Puts it at rest somewhere else. It keeps its spawn, its facing, the buttons that are held and its modes' states.
   */
  teleport(position: Vec3): void {
    const there = vec3At(slot.a, position, 'position');
    this.#filter.begin(this.solids);
    this.#finish(c.surefoot_character_teleport(this.handle, this.solids.handle, there, scratch));
  }

  /** Starts it afresh. That place is its spawn from then on. In another world, it has no `ignore` or `ignored`. */
  place(placement: Placement, world: Solids = this.solids): void {
    const put = (): void => {
      const there = placementAt(slot.b, placement);
      this.#filter.begin(world);
      this.#finish(c.surefoot_character_place(this.handle, world.handle, there, scratch));
    };
    put();
    if (world === this.solids) return;
    const { ignore, ignored, ...kept } = this.settings.filter;
    this.solids = world;
    if (!ignore && !ignored) return;
    this.configure({ filter: kept });
    put();
  }

  /** Changes the settings that are given. Those that you have never given stay in proportion to the height. */
  configure(changes: Partial<CharacterSettings>): void {
    const given = withOwnList(withChanges(this.#given, changes));
    const settings = characterSettingsAt(slot.a, given, this.solids);
    check(c.surefoot_character_set_settings(this.handle, settings));
    if (changes.filter) this.#filter.set(changes.filter);
    this.#given = given;
  }

  /** Replaces its own movement modes, in order of priority. There may be 16, each with a name of its own. */
  setModes(modes: readonly Mode[]): void {
    giveModes(modes, (...list) => c.surefoot_character_set_modes(this.handle, ...list));
    this.refresh();
  }

  /**
   * Gives it a velocity in world axes, with which it flies from the next step. It ends the active mode and the timed
   * move.
   */
  launch(velocity: Vec3): void {
    this.#finish(c.surefoot_character_launch(this.handle, vec3At(slot.a, velocity, 'velocity')));
  }

  /**
   * Makes the next step jump by `height`, on the ground or in the air. It ends the active mode and the timed move. If
   * the jump button is down in that step, letting go of it cuts the jump short.
   */
  jump(height: number): void {
    this.#finish(c.surefoot_character_jump(this.handle, height));
  }

  /** Replaces the timed move. */
  startMove(move: TimedMove): void {
    this.#finish(
      c.surefoot_character_start_move(this.handle, abi.writeTimedMove(slot.a, setTimedMove(spareMove, move))),
    );
  }

  /** For a small change in every tick, such as wind. For a knock-back, use `launch`. */
  setVelocity(velocity: Vec3): void {
    this.#finish(c.surefoot_character_set_velocity(this.handle, vec3At(slot.a, velocity, 'velocity')));
  }

  /** The body's axis, against which gravity pulls. It may be changed before any tick. */
  setUp(up: Vec3): void {
    this.#finish(c.surefoot_character_set_up(this.handle, vec3At(slot.a, up, 'up')));
  }

  /** The direction along which `killY` is measured. The constructor and `place` set it to their `up`. */
  setKillAxis(axis: Vec3): void {
    this.#finish(c.surefoot_character_set_kill_axis(this.handle, vec3At(slot.a, axis, 'axis')));
  }

  /** Has each tick keep its sweeps and probes for a `DebugDrawing`. That is slower, and changes no result. */
  keepSweeps(on: boolean): void {
    check(c.surefoot_character_keep_sweeps(this.handle, on ? 1 : 0));
  }

  /** Where it goes when it falls below `killY`. */
  setSpawn(position: Vec3): void {
    check(c.surefoot_character_set_spawn(this.handle, vec3At(slot.a, position, 'position')));
  }

  save(snapshot: Snapshot): void {
    check(c.surefoot_character_save(this.handle, snapshot.handle));
  }

  restore(snapshot: Snapshot): void {
    this.#finish(c.surefoot_character_restore(this.handle, snapshot.handle));
  }

  override dispose(): void {
    super.dispose();
    this.#filter.release();
  }
}
