import { checkedLayers } from './collider.js';
import { SurefootError, numberOf } from './errors.js';
import { type Filter, requireOwnFilter, setFilter } from './filter.js';
import * as abi from './generated/abi.js';
import { c, check, slot, tagged } from './module.js';
import type { Solids } from './solids.js';
import { overlay } from './values.js';

const movers = ['capsule', 'probes'] as const;
const bodies = ['capsule', 'box'] as const;
/** The C API's `SUREFOOT_MOVER_BOX`. */
const boxMover = 2;

type Flag = 'hasBrakingTime' | 'hasAirDrag' | 'hasDash' | 'hasWallJump' | 'hasHeading';
type Optional = 'brakingTime' | 'airDrag' | 'dash' | 'wallJump' | 'heading';

/** A body and its abilities. Lengths are in the world's unit, times in seconds and angles in degrees. */
export interface CharacterSettings extends Omit<abi.CharacterSettings, 'mover' | 'filter' | Flag | Optional> {
  /** With `probes` the body is a box that is moved by probes, whatever `body` says. */
  mover: (typeof movers)[number];
  /**
   * A box has a flat bottom, and the size that `halfWidth`, `front` and `back` give it. It moves as a capsule does. With
   * null, the body is that of `mover`.
   */
  body: (typeof bodies)[number] | null;
  /**
   * For a box without probes: holds it to one heading, in degrees, whichever way the body faces. With null, it turns
   * with the facing wherever there is room.
   */
  heading: number | null;
  /** The colliders that block the body. */
  filter: Filter;
  /** The time to stop from the running speed. From 0, which means at once. With null, `runUpTime`. */
  brakingTime: number | null;
  /**
   * How hard the body brakes in the air when the stick is let go, as a fraction of how it does on the ground. From 0 to
   * 1. With null, `airControl`.
   */
  airDrag: number | null;
  /** With null there is no dash. Fields that are left out take their defaults. */
  dash: Partial<abi.DashSettings> | null;
  /** With null there is no wall slide or wall jump. Fields that are left out take their defaults. */
  wallJump: Partial<abi.WallJumpSettings> | null;
}

/** A camera on a boom. */
export interface CameraSettings extends Omit<abi.CameraSettings, 'filter'> {
  /** The colliders that the near plane stays out of. */
  filter: Filter;
}

function readCharacterSettings(fill: (at: number) => number): abi.CharacterSettings {
  check(fill(tagged(slot.out, abi.sizeOfCharacterSettings)));
  return abi.readCharacterSettings(slot.out, new abi.CharacterSettings());
}

/** `fill` is a call that writes the settings to an address. */
export function characterSettingsFrom(fill: (at: number) => number, world: Solids): CharacterSettings {
  const { mover, filter, hasBrakingTime, hasAirDrag, hasDash, hasWallJump, hasHeading, ...rest } =
    readCharacterSettings(fill);
  return {
    ...rest,
    mover: mover === boxMover ? 'capsule' : movers[mover],
    body: (['capsule', null, 'box'] as const)[mover],
    heading: hasHeading ? rest.heading : null,
    filter: { layers: filter.layers, ignore: world.colliderOf(filter.ignore) },
    brakingTime: hasBrakingTime ? rest.brakingTime : null,
    airDrag: hasAirDrag ? rest.airDrag : null,
    dash: hasDash ? { ...rest.dash } : null,
    wallJump: hasWallJump ? { ...rest.wallJump } : null,
  };
}

export function cameraSettingsFrom(fill: (at: number) => number): CameraSettings {
  check(fill(tagged(slot.out, abi.sizeOfCameraSettings)));
  const { filter, ...numbers } = abi.readCameraSettings(slot.out, new abi.CameraSettings());
  return { ...numbers, filter: { layers: filter.layers } };
}

/** Lays the fields that are given of an ability over its defaults. Returns whether the character has it. */
function setAbility<Ability extends object>(
  into: Ability,
  given: Partial<Ability> | null | undefined,
  name: string,
): boolean {
  if (given === null || given === undefined) return false;
  if (typeof given !== 'object') throw new SurefootError('value', `${name}: must be an object or null`);
  overlay(into, given, `${name}.`);
  return true;
}

/** What is not given is in proportion to the height. */
export function characterSettingsAt(at: number, given: Partial<CharacterSettings>, world: Solids): number {
  const {
    mover: moverName = 'capsule',
    body,
    filter = {},
    heading,
    brakingTime,
    airDrag,
    dash,
    wallJump,
    ...numbers
  } = given;
  numberOf(body ?? 'capsule', bodies, 'body');
  const mover = body === 'box' && moverName === 'capsule' ? boxMover : numberOf(moverName, movers, 'mover');
  const usual = readCharacterSettings((into) =>
    c.surefoot_character_settings_for_height(given.height ?? 1.8, mover, into),
  );
  if (mover === boxMover && given.radius) usual.halfWidth = usual.front = usual.back = given.radius;
  const flag = Object.keys(numbers).find((name) => name.startsWith('has'));
  if (flag) throw new SurefootError('value', `${flag}: there is no such setting`);
  const settings = overlay(usual, {
    ...numbers,
    heading: heading ?? undefined,
    brakingTime: brakingTime ?? undefined,
    airDrag: airDrag ?? undefined,
  });
  if (!Number.isInteger(settings.airJumps) || settings.airJumps < 0 || settings.airJumps > 1000)
    throw new SurefootError('value', 'airJumps: must be a whole number from 0 to 1000');
  if (filter === null || typeof filter !== 'object')
    throw new SurefootError('value', 'filter: must be of the type object');
  setFilter(settings.filter, filter);
  requireOwnFilter(filter, world);
  settings.hasHeading = typeof heading === 'number';
  settings.hasBrakingTime = typeof brakingTime === 'number';
  settings.hasAirDrag = typeof airDrag === 'number';
  settings.hasDash = setAbility(settings.dash, dash, 'dash');
  settings.hasWallJump = setAbility(settings.wallJump, wallJump, 'wallJump');
  return abi.writeCharacterSettings(at, settings);
}

export function cameraSettingsAt(at: number, settings: CameraSettings): number {
  checkedLayers(settings.thinLayers, 'thinLayers');
  return abi.writeCameraSettings(at, { ...settings, filter: setFilter(new abi.Filter(), settings.filter) });
}
