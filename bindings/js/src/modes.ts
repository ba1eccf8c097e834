// Runs a game's own movement modes, which the module calls back in the midst of a step.

import type { Body } from './body.js';
import { SurefootError } from './errors.js';
import * as abi from './generated/abi.js';
import { doubles } from './memory.js';
import { ModeTick } from './mode-tick.js';
import { type ModeCaller, c, check, modeCallers, slot, withCopy, wordFrom } from './module.js';
import { checkedText } from './values.js';

/**
 * A movement mode: any object with a name and some of these methods. It reads its state, the input and what the body
 * touches, and writes `tick.request`. It may query the world, but change nothing else.
 *
 * One mode serves any number of characters, so all that changes belongs in `state`, which snapshots save. It must give
 * the same answers for the same tick, or replays and rollback will differ.
 */
export interface Mode<State extends Record<keyof State, number | boolean> = object> {
  /** Letters, digits and underscores. */
  readonly name: string;
  /** The body can stay in it without falling, as on a ladder. Such a mode restores the air jumps. */
  readonly holdsBodyUp?: boolean;
  /**
   * The fields of the state, and what they start as, also after a respawn or a change of the character's modes. A
   * character's modes may have 16 fields together.
   */
  readonly initialState?: State;
  /** Called in every tick, for timers and for what needs no control of the body, such as a second jump. */
  update?(tick: ModeTick, state: State): void;
  /** The test for entering and staying. It is asked after `update`, unless an earlier mode has said yes. */
  isActive?(tick: ModeTick, state: State): boolean;
  /** Called if it said yes. */
  move?(tick: ModeTick, state: State): void;
}

type Fields = Record<string, number | boolean>;

/** Keeps each field of a mode's state as one double, in the order of its `initialState`. */
class StateLayout {
  readonly initial: Fields;
  readonly names: string[];
  readonly size: number;

  constructor(readonly mode: Mode) {
    this.initial = { ...mode.initialState };
    this.names = Object.keys(this.initial);
    this.size = 8 * this.names.length;
  }

  read(at: number, into: Fields): Fields {
    for (let index = 0; index < this.names.length; index++) {
      const name = this.names[index];
      const number = doubles[(at >> 3) + index];
      into[name] = typeof this.initial[name] === 'boolean' ? number !== 0 : number;
    }
    return into;
  }

  write(at: number, state: Fields): void {
    for (let index = 0; index < this.names.length; index++) {
      const name = this.names[index];
      const value = state[name];
      const type = typeof this.initial[name] === 'boolean' ? 'boolean' : 'number';
      if (typeof value !== type || Number.isNaN(value))
        throw new SurefootError('value', `mode "${this.mode.name}": state.${name}: must be a ${type}, but is ${value}`);
      doubles[(at >> 3) + index] = Number(value);
    }
  }
}

const maxFields = 16;

/** The body that is being stepped, and what one of its modes has thrown. */
let steppedBody: Body | null = null;
let failure: { thrown: unknown } | null = null;

function callerFor(layout: StateLayout): ModeCaller {
  const tick = new ModeTick();
  // Sealed, since a field that `initialState` lacks would not be saved.
  const state = Object.seal({ ...layout.initial });
  return (method, tickAt) => {
    const stateAt = tick.begin(tickAt, steppedBody as Body).state;
    try {
      const answer = layout.mode[method]?.(tick, layout.read(stateAt, state));
      layout.write(stateAt, state);
      tick.commit();
      return Boolean(answer);
    } catch (thrown) {
      // It must not unwind through the module, which would leave the step half done.
      failure = { thrown };
      tick.abort();
      return false;
    } finally {
      tick.end();
    }
  };
}

let lastId = 0;

function createMode(mode: Mode): number {
  const name = checkedText(mode.name, 'name');
  const layout = new StateLayout(mode);
  if (layout.names.length > maxFields)
    throw new SurefootError(
      'value',
      `mode "${name}": initialState: must have at most ${maxFields} fields`,
      'over_limit',
    );
  layout.write(slot.b, layout.initial);
  c.setModeCallbacks(slot.a);
  const { update, isActive, move, release } = abi.readModeDefinition(slot.a, new abi.ModeDefinition());
  const definition = Object.assign(new abi.ModeDefinition(), {
    holdsBodyUp: mode.holdsBodyUp ?? false,
    update: mode.update ? update : 0,
    isActive: mode.isActive ? isActive : 0,
    move: mode.move ? move : 0,
    release,
    userData: ++lastId,
    stateSize: layout.size,
    initialState: slot.b,
  });
  const handle = wordFrom(
    withCopy(name, (text) =>
      c.surefoot_mode_create(abi.writeModeDefinition(slot.a, { ...definition, name: text }), slot.out),
    ),
  );
  modeCallers.set(definition.userData, callerFor(layout));
  return handle;
}

function requireNoStep(): void {
  if (steppedBody !== null)
    throw new SurefootError('read_only', 'nothing can be changed from inside a mode or a filter');
}

/** `set` is a call that gives a list of modes to a character or a level, which then keeps them alive. */
export function giveModes(modes: readonly Mode[], set: (at: number, count: number) => number): void {
  requireNoStep();
  if (!Array.isArray(modes)) throw new SurefootError('value', 'modes: must be an array');
  const handles: number[] = [];
  try {
    for (const mode of modes) handles.push(createMode(mode));
    check(withCopy(Uint32Array.from(handles), (at) => set(at, handles.length)));
  } finally {
    for (const handle of handles) c.surefoot_mode_destroy(handle);
  }
}

export function stateOfMode(character: number, mode: Mode): object {
  const layout = new StateLayout(mode);
  const name = checkedText(mode.name, 'name');
  check(withCopy(name, (text) => c.surefoot_character_get_mode_state(character, text, slot.out, layout.size)));
  return layout.read(slot.out, {});
}

/** Goes just before a call that may run modes. Nothing may throw between it and `endStep`. */
export function beginStep(body: Body): void {
  requireNoStep();
  steppedBody = body;
}

/** Takes that call's status. It throws what a mode threw, or else the call's own error. */
export function endStep(status: number): void {
  const failed = failure;
  steppedBody = failure = null;
  if (failed !== null) throw failed.thrown;
  check(status);
}
