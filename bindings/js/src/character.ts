import { Body } from './body.js';
import type { Collider } from './collider.js';
import { EventList, type EventType, eventTypes } from './events.js';
import * as abi from './generated/abi.js';
import { type Input, inputAt } from './input.js';
import { c, check, slot, wordFrom } from './module.js';
import { type CharacterSettings, characterSettingsAt, characterSettingsFor } from './settings.js';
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

export class CharacterEvent {
  type: EventType = 'jumped';
  /** When it happened, as a fraction of the tick. */
  fraction = 0;
  /** What was landed on or bumped, or the moving solid that crushes. */
  collider: Collider | null = null;
  /** What the body is crushed against. */
  other: Collider | null = null;
}

const sparePlacement = new abi.Placement();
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
  const settings = characterSettingsAt(slot.a, characterSettingsFor(given), world);
  return wordFrom(c.surefoot_character_create(world.handle, settings, placementAt(slot.b, placement), slot.out));
}

/** A body that you step. */
export class Character extends Body {
  /** The settings that the caller has named. The others follow from the height and the kind of body. */
  #given: Partial<CharacterSettings>;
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
  constructor(world: Solids, options: Partial<CharacterSettings> & Placement = {}) {
    const { position, up, facing, ...given } = options;
    super(create(world, given, { position, up, facing }), world);
    this.#given = withChanges({}, given);
  }

  /** How many degrees its ground turned it in the last step. */
  get turn(): number {
    return this.state.turn;
  }

  #finish(status: number): readonly Readonly<CharacterEvent>[] {
    check(status);
    this.refresh();
    return this.#events.read(this.handle, this.state.eventCount);
  }

  /** Plays `dt` seconds of running, jumping, crouching and falling. It makes no garbage: the next uses the events again. */
  step(input: Input, dt: number): readonly Readonly<CharacterEvent>[] {
    return this.#finish(
      c.surefoot_character_step(this.handle, this.solids.handle, inputAt(slot.a, input), dt, scratch),
    );
  }

  /** For a game with its own locomotion. It slides, climbs steps and keeps to the ground, but adds no gravity. */
  move(displacement: Vec3, dt: number): readonly Readonly<CharacterEvent>[] {
    const way = vec3At(slot.a, displacement, 'displacement');
    return this.#finish(c.surefoot_character_move(this.handle, this.solids.handle, way, dt, scratch));
  }

  /** Teleports it. That place is its spawn from then on. In another world, it ignores no collider. */
  place(placement: Placement, world: Solids = this.solids): void {
    const there = placementAt(slot.b, placement);
    const put = (): number => c.surefoot_character_place(this.handle, world.handle, there, scratch);
    this.#finish(put());
    if (world === this.solids) return;
    const { layers, ignore } = this.settings.filter;
    this.solids = world;
    if (!ignore) return;
    this.configure({ filter: { layers } });
    this.#finish(put());
  }

  /** Changes the settings that are given. Those that you have never given stay in proportion to the height. */
  configure(changes: Partial<CharacterSettings>): void {
    const given = withChanges(this.#given, changes);
    const settings = characterSettingsAt(slot.a, characterSettingsFor(given), this.solids);
    check(c.surefoot_character_set_settings(this.handle, settings));
    this.#given = given;
  }

  /** For a knock-back or a launch. */
  setVelocity(velocity: Vec3): void {
    this.#finish(c.surefoot_character_set_velocity(this.handle, vec3At(slot.a, velocity, 'velocity')));
  }

  /** The body's axis, against which gravity pulls. It may be changed before any tick. */
  setUp(up: Vec3): void {
    this.#finish(c.surefoot_character_set_up(this.handle, vec3At(slot.a, up, 'up')));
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
}
