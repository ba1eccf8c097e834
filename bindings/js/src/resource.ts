/// <reference lib="esnext.disposable" preserve="true" />

import { check } from './module.js';

/** No handle is ever 1, so the module rejects it as stale. */
const disposed = 1;

/** Holds memory that the garbage collector does not see. Dispose of it when you are done, or declare it with `using`. */
export abstract class Resource {
  /** @internal */
  handle: number;
  /** @internal It goes with a game, and not before. */
  hasOwner = false;
  readonly #destroy: (handle: number) => number;

  protected constructor(handle: number, destroy: (handle: number) => number) {
    this.handle = handle;
    this.#destroy = destroy;
  }

  get isDisposed(): boolean {
    return this.handle === disposed;
  }

  /**
   * After this its methods throw, though what it last showed can still be read. Things may be disposed of in any order,
   * and calling it again does nothing.
   */
  dispose(): void {
    if (this.isDisposed || this.hasOwner) return;
    check(this.#destroy(this.handle));
    this.forget();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal For one that went with its owner. */
  forget(): void {
    this.handle = disposed;
  }
}
