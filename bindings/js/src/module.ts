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
  acceptCallback(): number;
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
const slotCount = 4;

/** The C API's `surefoot_read_callback` for each file source in use, by its `user_data`. */
export const readers = new Map<number, (path: number, bytesAt: number, sizeAt: number) => number>();

/** Runs one of a mode's methods on the `surefoot_mode_tick` at an address. It must not throw. */
export type ModeCaller = (method: 'update' | 'isActive' | 'move', tickAt: number) => boolean;

/** One for each mode that a character, a level or a game still has, by its `user_data`. */
export const modeCallers = new Map<number, ModeCaller>();

/** The C API's `surefoot_accept_callback` for each filter in use, by its `user_data`. It must not throw. */
export const acceptors = new Map<number, (index: number, generation: number) => boolean>();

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
      accepts: (id: number, index: number, generation: number) => acceptors.get(id)?.(index, generation),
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
  setDepth(0);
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

/** Fields are named in camelCase here. What is in quotes is the caller's own name for something. */
export const inCamelCase = (text: string): string =>
  text.replace(/"[^"]*"|_([a-z])/g, (match: string, letter?: string) => letter?.toUpperCase() ?? match);

function lastError(status: number): SurefootError {
  const code = codes[status - 1];
  const text = readText(c.surefoot_error_text()).replace(/^\w+: /, '');
  const reason = reasons[c.surefoot_error_code() - 1];
  if (code === 'file') return new SurefootError(code, text, reason);
  return new SurefootError(code, inCamelCase(text.replace(/has been destroyed.*/, 'has been disposed')), reason);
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

/** The slots and the list of the calls at one depth of callbacks. */
interface Frame {
  slots: number;
  list: number;
  listSize: number;
}

const frames: Frame[] = [];
export let depth = 0;

/** A filter's callback goes one deeper, so that its own calls leave alone the memory of the call that asks it. */
export function setDepth(wanted: number): void {
  const { slots } = (frames[wanted] ??= { slots: allocate(slotCount * slotSize), list: 0, listSize: 0 });
  depth = wanted;
  slot.a = slots;
  slot.b = slots + slotSize;
  slot.c = slots + 2 * slotSize;
  slot.out = slots + 3 * slotSize;
}

/** Scratch memory for a list. It is valid until the next call. */
export function roomFor(size: number): number {
  const frame = frames[depth];
  if (size > frame.listSize) {
    const larger = allocate(size);
    c.free(frame.list);
    frame.list = larger;
    frame.listSize = size;
  }
  return frame.list;
}

/** The first try nearly always has room for the whole list. */
export function listFrom<Item>(
  size: number,
  call: (at: number, capacity: number, count: number) => number,
  read: (at: number) => Item,
  capacity = 32,
): Item[] {
  const at = roomFor(capacity * size);
  const length = wordFrom(call(at, capacity, slot.out));
  if (length > capacity) return listFrom(size, call, read, length);
  return Array.from({ length }, (_, index) => read(at + index * size));
}

export function textFrom(call: (at: number, capacity: number, length: number) => number): string {
  const size = wordFrom(call(0, 0, slot.out)) + 1;
  const at = roomFor(size);
  check(call(at, size, slot.out));
  return readText(at);
}
