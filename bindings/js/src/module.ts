// The one instance of the WebAssembly module, and what every call into it needs.

import { packed } from './binaries/main.js';
import { XzReadableStream } from './binaries/xz.js';
import { type ErrorCode, SurefootError, reasons } from './errors.js';
import type { Functions } from './generated/abi.js';
import { bytes, readText, view, words } from './memory.js';

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(at: number): void;
  readCallback(): number;
  releaseCallback(): number;
  setModeCallbacks(definition: number): void;
  _initialize(): void;
}

export let c = new Proxy({} as Exports, {
  get(): never {
    throw new SurefootError('not_ready', 'Surefoot is not ready: await init() first');
  },
});

/** Scratch memory for the struct arguments of one call. Each slot is larger than any struct. */
export const slot = { a: 0, b: 0, c: 0, out: 0 };
const slotSize = 512;

/** The C API's `surefoot_read_callback` for each file source in use, by its `user_data`. */
export const readers = new Map<number, (path: number, bytesAt: number, sizeAt: number) => number>();

/** Runs one of a mode's methods on the `surefoot_mode_tick` at an address. It must not throw. */
export type ModeCaller = (method: 'update' | 'isActive' | 'move', tickAt: number) => boolean;

/** One for each mode that a character, a level or a game still has, by its `user_data`. */
export const modeCallers = new Map<number, ModeCaller>();

let ready: Promise<void> | undefined;
let levelsReady: Promise<unknown> | undefined;

function unpack(text: string): Promise<ArrayBuffer> {
  const compressed = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new XzReadableStream(new Blob([compressed]).stream())).arrayBuffer();
}

/** Writes a number as `std::to_chars` would, and returns the length. */
function formatNumber(number: number, at: number): number {
  const [fixed, scientific] = [String(number), number.toExponential().replace(/(?<=e[+-])\d$/, '0$&')];
  const text = fixed.length <= scientific.length && !fixed.includes('e') ? fixed : scientific;
  return new TextEncoder().encodeInto(text, bytes.subarray(at)).written;
}

const stubImports = (action: () => unknown): WebAssembly.ModuleImports => new Proxy({}, { get: () => action });

async function instantiate(): Promise<void> {
  const notSupported = 52;
  const { instance } = await WebAssembly.instantiate(await unpack(packed), {
    env: { emscripten_notify_memory_growth: () => view(c.memory.buffer) },
    surefoot: {
      power: Math.pow,
      formatNumber,
      readFile: (id: number, path: number, bytesAt: number, sizeAt: number) => readers.get(id)?.(path, bytesAt, sizeAt),
      updateMode: (id: number, tickAt: number) => modeCallers.get(id)?.('update', tickAt),
      isModeActive: (id: number, tickAt: number) => modeCallers.get(id)?.('isActive', tickAt),
      moveMode: (id: number, tickAt: number) => modeCallers.get(id)?.('move', tickAt),
      releaseMode: (id: number) => modeCallers.delete(id),
    },
    // The C library names these, but has no use for them here.
    wasi_snapshot_preview1: stubImports(() => notSupported),
    placeholder: stubImports(() => {
      throw new SurefootError('not_ready', 'the part that plays levels has not been loaded');
    }),
  });
  c = instance.exports as unknown as Exports;
  view(c.memory.buffer);
  c._initialize();
  for (const name of ['a', 'b', 'c', 'out'] as const) slot[name] = allocate(slotSize);
}

/** Compiles the module. Await it once, before anything else. Calling it again does no harm. */
export function init(): Promise<void> {
  return (ready ??= instantiate());
}

/** Adds the part that reads and plays levels. It fills the main part's function table. */
export async function initLevels(): Promise<void> {
  const [levels] = await Promise.all([import('./binaries/levels.js'), init()]);
  const primary = c as unknown as WebAssembly.ModuleImports;
  await (levelsReady ??= unpack(levels.packed).then((code) => WebAssembly.instantiate(code, { primary })));
}

/** Such as "0.1.0". */
export function version(): string {
  return readText(c.surefoot_version());
}

const codes: readonly ErrorCode[] = ['null', 'stale', 'size', 'value', 'file', 'read_only', 'memory'];

function lastError(status: number): SurefootError {
  const code = codes[status - 1];
  const text = readText(c.surefoot_error_text()).replace(/^\w+: /, '');
  const reason = reasons[c.surefoot_error_code() - 1];
  if (code === 'file') return new SurefootError(code, text, reason);
  const worded = text.replace(/has been destroyed.*/, 'has been disposed');
  // Fields are named in camelCase here. What is in quotes is the caller's own name for something.
  const camel = (match: string, letter?: string): string => letter?.toUpperCase() ?? match;
  return new SurefootError(code, worded.replace(/"[^"]*"|_([a-z])/g, camel), reason);
}

/** For a call that removes something, which has nothing to do if that is gone already. */
export function checkUnlessStale(status: number): void {
  if (codes[status - 1] !== 'stale') check(status);
}

export function check(status: number): void {
  if (status !== 0) throw lastError(status);
}

/** For a call that writes a handle, an index or a count to `slot.out`. */
export function wordFrom(status: number): number {
  check(status);
  return words[slot.out >> 2];
}

export function flagFrom(status: number): boolean {
  check(status);
  return bytes[slot.out] !== 0;
}

/** Readies a slot for a struct that starts with its size, and that a call is to fill. */
export function tagged(at: number, size: number): number {
  words[at >> 2] = size;
  return at;
}

export function allocate(size: number): number {
  const at = size < 2 ** 31 ? c.malloc(size + 1) : 0;
  if (at === 0) throw new SurefootError('memory', 'there is not enough memory');
  return at;
}

/** A copy in the module's memory, with a zero after it. The caller frees it. */
export function copyIn(data: ArrayBufferView | string): number {
  const source = typeof data === 'string' ? new TextEncoder().encode(data) : data;
  const at = allocate(source.byteLength);
  bytes.set(new Uint8Array(source.buffer, source.byteOffset, source.byteLength), at);
  bytes[at + source.byteLength] = 0;
  return at;
}

export function withCopy<Result>(data: ArrayBufferView | string, use: (at: number) => Result): Result {
  const at = copyIn(data);
  try {
    return use(at);
  } finally {
    c.free(at);
  }
}

let list = 0;
let listSize = 0;

/** Scratch memory for a list. It is valid until the next call. */
export function roomFor(size: number): number {
  if (size > listSize) {
    const larger = allocate(size);
    c.free(list);
    list = larger;
    listSize = size;
  }
  return list;
}

/** Asks for a list twice: for its length, and for its items. */
export function listFrom<Item>(
  size: number,
  call: (at: number, capacity: number, count: number) => number,
  read: (at: number) => Item,
): Item[] {
  const length = wordFrom(call(0, 0, slot.out));
  const at = roomFor(length * size);
  check(call(at, length, slot.out));
  return Array.from({ length }, (_, index) => read(at + index * size));
}

export function textFrom(call: (at: number, capacity: number, length: number) => number): string {
  const size = wordFrom(call(0, 0, slot.out)) + 1;
  const at = roomFor(size);
  check(call(at, size, slot.out));
  return readText(at);
}
