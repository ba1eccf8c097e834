import { Vector3 } from 'three';

import { Attachment } from './attachment.js';
import type { CameraRig } from './camera-rig.js';
import { Latch } from './latch.js';

const usualKeys = {
  forward: ['KeyW', 'ArrowUp'],
  back: ['KeyS', 'ArrowDown'],
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  jump: ['Space'],
  crouch: ['KeyC'],
  walk: ['KeyZ'],
  sprint: ['ShiftLeft', 'ShiftRight'],
  dash: ['KeyQ'],
};

type Action = keyof typeof usualKeys;
const actions = Object.keys(usualKeys) as Action[];
const buttons = ['jump', 'crouch', 'walk', 'sprint', 'dash'] as const;
const [move, sideways] = [new Vector3(), new Vector3()];

/** For each action, the `code` of each of its keys. */
export type KeyBindings = Record<Action, readonly string[]>;

export interface ControlsOptions {
  /** Those that are left out keep the usual keys. */
  keys?: Partial<KeyBindings>;
  /** Degrees for each pixel that the pointer moves. Without it, 0.25. */
  sensitivity?: number;
}

const isTyping = ({ target }: Event): boolean =>
  (target as HTMLElement).isContentEditable || ['INPUT', 'SELECT', 'TEXTAREA'].includes((target as Element).tagName);

/** The keyboard steers a rig's actor as the camera sees it. A drag, or a locked pointer, turns the camera. */
export class Controls extends Attachment {
  readonly #rig: CameraRig;
  readonly #keys: KeyBindings;
  readonly #held = new Set<string>();
  readonly #latches = Object.fromEntries(actions.map((action) => [action, new Latch()])) as Record<Action, Latch>;
  readonly #listening = new AbortController();
  /** What it has set in the actor's input. */
  readonly #buttonsDown = new Set<Action>();
  #wasMoving = false;

  /** @internal */
  constructor(rig: CameraRig, element: HTMLElement, { keys, sensitivity = 0.25 }: ControlsOptions) {
    super();
    this.#rig = rig;
    this.#keys = { ...usualKeys, ...keys };
    const page = element.ownerDocument.defaultView as Window;
    const { signal } = this.#listening;
    const look = ({ buttons, movementX, movementY }: PointerEvent): void => {
      const isTurning = buttons !== 0 || element.ownerDocument.pointerLockElement === element;
      if (isTurning) rig.turn(-movementX * sensitivity, movementY * sensitivity);
    };
    page.addEventListener('keydown', (event) => this.#press(event), { signal });
    page.addEventListener('keyup', ({ code }) => this.#setKey(code, false), { signal });
    page.addEventListener('blur', () => this.#held.forEach((code) => this.#setKey(code, false)), { signal });
    element.addEventListener('pointermove', look, { signal });
  }

  #press(event: KeyboardEvent): void {
    if (isTyping(event) || !actions.some((action) => this.#keys[action].includes(event.code))) return;
    // Space and the arrows would scroll the page. The browser's own shortcuts are left alone.
    if (!event.ctrlKey && !event.metaKey && !event.altKey) event.preventDefault();
    this.#setKey(event.code, true);
  }

  #setKey(code: string, isDown: boolean): void {
    if (isDown) this.#held.add(code);
    else this.#held.delete(code);
    for (const action of actions) this.#latches[action].set(this.#keys[action].some((key) => this.#held.has(key)));
  }

  /** @internal Goes before each tick. It sets only what the keys change, so a touch screen or a pad can set the rest. */
  steer(): void {
    const { forward, back, left, right } = this.#latches;
    const { view, target } = this.#rig;
    const ahead = Number(forward.take()) - Number(back.take());
    const aside = Number(right.take()) - Number(left.take());
    const isMoving = ahead !== 0 || aside !== 0;
    move.copy(view.heading).multiplyScalar(ahead).addScaledVector(sideways.copy(view.right), aside);
    if (isMoving || this.#wasMoving) target.setInput({ move });
    this.#wasMoving = isMoving;
    for (const button of buttons) {
      const isDown = this.#latches[button].take();
      if (isDown === this.#buttonsDown.has(button)) continue;
      target.setInput({ [button]: isDown });
      if (isDown) this.#buttonsDown.add(button);
      else this.#buttonsDown.delete(button);
    }
  }

  protected release(): void {
    this.#listening.abort();
    const { target } = this.#rig;
    if (this.#wasMoving) target.setInput({ move: move.setScalar(0) });
    for (const button of this.#buttonsDown) target.setInput({ [button]: false });
  }
}
