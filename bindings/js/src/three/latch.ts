/** Carries a button from frames or events to ticks, so that a press between two ticks is not lost. */
export class Latch {
  #isDown = false;
  /** It has gone down, and no tick has seen that yet. */
  #isPending = false;
  /** What the last tick saw. */
  #wasDown = false;

  set(isDown: boolean): void {
    if (isDown && !this.#isDown) this.#isPending = true;
    this.#isDown = isDown;
  }

  /** What the next tick sees. A button that was let go and pressed again is up for one tick first. */
  take(): boolean {
    const isPressed = this.#isPending && !this.#wasDown;
    this.#wasDown = this.#isPending ? isPressed : this.#isDown;
    if (isPressed) this.#isPending = false;
    return this.#wasDown;
  }
}
