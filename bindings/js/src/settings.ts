import { type Filter, checkedLayers, requireOwn, setFilter } from './collider.js';
import { numberOf } from './errors.js';
import * as abi from './generated/abi.js';
import { c, check, slot, tagged } from './module.js';
import type { Solids } from './solids.js';
import { overlay } from './values.js';

const movers = ['capsule', 'probes'] as const;

/** A body and its abilities. Lengths are in the world's unit, times in seconds and angles in degrees. */
export interface CharacterSettings extends Omit<abi.CharacterSettings, 'mover' | 'filter'> {
  mover: (typeof movers)[number];
  /** The colliders that block the body. */
  filter: Filter;
}

/** A third-person boom. */
export interface CameraSettings extends Omit<abi.CameraSettings, 'filter'> {
  /** The colliders that the near plane stays out of. */
  filter: Filter;
}

/** `fill` is a call that writes the settings to an address. */
export function characterSettingsFrom(fill: (at: number) => number, world?: Solids): CharacterSettings {
  check(fill(tagged(slot.out, abi.sizeOfCharacterSettings)));
  const { mover, filter, ...numbers } = abi.readCharacterSettings(slot.out, new abi.CharacterSettings());
  return {
    ...numbers,
    mover: movers[mover],
    filter: { layers: filter.layers, ignore: world?.colliderOf(filter.ignore) },
  };
}

export function cameraSettingsFrom(fill: (at: number) => number): CameraSettings {
  check(fill(tagged(slot.out, abi.sizeOfCameraSettings)));
  const { filter, ...numbers } = abi.readCameraSettings(slot.out, new abi.CameraSettings());
  return { ...numbers, filter: { layers: filter.layers } };
}

/** What is not given is in proportion to the height. */
export function characterSettingsFor(given: Partial<CharacterSettings>): CharacterSettings {
  const mover = numberOf(given.mover ?? 'capsule', movers, 'mover');
  const usual = characterSettingsFrom((at) => c.surefoot_character_settings_for_height(given.height ?? 1.8, mover, at));
  return overlay(usual, given);
}

export function characterSettingsAt(at: number, settings: CharacterSettings, world: Solids): number {
  requireOwn(settings.filter.ignore, world);
  const filter = setFilter(new abi.Filter(), settings.filter);
  return abi.writeCharacterSettings(at, { ...settings, mover: numberOf(settings.mover, movers, 'mover'), filter });
}

export function cameraSettingsAt(at: number, settings: CameraSettings): number {
  checkedLayers(settings.thinLayers, 'thinLayers');
  return abi.writeCameraSettings(at, { ...settings, filter: setFilter(new abi.Filter(), settings.filter) });
}
