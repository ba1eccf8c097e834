/// <reference lib="esnext.disposable" preserve="true" />

/** Something that has been added to a `Simulation`. It goes with the simulation, unless it is disposed of first. */
export abstract class Attachment {
  /** @internal The simulation's list that it is in. */
  list: Set<Attachment> | null = null;

  get isDisposed(): boolean {
    return this.list === null;
  }

  /** Takes it out of the simulation. It is safe in any order, twice, and in a listener. */
  dispose(): void {
    if (this.list === null) return;
    this.release();
    this.list.delete(this);
    this.list = null;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  protected abstract release(): void;
}
