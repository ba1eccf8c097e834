// Views of the module's memory. They are replaced when it grows, so none may be kept across a call into the module.

export let bytes = new Uint8Array(0);
export let words = new Uint32Array(0);
export let doubles = new Float64Array(0);

export function view(buffer: ArrayBuffer): void {
  bytes = new Uint8Array(buffer);
  words = new Uint32Array(buffer);
  doubles = new Float64Array(buffer);
}

// 64-bit integers go as two halves, since each BigInt would be garbage. They are exact up to 2^53.

export function readLong(at: number): number {
  return words[at >> 2] + (words[(at >> 2) + 1] | 0) * 2 ** 32;
}

export function writeLong(at: number, value: number): void {
  words[at >> 2] = value;
  words[(at >> 2) + 1] = Math.floor(value / 2 ** 32);
}

export function readText(at: number): string {
  return new TextDecoder().decode(bytes.subarray(at, bytes.indexOf(0, at)));
}
