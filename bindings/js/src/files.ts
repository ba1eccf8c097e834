// The module reads files synchronously, and a browser cannot. So a load asks the module which files a level or a model
// refers to, fetches those, and then gives them to it through a file source of the C API.

import { type ErrorReason, SurefootError, reasons } from './errors.js';
import { bytes, readText, words } from './memory.js';
import { c, initLevels, readers, roomFor, slot, withCopy, wordFrom } from './module.js';

export interface LoadOptions {
  /** Files that are in memory already, by their paths from the folder of the one that is loaded. Others are read. */
  readonly files?: Readonly<Record<string, Uint8Array | ArrayBuffer | string>>;
}

/** A plain import would be followed by bundlers, though it runs only under Node. Before 20.16 there is no other way. */
async function fromNode<Module>(name: string): Promise<Module> {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  return process?.getBuiltinModule?.(name) ?? new Function('name', 'return import(name)')(name);
}

async function addressOf(source: string | URL): Promise<URL> {
  if (typeof location !== 'undefined') return new URL(source, globalThis.document?.baseURI ?? location.href);
  if (typeof source !== 'string' || /^[a-z]{2,}:\/\//.test(source)) return new URL(source);
  return (await fromNode<{ pathToFileURL(path: string): URL }>('node:url')).pathToFileURL(source);
}

/** Null if there is no such file. `onMoved` is told where a server has sent the request on to. */
async function read(url: URL, onMoved?: (url: URL) => void): Promise<Uint8Array | null> {
  if (url.protocol === 'file:' && typeof location === 'undefined') {
    const { readFile } = await fromNode<{ readFile(url: URL): Promise<Uint8Array> }>('node:fs/promises');
    return readFile(url).catch((error: { code?: string }) => (error.code === 'ENOENT' ? null : Promise.reject(error)));
  }
  const response = await fetch(url);
  if (!response.ok && response.status !== 404) throw new Error(`the server answered ${response.status}`);
  // A development server answers for a missing file with its index page.
  if (!response.ok || response.headers.get('content-type')?.startsWith('text/html')) return null;
  if (response.redirected) onMoved?.(new URL(response.url));
  return new Uint8Array(await response.arrayBuffer());
}

function nameOf(url: URL): string {
  const name = url.pathname.replace(/.*\//, '');
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // Its % stands for itself.
  }
}

const escaped = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

const codeOf = (reason: ErrorReason): number => reasons.indexOf(reason) + 1;

/** The paths from one of the C API's `list_files` functions. The first try nearly always has room for them all. */
export function pathsFrom(call: (at: number, capacity: number, length: number) => number, capacity = 16384): string[] {
  const at = roomFor(capacity);
  const length = wordFrom(call(at, capacity, slot.out));
  if (length > capacity) return pathsFrom(call, length);
  return new TextDecoder()
    .decode(bytes.subarray(at, at + length))
    .split('\0')
    .slice(0, -1);
}

/** The files of one load. */
export class FileSource {
  /** Its `surefoot_files`, once the module is ready. */
  handle = 0;
  /** Null for a missing file. A failed fetch is kept, since it matters only if the module reads that file. */
  readonly #contents = new Map<string, Uint8Array | SurefootError | null>();
  readonly #requests = new Map<string, Promise<void>>();
  /** The failed fetch that the module ran into last. */
  failure: SurefootError | undefined;
  /** Where the first file came from, after redirects. */
  #base: URL;

  constructor(readonly first: URL) {
    this.#base = first;
  }

  /** The same for every spelling of a path. */
  #keyOf(path: string): string {
    return new URL(escaped(path), this.first).href;
  }

  #get(path: string): Uint8Array | SurefootError | null | undefined {
    return this.#contents.get(this.#keyOf(path));
  }

  put(path: string, contents: Uint8Array | ArrayBuffer | string | SurefootError | null): void {
    const data = typeof contents === 'string' ? new TextEncoder().encode(contents) : contents;
    this.#contents.set(this.#keyOf(path), data instanceof ArrayBuffer ? new Uint8Array(data) : data);
  }

  async fetch(path: string, url = new URL(escaped(path), this.#base)): Promise<void> {
    const key = this.#keyOf(path);
    if (!this.#contents.has(key) && !this.#requests.has(key)) {
      const request = read(url, url === this.first ? (moved) => (this.#base = moved) : undefined)
        .catch((error: Error) => new SurefootError('file', `${path}: cannot be read: ${error.message}`, 'cannot_read'))
        .then((contents) => this.put(path, contents));
      this.#requests.set(key, request);
    }
    await this.#requests.get(key);
  }

  /** Fetches a model or a height map, and the files that it refers to. */
  async fetchWithBuffers(path: string): Promise<void> {
    await this.fetch(path);
    // If a buffer is missing, the module may have another spelling of its name to try.
    for (let isMissing = true; isMissing;) {
      const wanted = this.#buffersOf(path).filter((buffer) => this.#get(buffer) === undefined);
      await Promise.all(wanted.map((buffer) => this.fetch(buffer)));
      isMissing = wanted.some((buffer) => this.#get(buffer) === null);
    }
  }

  #buffersOf(path: string): string[] {
    try {
      return withCopy(path, (at) => pathsFrom((...list) => c.surefoot_mesh_list_files(this.handle, at, ...list)));
    } catch {
      return []; // The load itself reports what is wrong with the model.
    }
  }

  /** The `surefoot_read_callback`. The release callback frees the copy. */
  readonly read = (path: number, bytesAt: number, sizeAt: number): number => {
    const contents = this.#get(readText(path));
    if (contents instanceof SurefootError) this.failure = contents;
    if (contents === null) return codeOf('not_found');
    if (contents === undefined || contents instanceof SurefootError) return codeOf('cannot_read');
    const at = contents.length < 2 ** 31 ? c.malloc(contents.length + 1) : 0;
    if (at === 0) return codeOf('over_limit');
    bytes.set(contents, at);
    words[bytesAt >> 2] = at;
    words[sizeAt >> 2] = contents.length;
    return 0;
  };
}

let lastId = 0;

/** Fetches the first file, and calls `use` with its name and a source that lasts until the result is ready. */
export async function withFiles<Result>(
  source: string | URL,
  options: LoadOptions,
  use: (files: FileSource, name: string) => Promise<Result>,
): Promise<Result> {
  const url = await addressOf(source);
  if (url.protocol === 'data:' || url.protocol === 'blob:') {
    const message = `a ${url.protocol} address has no name: give the bytes in \`files\` instead`;
    throw new SurefootError('file', message, 'unsupported');
  }
  const [files, name, id] = [new FileSource(url), nameOf(url), ++lastId];
  for (const [path, contents] of Object.entries(options.files ?? {})) files.put(path, contents);
  await Promise.all([initLevels(), files.fetch(name, url)]);
  files.handle = wordFrom(c.surefoot_files_create(c.readCallback(), c.releaseCallback(), id, slot.out));
  readers.set(id, files.read);
  try {
    return await use(files, name);
  } catch (error) {
    throw (error instanceof SurefootError && error.reason === 'cannot_read' && files.failure) || error;
  } finally {
    readers.delete(id);
    c.surefoot_files_destroy(files.handle);
  }
}
